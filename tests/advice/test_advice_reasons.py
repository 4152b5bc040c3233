"""The reasons of advice, held against the cards by code that shares nothing with them."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import crew
from crew.model.language.message import say
from crew.solver.advice import why
from support.words import messages

pytestmark = pytest.mark.usefixtures("kernel")
SUITS = {"pink": "P", "blue": "B", "green": "G", "yellow": "Y", "rocket": "R", "submarine": "R"}
ON_CARDS = {"you-hold", "dummy-holds", "last", "you-need", "needs", "tells"}


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr("crew.solver.advice.trial.LEAST_GAMES", 1)


def face_up(deal, seat):
    hands = [set(hand) for hand in deal.hands]
    for giver, card in enumerate(deal.signal.cards if deal.signal else ()):
        hands[giver].remove(card)
        hands[(giver + (1 if deal.signal.direction == "left" else -1)) % deal.seats].add(card)
    finished = deal.played[: len(deal.played) // deal.seats * deal.seats]
    covered = {under for top, under in deal.covers.items() if top not in finished}
    return hands[seat] - set(deal.played) - covered


def is_true(said, deal, advice):
    """None for a sentence that says nothing about the cards."""
    kind, given, seat = said.key.removeprefix("advice."), dict(said.arguments), advice.seat
    if kind not in ON_CARDS:
        return None
    if kind.startswith(("you", "last")) and seat == deal.jarvis:
        return False
    if kind in ("you-need", "needs"):
        owner = given["owner"].number if kind == "needs" else seat
        open_tasks = {(t.owner, t.card) for t in deal.tasks if t.card not in deal.played}
        return (owner, given["card"]) in open_tasks
    suit = SUITS[given["suit"].key.removeprefix("suit.")]
    held = sorted(card for card in face_up(deal, seat) if card[0] == suit)
    if kind == "tells":
        return given["card"] == advice.show.card and given["card"] in held
    if kind == "last":
        return held == [given["card"]] == [advice.play]
    return held == sorted(given["cards"]) and (kind == "dummy-holds") == (seat == deal.jarvis)


def position(seed):
    """A draft, or a game that is still open. Some have a distress signal."""
    rng = random.Random(seed)
    kind = {"game": "deep-sea", "mission": 2} if seed % 10 == 9 else {"tasks": 4}
    deal = crew.random_deal(players=rng.choice([2, 2, 3, 4, 5]), seed=seed, owners=True, **kind)
    if seed % 3 == 0 and "tasks" in kind:
        taken = [(deal.commander + turn) % deal.seats for turn in range(rng.randrange(3))]
        owners = zip(deal.tasks, [*taken, *[None] * 4], strict=False)
        return replace(deal, tasks=[replace(task, owner=seat) for task, seat in owners])
    if seed % 3 == 1 and not deal.covers:
        cards = (rng.choice([card for card in hand if card[0] != "R"]) for hand in deal.hands)
        deal = replace(deal, distress=crew.Signal(rng.choice(["left", "right"]), tuple(cards)))
    if deal.open_choices():
        return deal
    game = crew.Game(deal)
    for _ in range(rng.randrange(30)):
        (after := game.copy()).play(rng.choice(game.legal_moves()))
        game = after if after.status == "open" else game
    return game.to_deal()


@pytest.mark.long
def test_every_reason_is_true_of_the_cards():
    seen = Counter()
    for seed in range(90):
        deal = position(seed)
        advice = crew.advise(deal, samples=1, threads=1)
        for said in messages(advice.why):
            assert is_true(said, deal, advice) is not False, (seed, said)
            seen[said.key.removeprefix("advice.")] += 1
        chances = {each.choice: each.chance for each in advice.cards}
        for said in messages(advice.why[bool(advice.predictions) + bool(advice.shows) :]):
            if said.key == "advice.practice" and chances:
                assert said.argument("best") == advice.play
                assert said.argument("ours") == chances[advice.play]
                assert said.argument("theirs") == chances[said.argument("rival")]
    assert set(seen) >= ON_CARDS


LED = crew.parse("deck: partial\nA: P9 B1 R4\nB: P1 P2 B2\nC: P3 B3 B4\ntask: P1 C\nplayed: P9")


def test_a_planted_slip_is_caught():
    advice, pink = crew.advise(LED), say("suit.pink")
    for said, true in [
        (say("advice.you-hold", suit=pink, cards=["P1", "P2"]), True),
        (say("advice.you-hold", suit=pink, cards=["P2"]), False),
        (say("advice.last", suit=pink, card="P2"), False),
        (say("advice.you-need", card="P1"), False),
        (say("advice.needs", owner=LED.player(2), card="P1"), True),
    ]:
        assert is_true(said, LED, advice) is true


@pytest.mark.parametrize(
    "fact", [why.SuitHeld(1, "P", ("P2",)), why.Last(1, "P2"), why.Needed(1, 1, "P1")]
)
def test_a_false_reason_is_never_shown(fact, monkeypatch):
    monkeypatch.setattr(why, "on_card", lambda *_: [fact])
    with pytest.raises(crew.InternalFault):
        crew.advise(LED)

"""The reasons of advice, held against the cards by code that shares nothing with them."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import crew
from crew.model.language.message import say
from crew.solver.advice import grounds, why
from support.words import messages

pytestmark = pytest.mark.usefixtures("kernel")
SUITS = {"pink": "P", "blue": "B", "green": "G", "yellow": "Y", "rocket": "R", "submarine": "R"}
ON_CARDS = {"you-hold", "dummy-holds", "last", "you-need", "needs", "tells"}
ON_THE_TABLE = {"your-strength", "top", "covered", "takes", "stays", "too-soon", "spoilt", "out-of"}
ON_THE_TABLE |= {"must-follow"}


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


def suit_of(term):
    return SUITS[term.key.removeprefix("suit.")]


def is_true_of_the_table(kind, given, deal, advice):
    seats, seat = deal.seats, advice.seat
    trick = list(deal.played[len(deal.played) // seats * seats :])
    turns = [(seat - len(trick) + turn) % seats for turn in range(seats)]

    def best(*more):
        cards = [*trick, *more]
        card = max(cards, key=lambda c: (c[0] == "R", c[0] == cards[0][0], c))
        return turns[cards.index(card)], card

    owners = {task.card: task.owner for task in deal.tasks}
    card, last = given.get("card"), len(trick) + 1 == seats
    match kind:
        case "your-strength":
            high = {c for c in face_up(deal, seat) if c[0] == "R" or c[1] in "89"}
            return high == set(given["cards"]) and seat != deal.jarvis
        case "top":
            out = {c for s in range(seats) if s != seat for c in face_up(deal, s)}
            return not any(c[0] == card[0] and c > card for c in out)
        case "covered":
            player, cover = given["player"].number, given["cover"]
            shown = cover in [each.card for each in deal.communications]
            still = cover in face_up(deal, player) and player in turns[len(trick) + 1 :]
            return shown and still and best(advice.play, cover)[1] == cover
        case "takes":
            return best(card) == (seat, card) and given["last"] == last
        case "stays":
            return best(card) == (given["player"].number, given["best"]) and given["last"] == last
        case "too-soon":
            token = {task.card: task.token or "9" for task in deal.tasks}
            earlier = [c for c in token if token[c] < token[card] and c not in deal.played]
            return set(earlier) == set(given["earlier"]) and given["token"] == (token[card] != "9")
        case "spoilt":
            owner = owners[given["task"]]
            spoilt = (owner != best(c)[0] and given["task"] in (*trick, c) for c in given["cards"])
            return (
                all(spoilt) and owner in turns[: len(trick) + 1] and owner == given["owner"].number
            )
        case "must-follow":
            player, led = given["player"].number, [*trick, card][0][0]
            held = {c for c in face_up(deal, player) if c[0] == led}
            later = player in turns[len(trick) + 1 :]
            return held == {given["shown"]} and later and given["now"] == (card == advice.play)
        case "out-of":
            held = face_up(deal, given["player"].number)
            return not {c[0] for c in held} & {*map(suit_of, given["suits"])}


def is_true(said, deal, advice):
    """None for a sentence that says nothing about the cards."""
    kind, given, seat = said.key.removeprefix("advice."), dict(said.arguments), advice.seat
    if kind in ON_THE_TABLE:
        return is_true_of_the_table(kind, given, deal, advice)
    if kind not in ON_CARDS:
        return None
    if kind.startswith(("you", "last")) and seat == deal.jarvis:
        return False
    if kind in ("you-need", "needs"):
        owner = given["owner"].number if kind == "needs" else seat
        won = deal.played[: len(deal.played) // deal.seats * deal.seats]
        open_tasks = {(t.owner, t.card) for t in deal.tasks if t.card not in won}
        return (owner, given["card"]) in open_tasks
    suit = suit_of(given["suit"])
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
    kind |= {"tokens": ["1", "2"]} if seed % 10 < 4 else {}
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
    for seat in (seat for seat in range(deal.seats) if seat != deal.jarvis and seed % 2):
        colours = [card for card in game.position.hand(seat) if card[0] != "R"]
        alone = len(colours) == 1 or colours[-2][0] != colours[-1][0]
        game.communicate(seat, colours[-1], "only" if alone else "highest")
    for _ in range(rng.randrange(30 if seed % 4 < 2 else 8)):
        (after := game.copy()).play(rng.choice(game.legal_moves()))
        game = after if after.status == "open" else game
    return game.to_deal()


COVERED = crew.parse(
    "deck: partial\nA: G1 R4\nB: P1 P2\nC: G9 P3\ntask: G1 C\ncommunication: C G9 only"
)


@pytest.mark.long
def test_every_reason_is_true_of_the_cards():
    seen = Counter()
    draft = crew.random_deal(players=4, seed=1, game="deep-sea", mission=2)
    for seed, deal in enumerate([*map(position, range(300)), draft, COVERED]):
        advice = crew.advise(deal, samples=1, threads=1)
        for said in messages(advice.why):
            assert is_true(said, deal, advice) is not False, (seed, said)
            seen[said.key.removeprefix("advice.")] += 1
    assert set(seen) >= ON_CARDS | ON_THE_TABLE


MINE = "Me: P1 P4 B2 B6 G3 G8 Y2 Y7 R1 R4\nBen: ?\nCy: ?\nDi: ?\n"


def test_a_shown_card_that_decides_is_named():
    """Either task could be led, and only Cy is known to be able to take theirs."""
    deal = crew.parse(f"{MINE}task: G8 Cy\ntask: B2 Ben\ncommunication: Cy G9 only")
    advice = crew.advise(deal, samples=48)
    said = {each.key: each for each in messages(advice.why)}
    assert advice.play == "G8"
    assert said["advice.covered"].argument("cover") == "G9"
    assert said["advice.decided-by"].argument("shown") == "G9"


def told(text):
    return {each.key: each for each in messages(crew.advise(crew.parse(text), samples=16).why)}


def test_a_shown_card_that_would_have_to_fall_is_named():
    said = told(f"{MINE}task: G3 Ben\ncommunication: Cy G9 only\ncommunication: Ben G7 highest")
    assert said["advice.must-follow"].argument("shown") == "G9"


def test_what_the_referee_would_rule_at_once_is_told():
    last = f"{MINE}leader: Ben\nplayed: G1 G9 G2\n".replace("R4", "R2")
    assert "advice.wins-mission" in told(f"{last}task: G2 Cy")
    assert told(f"{last}task: G2 Ben")["advice.fails-at-once"].argument("every")
    forbidden = told(f"game: deep-sea\nmission: 12\n{MINE}")["advice.fails-at-once"]
    assert forbidden.argument("cards") == ("P1", "P4", "R1", "R4")


def test_a_mission_without_tasks_has_its_rule_as_a_reason():
    assert told(f"mission: 44\n{MINE}")["advice.risk-rule"].argument("rival") == "R4"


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
    "fact",
    [
        grounds.SuitHeld(1, "P", ("P2",)),
        grounds.Strength(1, ("P9",)),
        grounds.Last(1, "P2"),
        grounds.Needed(1, 1, "P1"),
        grounds.Top(1, "P2"),
        grounds.Covered(2, "P3", "P2"),
        grounds.Leading("P2", 1, "P2", False),
        grounds.TooSoon("P1", ("B1",), False),
        grounds.Spoilt(("P1",), "P1", 2, "other"),
        grounds.Forced("P2", 2, "P3", advised=True),
        grounds.OutOf(2, ("P",)),
    ],
)
def test_a_false_reason_is_never_shown(fact, monkeypatch):
    monkeypatch.setattr(why, "on_card", lambda *_: [fact])
    with pytest.raises(crew.InternalFault):
        crew.advise(LED)

"""The advice hangs on nothing that its player cannot see."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

import crew
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from support.whole_games import PAGES, deals_to_the_end, opening

pytestmark = pytest.mark.usefixtures("kernel")


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr("crew.solver.advice.trial.LEAST_GAMES", 1)


def shuffled(rng, deal, seat):
    """With other cards where `seat` cannot see, by swaps that leave the game legal."""
    viewer = deal.commander if seat == deal.jarvis else seat
    finished = deal.played[: len(deal.played) - len(deal.played) % deal.seats]
    moved = (*(deal.signal.cards if deal.signal else ()), *deal.draws)
    seen = {"R4", *deal.hands[viewer], *deal.played, *deal.covers, *moved}
    seen |= {shown.card for shown in deal.communications}
    seen |= {under for top, under in deal.covers.items() if top in finished or top in moved}
    # Whoever holds P9 says so. If nobody does, it lies under some card of JARVIS's.
    if deal.special.collector and "P9" not in deal.covers.values():
        seen.add("P9")
    hidden = [card for hand in deal.hands for card in hand if card not in seen]
    for _ in range(12 * (len(hidden) > 1)):
        a, b = rng.sample(hidden, 2)
        if deal.special.collector and "P9" in (a, b) and deal.holder(a) != deal.holder(b):
            continue
        swap = {a: b, b: a}
        hands = [[swap.get(card, card) for card in hand] for hand in deal.hands]
        covers = {top: swap.get(under, under) for top, under in deal.covers.items()}
        with suppress(crew.DealError, crew.IllegalPlay):
            other = replace(deal, hands=hands, covers=covers)
            deal = other if not other.begun or crew.check(other) == crew.check(deal) else deal
    return deal


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("game", ["planet-nine", "deep-sea"])
@pytest.mark.long
def test_shuffling_the_unseen_cards_does_not_change_the_view(game, players):
    """The adviser is given nothing but the view."""
    changed = 0
    for page in (page for page in PAGES if page["game"] == game):
        rng = random.Random(f"{page}/{players}")
        deals = list(deals_to_the_end(rng, opening(rng, page, players), skill=0))
        for deal in rng.sample(deals, min(3, len(deals))):
            seat = rng.randrange(deal.seats)
            other = shuffled(rng, deal, seat)
            assert view_of(other, seat) == view_of(deal, seat), page
            changed += other != deal
    assert changed > 80


@pytest.mark.parametrize("page", PAGES, ids=lambda page: "-".join(map(str, page.values())))
@pytest.mark.long(after=7)
def test_the_advice_is_that_of_the_view_and_of_any_deal_that_fits_it(page):
    rng = random.Random(str(page))
    game = opening(rng, page, players=2 + page["mission"] % 4)
    deals = [game.to_deal(), *deals_to_the_end(rng, game, skill=0)][:-1]
    deal = rng.choice([deal for deal in deals if len(deal.played) != deal.seats or deal.draws])
    options = {"samples": 2, "seed": 5, "time_limit": None}
    advice = crew.advise(deal, **options)
    fitting = knowledge_of(advice.view)
    other = fitting.deal(next(fitting.sample(1, 9)))
    # A view has no choice of the crew's left open.
    open_ = {name: True for name in ("distress", "handover") if getattr(deal, name) is True}
    for same in (other, advice.view):
        again = crew.advise(replace(same, **open_), seat=advice.seat, **options)
        assert replace(again, why=()) == replace(advice, why=())


def before_play(rng, stage, players):
    """A deal at that choice of the set-up, a seat that has it, and the advice's field for it."""
    mission, field, owners = STAGES[stage]
    game = "deep-sea" if stage == "predict" else "planet-nine"
    seed = rng.randrange(999)
    deal = crew.random_deal(game=game, mission=mission, players=players, seed=seed, owners=owners)
    others = [seat for seat in range(deal.seats) if seat != deal.commander]
    seat = deal.commander if field == "players" else others[-1]  # JARVIS, if there is one
    if stage == "predict":
        tasks = [crew.Task(id="predict-secret", owner=seat)]
        deal = replace(deal, mission=None, tasks=tasks)
    signal = crew.Signal("left", ("?",) * deal.seats) if stage == "pass" else stage == "signal"
    return replace(deal, distress=signal, handover=stage == "handover"), seat, field


STAGES = {
    "tokens swapped": (23, "token_changes", False),
    "token moved": (40, "token_changes", False),
    "decision": (20, "players", False),
    "decision's answer": (20, "answers", False),
    "distribution": (24, "players", False),
    "distribution's answer": (24, "answers", False),
    "chosen player": (33, "players", False),
    "chosen player's answer": (5, "answers", False),
    "silent player": (11, "players", False),
    "take": (10, "tasks", False),
    "role": (50, "roles", False),
    "handover": (25, "handovers", True),
    "predict": (1, "predictions", True),
    "signal": (10, "signals", True),
    "pass": (10, "signals", True),
}


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("players", [4, pytest.param(2, marks=pytest.mark.long)])
def test_no_choice_of_the_set_up_hangs_on_an_unseen_card_or_task(stage, players):
    rng = random.Random(f"{stage}/{players}")
    deal, seat, field = before_play(rng, stage, 5 if stage == "handover" else players)
    other = replace(shuffled(rng, replace(deal, distress=False), seat), distress=deal.distress)
    assert (other.hands, other.covers) != (deal.hands, deal.covers)
    if stage.startswith(("decision", "distribution")):
        seen = stage.startswith("distribution")
        taken = {task.card for task in deal.tasks}
        spare = (card for card in sorted(sum(deal.hands, ())) if card not in taken)
        unseen = [replace(task, card=next(spare)) for task in deal.tasks[seen:]]
        other = replace(other, tasks=[*deal.tasks[:seen], *unseen])
    advice = crew.advise(deal, seat=seat, samples=2)
    assert len(getattr(advice, field)) > 1 or (stage, players) == ("silent player", 2)
    assert crew.advise(other, seat=seat, samples=2) == advice


def test_the_advice_cannot_tell_which_column_hides_p9():
    deals = (crew.random_deal(players=2, mission=46, seed=seed) for seed in range(99))
    deal = next(deal for deal in deals if "P9" in deal.covers.values())
    unders = list(deal.covers.values())
    other = replace(deal, covers=dict(zip(deal.covers, unders[1:] + unders[:1], strict=True)))
    assert crew.advise(deal, samples=8) == crew.advise(other, samples=8)

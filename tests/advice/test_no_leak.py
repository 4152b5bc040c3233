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
    for same in (other, advice.view):
        again = crew.advise(same, seat=advice.seat, **options)
        assert replace(again, why=()) == replace(advice, why=())


def test_the_advice_cannot_tell_which_column_hides_p9():
    deals = (crew.random_deal(players=2, mission=46, seed=seed) for seed in range(99))
    deal = next(deal for deal in deals if "P9" in deal.covers.values())
    unders = list(deal.covers.values())
    other = replace(deal, covers=dict(zip(deal.covers, unders[1:] + unders[:1], strict=True)))
    assert crew.advise(deal, samples=8) == crew.advise(other, samples=8)

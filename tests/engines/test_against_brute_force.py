"""A failure names its deal as FAMILY-SEED: `small_deal(FAMILY, SEED)` makes it again."""

from dataclasses import replace
from functools import cache
from itertools import chain, islice, zip_longest

import pytest

import crew
from crew.model.referee.setup import with_setup
from support import brute, setups
from support.small_deals import FAMILIES, small_deal
from support.tiers import tier
from support.verdicts import stored, worked_out

CPSAT_DEALS = tier(1, 6)


@cache
def judged(family):
    """Deals with their verdicts, won and lost in turn, so that any first few have both."""
    seeds = ([n for n, mark in enumerate(stored()[family]) if mark == each] for each in "WL")
    in_turn = [seed for seed in chain(*zip_longest(*seeds)) if seed is not None]
    most = None if FAMILIES[family].rules else tier(4, None)
    return [(small_deal(family, seed), stored()[family][seed] == "W") for seed in in_turn[:most]]


def assert_real_win(deal, result):
    """Brute force, not the referee, accepts the set-up and the line."""
    setup, cards = result.setup, tuple(chain(*result.line))
    assert tuple(task.owner for task in setup.tasks) in setups.owner_choices(deal), deal.id
    assert tuple(task.token for task in setup.tasks) in setups.token_choices(deal), deal.id
    assert setup.roles in setups.role_choices(deal), deal.id
    assert cards[: len(deal.played)] == deal.played[: len(cards)], deal.id
    if deal.distress is not True:
        assert (setup.distress or False) == deal.distress, deal.id
    stated = replace(with_setup(deal, setup), played=cards)
    assert brute.winnable(stated), deal.id


@pytest.mark.parametrize("family", FAMILIES)
def test_both_verdicts_are_well_represented(family):
    assert 0.2 <= stored()[family].count("W") / len(stored()[family]) <= 0.8


@pytest.mark.long
@pytest.mark.parametrize("family", FAMILIES)
def test_the_stored_verdicts_are_the_brute_forces(family):
    assert stored()[family] == worked_out(family)


@pytest.mark.parametrize("family", FAMILIES)
def test_verdicts(family, engine):
    for deal, won in judged(family)[: CPSAT_DEALS if engine == "cpsat" else tier(4, None)]:
        result = crew.solve(deal, engine=engine)
        assert result.verdict == ("winnable" if won else "unwinnable"), deal.id
        if won:
            assert_real_win(deal, result)
            if len(result.line) > 1:
                assert result.depends_on_draw == (setups.has_draw(deal) and not deal.draws), deal.id


@pytest.mark.parametrize("family", ["distress", "distress-specials", "jarvis-distress"])
@pytest.mark.long(after=5)
def test_the_distress_signal_is_given_only_when_needed(family, engine):
    needs = set()
    for deal in [deal for deal, won in judged(family) if won][: 8 if engine == "cpsat" else None]:
        needed = not brute.winnable(replace(deal, distress=False))
        assert bool(crew.solve(deal, engine=engine).setup.distress) == needed, deal.id
        needs.add(needed)
    assert needs == {True, False}


@cache
def hanging_on(reading):
    """Two deals whose verdict the reading changes: only a strict one can lose a deal."""
    deals = (deal for deal, won in judged(reading) if won != reading.startswith("strict"))
    lenient = not reading.startswith("strict")
    return list(islice((d for d in deals if brute.winnable(replace(d, rules=())) != lenient), 2))


@pytest.mark.parametrize("reading", [name for name, kind in FAMILIES.items() if kind.rules])
@pytest.mark.long(after=4)
def test_each_reading_changes_verdicts(reading, engine):
    assert len(hanging_on(reading)) == 2
    for deal in hanging_on(reading):
        verdicts = {crew.solve(d, engine=engine).verdict for d in (deal, replace(deal, rules=()))}
        assert verdicts == {"winnable", "unwinnable"}, deal.id


@pytest.mark.parametrize(
    "family", ["tasks", "long", "numbers", "gaps", "draft", "jarvis", "played"]
)
@pytest.mark.usefixtures("ortools")
@pytest.mark.long(after=2)
def test_the_shortest_win(family):
    for deal in [deal for deal, won in judged(family) if won][:10]:
        result = crew.solve(deal, shortest=True)
        assert (len(result.line), result.shortest) == (brute.fewest_tricks(deal), True), deal.id
        assert_real_win(deal, result)


@pytest.mark.parametrize(
    ("family", "seed"),
    [
        ("jarvis", 332),
        ("jarvis-draw", 121),
        ("jarvis-draw", 176),
        ("played", 532),
        ("played-specials", 142),
        ("played-draw", 290),
    ],
)
def test_rare_wins_with_jarvis(family, seed, engine):
    deal = small_deal(family, seed)
    assert deal.covers
    result = crew.solve(deal, engine=engine)
    assert result.verdict == "winnable"
    assert_real_win(deal, result)

"""How narrow the path is: a review's decisions, the only way, and the allocations that win."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

import crew
from crew.model.dealing import Dice
from crew.model.missions.catalogue import Catalogue
from crew.model.referee.setup import with_setup
from crew.solver.analysis import allocations, remarks
from crew.solver.analysis.argument.steps import Told
from crew.solver.engines.choice import Attempt, Engines
from support import brute, games, setups
from support.command import ROOT
from support.small_deals import FAMILIES, small_deal

LOST = crew.load(ROOT / "fixtures" / "lost-game.crew")
DRAFTS = [family for family in FAMILIES if "hand" in family or "sea-" in family] + [
    *("draft", "decision", "distribution", "swap-tokens")
]


def before(deal, cards):
    """Nobody knows mission 12's draw during trick 1."""
    shown = tuple(each for each in deal.communications if each.trick == 1)
    draws = deal.draws if len(cards) >= deal.seats else ()
    return replace(deal, played=cards, draws=draws, communications=shown)


@pytest.mark.parametrize("family", games.FAMILIES)
@pytest.mark.long(after=3)
def test_decisions_agree_with_brute_force(family):
    for seed in range(3):
        deal = games.random_game(family, seed, finish=seed > 0)
        found, expected = crew.review(deal), []
        for index in range(len(found.ruling.cards)):
            then = before(deal, deal.played[:index])
            winning, legal = brute.winning_moves(then), games.position_after(then).legal_moves()
            expected.append(crew.Choice(index=index, winning=len(winning), legal=len(legal)))
        assert list(found.decisions) == expected, seed


def test_a_limit_leaves_decisions_out_and_keeps_the_blunder(monkeypatch):
    full, attempt, calls = crew.review(LOST), Engines.attempt, []
    monkeypatch.setattr(Engines, "attempt", lambda *args: calls.append(1) or attempt(*args))
    plain, needed = crew.review(LOST, explain=False), len(calls)
    assert (plain.decisions, plain.blunder) == ((), replace(full.blunder, why=()))

    def limited(*args):
        calls.append(1)
        return attempt(*args) if len(calls) <= 2 * needed else Attempt(None, "search")

    monkeypatch.setattr(Engines, "attempt", limited)
    cut = crew.review(LOST)
    assert replace(cut.blunder, why=()) == plain.blunder
    assert cut.blunder.why
    assert set(cut.decisions) < set(full.decisions)


@pytest.mark.long
def test_the_only_way_agrees_with_brute_force():
    marked = 0
    for family in FAMILIES:
        deal = small_deal(family, 1)
        result = crew.solve(deal, explain=True)
        if not result.line:
            continue
        stated, cards, expected = with_setup(deal, result.setup), sum(result.line, ()), []
        for index in range(len(deal.played), len(cards)):
            then = before(stated, cards[:index])
            then = replace(then, draws=deal.draws or then.draws)
            if games.position_after(then).legal_moves()[1:] and len(brute.winning_moves(then)) == 1:
                expected.append(cards[index])
        assert list(result.only_way) == expected, family
        marked += len(expected)
    assert marked > 30


def test_an_undecided_card_is_never_taken_for_a_loss(monkeypatch):
    deal = crew.load(ROOT / "fixtures" / "lost-game-rewound.crew")
    result, attempt = crew.solve(deal, explain=True), Engines.attempt
    assert not crew.solve(deal).only_way

    def limited(*args):
        return Attempt(None, "search") if args[-1] is remarks.PEEK else attempt(*args)

    monkeypatch.setattr(Engines, "attempt", limited)
    assert set(crew.solve(deal, explain=True).only_way) < set(result.only_way)


def test_a_lost_deal_gets_its_argument_on_request(monkeypatch):
    def argue(_deal, _clock, waived, *, quickly):
        return [Told(f"{len(waived)} {quickly}", ())]

    monkeypatch.setattr("crew.solver.analysis.argument.arguer.argue", argue)
    deal = crew.load(ROOT / "fixtures" / "short-blue.crew")
    assert crew.solve(deal, explain=True).argument == ("2 True",)
    assert crew.solve(deal).argument == ()
    assert crew.solve(LOST, explain=True).argument == crew.why(LOST).argument


@pytest.mark.parametrize("family", DRAFTS)
@pytest.mark.long(after=6)
def test_allocations_agree_with_brute_force(family):
    for seed in range(2):
        deal = small_deal(family, seed)
        choices = set(map(tuple, setups.owner_choices(deal)))
        found = crew.draft(deal).allocations
        if not deal.tasks:
            assert found is None
            continue
        assert (found.tried, found.exact) == (len(choices), True)
        if not deal.special.token_change:
            owned = (
                tuple(replace(task, owner=o) for task, o in zip(deal.tasks, owners, strict=True))
                for owners in choices
            )
            wins = [brute.winnable(replace(deal, tasks=t, handover=False)) for t in owned]
            assert found.won == sum(wins)


def test_a_sample_is_uniform_and_has_no_allocation_twice():
    deal = crew.random_deal(players=3, seed=0, tasks=4)
    catalogue = Catalogue(deal.splits, deal.seats)

    def shuffled(seed):
        return (tuple(catalogue[index]) for index in Dice(seed).order(catalogue.size))

    assert sorted(shuffled(0)) == sorted(map(tuple, setups.owner_choices(deal)))
    drawn = Counter(each for seed in range(400) for each in islice(shuffled(seed), 3))
    assert all(70 < times < 130 for times in drawn.values())


def test_a_large_draft_is_sampled_and_an_unknown_is_not_a_loss(monkeypatch):
    monkeypatch.setattr(allocations, "SAMPLE", 20)
    deal, attempt, asked = crew.random_deal(players=4, seed=1, tasks=8), Engines.attempt, []
    found = crew.draft(deal).allocations
    assert (found.tried, found.exact) == (20, False)

    def limited(*args):
        asked.extend([1] * (args[-1] is allocations.EFFORT))
        return Attempt(None, "search") if len(asked) > 5 else attempt(*args)

    monkeypatch.setattr(Engines, "attempt", limited)
    cut = crew.draft(crew.random_deal(players=4, seed=1, tasks=4)).allocations
    assert 5 <= cut.tried < 20
    assert not cut.exact

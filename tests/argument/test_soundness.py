"""No step may be false, whatever the verdict."""

from dataclasses import replace
from functools import cache
from itertools import islice, product

import pytest

import crew
from crew.model.missions.objectives import Tricks
from crew.solver.analysis.argument import obstacles, shedding
from crew.solver.analysis.argument.arguer import argue, propose
from crew.solver.analysis.argument.facts import Fact, ban, some
from crew.solver.analysis.argument.prover import FalseStep, prove
from crew.solver.clock import Clock
from crew.solver.problem import compile_deal
from support import brute, claims, games, setups
from support.command import ROOT
from support.lost import chain
from support.small_deals import FAMILIES, small_deal

MOST_GAMES = 1500


def every_game(deal):
    tables = setups.starting_tables(deal)
    found = (game for table in tables for game in brute.endings(deal, table, (), deal.played))
    found = list(islice(found, MOST_GAMES + 1))
    return found if len(found) <= MOST_GAMES else None


def counterexample(deal, lines, end):
    """A step, or a claim within one, that some game with its premises breaks."""

    @cache
    def meeting(objective):
        return frozenset(n for n, game in enumerate(lines) if claims.holds(objective, game, deal))

    everything = frozenset(range(len(lines)))

    def true_in(ways):
        return frozenset().union(*(everything.intersection(*map(meeting, way)) for way in ways))

    for fact in chain(end, set()):
        if fact.origin == "derived" and not fact.cases:
            steps = [(fact.premises, fact.says), *((c.premises, [(c.says,)]) for c in fact.lemmas)]
            for premises, says in steps:
                if everything.intersection(*(true_in(p.says) for p in premises)) - true_in(says):
                    return fact.claim, fact.reasons, says
    return None


@pytest.mark.parametrize("part", range(4))
@pytest.mark.long
def test_brute_force_confirms_every_step(part):
    confirmed = 0
    for family in list(FAMILIES)[part::4]:
        for seed in range(4):
            deal = small_deal(family, seed)
            if crew.solve(deal).verdict == "winnable":
                continue
            end = propose(deal, Clock(None), quickly=seed > 0)
            if end and (lines := every_game(deal)):
                assert counterexample(deal, lines, end) is None, deal.id
                assert prove(deal, compile_deal(deal), end, Clock(None)), deal.id
                confirmed += 1
    assert confirmed >= 5


@pytest.mark.long
def test_no_step_is_proposed_for_the_wrong_reason_in_mid_trick():
    proved = 0
    for family, seed in [
        ("left-over", 6724),
        ("sea-trick-count", 8204),
        *product(games.FAMILIES, range(3)),
    ]:
        deal = games.random_game(family, seed, finish=True)
        for count in range(1, len(deal.played), 2):
            moment = replace(deal, played=deal.played[:count], communications=())
            lost = crew.check(moment).status == "open" and crew.solve(moment).verdict != "winnable"
            if lost and (end := propose(moment, Clock(None), quickly=True)):
                proved += prove(moment, compile_deal(moment), end, Clock(None))
    assert proved > 30


@pytest.mark.parametrize("part", range(2))
@pytest.mark.long
def test_a_winnable_deal_never_leads_to_a_contradiction(part):
    deals = [small_deal(family, 7) for family in list(FAMILIES)[part::2]]
    winnable = [deal for deal in deals if crew.solve(deal).verdict == "winnable"]
    assert len(winnable) > 10
    assert [deal.id for deal in winnable if propose(deal, Clock(None), quickly=True)] == []


def forget_discards(monkeypatch):
    balance = shedding._balance
    monkeypatch.setattr(shedding, "_balance", lambda *args: min(0, balance(*args)))


def forget_that_the_lead_passes(monkeypatch):
    def lacks(trial, seat):
        return None if seat == trial.view.leader else ()

    monkeypatch.setattr(obstacles, "_lacks_lead", lacks)


@pytest.mark.parametrize("wrong_rule", [forget_discards, forget_that_the_lead_passes])
@pytest.mark.long
def test_the_check_catches_a_wrong_rule(wrong_rule, monkeypatch):
    wrong_rule(monkeypatch)
    caught = 0
    for seed in range(40):
        deal = small_deal("tasks", seed)
        if brute.winnable(deal) and (end := propose(deal, Clock(None), quickly=True)):
            with pytest.raises(FalseStep):
                prove(deal, compile_deal(deal), end, Clock(None))
            assert argue(deal, Clock(None), quickly=True) == []
            caught += 1
    assert caught


def test_the_check_catches_a_false_reason_for_a_true_verdict(monkeypatch):
    deal = crew.load(ROOT / "fixtures" / "short-blue.crew")
    deal = replace(deal, tasks=deal.tasks[:1])
    assert argue(deal, Clock(None))
    longest = shedding.longest
    monkeypatch.setattr(shedding, "longest", lambda *args: max(0, longest(*args) - 1))
    with pytest.raises(FalseStep):
        prove(deal, compile_deal(deal), propose(deal, Clock(None)), Clock(None))


def test_the_check_refuses_a_missing_case_an_open_supposition_and_an_invented_demand():
    deal = crew.load(ROOT / "fixtures" / "friday.crew")
    first = Tricks(winners=1, among=1)
    either = Fact([(some(first),), (ban(first),)])
    impossible = Fact([(some(first), ban(first))], origin="supposed")
    invented = Fact(impossible.says, origin="demanded")
    for end in (
        Fact([], (either,), cases=((impossible, Fact([], (impossible,))),)),
        Fact([], (impossible,)),
        Fact([], (invented,)),
    ):
        with pytest.raises(FalseStep):
            prove(deal, compile_deal(deal), end, Clock(None))

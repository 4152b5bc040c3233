"""The nearest miss, the further conflicts, and the order of the work."""

from dataclasses import replace
from itertools import count

import pytest

import crew
from crew.model.goals import demands_of
from crew.model.language.message import cards_named, say
from crew.model.missions.objectives import SPECIAL, Demand
from crew.solver.analysis.argument.steps import Told
from crew.solver.analysis.why import reasons
from crew.solver.clock import Clock
from crew.solver.engines import search
from crew.solver.solver import Solver
from support import brute, games
from support.small_deals import FAMILIES, small_deal
from support.words import keys, messages

# Ada wins every trick, so each task clashes alone.
TWO_CONFLICTS = crew.parse(
    """deck: partial
    Ada: P9 B9 G9
    Ben: P1 B1 G1
    Cy: P2 B2 G2
    leader: Ada
    task: P1 Ben
    task: G1 Ada
    task: B2 Cy"""
)


pytestmark = pytest.mark.usefixtures("no_arguer")


def members(core):
    kinds = {"task": core.tasks, "token": core.tokens, "objective": core.objectives}
    found = {Demand(kind, number) for kind, numbers in kinds.items() for number in numbers}
    return found | {SPECIAL} if core.special else found


def assert_misses(deal, explanation):
    miss, before = explanation.nearest_miss, crew.check(deal).cards if deal.begun else ()
    cards, whole = sum(miss.line, ()), crew.check(deal, miss.setup, miss.line)
    assert cards[: len(before)] == before
    if keys(miss.reason) & {"miss.no-draw", "ruling.blocked"}:
        assert (whole.status, brute.winning_moves(deal)) == ("open", set())
        assert miss.reason == miss.ruling.reason
        assert not miss.setup.draws or miss.reason in whole.warnings
        return True
    assert whole.status == "lost"
    assert not [warning for warning in whole.warnings if "ruling.stray" in keys(warning)]
    over = explanation.ruling and explanation.ruling.status == "lost"
    waived = () if over else set(demands_of(deal)) - members(explanation.core)
    game = crew.Game.opening(deal, miss.setup, waived)
    game.play_all(cards)
    assert (game.status, game.line, game.ruling().reason) == ("lost", miss.line, miss.reason)
    return whole.reason == miss.reason


def lost_deals(seeds):
    deals = [small_deal(family, seed) for family in FAMILIES for seed in seeds]
    deals += [games.random_game(family, seed) for family in games.FAMILIES for seed in seeds]
    return [deal for deal in deals if Solver(deal).decide().verdict == "unwinnable"]


@pytest.mark.long
def test_every_lost_deal_has_a_miss_and_nearly_all_lose_nothing_else():
    agreed = []
    for deal in lost_deals(range(2)):
        explanation = crew.why(deal)
        same = assert_misses(deal, explanation)
        agreed += [same] * (not explanation.other_cores)
    assert sum(agreed) > 0.9 * len(agreed) > 50


@pytest.mark.long
def test_there_is_a_miss_without_the_kernel(monkeypatch):
    deals = lost_deals([4])[::8]
    monkeypatch.setattr(search, "PRESENT", False)
    for deal in deals:
        assert_misses(deal, crew.why(deal))


@pytest.mark.long
def test_there_is_a_miss_when_the_time_ends_with_the_verdict(monkeypatch):
    deals, decide = lost_deals([2]), Solver.decide

    def last_moment(self, *args, **options):
        decision = decide(self, *args, **options)
        self.clock._limit = 0
        return decision

    monkeypatch.setattr(Solver, "decide", last_moment)
    for deal in deals:
        explanation = crew.why(deal)
        assert (explanation.verdict, explanation.complete) == ("unwinnable", False)
        assert_misses(deal, explanation)


def test_the_miss_puts_the_failure_off_and_keeps_the_other_tasks():
    deal = replace(TWO_CONFLICTS, tasks=TWO_CONFLICTS.tasks[:2])
    miss = crew.why(deal).nearest_miss
    assert len(miss.line) == 3
    assert say("demand.task", owner=deal.player(1), card="P1") in messages(miss.reason)
    assert crew.check(deal, miss.setup, miss.line).tasks[1].state == "done"


def test_the_miss_has_the_nearest_count():
    for seed in range(3):
        dealt = crew.random_deal(players=4, seed=seed, tasks=1)

        def wanting(tricks, dealt=dealt):
            seat = (dealt.commander + 1) % 4
            rule = crew.HouseRule("tricks", seat=seat, at_least=tricks)
            return replace(dealt, tasks=(), objectives=(rule,))

        most = next(n for n in range(9, 0, -1) if crew.solve(wanting(n)).line)
        tricks = crew.why(wanting(most + 1)).nearest_miss.ruling.tricks
        assert len(tricks) == 10
        assert [trick.winner for trick in tricks].count((dealt.commander + 1) % 4) == most


def test_a_lost_game_is_explained_by_what_ended_it():
    explanation = crew.why(replace(TWO_CONFLICTS, played=("B9", "B1", "B2")))
    assert explanation.core.tasks == (2,)
    assert explanation.argument_cards == (("B9", "B1", "B2"),)
    assert explanation.nearest_miss.reason == explanation.ruling.reason
    assert [core.tasks for core in explanation.other_cores] == [(0,)]


@pytest.mark.long
def test_other_cores_clash_and_leave_nothing_that_does():
    further = 0
    for deal in lost_deals([5]):
        explanation, solver, everything = crew.why(deal), Solver(deal), set(demands_of(deal))
        removed = members(explanation.core)
        for core in map(members, explanation.other_cores):
            assert not core & removed
            assert solver.decide(waived=everything - core).verdict == "unwinnable"
            removed |= core
            further += 1
        assert solver.decide(waived=removed).win
    assert further > 5


def test_the_core_that_is_argued_is_the_one_reported(monkeypatch):
    def argue(_deal, _clock, waived, **_):
        return [] if Demand("task", 2) in waived else [Told("Cy cannot win B2.", ("B2",))]

    monkeypatch.setattr(reasons, "argue", argue)
    explanation = crew.why(TWO_CONFLICTS)
    assert (explanation.core.tasks, explanation.core.minimal) == ((2,), True)
    assert explanation.argument_cards == (("B2",),)
    assert cards_named(explanation.nearest_miss.reason.message) == ("B2",)
    assert [core.tasks for core in explanation.other_cores] == [(0,)]


def test_the_reasons_come_before_the_rescues(monkeypatch):
    monkeypatch.setattr(reasons, "argue", lambda *_, **__: [Told("So.", ())])
    deal = replace(TWO_CONFLICTS, tasks=TWO_CONFLICTS.tasks[:2])
    for allowed in count():
        looks = count()
        left = property(lambda _, n=allowed, looks=looks: 9.0 * (next(looks) < n))
        monkeypatch.setattr(Clock, "left", left)
        explanation = crew.why(deal)
        if explanation.repairs:
            break
    assert explanation.core.minimal
    assert explanation.argument
    assert len(explanation.nearest_miss.line) == 3

"""Clashes of two tasks, owners who are told as one, shortages, and the pinch."""

from dataclasses import replace
from itertools import combinations, islice

import pytest

import crew
from crew.model.missions.task_cards import printed_cards
from crew.solver.analysis.argument.arguer import argue, argue_by_search, propose, propose_pinch
from crew.solver.analysis.argument.clashes import clashes
from crew.solver.analysis.argument.demands import asked_of
from crew.solver.analysis.argument.prover import FalseStep, asking, prove
from crew.solver.analysis.argument.view import View
from crew.solver.clock import Clock
from crew.solver.engines.choice import FULL, Engines
from crew.solver.problem import compile_deal, stated_question
from support import hands
from support.words import KOREAN, english_left, keys

HANDS = """game: deep-sea
Ada: P5 P7 B1 B2 B3 B8 B9 G6 G8 G9
Ben: P1 P4 P9 B4 B7 G1 G2 G5 Y5 R3
Cy: P6 P8 G7 Y2 Y4 Y8 Y9 R1 R2 R4
Di: *
"""


def sea(mission, *tasks):
    return crew.parse(f"mission: {mission}\n{HANDS}" + "".join(f"task: {t} ?\n" for t in tasks))


def said(deal, steps):
    texts = [step.text for step in steps]
    assert all(true for _, true in hands.judged(deal, texts))
    assert english_left(" ".join(map(KOREAN.text, texts)), "Ada Ben Cy Di") == set()
    return keys(texts)


@pytest.mark.parametrize(
    ("deal", "clauses"),
    [
        (sea(17, "at-least-3-9s", "exactly-2-9s"), {"not-both", "not-two"}),
        (sea(2, "first-trick", "first-2-tricks"), {"shared-out", "both-need"}),
        (sea(10, "none-of-first-3", "first-2-tricks"), {"shared-out", "not-both"}),
        (sea(25, "exactly-3-subs"), {"only-takers", "wins-only-with", "few-winners"}),
    ],
)
def test_a_reason_for_all_owners(deal, clauses):
    assert said(deal, argue(deal, Clock(None))) >= {f"clause.{name}" for name in clauses}


def test_owners_who_fail_alike_are_told_as_one():
    steps = [step.text for step in argue(sea(25, "exactly-3-subs"), Clock(None))]
    assert "Suppose Ada or Di takes that task. That player holds no submarine." in " ".join(steps)


def test_the_prover_refuses_an_allocation_that_the_mission_does_not_have():
    tasks = "none-of-first-3", "first-2-tricks"
    end, free = propose(sea(10, *tasks), Clock(None)), sea(17, *tasks)
    with pytest.raises(FalseStep):
        prove(free, compile_deal(free), end, Clock(None))


@pytest.mark.long
def test_no_two_tasks_that_can_be_won_are_said_to_clash(kernel):
    found = 0
    for number, pair in enumerate(islice(combinations(printed_cards(), 2), 0, None, 3)):
        if all(card.not_captain for card in pair):
            continue
        deal = sea((10, 17, 2)[number % 3], *(card.id for card in pair))
        problem = compile_deal(deal)
        for end, cases in clashes(deal, problem, asked_of(View(deal, Clock(None), 0), problem, ())):
            if not cases:
                found += 1
                assert prove(deal, problem, end, Clock(None)), pair
                assert crew.solve(deal).verdict == "unwinnable", pair
    assert found > 20


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        ("mission: 12\nAda: B1 P1 P2\nBen: B2 P3 P4\nCy: B3 P5 P6", "few-leads"),
        ("mission: 8\nAda: B9 P1\nBen: G9 P2\nCy: B1 P3\nplayed: B9 G9", "score"),
    ],
)
def test_what_runs_out_is_counted(text, clause):
    deal = crew.parse(f"game: deep-sea\ndeck: partial\nleader: Ada\n{text}")
    assert f"clause.{clause}" in said(deal, argue(deal, Clock(None)))


@pytest.mark.long
def test_sat_agrees_with_both_limits_of_a_pinch(kernel):
    deals = (crew.random_deal(mission=47, players=5, seed=seed, owners=True) for seed in range(60))
    lost = (deal for deal in deals if crew.solve(deal).verdict == "unwinnable")
    found = 0
    for deal in islice(lost, 6):
        core = crew.why(deal).core
        tasks = [replace(deal.tasks[n], token=None) for n in core.tasks]
        if core.tokens or not (
            end := propose_pinch(deal := replace(deal, mission=None, tasks=tasks), Clock(None))
        ):
            continue
        found += 1
        assert {"clause.pinch", "clause.searched"} < said(deal, argue_by_search(deal, Clock(None)))
        for side in end.premises:
            [[limit]] = side.says
            other = (
                limit._replace(low=0, high=limit.low - 1)
                if limit.low
                else limit._replace(low=limit.high + 1, high=99)
            )
            problem = asking(
                compile_deal(deal), [*(each.says for each in side.premises), [(other,)]]
            )
            attempt = Engines(problem, "sat").attempt(
                problem, stated_question(deal), Clock(None), FULL
            )
            assert attempt.outcome is False
    assert found >= 2


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        (
            "mission: 50\nA: P1 P2 P3 P4 P5\nB: P9 B1 B2 B3 B4\nC: G1 G2 G3 G4 G5",
            {"never", "only-able"},
        ),
        ("mission: 26\nA: P1 B9 G9\nB: B1 G2 G3\nC: B2 G4 G5", {"never", "left-only"}),
    ],
)
def test_a_search_names_what_is_left(kernel, text, clauses):
    deal = crew.parse(f"deck: partial\nleader: A\n{text}")
    found = keys([step.text for step in argue_by_search(deal, Clock(None))])
    assert found >= {f"clause.{name}" for name in clauses}

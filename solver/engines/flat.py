"""Writes a problem and a question in the flat format of solver/kernel/include/crew/kernel.hpp."""

from typing import assert_never

from crew.model.missions.objectives import (
    Between,
    Captured,
    Compare,
    Count,
    Goal,
    Objective,
    Order,
    Place,
    Tricks,
)
from crew.solver.problem import Problem, Question

VERSION = 1


def flat_problem(problem: Problem) -> list[int]:
    held, leader, tricks, covers, duties, goals, options = problem
    words = [VERSION, len(held), *held, leader, tricks, len(covers)]
    for column in covers:
        words += column
    _add_goals(words, duties)
    _add_goals(words, goals)
    words.append(len(options))
    for option in options:
        words += len(option.owners), *option.owners, len(option.shares)
        for share in option.shares:
            words += len(share), *share
        _add_goals(words, option.goals)
    return words


def flat_question(question: Question) -> list[int]:
    words = [VERSION]
    for field in question:
        words.append(len(field))
        words += field
    return words


def _add_goals(words: list[int], goals: tuple[Goal, ...]) -> None:
    # A cache of goals or ways costs as much as it saves: most of them are new in each deal.
    words.append(len(goals))
    for goal in goals:
        words.append(len(goal.ways))
        for seat, objectives in goal.ways:
            words += seat, len(objectives)
            for objective in objectives:
                # Capturing cards is most of what deals ask, so it is spared two calls.
                if type(objective) is Between and type(what := objective[0]) is Captured:
                    (taker, cards), (_, low, high, _) = what, objective
                    words += 0, 0, taker, cards, low, high
                else:
                    words += _objective(objective)


def _objective(objective: Objective) -> tuple[int, ...]:
    # Unpacked in full, so that a new field is an error until the kernel is told of it.
    if isinstance(objective, Between):
        what, low, high, _ = objective
        return 0, *_count(what), low, high
    if isinstance(objective, Compare):
        more, less, margin, always, _ = objective
        return 1, *_count(more), *_count(less), margin, int(always)
    if isinstance(objective, Order):
        first, then, strict, _ = objective
        return 2, first, then, int(strict)
    if isinstance(objective, Place):
        card, among, place, _ = objective
        return 3, card, among, place
    assert_never(objective)


def _count(count: Count) -> tuple[int, ...]:
    if isinstance(count, Captured):
        seat, cards = count
        return 0, seat, cards
    if isinstance(count, Tricks):
        *sets, contains, level, least, most, until = count
        return 1, *sets, len(contains), *contains, len(level), *level, least, most, until
    assert_never(count)

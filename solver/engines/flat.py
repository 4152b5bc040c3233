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
    Way,
)
from crew.solver.problem import Problem, Question

VERSION = 1
MOST_WRITTEN = 8192

# Deals of one mission share their goals' ways. Hashing those costs as much as writing them, so
# they go by identity, and are kept here so that it lasts.
_written: dict[int, tuple[tuple[Way, ...], list[int]]] = {}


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
    words.append(len(goals))
    for ways, _ in goals:
        known = _written.get(id(ways))
        if known is None:
            if len(_written) >= MOST_WRITTEN:
                _written.clear()
            known = _written[id(ways)] = ways, _ways(ways)
        words += known[1]


def _ways(ways: tuple[Way, ...]) -> list[int]:
    words = [len(ways)]
    for seat, objectives in ways:
        words += seat, len(objectives)
        for objective in objectives:
            words += _objective(objective)
    return words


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

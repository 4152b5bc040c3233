"""Which owners the mission's allocation leaves to some duties together."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, product

from crew.model.missions.allocation import Split
from crew.model.missions.catalogue import Catalogue, Owners
from crew.model.missions.objectives import ANY_SEAT, Goal, Ways
from crew.solver.problem import Problem


def seats_of(duty: Goal) -> list[int]:
    return list(dict.fromkeys(way.seat for way in duty.ways))


def allowed_owners(problem: Problem, duties: Sequence[Goal]) -> list[Owners]:
    splits = list(dict.fromkeys(Split(option.owners, option.shares) for option in problem.options))
    found = []
    for owners in product(*map(seats_of, duties)):
        given = dict(zip(duties, owners, strict=True))
        confined = [1 << given[duty] if duty in given else ANY_SEAT for duty in problem.duties]
        if Catalogue(splits, len(problem.held), confined).size:
            found.append(owners)
    return found


def joint_ways(duties: Sequence[Goal], owners: Owners) -> Ways:
    """The ways to meet all the duties with these owners."""
    pairs = zip(duties, owners, strict=True)
    own = ([way.objectives for way in duty.ways if way.seat == seat] for duty, seat in pairs)
    return [tuple(chain(*ways)) for ways in product(*own)]


@lru_cache(maxsize=8)
def narrowed(problem: Problem) -> Problem:
    """The same problem, without the ways of owners that no allocation has."""

    def narrow(duty: Goal) -> Goal:
        if len(seats_of(duty)) == 1 or not any(way.objectives for way in duty.ways):
            return duty
        seats = {seat for (seat,) in allowed_owners(problem, [duty])}
        return duty._replace(ways=tuple(way for way in duty.ways if way.seat in seats))

    return problem._replace(duties=tuple(map(narrow, problem.duties)))

"""Runs the engine that was asked for. `auto` lets the search and SAT take turns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from crew.model.errors import EngineUnavailable
from crew.solver.clock import Clock
from crew.solver.engines import search
from crew.solver.problem import Outcome, Wide

if TYPE_CHECKING:
    from crew.solver.engines.sat import Sat

Engine: TypeAlias = Literal["auto", "sat", "cpsat", "search"]

# Turns are counted in positions and conflicts, not seconds, so a busy machine gives the same
# line. The first search costs about as much as SAT takes for a deal that outlasts it. That is much
# longer for plain tasks, which the search has its best bounds for.
FIRST_NODES = 250_000
PLAIN_TASKS_FACTOR = 8
FIRST_CONFLICTS = 40_000


class Attempt(NamedTuple):
    outcome: Outcome
    engine: str
    nodes: int = 0


def attempt(problem: Wide, engine: Engine, clock: Clock, turns: int | None = None) -> Attempt:
    """`turns` limits `auto` by work done, for answers that must not depend on the clock."""
    if engine == "auto":
        return _take_turns(problem, clock, turns)
    if engine == "search":
        kernel = search.wide_search(problem)
        return Attempt(kernel.run(clock), engine, kernel.nodes)
    if engine == "sat":
        return Attempt(load_sat(problem).run(clock), engine)
    if engine == "cpsat":
        try:
            from crew.solver.engines import cpsat
        except ImportError as error:
            raise EngineUnavailable(f"the cpsat engine cannot be loaded: {error}") from error
        return Attempt(cpsat.decide(problem, clock), engine)
    raise ValueError(f"the engines are auto, sat, cpsat and search, not {engine!r}")


def load_sat(problem: Wide, named: Iterable[int] = ()) -> Sat:
    try:
        from crew.solver.engines.sat import Sat
    except ImportError as error:
        raise EngineUnavailable(f"the sat engine cannot be loaded: {error}") from error
    return Sat(problem, named)


def search_turn(kernel: search.Search, clock: Clock, turn: int = 0) -> Outcome:
    factor = PLAIN_TASKS_FACTOR if turn or kernel.plain else 1
    return kernel.run(clock, factor * FIRST_NODES << turn)


def _take_turns(problem: Wide, clock: Clock, turns: int | None) -> Attempt:
    if not search.PRESENT:
        conflicts = None if turns is None else FIRST_CONFLICTS << turns
        return Attempt(load_sat(problem).run(clock, conflicts), "sat")
    kernel, sat, turn = search.wide_search(problem), None, 0
    while True:
        outcome = search_turn(kernel, clock, turn)
        if outcome is not None or not clock.left or turn == turns:
            return Attempt(outcome, "search", kernel.nodes)
        try:
            sat = sat or load_sat(problem)
        except EngineUnavailable:
            pass  # the search alone decides every deal, given time
        else:
            outcome = sat.run(clock, FIRST_CONFLICTS << turn)
            if outcome is not None:
                return Attempt(outcome, "sat", kernel.nodes)
        turn += 1

"""Runs the engine that was asked for. `auto` lets the search and SAT take turns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, get_args

from crew.model.errors import EngineUnavailable
from crew.model.language.message import Verbatim, say
from crew.model.missions.objectives import Goal
from crew.solver.clock import Clock, interrupts_held
from crew.solver.engines import search
from crew.solver.problem import Outcome, Problem, Question

if TYPE_CHECKING:
    from crew.solver.engines.sat import Switchboard

Engine: TypeAlias = Literal["auto", "sat", "cpsat", "search"]
_ENGINES = get_args(Engine)

# Turns are counted in positions and conflicts, not seconds, so a busy machine gives the same
# line. The kernel has a clause learner of its own, so SAT is a second opinion for the few deals
# that outlast a second or two of it.
FIRST_NODES = 5_000_000
FIRST_CONFLICTS = 40_000

# What pip calls each library, by the name of its package.
_LIBRARIES = {"ortools": "ortools", "pysat": "python-sat", "pysolvers": "python-sat"}


class Effort(NamedTuple):
    """Limits `auto` by work done, for answers that must not depend on the clock."""

    turns: int | None = None  # that SAT gets; the search has the first turn and the last
    nodes: int | None = None  # in place of the search's usual first turn


FULL = Effort()
FIRST_TURN = Effort(turns=0)
# About a minute's work. Only drafts of 30 tasks or more are known to outlast it.
PATIENT = Effort(turns=4)


class Attempt(NamedTuple):
    outcome: Outcome
    engine: str
    nodes: int = 0
    used: tuple[Goal, ...] | None = None  # the goals that a refutation rests on, if it can tell


def kernel_present() -> bool:
    """Whether this install has the compiled search."""
    return search.PRESENT


@contextmanager
def loading(need: Literal["sat", "cpsat", "shortest", "export", "proof"]) -> Iterator[None]:
    """Around the import of an engine's module, whose library may be absent."""
    try:
        with interrupts_held():
            yield
    except ImportError as error:
        library = _LIBRARIES.get((error.name or "").partition(".")[0])
        cause = say("engine.import-failed", cause=Verbatim(str(error)))
        if library and isinstance(error, ModuleNotFoundError):
            cause = say("engine.absent", library=Verbatim(library), picky=library == "ortools")
        raise EngineUnavailable(say("engine.not-loaded", need=need, cause=cause)) from error


class Engines:
    """The engines of one problem. Each is started when it is first needed, and then kept."""

    def __init__(self, problem: Problem, engine: Engine) -> None:
        if engine not in _ENGINES:
            raise ValueError(f"the engines are auto, sat, cpsat and search, not {engine!r}")
        self._problem, self._engine = problem, engine
        self._kernel: search.Search | None = None
        # By the cards that may change hands. None: one question has had a solver to itself.
        self._boards: dict[Question, Switchboard | None] = {}

    def attempt(
        self, problem: Problem, question: Question, clock: Clock, effort: Effort
    ) -> Attempt:
        """`problem` is the engines' own, or that with some demands waived."""
        if self._engine == "cpsat":
            with loading("cpsat"):
                from crew.solver.engines import cpsat
            return Attempt(cpsat.decide(problem, question, clock), "cpsat")
        if self._engine == "sat":
            return self._sat(problem, question)(clock, None)
        if self._engine == "search":
            kernel = self._search(problem, question)
            return Attempt(kernel.run(clock), "search", kernel.nodes)
        if search.PRESENT:
            return self._take_turns(problem, question, clock, effort)
        conflicts = None if effort.turns is None else FIRST_CONFLICTS << effort.turns
        return self._sat(problem, question)(clock, conflicts)

    def _take_turns(
        self, problem: Problem, question: Question, clock: Clock, effort: Effort
    ) -> Attempt:
        kernel, sat, turn = self._search(problem, question), None, 0
        nodes = effort.nodes or FIRST_NODES
        while True:
            outcome = kernel.run(clock, nodes)
            if outcome is not None or not clock.left or turn == effort.turns:
                return Attempt(outcome, "search", kernel.nodes)
            try:
                sat = sat or self._sat(problem, question)
            except EngineUnavailable:
                pass  # the search alone decides every deal, given time
            else:
                if (attempt := sat(clock, FIRST_CONFLICTS << turn)).outcome is not None:
                    return attempt._replace(nodes=kernel.nodes)
            nodes = FIRST_NODES << turn
            turn += 1

    def _search(self, problem: Problem, question: Question) -> search.Search:
        if problem is self._problem:
            kernel = self._kernel = self._kernel or search.Search(problem)
        else:  # what the table knows holds only for the goals that it was made with
            kernel = search.Search(problem)
        kernel.ask(question)
        return kernel

    def _sat(self, problem: Problem, question: Question) -> Callable[[Clock, int | None], Attempt]:
        """A run for so many conflicts, which the next one goes on from."""
        with loading("sat"):
            from crew.solver.engines.sat import Switchboard, sat_for

        passes = question._replace(played=(), owners=())
        # Most deals get one question, and CaDiCaL makes more of clauses than of assumptions.
        if passes not in self._boards and problem is self._problem:
            self._boards[passes] = None
            sat = sat_for(problem, question)
            return lambda clock, conflicts: Attempt(sat.run(clock, conflicts), "sat")
        board = self._boards[passes] = self._boards.get(passes) or Switchboard(
            self._problem, passes
        )

        def run(clock: Clock, conflicts: int | None) -> Attempt:
            outcome = board.run(problem, question, clock, conflicts)
            return Attempt(outcome, "sat", used=board.used() if outcome is False else None)

        return run

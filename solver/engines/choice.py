"""Runs the engine that was asked for. `auto` is the kernel, with CaDiCaL for what outlasts it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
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

# For `auto`, in work and not in seconds. The kernel's head start is about a second, for which
# its own learner is ahead of CaDiCaL.
FIRST_NODES = 4_000_000
TURN_NODES, TURN_CONFLICTS = 200_000, 4000
# Without the kernel, an effort gets a conflict for so many nodes, and at least so many.
NODES_A_CONFLICT, LEAST_CONFLICTS = 125, 40_000

# What pip calls each library, by the name of its package.
_LIBRARIES = {"ortools": "ortools", "pysat": "python-sat", "pysolvers": "python-sat"}


class Effort(NamedTuple):
    """Limits `auto` by work done, for answers that must not depend on the clock."""

    nodes: int | None = None  # the kernel's; CaDiCaL has its turns beside them


FULL = Effort()
FIRST_TURN = Effort(FIRST_NODES)
PATIENT = Effort(50_000_000)  # about a minute's work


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

    def __init__(self, problem: Problem, engine: Engine, *, race: bool = False) -> None:
        """With `race`, `auto` may use a second core."""
        if engine not in _ENGINES:
            raise ValueError(f"the engines are auto, sat, cpsat and search, not {engine!r}")
        self._problem, self._engine, self._race = problem, engine, race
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
            return self._sat(problem, question, clock, None)
        if self._engine == "search":
            kernel = self._search(problem, question)
            return Attempt(kernel.run(clock), "search", kernel.nodes)
        if search.PRESENT:
            return self._auto(
                self._search(problem, question), clock, effort.nodes or search.ENDLESS
            )
        conflicts = effort.nodes and max(effort.nodes // NODES_A_CONFLICT, LEAST_CONFLICTS)
        return self._sat(problem, question, clock, conflicts)

    def _auto(self, kernel: search.Search, clock: Clock, nodes: int) -> Attempt:
        outcome, engine = kernel.run(clock, min(nodes, FIRST_NODES)), "search"

        def left() -> int:
            return max(0, nodes - kernel.nodes) if outcome is None and clock.left else 0

        if left() and (clauses := kernel.clauses()):
            with suppress(EngineUnavailable):  # the kernel alone decides every deal, given time
                with loading("sat"):
                    from crew.solver.engines.turns import Turns
                turns = Turns(kernel, clauses, race=self._race)
                while left():
                    outcome, engine = turns.take(clock, TURN_NODES, TURN_CONFLICTS)
        if rest := left():
            outcome = kernel.run(clock, rest)
        return Attempt(outcome, engine, kernel.nodes)

    def _search(self, problem: Problem, question: Question) -> search.Search:
        if problem is self._problem:
            kernel = self._kernel = self._kernel or search.Search(problem)
        else:  # what the table knows holds only for the goals that it was made with
            kernel = search.Search(problem)
        kernel.ask(question)
        return kernel

    def _sat(
        self, problem: Problem, question: Question, clock: Clock, conflicts: int | None
    ) -> Attempt:
        with loading("sat"):
            from crew.solver.engines.sat import Switchboard, sat_for

        passes = question._replace(played=(), owners=())
        # Most deals get one question, and CaDiCaL makes more of clauses than of assumptions.
        if passes not in self._boards and problem is self._problem:
            self._boards[passes] = None
            return Attempt(sat_for(problem, question).run(clock, conflicts), "sat")
        board = self._boards[passes] = self._boards.get(passes) or Switchboard(
            self._problem, passes
        )
        outcome = board.run(problem, question, clock, conflicts)
        return Attempt(outcome, "sat", used=board.used() if outcome is False else None)

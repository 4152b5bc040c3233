"""The search engine: the compiled kernel, if this install has it."""

from collections.abc import Collection, Iterable
from typing import Literal, TypeAlias, get_args

from crew.model.errors import EngineUnavailable
from crew.model.language.message import say
from crew.solver.clock import Clock
from crew.solver.engines.flat import flat_problem, flat_question
from crew.solver.problem import Outcome, Problem, Question, Win

try:
    from crew.solver import _kernel
except ImportError:
    PRESENT = False
else:
    PRESENT = True

ENDLESS = 1 << 62
# What the kernel begins with. Tests choose, since most deals never get past the first dive.
First: TypeAlias = Literal["dive", "easier-games", "learner"]
_FIRSTS = get_args(First)


def expect_kernel(need: Literal["verdict", "advice", "survey"] = "verdict") -> None:
    if not PRESENT:
        raise EngineUnavailable(say("engine.no-kernel", need=need))


class Search:
    """One problem in the kernel, which keeps what it has refuted from question to question.

    `without` names rules to switch off; docs/search.md lists them. A problem or question that the
    kernel cannot read raises `ValueError`. Any use while it is running raises `RuntimeError`.
    """

    def __init__(
        self, problem: Problem, *, first: First = "dive", without: Collection[str] = ()
    ) -> None:
        expect_kernel()
        off = 0
        for rule in without:
            if rule not in _kernel.RULES:
                raise ValueError(f"the rules are {', '.join(_kernel.RULES)}, not {rule!r}")
            off |= 1 << _kernel.RULES.index(rule)
        self._solver = _kernel.Solver(flat_problem(problem), off, _FIRSTS.index(first))

    def ask(self, question: Question) -> None:
        """Start on a new question."""
        self._solver.ask(flat_question(question))

    @property
    def nodes(self) -> int:
        """Spent on this question."""
        return self._solver.nodes

    def run(self, clock: Clock, nodes: int | None = None) -> Outcome:
        """Go on with the question, for about `nodes` more positions."""
        answer = self._solver.run(ENDLESS if nodes is None else nodes, clock.left)
        return Win(*answer) if answer else answer


class Batch:
    """Many problems, each with its questions, which the kernel decides in one call.

    As with `Search`, a win is only a claim until the referee has seen it.
    """

    def __init__(self, jobs: Iterable[tuple[Problem, Iterable[Question]]]) -> None:
        expect_kernel()
        self._batch = _kernel.Batch()
        for problem, questions in jobs:
            self._batch.add(flat_problem(problem), list(map(flat_question, questions)))

    def run(self, clock: Clock, nodes: int | None = None, threads: int = 1) -> None:
        """Start afresh, with about `nodes` for each question. No outcome depends on `threads`."""
        self._batch.run(ENDLESS if nodes is None else nodes, clock.left, threads)

    def outcomes(self, job: int) -> list[Outcome]:
        """By question."""
        return [Win(*answer) if answer else answer for answer in self._batch.answers(job)]

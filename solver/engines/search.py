"""The search engine: the compiled kernel, if this install has it."""

from collections.abc import Collection

from crew.model.errors import EngineUnavailable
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


class Search:
    """One problem in the kernel, which keeps what it has refuted from question to question.

    `without` names rules to switch off; docs/search.md lists them. A problem or question that the
    kernel cannot read raises `ValueError`. Any use while it is running raises `RuntimeError`.
    """

    def __init__(
        self, problem: Problem, *, loose_first: bool = False, without: Collection[str] = ()
    ) -> None:
        if not PRESENT:
            raise EngineUnavailable(
                "the search engine is absent, because crew was installed without a C++ "
                "compiler; the other engines give the same verdicts"
            )
        off = 0
        for rule in without:
            if rule not in _kernel.RULES:
                raise ValueError(f"the rules are {', '.join(_kernel.RULES)}, not {rule!r}")
            off |= 1 << _kernel.RULES.index(rule)
        self._solver = _kernel.Solver(flat_problem(problem), off, loose_first)

    def ask(self, question: Question) -> None:
        """Start on a new question."""
        self._solver.ask(flat_question(question))

    @property
    def nodes(self) -> int:
        """Spent on this question."""
        return self._solver.nodes

    @property
    def plain(self) -> bool:
        """Whether every duty is to win one card, and there is no goal but their order."""
        return self._solver.plain

    def run(self, clock: Clock, nodes: int | None = None) -> Outcome:
        """Go on with the question, for about `nodes` more positions."""
        answer = self._solver.run(ENDLESS if nodes is None else nodes, clock.left)
        return Win(*answer) if answer else answer

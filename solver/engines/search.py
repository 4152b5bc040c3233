"""The search engine: the compiled kernel, if this install has it."""

from crew.model.errors import EngineUnavailable
from crew.solver.clock import Clock
from crew.solver.problem import Outcome, Problem, Question, Win

try:
    from crew.solver import _kernel
except ImportError:
    PRESENT = False
else:
    PRESENT = True

ENDLESS = 1 << 62


class Search:
    """One problem in the kernel, which keeps its table between runs."""

    def __init__(
        self, problem: Problem, *, loose_first: bool = False, without: tuple[str, ...] = ()
    ) -> None:
        if not PRESENT:
            raise EngineUnavailable(
                "the search engine is absent, because crew was installed without a C++ "
                "compiler; the other engines give the same verdicts"
            )
        self._problem, self._loose_first = problem, loose_first

    def ask(self, question: Question) -> None:
        options = self._problem.options
        if question.owners:
            options = tuple(
                o._replace(
                    owners=tuple(a & b for a, b in zip(o.owners, question.owners, strict=True))
                )
                for o in options
            )
        wide = (*self._problem[:4], *question[:4], *self._problem[4:6], options)
        self._solver = _kernel.Solver(wide, self._loose_first)

    @property
    def nodes(self) -> int:
        return self._solver.nodes

    @property
    def plain(self) -> bool:
        """Whether every duty is to win one card, and there is no goal but their order."""
        return self._solver.plain

    def run(self, clock: Clock, nodes: int | None = None) -> Outcome:
        """Search on, for about `nodes` more positions."""
        answer = self._solver.run(ENDLESS if nodes is None else nodes, clock.left)
        return Win(*answer) if answer else answer

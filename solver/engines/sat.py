"""The SAT engine: CaDiCaL, through python-sat."""

from collections.abc import Iterable, Sequence

from pysat.solvers import Cadical195

from crew.solver.clock import Clock, interruptible
from crew.solver.encoding.formula import Formula, Lit
from crew.solver.encoding.mission import Encoding
from crew.solver.problem import Outcome, Wide

# CaDiCaL cannot be interrupted, so it runs in slices of this many conflicts.
SLICE = 1000


class Sat:
    """One problem in one solver, which keeps what it has learnt between runs."""

    def __init__(self, problem: Wide, named: Iterable[int] = (), *, proof: bool = False) -> None:
        self.encoding = Encoding(Formula(), problem, named)
        self.solver = Cadical195(with_proof=proof)
        self._loaded = 0
        self._stopped = False

    def run(
        self, clock: Clock, conflicts: int | None = None, assumptions: Sequence[Lit] = ()
    ) -> Outcome:
        clauses = self.encoding.formula.clauses
        for clause in clauses[self._loaded :]:
            self.solver.add_clause(clause)
        self._loaded = len(clauses)
        self._stopped = False
        satisfiable = interruptible(lambda: self._slices(clock, conflicts, assumptions), self._stop)
        if not satisfiable:
            return satisfiable
        true = [False] * (self.encoding.formula.variables + 1)
        for lit in self.solver.get_model():
            true[abs(lit)] = lit > 0
        return self.encoding.win(true)

    def _slices(
        self, clock: Clock, conflicts: int | None, assumptions: Sequence[Lit]
    ) -> bool | None:
        spent = 0
        while clock.left and not self._stopped and (conflicts is None or spent < conflicts):
            self.solver.conf_budget(SLICE)
            # Plain solve() would report a spent budget as "unsatisfiable".
            answer: bool | None = self.solver.solve_limited(assumptions=assumptions)
            if answer is not None:
                return answer
            spent += SLICE
        return None

    def _stop(self) -> None:
        self._stopped = True

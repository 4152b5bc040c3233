"""CaDiCaL, through python-sat."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Literal

import pysolvers
from pysat.solvers import Cadical195

from crew.solver.clock import Clock, interruptible

# It cannot be interrupted, so it runs in slices of this many conflicts.
SLICE = 1000


class Cadical:
    """It keeps what it has learnt between runs."""

    def __init__(self, *, proof: bool = False) -> None:
        self.solver = Cadical195(with_proof=proof)
        self._stopped = False

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        """python-sat's own loop would take twice as long."""
        deque(map(pysolvers.cadical195_add_cl, repeat(self.solver.cadical), clauses), maxlen=0)

    def solve(
        self,
        clock: Clock,
        conflicts: int | None,
        assumptions: Sequence[int] = (),
        meanwhile: Callable[[], object] = tuple,
    ) -> list[int] | Literal[False] | None:
        """The literals of a solution, False if there is none, or None at a limit."""
        self._stopped = False
        found = interruptible(
            lambda: self._slices(clock, conflicts, assumptions), self.stop, meanwhile
        )
        return [*self.solver.get_model()] if found else found

    def _slices(
        self, clock: Clock, conflicts: int | None, assumptions: Sequence[int]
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

    def stop(self) -> None:
        self._stopped = True

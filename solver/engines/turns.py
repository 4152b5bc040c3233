"""A question that outlasts the kernel's head start: it and CaDiCaL take turns, on the same clauses.

Turns are counted in nodes and conflicts, and the kernel's comes first. So the answer is the same on
a busy machine, and whether or not the two run side by side.
"""

from collections.abc import Iterable

from crew.solver.clock import Clock
from crew.solver.engines.cadical import Cadical
from crew.solver.engines.search import Search
from crew.solver.problem import Outcome


class Turns:
    def __init__(self, kernel: Search, clauses: Iterable[list[int]], *, race: bool) -> None:
        self._kernel, self._race = kernel, race
        self._cadical = Cadical()
        # Most such questions are lost, and the stable mode is for finding solutions.
        self._cadical.solver.configure({"stabilize": 0})
        self._cadical.add(clauses)
        self._searched: Outcome = None

    def take(self, clock: Clock, nodes: int, conflicts: int) -> tuple[Outcome, str]:
        """One for each. Returns the engine that decided too."""

        def search() -> None:
            self._searched = self._kernel.run(clock, nodes)
            if self._searched is not None:
                self._cadical.stop()

        if not self._race:
            search()
        if self._searched is None:
            found = self._cadical.solve(clock, conflicts, meanwhile=search if self._race else tuple)
            if self._searched is None and found is not None:
                return self._kernel.accept(found) if found else False, "sat"
        return self._searched, "search"

"""How many of the ways to share the tasks out can be won?"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, takewhile

from crew.model.answers import Verdict
from crew.model.dealing import Dice
from crew.model.missions.catalogue import Catalogue, Owners
from crew.solver.analysis.answers import Allocations
from crew.solver.engines.choice import Effort
from crew.solver.solver import Solver

SAMPLE = 200
MOST_COUNTED = 1000  # of the allocations that the table leaves in doubt
EFFORT = Effort(5_000_000)  # for one allocation
NODES = 8_000_000  # for all of them
SAT_NODES = 100_000  # what an answer by SAT counts for


def count_allocations(solver: Solver, table: Sequence[Sequence[Verdict]]) -> Allocations | None:
    """`table[task][seat]` is the verdict with that owner. None if no allocation was decided."""
    splits, seats = solver.deal.splits, solver.deal.seats
    hopeful = [sum(1 << s for s, cell in enumerate(row) if cell != "unwinnable") for row in table]
    everything, doubtful = Catalogue(splits, seats), Catalogue(splits, seats, hopeful)
    work = 0

    @cache
    def wins(owners: Owners) -> bool | None:
        nonlocal work
        if not all(hopeful[task] >> seat & 1 for task, seat in enumerate(owners)):
            return False
        if everything.size == 1:
            return True  # the table's own win
        if work > NODES or not solver.clock.left:
            return None
        decision = solver.decide(owners=dict(enumerate(owners)), effort=EFFORT)
        work += decision.nodes + SAT_NODES * (decision.engine == "sat")
        return None if decision.verdict == "unknown" else decision.verdict == "winnable"

    def until_unknown(allocations: Iterator[Owners]) -> list[bool | None]:
        # To skip the hard ones and go on would favour whichever verdict is easier to prove.
        return list(takewhile(lambda won: won is not None, map(wins, allocations)))

    # The sample comes first, so that there is a fair figure if the count is cut short.
    dice = Dice("allocations", *solver.deal.held)
    sample = until_unknown(everything[n] for n in islice(dice.order(everything.size), SAMPLE))
    if doubtful.size <= MOST_COUNTED:
        counted = until_unknown(doubtful[rank] for rank in range(doubtful.size))
        if len(counted) == doubtful.size:
            return Allocations(won=counted.count(True), tried=everything.size, exact=True)
    return Allocations(won=sample.count(True), tried=len(sample), exact=False) if sample else None

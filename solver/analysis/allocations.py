"""How many of the ways to share the tasks out can be won?"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, takewhile
from typing import TypeAlias

from crew.model.answers import Verdict
from crew.model.dealing import Dice
from crew.model.missions.allocation import Share
from crew.model.missions.objectives import ANY_SEAT
from crew.solver.analysis.answers import Allocations
from crew.solver.engines.choice import Effort
from crew.solver.problem import Option
from crew.solver.solver import Solver

Owners: TypeAlias = tuple[int, ...]  # a seat for each duty

SAMPLE = 200
MOST_COUNTED = 1000  # of the allocations that the table leaves in doubt
EFFORT = Effort(turns=1)  # for one allocation
NODES = 8_000_000  # for all of them
SAT_NODES = 100_000  # what an answer by SAT counts for


class Catalogue:
    """Numbers the distinct allocations of some options, without listing them.

    `confined` has, for each duty, the only seats that may take it.
    """

    def __init__(self, options: Sequence[Option], seats: int, confined: Sequence[int] = ()) -> None:
        self._families = list(dict.fromkeys((o.owners, frozenset(o.shares)) for o in options))
        self._confined = confined or [ANY_SEAT] * len(options[0].owners)
        shares = [share for option in options for share in option.shares]
        self._most = [max(counts) for counts in zip(*shares, strict=True)]
        self._start = (0, (0,) * seats, tuple(range(len(self._families))))
        self._count = cache(self._completions)
        self.size = self._count(*self._start)

    def __getitem__(self, rank: int) -> Owners:
        state, owners = self._start, []
        for _ in self._confined:
            for seat, following in self._steps(*state):
                if rank < (count := self._count(*following)):
                    state = following
                    owners.append(seat)
                    break
                rank -= count
        return tuple(owners)

    def shuffled(self, dice: Dice) -> Iterator[Owners]:
        moved: dict[int, int] = {}  # Fisher and Yates, on a list that is never written out
        for left in range(self.size, 0, -1):
            place = dice.below(left)
            yield self[moved.get(place, place)]
            moved[place] = moved.get(left - 1, left - 1)

    def _completions(self, duty: int, share: Share, families: tuple[int, ...]) -> int:
        if duty < len(self._confined):
            return sum(self._count(*state) for _, state in self._steps(duty, share, families))
        allowed = (self._families[family][1] for family in families)
        return int(any(not shares or share in shares for shares in allowed))

    def _steps(
        self, duty: int, share: Share, families: tuple[int, ...]
    ) -> Iterator[tuple[int, tuple[int, Share, tuple[int, ...]]]]:
        """Each seat that can take `duty`, with the counts and the families that then remain."""
        for seat, count in enumerate(share):
            if not self._confined[duty] >> seat & 1 or (self._most and count == self._most[seat]):
                continue
            if fitting := tuple([f for f in families if self._families[f][0][duty] >> seat & 1]):
                grown = (*share[:seat], count + 1, *share[seat + 1 :]) if self._most else share
                yield seat, (duty + 1, grown, fitting)


def count_allocations(solver: Solver, table: Sequence[Sequence[Verdict]]) -> Allocations | None:
    """`table[task][seat]` is the verdict with that owner. None if no allocation was decided."""
    options, seats = solver.problem.options, solver.deal.seats
    hopeful = [sum(1 << s for s, cell in enumerate(row) if cell != "unwinnable") for row in table]
    everything, doubtful = Catalogue(options, seats), Catalogue(options, seats, hopeful)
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
    sample = until_unknown(islice(everything.shuffled(dice), SAMPLE))
    if doubtful.size <= MOST_COUNTED:
        counted = until_unknown(doubtful[rank] for rank in range(doubtful.size))
        if len(counted) == doubtful.size:
            return Allocations(won=counted.count(True), tried=everything.size, exact=True)
    return Allocations(won=sample.count(True), tried=len(sample), exact=False) if sample else None

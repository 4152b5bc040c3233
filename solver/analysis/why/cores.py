"""Which demands of a deal cannot be met together?"""

from collections.abc import Iterable
from typing import TypeAlias

from crew.model.cards import BIT
from crew.model.game import Game
from crew.model.goals import demands_of
from crew.model.missions.objectives import Demand, Goal, goal_sets
from crew.solver.engines.choice import FULL, Effort
from crew.solver.solver import Solver

Demands: TypeAlias = frozenset[Demand]
GLANCE = Effort(turns=0, nodes=100_000)


class OutOfTime(Exception):
    pass


class Relaxer:
    """Asks one solver about ever other sets of demands, and remembers the answers."""

    def __init__(self, solver: Solver) -> None:
        self.solver, self.deal, self.clock = solver, solver.deal, solver.clock
        self.demands = demands_of(self.deal)
        self._wins: dict[Demands, Game] = {}
        self._clashes: list[Demands] = []

    def clash(self, kept: Demands, *, quickly: bool = False) -> Demands | None:
        """Some of `kept` that cannot be met together, or None if all of them can.

        `quickly` also answers None when a short search does not decide. Raises `OutOfTime`.
        """
        # Fewer demands are never harder, so earlier answers carry over.
        if any(kept <= met for met in self._wins):
            return None
        if known := [clash for clash in self._clashes if clash <= kept]:
            return min(known, key=len)
        if not self.clock.left:
            raise OutOfTime
        waived = set(self.demands) - kept
        decision = self.solver.decide(waived=waived, effort=GLANCE if quickly else FULL)
        if decision.win:
            self._wins[kept] = decision.win
        elif decision.verdict == "unwinnable":
            self._clashes.append(
                kept if decision.used is None else self._blamed(kept, decision.used)
            )
            return self._clashes[-1]
        elif not quickly:
            raise OutOfTime
        return None

    def _blamed(self, kept: Demands, used: Iterable[Goal]) -> Demands:
        blamed, ordered = set(), 0
        for goal in used:
            blamed.add(goal.demand)
            for cards in goal_sets(goal) if goal.demand.kind == "token" else ():
                ordered |= cards
        # A token's goal rests on the tasks that it names, and may rest on the other tokens.
        if ordered:
            tasks = enumerate(self.deal.tasks)
            blamed |= {Demand("task", i) for i, task in tasks if BIT[task.card] & ordered}
            blamed |= {demand for demand in kept if demand.kind == "token"}
        return kept & blamed

    def win(self, kept: Demands) -> Game | None:
        """A game that meets `kept`, if there is one."""
        if self.clash(kept) is not None:
            return None
        return self._wins.get(kept) or next(w for met, w in self._wins.items() if kept <= met)

    def shrink(self, clash: Demands) -> Iterable[Demands]:
        """Ever smaller clashes. Without any one member of the last, the rest can be met."""
        for demand in reversed(self.demands):
            if demand in clash and (smaller := self.clash(clash - {demand})) is not None:
                clash = smaller
                yield clash

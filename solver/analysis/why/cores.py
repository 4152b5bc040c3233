"""Which demands of a deal cannot be met together?"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import TypeAlias

from crew.model.cards import BIT
from crew.model.game import Game
from crew.model.goals import demands_of
from crew.model.missions.objectives import Demand, Goal, goal_sets
from crew.solver.engines.choice import FULL, Effort, kernel_present
from crew.solver.solver import Solver

Demands: TypeAlias = frozenset[Demand]
GLANCE = Effort(100_000)


class OutOfTime(Exception):
    pass


class Relaxer:
    """Asks one solver about ever other sets of demands, and remembers the answers.

    `lost` says that the deal is already proved unwinnable. `glance` is the work of a quick look.
    """

    def __init__(self, solver: Solver, *, lost: bool = False, glance: Effort = GLANCE) -> None:
        self.solver, self.deal, self.clock = solver, solver.deal, solver.clock
        self.demands = demands_of(self.deal)
        self.everything = frozenset(self.demands)
        self._glance = glance
        self._wins: dict[Demands, Game] = {}
        self._clashes = [self.everything] * lost
        self._glanced: set[Demands] = set()

    def clash(self, kept: Demands, *, quickly: bool = False) -> Demands | None:
        """Some of `kept` that cannot be met together, or None if all of them can.

        `quickly` also answers None when a short search does not decide. Raises `OutOfTime`.
        """
        # Fewer demands are never harder, so earlier answers carry over.
        if self.known_win(kept):
            return None
        if known := [clash for clash in self._clashes if clash <= kept]:
            return min(known, key=len)
        if quickly and kept in self._glanced:
            return None
        if not self.clock.left:
            raise OutOfTime
        effort = self._glance if quickly else FULL
        decision = self.solver.decide(waived=self.everything - kept, effort=effort)
        if decision.win:
            self._wins[kept] = decision.win
        elif decision.verdict == "unwinnable":
            self._clashes.append(
                kept if decision.used is None else self._blamed(kept, decision.used)
            )
            return self._clashes[-1]
        elif quickly:
            self._glanced.add(kept)
        else:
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
        return self.known_win(kept) if self.clash(kept) is None else None

    def known_win(self, kept: Demands) -> Game | None:
        """The same, from the earlier answers alone."""
        wider = (win for met, win in self._wins.items() if kept <= met)
        return self._wins.get(kept) or next(wider, None)

    def minimal(self, clash: Demands) -> bool:
        """Whether it is proved that none of `clash` is spare."""
        return all(self.known_win(clash - {demand}) for demand in clash)

    def shrink(self, clash: Demands, *, quickly: bool = False) -> Demands:
        """A clash with nothing to spare, or else the smallest that the time or work allowed."""
        with suppress(OutOfTime):
            for demand in reversed(self.demands):
                if demand in clash:
                    smaller = self.clash(clash - {demand}, quickly=quickly)
                    clash = clash if smaller is None else smaller
        return clash

    def small_clashes(self, among: Demands) -> Iterator[Demands]:
        """Those of one demand, then of two, that a glance shows. They are easiest to believe."""
        rules = [demand for demand in self.demands if demand in among and demand.kind != "token"]
        with suppress(OutOfTime):
            for size in (1, 2) if kernel_present() else ():
                for few in combinations(rules, size):
                    if (found := self.clash(frozenset(few), quickly=True)) is not None:
                        yield found

    def core(self, among: Demands, *, quickly: bool = False) -> Demands | None:
        """A small clash, or None as from `clash`. Raises `OutOfTime` only if it knows of none."""
        clash = self.clash(among, quickly=quickly)
        if clash is None:
            return None
        return self.shrink(next(self.small_clashes(among), clash), quickly=quickly)

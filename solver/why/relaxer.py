"""Decides one deal many times over, each time with fewer demands."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from crew.model.answers import Line
from crew.model.cards import BIT
from crew.model.deal import Deal
from crew.model.missions.objectives import Demand, Goal, named_sets
from crew.model.missions.plan import demands_of
from crew.model.setup import Setup
from crew.solver.clock import Clock
from crew.solver.engines import choice, search
from crew.solver.problem import Outcome, Wide, make_problem, wide_signal
from crew.solver.replay import replay

if TYPE_CHECKING:
    from crew.solver.engines.sat import Sat

Demands: TypeAlias = frozenset[Demand]
GLANCE = 100_000  # positions


class OutOfTime(Exception):
    pass


class Relaxer:
    def __init__(self, deal: Deal, clock: Clock) -> None:
        self.deal, self.clock = deal, clock
        self.demands = demands_of(deal)
        self._wins: dict[Demands, tuple[Setup, Line]] = {}
        self._clashes: list[Demands] = []
        self._switchboards: dict[bool, _Switchboard] = {}

    def clash(self, kept: Demands, *, quickly: bool = False) -> Demands | None:
        """Some of `kept` that cannot be met together, or None if all of them can.

        `quickly` also answers None when a short search does not decide. Raises `OutOfTime`.
        """
        # Fewer demands are never harder, so earlier answers carry over.
        if any(kept <= met for met in self._wins):
            return None
        if known := [clash for clash in self._clashes if clash <= kept]:
            return min(known, key=len)
        waived = set(self.demands) - kept
        problem = make_problem(self.deal, waived)
        blamed: Demands = frozenset()
        for signal in (False, True) if self.deal.distress is True else (False,):
            if not self.clock.left:
                raise OutOfTime
            problem = wide_signal(problem) if signal else problem
            outcome, culprits = None, kept
            if search.PRESENT:
                kernel = search.wide_search(problem)
                outcome = (
                    kernel.run(self.clock, GLANCE)
                    if quickly
                    else choice.search_turn(kernel, self.clock)
                )
            if outcome is None and quickly:
                return None
            if outcome is None:
                if signal not in self._switchboards:
                    self._switchboards[signal] = _Switchboard(self.deal, signal)
                outcome, culprits = self._switchboards[signal].decide(problem, kept, self.clock)
            if outcome is None:
                raise OutOfTime
            if outcome:
                self._wins[kept] = replay(self.deal, problem, outcome, waived)
                return None
            blamed |= culprits
        self._clashes.append(blamed)
        return blamed

    def win(self, kept: Demands) -> tuple[Setup, Line] | None:
        """A set-up and line that meet `kept`, if there are any."""
        if self.clash(kept) is not None:
            return None
        return self._wins.get(kept) or next(w for met, w in self._wins.items() if kept <= met)

    def shrink(self, clash: Demands) -> Iterable[Demands]:
        """Ever smaller clashes. Without any one member of the last, the rest can be met."""
        for demand in reversed(self.demands):
            if demand in clash and (smaller := self.clash(clash - {demand})) is not None:
                clash = smaller
                yield clash


class _Switchboard:
    """One SAT solver for every relaxation: a goal binds only while its switch is assumed."""

    def __init__(self, deal: Deal, signal: bool) -> None:
        self._deal = deal
        whole, bare = make_problem(deal), make_problem(deal, demands_of(deal))
        # Symmetry breaking must respect every goal that may be switched on.
        named = [cards for _, goal in _placed(whole) for cards in _named(goal)]
        named += [BIT[task.card] for task in deal.tasks if task.card]
        self._sat: Sat = choice.load_sat(wide_signal(bare) if signal else bare, named)
        self._switches: dict[tuple[tuple[str, int], Goal], int] = {}

    def decide(self, problem: Wide, kept: Demands, clock: Clock) -> tuple[Outcome, Demands]:
        """The outcome, and after a refutation the demands that it used."""
        goals = {self._switch(*entry): entry[1] for entry in _placed(problem)}
        outcome = self._sat.run(clock, assumptions=list(goals))
        if outcome is not False:
            return outcome, kept
        used = [goals[switch] for switch in self._sat.solver.get_core() or ()]
        blamed = {goal.demand for goal in used}
        # A token's goal rests on the tasks that it names, and may rest on the other tokens.
        ordered = 0
        for goal in used:
            for cards in _named(goal) if goal.demand.kind == "token" else ():
                ordered |= cards
        if ordered:
            tasks = enumerate(self._deal.tasks)
            blamed |= {Demand("task", i) for i, task in tasks if BIT[task.card] & ordered}
            blamed |= {demand for demand in kept if demand.kind == "token"}
        return outcome, kept & blamed

    def _switch(self, place: tuple[str, int], goal: Goal) -> int:
        if (place, goal) not in self._switches:
            encoding, (kind, number) = self._sat.encoding, place
            switch = self._switches[place, goal] = encoding.formula.new()
            if kind == "duty":
                for seat, owns in encoding.owners[number].items():
                    encoding.add_ways([switch, owns], [w for w in goal.ways if w.seat == seat])
            else:
                chosen = [encoding.options[number]] if kind == "option" else []
                encoding.add_ways([switch, *chosen], goal.ways)
        return self._switches[place, goal]


def _placed(problem: Wide) -> Iterable[tuple[tuple[str, int], Goal]]:
    yield from ((("duty", number), duty) for number, duty in enumerate(problem.duties))
    yield from ((("goal", 0), goal) for goal in problem.goals)
    for number, option in enumerate(problem.options):
        yield from ((("option", number), goal) for goal in option.goals)


def _named(goal: Goal) -> list[int]:
    return [cards for way in goal.ways for each in way.objectives for cards in named_sets(each)]

"""Searches for games that meet some parts of a conflict, within one limit on their work."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from crew.model.cards import DECK, Card
from crew.model.missions.objectives import Between
from crew.solver.analysis.argument.parts import Part
from crew.solver.analysis.argument.prover import asking
from crew.solver.analysis.argument.view import Exhausted, View
from crew.solver.clock import Clock
from crew.solver.engines.choice import Effort, Engines
from crew.solver.problem import Problem, stated_question

# In positions searched. Most wins are found at a glance, so what outlasts one is likely lost.
GLANCE = 15_000
PROOF = 1_000_000
WORK = 2_500_000
SEARCH_COST = 5_000  # of setting one up


class Limited(NamedTuple):
    """No game that meets the `parts` has the count as in `denial`."""

    parts: list[Part]
    denial: Between


class Searches:
    def __init__(self, view: View, problem: Problem, clock: Clock) -> None:
        self._problem, self._question = problem, stated_question(view.deal)
        self._clock, self._engines, self._work = clock, Engines(problem, "auto"), WORK

    def line(
        self, parts: Iterable[Part], *more: Between, nodes: int = GLANCE
    ) -> list[Card] | bool | None:
        """False if no game meets them all, and None if so many `nodes` cannot tell."""
        if self._work < 0 or not self._clock.left:
            raise Exhausted
        problem = asking(self._problem, [*(part.ways for part in parts), *([(m,)] for m in more)])
        found = self._engines.attempt(problem, self._question, self._clock, Effort(nodes))
        self._work -= found.nodes + SEARCH_COST
        return [DECK[card] for card in found.outcome.cards] if found.outcome else found.outcome

    def conflict(self, parts: list[Part]) -> list[Part]:
        """Without the pieces that it seems not to need."""
        for part in [part for part in reversed(parts) if part.piece]:
            if self.line(rest := [each for each in parts if each != part]) in (False, None):
                parts = rest
        return parts

    def refutation(self, sides: Sequence[Limited]) -> tuple[int, list[Card] | bool | None]:
        """The number of a side with a game that breaks its limit; or else as from `line`."""
        doubtful = dict(enumerate(sides))
        for nodes in (GLANCE, PROOF):
            for number, side in list(doubtful.items()):
                if (line := self.line(side.parts, side.denial, nodes=nodes)) is False:
                    del doubtful[number]
                elif line is not None or nodes == PROOF:
                    return number, line
        return 0, False

    def fewest(self, side: Limited) -> Limited:
        self._work = max(self._work, 2 * len(side.parts) * GLANCE)  # what is proved is worth it
        for part in reversed(side.parts):
            rest = [each for each in side.parts if each != part]
            side = side._replace(parts=rest) if self.line(rest, side.denial) is False else side
        return side

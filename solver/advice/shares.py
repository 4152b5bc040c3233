"""Which completions can be won with open hands after each alternative. Undecided is not won."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

from crew.solver.clock import Clock
from crew.solver.draws import Luck
from crew.solver.engines.search import decide_all
from crew.solver.problem import Problem, Question

FIRST_NODES, GROWTH = 2_000, 6  # for one question: at first, and from one try to the next
# The first look may outlast the time limit by this much, so that there is a share.
GRACE = 0.2
_AT_ONCE = 100  # completions, between two looks at the clock


class Sample(NamedTuple):
    """A completion, with its question after each alternative."""

    asked: Sequence[tuple[Problem, Question]]
    luck: Luck | None  # mission 12's draw, if that is still to come


class _Open(NamedTuple):
    alternative: int
    problem: Problem
    questions: list[Question]  # those that are not refuted. To win any is to win.
    last: bool = True  # otherwise there are more, which give the draw other first tricks


class Shares:
    """`winnable[alternative]` has an entry for each completion: None while it is undecided."""

    def __init__(self, alternatives: int, threads: int) -> None:
        self.winnable: list[list[bool | None]] = [[] for _ in range(alternatives)]
        self.nodes, self._threads = FIRST_NODES, threads
        self._cases: dict[int, tuple[Sample, list[_Open]]] = {}

    @property
    def undecided(self) -> int:
        return sum([len(left) for _, left in self._cases.values()])

    def share(self, alternative: int) -> float | None:
        """Of the completions that were decided."""
        found = self.winnable[alternative]
        decided = len(found) - found.count(None)
        return found.count(True) / decided if decided else None

    def add(self, cases: Sequence[Sample], clock: Clock) -> None:
        """Takes a first look."""
        start = len(self.winnable[0])
        for found in self.winnable:
            found += [None] * len(cases)
        for number, (asked, luck) in enumerate(cases, start):
            left = [
                _Open(n, problem, [*islice(luck.questions(q), 1)] if luck else [q], not luck)
                for n, (problem, q) in enumerate(asked)
            ]
            self._cases[number] = cases[number - start], left
        self._search(range(start, start + len(cases)), Clock(clock.left + GRACE))

    def deepen(self, clock: Clock) -> None:
        """Tries all that is undecided again, for longer."""
        self.nodes *= GROWTH
        numbers = list(self._cases)
        for start in range(0, len(numbers), _AT_ONCE):
            if clock.left:
                self._search(numbers[start : start + _AT_ONCE], clock)

    def _search(self, numbers: Iterable[int], clock: Clock) -> None:
        jobs = [(number, *self._cases.pop(number)) for number in numbers if number in self._cases]
        # The questions on one problem share what the search has refuted.
        work = (
            (problem, [question for each in alike for question in each.questions])
            for _, _, left in jobs
            for problem, alike in groupby(left, key=lambda each: each.problem)
        )
        outcomes, again = chain(*decide_all(work, clock, self.nodes, self._threads)), []
        for number, case, left in jobs:
            still = []
            for each in left:
                found = list(islice(outcomes, len(each.questions)))
                unrefuted = [q for q, won in zip(each.questions, found, strict=True) if won is None]
                if any(found) or (each.last and not unrefuted):
                    self.winnable[each.alternative][number] = any(found)
                elif unrefuted or not case.luck or not clock.left:
                    still.append(each._replace(questions=unrefuted))
                else:
                    others = islice(case.luck.questions(case.asked[each.alternative][1]), 1, None)
                    still.append(each._replace(questions=[*others], last=True))
                    again.append(number)
            if still:
                self._cases[number] = case, still
        if again:
            self._search(dict.fromkeys(again), clock)


def settle(shares: Sequence[Shares], clock: Clock, most_nodes: float) -> None:
    """Spends the time that is left on what is undecided, a little more on each in turn."""
    while left := [s for s in shares if s.undecided and s.nodes * GROWTH <= most_nodes]:
        if not clock.left:
            return
        for each in left:
            each.deepen(clock)

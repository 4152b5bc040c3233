"""Which completions can be won with open hands after each alternative. Undecided is not won."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from crew.solver.clock import Clock
from crew.solver.draws import Luck
from crew.solver.engines.search import decide_all
from crew.solver.problem import Problem, Question

FIRST_NODES, GROWTH = 2_000, 6  # for one question: at first, and from one try to the next
# The first look may outlast the time limit by this much, since wins alone make no share.
GRACE = 0.2
_AT_ONCE = 100  # completions, between two looks at the clock


class Sample(NamedTuple):
    """A completion, with its question now and after each alternative."""

    problem: Problem
    question: Question
    asked: Sequence[Question]
    luck: Luck | None  # mission 12's draw, if that is still to come


class _Open(NamedTuple):
    move: int
    questions: list[Question]  # those that are not refuted. To win any is to win.
    last: bool = True  # otherwise there are more, which give the draw other first tricks


class Shares:
    """`winnable[move]` has an entry for each completion, which is None while it is undecided."""

    def __init__(self, moves: Iterable[int], threads: int) -> None:
        self.winnable: dict[int, list[bool | None]] = {move: [] for move in moves}
        self.nodes, self._threads = FIRST_NODES, threads
        self._cases: dict[int, tuple[Sample, list[_Open]]] = {}

    @property
    def undecided(self) -> int:
        return sum([len(left) for _, left in self._cases.values()])

    def add(self, cases: Sequence[Sample], won: Sequence[Sequence[bool]], clock: Clock) -> None:
        """Takes a first look. `won` says by case and alternative whether a playout has won."""
        if not self.winnable:
            return
        start = len(next(iter(self.winnable.values())))
        for number, (case, wins) in enumerate(zip(cases, won, strict=True), start):
            left = []
            for (move, found), asked, win in zip(
                self.winnable.items(), case.asked, wins, strict=True
            ):
                # A playout has a draw of its own, so its win says nothing of this one.
                found.append(True if win and not case.luck else None)
                if case.luck:
                    left.append(_Open(move, [*islice(case.luck.questions(asked), 1)], last=False))
                elif not win:
                    left.append(_Open(move, [asked]))
            if left:
                self._cases[number] = case, left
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
        work = ((c.problem, [q for each in left for q in each.questions]) for _, c, left in jobs)
        decided = decide_all(work, clock, self.nodes, self._threads)
        again = []
        for job, (number, case, left) in enumerate(jobs):
            outcomes, still = iter(decided[job]), []
            for move, questions, last in left:
                found = list(islice(outcomes, len(questions)))
                unrefuted = [q for q, each in zip(questions, found, strict=True) if each is None]
                if any(found) or (last and not unrefuted):
                    self.winnable[move][number] = any(found)
                elif unrefuted or not case.luck or not clock.left:
                    still.append(_Open(move, unrefuted, last))
                else:
                    asked = case.asked[list(self.winnable).index(move)]
                    still.append(_Open(move, [*islice(case.luck.questions(asked), 1, None)]))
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

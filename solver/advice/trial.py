"""Tries the alternatives of one choice on the same completions."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple

from crew.model.deal import Deal
from crew.model.hidden.completions import Completion, Completions
from crew.solver.advice.picks import plain_problem
from crew.solver.clock import Clock
from crew.solver.engines.playouts import Job, Moment, Played, play_out
from crew.solver.engines.search import Batch
from crew.solver.problem import Problem, Question, stated_question

GAMES = 2  # for each completion and alternative
LEAST_GAMES = 48  # for each alternative, where the completions are few
# The clock is read after so many completions, and never before.
ROUND = 64
# How far the others' choices so far count as evidence of their hands; 1 would take the habits at
# their word.
TRUST = 0.5
# Nodes: for each question, and then for each completion, to be shared by the questions left open.
FIRST_NODES, SPARE_NODES = 2_000, 5_000
EXACT_NODES = 2_000_000  # the least that is shared where every completion is tried


class Step(NamedTuple):
    """What an alternative adds to the game. All are as in a `Moment` or its question."""

    played: tuple[int, ...] = ()
    shown: tuple[tuple[int, int, int], ...] = ()
    owners: tuple[int, ...] = ()
    undecided: int = 0
    picker: int = 0


class Outlook(NamedTuple):
    """How an alternative fared. The parts are of the weighted playouts."""

    chance: float
    next_trick: Sequence[float]  # by the seat that wins it
    next_task: float
    wins: Sequence[int]  # by completion


class Trial:
    def __init__(
        self, fitting: Completions, seat: int, samples: int, seed: int, clock: Clock, threads: int
    ) -> None:
        self.fitting, self.sample = fitting, fitting.sample(samples, seed)
        self._seat, self._seed, self._clock, self._threads = seat, seed, clock, threads
        self._games = max(GAMES, LEAST_GAMES // len(self.sample))
        self.undecided = 0
        self.take_up(fitting.deal(self.sample[0]))

    @property
    def exact(self) -> bool:
        return len(self.sample) == self.fitting.count

    def take_up(self, deal: Deal) -> None:
        """Go on with the goals of `deal`, which has the hands of some completion."""
        self.problem, known = plain_problem(deal), self.fitting.known
        self.question = stated_question(deal)
        self._alike = not (known.piles or known.distress or known.special.draw)

    def play(self, now: Moment, steps: Mapping[int, Step]) -> dict[int, Outlook]:
        """With hidden hands. If the time runs out, the sample is cut to what has been played."""
        results: list[Played] = []
        moments = self._moments(now, self.question, steps)
        while len(results) < len(self.sample) and (self._clock.left or not results):
            jobs = []
            for number, each in enumerate(self.sample[len(results) :][:ROUND], len(results)):
                if not self._alike:
                    moments = self._moments(now, self._question(each), steps)
                seed = (self._seed << 20 ^ number) % 2**64
                jobs.append(Job(self._problem(each), moments[0], moments[1:], seed))
            results += play_out(jobs, self._games, self._threads)
        del self.sample[len(results) :]
        weights = [weight / self._games for weight in self._weights(results)]
        outlooks = {}
        for index, move in enumerate(steps):
            won, tricks, tasks = zip(*(result.tallies[index] for result in results), strict=True)
            by_seat = [_mean(counts, weights) for counts in zip(*tricks, strict=True)]
            outlooks[move] = Outlook(_mean(won, weights), by_seat, _mean(tasks, weights), won)
        return outlooks

    def winnable(
        self, steps: Mapping[int, Step], outlooks: Mapping[int, Outlook]
    ) -> dict[int, list[bool]]:
        """With open hands, by completion. What is not refuted counts, so a share stays a bound."""
        found = {move: [True] * len(self.sample) for move in steps}
        # A playout that wins has settled the question.
        left = {
            number: moves
            for number in range(len(self.sample))
            if (moves := [move for move in steps if not outlooks[move].wins[number]])
        }
        nodes = FIRST_NODES
        for _ in range(2):
            batch = Batch(self._job(self.sample[n], [steps[m] for m in left[n]]) for n in left)
            batch.run(self._clock, nodes, self._threads)
            for job, (number, moves) in enumerate(list(left.items())):
                outcomes = list(zip(moves, batch.outcomes(job), strict=True))
                for move, outcome in outcomes:
                    found[move][number] = outcome is not False
                left[number] = [move for move, outcome in outcomes if outcome is None]
            left = {number: moves for number, moves in left.items() if moves}
            undecided = sum(map(len, left.values()))
            nodes = max(EXACT_NODES * self.exact, SPARE_NODES * len(self.sample)) // (
                undecided or 1
            )
            if not left or nodes <= FIRST_NODES:
                break
        self.undecided += undecided
        return found

    def _weights(self, results: Sequence[Played]) -> list[float]:
        own = self._seat, self.fitting.known.jarvis
        surprises = [
            sum(each for seat, each in enumerate(result.surprise) if seat not in own)
            for result in results
        ]
        least = min(surprises)
        weights = [exp(TRUST * (least - surprise)) for surprise in surprises]
        total = sum(weights)
        return [weight / total for weight in weights]

    def _problem(self, completion: Completion) -> Problem:
        return self.problem._replace(held=completion.held, covers=completion.covers)

    def _question(self, completion: Completion) -> Question:
        return self.question if self._alike else stated_question(self.fitting.deal(completion))

    def _job(self, completion: Completion, steps: Sequence[Step]) -> tuple[Problem, list[Question]]:
        question = self._question(completion)
        return self._problem(completion), [_asked(question, step) for step in steps]

    @staticmethod
    def _moments(now: Moment, question: Question, steps: Mapping[int, Step]) -> list[Moment]:
        after = (
            Moment(_asked(question, s), now.talk, now.shown + s.shown, s.undecided, s.picker)
            for s in steps.values()
        )
        return [now._replace(question=question._replace(owners=now.question.owners)), *after]


def _asked(question: Question, step: Step) -> Question:
    return question._replace(played=question.played + step.played, owners=step.owners)


def _mean(counts: Sequence[int], weights: Sequence[float]) -> float:
    # Rounded, so that all of the games make exactly 1.
    return round(sum([count * weight for count, weight in zip(counts, weights, strict=True)]), 9)

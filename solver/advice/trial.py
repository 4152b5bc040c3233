"""Tries the alternatives of one choice on the same completions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import exp, inf
from typing import NamedTuple

from crew.model.answers import SAMPLES, check_samples
from crew.model.deal import Deal
from crew.model.hidden.knowledge import Completion, Knowledge
from crew.model.picks import drafted
from crew.model.position import Position
from crew.model.setup import Task
from crew.solver.advice import predictions
from crew.solver.advice.playouts import Job, Moment, PlayedOut, play_out
from crew.solver.advice.shares import Sample, Shares
from crew.solver.clock import Clock
from crew.solver.draws import Luck
from crew.solver.odds import sample_of
from crew.solver.problem import Problem, Question, compile_deal, stated_question

GAMES = 2  # for each completion and alternative
LEAST_GAMES = 48  # for each alternative, where the completions are few
# The clock is read after so many completions, and never before.
ROUND = 25
# How far the others' choices so far count as evidence of their hands; 1 would take the habits at
# their word.
TRUST = 0.5


class Work(NamedTuple):
    """How a choice is weighed. `threads` never change the answer."""

    samples: int
    seed: int
    clock: Clock
    threads: int = 1
    most_nodes: float = inf  # for the search of one completion and alternative


def work_of(samples: int | None, seed: int, clock: Clock, threads: int | None) -> Work:
    check_samples(samples)
    if threads is not None and threads < 1:
        raise ValueError(f"threads must be 1 or more, not {threads}")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return Work(samples or SAMPLES, seed, clock, threads or cores or 1)


class Sequel(NamedTuple):
    """What an alternative adds to the game. All are as in a `Moment` or its question."""

    played: tuple[int, ...] = ()
    shown: tuple[tuple[int, int, int], ...] = ()
    owners: tuple[int, ...] = ()
    undecided: int = 0
    picker: int = 0


class Outlook(NamedTuple):
    """How an alternative fared. Each is a part of the weighted playouts."""

    chance: float
    next_trick: Sequence[float]  # by the seat that wins it
    next_task: float


def plain_problem(deal: Deal) -> Problem:
    """With the tokens as they lie, and without a hand-over."""
    problem = compile_deal(deal)
    options = [option for option in problem.options if option.tokens == problem.options[0].tokens]
    return problem._replace(options=tuple(drafted(deal, options)))


class Trial:
    """`predicted` has the numbers of the seat's own tasks, once it has chosen them."""

    def __init__(self, fits: Knowledge, seat: int, work: Work) -> None:
        self._fits, self._seat, self._work = fits, seat, work
        self.size, self._unseen = sample_of(fits, work.samples, work.seed)
        self.planned, self._games = self.size, max(GAMES, LEAST_GAMES // self.size)
        self.sample = list(islice(self._unseen, 1))
        self.predicted: dict[int, int] = {}
        self._first, known = fits.deal(self.sample[0]), fits.known
        self._problems: dict[tuple[Task, ...], Problem] = {}
        self.question = stated_question(self._first)
        self._alike = not (known.piles or known.distress or known.special.draw)

    @property
    def whole(self) -> bool:
        """Whether the sample has all that there is to try."""
        return self.size == self._fits.count and not self._first.draw_open

    @property
    def table(self) -> Position:
        """One of those that fit, as it stands now."""
        table = Position(self._first)
        table.play_all(self._first.played)
        return table

    @property
    def problem(self) -> Problem:
        """One for the habits' leanings, which look at no other hand."""
        return predictions.guessed(self._problem(self.sample[0]), self._tasks(self.sample[0]))

    def run(
        self, now: Moment, steps: Mapping[int, Sequel], part: float, *, solved: bool
    ) -> tuple[dict[int, Outlook], Shares]:
        """Plays each alternative out. If it is `solved`, also takes a first look with open hands.

        After that `part` of the time that is left, the sample is cut to what has been tried.
        """
        work = self._work
        clock, shares = Clock(part * work.clock.left), Shares(steps if solved else (), work.threads)
        results: list[PlayedOut] = []
        while (start := len(results)) < self.size and (clock.sampling or not results):
            self.sample += islice(self._unseen, max(0, start + ROUND - len(self.sample)))
            numbers = range(start, min(start + ROUND, self.size))
            cases = [self._case(number, steps) for number in numbers]
            jobs = [self._job(n, case, now, steps) for n, case in zip(numbers, cases, strict=True)]
            results += play_out(jobs, self._games, work.threads)
            won = [[each.won > 0 for each in result.tallies] for result in results[start:]]
            shares.add(cases, won, work.clock)
        self.size = len(results)
        return dict(zip(steps, self._outlooks(results), strict=True)), shares

    def deal(self, number: int) -> Deal:
        return self._fits.deal(self.sample[number])

    def alive(self) -> list[bool]:
        """For each completion, whether all its sampled predictions can still come true."""
        winners = self._fits.times.leaders[1:]
        left = self._first.tricks - len(winners)
        return [
            all(
                0 <= (task.prediction or 0) - winners.count(task.owner or 0) <= left
                for task in map(each.tasks.__getitem__, self._fits.predictions)
            )
            for each in self.sample[: self.size]
        ]

    def _tasks(self, completion: Completion) -> tuple[Task, ...]:
        if not self.predicted:
            return completion.tasks
        tasks = enumerate(completion.tasks)
        return tuple([replace(t, prediction=self.predicted.get(n, t.prediction)) for n, t in tasks])

    def _problem(self, completion: Completion) -> Problem:
        tasks = self._tasks(completion)
        if tasks not in self._problems:
            self._problems[tasks] = plain_problem(replace(self._first, tasks=tasks))
        return self._problems[tasks]._replace(held=completion.held, covers=completion.covers)

    def _case(self, number: int, steps: Mapping[int, Sequel]) -> Sample:
        completion, question, luck = self.sample[number], self.question, None
        if not self._alike:
            question = stated_question(deal := self._fits.deal(completion))
            luck = Luck(deal, self._work.seed, number) if deal.draw_open else None
        asked = [_asked(question, step) for step in steps.values()]
        return Sample(self._problem(completion), question, asked, luck)

    def _job(self, number: int, case: Sample, now: Moment, steps: Mapping[int, Sequel]) -> Job:
        after = [
            Moment(asked, now.talk, now.shown + step.shown, step.undecided, step.picker)
            for asked, step in zip(case.asked, steps.values(), strict=True)
        ]
        start = now._replace(question=case.question._replace(owners=now.question.owners))
        problem = predictions.guessed(case.problem, self._tasks(self.sample[number]))
        return Job(problem, start, after, (self._work.seed << 20 ^ number) % 2**64)

    def _outlooks(self, results: Sequence[PlayedOut]) -> Iterable[Outlook]:
        weights = [weight / self._games for weight in self._weights(results)]
        for tallies in zip(*(result.tallies for result in results), strict=True):
            won, tricks, tasks = zip(*tallies, strict=True)
            by_seat = [_mean(counts, weights) for counts in zip(*tricks, strict=True)]
            yield Outlook(_mean(won, weights), by_seat, _mean(tasks, weights))

    def _weights(self, results: Sequence[PlayedOut]) -> list[float]:
        own = self._seat, self._fits.known.jarvis
        unknown = [number for number in self._fits.predictions if number not in self.predicted]
        surprises = [
            sum(each for seat, each in enumerate(result.surprise) if seat not in own)
            + sum(predictions.surprise(self._problem(full), full.tasks[n]) for n in unknown)
            for result, full in zip(results, self.sample, strict=False)
        ]
        # No choice matters in a game that is lost already.
        if any(alive := self.alive()):
            surprises = [each if able else inf for each, able in zip(surprises, alive, strict=True)]
        least = min(surprises)
        weights = [exp(TRUST * (least - surprise)) for surprise in surprises]
        total = sum(weights)
        return [weight / total for weight in weights]


def _asked(question: Question, step: Sequel) -> Question:
    return question._replace(played=question.played + step.played, owners=step.owners)


def _mean(counts: Sequence[int], weights: Sequence[float]) -> float:
    # Rounded, so that all of the games make exactly 1.
    return round(sum([count * weight for count, weight in zip(counts, weights, strict=True)]), 9)

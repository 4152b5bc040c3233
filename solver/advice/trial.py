"""Tries the alternatives of one choice on the same completions."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import exp, inf
from typing import NamedTuple, TypeAlias

from crew.model.answers import SAMPLES, check_samples
from crew.model.cards import ALL_CARDS, CardSet, card_set
from crew.model.deal import Deal
from crew.model.hidden.knowledge import Completion, Knowledge
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import drafted
from crew.model.position import Position
from crew.model.setup import Task
from crew.solver.advice import predictions
from crew.solver.advice.outlooks import Outlook, contenders, outlooks_of
from crew.solver.advice.playouts import (
    MOST_GAMES,
    Job,
    Moment,
    PlayedOut,
    play_out,
    practice_problem,
)
from crew.solver.advice.shares import Sample, Shares
from crew.solver.clock import Clock
from crew.solver.draws import Luck
from crew.solver.odds import sample_of
from crew.solver.problem import Problem, Question, compile_deal, stated_question

ROUND = 16  # completions, between two looks at the clock and at the figures
# For each completion: how often the unseen cards are dealt, and about how many cards are played in
# practice. Those go to the alternatives that may yet come first, within these numbers of games.
DEALS, CARDS, GAMES = 8, 900, range(2, 13)
LEAST_GAMES = 200  # for each such alternative, where the completions are few

Tasks: TypeAlias = tuple[Task, ...]


class Work(NamedTuple):
    """How a choice is weighed. `threads` never change the answer."""

    samples: int
    seed: int
    clock: Clock
    threads: int = 1
    habits: bytes | None = None  # in place of the shipped ones


def work_of(samples: int | None, seed: int, clock: Clock, threads: int | None) -> Work:
    check_samples(samples)
    if threads is not None and threads < 1:
        raise ValueError(f"threads must be 1 or more, not {threads}")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return Work(samples or SAMPLES, seed, clock, threads or cores or 1)


class Sequel(NamedTuple):
    """Where an alternative takes the game. Its question names only the cards that it adds."""

    moment: Moment
    tasks: Callable[[Tasks], Tasks] = tuple  # what it makes of a completion's
    # How likely the habits are to take it among experts, and among other partners.
    leanings: tuple[float, float] = (1, 1)


def plain_problem(deal: Deal) -> Problem:
    """With the tokens as they lie, and without a hand-over."""
    problem = compile_deal(deal)
    options = [option for option in problem.options if option.tokens == problem.options[0].tokens]
    return problem._replace(options=tuple(drafted(deal, options)))


class Trial:
    """`settled` makes of a completion's tasks what the seat's earlier choices have."""

    def __init__(self, fits: Knowledge, seat: int, work: Work) -> None:
        self._fits, self._seat, self._work = fits, seat, work
        self.size, self._unseen = sample_of(fits, work.samples, work.seed)
        self.planned = self.size
        self.sample = list(islice(self._unseen, 1))
        self.settled: Callable[[Tasks], Tasks] = tuple
        self._first, known = fits.deal(self.sample[0]), fits.known
        self._problems: dict[tuple[object, Tasks], Problem] = {}
        self._question = stated_question(self._first)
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

    def example(self, moment: Moment) -> tuple[Problem, Moment]:
        """In one completion, for the habits' leanings, which look at no other hand."""
        return self._practice(self.sample[0], tuple), _joined(self._question, moment)

    def play(self, now: Moment, steps: Sequence[Sequel], part: float) -> list[Outlook]:
        """After that `part` of the time that is left, the sample is cut to what has been tried."""
        work, results, outlooks = self._work, list[PlayedOut](), list[Outlook]()
        deals = 1 if self.whole else DEALS
        for numbers in self._rounds(part):
            games = self._games(contenders(outlooks) if outlooks else [True] * len(steps))
            jobs = [self._job(number, now, steps) for number in numbers]
            results += play_out(jobs, self._seat, deals, games, work.threads, work.habits)
            # Each look goes through all the games so far, so the later ones are further apart.
            if (len(results) // ROUND).bit_count() == 1:
                outlooks = self._outlooks(results, steps)
        return self._outlooks(results, steps)

    def search(self, steps: Sequence[Sequel], part: float) -> Shares:
        """A first look with open hands. The time is as for `play`."""
        shares = Shares(len(steps), self._work.threads)
        for numbers in self._rounds(part):
            shares.add([self._case(number, steps) for number in numbers], self._work.clock)
        return shares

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

    def _rounds(self, part: float) -> Iterator[range]:
        clock, done = Clock(part * self._work.clock.left), 0
        while done < self.size and (clock.sampling or not done):
            self.sample += islice(self._unseen, max(0, done + ROUND - len(self.sample)))
            yield range(done, done := min(done + ROUND, self.size))
        self.size = done

    def _games(self, contending: Sequence[bool]) -> list[int]:
        left = self._first.tricks * self._first.seats - len(self._first.played)
        games = (CARDS // left - contending.count(False)) // contending.count(True)
        games = min(max(games, GAMES[0]), GAMES[-1]) if len(contending) > 1 else GAMES[0]
        least = min(LEAST_GAMES // self.size, MOST_GAMES) if self.size < ROUND else 0
        return [max(games if each else 1, least) for each in contending]

    def _problem(self, make: Callable[[Deal], Problem], full: Completion, tasks: Tasks) -> Problem:
        if (make, tasks) not in self._problems:
            self._problems[make, tasks] = make(replace(self._first, tasks=tasks))
        return self._problems[make, tasks]._replace(held=full.held, covers=full.covers)

    def _practice(self, full: Completion, change: Callable[[Tasks], Tasks]) -> Problem:
        tasks = change(self.settled(full.tasks))
        return predictions.guessed(self._problem(practice_problem, full, tasks), tasks)

    def _stated(self, number: int) -> Question:
        return self._question if self._alike else stated_question(self.deal(number))

    def _case(self, number: int, steps: Sequence[Sequel]) -> Sample:
        full, question = self.sample[number], self._stated(number)
        luck = Luck(self.deal(number), self._work.seed, number) if self._first.draw_open else None
        problems = {
            change: self._problem(plain_problem, full, change(self.settled(full.tasks)))
            for change in {step.tasks for step in steps}
        }
        asked = [(problems[s.tasks], _joined(question, s.moment).question) for s in steps]
        return Sample(asked, luck)

    def _job(self, number: int, now: Moment, steps: Sequence[Sequel]) -> Job:
        full, question = self.sample[number], self._stated(number)
        problems = {each: self._practice(full, each) for each in {tuple, *[s.tasks for s in steps]}}
        after = [(problems[step.tasks], _joined(question, step.moment)) for step in steps]
        moved = card_set([*full.passed, *full.draws])
        loose = [cards & ~moved for cards in self._loose]
        seed = (self._work.seed << 20 ^ number) % 2**64
        return Job(problems[tuple], _joined(question, now), loose, after, seed)

    @cached_property
    def _loose(self) -> list[CardSet]:
        """A hand stays as it is if a prediction is guessed from it."""
        fits, deal = self._fits, self._fits.known
        seats, guessing = range(deal.seats), {t.owner for t in deal.tasks if lacks_prediction(t)}
        if None in guessing:
            return []
        placed = sum(map(fits.surely_held, seats)) | card_set(deal.played) | sum(deal.held)
        maybe = [ALL_CARDS if seat == deal.jarvis else fits.maybe_held(seat) for seat in seats]
        return [0 if seat in guessing else maybe[seat] & ~placed for seat in seats]

    def _outlooks(self, results: Sequence[PlayedOut], steps: Sequence[Sequel]) -> list[Outlook]:
        weights = self._weights(results)
        expert = sum([weight * each.expert for weight, each in zip(weights, results, strict=True)])
        leanings = [expert * a + (1 - expert) * b for a, b in [step.leanings for step in steps]]
        tallies = list(zip(*[result.tallies for result in results], strict=True))
        return outlooks_of(tallies, weights, leanings)

    def _weights(self, results: Sequence[PlayedOut]) -> list[float]:
        fits = [result.fit for result in results]
        for task in self._fits.predictions:
            for number, full in enumerate(self.sample[: len(fits)]):
                if self._fits.known.tasks[task].owner != self._seat or self._first.played:
                    problem = self._problem(practice_problem, full, full.tasks)
                    fits[number] -= predictions.surprise(problem, full.tasks[task])
        # No choice matters in a game that is lost already.
        if any(alive := self.alive()[: len(fits)]):
            fits = [fit if able else -inf for fit, able in zip(fits, alive, strict=True)]
        best = max(fits)
        weights = [exp(fit - best) for fit in fits]
        total = sum(weights)
        return [weight / total for weight in weights]


def _joined(stated: Question, moment: Moment) -> Moment:
    """`moment` in a completion."""
    added = moment.question
    signal = added if added.steps else stated
    played = stated.played + added.played
    question = Question(played, signal.steps, signal.passable, stated.drawable, added.owners)
    return Moment(question, *moment[1:])

"""Games that the kernel plays out with hidden hands. See include/crew/playouts.hpp."""

from __future__ import annotations

import pkgutil
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from crew.solver.engines.flat import VERSION, flat_problem, flat_question
from crew.solver.engines.search import expect_kernel
from crew.solver.problem import Problem, Question

if TYPE_CHECKING:
    from crew.solver._kernel import Habits

HABITS = "habits.bin"
NOTHING = -1  # in place of a card to show, or of a duty to take


class Talk(NamedTuple):
    """The limits on communication."""

    seats: int  # that may show cards
    tricks: int  # before which they may
    tokens: int  # for the whole crew
    once: bool
    marked: bool


class Moment(NamedTuple):
    """A point in a game. A duty that `question` leaves to one seat is taken."""

    question: Question
    talk: Talk
    shown: tuple[tuple[int, int, int], ...] = ()  # the trick from 0, the seat and the card
    undecided: int = 0  # the seats that have yet to show a card or not, before the coming trick
    picker: int = 0


class Tallies(NamedTuple):
    """Counts of games."""

    won: int
    next_trick: Sequence[int]  # by the seat that wins it
    next_task: int  # that trick gives its winner a card that it needs


class Job(NamedTuple):
    """One completion: where its game stands, and where each alternative would take it."""

    problem: Problem
    now: Moment
    next: Sequence[Moment]
    seed: int


class Played(NamedTuple):
    surprise: Sequence[float]  # by seat: minus the log of the chance of its choices up to now
    tallies: Sequence[Tallies]  # by alternative


@cache
def _habits() -> Habits:
    expect_kernel("advice")
    from crew.solver._kernel import Habits

    return Habits(pkgutil.get_data(__name__, HABITS) or b"")


# The completions of a deal mostly share their moments.
@lru_cache(maxsize=64)
def flat_moment(moment: Moment) -> tuple[list[int], list[int]]:
    question, talk, shown, undecided, picker = moment
    cards = (number for each in shown for number in each)
    return flat_question(question), [
        VERSION,
        picker,
        *map(int, talk),
        len(shown),
        *cards,
        undecided,
    ]


def leanings(problem: Problem, moment: Moment) -> dict[int, float]:
    """The next choice's alternatives, each with the chance that the habits take it."""
    return dict(_habits().leanings(flat_problem(problem), flat_moment(moment)))


def play_out(jobs: Iterable[Job], games: int, threads: int) -> list[Played]:
    """Plays `games` for each alternative of each job. No count depends on `threads`."""
    flat = [
        (flat_problem(job.problem), [flat_moment(each) for each in (job.now, *job.next)], job.seed)
        for job in jobs
    ]
    results = _habits().play(flat, games, threads)
    return [Played(surprise, [Tallies(*each) for each in rows]) for surprise, rows in results]

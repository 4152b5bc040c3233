"""Games that the kernel plays out with hidden hands. See include/crew/playouts.hpp."""

from __future__ import annotations

import pkgutil
import struct
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from math import inf
from threading import get_ident
from typing import TYPE_CHECKING, NamedTuple

from crew.solver.engines.flat import VERSION, flat_problem, flat_question
from crew.solver.engines.search import expect_kernel, listed
from crew.solver.problem import Problem, Question

if TYPE_CHECKING:
    from crew.solver._kernel import Kernel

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


class PlayedOut(NamedTuple):
    surprise: Sequence[float]  # by seat: minus the log of the chance of its choices up to now
    tallies: Sequence[Tallies]  # by alternative


# A kernel is for one thread at a time.
@lru_cache(maxsize=8)
def _habits(thread: int) -> Kernel:
    expect_kernel("advice")
    from crew.solver._kernel import Kernel

    kernel = Kernel()
    kernel.call("habits", listed(pkgutil.get_data(__name__, HABITS) or b""))
    return kernel


def _float(bits: int) -> float:
    return float(struct.unpack("<f", bits.to_bytes(4, "little"))[0])


# The completions of a deal mostly share their moments.
@lru_cache(maxsize=64)
def flat_moment(moment: Moment) -> tuple[list[int], list[int]]:
    question, talk, shown, undecided, picker = moment
    scene = [VERSION, picker, *map(int, talk), len(shown), *chain(*shown), undecided]
    return flat_question(question), scene


def leanings(problem: Problem, moment: Moment) -> dict[int, float]:
    """The next choice's alternatives, each with the chance that the habits take it."""
    words = chain(*map(listed, (flat_problem(problem), *flat_moment(moment))))
    reply = _habits(get_ident()).call("leanings", list(words))
    return dict(zip(reply[::2], map(_float, reply[1::2]), strict=True))


def play_out(jobs: Iterable[Job], games: int, threads: int) -> list[PlayedOut]:
    """Plays `games` for each alternative of each job. No count depends on `threads`."""
    words, counts = [], []
    for job in jobs:
        counts.append(len(job.next))
        words += [*listed(flat_problem(job.problem)), 1 + len(job.next)]
        for question, scene in map(flat_moment, (job.now, *job.next)):
            words += [len(question), *question, len(scene), *scene]
        words.append(job.seed - (job.seed >> 63 << 64))  # a word has a sign
    reply = iter(_habits(get_ident()).call("play", [len(counts), *words, games, threads], inf))
    return [
        PlayedOut(
            list(map(_float, islice(reply, 5))),
            [Tallies(next(reply), list(islice(reply, 5)), next(reply)) for _ in range(count)],
        )
        for count in counts
    ]

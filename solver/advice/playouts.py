"""Games that the kernel plays out with hidden hands. See include/crew/playouts.hpp."""

from __future__ import annotations

import pkgutil
import struct
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, islice
from math import inf
from threading import get_ident
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, get_args

from crew.model.cards import CardSet
from crew.model.deal import Deal
from crew.model.goals import duties
from crew.model.picks import drafted
from crew.solver.engines.flat import VERSION, flat_problem, flat_question
from crew.solver.engines.search import expect_kernel, listed
from crew.solver.problem import Option, Problem, Question, compile_deal

if TYPE_CHECKING:
    from crew.solver._kernel import Kernel

NOTHING = -1  # in place of a card to show, or of a duty to take
MOST_GAMES = 62  # for one job, since each has a bit of a word
Style: TypeAlias = Literal["expert", "novice", "helper"]
STYLES = get_args(Style)


class Talk(NamedTuple):
    """The limits on communication."""

    seats: int  # that may show cards
    tricks: int  # before which they may
    tokens: int  # for the whole crew
    once: bool
    marked: bool


class Moment(NamedTuple):
    """A point in a game. A duty for which `question` names one seat is taken."""

    question: Question
    talk: Talk
    shown: tuple[tuple[int, int, int], ...] = ()  # the trick from 0, the seat and the card
    undecided: int = 0  # the seats that have yet to show a card or not, before the coming trick
    picker: int = 0
    drafted: bool = False  # the duties that are taken were picked in turn


class Tallies(NamedTuple):
    """Counts of games."""

    games: int
    wins: int  # a bit for each game
    tricks: int  # that those took, in all
    next_trick: Sequence[int]  # by the seat that wins it
    failed: Sequence[int]  # by duty


class Job(NamedTuple):
    """One completion: where its game stands, and where each alternative would take it."""

    problem: Problem
    now: Moment
    loose: Sequence[CardSet]  # by seat: the cards that it may hold, or may as well not
    next: Sequence[tuple[Problem, Moment]]
    seed: int


class PlayedOut(NamedTuple):
    fit: float  # the log of the chance of the others' choices up to now
    expert: float  # the part of the games in which all partners are
    tallies: Sequence[Tallies]  # by alternative


@cache
def shipped_habits() -> bytes:
    return pkgutil.get_data(__name__, "habits.bin") or b""


# A kernel is for one thread at a time.
@lru_cache(maxsize=8)
def _kernel(habits: bytes | None, thread: int) -> Kernel:
    expect_kernel("advice")
    from crew.solver._kernel import Kernel

    kernel = Kernel()
    kernel.call("habits", listed(shipped_habits() if habits is None else habits))
    return kernel


def practice_problem(deal: Deal) -> Problem:
    """With the tokens as they lie, and as before the draft: a moment says who has taken what."""
    problem, anybody = compile_deal(deal), (1 << deal.seats) - 1
    first, owners = problem.options[0], [anybody] * len(problem.duties)
    options = tuple(
        [
            Option(split.owners, split.shares, first.goals, first.tokens, None)
            for split in drafted(deal, deal.splits_at_first())
        ]
    )
    return problem._replace(duties=tuple(duties(deal, deal.tasks, owners)), options=options)


def _float(bits: int) -> float:
    return float(struct.unpack("<f", bits.to_bytes(4, "little"))[0])


# The completions of a deal mostly share their moments.
@lru_cache(maxsize=128)
def flat_moment(moment: Moment) -> list[int]:
    question, talk, shown, undecided, picker, in_turn = moment
    scene = [VERSION, picker, int(in_turn), *map(int, talk), len(shown), *chain(*shown), undecided]
    return [*listed(flat_question(question)), *listed(scene)]


def leanings(
    problem: Problem, moment: Moment, habits: bytes | None = None, style: Style = "expert"
) -> dict[int, float]:
    """The next choice's alternatives, each with the chance that the habits take it."""
    words = [*listed(flat_problem(problem)), *flat_moment(moment), STYLES.index(style)]
    reply = _kernel(habits, get_ident()).call("leanings", words)
    return dict(zip(reply[::2], map(_float, reply[1::2]), strict=True))


def rehearse(
    problem: Problem, moment: Moment, heat: float, games: int, seed: int
) -> tuple[int, tuple[int, ...]]:
    """How many `games` experts win with the problem's own hands, and the cards of the last."""
    words = [*listed(flat_problem(problem)), *flat_moment(moment), round(100 * heat), games, seed]
    won, *line = _kernel(None, get_ident()).call("rehearse", words)
    return won, tuple(line)


def play_out(
    jobs: Sequence[Job],
    seat: int,
    deals: int,
    games: Sequence[int],
    threads: int,
    habits: bytes | None = None,
) -> list[PlayedOut]:
    """For `seat`, deals each job's loose cards so often, and plays each alternative's `games`.

    No count depends on `threads`.
    """
    words, most = [len(jobs)], max(games)
    for problem, now, loose, moments, seed in jobs:
        words += [*listed(flat_problem(problem)), *flat_moment(now), *_by_seat(loose), len(games)]
        for (other, moment), count in zip(moments, games, strict=True):
            words += (0,) if other is problem else listed(flat_problem(problem := other))
            words += *flat_moment(moment), count
        words.append(seed - (seed >> 63 << 64))  # a word has a sign
    words += seat, deals, most, threads
    reply = iter(_kernel(habits, get_ident()).call("play", words, inf))

    def tallies(count: int, duties: int) -> Tallies:
        wins, tricks, *rest = islice(reply, 7 + duties)
        return Tallies(count, wins, tricks, rest[:5], rest[5:])

    return [
        PlayedOut(_float(next(reply)), next(reply) / most, [tallies(n, duties) for n in games])
        for duties in [len(job.problem.duties) for job in jobs]
    ]


def _by_seat(sets: Iterable[CardSet]) -> Iterable[CardSet]:
    return islice(chain(sets, (0,) * 5), 5)

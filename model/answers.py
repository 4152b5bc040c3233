"""The verdict on a deal, and the ruling on its play. Each holds all that a screen shows of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from crew.model.cards import Card
from crew.model.errors import Failure, Foul
from crew.model.language.render import Sentence
from crew.model.missions.objectives import Demand
from crew.model.position import Trick
from crew.model.setup import Communication, Setup, Task
from crew.model.shapes import IfAny, InJson, Internal, Via

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
Status: TypeAlias = Literal["open", "won", "lost", "illegal"]
Line: TypeAlias = tuple[tuple[Card, ...], ...]
# Each is the deal's tasks, with the owners and predictions that it does not state filled in.
Fillings: TypeAlias = tuple[tuple[Task, ...], ...]

SAMPLES = 200  # the completions that are tried, unless the caller says
MOST_SAMPLES = 100_000


@dataclass(frozen=True, slots=True, kw_only=True)
class TaskState:
    """`trick` is the one in which the task was done or failed; 0 is before the first."""

    state: Literal["open", "done", "failed"]
    trick: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """Where a mission stands.

    `trick` is the one that decided it, or else the one to be played; 0 is the set-up. `tricks`
    are the finished ones, and `done[i]` holds the indices of the tasks done in `tricks[i]`.
    """

    status: Status
    trick: int
    reason: Sentence
    tricks: Internal[tuple[Trick, ...]] = ()
    done: Internal[tuple[tuple[int, ...], ...]] = ()
    on_table: Internal[tuple[Card, ...]] = ()  # the cards of a trick that is not finished
    tasks: tuple[TaskState, ...] = ()
    code: Foul | Failure | None = None
    failed: Internal[Demand | None] = None
    seat: int | None = None  # who is to play, unless the mission is decided
    legal: tuple[Card, ...] = ()
    communications: tuple[Communication, ...] = ()  # those that the referee accepted
    warnings: tuple[Sentence, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the referee accepted, in the order played."""
        return (*(card for trick in self.tricks for card in trick.cards), *self.on_table)


@dataclass(frozen=True, slots=True, kw_only=True)
class DrawOdds:
    """Of `sampled` random draws after the line's first trick, `won` still allow a win."""

    won: int
    sampled: int

    @property
    def share(self) -> InJson[float]:
        return self.won / self.sampled


@dataclass(frozen=True, slots=True, kw_only=True)
class Odds:
    """Of `sampled` deals that fit what is known, `won` can be won with open hands.

    There are `completions` such deals. The time limit left `undecided` more of the sample open.
    """

    won: int
    sampled: int
    undecided: int
    # Many readers of JSON refuse a whole number that a float cannot hold.
    completions: Annotated[int, Via(lambda count: count if count < 2**53 else float(count))]
    drawn: Internal[bool] = False  # mission 12: each of the sample has one sampled draw

    @property
    def share(self) -> InJson[float | None]:
        """An upper bound on the real chance. None if no deal was decided in time."""
        return self.won / self.sampled if self.sampled else None

    @property
    def exact(self) -> InJson[bool]:
        return self.sampled == self.completions and not self.drawn


def check_samples(samples: int | None) -> None:
    if samples is not None and not 1 <= samples <= MOST_SAMPLES:
        raise ValueError(f"samples is None or from 1 to {MOST_SAMPLES:,}, not {samples}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """Only a limit gives "unknown", or something that is not known, with which there are `odds`.

    A winnable result has a `setup` and a refereed `line`, unless several deals fit what is known.
    """

    id: IfAny[str | int | None] = None
    verdict: Verdict
    engine: str  # the one that decided: "search", "sat", "cpsat", or "referee" for a finished game
    seconds: Annotated[float, Via(lambda seconds: round(seconds, 6))]
    setup: IfAny[Setup | None] = None
    line: IfAny[Line | None] = None
    depends_on_draw: IfAny[bool] = False
    draw_odds: IfAny[DrawOdds | None] = None
    odds: IfAny[Odds | None] = None
    redeal: IfAny[tuple[int, ...]] = ()  # Deep Sea: tasks for which the table may deal again
    shortest: IfAny[bool | None] = None  # if it was asked for: whether no shorter win exists
    # Of `line`; without one, of the cards played and shown, if there are any.
    ruling: Internal[Ruling | None] = field(default=None, repr=False, compare=False)
    # For a lost deal whose owners are final: the win that the five-player hand-over allows.
    rescue: Internal[Result | None] = field(default=None, compare=False)
    # With `explain`: the cards of `line` in whose place every other legal card loses,
    only_way: IfAny[tuple[Card, ...]] = ()
    argument: IfAny[tuple[Sentence, ...]] = ()  # and why a lost deal is lost, if quickly found
    wins_if: IfAny[Fillings] = ()  # where the verdict hangs on what is not stated

    @property
    def winnable_with_handover(self) -> IfAny[bool | None]:
        return True if self.rescue else None

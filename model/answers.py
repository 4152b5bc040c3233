"""The answers to questions about one deal. Each holds all that a screen shows of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.errors import Failure, Foul
from crew.model.position import Trick
from crew.model.setup import Communication, Setup

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
Status: TypeAlias = Literal["open", "won", "lost", "illegal"]
Outcome: TypeAlias = Literal["blunder", "won", "winnable", "draft", "deal", "draw", "unknown"]
RepairKind: TypeAlias = Literal[
    "most-tasks", "give-task", "drop-token", "other-prediction", "other-roles", "distress"
]
Line: TypeAlias = tuple[tuple[Card, ...], ...]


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
    reason: str
    tricks: tuple[Trick, ...] = ()
    done: tuple[tuple[int, ...], ...] = ()
    on_table: tuple[Card, ...] = ()  # the cards of a trick that is not finished
    tasks: tuple[TaskState, ...] = ()
    code: Foul | Failure | None = None
    seat: int | None = None  # who is to play, unless the mission is decided
    legal: tuple[Card, ...] = ()
    communications: tuple[Communication, ...] = ()  # those that the referee accepted
    warnings: tuple[str, ...] = ()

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
    def share(self) -> float:
        return self.won / self.sampled


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """Only a limit gives "unknown". A winnable result has a `setup` and a refereed `line`."""

    verdict: Verdict
    engine: str  # the one that decided: "search", "sat", "cpsat", or "referee" for a finished game
    seconds: float
    setup: Setup | None = None
    line: Line | None = None
    id: str | int | None = None
    depends_on_draw: bool = False
    draw_odds: DrawOdds | None = None
    redeal: tuple[int, ...] = ()  # Mission Deep Sea: tasks for which the table may deal again
    shortest: bool | None = None  # if it was asked for: whether no shorter win exists
    # Of `line`; without one, of the cards played and shown, if there are any.
    ruling: Ruling | None = field(default=None, repr=False, compare=False)
    # For a lost deal whose owners are final: the win that the five-player hand-over allows.
    rescue: Result | None = field(default=None, compare=False)
    # With `explain`: the cards of `line` in whose place every other legal card loses,
    only_way: tuple[Card, ...] = ()
    argument: tuple[str, ...] = ()  # and why a lost deal is lost, if that is quickly found


@dataclass(frozen=True, slots=True, kw_only=True)
class Moves:
    """Every card that `seat` may play now. A finished game has no seat and no cards.

    With `depends_on_draw`, a card is winning if some draw of mission 12 allows a win after it.
    """

    verdict: Verdict  # of the position itself
    seat: int | None
    winning: tuple[Card, ...] = ()
    losing: tuple[Card, ...] = ()
    unknown: tuple[Card, ...] = ()
    depends_on_draw: bool = False
    ruling: Ruling | None = field(default=None, repr=False, compare=False)  # of the cards played


@dataclass(frozen=True, slots=True, kw_only=True)
class Blunder:
    """`played[index]` lost the mission, in trick `trick` (from 1). Any of `instead` wins."""

    index: int
    card: Card
    seat: int
    trick: int
    instead: tuple[Card, ...]
    why: tuple[str, ...] = ()  # what the card gave up, and why that could not be repaired


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice:
    """In place of `played[index]`, `legal` cards could be played, and `winning` of them won."""

    index: int
    winning: int
    legal: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """What decided a game. `ruling` is the referee's on the cards played. By `outcome`:

    - "blunder": a card lost it, and `result` wins from just before that card.
    - "won", "winnable": nothing is lost, and `result` is the win.
    - "draw": mission 12's draw lost it, and `result` wins with another draw.
    - "draft": the set-up lost it, and `result` wins with another that the mission allows.
    - "deal": no set-up wins, and `result` is the answer with the distress signal allowed.
    - "unknown": the time ran out, and there is no `result`.
    """

    outcome: Outcome
    blunder: Blunder | None
    result: Result | None
    ruling: Ruling
    # The variation of the deal that `result` answers, and under which its line is legal.
    start: Deal | None = field(default=None, repr=False, compare=False)
    decisions: tuple[Choice, ...] = ()  # for each of `ruling.cards` that the limits sufficed for


@dataclass(frozen=True, slots=True, kw_only=True)
class Allocations:
    """Of `tried` legal allocations, `won` win. They are all that there are if `exact`."""

    won: int
    tried: int
    exact: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class DraftTable:
    """`owners[task][seat]` says whether the deal can be won with that final owner."""

    verdict: Verdict
    owners: tuple[tuple[Verdict, ...], ...]
    result: Result  # one allocation that wins, if there is one
    allocations: Allocations | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Core:
    """Demands that cannot be met together, as indices into the deal's tasks and objectives.

    If it is `minimal`, all but any one of them can be. Only a time limit leaves it otherwise.
    """

    tasks: tuple[int, ...]
    tokens: tuple[int, ...]
    special: bool
    objectives: tuple[int, ...]
    minimal: bool
    words: tuple[str, ...]  # each demand, as a player would say it


@dataclass(frozen=True, slots=True, kw_only=True)
class Repair:
    """One change, with the set-up and line that win after it.

    `tasks` are the indices of the tasks that it is about: those that can be done ("most-tasks"),
    the one that goes to `owner` ("give-task"), the one that loses its token ("drop-token"), or
    the one that gets another number ("other-prediction").
    """

    kind: RepairKind
    text: str
    tasks: tuple[int, ...] = ()
    owner: int | None = None
    setup: Setup
    line: Line


@dataclass(frozen=True, slots=True, kw_only=True)
class NearestMiss:
    """The legal line that gets furthest towards the core. `reason` is what fails at its end."""

    setup: Setup
    line: Line
    reason: str
    # Of `line`, judged on the core alone unless the cards played have already lost.
    ruling: Ruling = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """Only an unwinnable deal has a core. `complete` is false if the time ran out on the way."""

    verdict: Verdict
    core: Core | None = None
    argument: tuple[str, ...] = ()  # a proof in sentences, where there is a simple one
    repairs: tuple[Repair, ...] = ()
    complete: bool = True
    argument_cards: tuple[tuple[Card, ...], ...] = ()  # those that each sentence speaks of
    nearest_miss: NearestMiss | None = None
    other_cores: tuple[Core, ...] = ()  # each remains when those before it are removed
    ruling: Ruling | None = field(default=None, repr=False, compare=False)  # of the cards played

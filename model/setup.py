"""The small records that deals and set-ups are made of. Seats count from 0."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Final, Literal, TypeAlias

from crew.model.cards import Card
from crew.model.language.message import say
from crew.model.shapes import IfAny, Key

NUMBERS = ("1", "2", "3", "4", "5")
ARROWS = (">", ">>", ">>>", ">>>>")
OMEGA = "omega"
TOKENS = (*NUMBERS, OMEGA, *ARROWS)

# The other side of each disputed rule, by the name that `Deal.rules` takes.
READINGS = {
    name: say(f"other-reading.{name}")
    for name in (
        "strict-numbers",
        "strict-omega",
        "stop-at-tasks",
        "pink-left-over-wins",
        "share-middle-tricks",
        "commander-may-be-chosen",
        "collector-after-signal",
    )
}

MOST_NAME = 200
SOMEBODY: Final = "somebody"  # in place of a house rule's seat

Direction: TypeAlias = Literal["left", "right"]
Mark: TypeAlias = Literal["highest", "lowest", "only"]
# Whether the table has made the one change of mission 23 or 40.
TokenChange: TypeAlias = Literal["changed", "unchanged", "unknown"]
Player: TypeAlias = int | Literal["somebody"]


@dataclass(frozen=True, slots=True)
class Task:
    """A card that `owner` must win or, in Mission Deep Sea, the task card called `id`.

    Without an owner, or a `prediction` where the task takes one, the crew chooses. Once a card
    is played, they are unknown.
    """

    card: Card = ""
    owner: int | None = None
    token: str | None = None
    _: KW_ONLY
    id: str = ""
    prediction: int | None = None

    @property
    def name(self) -> str:
        return self.card or self.id


@dataclass(frozen=True, slots=True)
class Signal:
    """A distress signal: seat s passes `cards[s]` to its neighbour. Left is clockwise.

    In a deal, a card that is not known is "?".
    """

    direction: Direction
    cards: tuple[Card, ...]

    @property
    def step(self) -> int:
        return 1 if self.direction == "left" else -1


@dataclass(frozen=True, slots=True)
class Handover:
    """With five players: the task at index `task` was drafted by `giver`, then handed on."""

    task: int
    giver: Annotated[int, Key("from")]


@dataclass(frozen=True, slots=True)
class Communication:
    """`seat` shows `card` just before trick `trick` (from 1). A dead zone has no `mark`."""

    seat: int
    card: Card
    mark: Mark | None = None
    trick: int = 1


@dataclass(frozen=True, slots=True)
class Pile:
    """Trick `trick` (from 1) went to `winner`, and nobody remembers who played which card."""

    trick: int
    winner: int


@dataclass(frozen=True, slots=True)
class Lack:
    """`seat` was dealt none of `cards`, or holds none of them `after` so many cards are played."""

    seat: int
    cards: tuple[Card, ...]
    after: int | None = None


@dataclass(frozen=True, slots=True)
class HouseRule:
    """An objective of a home-made mission: a count that must end within bounds.

    With `count="tricks"` it counts the tricks won by `seat` (None: by anybody) with one of
    `cards` (empty: any card), among the tricks numbered `tricks` (empty: all; -1 is the last).
    With `count="leads"` it counts those that `seat` leads with one of `cards`. With
    `count="cards"` it counts the `cards` that `seat` captures. With `than`, the bounds are on how
    far the count of `seat` is ahead of that seat's. A seat of "somebody" is any one player.
    """

    count: Literal["tricks", "leads", "cards"]
    _: KW_ONLY
    seat: Player | None = None
    cards: tuple[Card, ...] = ()
    tricks: tuple[int, ...] = ()
    at_least: int = 0
    at_most: int | None = None
    than: IfAny[Player | None] = None


@dataclass(frozen=True, slots=True)
class Setup:
    """Every choice that is made before play, and mission 12's draw."""

    tasks: tuple[Task, ...] = ()
    _: KW_ONLY
    roles: tuple[int, ...] = ()
    distress: Signal | None = None
    draws: IfAny[tuple[Card, ...]] = ()
    handover: IfAny[Handover | None] = None

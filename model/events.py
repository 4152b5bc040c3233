"""What happens at the table, in the order in which it does. Any card may be "?".

Three more events are records of `crew.model.setup`: a `Task` is drawn, a `Communication` is a card
shown, and a `Lack` is noticed.
"""

from dataclasses import dataclass
from typing import TypeAlias

from crew.model.cards import Card
from crew.model.setup import Communication, Direction, Lack, Task


@dataclass(frozen=True, slots=True)
class Dealt:
    """The next seat's hand. JARVIS's has `columns`: each face-up card and the one under it."""

    cards: tuple[Card, ...]
    columns: tuple[tuple[Card, Card], ...] = ()


@dataclass(frozen=True, slots=True)
class TokensChanged:
    """Missions 23 and 40: these two tasks exchange their tokens, of which one may be none."""

    first: int
    second: int


@dataclass(frozen=True, slots=True)
class RolesChosen:
    """The mission's chosen player, or mission 50's two."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TaskTaken:
    task: int
    seat: int


@dataclass(frozen=True, slots=True)
class HandedOver:
    """With five players: `task` goes from its owner to `seat`."""

    task: int
    seat: int


@dataclass(frozen=True, slots=True)
class Predicted:
    task: int
    tricks: int | None  # None: it is not known


@dataclass(frozen=True, slots=True)
class Passed:
    """`seat` passes `card` in the distress signal."""

    seat: int
    card: Card
    direction: Direction


@dataclass(frozen=True, slots=True)
class Played:
    """Cards in the order played, or in any order with their `players`, or as a pile.

    A pile is a whole trick with a `winner` and no `players`.
    """

    cards: tuple[Card, ...]
    players: tuple[int | None, ...] = ()
    winner: int | None = None


@dataclass(frozen=True, slots=True)
class Drawn:
    """Mission 12: `card` is drawn from `seat` after trick 1."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class TurnedUp:
    """`card` lay face down in the column on which JARVIS was dealt `top`."""

    top: Card
    card: Card


# The moves of a `Game` other than a card that is played or shown.
SetupMove: TypeAlias = (
    TokensChanged | RolesChosen | TaskTaken | HandedOver | Predicted | Passed | Drawn
)
Event: TypeAlias = Dealt | Task | Lack | SetupMove | Communication | Played | TurnedUp

"""What happens at the table, in the order in which it does. Any card may be "?".

Three more events are records of `crew.model.setup`: a `Task` is drawn, a `Communication` is a card
shown, and a `Lack` is noticed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from crew.model.cards import Card
from crew.model.record import Record
from crew.model.setup import Communication, Direction, Lack, Task


class Dealt(NamedTuple):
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
    """In a draft, those before `seat` have passed."""

    task: int
    seat: int


@dataclass(frozen=True, slots=True)
class HandedOver:
    """With five players: `task` goes from its owner to `seat`."""

    task: int
    seat: int


@dataclass(frozen=True, slots=True)
class Predicted:
    """The owner of `task` says how many `tricks` they will win."""

    task: int
    tricks: int | None  # None: it is not known


@dataclass(frozen=True, slots=True)
class Passed:
    """`seat` passes `card` in the distress signal."""

    seat: int
    card: Card
    direction: Direction


class Played(NamedTuple):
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


class TurnedUp(NamedTuple):
    """`card` lay face down in the column on which JARVIS was dealt `top`."""

    top: Card
    card: Card


# The moves of a `Game` other than a card that is played or shown.
SetupMove: TypeAlias = (
    TokensChanged | RolesChosen | TaskTaken | HandedOver | Predicted | Passed | Drawn
)
Event: TypeAlias = Dealt | Task | Lack | SetupMove | Communication | Played | TurnedUp


def events_of(record: Record) -> Iterator[Event]:
    """In the table's order. The tokens are drawn as they lie after any change."""
    for hand in record.hands:
        yield Dealt(hand, tuple([each for each in record.covers.items() if each[0] in hand]))
    yield from record.lacks
    yield from (replace(task, owner=None, prediction=None) for task in record.tasks)
    yield from _choices(record)
    winners = {pile.trick: pile.winner for pile in record.piles}
    for trick, start in enumerate(range(0, len(record.played) + 1, record.seats), 1):
        yield from (shown for shown in record.communications if shown.trick == trick)
        cards = record.played[start : start + record.seats]
        if trick in winners:
            yield Played(cards, winner=winners[trick])
        else:
            yield from (Played((card,)) for card in cards)
        if trick == 1:
            yield from map(Drawn, range(record.seats), record.draws)


def _choices(record: Record) -> Iterator[Event]:
    if record.roles:
        yield RolesChosen(record.roles)
    made = record.setup.handover
    for number, task in enumerate(record.tasks):
        if task.owner is not None:
            yield TaskTaken(number, made.giver if made and made.task == number else task.owner)
    if made:
        yield HandedOver(made.task, record.tasks[made.task].owner or 0)
    for number, task in enumerate(record.tasks):
        if task.prediction is not None:
            yield Predicted(number, task.prediction)
    if signal := record.signal:
        yield from (Passed(s, card, signal.direction) for s, card in enumerate(signal.cards))

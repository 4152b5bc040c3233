"""What is to be said, without its words: a key of the catalogue, and typed arguments."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from crew.model.cards import BIT, Card


class Verbatim(NamedTuple):
    """Text that is in no language, such as what a user typed, a file's name or a keyword."""

    text: str


class Figure(NamedTuple):
    """A number that is shown with so many decimal places."""

    number: float
    places: int


class Seat(NamedTuple):
    """A player. A name that the user did not give is a message."""

    number: int
    name: str | Message


class Message(NamedTuple):
    """Made by `say`."""

    key: str
    arguments: tuple[tuple[str, Argument], ...] = ()

    def argument(self, name: str) -> Argument:
        return dict(self.arguments)[name]


# A `str` is a card, an answer's `Sentence`, or a word that only picks one of a sentence's forms.
# An `int` is a count, a `float` a part of the whole, and a tuple a list.
Argument: TypeAlias = (
    "str | int | float | Figure | Verbatim | Seat | Message | tuple[Argument, ...]"
)
Given: TypeAlias = "Argument | Iterable[Given]"


def say(key: str, /, **arguments: Given) -> Message:
    return Message(key, tuple([(name, _frozen(arguments[name])) for name in sorted(arguments)]))


def _frozen(value: Given) -> Argument:
    if isinstance(value, str | int | float | Figure | Verbatim | Seat | Message):
        message: Message | None = getattr(value, "message", None)
        return message or value
    return tuple(map(_frozen, value))


def together(*sentences: Message | str | None) -> Message:
    """Whole sentences, one after another. None stands for one that is left out."""
    first, *others = parts = [_frozen(each) for each in sentences if each]
    return first if isinstance(first, Message) and not others else say("sentences", all=parts)


def within(value: Argument) -> Iterator[Argument]:
    """`value`, and every argument at any depth in it."""
    yield value
    if isinstance(value, Message):
        for _, argument in value.arguments:
            yield from within(argument)
    elif type(value) is tuple:
        for item in value:
            yield from within(item)


def cards_named(message: Message) -> tuple[Card, ...]:
    cards = (each for each in within(message) if isinstance(each, str) and each in BIT)
    return tuple(dict.fromkeys(cards))

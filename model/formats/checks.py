"""What the text and JSON readers both refuse."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeAlias

from crew.model.cards import ALL_CARDS, CHALLENGE_DECK, UNKNOWN, Card, CardSet, card_set, cards_in
from crew.model.errors import DealError, Place, quoted
from crew.model.language.message import Message, say
from crew.model.missions.editions import EDITIONS, GameName, edition_of, no_such_game

Warn: TypeAlias = Callable[[Message], None]

MOST_BYTES = 1 << 20
MOST_DIGITS = 40
SEVERAL_DEALS = say("hint.several-deals")
# Other programs' letters: S for submarine, and M for magenta.
OTHER_LETTERS = {"S": "R", "M": "P"}
CHALLENGE = card_set(CHALLENGE_DECK)
# The first line of a file of the other Deep Sea solver.
CREW_HEADER = r"crew[ \t]++([0-9][0-9.]*+)[ \t]*+(?:#.*)?"
# A comment line, or the fence that comes along when a deal is copied out of a chat.
ASIDE = re.compile(r"^[ \t]*+(#.*|//.*|```[a-z]*+[ \t]*+)$", re.MULTILINE)


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except DealError as error:
        raise error.at(line=number) from None


def line_of(place: Place, lines: Mapping[Place, int]) -> int | None:
    """The line of the entry at `place`, or else that of its field."""
    return lines.get(place) or lines.get(place[:1])


def ignore(warning: Message) -> None:
    """For a caller that has nowhere to show one."""


def too_large(subject: str) -> DealError:
    """`subject` is "deal", "position", "line" or "record"."""
    return DealError(say("input.too-large", subject=subject))


def not_a_card(text: str) -> Message:
    if text == UNKNOWN:
        return say("input.card-unknown")
    if len(text) == 2 and text[0] in "Rr" and text[1] in "56789":
        return say("input.no-such-trump", rank=int(text[1]))
    return say("fault.no-such-card", given=quoted(text))


@lru_cache(maxsize=8)
def read_game(name: str) -> GameName:
    """The game by its short name, or by the title on its box."""
    letters = re.sub(r"[\W_]", "", name.lower()).removeprefix("thecrew")
    for edition in EDITIONS.values():
        if re.fullmatch(edition.spelling, letters):
            return edition.name
    from crew.model.language.reading import spellings  # a batch seldom needs it

    for game, titles in spellings("games").items():
        if letters in (re.sub(r"[\W_]", "", title) for title in titles):
            return edition_of(game).name
    raise no_such_game(name)


def read_deck(cards: Sequence[Card]) -> CardSet:
    for at, card in enumerate(cards):
        if card in cards[:at]:
            raise DealError(say("input.deck-twice", card=card), ("deck",))
    if not cards:
        raise DealError(say("input.deck-empty"), ("deck",))
    return card_set(cards)


def absent_cards(deck: CardSet) -> list[Card]:
    """What `deck` lacks of the smallest whole deck that contains it."""
    return cards_in((ALL_CARDS if deck & ~CHALLENGE else CHALLENGE) & ~deck)

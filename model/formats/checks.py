"""What the text and JSON readers both refuse, and how they quote the input."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeAlias

from crew.model.cards import ALL_CARDS, CHALLENGE_DECK, UNKNOWN, Card, CardSet, card_set, cards_in
from crew.model.english import listing
from crew.model.errors import DealError
from crew.model.missions.editions import EDITIONS, GameName

Warn: TypeAlias = Callable[[str], None]

MOST_BYTES = 1 << 20
MOST_DIGITS = 40
TOO_LARGE = "over 1 MB, which is far more than any deal"
SEVERAL_DEALS = "to solve several deals, give them to `crew batch` as JSON Lines"
CARD_FORMS = "cards are P, B, G or Y with 1-9, and R1-R4"
# Other programs' letters: S for submarine, and M for magenta.
OTHER_LETTERS = {"S": "R", "M": "P"}
CHALLENGE = card_set(CHALLENGE_DECK)
# The first line of a file of the other Deep Sea solver.
CREW_HEADER = r"crew[ \t]++([0-9][0-9.]*+)[ \t]*+(?:#.*)?"
# A comment line, or the fence that comes along when a deal is copied out of a chat.
ASIDE = re.compile(r"^[ \t]*+(#.*|//.*|```[a-z]*+[ \t]*+)$", re.MULTILINE)


def printable(text: str) -> str:
    """`text` with whatever a terminal would act on, or hide, spelled as an escape."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except DealError as error:
        raise error.saying(printable(f"line {number}: {error}")) from None


def excerpt(text: str) -> str:
    return f"'{printable(text[:40])}{'...' if len(text) > 40 else ''}'"


def ignore(warning: str) -> None:
    """For a caller that has nowhere to show one."""


def not_a_card(text: str) -> str:
    if text == UNKNOWN:
        return "this card must be known; '?' is for a hand, a face-down card or a card passed"
    if len(text) == 2 and text[0] in "Rr" and text[1] in "56789":
        return f"there is no R{text[1]}: R1 to R4 are the trumps; for red write P{text[1]}"
    return f"{excerpt(text)} is not a card; {CARD_FORMS}"


@lru_cache(maxsize=8)
def read_game(name: str) -> GameName:
    """The game by its short name, or by the title on its box."""
    letters = re.sub(r"[\W_]", "", name.lower()).removeprefix("thecrew")
    for edition in EDITIONS.values():
        if re.fullmatch(edition.spelling, letters):
            return edition.name
    raise DealError(f"the game must be {listing(EDITIONS, 'or')}, not {excerpt(name)}", ("game",))


def read_deck(cards: Sequence[Card]) -> CardSet:
    for at, card in enumerate(cards):
        if card in cards[:at]:
            raise DealError(f"{card} is in the deck twice", ("deck",))
    if not cards:
        raise DealError("the deck has no cards", ("deck",))
    return card_set(cards)


def absent_cards(deck: CardSet) -> list[Card]:
    """What `deck` lacks of the smallest whole deck that contains it."""
    return cards_in((ALL_CARDS if deck & ~CHALLENGE else CHALLENGE) & ~deck)

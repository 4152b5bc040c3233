"""Cards are strings such as "B7". A set of cards is an integer with one bit a card.

bit   0 .. 8    9 .. 17   18 .. 26   27 .. 35   36 .. 39
card  P1 .. P9  B1 .. B9  G1 .. G9   Y1 .. Y9   R1 .. R4
"""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = str
CardSet: TypeAlias = int

# Stands in for one card that is not known. It has no bit.
UNKNOWN: Card = "?"

COLOURS = "PBGY"
SUITS = "PBGYR"
SUIT_NAMES = {"P": "pink", "B": "blue", "G": "green", "Y": "yellow", "R": "rocket"}

DECK: tuple[Card, ...] = tuple(
    f"{suit}{rank}" for suit in SUITS for rank in range(1, 5 if suit == "R" else 10)
)
CHALLENGE_DECK: tuple[Card, ...] = tuple(c for c in DECK if c[0] != "G" and c != "R1")
INDEX = {card: index for index, card in enumerate(DECK)}
BIT = {card: 1 << index for card, index in INDEX.items()}
BIT_IF_KNOWN = BIT | {UNKNOWN: 0}


def card_set(cards: Iterable[Card]) -> CardSet:
    bits = 0
    for card in cards:
        bits |= BIT[card]
    return bits


def known_set(cards: Iterable[Card]) -> CardSet:
    """As `card_set`, for cards of which some may be unknown."""
    return sum(map(BIT_IF_KNOWN.__getitem__, set(cards)))


def indices(bits: int) -> list[int]:
    """The positions of the set bits, lowest first."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found


def cards_in(bits: CardSet) -> list[Card]:
    return [DECK[index] for index in indices(bits)]


ALL_CARDS = card_set(DECK)
SUIT = {suit: card_set(c for c in DECK if c[0] == suit) for suit in SUITS}
ROCKETS = SUIT["R"]
# "A 3" always means a colour card, never R3.
RANK = {rank: card_set(f"{colour}{rank}" for colour in COLOURS) for rank in range(1, 10)}

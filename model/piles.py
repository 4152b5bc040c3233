"""Tricks of which only the cards and the winner are remembered."""

from collections.abc import Sequence

from crew.model.cards import INDEX, Card
from crew.model.english import count_of
from crew.model.errors import DealError
from crew.model.setup import Pile


def check_piles(piles: Sequence[Pile], played: Sequence[Card], seats: int) -> None:
    finished = len(played) // seats
    for number, pile in enumerate(piles):
        place = ("piles", number)
        if type(pile.trick) is not int or not 1 <= pile.trick <= finished:
            so_far = f"the cards played make {count_of(finished, 'whole trick')}"
            raise DealError(f"trick {pile.trick!r:.20} cannot be a pile, since {so_far}", place)
        if type(pile.winner) is not int or not 0 <= pile.winner < seats:
            winner = f"the winner of trick {pile.trick} is seat {pile.winner!r:.20}"
            raise DealError(f"{winner}, but the seats are 0 to {seats - 1}", place)
        if any(pile.trick == other.trick for other in piles[:number]):
            raise DealError(f"trick {pile.trick} is a pile twice", place)


def with_piles_sorted(
    piles: Sequence[Pile], played: Sequence[Card], seats: int
) -> tuple[Card, ...]:
    """A pile has no order, so two deals that differ only in it must be equal."""
    cards = list(played)
    for pile in piles:
        trick = slice((pile.trick - 1) * seats, pile.trick * seats)
        cards[trick] = sorted(cards[trick], key=INDEX.__getitem__)
    return tuple(cards)

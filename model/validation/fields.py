"""Checks that many fields share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from crew.model.cards import (
    BIT,
)
from crew.model.errors import DealError, Place

if TYPE_CHECKING:
    from crew.model.deal import Deal

# A `Deal` is frozen, even while it is being built.
set_field = object.__setattr__


def check_seat(deal: Deal, seat: object, what: str, place: Place) -> None:
    if type(seat) is not int or not 0 <= seat < len(deal.hands):
        seats = f"the seats are 0 to {len(deal.hands) - 1}"
        raise DealError(f"{what} is seat {seat!r}, but {seats}", place)


def check_card(card: object, place: Place) -> None:
    if not isinstance(card, str) or card not in BIT:
        known = "cards are P, B, G or Y with 1-9, and R1-R4"
        raise DealError(f"{card!r:.40} is not a card; {known}", place)


def check_dealt(deal: Deal, card: str, place: Place) -> None:
    check_card(card, place)
    if not BIT[card] & deal.deck:
        raise DealError(f"{card} is in nobody's hand", place)

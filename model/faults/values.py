"""Faults that any field can have: a seat or a card that does not exist."""

from crew.model.cards import BIT
from crew.model.errors import DealError, Place
from crew.model.record import Record


def check_seat(record: Record, seat: object, what: str, place: Place) -> None:
    if type(seat) is not int or not 0 <= seat < len(record.hands):
        seats = f"the seats are 0 to {len(record.hands) - 1}"
        raise DealError(f"{what} is seat {seat!r:.20}, but {seats}", place, "no-such-seat")


def check_card(card: object, place: Place) -> None:
    if not isinstance(card, str) or card not in BIT:
        known = "cards are P, B, G or Y with 1-9, and R1-R4"
        raise DealError(f"{card!r:.40} is not a card; {known}", place, "no-such-card")


def check_dealt(record: Record, card: str, place: Place) -> None:
    check_card(card, place)
    if not BIT[card] & record.deck:
        where = "in nobody's hand" if record.deck == sum(record.held) else "not in the deck"
        raise DealError(f"{card} is {where}", place, "not-dealt")

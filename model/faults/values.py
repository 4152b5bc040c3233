"""Faults that any field can have: a seat or a card that does not exist."""

from crew.model.cards import BIT
from crew.model.errors import DealError, Place, quoted
from crew.model.language.message import say
from crew.model.record import Record


def check_seat(seats: int, seat: object, who: str, place: Place) -> None:
    """`who` ends the key of what this seat is, such as "owner"."""
    if type(seat) is not int or not 0 <= seat < seats:
        role = say(f"seat-of.{who}")
        raise DealError(
            say("fault.no-such-seat", who=role, seat=quoted(seat), last=seats - 1), place
        )


def check_card(card: object, place: Place) -> None:
    if not isinstance(card, str) or card not in BIT:
        raise DealError(say("fault.no-such-card", given=quoted(card)), place)


def check_dealt(record: Record, card: str, place: Place) -> None:
    check_card(card, place)
    if not BIT[card] & record.deck:
        if record.deck == sum(record.held):
            raise DealError(say("fault.not-dealt", cards=[card]), place)
        raise DealError(say("fault.not-in-deck", card=card), place)

"""Faults in the cards played and shown, and in what is said of the hands meanwhile."""

from crew.model.errors import DealError, Place, quoted
from crew.model.faults.values import check_card, check_dealt, check_seat
from crew.model.language.message import say
from crew.model.record import Record


def _check_named(record: Record, card: str, place: Place) -> None:
    """With every hand known, a card that nobody holds is the referee's."""
    if record.hidden:
        check_dealt(record, card, place)
    else:
        check_card(card, place)


def _check_set_up(record: Record, place: Place) -> None:
    if missing := record.open_choices():
        raise DealError(say("fault.set-up-open"), place).noting(*missing)


def check_played(record: Record) -> None:
    for index, card in enumerate(record.played):
        _check_named(record, card, ("played", index))
    _check_set_up(record, ("played",))


def check_piles(record: Record) -> None:
    finished = len(record.played) // record.seats
    for number, pile in enumerate(record.piles):
        place = ("piles", number)
        if type(pile.trick) is not int or not 1 <= pile.trick <= finished:
            raise DealError(
                say("fault.pile-unplayed", given=quoted(pile.trick), finished=finished), place
            )
        check_seat(record.seats, pile.winner, "winner", place)
        if any(pile.trick == other.trick for other in record.piles[:number]):
            raise DealError(say("fault.pile-twice", trick=pile.trick), place)


def check_communications(record: Record) -> None:
    reached = len(record.played) // record.seats + 1
    for number, shown in enumerate(record.communications):
        place = ("communications", number)
        check_seat(record.seats, shown.seat, "shown", place)
        _check_named(record, shown.card, place)
        if shown.mark not in (None, "highest", "lowest", "only"):
            raise DealError(say("fault.mark"), place)
        if type(shown.trick) is not int or not 1 <= shown.trick <= reached:
            raise DealError(
                say("fault.shown-too-late", given=quoted(shown.trick), reached=reached), place
            )
        if shown.trick > 1 and record.draw_open:
            raise DealError(say("fault.shown-after-draw"), place)
    _check_set_up(record, ("communications", 0))


def check_lacks(record: Record) -> None:
    for number, lack in enumerate(record.lacks):
        place, played = ("lacks", number), len(record.played)
        check_seat(record.seats, lack.seat, "lack", place)
        for card in lack.cards:
            check_card(card, place)
        if not lack.cards:
            raise DealError(say("fault.lack-empty"), place)
        if lack.after is not None and (
            type(lack.after) is not int or not 0 <= lack.after <= played
        ):
            raise DealError(
                say("fault.lack-too-late", given=quoted(lack.after), played=played), place
            )
        if lack.after is not None:
            _check_set_up(record, place)

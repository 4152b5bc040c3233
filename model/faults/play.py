"""Faults in the cards played and shown, and in what is said of the hands meanwhile."""

from crew.model.english import count_of, listing
from crew.model.errors import DealError, Place
from crew.model.faults.values import check_card, check_dealt, check_seat
from crew.model.record import Record


def _check_named(record: Record, card: str, place: Place) -> None:
    """With every hand known, a card that nobody holds is the referee's."""
    if record.hidden:
        check_dealt(record, card, place)
    else:
        check_card(card, place)


def _check_set_up(record: Record, place: Place) -> None:
    if missing := record.open_choices():
        message = f"play has begun, so the deal must state {listing(missing)}"
        raise DealError(message, place, "set-up-open")


def check_played(record: Record) -> None:
    for index, card in enumerate(record.played):
        _check_named(record, card, ("played", index))
    _check_set_up(record, ("played",))


def check_piles(record: Record) -> None:
    finished = len(record.played) // record.seats
    for number, pile in enumerate(record.piles):
        place = ("piles", number)
        if type(pile.trick) is not int or not 1 <= pile.trick <= finished:
            so_far = f"the cards played make {count_of(finished, 'whole trick')}"
            message = f"trick {pile.trick!r:.20} cannot be a pile, since {so_far}"
            raise DealError(message, place, "pile")
        check_seat(record, pile.winner, f"the winner of trick {pile.trick}", place)
        if any(pile.trick == other.trick for other in record.piles[:number]):
            raise DealError(f"trick {pile.trick} is a pile twice", place, "pile")


def check_communications(record: Record) -> None:
    reached = len(record.played) // record.seats + 1
    for number, shown in enumerate(record.communications):
        place = ("communications", number)
        check_seat(record, shown.seat, "the player who shows a card", place)
        _check_named(record, shown.card, place)
        if shown.mark not in (None, "highest", "lowest", "only"):
            raise DealError("a shown card is marked highest, lowest or only", place, "mark")
        if type(shown.trick) is not int or not 1 <= shown.trick <= reached:
            message = f"a card is shown before trick {shown.trick!r:.20}"
            message += f", but play has only reached trick {reached}"
            raise DealError(message, place, "shown-too-late")
        if shown.trick > 1 and record.draw_open:
            message = "a card is shown after the draw, so state the cards drawn"
            raise DealError(message, place, "set-up-open")
    _check_set_up(record, ("communications", 0))


def check_lacks(record: Record) -> None:
    for number, lack in enumerate(record.lacks):
        place, played = ("lacks", number), len(record.played)
        check_seat(record, lack.seat, "the player who lacks cards", place)
        for card in lack.cards:
            check_card(card, place)
        if not lack.cards:
            raise DealError("say which cards this player lacks", place, "lack")
        if lack.after is not None and (
            type(lack.after) is not int or not 0 <= lack.after <= played
        ):
            message = f"this is said of the hand after {lack.after!r:.20} cards"
            raise DealError(f"{message}, but {played or 'none'} have been played", place, "lack")
        if lack.after is not None:
            _check_set_up(record, place)

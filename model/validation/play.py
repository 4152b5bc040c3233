"""The cards played and shown. Whether they are legal is for the referee."""

from __future__ import annotations

from typing import TYPE_CHECKING

from crew.model.errors import DealError, Place
from crew.model.validation.fields import check_card, check_seat
from crew.model.validation.setup import (
    open_choices,
)
from crew.model.words import listing

if TYPE_CHECKING:
    from crew.model.deal import Deal


def _check_set_up(deal: Deal, place: Place) -> None:
    if missing := list(open_choices(deal)):
        raise DealError(f"play has begun, so the deal must state {listing(missing)}", place)


def check_played(deal: Deal) -> None:
    for index, card in enumerate(deal.played):
        check_card(card, ("played", index))
    _check_set_up(deal, ("played",))


def check_communications(deal: Deal) -> None:
    reached = len(deal.played) // deal.seats + 1
    for number, shown in enumerate(deal.communications):
        place = ("communications", number)
        check_seat(deal, shown.seat, "the player who shows a card", place)
        check_card(shown.card, place)
        if shown.mark not in (None, "highest", "lowest", "only"):
            raise DealError("a shown card is marked highest, lowest or only", place)
        if type(shown.trick) is not int or not 1 <= shown.trick <= reached:
            message = f"a card is shown before trick {shown.trick!r:.20}"
            raise DealError(f"{message}, but play has only reached trick {reached}", place)
        if shown.trick > 1 and deal.brief.special == "random-pass" and not deal.draws:
            raise DealError("a card is shown after the draw, so state the cards drawn", place)
    _check_set_up(deal, ("communications", 0))

"""The chosen players, the distress signal, the hand-over and mission 12's draw."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from crew.model.errors import DealError, Place
from crew.model.setup import Signal
from crew.model.validation.fields import check_dealt, check_seat, set_field
from crew.model.validation.tasks import check_owners
from crew.model.words import count_of, listing, terms

if TYPE_CHECKING:
    from crew.model.deal import Deal


def check_roles(deal: Deal) -> None:
    place, wanted = ("roles",), deal.brief.roles
    if len(deal.roles) != wanted:
        subject = f"mission {deal.mission}" if deal.mission else "a deal without a mission"
        found = f"{count_of(wanted, 'chosen player')}, not {len(deal.roles)}"
        raise DealError(f"{subject} has {found}", place)
    for seat in deal.roles:
        check_seat(deal, seat, "the chosen player", place)
    if deal.roles == (deal.commander,):
        raise DealError(
            f"in mission {deal.mission} the commander chooses another player, "
            f"but {deal.name(deal.commander)} is the commander",
            place,
        )
    if len(set(deal.roles)) != wanted:
        raise DealError(f"mission {deal.mission} needs two different players", place)


def _check_one_each(deal: Deal, cards: Sequence[str], what: str, place: Place) -> None:
    if len(cards) != deal.seats:
        raise DealError(f"{what} takes one card a seat: {deal.seats}, not {len(cards)}", place)
    for card in cards:
        check_dealt(deal, card, place)


def check_signal(deal: Deal) -> None:
    signal, place = deal.distress, ("distress",)
    if signal is True:
        return
    if not isinstance(signal, Signal) or signal.direction not in ("left", "right"):
        raise DealError("a distress signal goes left or right", place)
    set_field(deal, "distress", Signal(signal.direction, tuple(signal.cards)))
    _check_one_each(deal, signal.cards, "the distress signal", place)
    for seat, card in enumerate(signal.cards):
        if card not in deal.hands[seat]:
            raise DealError(f"{deal.name(seat)} cannot pass {card} without being dealt it", place)
        if card[0] == "R":
            raise DealError(f"{terms(deal).rocket}s cannot be passed, and {card} is one", place)
        if card in deal.covers.values():
            raise DealError(f"JARVIS cannot pass {card}, which lies face down", place)


def check_handover(deal: Deal) -> None:
    if deal.game == "deep-sea":
        raise DealError("Mission Deep Sea has no hand-over", ("handover",))
    if deal.seats != 5:
        raise DealError("only five players may hand a task over", ("handover",))
    if deal.mission and not deal.brief.handover:
        raise DealError(f"mission {deal.mission} allows no hand-over", ("handover",))
    check_owners(deal)


def _may_hold(deal: Deal, seat: int, card: str) -> bool:
    """Whether `seat` can hold `card` once the distress signal is over."""
    signal = deal.distress
    if isinstance(signal, Signal) and card in signal.cards:
        return (signal.cards.index(card) + signal.step) % deal.seats == seat
    gap = (deal.holder(card) - seat) % deal.seats
    return gap == 0 or (signal is True and card[0] != "R" and gap in (1, deal.seats - 1))


def check_draws(deal: Deal) -> None:
    place = ("draws",)
    if deal.brief.special != "random-pass":
        raise DealError("only mission 12 has a draw", place)
    _check_one_each(deal, deal.draws, "the draw", place)
    for seat, card in enumerate(deal.draws):
        if not _may_hold(deal, seat, card) or deal.draws.count(card) > 1:
            raise DealError(f"{card} cannot be drawn from {deal.name(seat)}, who lacks it", place)
        if (seat == deal.jarvis) != (card in deal.covers.values()):
            raise DealError(f"the draw takes one of JARVIS's face-down cards, not {card}", place)


def open_choices(deal: Deal) -> Iterable[str]:
    """What the deal leaves open that must be settled before the first card."""
    if unowned := [task.name for task in deal.tasks if task.owner is None]:
        yield f"the owner of {listing(unowned)}"
    if deal.brief.roles and not deal.roles and not deal.tasks:
        yield "the chosen player" if deal.brief.roles == 1 else "the two chosen players"
    if deal.distress is True:
        yield "the cards of the distress signal, if it was given"
    if deal.handover:
        yield "the owners after the hand-over"
    if deal.brief.special == "random-pass" and not deal.draws and len(deal.played) > deal.seats:
        yield "the cards drawn after trick 1"

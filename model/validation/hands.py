"""The hands, the names, JARVIS's columns and the commander."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crew.model.cards import (
    ALL_CARDS,
    BIT,
    CHALLENGE_DECK,
    INDEX,
    card_set,
    cards_in,
)
from crew.model.errors import DealError
from crew.model.validation.fields import check_card, check_dealt, check_seat, set_field
from crew.model.words import count_of, listing, terms

if TYPE_CHECKING:
    from crew.model.deal import Deal

WHOLE_DECKS = (ALL_CARDS, card_set(CHALLENGE_DECK))


def settle_hands(deal: Deal) -> None:
    seats = len(deal.hands)
    if not 3 <= seats <= 5:
        two = "; two players add a third hand for JARVIS" if seats == 2 else ""
        raise DealError(f"a deal has 3 to 5 hands, not {seats}{two}", ("hands",))
    _settle_names(deal)
    try:
        hands = tuple([tuple(sorted(hand, key=INDEX.__getitem__)) for hand in deal.hands])
    except (KeyError, TypeError):
        for seat, hand in enumerate(deal.hands):
            for card in hand:
                check_card(card, ("hands", seat))
        raise
    set_field(deal, "hands", hands)
    held = tuple([sum(map(BIT.__getitem__, hand)) for hand in hands])
    sizes = [len(hand) for hand in hands]
    # A card that is added twice carries over, which loses a bit.
    if sum(held).bit_count() != sum(sizes):
        _refuse_duplicate(deal)
    set_field(deal, "held", held)
    set_field(deal, "deck", sum(held))
    set_field(deal, "tricks", min(sizes))
    if not deal.tricks or sum(sizes) > seats * deal.tricks + 1:
        _refuse_uneven(deal, sizes)


def _plain_name(deal: Deal, seat: int) -> str:
    """A name that does not rely on the columns, which are checked later."""
    return deal.names[seat] if deal.names else f"Player {seat + 1}"


def _refuse_duplicate(deal: Deal) -> None:
    holders: dict[str, int] = {}
    for seat, hand in enumerate(deal.hands):
        for card in hand:
            if card in holders:
                first, second = _plain_name(deal, holders[card]), _plain_name(deal, seat)
                to = first if holders[card] == seat else f"{first} and to {second}"
                raise DealError(f"{card} is dealt twice, to {to}", ("hands", seat))
            holders[card] = seat


def _refuse_uneven(deal: Deal, sizes: Sequence[int]) -> None:
    if not min(sizes):
        seat = sizes.index(0)
        raise DealError(f"{_plain_name(deal, seat)} has no cards", ("hands", seat))
    usual = sorted(sizes)[len(sizes) // 2]
    odd = max(range(len(sizes)), key=lambda seat: abs(sizes[seat] - usual))
    counts = listing(f"{_plain_name(deal, seat)} has {size}" for seat, size in enumerate(sizes))
    message = f"the hands are uneven: {counts}; only one hand may have one card more"
    absent = cards_in(ALL_CARDS & ~deal.deck)
    if 0 < len(absent) <= 5:
        message += f" (not dealt: {' '.join(absent)})"
    raise DealError(message, ("hands", odd))


def _settle_names(deal: Deal) -> None:
    names = tuple(deal.names)
    set_field(deal, "names", names)
    if names and len(names) != len(deal.hands):
        raise DealError(f"{count_of(len(names), 'name')} for {len(deal.hands)} hands", ("names",))
    for seat, name in enumerate(names):
        if not isinstance(name, str) or not name.strip():
            raise DealError(f"seat {seat} needs a name that is not blank", ("names", seat))
        if name in names[:seat]:
            raise DealError(f"two players are called {name}", ("names", seat))


def check_columns(deal: Deal) -> None:
    place = ("covers",)
    cards = [*deal.covers, *deal.covers.values()]
    for card in cards:
        check_dealt(deal, card, place)
        if cards.count(card) > 1:
            raise DealError(f"{card} is in JARVIS's columns twice", place)
    if len(deal.hands) != 3:
        raise DealError("JARVIS joins two players, so a deal with columns has three hands", place)
    hand = deal.hands[deal.holder(cards[0])]
    if strays := [card for card in cards if card not in hand]:
        raise DealError(f"JARVIS's columns must lie in one hand, but not {listing(strays)}", place)
    if "R4" in hand:
        raise DealError("R4 is among JARVIS's cards, but it is always dealt to a human", place)
    if deal.deck in WHOLE_DECKS:
        columns = 7 if deal.deck == ALL_CARDS else 5
        if not len(cards) == len(hand) == 2 * columns:
            found = f"{count_of(len(deal.covers), 'column')} and {len(hand)} cards"
            raise DealError(f"JARVIS has {columns} columns of two cards, not {found}", place)


def settle_commander(deal: Deal) -> None:
    if deal.leader is None:
        if not deal.deck & BIT["R4"]:
            raise DealError("nobody holds R4, so the deal must name its leader", ("leader",))
        set_field(deal, "leader", deal.holder("R4"))
    check_seat(deal, deal.leader, "the leader", ("leader",))
    if deal.covers and deal.leader == deal.jarvis and deal.deck in WHOLE_DECKS:
        raise DealError(f"JARVIS cannot be the {terms(deal).commander}", ("leader",))
    set_field(deal, "commander", deal.leader)

"""Who played which card, where a trick names its players or its winner, in any order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from crew.model.builder import Builder
from crew.model.cards import BIT, UNKNOWN, Card
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.position import winning_turn

# For each card as it was typed, the seat that is named with it, if any.
Players: TypeAlias = Sequence[int | None]
# The winners that are stated, by trick number. Such a trick is a pile unless it names its players.
Winners: TypeAlias = Mapping[int, int]
# A card and its player, who is None in a pile.
Turn: TypeAlias = tuple[int | None, Card]


def check_players(players: Players, seats: int) -> None:
    for index, seat in enumerate(players):
        if seat is not None and not 0 <= seat < seats:
            message = f"the player is seat {seat}, but the seats are 0 to {seats - 1}"
            raise DealError(message, ("played", index))
        if (seat is None) != (players[index - index % seats] is None):
            message = "name the player of every card of a trick, or of none"
            raise DealError(message, ("played", index))


def turns(
    cards: Sequence[Card],
    players: Players,
    winners: Winners,
    leader: int,
    seats: int,
    name: Callable[[int], str],
) -> list[Turn]:
    """Each seat and its card, in the order played."""
    found: list[Turn] = []
    for start in range(0, len(cards), seats):
        trick, named = list(cards[start : start + seats]), players[start : start + seats]
        order = [(leader + turn) % seats for turn in range(len(trick))]
        where, stated = f"trick {start // seats + 1}", winners.get(start // seats + 1)
        if named and named[0] is not None:
            for turn, seat in enumerate(named):
                if seat is not None and seat in named[:turn]:
                    message = f"{name(seat)} plays twice in {where}"
                    raise DealError(message, ("played", start + turn))
            if skipped := [seat for seat in order if seat not in named]:
                message = f"{name(leader)} leads {where}, so the card of {name(skipped[0])}"
                raise DealError(f"{message} is missing", ("played", start))
            trick = [trick[named.index(seat)] for seat in order]
        elif stated is not None:
            found += [(None, card) for card in trick]
            leader = stated
            continue
        found += zip(order, trick, strict=True)
        best = winning_turn(trick)
        if stated not in (None, order[best]):
            raise DealError(
                f"{name(leader)} leads {trick[0]}, so {name(order[best])} wins {where} "
                f"with {trick[best]}, not {name(stated)}",
                ("played", start),
            )
        leader = order[best]
    return found


def seat_dealt_r4(builder: Builder, held: Sequence[Sequence[Card]] = ()) -> int | None:
    """The seat that the play, or the cards still `held`, prove to have been dealt R4."""
    played, seats = builder.played, builder.seats
    draws = builder.draws if len(builder.draws) == seats else ()
    if "R4" in draws:
        return draws.index("R4")
    if "R4" in played:
        before = played.index("R4")
        seat = builder.players[before]
    else:
        before = len(played)
        seat = next((seat for seat, hand in enumerate(held) if "R4" in hand), None)
    if seat is None or not 0 <= seat < seats:
        return None
    return None if draws and before >= seats and draws[seat - 1] == UNKNOWN else seat


def as_typed(builder: Builder) -> Deal:
    """The deal with the builder's hands as dealt, and `played` not yet in order."""
    hands = builder.hands
    unlisted = any(UNKNOWN in hand for hand in hands) and not any("R4" in hand for hand in hands)
    if unlisted and builder.leader is None:
        return builder.deal(leader=seat_dealt_r4(builder))
    return builder.deal()


def in_playing_order(deal: Deal, builder: Builder) -> Deal:
    """`deal` has `played` as typed. Refuses a card that is named with the wrong player."""
    players: Players = builder.players
    piles = deal.piles
    if piles and _is_all_known(deal):
        players, piles = _with_pile_players(deal, players), ()
    if all(seat is None for seat in players):
        return deal
    check_players(players, deal.seats)
    for index, (card, seat) in enumerate(zip(deal.played, players, strict=True)):
        if seat is not None and seat not in (holders := _holders(deal, index)):
            who = deal.name(min(holders)) if holders else "nobody"
            where = f"{who} holds" if len(holders) < 2 else "is not in that hand"
            message = f"{deal.name(seat)} cannot have played {card}, which {where}"
            raise DealError(message, ("played", index))
    order = turns(deal.played, players, builder.winners, deal.commander, deal.seats, deal.name)
    return replace(deal, played=tuple(card for _, card in order), piles=piles)


def _is_all_known(deal: Deal) -> bool:
    passed = deal.signal.cards if deal.signal else ()
    return not any(UNKNOWN in cards for cards in (*deal.hands, passed, deal.draws))


def _with_pile_players(deal: Deal, players: Players) -> Players:
    """The hands say who played each card of a pile."""
    found = list(players)
    for pile in deal.piles:
        start = (pile.trick - 1) * deal.seats
        for index in range(start, start + deal.seats):
            card, holders = deal.played[index], _holders(deal, index)
            if not holders:
                raise DealError(f"{card} is in nobody's hand", ("played", index))
            if (seat := min(holders)) in found[start:index]:
                both = f"{deal.played[found.index(seat, start)]} and {card}"
                message = f"{deal.name(seat)} holds both {both}, so they cannot share a trick"
                raise DealError(message, ("played", index))
            found[index] = seat
    return found


def _holders(deal: Deal, index: int) -> set[int]:
    """The seats that may have `played[index]` once cards have been passed."""
    card, signal = deal.played[index], deal.signal
    seats = {seat for seat, hand in enumerate(deal.hands) if card in hand}
    if not seats and BIT[card] & deal.deck:
        seats = {seat for seat, hand in enumerate(deal.hands) if UNKNOWN in hand}
    passes = [(signal.cards, signal.step)] if signal and card[0] != "R" else []
    if deal.draws and index >= deal.seats:
        passes.append((deal.draws, 1))
    for cards, step in passes:
        if card in cards:
            seats = {(cards.index(card) + step) % deal.seats}
        else:
            seats |= {(seat + step) % deal.seats for seat in seats if cards[seat] == UNKNOWN}
    return seats

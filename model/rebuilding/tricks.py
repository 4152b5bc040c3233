"""Who played which card, where a trick names its players or its winner, in any order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from crew.model.builder import Builder
from crew.model.cards import BIT, UNKNOWN, Card
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.faults.values import check_seat
from crew.model.language.message import Message, Seat, say
from crew.model.position import winning_turn
from crew.model.record import unnamed

# For each card as it was typed, the seat that is named with it, if any.
Players: TypeAlias = Sequence[int | None]
# The winners that are stated, by trick number. Such a trick is a pile unless it names its players.
Winners: TypeAlias = Mapping[int, int]
# A card and its player, who is None in a pile.
Turn: TypeAlias = tuple[int | None, Card]


def check_players(players: Players, seats: int) -> None:
    for index, seat in enumerate(players):
        if seat is not None:
            check_seat(seats, seat, "card", ("played", index))
        if (seat is None) != (players[index - index % seats] is None):
            raise DealError(say("rebuild.some-unnamed"), ("played", index))


def turns(
    cards: Sequence[Card],
    players: Players,
    winners: Winners,
    leader: int,
    seats: int,
    name: Callable[[int], Seat | Message] = unnamed,
) -> list[Turn]:
    """Each seat and its card, in the order played."""
    found: list[Turn] = []
    for start in range(0, len(cards), seats):
        trick, named = list(cards[start : start + seats]), players[start : start + seats]
        order = [(leader + turn) % seats for turn in range(len(trick))]
        number = start // seats + 1
        stated = winners.get(number)
        if named and named[0] is not None:
            for turn, seat in enumerate(named):
                if seat is not None and seat in named[:turn]:
                    message = say("rebuild.plays-twice", player=name(seat), trick=number)
                    raise DealError(message, ("played", start + turn))
            if skipped := [seat for seat in order if seat not in named]:
                message = say(
                    "rebuild.card-missing",
                    leader=name(leader),
                    trick=number,
                    player=name(skipped[0]),
                )
                raise DealError(message, ("played", start))
            trick = [trick[named.index(seat)] for seat in order]
        elif stated is not None:
            found += [(None, card) for card in trick]
            leader = stated
            continue
        found += zip(order, trick, strict=True)
        best = winning_turn(trick)
        if stated is not None and stated != order[best]:
            winner, card = name(order[best]), trick[best]
            message = say(
                "rebuild.other-winner", winner=winner, trick=number, card=card, stated=name(stated)
            )
            led = say("hint.led", leader=name(leader), card=trick[0])
            raise DealError(message, ("played", start)).noting(led)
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
            raise DealError(_not_held(deal, seat, card, holders), ("played", index))
    order = turns(deal.played, players, builder.winners, deal.commander, deal.seats, deal.player)
    return replace(deal, played=tuple(card for _, card in order), piles=piles)


def _not_held(deal: Deal, seat: int, card: Card, holders: set[int]) -> Message:
    player = deal.player(seat)
    if len(holders) == 1:
        return say("rebuild.held-by-other", player=player, card=card, holder=deal.player(*holders))
    return say(
        "rebuild.not-held" if holders else "rebuild.held-by-nobody", player=player, card=card
    )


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
                raise DealError(say("fault.not-dealt", cards=[card]), ("played", index))
            if (seat := min(holders)) in found[start:index]:
                both = deal.played[found.index(seat, start)], card
                message = say("rebuild.two-from-one-hand", player=deal.player(seat), cards=both)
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

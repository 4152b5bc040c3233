"""Who played which card, where a trick names its players and may list them in any order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from crew.model.cards import INDEX, Card
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.setup import Signal

# For each card as it was typed, the seat that is named with it, if any.
Players: TypeAlias = Sequence[int | None]


def winning_turn(trick: Sequence[Card]) -> int:
    return trick.index(max((c for c in trick if c[0] in (trick[0][0], "R")), key=INDEX.__getitem__))


def check_players(players: Players, seats: int) -> None:
    for index, seat in enumerate(players):
        if seat is not None and not 0 <= seat < seats:
            message = f"the player is seat {seat}, but the seats are 0 to {seats - 1}"
            raise DealError(message, ("played", index))
        if (seat is None) != (players[index - index % seats] is None):
            message = "name the player of every card of a trick, or of none"
            raise DealError(message, ("played", index))


def turns(
    cards: Sequence[Card], players: Players, leader: int, seats: int, name: Callable[[int], str]
) -> list[tuple[int, Card]]:
    """Each seat and its card, in the order played."""
    found: list[tuple[int, Card]] = []
    for start in range(0, len(cards), seats):
        trick, named = list(cards[start : start + seats]), players[start : start + seats]
        order = [(leader + turn) % seats for turn in range(len(trick))]
        if named and named[0] is not None:
            where = f"trick {start // seats + 1}"
            for turn, seat in enumerate(named):
                if seat is not None and seat in named[:turn]:
                    message = f"{name(seat)} plays twice in {where}"
                    raise DealError(message, ("played", start + turn))
            if skipped := [seat for seat in order if seat not in named]:
                message = f"{name(leader)} leads {where}, so the card of {name(skipped[0])}"
                raise DealError(f"{message} is missing", ("played", start))
            trick = [trick[named.index(seat)] for seat in order]
        found += zip(order, trick, strict=True)
        leader = order[winning_turn(trick)]
    return found


def in_playing_order(deal: Deal, players: Players) -> Deal:
    """`deal` has `played` as typed. Refuses a card that is named with the wrong player."""
    if all(seat is None for seat in players):
        return deal
    check_players(players, deal.seats)
    for index, (card, seat) in enumerate(zip(deal.played, players, strict=True)):
        holder = _holder(deal, card, drawn=index >= deal.seats)
        if seat is not None and seat != holder:
            who = "nobody" if holder is None else deal.name(holder)
            message = f"{deal.name(seat)} cannot have played {card}, which {who} holds"
            raise DealError(message, ("played", index))
    order = turns(deal.played, players, deal.commander, deal.seats, deal.name)
    return replace(deal, played=tuple(card for _, card in order))


def _holder(deal: Deal, card: Card, *, drawn: bool) -> int | None:
    """The seat that has `card` once cards have been passed."""
    if not any(card in hand for hand in deal.hands):
        return None
    seat = deal.holder(card)
    if isinstance(deal.distress, Signal) and card in deal.distress.cards:
        seat += deal.distress.step
    return (seat + (drawn and card in deal.draws)) % deal.seats

"""What a player may tap, as data. The page sends an option's `act` back, and never reads it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from crew.model.cards import UNKNOWN, Card
from crew.model.deal import Deal
from crew.model.errors import DealError, IllegalPlay
from crew.model.game import stated_game
from crew.model.hidden.knowledge import Knowledge, knowledge_of
from crew.model.language.message import Message, Seat, say

Act: TypeAlias = Sequence[Any]  # a name that `state.py` knows, and its arguments
Change: TypeAlias = Callable[..., Deal]


class Button(NamedTuple):
    label: Message | Seat | str  # a number; or in a choice of `cards`, a card or "?"
    act: Act
    chosen: bool = False
    off: bool = False  # its act is refused, with the reason


class Menu(NamedTuple):
    title: Message
    options: Sequence[Button]
    note: Message | None = None
    cards: bool = False


def players_of(deal: Deal, me: int | None) -> list[Seat]:
    """For labels, which tell a player who wants advice which seat is theirs."""
    players = map(deal.player, range(deal.seats))
    return [Seat(me, say("app.you", player=p)) if p.number == me else p for p in players]


def possible(change: Change, *arguments: object) -> bool:
    """A quick test. The referee has the last word when the option is taken."""
    try:
        change(*arguments)
    except (DealError, IllegalPlay):
        return False
    return True


def handed_back(deal: Deal, card: Card, giver: int, taker: int) -> tuple[tuple[Card, ...], ...]:
    """The hands as dealt, if `card` was entered among those that its taker had left."""
    hands = [list(hand) for hand in deal.hands]
    # Who was dealt R4 was asked for, and a whole hand or a column is entered as it was dealt.
    as_left = all(UNKNOWN in hands[seat] and seat != deal.jarvis for seat in (giver, taker))
    if as_left and card in hands[taker] and card not in (UNKNOWN, "R4"):
        hands[taker][hands[taker].index(card)] = UNKNOWN
        hands[giver][hands[giver].index(UNKNOWN)] = card
    return tuple(map(tuple, hands))


def refereed(deal: Deal) -> Knowledge | None:
    """Raises `DealError` if the deal cannot have come about. A hidden one has completions."""
    if deal.hidden:
        fits = knowledge_of(deal)
        if fits.stray:
            raise DealError(fits.stray.said)
        return fits
    if deal.begun:
        stated_game(deal)
    return None

"""Facts that the advised player can see.

Each is a record with its own check against the table, and is told from that record alone.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, Protocol

from crew.model.cards import BIT, ROCKETS, SUIT, Card, CardSet, card_set, cards_in
from crew.model.deal import Deal
from crew.model.errors import InternalFault
from crew.model.goals import order_goals
from crew.model.language.message import Message, say
from crew.model.missions.objectives import Order
from crew.model.position import Position, winning_turn


class Ground(Protocol):
    def holds(self, table: Position) -> bool: ...
    def told(self, deal: Deal) -> Message: ...


def checked(facts: Iterable[Ground], table: Position) -> Iterator[Message]:
    """`table` is any deal that fits, since all agree on what the player can see."""
    for fact in facts:
        if not fact.holds(table):
            raise InternalFault(f"a reason for the advice is false: {fact}")
        yield fact.told(table.deal)


def face_up(table: Position, seat: int, cards: CardSet) -> tuple[Card, ...]:
    return tuple([c for c in table.hand(seat) if BIT[c] & cards and c not in table.face_down])


def winning(table: Position, *more: Card) -> tuple[int, Card]:
    """The seat and the card that lead the trick, once `more` are played to it."""
    trick = [*table.trick, *more]
    turn = winning_turn(trick)
    return (table.leader + turn) % table.deal.seats, trick[turn]


def still_to_play(table: Position) -> list[int]:
    """After the seat whose turn it is."""
    seats = table.deal.seats
    return [(table.leader + turn) % seats for turn in range(len(table.trick) + 1, seats)]


def owner_of(table: Position, card: Card) -> int | None:
    """Of the task, if that card has yet to be won."""
    open_ = card not in table.played or card in table.trick
    return next((task.owner for task in table.deal.tasks if task.card == card and open_), None)


def awaited(table: Position, card: Card) -> tuple[Card, ...]:
    """The tasks that the tokens put before `card`, and that nobody has played yet."""
    deal, first = table.deal, 0
    for goal in order_goals(deal, tuple([task.token for task in deal.tasks]), ()):
        orders = (each for each in goal.ways[0].objectives if isinstance(each, Order))
        first |= card_set(c for o in orders if o.then & BIT[card] for c in cards_in(o.first))
    return tuple(cards_in(first & ~card_set([card, *table.played])))


@dataclass(frozen=True)
class SuitHeld:
    """These `cards` are all that `seat` has of `suit`, face up."""

    seat: int
    suit: str
    cards: tuple[Card, ...]

    def holds(self, table: Position) -> bool:
        return face_up(table, self.seat, SUIT[self.suit]) == self.cards

    def told(self, deal: Deal) -> Message:
        suit = deal.edition.suit(self.suit)
        if self.seat == deal.jarvis:
            dummy = deal.player(self.seat)
            return say("advice.dummy-holds", dummy=dummy, suit=suit, cards=self.cards)
        return say("advice.you-hold", suit=suit, cards=self.cards)


HIGH = ROCKETS | card_set(f"{colour}{rank}" for colour in "PBGY" for rank in (8, 9))


@dataclass(frozen=True)
class Strength:
    """These `cards` are all the 8s, 9s and rockets that `seat` has, face up."""

    seat: int
    cards: tuple[Card, ...]

    def holds(self, table: Position) -> bool:
        return face_up(table, self.seat, HIGH) == self.cards

    def told(self, deal: Deal) -> Message:
        rocket = deal.edition.suit("R")
        if self.seat == deal.jarvis:
            dummy = deal.player(self.seat)
            return say("advice.dummy-strength", dummy=dummy, rocket=rocket, cards=self.cards)
        return say("advice.your-strength", rocket=rocket, cards=self.cards)


@dataclass(frozen=True)
class Last:
    """`card` is the only one of its suit that `seat` still holds."""

    seat: int
    card: Card

    def holds(self, table: Position) -> bool:
        return face_up(table, self.seat, SUIT[self.card[0]]) == (self.card,)

    def told(self, deal: Deal) -> Message:
        return say("advice.last", card=self.card, suit=deal.edition.suit(self.card[0]))


@dataclass(frozen=True)
class Needed:
    """`owner` has yet to win `card`, as `seat` is told."""

    seat: int
    owner: int
    card: Card

    def holds(self, table: Position) -> bool:
        return owner_of(table, self.card) == self.owner

    def told(self, deal: Deal) -> Message:
        if self.owner == self.seat != deal.jarvis:
            return say("advice.you-need", card=self.card)
        return say("advice.needs", owner=deal.player(self.owner), card=self.card)


@dataclass(frozen=True)
class Top:
    """Nobody but `seat` holds a higher card of the suit."""

    seat: int
    card: Card

    def holds(self, table: Position) -> bool:
        higher = SUIT[self.card[0]] & -2 * BIT[self.card]
        others = (seat for seat in range(table.deal.seats) if seat != self.seat)
        return not any(card_set(table.hand(seat)) & higher for seat in others)

    def told(self, deal: Deal) -> Message:
        return say("advice.top", card=self.card, suit=deal.edition.suit(self.card[0]))


@dataclass(frozen=True)
class Covered:
    """`seat` is still to play, and has shown a `cover` that would lead the trick after `card`."""

    seat: int
    cover: Card
    card: Card

    def holds(self, table: Position) -> bool:
        shown = any(each.card == self.cover for each in table.deal.communications)
        held = shown and self.cover in table.hand(self.seat) and self.seat in still_to_play(table)
        return held and winning(table, self.card, self.cover)[1] == self.cover

    def told(self, deal: Deal) -> Message:
        return say("advice.covered", player=deal.player(self.seat), cover=self.cover)


@dataclass(frozen=True)
class Leading:
    """With `card` played, `seat` leads the trick with `best`, or wins it if that is the `last`."""

    card: Card
    seat: int
    best: Card
    last: bool

    def holds(self, table: Position) -> bool:
        leads = winning(table, self.card) == (self.seat, self.best)
        return leads and self.last != bool(still_to_play(table))

    def told(self, deal: Deal) -> Message:
        if self.card == self.best:
            return say("advice.takes", card=self.card, last=self.last)
        player = deal.player(self.seat)
        return say("advice.stays", card=self.card, player=player, best=self.best, last=self.last)


@dataclass(frozen=True)
class TooSoon:
    """The tokens put the tasks on the `earlier` cards first. `card` may have a `token` too."""

    card: Card
    earlier: tuple[Card, ...]
    token: bool

    def holds(self, table: Position) -> bool:
        token = any(task.token for task in table.deal.tasks if task.card == self.card)
        return awaited(table, self.card) == self.earlier != () and token == self.token

    def told(self, deal: Deal) -> Message:
        return say("advice.too-soon", card=self.card, earlier=self.earlier, token=self.token)


@dataclass(frozen=True)
class Spoilt:
    """After any of `cards`, the trick has the `task`, and its `owner` has played and is beaten."""

    cards: tuple[Card, ...]
    task: Card
    owner: int
    whose: Literal["own", "other"]

    def holds(self, table: Position) -> bool:
        def spoils(card: Card) -> bool:
            beaten = self.owner not in (winning(table, card)[0], *still_to_play(table))
            return beaten and self.task in (card, *table.trick)

        own = self.owner == table.seat != table.deal.jarvis
        return (
            all(map(spoils, self.cards))
            and owner_of(table, self.task) == self.owner
            and own == (self.whose == "own")
        )

    def told(self, deal: Deal) -> Message:
        owner = deal.player(self.owner)
        return say("advice.spoilt", cards=self.cards, task=self.task, owner=owner, whose=self.whose)


@dataclass(frozen=True)
class Forced:
    """After `card`, `seat` is still to play, and can follow only with its `shown` card."""

    card: Card
    seat: int
    shown: Card
    advised: bool

    def holds(self, table: Position) -> bool:
        led = SUIT[[*table.trick, self.card][0][0]]
        shown = any(each.card == self.shown for each in table.deal.communications)
        only = face_up(table, self.seat, led) == (self.shown,)
        return shown and only and self.seat in still_to_play(table)

    def told(self, deal: Deal) -> Message:
        player = deal.player(self.seat)
        return say(
            "advice.must-follow", card=self.card, player=player, shown=self.shown, now=self.advised
        )


@dataclass(frozen=True)
class OutOf:
    """`seat` has none of these `suits` left."""

    seat: int
    suits: tuple[str, ...]

    def holds(self, table: Position) -> bool:
        return not any(card[0] in self.suits for card in table.hand(self.seat))

    def told(self, deal: Deal) -> Message:
        suits = map(deal.edition.suit, self.suits)
        return say("advice.out-of", player=deal.player(self.seat), suits=suits)

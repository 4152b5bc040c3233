"""What a player sees on the table. A card is a set of one."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from crew.model.cards import BIT, ROCKETS, SUIT, CardSet, card_set, indices
from crew.model.deal import Deal
from crew.model.position import Position
from crew.model.referee.scoresheet import Scoresheet
from crew.solver.clock import Clock

SUITS = tuple(SUIT.values())


class Exhausted(Exception):
    """The work or the time allowed for an argument is spent."""


@lru_cache(maxsize=4096)
def singles(cards: CardSet) -> tuple[CardSet, ...]:
    return tuple([1 << index for index in indices(cards)])


def lowest(bits: int) -> int:
    return bits & -bits


def highest(bits: int) -> int:
    return 1 << bits.bit_length() >> 1


def suit_of(card: CardSet) -> CardSet:
    return SUITS[(card.bit_length() - 1) // 9]


def beating(card: CardSet) -> CardSet:
    """The cards that beat `card` in a trick that it is winning."""
    return (suit_of(card) | ROCKETS) & -(card << 1)


class View:
    def __init__(self, deal: Deal, clock: Clock, work: int) -> None:
        self.deal, self._clock, self.work = deal, clock, work
        position = Position(deal)
        self.sheet = Scoresheet(deal.table, None)
        position.play_all(deal.played)
        self.won = [0] * deal.seats  # by seat, a set of tricks
        for number, taken in enumerate(position.taken):
            self.sheet = self.sheet.after(taken)
            self.won[taken[2]] |= 1 << number
        self.seats, self.everybody = range(deal.seats), (1 << deal.seats) - 1
        self.leader, self.now = position.leader, 1 << len(position.taken)
        self.ahead = (1 << deal.tricks) - self.now  # this trick and those after it
        self.hands = [card_set(position.hand(seat)) for seat in self.seats]
        self.played = [0] * deal.seats  # by seat, its card in this trick
        for turn, card in enumerate(position.trick):
            self.played[(self.leader + turn) % deal.seats] = BIT[card]
        self.table = sum(self.played)
        self.led = suit_of(self.played[self.leader]) if self.table else 0
        self.top = highest(self.table & (self.led | ROCKETS))  # the card that is winning so far
        self.later = self.ahead & ~self.now if self.table else self.ahead  # tricks not yet led
        self.unplayed = sum(self.hands) | self.table
        self.holder = {
            card: seat
            for seat in self.seats
            for card in singles(self.hands[seat] | self.played[seat])
        }
        self.face_down = card_set(position.face_down)
        self.covers = {  # by face-down card
            BIT[under]: BIT[top] if top else self.played[deal.jarvis or 0]
            for top, under in position.columns
            if under and BIT[under] & self.face_down
        }
        # No rocket may be passed for the distress signal, but mission 12 can draw any card.
        drawing = deal.special.draw and not (position.taken and deal.draws)
        self.settled = 0 if drawing else ROCKETS if deal.distress is True else self.unplayed
        self.all_settled = self.settled == self.unplayed
        self.open_before: dict[Hashable, list[Any]] = {}  # a memo for the order of trials

    def spend(self, work: int = 1) -> None:
        self.work -= work
        if self.work < 0 or not self._clock.left:
            raise Exhausted

    def before(self, tricks: int) -> int:
        """The tricks ahead that come before the last of `tricks`."""
        return (highest(tricks) - 1) & self.ahead if tricks else 0

    def hand(self, seats: int) -> CardSet:
        return sum([self.hands[seat] for seat in self.seats if seats >> seat & 1])

    def has(self, seats: int, cards: CardSet) -> bool:
        return not cards & ~self.hand(seats)

    def held(self, seats: int) -> CardSet:
        """Their hands, and their cards in this trick."""
        return sum([self.hands[s] | self.played[s] for s in self.seats if seats >> s & 1])

    def has_spare(self, seat: int) -> bool:
        """Whether `seat` ends the game with a card left over."""
        return self.held(1 << seat).bit_count() > self.ahead.bit_count()

    def shown(self, seat: int, gone: CardSet = 0) -> CardSet:
        """The cards that `seat` holds face up once those `gone` are, counting them too."""
        hand = self.hands[seat]
        if not hand & self.face_down:
            return hand
        return hand - sum([under for under, top in self.covers.items() if not top & gone])

    def legal(self, seat: int) -> CardSet:
        """What `seat` has played, or may play, to the trick on the table."""
        shown = self.shown(seat)
        return self.played[seat] or shown & self.led or shown

    def follows(self, seat: int, suit: CardSet) -> bool:
        """Whether `seat` has yet to follow `suit` to the trick on the table."""
        return suit == self.led and not self.played[seat] and bool(self.shown(seat) & suit)

    def is_task(self, card: CardSet, seats: int) -> bool:
        """Whether `card` is the task of that one seat, or may come to be."""
        owners = (None, seats.bit_length() - 1)
        return any(BIT.get(task.card) == card and task.owner in owners for task in self.deal.tasks)

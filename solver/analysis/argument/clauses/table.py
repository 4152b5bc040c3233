"""What anybody can see in the hands and on the table. These hold whatever is supposed."""

from functools import cached_property
from typing import Literal, Self

from crew.model.cards import ROCKETS, CardSet, cards_in, indices
from crew.solver.analysis.argument.clauses.base import Cards, Clause, Kinds, Numbers, Seats, Suits
from crew.solver.analysis.argument.view import View, beating, highest, singles, suit_of

Note = Literal["", "task", "reserved", "barred", "earlier", "later", "face-down", "unfit"]


class Said(Clause[View]):
    """A clause of an argument."""

    def shows(self, view: View) -> CardSet:
        """The cards that it speaks of without naming them."""
        return 0


class Lasting(Said):
    """It stays true once it is told, so it need not be told again."""


class Excused(Said, cost=2, listed="cards"):
    """Cards, with why they cannot be in the trick: "G2 (Joon's task)"."""

    cards: Cards
    note: Note
    who: Seats = 0

    def holds(self, view: View) -> bool:
        if self.note == "task":
            return all(view.is_task(card, self.who) for card in singles(self.cards))
        return not self.cards & ~(view.face_down if self.note == "face-down" else view.unplayed)

    def surcharge(self) -> int:
        return {"": 0, "task": 10}.get(self.note, 21)


def excused(groups: tuple[Excused, ...]) -> CardSet:
    return sum([group.cards for group in groups])


class Gap(Said, cost=6):
    """As "no pink below P5 but P2"."""

    suit: Suits
    below: Cards = 0
    above: Cards = 0
    but: tuple[Excused, ...] = ()

    @property
    def cards(self) -> CardSet:
        """Those that it would take in, but for the exceptions."""
        return self.suit & (self.below - 1) & -(self.above << 1 or 1)

    def holds(self, view: View) -> bool:
        return not (self.below | self.above) & ~self.suit and not (self.below and self.above)

    def surcharge(self) -> int:
        return 7 * bool(self.below | self.above) + 5 * bool(self.but)


class HoldsNone(Lasting, cost=6, listed="gaps"):
    who: Seats
    gaps: tuple[Gap, ...]

    def holds(self, view: View) -> bool:
        return all(view.hand(self.who) & gap.cards == excused(gap.but) for gap in self.gaps)

    def shows(self, view: View) -> CardSet:
        return view.hand(self.who) & sum({gap.suit for gap in self.gaps})

    @cached_property
    def stem(self) -> Self:
        # An exception would blur a list.
        return self if any(gap.but for gap in self.gaps) else super().stem


class AllHigher(Lasting, cost=26):
    """In place of a gap below the lowest card of a suit."""

    who: Seats
    suit: Suits
    card: Cards

    def holds(self, view: View) -> bool:
        own = view.hand(self.who) & self.suit
        return bool(own and self.card & self.suit) and not own & ~beating(self.card)

    def shows(self, view: View) -> CardSet:
        return view.hand(self.who) & self.suit


class HoldsOnly(Lasting, cost=20):
    """Of these `kinds`, no card but `cards`."""

    who: Seats
    kinds: Kinds
    cards: Cards = 0

    def holds(self, view: View) -> bool:
        extra = view.hand(self.who) & self.kinds & ~self.cards
        return not extra and not self.cards & ~view.held(self.who)


class OnlySuits(Lasting, cost=14):
    who: Seats
    suits: Suits

    def holds(self, view: View) -> bool:
        return not view.hand(self.who) & ~self.suits

    def shows(self, view: View) -> CardSet:
        return view.hand(self.who)


class Holds(Lasting, cost=10):
    who: Seats
    cards: Cards
    played: Cards = 0  # to this trick

    def holds(self, view: View) -> bool:
        on_table = view.held(self.who) & view.table
        return view.has(self.who, self.cards) and not self.played & ~on_table


class OwnCard(Lasting, cost=56):
    who: Seats
    card: Cards

    def holds(self, view: View) -> bool:
        return view.has(self.who, self.card)


class NoSecondCard(Lasting, cost=54):
    who: Seats
    card: Cards

    def holds(self, view: View) -> bool:
        return view.has(self.who, self.card)


class OneAtATime(Lasting, cost=36):
    who: Seats
    cards: Cards

    def holds(self, view: View) -> bool:
        return not self.cards & ~view.held(self.who)


class NoLoser(Lasting, cost=34, listed="cards"):
    """Every card of the hand beats each of `cards`."""

    who: Seats
    cards: Cards
    but: tuple[Excused, ...]

    def holds(self, view: View) -> bool:
        losers = (view.hand(self.who) & ~beating(card) for card in singles(self.cards))
        return all(cards == excused(self.but) for cards in losers)

    def shows(self, view: View) -> CardSet:
        return view.hand(self.who)


class Outranks(Lasting, cost=31, listed="suits"):
    """In these suits, no card of theirs is below one of the `rivals`."""

    who: Seats
    suits: Suits
    rivals: Seats

    def holds(self, view: View) -> bool:
        own, theirs = view.hand(self.who) & self.suits, view.hand(self.rivals)
        return not any(theirs & beating(card) & suit_of(card) for card in singles(own))

    def shows(self, view: View) -> CardSet:
        return view.hand(self.who | self.rivals) & self.suits


class Unbeatable(Lasting, cost=22):
    who: Seats
    card: Cards

    def holds(self, view: View) -> bool:
        return self.card == highest(view.unplayed & ROCKETS) & view.held(self.who)


class Highest(Lasting, cost=17):
    card: Cards
    suit: Suits

    def holds(self, view: View) -> bool:
        return self.card == highest(self.suit)


class BeatOneEach(Lasting, cost=60):
    """All the cards of others that beat a rocket from `card` up."""

    cards: Cards
    card: Cards

    def holds(self, view: View) -> bool:
        others = view.unplayed & ~view.held(1 << view.holder[self.card])
        return bool(self.card & ROCKETS) and self.cards == others & beating(self.card)


class OnlyLeft(Lasting, cost=24):
    kinds: Kinds
    cards: Cards

    def holds(self, view: View) -> bool:
        return self.cards == view.unplayed & self.kinds


class Absent(Lasting, cost=22):
    card: Cards

    def holds(self, view: View) -> bool:
        return not self.card & view.unplayed


class SumOfCards(Lasting, cost=60):
    """That of each player's lowest colour card, or their highest."""

    total: int
    lowest: bool

    def holds(self, view: View) -> bool:
        hands = (cards_in(view.held(1 << seat) & ~ROCKETS) for seat in view.seats)
        pick = min if self.lowest else max
        return self.total == sum(pick([int(c[1]) for c in hand], default=0) for hand in hands)


class FaceDown(Lasting, cost=56):
    card: Cards
    top: Cards

    def holds(self, view: View) -> bool:
        return view.covers.get(self.card) == self.top and not self.top & view.table


class OneLeftOver(Lasting, cost=40):
    def holds(self, view: View) -> bool:
        return sum(map(view.has_spare, view.seats)) == 1


class NotLeftOver(Lasting, cost=40):
    card: Cards

    def holds(self, view: View) -> bool:
        return not view.has_spare(view.holder[self.card]) or self.card in view.covers.values()


class HasLead(Lasting, cost=15):
    who: Seats

    def holds(self, view: View) -> bool:
        return self.who == 1 << view.leader and not view.table


class OnTable(Lasting, cost=28):
    card: Cards

    def holds(self, view: View) -> bool:
        return bool(self.card) and not self.card & ~view.table


class Beaten(Lasting, cost=42):
    who: Seats
    cards: Cards
    top: Cards

    def holds(self, view: View) -> bool:
        return self.top == view.top and self.cards == view.held(self.who) & view.table & ~self.top


class TooLow(Lasting, cost=18):
    card: Cards
    top: Cards

    def holds(self, view: View) -> bool:
        return self.top == view.top and not self.card & beating(self.top)


class MustPlayNow(Lasting, cost=29):
    who: Seats
    card: Cards

    def holds(self, view: View) -> bool:
        return bool(view.table) and self.card == view.legal(self.who.bit_length() - 1) & ~view.table


class FollowsNow(Lasting, cost=31):
    who: Seats
    suit: Suits

    def holds(self, view: View) -> bool:
        return view.follows(self.who.bit_length() - 1, self.suit)

    def shows(self, view: View) -> CardSet:
        return view.hand(self.who) & self.suit


class PlayedAlready(Lasting, cost=56):
    who: Seats
    card: Cards

    def holds(self, view: View) -> bool:
        return view.has(self.who, self.card) and bool(view.held(self.who) & view.table)


class HasCaptured(Lasting, cost=19):
    who: Seats
    cards: Cards

    def holds(self, view: View) -> bool:
        return not self.cards & ~view.sheet.captured[self.who.bit_length() - 1]


class HasTaken(Lasting, cost=26):
    """These `tricks`; or with none named, `count` in all."""

    who: Seats
    count: int
    tricks: Numbers = 0

    def holds(self, view: View) -> bool:
        won = view.won[self.who.bit_length() - 1]
        return not self.tricks & ~won and self.count == (self.tricks or won).bit_count()


class Score(Lasting, cost=32):
    """What some players have won so far: cards of some `kinds`, or else tricks."""

    who: Seats
    own: int
    rival: Seats
    theirs: int
    kinds: Kinds = 0

    def holds(self, view: View) -> bool:
        won = [cards & self.kinds for cards in view.sheet.captured] if self.kinds else view.won
        counts = [{won[s].bit_count() for s in indices(seats)} for seats in (self.who, self.rival)]
        return counts == [{self.own}, {self.theirs}]


def holding(view: View, seat: int, cards: CardSet) -> Holds:
    return Holds(1 << seat, cards & ~view.table, cards & view.table)


def without(view: View, seats: int, suit: CardSet, above: CardSet = 0) -> list[Said]:
    """Names those of `seats` who hold no such card."""
    gap = Gap(suit, above=above)
    if not gap.cards:
        return [Highest(above, suit)] if seats else []
    if not (who := sum([seat for seat in singles(seats) if not view.hand(seat) & gap.cards])):
        return []
    return [HoldsNone(who, (gap if view.hand(who) & suit else Gap(suit),))]

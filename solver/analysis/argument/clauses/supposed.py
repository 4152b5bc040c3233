"""What would happen in a trick that is supposed, or on the way to it.

The prover holds each to its premises. The checks here are for what they say of the hands.
"""

from crew.model.cards import CardSet
from crew.solver.analysis.argument.clauses.base import (
    Cards,
    Kinds,
    KnownSeats,
    KnownSuits,
    Numbers,
    Seats,
    Suits,
)
from crew.solver.analysis.argument.clauses.table import Excused, Said, excused
from crew.solver.analysis.argument.view import SUITS, View, beating, singles


class Opening(Said):
    """It says what the next sentences are about, so it ends no step."""

    def holds(self, view: View) -> bool:
        return True


class ThisTrick(Opening, cost=22):
    """Before the reasons that are about the trick on the table."""

    def holds(self, view: View) -> bool:
        return bool(view.table)


class LaterTricks(Opening, cost=25):
    """Before the others."""


class NextWin(Opening, cost=32):
    who: Seats
    before: Cards


class TakeOver(Opening, cost=70):
    """They lack the lead now, or `after` a trick."""

    who: Seats
    before: Cards
    after: Numbers = 0

    def holds(self, view: View) -> bool:
        return bool(self.after) or not (view.table or self.who >> view.leader & 1)


class CouldWin(Opening, cost=26):
    cards: Cards

    def holds(self, view: View) -> bool:
        return not self.cards & ~view.unplayed


class CouldTrump(Opening, cost=28):
    who: Seats


class CouldDiscard(Opening, cost=43):
    who: Seats
    card: Cards


class WouldBeat(Said, cost=41, listed="cards"):
    card: Cards
    cards: Cards

    def holds(self, view: View) -> bool:
        return all(self.card & view.unplayed & beating(each) for each in singles(self.cards))


class WouldPlayBoth(Said, cost=41):
    who: Seats
    cards: Cards

    def holds(self, view: View) -> bool:
        return view.has(self.who, self.cards) and self.cards.bit_count() == 2


class WouldFall(Said, cost=33, listed="cards"):
    cards: tuple[Excused, ...]

    def holds(self, view: View) -> bool:
        return bool(self.cards)


class Unusable(Said, cost=28, listed="cards"):
    who: Seats
    cards: tuple[Excused, ...]

    def holds(self, view: View) -> bool:
        return not excused(self.cards) & ~view.held(self.who)


class Mistimed(Said, cost=30, listed="cards"):
    """They would be in the trick, but fall "earlier" or "later"; or else "both" or "too-late"."""

    cards: Cards
    when: str

    def holds(self, view: View) -> bool:
        return not self.cards & ~(view.face_down if self.when == "face-down" else view.unplayed)

    def surcharge(self) -> int:
        return {"too-late": 7, "both": 20}.get(self.when, 0)


class WouldWait(Said, cost=26, listed="cards"):
    card: Cards
    cards: Cards

    def holds(self, view: View) -> bool:
        return not (self.card | self.cards) & ~view.unplayed


class WouldFollow(Said, cost=29, listed="suits"):
    who: Seats
    suits: Suits

    def holds(self, view: View) -> bool:
        return all(view.hand(self.who) & suit for suit in SUITS if suit & self.suits)

    def shows(self, view: View) -> CardSet:
        return view.hand(self.who) & self.suits


class StillHolds(Said, cost=41):
    who: Seats
    card: Cards
    suit: Suits

    def holds(self, view: View) -> bool:
        return view.has(self.who, self.card) and bool(self.card & self.suit)


class NoTime(Said, cost=46):
    who: Seats
    cards: Cards
    turns: int

    def holds(self, view: View) -> bool:
        return view.has(self.who, self.cards) and self.cards.bit_count() > self.turns


class NoTimeForSuit(Said, cost=48, listed="suits"):
    who: Seats
    suits: Suits
    turns: int

    def holds(self, view: View) -> bool:
        lengths = ((view.hand(self.who) & s).bit_count() for s in SUITS if s & self.suits)
        return min(lengths) > self.turns

    def shows(self, view: View) -> CardSet:
        return view.hand(self.who) & self.suits


class WouldShed(Said, cost=33):
    who: Seats
    cards: Cards

    def holds(self, view: View) -> bool:
        return view.has(self.who, self.cards)


class OnlyLeaders(Said, cost=30):
    """Of every trick up to the one in question."""

    who: Seats

    def holds(self, view: View) -> bool:
        return bool(view.table or self.who >> view.leader & 1)


class LeadsThen(Said, cost=20):
    who: Seats

    def holds(self, view: View) -> bool:
        return self.who != view.everybody


class LacksLead(Said, cost=21):
    who: Seats

    def holds(self, view: View) -> bool:
        return self.who.bit_count() == 1


class CouldOnlyLead(Said, cost=18):
    who: Seats
    cards: Cards

    def holds(self, view: View) -> bool:
        return view.has(self.who, self.cards)


def _rounds(view: View, suit: CardSet, leaders: int) -> int:
    """How often `leaders` could lead `suit`, apart from a trick on the table."""
    seats = [seat for seat in view.seats if leaders >> seat & 1]
    lengths = [(view.hands[seat] & suit).bit_count() - view.follows(seat, suit) for seat in seats]
    return max(lengths, default=0)


def _discards(view: View, who: int, suit: CardSet, leaders: int) -> int:
    """The rounds of `suit` that `who` may be unable to follow."""
    seat = who.bit_length() - 1
    waiting = suit == view.led and not view.played[seat]
    return max(0, _rounds(view, suit, leaders) + waiting - (view.shown(seat) & suit).bit_count())


class FewRounds(Said, cost=42):
    """Before the trick. If it is of that suit, one of the `leaders` keeps a card to lead it."""

    suit: Suits
    count: int
    again: bool
    last: bool
    leaders: KnownSeats

    def holds(self, view: View) -> bool:
        return self.count >= _rounds(view, self.suit, self.leaders) - self.last

    def shows(self, view: View) -> CardSet:
        return view.hand(self.leaders) & self.suit

    def surcharge(self) -> int:
        return 30 * self.last


class MostRounds(Said, cost=62):
    """In the whole of the game that is left."""

    suit: Suits
    count: int
    again: bool

    def holds(self, view: View) -> bool:
        return self.count == _rounds(view, self.suit, view.everybody)

    def shows(self, view: View) -> CardSet:
        return view.unplayed & self.suit


class Kept(Said):
    """Some cards, and one more of a `kind` to win the trick with."""

    cards: Cards
    kind: Kinds

    def holds(self, view: View) -> bool:
        return bool(self.cards or self.kind)

    def held_by(self, view: View, who: int) -> bool:
        others = view.hand(who) & ~self.cards
        return view.has(who, self.cards) and bool(others & self.kind or not self.kind)

    def surcharge(self) -> int:
        return 14 * bool(self.kind)


class Keeps(Said, cost=14):
    who: Seats
    kept: Kept

    def holds(self, view: View) -> bool:
        return self.kept.held_by(view, self.who)


class KeptRounds(Said, cost=42):
    """`who` has to follow each round with a card that is not kept."""

    suit: Suits
    count: int
    again: bool
    who: Seats
    kept: Kept

    def holds(self, view: View) -> bool:
        free = _rounds(view, self.suit, self.who) - self.kept.cards.bit_count()
        return self.kept.held_by(view, self.who) and self.count >= free - bool(self.kept.kind)

    def shows(self, view: View) -> CardSet:
        return view.hand(self.who) & self.suit


class FollowsAsLong(Said, cost=60):
    who: Seats
    but: Suits
    leaders: KnownSeats

    def holds(self, view: View) -> bool:
        return not any(_discards(view, self.who, s, self.leaders) for s in SUITS if s & ~self.but)

    def shows(self, view: View) -> CardSet:
        return view.hand(self.who)


class FewDiscards(Said, cost=50):
    """On `suits`. The sentences before it limit the rounds of those that are `capped`."""

    who: Seats
    count: int
    suits: Suits
    capped: KnownSuits
    leaders: KnownSeats

    def holds(self, view: View) -> bool:
        free = {s: _discards(view, self.who, s, self.leaders) for s in SUITS if s & ~self.capped}
        return sum(free.values()) <= self.count and all(s & self.suits for s in free if free[s])

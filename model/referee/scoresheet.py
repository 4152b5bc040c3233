"""Where an objective stands after a trick: met for good, broken for good, or open."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import assert_never

from crew.model.cards import ALL_CARDS, BIT, Card, CardSet, indices
from crew.model.missions.objectives import (
    ANY_SEAT,
    NO_LIMIT,
    Between,
    Captured,
    Compare,
    Count,
    Objective,
    Order,
    Place,
    Table,
    Tricks,
    supplies,
)
from crew.model.position import Taken

# The tests after `winners` and `among`, for a count that asks only who wins which trick.
_ANY_CARDS = Tricks()[2:]


class Scoresheet:
    """The finished tricks of a game, as the objectives see them. Each trick makes a new sheet."""

    __slots__ = ("_gained", "_hands", "_won", "captured", "left", "number", "tricks", "unplayed")

    def __init__(self, table: Table, hands: tuple[CardSet, ...] | None) -> None:
        """Before the first trick. `hands` are as after it, or None if mission 12's draw is open."""
        self.number, self.left, self.unplayed = 0, table.tricks, table.deck
        self.tricks: tuple[Taken, ...] = ()
        self.captured = [0] * table.seats
        self._won = [0] * table.seats  # by seat, a set of tricks
        self._hands = hands
        self._gained: dict[Tricks, list[int]] = {}  # for as many tricks as have been asked about

    def after(self, *tricks: Taken) -> Scoresheet:
        sheet = object.__new__(Scoresheet)
        captured, won, number, unplayed = self.captured[:], self._won[:], self.number, self.unplayed
        for _, _, winner, cards in tricks:
            captured[winner] |= cards
            won[winner] |= 1 << number
            unplayed ^= cards
            number += 1
        sheet.captured, sheet._won, sheet.number, sheet.unplayed = captured, won, number, unplayed
        sheet.tricks, sheet.left = self.tricks + tricks, self.left - len(tricks)
        sheet._hands, sheet._gained = self._hands, self._gained.copy()
        return sheet

    @property
    def latest(self) -> CardSet:
        """The cards of the latest trick."""
        return self.tricks[-1][3] if self.tricks else 0

    def standing(self, objective: Objective) -> bool | None:
        """True if it is met whatever follows, False if it no longer can be, else None.

        A comparison that must always hold is False only in the trick that breaks it, and in place
        of True.
        """
        if isinstance(objective, Between):
            what, low, high, _ = objective
            count, more = self.tally(what)
            if count > high or count + more < low:
                return False
            return True if count >= low and count + more <= high else None
        if isinstance(objective, Order):
            return self._order_standing(objective)
        if isinstance(objective, Place):
            return self._place_standing(objective)
        if isinstance(objective, Compare):
            more_of, less_of, margin, always, _ = objective
            (ahead, gain), (behind, loss) = self.tally(more_of), self.tally(less_of)
            lead = ahead - behind - margin
            if lead + (0 if always and self.number else gain) < 0:
                return False
            if lead < loss or not always:
                return lead >= loss or None
            leads = accumulate(map(sub, self._gains(more_of), self._gains(less_of)))
            return min(leads, default=margin) >= margin
        assert_never(objective)

    def _order_standing(self, order: Order) -> bool | None:
        waiting, then, strict, _ = order
        for _, _, _, cards in self.tricks:
            if then & cards and waiting & (ALL_CARDS if strict else ~cards):
                return False
            if not (waiting := waiting & ~cards):
                break
        return None if waiting & self.unplayed and self.left else True

    def _place_standing(self, objective: Place) -> bool | None:
        card, among, place, _ = objective
        fallen = 0
        for _, _, _, cards in self.tricks:
            fallen += (among & cards).bit_count()
            if card & cards or fallen >= place:
                return bool(card & cards) and fallen >= place
        return None if self.left else False

    def tally(self, what: Count) -> tuple[int, int]:
        """The count so far, and the most that it could still grow by."""
        if isinstance(what, Captured):
            seat, cards = what
            more = (cards & self.unplayed).bit_count() if self.left else 0
            return (cards & self.captured[seat]).bit_count(), more
        more = (what.among >> self.number & (1 << self.left) - 1).bit_count()
        if what[2:] == _ANY_CARDS and what.winners.bit_count() == 1:
            return (what.among & self._won[what.winners.bit_length() - 1]).bit_count(), more
        return sum(self._gains(what)), more and self._chances(what, more)

    def _gains(self, what: Count) -> list[int]:
        """What each trick has added to the count."""
        if isinstance(what, Captured):
            seat, wanted = what
            return [(wanted & each[3]).bit_count() * (each[2] == seat) for each in self.tricks]
        known = self._gained.get(what, [])
        if len(known) < self.number:
            unplayed, later = self.unplayed, []
            for number in reversed(range(len(known), self.number)):
                unplayed |= (taken := self.tricks[number])[3]
                later.append(what.among >> number & 1 and passes(what, taken, unplayed))
            known = self._gained[what] = known + later[::-1]
        return known

    def _chances(self, what: Tricks, more: int) -> int:
        """How many of the `more` tricks to come the cards allow to pass."""
        if not what.until & self.unplayed:
            return 0
        for cards, seats in supplies(what):
            more = min(more, (cards & self.held_by(seats) & self.unplayed).bit_count())
        return more

    def won(self, seat: int) -> list[int]:
        """The numbers of the tricks that `seat` has won."""
        return [index + 1 for index in indices(self._won[seat])]

    def cards_won(self, seat: int) -> list[CardSet]:
        """The cards of each of those tricks."""
        return [cards for _, _, winner, cards in self.tricks if winner == seat]

    def held_by(self, seats: int) -> CardSet:
        if seats == ANY_SEAT or self._hands is None or not self.number:
            return ALL_CARDS
        return _held_by(self._hands, seats)


@lru_cache(maxsize=32)
def _held_by(hands: tuple[CardSet, ...], seats: int) -> CardSet:
    return sum([cards for seat, cards in enumerate(hands) if seats >> seat & 1])


def forbids_lead(objective: Objective, leader: int, card: Card) -> bool:
    if not isinstance(objective, Between) or not isinstance(objective.what, Tricks):
        return False
    test = objective.what
    applies = test.leaders >> leader & 1 and test.led & BIT[card]
    return (
        bool(applies) and not objective.high and test == Tricks(leaders=test.leaders, led=test.led)
    )


def passes(test: Tricks, taken: Taken, unplayed: CardSet) -> bool:
    leader, order, winner, cards = taken
    if not (test.winners >> winner & 1 and test.leaders >> leader & 1):
        return False
    best = BIT[order[winner - leader]]
    if test.least_sum or test.most_sum < NO_LIMIT:
        total = sum(int(card[1]) for card in order)
        if not test.least_sum <= total <= test.most_sum:
            return False
    return bool(
        test.winning & best
        and test.led & BIT[order[0]]
        and test.closing & BIT[order[-1]]
        and test.beaten & cards & ~best
        and not cards & ~test.only
        and test.until & unplayed
        and all(cards & wanted for wanted in test.contains)
        and len({(cards & side).bit_count() for side in test.level}) <= 1
    )

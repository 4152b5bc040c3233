"""Where an objective stands after a trick: met for good, broken for good, or open."""

from __future__ import annotations

from functools import lru_cache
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

    __slots__ = (
        "_counted",
        "_hands",
        "_previous",
        "_won",
        "captured",
        "latest",
        "left",
        "number",
        "taken",
        "unplayed",
    )

    def __init__(self, table: Table, hands: tuple[CardSet, ...] | None) -> None:
        """Before the first trick. `hands` are as after it, or None if mission 12's draw is open."""
        self.number, self.left, self.unplayed = 0, table.tricks, table.deck
        self.taken: Taken | None = None
        self.latest: CardSet = 0  # the cards of that trick
        self.captured = [0] * table.seats
        self._won = [0] * table.seats  # by seat, a set of tricks
        self._hands = hands
        self._previous: Scoresheet | None = None
        self._counted: dict[Tricks, int] = {}

    def after(self, taken: Taken) -> Scoresheet:
        sheet = object.__new__(Scoresheet)
        sheet.number, sheet.left = self.number + 1, self.left - 1
        sheet.taken, sheet.latest = taken, taken[3]
        sheet.unplayed = self.unplayed ^ taken[3]
        sheet.captured = self.captured[:]
        sheet.captured[taken[2]] |= taken[3]
        sheet._won = self._won[:]
        sheet._won[taken[2]] |= 1 << self.number
        sheet._hands, sheet._previous, sheet._counted = self._hands, self, {}
        return sheet

    def standing(self, objective: Objective) -> bool | None:
        """True if it is met whatever follows, False if it no longer can be, else None.

        Ask after every trick until it answers: an order is judged on the latest trick alone.
        """
        if isinstance(objective, Between):
            what, low, high, _ = objective
            count, more = self.tally(what)
            if count > high or count + more < low:
                return False
            return True if count >= low and count + more <= high else None
        if isinstance(objective, Order):
            waiting = objective.first & (self.unplayed | self.latest * objective.strict)
            if waiting and objective.then & self.latest:
                return False
            return None if objective.first & self.unplayed and self.left else True
        if isinstance(objective, Place):
            fallen = (objective.among & ~self.unplayed).bit_count()
            if objective.card & self.unplayed:
                return None if fallen < objective.place and self.left else False
            return fallen >= objective.place
        if isinstance(objective, Compare):
            (ahead, gain), (behind, loss) = self.tally(objective.more), self.tally(objective.less)
            lead = ahead - behind - objective.margin
            if lead + (0 if objective.always and self.number else gain) < 0:
                return False
            return True if lead >= loss else None
        assert_never(objective)

    def tally(self, what: Count) -> tuple[int, int]:
        """The count so far, and the most that it could still grow by."""
        if isinstance(what, Captured):
            more = (what.cards & self.unplayed).bit_count() if self.left else 0
            return (what.cards & self.captured[what.seat]).bit_count(), more
        more = (what.among >> self.number & (1 << self.left) - 1).bit_count()
        if what[2:] == _ANY_CARDS and what.winners.bit_count() == 1:
            return (what.among & self._won[what.winners.bit_length() - 1]).bit_count(), more
        return self._count(what), more and self._chances(what, more)

    def _count(self, what: Tricks) -> int:
        previous, taken = self._previous, self.taken
        if previous is None or taken is None:
            return 0
        count = self._counted.get(what)
        if count is None:
            due = what.among >> previous.number & 1
            count = previous._count(what) + (due and passes(what, taken, previous.unplayed))
            self._counted[what] = count
        return count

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
        if self._previous is None or self.taken is None:
            return []
        return self._previous.cards_won(seat) + [self.latest] * (self.taken[2] == seat)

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

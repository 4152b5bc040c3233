"""Where an objective stands after a trick: met for good, broken for good, or open."""

from crew.model.cards import ALL_CARDS, BIT, Card, CardSet, card_set
from crew.model.missions.objectives import (
    NO_LIMIT,
    Between,
    Captured,
    Count,
    Objective,
    Order,
    Place,
    Tricks,
)
from crew.model.position import Position, Trick


class Scoresheet:
    """The finished tricks of a position, as the objectives see them."""

    def __init__(self, position: Position, *, draw_unknown: bool = False) -> None:
        self.position = position
        self._draw_unknown = draw_unknown
        self.left = position.deal.tricks
        self.captured = [0] * position.deal.seats
        self.unplayed = self._before = position.deal.deck
        self.latest: CardSet = 0  # the cards of the trick just finished
        self._history: list[tuple[Trick, CardSet, CardSet]] = []
        self._counted: dict[Tricks, tuple[int, int]] = {}

    def record(self, trick: Trick) -> None:
        self.latest = sum(map(BIT.__getitem__, trick.cards))
        self._history.append((trick, self.latest, self.unplayed))
        self.captured[trick.winner] |= self.latest
        self._before = self.unplayed
        self.unplayed ^= self.latest
        self.left -= 1

    def standing(self, objective: Objective) -> bool | None:
        """True if it is met whatever follows, False if it no longer can be, else None.

        Ask after every trick until it answers: an order is judged on the latest trick alone.
        """
        if isinstance(objective, Between):
            count, more = self.tally(objective.what)
            if count > objective.high or count + more < objective.low:
                return False
            return True if count >= objective.low and count + more <= objective.high else None
        if isinstance(objective, Order):
            waiting = objective.first & (self._before if objective.strict else self.unplayed)
            if waiting and objective.then & self.latest:
                return False
            return None if objective.first & self.unplayed and self.left else True
        if isinstance(objective, Place):
            fallen = (objective.among & ~self.unplayed).bit_count()
            if objective.card & self.unplayed:
                return None if fallen < objective.place and self.left else False
            return fallen >= objective.place
        (ahead, gain), (behind, loss) = self.tally(objective.more), self.tally(objective.less)
        lead = ahead - behind - objective.margin
        if lead + (0 if objective.always and self._history else gain) < 0:
            return False
        return True if lead >= loss else None

    def tally(self, what: Count) -> tuple[int, int]:
        """The count so far, and the most that it could still grow by."""
        if isinstance(what, Captured):
            more = (what.cards & self.unplayed).bit_count() if self.left else 0
            return (what.cards & self.captured[what.seat]).bit_count(), more
        seen, count = self._counted.get(what, (0, 0))
        for number in range(seen, len(self._history)):
            count += what.among >> number & 1 and _passes(what, *self._history[number])
        self._counted[what] = len(self._history), count
        return count, self._chances(what)

    def _chances(self, what: Tricks) -> int:
        more = (what.among >> len(self._history) & (1 << self.left) - 1).bit_count()
        if not more or not what.until & self.unplayed:
            return 0
        # Each further trick uses up a card of every set that it needs.
        needed = [what.closing, what.beaten, *what.contains]
        if what.winning != ALL_CARDS:
            needed.append(what.winning & self._held_by(what.winners))
        if what.led != ALL_CARDS:
            needed.append(what.led & self._held_by(what.leaders))
        return min(more, *[(cards & self.unplayed).bit_count() for cards in needed])

    def _held_by(self, seats: int) -> CardSet:
        if self._draw_unknown or not self._history:
            return ALL_CARDS  # mission 12 may still move any card
        table = range(len(self.captured))
        return card_set(c for seat in table if seats >> seat & 1 for c in self.position.hand(seat))


def forbids_lead(objective: Objective, leader: int, card: Card) -> bool:
    if not isinstance(objective, Between) or not isinstance(objective.what, Tricks):
        return False
    test = objective.what
    applies = test.leaders >> leader & 1 and test.led & BIT[card]
    return (
        bool(applies) and not objective.high and test == Tricks(leaders=test.leaders, led=test.led)
    )


def _passes(test: Tricks, trick: Trick, cards: CardSet, unplayed: CardSet) -> bool:
    if not (test.winners >> trick.winner & 1 and test.leaders >> trick.leader & 1):
        return False
    best = BIT[trick.winning_card]
    if test.least_sum or test.most_sum < NO_LIMIT:
        total = sum(int(card[1]) for card in trick.cards)
        if not test.least_sum <= total <= test.most_sum:
            return False
    return bool(
        test.winning & best
        and test.led & BIT[trick.cards[0]]
        and test.closing & BIT[trick.cards[-1]]
        and test.beaten & cards & ~best
        and not cards & ~test.only
        and test.until & unplayed
        and all(cards & wanted for wanted in test.contains)
        and len({(cards & side).bit_count() for side in test.level}) <= 1
    )

"""What a losing card gave up, set against the cards that win in its place.

Each clause is a fact about the table, or follows from the list of winning cards. None claims to
be the cause: the argument after it does that.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crew.model import terms
from crew.model.cards import ALL_CARDS, BIT, ROCKETS, SUIT, Card, CardSet, card_set, cards_in
from crew.model.position import Position
from crew.solver.analysis.answers import Blunder
from crew.solver.analysis.argument.clauses.base import Cards, Clause, Kinds, Seats, Suits


class Brink(NamedTuple):
    """The table just before the card that lost."""

    before: Position
    blunder: Blunder

    @property
    def card(self) -> CardSet:
        return BIT[self.blunder.card]

    @property
    def who(self) -> int:
        return 1 << self.blunder.seat

    @property
    def hand(self) -> CardSet:
        return card_set(self.before.hand(self.blunder.seat))

    @property
    def rest(self) -> CardSet:
        """The other cards of that suit in the hand."""
        return self.hand & SUIT[self.blunder.card[0]] & ~self.card

    def choices(self, card: Card) -> dict[int, CardSet]:
        """By seat, what it has played or may still play to this trick, once `card` is in it."""
        before = self.before
        trick, seats = [*before.trick, card], before.deal.seats
        choices = {(before.leader + turn) % seats: BIT[each] for turn, each in enumerate(trick)}
        for seat in set(range(seats)) - set(choices):
            hand = card_set(before.hand(seat)) & ~card_set(before.face_down)
            choices[seat] = hand & SUIT[trick[0][0]] or hand
        return choices

    def takers(self, *cards: Card) -> int:
        """The seats that can still win this trick after any of `cards`."""
        seats = 0
        for card in cards:
            rivals = SUIT[[*self.before.trick, card][0][0]] | ROCKETS
            # Among the cards that can win a trick, the higher bit does.
            strengths = {
                seat: [BIT[each] & rivals for each in cards_in(choices)]
                for seat, choices in self.choices(card).items()
            }
            floor = max(min(each) for each in strengths.values())
            seats |= sum(1 << seat for seat, each in strengths.items() if max(each) >= floor)
        return seats


class GivenUp(Clause[Brink]):
    card: Cards  # the one that lost

    def checked(self, turn: Brink) -> bool:
        return self.card == turn.card and self.holds(turn)

    def about(self, turn: Brink) -> CardSet:
        """It is of interest if the argument speaks of one of these."""
        return ALL_CARDS


class TaskThrownIn(GivenUp, cost=62):
    owner: Seats

    def holds(self, turn: Brink) -> bool:
        task = turn.blunder.card, self.owner.bit_length() - 1
        owned = any((each.card, each.owner) == task for each in turn.before.deal.tasks)
        return owned and not self.owner & turn.takers(turn.blunder.card)


class WrongTaker(GivenUp, cost=50):
    """Every win goes through a winning card, so it gives this trick to one of their takers."""

    needed: Seats
    takers: Seats
    own: bool  # the card itself is sure to win

    def holds(self, turn: Brink) -> bool:
        sides = turn.takers(*turn.blunder.instead), turn.takers(turn.blunder.card)
        own = self.takers == turn.who
        return (self.needed, self.takers, self.own) == (*sides, own) and not sides[0] & sides[1]


class LastOfKind(GivenUp, cost=14):
    who: Seats
    kind: Kinds

    def holds(self, turn: Brink) -> bool:
        return self.who == turn.who and turn.hand & self.kind == self.card


class LastOfSuit(LastOfKind, cost=14):
    """The same of a suit that no demand names."""

    def about(self, turn: Brink) -> CardSet:
        return self.kind


class TooEarly(GivenUp, cost=50):
    trick: int

    def holds(self, turn: Brink) -> bool:
        return self.trick == len(turn.before.taken) + 1


class DrewOut(GivenUp, cost=40):
    who: Seats
    only: Cards
    suit: Suits
    covered: bool  # there is another, face down

    def holds(self, turn: Brink) -> bool:
        before = turn.before
        cards = card_set(before.hand(self.who.bit_length() - 1)) & self.suit
        shown = cards & ~card_set(before.face_down)
        led = not before.trick and self.card & self.suit and self.who != turn.who
        forced = shown == self.only and shown.bit_count() == 1
        return bool(led) and forced and self.covered == (cards != shown)

    def about(self, turn: Brink) -> CardSet:
        return self.only


class OneSideLeft(GivenUp, cost=32):
    """The other cards of the suit are all higher, or all lower."""

    who: Seats
    suit: Kinds
    rest: Cards
    higher: bool

    def holds(self, turn: Brink) -> bool:
        wrong = self.rest & (self.card - 1 if self.higher else -self.card)
        own = (self.who, self.suit, self.rest) == (turn.who, SUIT[turn.blunder.card[0]], turn.rest)
        return own and bool(self.rest) and not wrong

    def about(self, turn: Brink) -> CardSet:
        return self.rest


def given_up(turn: Brink, named: Sequence[CardSet], spoken: CardSet) -> GivenUp | None:
    """`named` are the sets of cards that the clash tells apart. Its reason speaks of `spoken`."""
    facts = [clause for clause in _candidates(turn, named) if clause.checked(turn)]
    spoken |= sum({cards for cards in named if cards.bit_count() == 1})
    return next((fact for fact in facts if fact.about(turn) & spoken), None)


def _candidates(turn: Brink, named: Sequence[CardSet]) -> Iterator[GivenUp]:
    """All that would be worth saying if it were so, the most telling first."""
    before, blunder = turn
    deal, card, who, suit = before.deal, turn.card, turn.who, SUIT[blunder.card[0]]
    if card in named:
        yield from (TaskThrownIn(card, 1 << seat) for seat in range(deal.seats))
    takers = turn.takers(blunder.card)
    yield WrongTaker(card, turn.takers(*blunder.instead), takers, takers == who)
    for cards in named:
        if cards.bit_count() > 1 and terms.kind(deal, cards).key != "kind.listed":
            yield LastOfKind(card, who, cards)
    if card in named:
        yield TooEarly(card, blunder.trick)
    if not card_set(blunder.instead) & suit:
        for seat, cards in turn.choices(blunder.card).items():
            yield DrewOut(
                card, 1 << seat, cards, suit, bool(card_set(before.hand(seat)) & suit & ~cards)
            )
    yield LastOfSuit(card, who, suit)
    yield OneSideLeft(card, who, suit, turn.rest, turn.rest > card)

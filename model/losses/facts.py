"""The tricks up to a loss, and the sentences that several tasks and rules share."""

from crew.model import terms
from crew.model.cards import ALL_CARDS, BIT, ROCKETS, SUIT, Card, CardSet, cards_in
from crew.model.deal import Deal
from crew.model.language.message import Message, Seat, say, together
from crew.model.missions.objectives import Between, Captured, Count, Tricks, supplies
from crew.model.referee.scoresheet import Scoresheet


class Facts:
    """`trick` is the number of the latest, which lost the mission."""

    def __init__(self, deal: Deal, sheet: Scoresheet) -> None:
        self.deal, self.sheet, self.player = deal, sheet, deal.player
        self.trick, self.left = sheet.number, sheet.left
        self.leader, self._order, self.seat, _ = sheet.tricks[-1] if sheet.tricks else (0, (), 0, 0)
        self._pile = any(pile.trick == self.trick for pile in deal.piles)

    @property
    def winner(self) -> Seat:
        return self.player(self.seat)

    def latest(self, cards: CardSet) -> list[Card]:
        return cards_in(cards & self.sheet.latest)

    def unplayed(self, cards: CardSet) -> list[Card]:
        return cards_in(cards & self.sheet.unplayed)

    def count(self, seat: int) -> int:
        return len(self.sheet.won(seat))

    def winning(self, among: CardSet = ALL_CARDS) -> list[Card]:
        """The card that won. Of a pile, those `among` these that may have."""
        if not self._pile:
            return [self._order[self.seat - self.leader]]
        suits = [ROCKETS] if self.latest(ROCKETS) else SUIT.values()
        tops = [card for suit in suits for card in self.latest(suit)[-1:]]
        return [card for card in self.latest(among) if card in tops]

    def won_by(self, cards: CardSet) -> bool:
        """Whether one of `cards` won. In a pile, that is so only in the order of this sheet."""
        return bool(BIT[self._order[self.seat - self.leader]] & cards)

    def won_with(self, among: CardSet = ALL_CARDS) -> Message:
        cards = self.winning(among)
        return say("lost.won-with", winner=self.winner, trick=self.trick, cards=cards)

    def led(self, among: CardSet = ALL_CARDS) -> Message:
        cards = self.latest(among) if self._pile else self._order[:1]
        return say("lost.led", leader=self.player(self.leader), trick=self.trick, cards=cards)

    def won_cards(self, cards: CardSet) -> Message:
        return say("lost.won-cards", winner=self.winner, trick=self.trick, cards=self.latest(cards))

    def left_over(self, cards: CardSet) -> Message | None:
        over = [] if self.left else self.unplayed(cards)
        return say("lost.left-over", card=over[0]) if over else None

    def too_early(self, cards: CardSet) -> Message:
        """For a card that belongs in the last trick."""
        left = terms.tricks(self.left)
        return say("lost.too-early", card=self.latest(cards)[0], trick=self.trick, left=left)

    def so_many(self, cards: CardSet, count: int) -> Message:
        said = terms.so_many(self.deal, cards, count)
        named = terms.kind(self.deal, cards).key != "kind.listed"
        return said if named else say("lost.those-cards", count=count)

    def captures(self, what: Captured, low: int, high: int) -> Message:
        """A player has won too many of some cards, or can no longer win enough."""
        owner, own = self.player(what.seat), what.cards & self.sheet.captured[what.seat]
        have = self.so_many(what.cards, own.bit_count())
        if own.bit_count() > high:
            many = say("lost.cards.too-many", owner=owner, have=have, cards=cards_in(own))
            return many if high else self.won_cards(what.cards)
        astray = self.seat != what.seat and self.latest(what.cards)
        taken, over = self.won_cards(what.cards) if astray else None, self.left_over(what.cards)
        if low == what.cards.bit_count():
            return together(taken or over)
        if not self.left:
            return together(taken, over, say("lost.cards.ended-short", owner=owner, have=have))
        rest = self.unplayed(what.cards)
        return together(taken, say("lost.cards.short", owner=owner, have=have, cards=rest))

    def from_the_start(self, what: Count, low: int) -> Message:
        """The deal has too few cards or tricks for `what` to reach `low`."""
        needed = [what.cards] if isinstance(what, Captured) else [c for c, _ in supplies(what)]
        for cards in needed:
            dealt, absent = cards & self.deal.deck, cards_in(cards & ~self.deal.deck)
            if dealt.bit_count() < low == cards.bit_count():
                return say("lost.deal.lacks", cards=absent)
            if (count := dealt.bit_count()) < low:
                return say("lost.deal.few-cards", count=count, have=self.so_many(cards, count))
        return say("lost.deal.few-tricks", tricks=terms.tricks(self.deal.tricks))


def counted(objective: object) -> Tricks:
    assert isinstance(objective, Between)
    assert isinstance(objective.what, Tricks)
    return objective.what


def seat_of(what: Count) -> int:
    """The one player whose cards, tricks or leads are counted."""
    if isinstance(what, Captured):
        return what.seat
    return (what.winners & what.leaders).bit_length() - 1

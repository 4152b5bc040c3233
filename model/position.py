"""The rules of play: who holds what, whose turn it is, and which cards are legal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crew.model.cards import BIT, DECK, ROCKETS, SUIT, Card, CardSet, card_set, cards_in
from crew.model.deal import Deal
from crew.model.english import listing
from crew.model.errors import IllegalPlay
from crew.model.setup import Setup, Signal


@dataclass(frozen=True, slots=True, kw_only=True)
class Trick:
    """A finished trick, its cards in the order played."""

    leader: int
    cards: tuple[Card, ...]
    winner: int

    @property
    def winning_card(self) -> Card:
        return self.cards[(self.winner - self.leader) % len(self.cards)]


class Position:
    """The table before the first card; `deal.played` is not played for you.

    The distress signal and the draw come from `setup`, or else from the deal. A position knows
    the rules of play and nothing of the mission; a `Game` knows both.
    """

    def __init__(self, deal: Deal, setup: Setup | None = None) -> None:
        self.deal = deal
        self.tricks: list[Trick] = []
        self.trick: list[Card] = []  # the cards on the table
        self.leader = self.seat = deal.commander
        self._table: CardSet = 0
        self._held = list(deal.held)
        self._covers = deal.covers
        self._draws = (setup or deal).draws
        self._signal = signal = (setup or deal).distress
        if isinstance(signal, Signal):
            self._pass_round(signal.cards, signal.step)
        self._face_down = card_set(self._covers.values()) if self._covers else 0

    def copy(self) -> Position:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.tricks, twin.trick, twin._held = self.tricks[:], self.trick[:], self._held[:]
        return twin

    @property
    def over(self) -> bool:
        return len(self.tricks) == self.deal.tricks

    def hand(self, seat: int) -> list[Card]:
        """The cards that `seat` holds now, face-down ones included."""
        return cards_in(self._held[seat])

    @property
    def face_down(self) -> list[Card]:
        """JARVIS's cards that are not yet turned up."""
        return cards_in(self._face_down)

    @property
    def columns(self) -> list[tuple[Card | None, Card | None]]:
        """JARVIS's columns, the upper card first. None is a place without a card."""
        deal, jarvis = self.deal, self.deal.jarvis
        if jarvis is None:
            return []
        now = {card: card for card in deal.hands[jarvis]}
        passes = (
            [(self._signal.cards, self._signal.step)] if isinstance(self._signal, Signal) else []
        )
        for cards, step in passes + [(self._draws, 1)] * bool(self.tricks):
            arriving = _arrivals(cards, step)
            now = {dealt: arriving.get(card, card) for dealt, card in now.items()}
        held = {dealt: card for dealt, card in now.items() if BIT[card] & self._held[jarvis]}
        tops = (card for card in deal.hands[jarvis] if card not in deal.covers.values())
        return [(held.get(top), held.get(deal.covers.get(top, ""))) for top in tops]

    @property
    def held(self) -> tuple[CardSet, ...]:
        return tuple(self._held)

    def legal_moves(self) -> list[Card]:
        return cards_in(self._legal())

    def play(self, card: Card) -> None:
        """Play `card` for the seat whose turn it is. Raises `IllegalPlay`."""
        bit, seat = BIT.get(card, 0), self.seat
        if not bit & self._legal():
            raise IllegalPlay(self._objection(card))
        self._held[seat] ^= bit
        self._table |= bit
        self.trick.append(card)
        self.seat = seat = (seat + 1) % len(self._held)
        if seat == self.leader:
            self._finish_trick()

    def play_all(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self.play(card)

    def take_back(self) -> Card:
        """Undo the last card, of which there must be one."""
        seats = len(self._held)
        if not self.trick:
            trick = self.tricks.pop()
            self.leader, self.trick = trick.leader, list(trick.cards)
            self._table = card_set(trick.cards)
            if self._draws and not self.tricks:
                self._pass_round([self._draws[seat - 1] for seat in range(seats)], -1)
            self._turn_up(sum(self._held) | self._table)
        card = self.trick.pop()
        self.seat = (self.leader + len(self.trick)) % seats
        self._held[self.seat] |= BIT[card]
        self._table ^= BIT[card]
        return card

    def _legal(self) -> CardSet:
        cards = self._held[self.seat] & ~self._face_down
        if self.trick:
            cards = cards & SUIT[self.trick[0][0]] or cards
        elif len(self.tricks) == self.deal.tricks:
            return 0
        if self._draws and not self.tricks:
            cards &= ~BIT[self._draws[self.seat]]
        return cards

    def _finish_trick(self) -> None:
        cards = tuple(self.trick)
        # Rockets have the highest bits, and a suit's bits rise with rank.
        best = DECK[(self._table & (SUIT[cards[0][0]] | ROCKETS)).bit_length() - 1]
        winner = (self.leader + cards.index(best)) % len(cards)
        self.tricks.append(Trick(leader=self.leader, cards=cards, winner=winner))
        self.leader = self.seat = winner
        self.trick, self._table = [], 0
        if self._draws and len(self.tricks) == 1:
            self._pass_round(self._draws, 1)
        if self._covers:
            self._turn_up(sum(self._held))

    def _turn_up(self, unplayed: CardSet) -> None:
        self._face_down = sum([BIT[b] for a, b in self._covers.items() if BIT[a] & unplayed])

    def _pass_round(self, cards: Sequence[Card], step: int) -> None:
        """In JARVIS's columns, the card that arrives takes the place of the one that leaves."""
        arriving = _arrivals(cards, step)
        for seat, card in enumerate(cards):
            self._held[seat] ^= BIT[card] | BIT[arriving[card]]
        self._covers = {arriving.get(a, a): arriving.get(b, b) for a, b in self._covers.items()}

    def _objection(self, card: Card) -> str:
        name, bit, held = self.deal.name(self.seat), BIT.get(card, 0), self._held[self.seat]
        if not bit:
            return f"{card!r} is not a card"
        if self.over:
            return f"{card} comes after the last trick"
        if not bit & held:
            for seat, cards in enumerate(self._held):
                if bit & cards:
                    return f"it is {name}'s turn, but {self.deal.name(seat)} holds {card}"
            return (
                f"{card} has been played already"
                if bit & self.deal.deck
                else f"nobody holds {card}"
            )
        if bit & self._face_down:
            return f"{name} cannot play {card}, which is still face down"
        if card in self._draws and not self.tricks:
            return f"{name} cannot play {card} in trick 1, since it is drawn after that trick"
        suit = self.trick[0][0]
        followers = listing(cards_in(held & ~self._face_down & SUIT[suit]))
        colour = self.deal.edition.suit_name(suit)
        return f"{name} holds {followers} and must follow {colour}, so cannot play {card}"


def _arrivals(cards: Sequence[Card], step: int) -> dict[Card, Card]:
    """For the card that each seat passes, the one that it gets."""
    return {card: cards[(seat - step) % len(cards)] for seat, card in enumerate(cards)}

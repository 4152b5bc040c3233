"""The rules of play: who holds what, whose turn it is, and which cards are legal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from crew.model.cards import (
    ALL_CARDS,
    BIT,
    DECK,
    ROCKETS,
    SUIT,
    UNKNOWN,
    Card,
    CardSet,
    card_set,
    cards_in,
)
from crew.model.deal import Deal, expect_deal
from crew.model.errors import Foul, IllegalPlay, quoted
from crew.model.language.message import Message, say
from crew.model.setup import Setup, Signal

# A `Trick` as leader, cards and winner, then its cards as a set. A tuple is far cheaper to make.
Taken: TypeAlias = tuple[int, tuple[Card, ...], int, CardSet]
_LED = {card: SUIT[card[0]] for card in DECK}


@dataclass(frozen=True, slots=True, kw_only=True)
class Trick:
    """A finished trick, its cards in the order played, unless it is a `pile`."""

    leader: int
    cards: tuple[Card, ...]
    winner: int
    pile: bool = False

    @property
    def winning_card(self) -> Card:
        """That of a pile is not known."""
        return UNKNOWN if self.pile else self.cards[(self.winner - self.leader) % len(self.cards)]


def as_trick(taken: Taken) -> Trick:
    return Trick(leader=taken[0], cards=taken[1], winner=taken[2])


class Position:
    """The table before the first card; `deal.played` is not played for you.

    The distress signal and the draw come from `setup`, or else from the deal. A position knows
    the rules of play and nothing of the mission; a `Game` knows both.
    """

    def __init__(self, deal: Deal, setup: Setup | None = None) -> None:
        self.deal = expect_deal(deal)
        self.taken: list[Taken] = []
        self._earlier: tuple[Card, ...] = ()  # the cards of those tricks
        self.trick: list[Card] = []  # the cards on the table
        self.leader = self.seat = deal.commander
        self._table: CardSet = 0
        self._held = list(deal.held)
        self._covers = deal.covers
        self._draws = (setup or deal).draws
        self._signal = signal = (setup or deal).distress
        if isinstance(signal, Signal):
            self._pass_round(signal.cards, signal.step)
        self._turn_up(ALL_CARDS)

    def copy(self) -> Position:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.taken, twin.trick, twin._held = self.taken[:], self.trick[:], self._held[:]
        return twin

    @property
    def tricks(self) -> list[Trick]:
        return [as_trick(each) for each in self.taken]

    @property
    def played(self) -> tuple[Card, ...]:
        return (*self._earlier, *self.trick)

    @property
    def over(self) -> bool:
        return len(self.taken) == self.deal.tricks

    def hand(self, seat: int) -> list[Card]:
        """The cards that `seat` holds now, face-down ones included."""
        return cards_in(self._held[seat])

    @property
    def face_down(self) -> list[Card]:
        """JARVIS's cards that are not yet turned up."""
        return cards_in(ALL_CARDS - self._face_up)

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
        for cards, step in passes + [(self._draws, 1)] * bool(self.taken):
            arriving = _arrivals(cards, step)
            now = {dealt: arriving.get(card, card) for dealt, card in now.items()}
        held = {dealt: card for dealt, card in now.items() if BIT[card] & self._held[jarvis]}
        tops = (card for card in deal.hands[jarvis] if card not in deal.covers.values())
        return [(held.get(top), held.get(deal.covers.get(top, ""))) for top in tops]

    @property
    def final_hands(self) -> tuple[CardSet, ...]:
        """At the opening: the hands as they will lie once any draw is made."""
        hands = self._held[:]
        for seat, card in enumerate(self._draws):
            hands[seat] ^= BIT[card] | BIT[self._draws[seat - 1]]
        return tuple(hands)

    def legal_moves(self) -> list[Card]:
        shown = self._held[self.seat] & self._face_up
        led = _LED[self.trick[0]] if self.trick else 0
        return cards_in((shown & led or shown) & self._allowed())

    def play(self, card: Card) -> None:
        """Play `card` for the seat whose turn it is. Raises `IllegalPlay`."""
        self.play_all((card,))

    def play_all(self, cards: Iterable[Card]) -> None:
        """Every win of every engine passes through this loop, so it keeps its state in locals."""
        held, trick, seat, table = self._held, self.trick, self.seat, self._table
        seats, last, allowed = len(held), self.deal.tricks, self._allowed()
        led = _LED[trick[0]] & self._face_up if trick else 0
        for card in cards:
            bit, hand = BIT.get(card, 0), held[seat]
            if not bit & hand & allowed or (led and not bit & led and hand & led):
                self.seat, self._table = seat, table
                raise IllegalPlay(*self._objection(card))
            held[seat] = hand - bit
            table += bit
            trick.append(card)
            if not led:
                led = _LED[card] & self._face_up
            elif len(trick) == seats:
                # Rockets have the highest bits, and a suit's bits rise with rank.
                best = DECK[(table & (led | ROCKETS)).bit_length() - 1]
                seat, order = (self.leader + trick.index(best)) % seats, tuple(trick)
                self.taken.append((self.leader, order, seat, table))
                self._earlier += order
                self.leader, self.trick = seat, []
                trick, table, led = self.trick, 0, 0
                if self._draws or self._covers or len(self.taken) == last:
                    allowed = self._after_trick()
                continue
            seat = seat + 1 if seat + 1 < seats else 0
        self.seat, self._table = seat, table

    def take_back(self) -> Card:
        """Undo the last card, of which there must be one."""
        seats = len(self._held)
        if not self.trick:
            self.leader, cards, _, self._table = self.taken.pop()
            self.trick, self._earlier = list(cards), self._earlier[:-seats]
            if self._draws and not self.taken:
                self._pass_round([self._draws[seat - 1] for seat in range(seats)], -1)
            self._turn_up(sum(self._held) | self._table)
        card = self.trick.pop()
        self.seat = (self.leader + len(self.trick)) % seats
        self._held[self.seat] |= BIT[card]
        self._table ^= BIT[card]
        return card

    def _allowed(self) -> CardSet:
        """The cards that the trick allows, whoever holds them."""
        if self.taken:
            return self._face_up if len(self.taken) < self.deal.tricks else 0
        return self._face_up & ~card_set(self._draws)

    def _after_trick(self) -> CardSet:
        """Makes the draw and turns cards up. Returns those that the next trick allows."""
        if self._draws and len(self.taken) == 1:
            self._pass_round(self._draws, 1)
        if self._covers:
            self._turn_up(sum(self._held))
        return self._allowed()

    def _turn_up(self, unplayed: CardSet) -> None:
        self._face_up = ALL_CARDS
        for top, under in self._covers.items():
            if BIT[top] & unplayed:
                self._face_up -= BIT[under]

    def _pass_round(self, cards: Sequence[Card], step: int) -> None:
        """In JARVIS's columns, the card that arrives takes the place of the one that leaves."""
        arriving = _arrivals(cards, step)
        for seat, card in enumerate(cards):
            self._held[seat] ^= BIT[card] | BIT[arriving[card]]
        self._covers = {arriving.get(a, a): arriving.get(b, b) for a, b in self._covers.items()}

    def _objection(self, card: Card) -> tuple[Message, Foul]:
        deal, bit, held = self.deal, BIT.get(card, 0), self._held[self.seat]
        player = deal.player(self.seat)
        if not bit:
            return say("foul.no-card", word=quoted(card)), "not-held"
        if self.over:
            return say("foul.after-last-trick", card=card), "not-held"
        if not bit & held:
            for seat, hand in enumerate(self._held):
                if bit & hand:
                    holder = deal.player(seat)
                    return say("foul.not-held", player=player, holder=holder, card=card), "not-held"
            return say(
                "foul.played" if bit & deal.deck else "foul.not-dealt", card=card
            ), "not-held"
        if not bit & self._face_up:
            return say("foul.face-down", player=player, card=card), "face-down"
        if card in self._draws and not self.taken:
            return say("foul.drawn", player=player, card=card), "draw"
        led = self.trick[0][0]
        cards, suit = cards_in(held & self._face_up & SUIT[led]), deal.edition.suit(led)
        return say("foul.follow", player=player, card=card, suit=suit, cards=cards), "must-follow"


def _arrivals(cards: Sequence[Card], step: int) -> dict[Card, Card]:
    """For the card that each seat passes, the one that it gets."""
    return {card: cards[(seat - step) % len(cards)] for seat, card in enumerate(cards)}


def seated(deal: Deal) -> Iterator[list[tuple[int, Card]]]:
    """The seat and card of each turn outside the piles, by the order of `played` alone."""
    leader, seats = deal.commander, deal.seats
    piles = {pile.trick: pile.winner for pile in deal.piles}
    for number, start in enumerate(range(0, len(deal.played), seats), 1):
        trick = deal.played[start : start + seats]
        if number not in piles:
            yield [((leader + turn) % seats, card) for turn, card in enumerate(trick)]
        leader = piles.get(number, leader + winning_turn(trick))


def winning_turn(trick: Sequence[Card]) -> int:
    """The place of the card that wins, or is winning so far."""
    return trick.index(DECK[(card_set(trick) & (_LED[trick[0]] | ROCKETS)).bit_length() - 1])

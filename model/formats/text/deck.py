"""The deck of a typed deal: which it is, and whether the hands hold it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from crew.model import terms
from crew.model.builder import Builder
from crew.model.cards import ALL_CARDS, UNKNOWN, Card, CardSet, card_set, cards_in, known_set
from crew.model.errors import DealError, Place
from crew.model.faults.table import dealt_twice
from crew.model.formats.checks import CHALLENGE, absent_cards
from crew.model.formats.text.layout import Hand
from crew.model.formats.text.sizes import usual_deck
from crew.model.language.message import Message, Seat, say
from crew.model.rebuilding.tricks import turns

# What `deck:` says: a word, or the cards.
Stated: TypeAlias = str | CardSet | None
UNLISTED_DECK = say("hand.deck-unlisted")


@dataclass
class Deck:
    """With `now`, the hands are those still held."""

    hands: Sequence[Hand]
    builder: Builder
    lines: Mapping[Place, int]
    now: bool

    def with_unknowns(self, stated: Stated) -> CardSet | None:
        """None for a smaller deck that is not listed: the deal must then name all its cards."""
        for hand in self.hands:
            if hand.rest:
                raise DealError(say("hand.rest-beside-unknown"), line=hand.line)
        if stated == "partial":
            self._check_cards(ALL_CARDS, [])
            if any(hand.fills for hand in self.hands):
                raise DealError(UNLISTED_DECK, line=self.lines["deck",])
            return None
        played, whole = self.builder.played, _whole(stated)
        if stated is None:
            seen = card_set(played) | card_set(card for hand in self.hands for card in hand.cards)
            whole = usual_deck(self.hands, seen, len(played) * self.now)
        self._check_played(whole)
        self._check_cards(whole, [])
        self.builder.unseen = cards_in(whole)
        return whole

    def _check_played(self, whole: CardSet) -> None:
        for index, card in enumerate(self.builder.played):
            if not card_set([card]) & whole:
                raise DealError(_not_in(whole, card), line=self.lines["played", index])

    def complete(self, stated: Stated) -> CardSet:
        """Fills in `*`, and refuses a deck with a card too many or too few."""
        whole, gone = _whole(stated), card_set(self.builder.played) if self.now else 0
        if self.now:
            self._check_played(whole)
        deck = gone | card_set(card for hand in self.hands for card in hand.cards)
        takers = [hand for hand in self.hands if hand.rest]
        if len(takers) > 1:
            raise DealError(say("hand.two-rests"), line=takers[1].line)
        absent = absent_cards(deck) if stated in (None, "partial") else cards_in(whole & ~deck)
        self._check_cards(whole, [] if takers or len(absent) > 5 else absent)
        if takers:
            takers[0].cards = cards_in(whole & ~deck)
            self._refuse_forgotten(takers[0], whole, now=bool(gone))
            return whole
        # With too few hands, the deal itself has the better message.
        if absent and stated != "partial" and len(self.hands) >= 3:
            line = min(self.hands, key=lambda hand: len(hand.cards)).line
            hint = None if isinstance(stated, int) else say("hint.partial-deck")
            # A smaller deck would then be another game.
            trick = (
                say("hint.trick-left-out") if gone and not len(absent) % len(self.hands) else None
            )
            error = DealError(say("fault.not-dealt", cards=absent), ("hands",), line=line)
            raise error.noting(trick, hint)
        return deck

    def _refuse_forgotten(self, taker: Hand, whole: CardSet, *, now: bool) -> None:
        """A card that is left out of a hand ends up in the rest, where nobody would look."""
        seats = len(self.hands)
        least = whole.bit_count() // seats + (-len(self.builder.played) // seats if now else 0)
        short = [hand for hand in self.hands if hand is not taker and len(hand.cards) < least]
        lacking = sum(least - len(hand.cards) for hand in short)
        if seats < 3 or not 1 <= lacking <= 5:
            return
        shown = set() if now else self._seen_with({self.hands.index(hand) for hand in short})
        likely = [card for card in taker.cards if card in shown]
        likely = likely if len(likely) >= lacking else taker.cards
        hint = say("hint.forgotten", cards=likely)
        if len(likely) != lacking:
            hint = say("hint.forgotten-among", count=lacking, cards=likely)
        sizes = [
            say("fault.hand-size", player=h.player, cards=terms.cards(len(h.cards))) for h in short
        ]
        rest = terms.cards(len(taker.cards))
        message = say("hand.forgotten", sizes=sizes, least=least, rest=rest, player=taker.player)
        raise DealError(message, ("hands",), line=short[0].line).noting(hint)

    def _seen_with(self, seats: set[int]) -> set[Card]:
        """The cards that the rest of the file has these seats pass or play."""
        builder, order = self.builder, []
        passed = builder.signal.cards if builder.signal else ()
        holder = next((seat for seat, hand in enumerate(self.hands) if "R4" in hand.cards), 0)
        with suppress(DealError):  # the hands come first
            leader, count = holder if builder.leader is None else builder.leader, len(self.hands)
            order = turns(builder.played, builder.players, builder.winners, leader, count)
        played = [(seat, card) for seat, card in order if card not in passed]
        return {card for seat, card in (*enumerate(passed), *played) if seat in seats}

    def _check_cards(self, whole: CardSet, absent: list[str]) -> None:
        holders: dict[Card, int] = {}
        for seat, hand in enumerate(self.hands):
            for card in hand.cards:
                if hand.covers and self.now and self._may_have_passed(seat, card):
                    continue  # its columns are as dealt, so the card may be listed again
                line = hand.lines[card]
                if (first := holders.get(card)) is not None:
                    other = self.hands[first]
                    twice = dealt_twice(card, Seat(first, other.name), Seat(seat, hand.name))
                    raise DealError(twice, line=line).noting(
                        say("hint.earlier-line", line=other.lines[card]) if first != seat else None,
                        say("fault.not-dealt", cards=absent) if absent else None,
                    )
                if not card_set([card]) & whole:
                    raise DealError(_not_in(whole, card), line=line)
                holders[card] = seat

    def named_cards(self) -> CardSet:
        builder = self.builder
        cards = [card for hand in self.hands for card in hand.cards]
        cards += [task.card for task in builder.tasks if task.card]
        cards += [shown.card for shown in builder.communications]
        cards += builder.signal.cards if builder.signal else ()
        return known_set([*cards, *builder.played, *builder.draws])

    def _may_have_passed(self, seat: int, card: Card) -> bool:
        rounds = self.builder.passes(len(self.hands))
        return any(cards[seat] in (card, UNKNOWN) for _, cards, _ in rounds)


def _whole(stated: Stated) -> CardSet:
    if isinstance(stated, int):
        return stated
    return CHALLENGE if stated == "challenge" else ALL_CARDS


def _not_in(deck: CardSet, card: Card) -> Message:
    return say("hand.not-in-challenge" if deck == CHALLENGE else "fault.not-in-deck", card=card)

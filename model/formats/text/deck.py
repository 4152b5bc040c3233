"""The deck of a typed deal: which it is, and whether the hands hold it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from crew.model.builder import Builder
from crew.model.cards import ALL_CARDS, UNKNOWN, Card, CardSet, card_set, cards_in, known_set
from crew.model.english import count_of, listing
from crew.model.errors import DealError, Place
from crew.model.formats.checks import CHALLENGE, absent_cards, on_line
from crew.model.formats.text.layout import Hand
from crew.model.formats.text.sizes import LIST_THE_DECK, usual_deck
from crew.model.rebuilding.tricks import turns

# What `deck:` says: a word, or the cards.
Stated: TypeAlias = str | CardSet | None
UNLISTED_DECK = f"with unknown cards, a smaller deck must {LIST_THE_DECK}"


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
            with on_line(hand.line):
                if hand.rest:
                    raise DealError(
                        "beside unknown cards, * does not say which cards this hand has; "
                        "write `?` here too"
                    )
        if stated == "partial":
            self._check_cards(ALL_CARDS, [])
            if any(hand.fills for hand in self.hands):
                with on_line(self.lines["deck",]):
                    raise DealError(UNLISTED_DECK)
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
                with on_line(self.lines["played", index]):
                    raise DealError(_not_in(whole, card))

    def complete(self, stated: Stated) -> CardSet:
        """Fills in `*`, and refuses a deck with a card too many or too few."""
        whole, gone = _whole(stated), card_set(self.builder.played) if self.now else 0
        if self.now:
            self._check_played(whole)
        deck = gone | card_set(card for hand in self.hands for card in hand.cards)
        takers = [hand for hand in self.hands if hand.rest]
        if len(takers) > 1:
            with on_line(takers[1].line):
                raise DealError("only one hand can be *, the rest of the deck")
        absent = absent_cards(deck) if stated in (None, "partial") else cards_in(whole & ~deck)
        self._check_cards(whole, [] if takers or len(absent) > 5 else absent)
        if takers:
            takers[0].cards = cards_in(whole & ~deck)
            self._refuse_forgotten(takers[0], whole, now=bool(gone))
            return whole
        # With too few hands, the deal itself has the better message.
        if absent and stated != "partial" and len(self.hands) >= 3:
            with on_line(min(self.hands, key=lambda hand: len(hand.cards)).line):
                fault = f"{listing(absent)} {'is' if len(absent) == 1 else 'are'} in nobody's hand"
                hint = "; for a smaller deck, add the line `deck: partial`"
                raise DealError(fault + hint * (not isinstance(stated, int)), ("hands",))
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
        sizes = listing(f"{h.name} has {count_of(len(h.cards), 'card')}" for h in short)
        which = "the forgotten card is" if lacking == 1 else "the forgotten cards are"
        with on_line(short[0].line):
            raise DealError(
                f"the hands are uneven: {sizes}, not {least}, which leaves {len(taker.cards)} for "
                f"{taker.name}; {which} "
                f"{'likely' if len(likely) == lacking else 'among'} {' '.join(likely)}",
                ("hands",),
            )

    def _seen_with(self, seats: set[int]) -> set[Card]:
        """The cards that the rest of the file has these seats pass or play."""
        builder, order = self.builder, []
        passed = builder.signal.cards if builder.signal else ()
        holder = next((seat for seat, hand in enumerate(self.hands) if "R4" in hand.cards), 0)
        with suppress(DealError):  # the hands come first
            leader, count = holder if builder.leader is None else builder.leader, len(self.hands)
            order = turns(builder.played, builder.players, builder.winners, leader, count, str)
        played = [(seat, card) for seat, card in order if card not in passed]
        return {card for seat, card in (*enumerate(passed), *played) if seat in seats}

    def _check_cards(self, whole: CardSet, absent: list[str]) -> None:
        holders: dict[str, Hand] = {}
        for seat, hand in enumerate(self.hands):
            for card in hand.cards:
                if hand.covers and self.now and self._may_have_passed(seat, card):
                    continue  # its columns are as dealt, so the card may be listed again
                if first := holders.get(card):
                    message = f"{card} is dealt twice, to {hand.name}"
                    if first is not hand:
                        message += f" and to {first.name} on line {first.lines[card]}"
                    message += f" (not dealt: {' '.join(absent)})" if absent else ""
                elif not card_set([card]) & whole:
                    message = _not_in(whole, card)
                else:
                    holders[card] = hand
                    continue
                with on_line(hand.lines[card]):
                    raise DealError(message)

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


def _not_in(deck: CardSet, card: Card) -> str:
    if deck == CHALLENGE:
        return f"Challenge for Three is played without {card}"
    return f"{card} is not in the deck"

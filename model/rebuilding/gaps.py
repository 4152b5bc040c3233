"""The hands as dealt, as far as they follow from a record with unknown cards or piles."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from crew.model.builder import Builder
from crew.model.cards import UNKNOWN, Card
from crew.model.errors import DealError
from crew.model.language.message import say
from crew.model.rebuilding.held import Hands, HeldHands
from crew.model.rebuilding.tricks import Turn, seat_dealt_r4

# Gives the hands that state no size as many unknown cards as they lack.
Filler: TypeAlias = Callable[[list[list[Card]]], None]


def has_gaps(builder: Builder, held: Hands) -> bool:
    """Whether the hands as dealt cannot be worked out in full."""
    passed = [cards for _, cards, _ in builder.passes(len(held))]
    unknown = any(UNKNOWN in cards for cards in (*held, *passed, builder.covers.values()))
    return unknown or any(builder.players[n * len(held) - 1] is None for n in builder.winners)


def dealt_in_columns(covers: Sequence[tuple[Card, Card]], drawn_in: Card | None) -> list[Card]:
    """The card that the draw brought into a column stands for the unknown one that it took."""
    return [
        card for top, under in covers for card in (top, UNKNOWN if under == drawn_in else under)
    ]


def drawn_by(seat: int, seats: int, builder: Builder) -> Card | None:
    return builder.draws[seat - 1] if len(builder.draws) == seats else None


class HeldWithGaps(HeldHands):
    """`dummy` is JARVIS's seat if its entry in the builder is its hand as dealt."""

    def __init__(
        self,
        builder: Builder,
        *,
        dummy: int | None = None,
        fill: Filler | None = None,
        json: bool = False,
    ) -> None:
        super().__init__(builder, json=json)
        self.piles, self.dummy, self.fill = len(builder.piles), dummy, fill
        self.assumed = self.assumed and not self.piles

    def _still_held(self) -> Hands:
        return [() if seat == self.dummy else hand for seat, hand in enumerate(self.held)]

    def _leaders(self) -> Sequence[int]:
        """Sizes and suits cannot tell the leader here, as they may with every card known."""
        seat = seat_dealt_r4(self.builder, self._still_held())
        if seat is None:
            raise DealError(say("rebuild.leader-unknown"), ("leader",)).noting(
                say("hint.leader", json=self.json)
            )
        return [seat]

    def _dealt(self, order: Sequence[Turn]) -> list[list[Card]]:
        hands = [[*hand, *[UNKNOWN] * self.piles] for hand in self._put_back(order)]
        jarvis = self.dummy
        if jarvis is not None:
            hands[jarvis] = list(self.held[jarvis])
        elif self.builder.covers:
            jarvis = self._find_jarvis(hands)
            hands[jarvis] = self._columns(jarvis, hands[jarvis])
        if self.fill:
            self.fill(hands)
        for what, cards, step in reversed(self.passes):
            for giver, card in enumerate(cards):
                if (taker := (giver + step) % self.seats) != jarvis:
                    self._take_back(hands[taker], card, what, giver, taker)
            for giver, card in enumerate(cards):
                if giver != jarvis:
                    hands[giver].append(card)
        return hands

    def _take_back(self, hand: list[Card], card: Card, what: str, giver: int, taker: int) -> None:
        if card == UNKNOWN:
            self._forget_doubtful(hand, what, giver, taker)
        elif card not in hand and UNKNOWN in hand:
            card = UNKNOWN
        self._remove_passed(hand, card, what, giver, taker)

    def _forget_doubtful(self, hand: list[Card], what: str, giver: int, taker: int) -> None:
        """Any card of this hand may be the one that arrived. `played` still tells of its own."""
        for at, card in enumerate(hand):
            sure = card[0] == "R" if what == "distress" else card in self.played[: self.seats]
            if card == UNKNOWN or sure:
                continue
            if card in self.held[taker]:
                raise DealError(
                    say(
                        "rebuild.dealt-or-passed",
                        card=card,
                        giver=self._name(giver),
                        taker=self._name(taker),
                    ),
                    (what,),
                )
            hand[at] = UNKNOWN

    def _find_jarvis(self, hands: Hands) -> int:
        covers = self.builder.covers
        moved = {card for _, cards, _ in self.passes for card in cards}
        # The tops come first, since an unknown draw may have taken any card under them.
        for card in (*covers, *covers.values()):
            for seat, hand in enumerate(hands):
                if card in hand and card not in moved and card != UNKNOWN:
                    return seat
        dummy = self.builder.edition.dummy_name
        raise DealError(say("rebuild.no-dummy", dummy=dummy), ("covers",))

    def _columns(self, jarvis: int, hand: Sequence[Card]) -> list[Card]:
        """JARVIS's hand as dealt. `hand` is what it holds and has played."""
        dealt = dealt_in_columns(
            list(self.builder.covers.items()), drawn_by(jarvis, self.seats, self.builder)
        )
        loose = set(hand)
        for what, cards, step in reversed(self.passes):
            loose.discard(cards[(jarvis - step) % self.seats])
            if what == "distress":
                loose.add(cards[jarvis])
        loose -= {*dealt, UNKNOWN}
        if len(hand) == len(dealt):
            # A card that it has played may have lain under any top.
            loose.intersection_update(self.held[jarvis])
        if len(dealt) + len(loose) != len(hand):
            raise DealError(say("rebuild.columns-misfit"), ("covers",))
        return [*dealt, *loose]

"""The hands as dealt, worked out from the cards played and the cards still held."""

from collections.abc import Sequence
from contextlib import suppress

from crew.model.builder import Builder
from crew.model.cards import Card, card_set
from crew.model.deal import Deal
from crew.model.errors import DealError, IllegalPlay
from crew.model.faults.values import check_seat
from crew.model.language.message import Message, Seat, say
from crew.model.position import Position
from crew.model.rebuilding.tricks import Turn, check_players, turns
from crew.model.record import unnamed

Hands = Sequence[Sequence[Card]]


def columns_as_dealt(builder: Builder) -> Message:
    return say("hint.columns-as-dealt", dummy=builder.edition.dummy_name)


def still_held(dealt: Sequence[Card], seat: int, seats: int, builder: Builder) -> list[Card]:
    """What is left of the hand that `seat` was dealt."""
    hand = list(dealt)
    for _, cards, step in builder.passes(seats):
        hand = [cards[(seat - step) % seats] if card == cards[seat] else card for card in hand]
    return [card for card in hand if card not in builder.played]


def looks_held(hands: Hands, played: Sequence[Card]) -> bool:
    """Whether hands that are given as dealt lack most of the cards played from them."""
    return bool(played) and 2 * len(set(played).difference(*hands)) > len(played)


def refuse_held(deal: Deal, hint: Message) -> None:
    """Such hands pass for a smaller deck, but nobody means a whole trick of undealt cards."""
    if len(deal.played) >= deal.seats and not card_set(deal.played) & deal.deck:
        raise DealError(say("rebuild.none-dealt"), ("played",)).noting(hint)


def _is_legal(deal: Deal) -> bool:
    try:
        Position(deal).play_all(deal.played)
    except IllegalPlay:
        return False
    return True


class HeldHands:
    """For a builder whose hands are the cards still held. `json` says how its hints are written."""

    def __init__(self, builder: Builder, *, json: bool = False) -> None:
        self.builder, self.held, self.seats = builder, builder.hands, builder.seats
        self.played, self.players = builder.played, builder.players
        self.passes = list(builder.passes(self.seats))
        self.assumed, self.json = None in self.players, json

    def deal(self) -> Deal:
        """The one deal that leaves these cards held."""
        if not 3 <= self.seats <= 5:
            return self.builder.deal()
        self._check_cards()
        leader = self.builder.leader
        if leader is not None:
            check_seat(self.seats, leader, "leader", ("leader",))
            return self._led_by(leader)
        deals, faults = [], []
        for seat in self._leaders():
            try:
                deals.append(self._led_by(seat))
            except DealError as fault:
                faults.append(fault)
        if not deals:
            # A wrong leader upsets the hands, so any other fault is the real one.
            upset = [("hands",), ("covers",), ("distress",), ("draws",)]
            raise min(faults, key=lambda fault: fault.place[:1] in upset)
        # With one leader left, an illegal card is for the referee to name.
        legal = deals if len(deals) == 1 else [deal for deal in deals if _is_legal(deal)]
        if len(legal) == 1:
            return legal[0]
        hint = say("hint.leader", json=self.json)
        if legal:
            leaders = [self._name(deal.commander) for deal in legal]
            raise DealError(say("rebuild.leader-unclear", players=leaders), ("played",)).noting(
                hint
            )
        raise DealError(say("rebuild.no-legal-leader"), ("played",)).noting(hint, self._hint())

    def _hint(self) -> Message | None:
        return say("hint.order", json=self.json) if self.assumed else None

    def _name(self, seat: int) -> Seat:
        names = self.builder.names
        return Seat(seat, names[seat][:40] if len(names) == self.seats else unnamed(seat))

    def _still_held(self) -> Hands:
        return self.held

    def _check_cards(self) -> None:
        check_players(self.players, self.seats)
        holders = {card: seat for seat, hand in enumerate(self._still_held()) for card in hand}
        for index, card in enumerate(self.played):
            if card in holders:
                raise DealError(
                    say("rebuild.still-held", card=card, player=self._name(holders[card])),
                    ("played", index),
                )
            if card in self.played[:index]:
                raise DealError(say("rebuild.played-twice", card=card), ("played", index))
        if self.builder.past_draw(self.seats) and not self.builder.draws:
            raise DealError(say("rebuild.draws-unstated", json=self.json), ("played",))

    def _leaders(self) -> Sequence[int]:
        """The seats that, had they led, would have been dealt R4."""
        seats = range(self.seats)
        draws = [cards for what, cards, _ in self.passes if what == "draws"]
        if draws and "R4" in draws[0]:
            return [draws[0].index("R4")]
        if "R4" not in self.played:
            return [seat for seat in seats if "R4" in self.held[seat]] or seats
        index = self.played.index("R4")
        if (player := self.players[index]) is not None:
            return [player]
        leaders = [seat for seat in seats if self._keeps_r4(seat)]
        if not leaders:
            title = self.builder.edition.commander_term
            raise DealError(say("rebuild.r4-not-leaders"), ("played", index)).noting(
                self._hint(), say("hint.other-commander", commander=title, json=self.json)
            )
        return leaders

    def _keeps_r4(self, leader: int) -> bool:
        """Whether R4 is played by `leader`, if that seat led the first trick."""
        upto = (self.played.index("R4") // self.seats + 1) * self.seats
        with suppress(DealError):  # the names of a trick may not fit this leader
            return (leader, "R4") in self._turns(leader, upto)
        return False

    def _turns(self, leader: int, upto: int) -> list[Turn]:
        cards, players = self.played[:upto], self.players[:upto]
        return turns(cards, players, self.builder.winners, leader, self.seats, self._name)

    def _put_back(self, order: Sequence[Turn]) -> list[list[Card]]:
        return [[*hand, *(c for s, c in order if s == at)] for at, hand in enumerate(self.held)]

    def _dealt(self, order: Sequence[Turn]) -> list[list[Card]]:
        hands = self._put_back(order)
        for what, cards, step in reversed(self.passes):
            for giver, card in enumerate(cards):
                taker = (giver + step) % self.seats
                self._remove_passed(hands[taker], card, what, giver, taker)
            for hand, card in zip(hands, cards, strict=True):
                hand.append(card)
        return hands

    def _remove_passed(
        self, hand: list[Card], card: Card, what: str, giver: int, taker: int
    ) -> None:
        if card not in hand:
            message = say(
                "rebuild.never-arrived", card=card, giver=self._name(giver), taker=self._name(taker)
            )
            raise DealError(message, (what,)).noting(self._hint())
        hand.remove(card)

    def _led_by(self, leader: int) -> Deal:
        order = self._turns(leader, len(self.played))
        hands = self._dealt(order)
        played = [card for _, card in order]
        try:
            return self.builder.deal(
                hands=hands, leader=leader, played=played, order_assumed=self.assumed
            )
        except DealError as error:
            if error.place[:1] == ("covers",):
                raise error.noting(columns_as_dealt(self.builder), self._hint()) from None
            if error.place[:1] == ("hands",):
                raise error.noting(say("hint.put-back")) from None
            raise

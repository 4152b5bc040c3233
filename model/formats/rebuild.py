"""The hands as dealt, worked out from the cards played and the cards still held."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from crew.model.cards import INDEX, Card
from crew.model.deal import Deal
from crew.model.english import listing
from crew.model.errors import DealError, IllegalPlay
from crew.model.missions.editions import DEFAULT, edition_of
from crew.model.missions.logbooks import logbook_page
from crew.model.missions.special_rules import special_rule
from crew.model.position import Position
from crew.model.setup import Signal

Hands = Sequence[Sequence[Card]]
Fields = Mapping[str, Any]

COLUMNS_AS_DEALT = "give JARVIS's columns as they were dealt, with the cards that it has played"


def rebuild(held: Hands, fields: Fields) -> Deal:
    """The one deal that leaves `held` after `played`. `fields` are the rest of the `Deal`."""
    return _Record(held, fields).deal()


def still_held(dealt: Sequence[Card], seat: int, seats: int, fields: Fields) -> list[Card]:
    """What is left of the hand that `seat` was dealt."""
    hand = list(dealt)
    for _, cards, step in _passes(fields, seats):
        hand = [cards[(seat - step) % seats] if card == cards[seat] else card for card in hand]
    return [card for card in hand if card not in fields.get("played", ())]


def looks_held(hands: Hands, played: Sequence[Card]) -> bool:
    """Whether hands that are given as dealt lack most of the cards played from them."""
    return bool(played) and 2 * len(set(played).difference(*hands)) > len(played)


def refuse_held(deal: Deal, hint: str) -> None:
    """Such hands pass for a smaller deck, but nobody means a whole trick of undealt cards."""
    if len(deal.played) >= deal.seats and all(set(deal.played).isdisjoint(h) for h in deal.hands):
        raise DealError(f"none of the played cards is in a hand; {hint}", ("played",))


def _passes(fields: Fields, seats: int) -> Iterator[tuple[str, Sequence[Card], int]]:
    """The rounds of passing so far. `Deal` refuses those of the wrong shape."""
    signal, draws = fields.get("distress"), fields.get("draws", ())
    if isinstance(signal, Signal) and len(signal.cards) == seats:
        yield "distress", signal.cards, signal.step
    if len(draws) == seats <= len(fields.get("played", ())) and _has_draw(fields):
        yield "draws", draws, 1


def _has_draw(fields: Fields) -> bool:
    with suppress(DealError):  # `Deal` refuses a mission that does not exist
        page = logbook_page(fields.get("game", DEFAULT.name), fields.get("mission"))
        return special_rule(page.special).draw
    return False


def _winner(trick: Sequence[Card]) -> int:
    return trick.index(max((c for c in trick if c[0] in (trick[0][0], "R")), key=INDEX.__getitem__))


def _is_legal(deal: Deal) -> bool:
    try:
        Position(deal).play_all(deal.played)
    except IllegalPlay:
        return False
    return True


class _Record:
    def __init__(self, held: Hands, fields: Fields) -> None:
        self.held, self.fields, self.seats = held, fields, len(held)
        self.played: Sequence[Card] = fields.get("played", ())

    def deal(self) -> Deal:
        if not 3 <= self.seats <= 5:
            return Deal(tuple(map(tuple, self.held)), **self.fields)
        self._check_record()
        leader = self.fields.get("leader")
        if leader is not None:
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
        if legal:
            cause = f"{listing(self._name(deal.commander) for deal in legal)} could each have led"
        else:
            cause = "a card is played against the rules, whoever led"
        raise DealError(f"{cause} the first trick; say who did with `leader:`", ("played",))

    def _name(self, seat: int) -> str:
        names = self.fields.get("names", ())
        return str(names[seat][:40]) if len(names) == self.seats else f"Player {seat + 1}"

    def _check_record(self) -> None:
        holders = {card: seat for seat, hand in enumerate(self.held) for card in hand}
        for index, card in enumerate(self.played):
            if card in holders:
                message = f"{card} is played, yet {self._name(holders[card])} still holds it"
                raise DealError(message, ("played", index))
            if card in self.played[:index]:
                raise DealError(f"{card} is played twice", ("played", index))
        drawn = _has_draw(self.fields) and len(self.played) >= self.seats
        if drawn and not self.fields.get("draws"):
            message = "cards change hands after trick 1, so state them with `draws:`"
            raise DealError(message, ("played",))

    def _leaders(self) -> Sequence[int]:
        """The seats that, had they led, would have been dealt R4."""
        seats = range(self.seats)
        draws = [cards for what, cards, _ in _passes(self.fields, self.seats) if what == "draws"]
        if draws and "R4" in draws[0]:
            return [draws[0].index("R4")]
        if "R4" not in self.played:
            return [seat for seat in seats if "R4" in self.held[seat]] or seats
        if "R4" not in self._with_played(0)[0]:
            title = edition_of(self.fields.get("game", DEFAULT.name)).commander
            raise DealError(
                "R4 is not played by whoever led the first trick; list each trick in the order "
                f"played, or name another {title} with `leader:`",
                ("played", self.played.index("R4")),
            )
        return seats

    def _with_played(self, leader: int) -> list[list[Card]]:
        hands = [list(hand) for hand in self.held]
        for start in range(0, len(self.played), self.seats):
            trick = self.played[start : start + self.seats]
            for turn, card in enumerate(trick):
                hands[(leader + turn) % self.seats].append(card)
            leader += _winner(trick)
        return hands

    def _led_by(self, leader: int) -> Deal:
        hands = self._with_played(leader)
        for what, cards, step in reversed(list(_passes(self.fields, self.seats))):
            for seat, card in enumerate(cards):
                taker = (seat + step) % self.seats
                if card not in hands[taker]:
                    raise DealError(
                        f"{card} goes from {self._name(seat)} to {self._name(taker)}, "
                        "who neither holds it nor has played it",
                        (what,),
                    )
                hands[taker].remove(card)
            for hand, card in zip(hands, cards, strict=True):
                hand.append(card)
        try:
            return Deal(tuple(map(tuple, hands)), **{**self.fields, "leader": leader})
        except DealError as error:
            if error.place[:1] == ("covers",):
                raise DealError(f"{error}; {COLUMNS_AS_DEALT}", error.place) from None
            if error.place[:1] == ("hands",):
                raise DealError(f"with the played cards put back, {error}", error.place) from None
            raise

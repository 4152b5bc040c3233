"""The `played` list of a JSON deal, and the hands and the order that follow from it."""

from contextlib import suppress
from typing import Any, NamedTuple

from crew.model import terms
from crew.model.builder import Builder
from crew.model.cards import BIT, UNKNOWN, Card, CardSet, cards_in, known_set
from crew.model.deal import Deal
from crew.model.errors import DealError, Place
from crew.model.events import Played
from crew.model.faults.values import check_seat
from crew.model.formats.json_values import each, read_card, read_cards, read_object, read_seat
from crew.model.language.message import say
from crew.model.rebuilding.gaps import HeldWithGaps, has_gaps
from crew.model.rebuilding.held import HeldHands, looks_held, refuse_held
from crew.model.rebuilding.tricks import as_typed, in_playing_order

_HELD_HINT = say("hint.held", json=True)


class PlayList(NamedTuple):
    """The entries of the list. Bare cards alone make one."""

    entries: tuple[Played, ...]
    bare: bool = False

    def check_piles(self, seats: int) -> None:
        """Refuses a pile that is not one whole trick."""
        before = 0
        for number, entry in enumerate(self.entries):
            if (winner := entry.winner) is not None:
                place, (tricks, on_table) = ("played", number), divmod(before, seats)
                if on_table:
                    message = say(
                        "json.trick-unfinished",
                        trick=tricks + 1,
                        cards=terms.cards(on_table),
                        hands=seats,
                    )
                    raise DealError(message, place)
                if len(entry.cards) != seats:
                    raise DealError(
                        say("json.pile-size", hands=seats, count=len(entry.cards)), place
                    )
                check_seat(seats, winner, "winner", (*place, "winner"))
            before += len(entry.cards)

    def place_of(self, place: Place) -> Place:
        """A deal counts the cards played, while a pile is one entry here."""
        match place:
            case ("played", int(index)) if not self.bare:
                numbers = [at for at, entry in enumerate(self.entries) for _ in entry.cards]
                return ("played", numbers[index])
        return place


def read_played(value: Any, place: Place) -> PlayList:
    with suppress(TypeError):
        if type(value) is list and all(map(BIT.__contains__, value)):
            return PlayList((Played(tuple(value)),), bare=True)
    return PlayList(each(_entry)(value, place))


def _entry(value: object, place: Place) -> Played:
    if not isinstance(value, dict):
        return Played((read_card(value, place),))
    if "cards" in value or "winner" in value:
        fields = read_object(value, place, ["cards", "winner"])
        cards = read_cards(fields["cards"], (*place, "cards"))
        return Played(cards, winner=read_seat(fields["winner"], (*place, "winner")))
    fields = read_object(value, place, ["seat", "card"])
    seat = read_seat(fields["seat"], (*place, "seat"))
    return Played((read_card(fields["card"], (*place, "card")),), (seat,))


def worked_out(key: str, hands: list[list[Card]], fields: dict[str, Any]) -> Deal:
    """The deal whose `hands` stood under `key`. JSON has all but the play filed by kind already."""
    deck, play = fields.pop("deck", 0), fields.pop("played", PlayList(()))
    builder = Builder(hands=tuple(map(tuple, hands)), **fields)
    if play.entries and 3 <= len(hands) <= 5:  # or else the hands are refused
        play.check_piles(len(hands))
        builder.add(*play.entries)
    try:
        if deck:
            _name_the_deck(builder, deck, key)
        deal = _dealt(builder) if key == "hands" else _rebuilt(builder)
    except DealError as error:
        if error.place[:1] != ("unseen",):
            raise error.at(play.place_of(error.place)) from None
        hint = _HELD_HINT if builder.played and key == "hands" and not deck else None
        raise error.at(("deck",)).noting(hint) from None
    if deck and deal.deck != deck:
        raise DealError(
            say("fault.deck-size", count=deal.deck.bit_count(), deck=deck.bit_count()), ("deck",)
        )
    return deal


def _name_the_deck(builder: Builder, deck: CardSet, key: str) -> None:
    for seat, hand in enumerate(builder.hands):
        if strays := cards_in(known_set(hand) & ~deck):
            raise DealError(say("fault.not-in-deck", card=strays[0]), (key, seat))
    builder.unseen = cards_in(deck)


def _dealt(builder: Builder) -> Deal:
    if not builder.played and not builder.draws:
        return builder.deal()
    hands = builder.hands
    suspect = looks_held(hands, builder.played) and not any(UNKNOWN in hand for hand in hands)
    try:
        deal = as_typed(builder)
    except DealError as error:
        raise error.noting(_HELD_HINT if suspect else None) from None
    if suspect:
        refuse_held(deal, _HELD_HINT)
    return in_playing_order(deal, builder)


def _rebuilt(builder: Builder) -> Deal:
    rebuild = HeldWithGaps if has_gaps(builder, builder.hands) else HeldHands
    try:
        return rebuild(builder, json=True).deal()
    except DealError as error:
        if error.place[:1] == ("hands",):
            raise error.at(("held", *error.place[1:])) from None
        raise

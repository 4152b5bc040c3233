"""The `played` list of a JSON deal: cards, cards with their seats, and piles."""

from contextlib import suppress
from typing import Any, NamedTuple

from crew.model.cards import BIT, Card
from crew.model.english import count_of
from crew.model.errors import DealError, Place
from crew.model.formats.json_values import each, read_card, read_cards, read_object, read_seat
from crew.model.formats.tricks import Players, Winners


class _Entry(NamedTuple):
    cards: tuple[Card, ...]
    player: int | None = None
    winner: int | None = None  # of a pile


class Play(NamedTuple):
    """A list that has more than bare cards."""

    entries: tuple[_Entry, ...]

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for entry in self.entries for card in entry.cards)

    @property
    def players(self) -> Players:
        return [entry.player for entry in self.entries for _ in entry.cards]

    def winners(self, seats: int) -> Winners:
        """Refuses a pile that is not one whole trick."""
        if not 3 <= seats <= 5:
            return {}  # `Deal` refuses the hands
        found, before = {}, 0
        for number, (cards, _, winner) in enumerate(self.entries):
            if winner is not None:
                place, (tricks, on_table) = ("played", number), divmod(before, seats)
                if on_table:
                    trick = f"trick {tricks + 1} has {count_of(on_table, 'card')}, not {seats}"
                    raise DealError(f"{trick}, yet a pile follows it", place)
                if len(cards) != seats:
                    raise DealError(f"a pile has {seats} cards, not {len(cards)}", place)
                if not 0 <= winner < seats:
                    message = f"the winner is seat {winner}, but the seats are 0 to {seats - 1}"
                    raise DealError(message, (*place, "winner"))
                found[tricks + 1] = winner
            before += len(cards)
        return found

    def place_of(self, place: Place) -> Place:
        """A deal counts the cards played, while a pile is one entry here."""
        match place:
            case ("played", int(index)):
                numbers = [at for at, entry in enumerate(self.entries) for _ in entry.cards]
                return ("played", numbers[index])
        return place


def read_played(value: Any, place: Place) -> tuple[Card, ...] | Play:
    with suppress(TypeError):
        if type(value) is list and all(map(BIT.__contains__, value)):
            return tuple(value)
    return Play(each(_entry)(value, place))


def _entry(value: object, place: Place) -> _Entry:
    if not isinstance(value, dict):
        return _Entry((read_card(value, place),))
    if "cards" in value or "winner" in value:
        fields = read_object(value, place, ["cards", "winner"])
        cards = read_cards(fields["cards"], (*place, "cards"))
        return _Entry(cards, winner=read_seat(fields["winner"], (*place, "winner")))
    fields = read_object(value, place, ["seat", "card"])
    seat = read_seat(fields["seat"], (*place, "seat"))
    return _Entry((read_card(fields["card"], (*place, "card")),), seat)

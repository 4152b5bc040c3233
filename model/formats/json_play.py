"""The `played` list of a JSON deal: cards, cards with their seats, and piles."""

from contextlib import suppress
from typing import Any, NamedTuple

from crew.model.cards import BIT
from crew.model.english import count_of
from crew.model.errors import DealError, Place
from crew.model.events import Played
from crew.model.formats.json_values import each, read_card, read_cards, read_object, read_seat


class Play(NamedTuple):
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
                    trick = f"trick {tricks + 1} has {count_of(on_table, 'card')}, not {seats}"
                    raise DealError(f"{trick}, yet a pile follows it", place)
                if len(entry.cards) != seats:
                    raise DealError(f"a pile has {seats} cards, not {len(entry.cards)}", place)
                if not 0 <= winner < seats:
                    message = f"the winner is seat {winner}, but the seats are 0 to {seats - 1}"
                    raise DealError(message, (*place, "winner"))
            before += len(entry.cards)

    def place_of(self, place: Place) -> Place:
        """A deal counts the cards played, while a pile is one entry here."""
        match place:
            case ("played", int(index)) if not self.bare:
                numbers = [at for at, entry in enumerate(self.entries) for _ in entry.cards]
                return ("played", numbers[index])
        return place


def read_played(value: Any, place: Place) -> Play:
    with suppress(TypeError):
        if type(value) is list and all(map(BIT.__contains__, value)):
            return Play((Played(tuple(value)),), bare=True)
    return Play(each(_entry)(value, place))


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

"""The table after each event of a game, with open and hidden hands alike.

A card is shown only where all deals that fit have it. Any other is "?".
"""

from collections.abc import Iterator
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

from crew.model.answers import Ruling
from crew.model.cards import BIT, UNKNOWN, Card, CardSet, card_set, cards_in
from crew.model.events import Drawn, Event, Passed, Played, events_of
from crew.model.hidden.knowledge import Knowledge
from crew.model.hidden.routes import Spot
from crew.model.hidden.statements import covered_columns
from crew.model.record import Record
from crew.model.setup import Communication, Pile


class Scene(NamedTuple):
    """`hands`, `won` and `table` have an entry for each seat."""

    event: Event | None  # the latest; None is the deal
    trick: int  # to which it belongs
    hands: list[list[Card]]
    columns: list[tuple[Card | None, Card | None]]  # the card on top, and the one under it
    face_down: list[Card]
    won: list[int]
    tasks: list[str]  # the state of each
    fallen: int
    shown: list[Communication]  # those that are still held
    table: list[Card | None]
    seat: int | None = None  # who has just played, or won a pile
    leader: int | None = None
    winner: int | None = None


def scenes(fits: Knowledge, ruling: Ruling | None) -> Iterator[Scene]:
    """From the deal to the last card that `ruling` accepted. Passes and draws move all at once."""
    table, last = _Table(fits, ruling), fits.known.seats - 1
    yield table.scene(None)
    for event in events_of(_record(fits, ruling)):
        match event:
            case Played():
                yield table.play(event)
            case Communication():
                table.shown.append(event)
                yield table.scene(event)
            case Passed(seat) | Drawn(seat) if seat == last:
                table.reach("first" if isinstance(event, Passed) else "later")
                yield table.scene(event)


def _record(fits: Knowledge, ruling: Ruling | None) -> Record:
    stated = {each.name: getattr(fits.known, each.name) for each in fields(Record)}
    tricks = enumerate(ruling.tricks if ruling else (), 1)
    seen: dict[str, Any] = {
        "played": ruling.cards if ruling else (),
        "communications": ruling.communications if ruling else (),
        "piles": [Pile(number, trick.winner) for number, trick in tricks if trick.pile],
        "draws": fits.known.draws if ruling and ruling.trick > 1 else (),
    }
    return Record(**stated | seen)


class _Table:
    def __init__(self, fits: Knowledge, ruling: Ruling | None) -> None:
        self._fits, self._deal, self._ruling = fits, fits.known, ruling
        self._sizes = [len(hand) for hand in self._deal.hands]
        self._won, self._leader = [0] * self._deal.seats, self._deal.commander
        self._states: list[str] = ["open"] * len(self._deal.tasks)
        self._lying: list[Card | None] = [None] * self._deal.seats
        self._gone: CardSet = 0
        self._taken: CardSet = 0  # the cards of the finished tricks
        self.shown: list[Communication] = []
        self.reach("dealt")

    def reach(self, stage: str) -> None:
        """`stage` is a field of a route."""
        self._passed = stage != "dealt"
        self._spots = self._fits.whereabouts(attrgetter(stage))
        self._seats = self._fits.whereabouts(attrgetter(f"{stage}.seat"))

    def play(self, event: Played) -> Scene:
        seats, leader, trick = self._deal.seats, self._leader, sum(self._won) + 1
        start = leader + self._gone.bit_count() % seats
        players = [(start + turn) % seats for turn in range(len(event.cards))]
        for seat in players:
            self._sizes[seat] -= 1
        if event.winner is None:
            self._lying[players[0]] = event.cards[0]
        self._gone |= card_set(event.cards)
        lying, winner = self._lying[:], None
        if self._ruling and self._gone.bit_count() == trick * seats:
            self._leader = winner = self._ruling.tricks[trick - 1].winner
            self._won[winner] += 1
            self._taken, self._lying = self._gone, [None] * seats
            self._states = [
                t.state if (t.trick or 0) <= trick else "open" for t in self._ruling.tasks
            ]
        seat = players[0] if event.winner is None else event.winner
        scene = self.scene(event)
        return scene._replace(trick=trick, table=lying, seat=seat, leader=leader, winner=winner)

    def scene(self, event: Event | None) -> Scene:
        known = [cards_in(self._seats[seat][0] & ~self._gone) for seat in range(self._deal.seats)]
        columns, covered = dict(self._columns()), covered_columns(self._deal, ~self._taken)
        return Scene(
            event,
            sum(self._won) + 1,
            [h + [UNKNOWN] * (size - len(h)) for h, size in zip(known, self._sizes, strict=True)],
            [*columns.values()],
            [under for top, (_, under) in columns.items() if under and top in covered],
            self._won[:],
            self._states,
            self._gone.bit_count(),
            [each for each in self.shown if each.card in known[each.seat]],
            [None] * self._deal.seats,
        )

    def _columns(self) -> Iterator[tuple[Card, tuple[Card | None, Card | None]]]:
        """Each by the card that was dealt on top."""
        deal, jarvis, signal = self._deal, self._deal.jarvis, self._deal.signal
        if jarvis is None:
            return
        for dealt in cards_in(deal.held[jarvis]):
            if dealt not in deal.covers and dealt in deal.covers.values():
                continue
            top = dealt
            if self._passed and signal and signal.cards[jarvis] == dealt:
                top = signal.cards[(jarvis - signal.step) % deal.seats]
            sure, maybe = self._spots.get(Spot(jarvis, dealt), (0, 0))
            under = (cards_in(sure) or [UNKNOWN])[0] if maybe & ~self._gone else None
            yield dealt, (None if BIT[top] & self._gone else top, under)

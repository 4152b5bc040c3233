"""What a survey asks, and the record of one deal. This part runs in the workers."""

import json
from dataclasses import asdict, dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple
from zlib import crc32

from crew.cli.runs.survey.hidden import Bot
from crew.cli.runs.survey.measure import Row, make_deal, measure
from crew.model.cards import DECK, card_set
from crew.model.deal import Deal
from crew.model.errors import DealError, quoted
from crew.model.formats.json_writer import Json
from crew.model.formats.text.languages import understood
from crew.model.formats.text.lexer import split
from crew.model.formats.text.objectives import read_objective
from crew.model.formats.text.players import DUMMIES, Players, default_names
from crew.model.language.message import say
from crew.model.setup import HouseRule

_COMMANDER = ("commander", "the commander", "captain", "the captain")


class DealKey(NamedTuple):
    """A deal's place in a survey."""

    row: Row
    players: int
    number: int


def row_fields(row: Row) -> Json:
    """Unused fields are left out, so that a new field does not change an old folder's rows."""
    unused = asdict(Row())
    fields = {name: value for name, value in asdict(row).items() if value != unused[name]}
    return fields | {"tokens": list(row.tokens)} if row.tokens else fields


@dataclass(frozen=True, slots=True)
class Plan:
    """Everything that a survey's records depend on. The number of deals is not part of it."""

    rows: tuple[Row, ...]
    players: tuple[int, ...]
    seed: int
    rules: tuple[str, ...] = ()
    objectives: tuple[str, ...] = ()
    distress: bool = True
    bot: Bot | None = None  # plays each deal with hidden hands

    def cells(self) -> list[tuple[Row, int]]:
        return [(row, players) for row in self.rows for players in self.players]

    def measures(self) -> list[str]:
        return ["random", "best", *["distress"] * self.distress, *["hidden"] * bool(self.bot)]

    def parameters(self) -> Json:
        return {
            "rows": [row_fields(row) for row in self.rows],
            "players": list(self.players),
            "seed": self.seed,
            "rules": list(self.rules),
            "objectives": list(self.objectives),
            "distress": self.distress,
            **({"adviser": self.bot._asdict()} if self.bot else {}),
        }

    def coordinates(self, spot: DealKey) -> Json:
        place = {"players": spot.players, "seed": self.seed, "number": spot.number}
        return row_fields(spot.row) | place

    def deal(self, spot: DealKey) -> Deal:
        deal = make_deal(spot.row, spot.players, self.seed, spot.number, self.rules)
        if not self.objectives:
            return deal
        groups = (_read(sentence, spot.players, deal.commander) for sentence in self.objectives)
        return replace(deal, objectives=tuple(rule for rules in groups for rule in rules))

    def record(self, spot: DealKey) -> bytes:
        deal = self.deal(spot)
        found = measure(deal, self.seed, distress=self.distress)
        played = self.bot.play(deal, self.seed) if self.bot else {}
        return seal(self.coordinates(spot) | found.to_json() | played)


@lru_cache(maxsize=1024)
def _read(sentence: str, players: int, commander: int) -> list[HouseRule]:
    names = default_names(3, 2) if players == 2 else default_names(players, None)
    aliases = dict.fromkeys(_COMMANDER, commander) | dict.fromkeys(
        DUMMIES if players == 2 else (), 2
    )
    try:
        labels = Players([split(name) for name in names], aliases)
        return understood(
            partial(read_objective, deck=card_set(DECK)), split(sentence), labels, "objectives"
        )
    except DealError as error:
        given, cause = quoted(sentence), error.said
        message = say("survey.bad-objective", objective=given, players=players, cause=cause)
        raise DealError(message) from None


def _ending(body: bytes) -> bytes:
    return b',"crc":"%08x"}' % crc32(body)


_ENDING = len(_ending(b""))


def _body(fields: Json) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode()[:-1]


def seal(fields: Json) -> bytes:
    """One line of JSON that ends in its own checksum, so that damage shows."""
    body = _body(fields)
    return body + _ending(body)


def is_sound(line: bytes, coordinates: Json) -> bool:
    """Whether `line` is whole, and is the record of the deal with these coordinates."""
    body = line[:-_ENDING]
    return line[-_ENDING:] == _ending(body) and body.startswith(_body(coordinates) + b",")

"""Positions from JSON. Whatever is impossible is refused with its field."""

import json
import os
import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NoReturn

from crew.model import terms
from crew.model.errors import DealError, Place, quoted, suggestion
from crew.model.formats.checks import MOST_BYTES
from crew.model.formats.json_syntax import bare_json, line_of, loads
from crew.model.formats.streams import check_path, whole_text
from crew.model.language.message import Argument, Message, Verbatim, say, together
from crew.model.language.render import Sentence
from crew.model.setup import MOST_NAME
from crew.model.submarine.position import OPTIONS, Cell, Player, Position, Rules, Token, type_of

# Far above the standard set. They bound the work between two looks at the clock.
MOST_SIDE, MOST_PIECES, MOST_TYPE, MOST_TOKENS, MOST_CARDS = 20, 20, 99, 200, 500
MOST_TURNS = 1_000_000
_MOST_WARNINGS = 10
_COLOUR = r"[^\W\d_][\w-]{0,19}"
_NEEDED = ("columns", "depths", "types", "hand_size", "to_move", "direction", "turns_left")
_SHAPES: dict[type, Message] = {dict: say("shape.object"), list: say("shape.list")}


def load(path: str | os.PathLike[str]) -> Position:
    """The position in a file. Raises `DealError`, or `OSError` if the file cannot be read."""
    check_path(path)
    with open(path, "rb") as stream:
        return _warned(read_position(stream.read(MOST_BYTES + 1)))


def parse(data: str | bytes) -> Position:
    """The position in JSON text. Raises `DealError` with the line, the field and the cause.

    A colour that looks misspelt gives a `UserWarning`.
    """
    return _warned(read_position(data))


def _warned(position: Position) -> Position:
    for warning in colour_warnings(position):
        warnings.warn(Sentence(warning), stacklevel=3)
    return position


def colour_warnings(position: Position) -> Iterator[Message]:
    """A colour may be any word, so a slip in one is a legal position with another answer."""
    tokens = [token for _, token in position.board]
    tokens += [token for player in position.players for token in player.tokens]
    of_tokens = sorted({token.partition(":")[0] for token in tokens})
    of_cards = sorted({card for player in position.players for card in player.hand + player.pile})
    for colour in [colour for colour in of_cards if colour not in of_tokens][:_MOST_WARNINGS]:
        hint = suggestion(colour, of_tokens)
        yield together(say("submarine.card-colour", colour=quoted(colour)), hint)
    shared = [colour for colour in of_cards if colour in of_tokens]
    for colour in [colour for colour in of_tokens if colour not in of_cards][:_MOST_WARNINGS]:
        # Cards run out, so this alone is no sign of a slip.
        if hint := suggestion(colour, shared):
            yield together(say("submarine.token-colour", colour=quoted(colour)), hint)


def read_position(data: str | bytes) -> Position:
    """As `parse`, without its warnings."""
    text = bare_json(whole_text(data, "position"))
    if not text.lstrip().startswith("{"):
        raise DealError(say("submarine.fault.not-json"))
    record = loads(text, say("hint.one-position"))
    try:
        return from_json(record)
    except DealError as error:
        raise error.at(line=line_of(text, error.place)) from None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


@dataclass(frozen=True)
class _Field:
    value: object
    place: Place = ()

    def refuse(self, cause: Message) -> NoReturn:
        path = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in self.place)
        raise DealError(cause, self.place, field=path[1:])

    def expected(self, wanted: Message) -> NoReturn:
        found: Argument | None = _SHAPES.get(type(self.value))
        found = found or Verbatim(json.dumps(self.value, ensure_ascii=False)[:40])
        self.refuse(say("json.expected", wanted=wanted, found=found))

    def fields(self, needed: Sequence[str], optional: Sequence[str] = ()) -> dict[str, "_Field"]:
        if not isinstance(self.value, dict):
            self.expected(_SHAPES[dict])
        known = (*needed, *optional)
        for key in self.value:
            if key not in known:
                names = map(Verbatim, known)
                self.refuse(say("submarine.fault.no-such-field", name=quoted(key), names=names))
        for key in needed:
            if key not in self.value:
                self.refuse(say("submarine.fault.missing", name=Verbatim(key)))
        return {key: _Field(value, (*self.place, key)) for key, value in self.value.items()}

    def items(self, least: int, most: int) -> list["_Field"]:
        if not isinstance(self.value, list):
            self.expected(_SHAPES[list])
        if not least <= len(self.value) <= most:
            size = terms.amount(least, most, int)
            self.refuse(say("submarine.fault.length", size=size, count=len(self.value)))
        return [_Field(item, (*self.place, n)) for n, item in enumerate(self.value)]

    def number(self, least: int, most: int) -> int:
        value = self.value
        # Spreadsheets and data frames write 6 as 6.0.
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            self.expected(say("submarine.a-number", least=least, most=most))
        return value

    def text(self, pattern: str, wanted: Message) -> str:
        if not isinstance(self.value, str) or len(text := self.value.strip()) > MOST_NAME:
            self.expected(wanted)
        # A combining mark is a part of its letter, though `\w` does not match it.
        letters = (c for c in _plain(text) if not unicodedata.category(c).startswith("M"))
        if not re.fullmatch(pattern, text) and not re.fullmatch(pattern, "".join(letters)):
            self.expected(wanted)
        return text

    def choice(self, choices: Sequence[str]) -> str:
        spellings = {_plain(choice): choice for choice in choices}
        wanted = say("submarine.a-choice", choices=map(Verbatim, choices))
        if (typed := _plain(self.text("(?s:.*)", wanted))) not in spellings:
            self.expected(wanted)
        return spellings[typed]

    def cell(self, rules: Rules) -> Cell:
        column, depth = self.items(2, 2)
        return column.number(1, rules.columns), depth.number(1, rules.depths)

    def cards(self, most: int) -> tuple[str, ...]:
        return tuple(
            _plain(c.text(_COLOUR, say("submarine.a-colour"))) for c in self.items(0, most)
        )

    def tokens(self, rules: Rules, seen: set[Token]) -> Iterator[Token]:
        for item in self.items(0, MOST_TOKENS):
            text = item.text(_COLOUR + r" *: *([0-9]{1,9}|[Jj])", say("submarine.a-token"))
            colour, kind = _plain(text).replace(" ", "").split(":")
            if not re.fullmatch("j|[0-9]+", kind):
                item.expected(say("submarine.a-token"))
            token = f"{colour}:{'J' if kind == 'j' else int(kind)}"
            if type_of(token) not in (None, *rules.types):
                item.refuse(say("submarine.fault.no-such-type", token=Verbatim(token)))
            if token in seen:
                item.refuse(say("submarine.fault.token-twice", token=Verbatim(token)))
            if len(seen) == MOST_TOKENS:
                item.refuse(say("submarine.fault.too-many-tokens", most=MOST_TOKENS))
            seen.add(token)
            yield token


def from_json(record: object) -> Position:
    top = _Field(record).fields((*_NEEDED, "cells", "players"), tuple(OPTIONS))
    rules = Rules(
        columns=top["columns"].number(1, MOST_SIDE),
        depths=top["depths"].number(1, MOST_SIDE),
        types=tuple(kind.number(0, MOST_TYPE) for kind in top["types"].items(1, MOST_TYPE)),
        hand_size=top["hand_size"].number(1, MOST_PIECES),
        **{name: top[name].choice(values) for name, values in OPTIONS.items() if name in top},
    )
    if len(set(rules.types)) < len(rules.types):
        top["types"].refuse(say("submarine.fault.type-twice"))
    seen: set[Token] = set()
    cells: dict[Cell, list[Token]] = {}
    for item in top["cells"].items(0, MOST_SIDE**2):
        fields = item.fields(("at", "tokens"))
        if (cell := fields["at"].cell(rules)) in cells:
            fields["at"].refuse(say("submarine.fault.cell-twice", cell=Verbatim(str(list(cell)))))
        cells[cell] = list(fields["tokens"].tokens(rules, seen))
    players: list[Player] = []
    for item in top["players"].items(2, 5):
        player = _player(item, rules, seen)
        if _plain(player.name) in (_plain(other.name) for other in players):
            item.refuse(say("submarine.fault.name-twice", name=quoted(player.name, 50)))
        players.append(player)
    names = [player.name for player in players]
    position = Position(
        rules=rules,
        board=tuple(sorted((cell, token) for cell in cells for token in cells[cell])),
        players=tuple(players),
        to_move=names.index(top["to_move"].choice(names)),
        direction=top["direction"].choice(("right", "left")),
        turns_left=top["turns_left"].number(0, MOST_TURNS),
    )
    if position.direction == "left" and rules.sweep == "restart":
        top["direction"].refuse(say("submarine.fault.direction"))
    if all(player.ship == position.far_edge for player in players):
        top["players"].refuse(say("submarine.fault.all-waiting"))
    if sum(player.score == len(rules.types) for player in players) > 1:
        top["players"].refuse(say("submarine.fault.two-winners"))
    return position


def _player(item: _Field, rules: Rules, seen: set[Token]) -> Player:
    fields = item.fields(("name", "ship", "subs", "hand", "pile", "tokens"))
    hand = fields["hand"].cards(MOST_CARDS)
    if len(hand) > rules.hand_size:
        fields["hand"].refuse(
            say("submarine.fault.hand-size", count=len(hand), most=rules.hand_size)
        )
    return Player(
        name=fields["name"].text(".{1,40}", say("submarine.a-name")),
        ship=fields["ship"].number(0, rules.columns + 1),
        subs=tuple(sorted(sub.cell(rules) for sub in fields["subs"].items(0, MOST_PIECES))),
        hand=hand,
        pile=fields["pile"].cards(MOST_CARDS),
        tokens=tuple(sorted(fields["tokens"].tokens(rules, seen))),
    )

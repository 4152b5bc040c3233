"""Positions from JSON. Whatever is impossible is refused with its field."""

import json
import os
import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NoReturn

from crew.model.english import suggestion
from crew.model.errors import DealError, Place
from crew.model.formats.checks import MOST_BYTES, SEVERAL_DEALS, excerpt
from crew.model.formats.json_syntax import bare_json, line_of, loads
from crew.model.formats.streams import check_path, whole_text
from crew.model.setup import MOST_NAME
from crew.model.submarine.position import OPTIONS, Cell, Player, Position, Rules, Token, type_of

# Far above the standard set. They bound the work between two looks at the clock.
MOST_SIDE, MOST_PIECES, MOST_TYPE, MOST_TOKENS, MOST_CARDS = 20, 20, 99, 200, 500
MOST_TURNS = 1_000_000
_MOST_WARNINGS = 10
_COLOUR = r"[^\W\d_][\w-]{0,19}"
_NEEDED = ("columns", "depths", "types", "hand_size", "to_move", "direction", "turns_left")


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
        warnings.warn(warning, stacklevel=3)
    return position


def colour_warnings(position: Position) -> Iterator[str]:
    """A colour may be any word, so a slip in one is a legal position with another answer."""
    tokens = [token for _, token in position.board]
    tokens += [token for player in position.players for token in player.tokens]
    of_tokens = sorted({token.partition(":")[0] for token in tokens})
    of_cards = sorted({card for player in position.players for card in player.hand + player.pile})
    for colour in [colour for colour in of_cards if colour not in of_tokens][:_MOST_WARNINGS]:
        yield f"no token has the card colour {excerpt(colour)}{suggestion(colour, of_tokens)}"
    shared = [colour for colour in of_cards if colour in of_tokens]
    for colour in [colour for colour in of_tokens if colour not in of_cards][:_MOST_WARNINGS]:
        # Cards run out, so this alone is no sign of a slip.
        if hint := suggestion(colour, shared):
            yield f"no card has the token colour {excerpt(colour)}{hint}"


def read_position(data: str | bytes) -> Position:
    """As `parse`, without its warnings."""
    text = bare_json(whole_text(data, "position"))
    if not text.lstrip().startswith("{"):
        raise DealError("a position is a JSON object, such as `crew submarine new` prints")
    try:
        record = loads(text)
    except DealError as error:
        message = str(error).replace(SEVERAL_DEALS, "a file holds one")
        raise DealError(re.sub(r"\b(a|second) deal\b", r"\1 position", message)) from None
    try:
        return from_json(record)
    except DealError as error:
        line = line_of(text, error.place)
        raise DealError(f"line {line}: {error}" if line else str(error), error.place) from None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


@dataclass(frozen=True)
class _Field:
    value: object
    place: Place = ()

    def refuse(self, cause: str) -> NoReturn:
        path = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in self.place)
        raise DealError(f"{path[1:] or 'the position'}: {cause}", self.place)

    def expected(self, wanted: str) -> NoReturn:
        shapes: dict[type, str] = {dict: "an object", list: "a list"}
        found = shapes.get(type(self.value)) or json.dumps(self.value, ensure_ascii=False)[:40]
        self.refuse(f"must be {wanted}, not {found}")

    def fields(self, needed: Sequence[str], optional: Sequence[str] = ()) -> dict[str, "_Field"]:
        if not isinstance(self.value, dict):
            self.expected("an object")
        known = (*needed, *optional)
        for key in self.value:
            if key not in known:
                self.refuse(f"there is no field {excerpt(key)}; the fields are {', '.join(known)}")
        for key in needed:
            if key not in self.value:
                self.refuse(f"the field {key} is missing")
        return {key: _Field(value, (*self.place, key)) for key, value in self.value.items()}

    def items(self, least: int, most: int) -> list["_Field"]:
        if not isinstance(self.value, list):
            self.expected("a list")
        if not least <= len(self.value) <= most:
            size = most if least == most else f"{least} to {most}"
            self.refuse(f"must have {size} entries, not {len(self.value)}")
        return [_Field(item, (*self.place, n)) for n, item in enumerate(self.value)]

    def number(self, least: int, most: int) -> int:
        value = self.value
        # Spreadsheets and data frames write 6 as 6.0.
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            self.expected(f"a whole number from {least} to {most}")
        return value

    def text(self, pattern: str, wanted: str) -> str:
        if not isinstance(self.value, str) or len(text := self.value.strip()) > MOST_NAME:
            self.expected(wanted)
        # A combining mark is a part of its letter, though `\w` does not match it.
        letters = (c for c in _plain(text) if not unicodedata.category(c).startswith("M"))
        if not re.fullmatch(pattern, text) and not re.fullmatch(pattern, "".join(letters)):
            self.expected(wanted)
        return text

    def choice(self, choices: Sequence[str]) -> str:
        spellings, wanted = {_plain(choice): choice for choice in choices}, " or ".join(choices)
        if (typed := _plain(self.text("(?s:.*)", wanted))) not in spellings:
            self.expected(wanted)
        return spellings[typed]

    def cell(self, rules: Rules) -> Cell:
        column, depth = self.items(2, 2)
        return column.number(1, rules.columns), depth.number(1, rules.depths)

    def cards(self, most: int) -> tuple[str, ...]:
        return tuple(_plain(c.text(_COLOUR, "a colour, such as red")) for c in self.items(0, most))

    def tokens(self, rules: Rules, seen: set[Token]) -> Iterator[Token]:
        for item in self.items(0, MOST_TOKENS):
            text = item.text(_COLOUR + r" *: *([0-9]{1,9}|[Jj])", "a token, such as red:7 or red:J")
            colour, kind = _plain(text).replace(" ", "").split(":")
            if not re.fullmatch("j|[0-9]+", kind):
                item.expected("a token, such as red:7 or red:J")
            token = f"{colour}:{'J' if kind == 'j' else int(kind)}"
            if type_of(token) not in (None, *rules.types):
                item.refuse(f"the type of {token} is not in types")
            if token in seen:
                item.refuse(f"{token} appears twice, but a type comes once in each colour")
            if len(seen) == MOST_TOKENS:
                item.refuse(f"a position holds at most {MOST_TOKENS} tokens")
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
        top["types"].refuse("a type is listed twice")
    seen: set[Token] = set()
    cells: dict[Cell, list[Token]] = {}
    for item in top["cells"].items(0, MOST_SIDE**2):
        fields = item.fields(("at", "tokens"))
        if (cell := fields["at"].cell(rules)) in cells:
            fields["at"].refuse(f"the cell {list(cell)} is listed twice")
        cells[cell] = list(fields["tokens"].tokens(rules, seen))
    players: list[Player] = []
    for item in top["players"].items(2, 5):
        player = _player(item, rules, seen)
        if _plain(player.name) in (_plain(other.name) for other in players):
            item.refuse(f"two players have the name {excerpt(player.name)}")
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
        top["direction"].refuse("ships sail left only if sweep is bounce")
    if all(player.ship == position.far_edge for player in players):
        top["players"].refuse("every ship is off the far edge, so a new sweep would have begun")
    if sum(player.score == len(rules.types) for player in players) > 1:
        top["players"].refuse("two players own every type, but the first to do so ends the game")
    return position


def _player(item: _Field, rules: Rules, seen: set[Token]) -> Player:
    fields = item.fields(("name", "ship", "subs", "hand", "pile", "tokens"))
    hand = fields["hand"].cards(MOST_CARDS)
    if len(hand) > rules.hand_size:
        fields["hand"].refuse(f"holds {len(hand)} cards, but hand_size is {rules.hand_size}")
    return Player(
        name=fields["name"].text(".{1,40}", "a name of 1 to 40 characters"),
        ship=fields["ship"].number(0, rules.columns + 1),
        subs=tuple(sorted(sub.cell(rules) for sub in fields["subs"].items(0, MOST_PIECES))),
        hand=hand,
        pile=fields["pile"].cards(MOST_CARDS),
        tokens=tuple(sorted(fields["tokens"].tokens(rules, seen))),
    )

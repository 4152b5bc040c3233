"""Positions and answers as JSON."""

import json
from dataclasses import dataclass
from typing import Any

from crew.model.formats import json_writer
from crew.model.shapes import Inline
from crew.model.submarine.position import Answer, Cell, Player, Position, Rules, Token


@dataclass(frozen=True, slots=True)
class Stack:
    at: Cell
    tokens: tuple[Token, ...]


@dataclass(frozen=True, slots=True)
class PositionFile:
    """A position of SubMarine."""

    rules: Inline[Rules]
    to_move: str
    direction: str
    turns_left: int
    cells: tuple[Stack, ...]
    players: tuple[Player, ...]


def to_json(value: Position | Answer) -> dict[str, Any]:
    """What `--json` prints, as plain dictionaries and lists."""
    if isinstance(value, Answer):
        return json_writer.to_json(value)
    cells: dict[Cell, tuple[Token, ...]] = {}
    for cell, token in value.board:
        cells[cell] = (*cells.get(cell, ()), token)
    stacks = tuple(Stack(*each) for each in cells.items())
    rest = value.direction, value.turns_left, stacks, value.players
    return json_writer.to_json(PositionFile(value.rules, value.mover.name, *rest))


def position_text(position: Position) -> str:
    """JSON with a line for each field, cell and player, so that it is easy to edit."""
    lines = []
    for key, value in to_json(position).items():
        text = json.dumps(value)
        if key in ("cells", "players"):
            text = "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}"

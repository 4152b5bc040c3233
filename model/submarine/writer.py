"""Positions and answers as JSON."""

import json
from dataclasses import asdict
from typing import Any

from crew.model.submarine.position import Answer, Cell, Position, Token


def to_json(value: Position | Answer) -> dict[str, Any]:
    """What `--json` prints, as plain dictionaries and lists."""
    fields = asdict(value) if isinstance(value, Answer) else _position(value)
    plain: dict[str, Any] = json.loads(json.dumps(fields))
    return plain


def _position(position: Position) -> dict[str, object]:
    cells: dict[Cell, list[Token]] = {}
    for cell, token in position.board:
        cells.setdefault(cell, []).append(token)
    return asdict(position.rules) | {
        "to_move": position.mover.name,
        "direction": position.direction,
        "turns_left": position.turns_left,
        "cells": [{"at": cell, "tokens": tokens} for cell, tokens in cells.items()],
        "players": [asdict(player) for player in position.players],
    }


def position_text(position: Position) -> str:
    """JSON with a line for each field, cell and player, so that it is easy to edit."""
    lines = []
    for key, value in to_json(position).items():
        text = json.dumps(value)
        if key in ("cells", "players"):
            text = "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}"

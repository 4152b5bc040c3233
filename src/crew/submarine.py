"""Whether the player to move in the board game SubMarine can force a win."""

from crew.model.submarine.dealer import random_position
from crew.model.submarine.position import Answer, Move, Position
from crew.model.submarine.reader import load, parse
from crew.model.submarine.referee import play
from crew.model.submarine.writer import to_json
from crew.solver.submarine.api import solve

__all__ = [
    "Answer",
    "Move",
    "Position",
    "load",
    "parse",
    "play",
    "random_position",
    "solve",
    "to_json",
]

"""The logbooks, read from the files in data/."""

import json
import pkgutil
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, TypeAlias

from crew.model.errors import DealError

Game: TypeAlias = Literal["planet-nine", "deep-sea"]
Allocation: TypeAlias = Literal[
    "draft",
    "decision",
    "distribution",
    # Mission Deep Sea's:
    "draft-with-passing",
    "hardest-first",
    "without-captain",
    "one-seat",
    "two-seats",
    "free",
]
GAMES: tuple[Game, ...] = ("planet-nine", "deep-sea")

_ROLES = {
    "no-tricks": 1,
    "silent-player": 1,
    "exactly-one-trick": 1,
    "first-and-last-only": 1,
    "first-four-middle-last": 2,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Mission:
    """One page of the logbook."""

    game: Game = "planet-nine"
    number: int
    tasks: int = 0
    tokens: tuple[str, ...] = ()
    allocation: Allocation = "draft"
    handover: bool = False
    dead_zone: bool = False
    talk_from: int = 1  # the first trick before which a card may be shown
    special: str | None = None
    difficulty: int = 0  # Mission Deep Sea draws tasks to this total
    task_ids: tuple[str, ...] = ()  # or names them

    @property
    def roles(self) -> int:
        """How many seats the mission singles out."""
        return _ROLES.get(self.special or "", 0)


HOME_MADE = {
    "planet-nine": Mission(number=0),
    "deep-sea": Mission(game="deep-sea", number=0, allocation="draft-with-passing"),
}


def read_table(name: str) -> list[dict[str, Any]]:
    # pkgutil imports in a fraction of the time that importlib.resources takes.
    rows: list[dict[str, Any]] = json.loads(
        pkgutil.get_data(__package__, f"data/{name}.json") or b""
    )
    return rows


@cache
def missions(game: Game = "planet-nine") -> tuple[Mission, ...]:
    """Every mission of `game`, in order."""
    check_game(game)
    pages = []
    for row in read_table(game):
        fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in row.items()}
        pages.append(replace(HOME_MADE[game], **fields))
    return tuple(pages)


def check_game(game: object) -> None:
    if game not in GAMES:
        raise DealError(f"the game is planet-nine or deep-sea, not {game!r:.40}", ("game",))

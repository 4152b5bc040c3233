"""The logbook, read from the data file beside this module."""

import json
import pkgutil
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeAlias

Allocation: TypeAlias = Literal["draft", "decision", "distribution"]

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

    number: int
    tasks: int = 0
    tokens: tuple[str, ...] = ()
    allocation: Allocation = "draft"
    handover: bool = False
    dead_zone: bool = False
    talk_from: int = 1  # the first trick before which a card may be shown
    special: str | None = None

    @property
    def roles(self) -> int:
        """How many seats the mission singles out."""
        return _ROLES.get(self.special or "", 0)


HOME_MADE = Mission(number=0)


def read_table(name: str) -> list[dict[str, Any]]:
    # pkgutil imports in a fraction of the time that importlib.resources takes.
    rows: list[dict[str, Any]] = json.loads(pkgutil.get_data(__package__, name) or b"")
    return rows


@cache
def missions() -> tuple[Mission, ...]:
    """Every mission, in order."""
    return tuple(
        Mission(**{**row, "tokens": tuple(row.get("tokens", ()))})
        for row in read_table("planet-nine.json")
    )

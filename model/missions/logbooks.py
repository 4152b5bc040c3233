"""The missions of both games."""

from dataclasses import dataclass, replace
from functools import cache

from crew.model.errors import DealError
from crew.model.missions.allocation import Allocation
from crew.model.missions.data import read_table
from crew.model.missions.editions import GameName, edition_of
from crew.model.missions.special_rules import special_rule


@dataclass(frozen=True, slots=True, kw_only=True)
class Mission:
    """One page of the logbook."""

    game: GameName = "planet-nine"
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
        return special_rule(self.special).roles


@cache
def _blank_page(game: GameName) -> Mission:
    return Mission(game=game, number=0, allocation=edition_of(game).allocation)


@cache
def missions(game: GameName = "planet-nine") -> tuple[Mission, ...]:
    """Every mission of `game`, in order."""
    blank = _blank_page(game)
    return tuple(replace(blank, **row) for row in read_table(game))


def logbook_page(game: GameName, number: int | None) -> Mission:
    """Mission `number`, or a blank page for a home-made mission. Raises `DealError`."""
    if number is None:
        return _blank_page(game)
    logbook = missions(game)
    if type(number) is not int or not 1 <= number <= len(logbook):
        message = f"there is no mission {number!r:.20}; they run from 1 to {len(logbook)}"
        raise DealError(message, ("mission",))
    return logbook[number - 1]

"""The missions of both games."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, TypeAlias

from crew.model.errors import DealError, quoted
from crew.model.language.message import say
from crew.model.missions.allocation import Allocation
from crew.model.missions.data import read_table
from crew.model.missions.editions import GameName, edition_of
from crew.model.missions.special_rules import special_rule

MOST_DIFFICULTY = 50
TalkLimit: TypeAlias = Literal["shared-tokens", "silence", "unfamiliar-terrain", "early-if-passed"]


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
    talk_limit: TalkLimit | None = None
    special: str | None = None
    difficulty: int = 0  # Mission Deep Sea draws tasks to this total
    task_ids: tuple[str, ...] = ()  # or names them
    clock: int = 0  # the seconds that a table has if it plays against the clock
    timed_difficulty: int = 0  # if it then differs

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


@cache
def last_mission(game: GameName) -> int:
    """The epilogue has no end of its own, so it stops at the highest difficulty that is dealt."""
    epilogue = edition_of(game).epilogue
    return len(missions(game)) + (MOST_DIFFICULTY - epilogue + 1 if epilogue else 0)


def logbook_page(game: GameName, number: int | None, timed: bool = False) -> Mission:
    """Mission `number`, or a blank page for a home-made mission. Raises `DealError`."""
    if timed:
        return _against_the_clock(logbook_page(game, number))
    if number is None:
        return _blank_page(game)
    logbook, last = missions(game), last_mission(game)
    if type(number) is not int or not 1 <= number <= last:
        hint = say("hint.epilogue", last=last) if last > len(logbook) else None
        message = say("fault.no-such-mission", given=quoted(number), last=len(logbook))
        raise DealError(message, ("mission",)).noting(hint)
    if number <= len(logbook):
        return logbook[number - 1]
    difficulty = edition_of(game).epilogue + number - len(logbook) - 1
    return Mission(game=game, number=number, difficulty=difficulty, allocation="free")


def _against_the_clock(page: Mission) -> Mission:
    """The clock takes the place of a higher difficulty, or else of the limit on communication."""
    if not page.clock:
        numbers = [each.number for each in missions("deep-sea") if each.clock]
        raise DealError(say("fault.no-clock", missions=numbers), ("timed",))
    if page.timed_difficulty:
        return replace(page, difficulty=page.timed_difficulty)
    return replace(page, dead_zone=False, talk_limit=None)

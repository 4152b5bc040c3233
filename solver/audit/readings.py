"""Does the verdict hang on a disputed rule?"""

from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any

from crew.model.answers import Verdict
from crew.model.deal import Deal
from crew.model.dealing import Dice
from crew.model.errors import DealError, quoted
from crew.model.formats.json_writer import json_form
from crew.model.game import expect_stated
from crew.model.language.message import Verbatim, say
from crew.model.setup import READINGS
from crew.solver.clock import Clock
from crew.solver.problem import Problem, compile_deal
from crew.solver.solver import Solver

# Where to look for each dispute: a mission that it bears on, and enough tricks to show it.
_GROUNDS = {
    "strict-numbers": (11, 3),
    "strict-omega": (7, 3),
    "stop-at-tasks": (17, 3),
    "pink-left-over-wins": (46, 3),
    "share-middle-tricks": (50, 6),
    "commander-may-be-chosen": (5, 2),
    "collector-after-signal": (46, 2),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """The verdict with this one reading in place of the default."""

    name: str
    applies: bool  # whether it alters what the deal asks
    verdict: Verdict
    changes: bool  # false also if either verdict is unknown


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadingTable:
    """`verdict` is under the deal's own `rules`, and `default` under none."""

    verdict: Verdict
    default: Verdict
    readings: tuple[Reading, ...]
    together: Verdict  # under all the readings at once
    id: str | int | None = None


@json_form.register
def _(table: ReadingTable) -> dict[str, Any]:
    return {
        **({} if table.id is None else {"id": table.id}),
        "verdict": table.verdict,
        "default": table.default,
        "readings": [asdict(reading) for reading in table.readings],
        "together": table.together,
    }


def differ(one: Verdict, other: Verdict) -> bool:
    return {one, other} == {"winnable", "unwinnable"}


def _asked(deal: Deal, rules: tuple[str, ...]) -> tuple[Problem, bool] | None:
    """What the deal asks under `rules`. None if they do not allow its chosen player."""
    try:
        variant = replace(deal, rules=rules)
    except DealError:
        return None
    return compile_deal(variant), variant.collector_open


def compare_readings(deal: Deal, *, time_limit: float | None = 30) -> ReadingTable:
    """Solve `deal` under the default rules and under each reading, all within `time_limit`."""
    clock = Clock(time_limit)
    usual = _asked(expect_stated(deal), ())
    applying = [name for name in READINGS if _asked(deal, (name,)) != usual]

    @cache
    def solved(rules: tuple[str, ...]) -> Verdict:
        allowed = _asked(deal, rules)
        return (
            Solver(replace(deal, rules=rules), clock).decide().verdict if allowed else "unwinnable"
        )

    def under(*rules: str) -> Verdict:
        return solved(tuple(name for name in applying if name in rules))

    stated, default = under(*deal.rules), under()
    readings = tuple(
        Reading(
            name=name,
            applies=name in applying,
            verdict=under(name),
            changes=differ(under(name), default),
        )
        for name in READINGS
    )
    return ReadingTable(
        verdict=stated, default=default, readings=readings, together=under(*READINGS), id=deal.id
    )


def find_dispute(reading: str, *, seed: int = 0, time_limit: float | None = 30) -> Deal | None:
    """A small deal whose verdict `reading` changes, or None if the time runs out first."""
    from crew.solver.audit.sampling import small_deal
    from crew.solver.audit.shrinking import shrink

    if reading not in READINGS:
        names = map(Verbatim, READINGS)
        raise DealError(say("readings.no-such", name=quoted(reading), names=names))
    clock, dice = Clock(time_limit), Dice("dispute", reading, seed)
    mission, tricks = _GROUNDS[reading]

    def disputed(deal: Deal) -> bool:
        usual, other = Solver(deal, clock), Solver(replace(deal, rules=(reading,)), clock)
        return differ(usual.decide().verdict, other.decide().verdict)

    while clock.left:
        deal = small_deal(dice, mission=mission, players=3, tricks=tricks)
        if disputed(deal := replace(deal, distress=reading == "collector-after-signal")):
            return shrink(deal, disputed, clock)
    return None

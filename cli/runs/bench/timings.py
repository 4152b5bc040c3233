"""Which deals a benchmark times, and what the timings add up to."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crew.model.answers import Verdict
from crew.model.missions.editions import GameName, edition_of
from crew.model.missions.logbooks import logbook_page

KINDS = (
    *("few tasks", "many tasks", "tokens", "commander allots"),
    *("low difficulty", "high difficulty", "one or two owners", "free choice"),
    "special rule",
)
SIGNAL = "signal tried"
FEW = 5
LOW = 7


class Coordinates(NamedTuple):
    """The arguments of `random_deal`."""

    mission: int
    players: int
    seed: int
    number: int
    owners: bool
    game: GameName


class Series(NamedTuple):
    deals: int
    seed: int
    missions: Sequence[int]
    players: Sequence[int]
    distress: bool
    game: GameName = "planet-nine"

    def coordinates(self, index: int) -> Coordinates:
        """A cycle has each mission with each crew, once with open owners and once with stated."""
        lap, place = divmod(index, len(self.missions))
        crews = len(self.players)
        # Each mission starts elsewhere in the cycle, so that a short run is even too.
        owners, crew = divmod((lap + place) % (2 * crews), crews)
        number = 2 * (lap // (2 * crews)) + owners
        return Coordinates(
            self.missions[place], self.players[crew], self.seed, number, bool(owners), self.game
        )


def kind_of(game: GameName, mission: int) -> str:
    page = logbook_page(game, mission)
    if page.special:
        return "special rule"
    if edition_of(game).task_cards:
        if page.allocation in ("one-seat", "two-seats"):
            return "one or two owners"
        if page.allocation == "free":
            return "free choice"
        return "high difficulty" if page.task_ids or page.difficulty > LOW else "low difficulty"
    if page.tokens:
        return "tokens"
    if page.allocation != "draft":
        return "commander allots"
    return "few tasks" if page.tasks <= FEW else "many tasks"


@dataclass(frozen=True, slots=True, kw_only=True)
class Timing:
    """One engine on one deal. `game` and `mission` to `owners` are for `random_deal`."""

    engine: str
    mission: int
    players: int
    seed: int
    number: int
    owners: bool
    verdict: Verdict
    stage: str
    seconds: float
    nodes: int
    game: GameName = "planet-nine"
    signal_tried: bool = False  # the distress signal was allowed, and the deal is lost without it


@dataclass(frozen=True, slots=True, kw_only=True)
class TimingSummary:
    """One engine on a `group` of deals, such as "all" or "3 players". Times are in seconds."""

    engine: str
    group: str
    deals: int
    winnable: int
    unknown: int
    median: float
    p99: float
    total: float
    deals_per_second: float
    worst: Timing
    stages: Mapping[str, int]
    nodes: int


@dataclass(frozen=True, slots=True, kw_only=True)
class BenchReport:
    """`peak_memory` is in bytes, by engine. A disagreement has every engine's timing of a deal."""

    deals: int
    seed: int
    distress: bool
    summaries: tuple[TimingSummary, ...]
    peak_memory: Mapping[str, int | None]
    disagreements: tuple[tuple[Timing, ...], ...]
    game: GameName = "planet-nine"


def summarise(runs: Sequence[Sequence[Timing]]) -> tuple[TimingSummary, ...]:
    """By group, and within a group by engine. `runs` has the timings of each engine."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for index, timing in enumerate(runs[0]):
        for group in ("all", f"{timing.players} players", kind_of(timing.game, timing.mission)):
            groups[group].append(index)
        # An engine that ran out of time cannot tell, and all must have the same deals.
        if any(run[index].signal_tried for run in runs):
            groups[SIGNAL].append(index)
    return tuple(
        _summary(group, [run[index] for index in groups[group]])
        for group in ("all", *(f"{players} players" for players in range(2, 6)), *KINDS, SIGNAL)
        if group in groups
        for run in runs
    )


def _summary(group: str, timings: Sequence[Timing]) -> TimingSummary:
    ranked, count = sorted(timings, key=lambda timing: timing.seconds), len(timings)
    verdicts = Counter(timing.verdict for timing in timings)
    total = sum(timing.seconds for timing in timings)
    return TimingSummary(
        engine=ranked[0].engine,
        group=group,
        deals=count,
        winnable=verdicts["winnable"],
        unknown=verdicts["unknown"],
        median=(ranked[(count - 1) // 2].seconds + ranked[count // 2].seconds) / 2,
        p99=ranked[(99 * count - 1) // 100].seconds,  # the nearest rank
        total=total,
        deals_per_second=count / total,
        worst=ranked[-1],
        stages=dict(Counter(timing.stage for timing in timings).most_common()),
        nodes=sum(timing.nodes for timing in timings),
    )


def disagreements(runs: Sequence[Sequence[Timing]]) -> tuple[tuple[Timing, ...], ...]:
    return tuple(
        deal
        for deal in zip(*runs, strict=True)
        if {timing.verdict for timing in deal} >= {"winnable", "unwinnable"}
    )

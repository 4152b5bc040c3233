"""Runs the engines one after another, each in a process of its own."""

import csv
import io
import os
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import astuple, fields
from itertools import chain
from typing import get_args

from crew.cli.runs.bench.timings import BenchReport, Series, Timing, disagreements, summarise
from crew.cli.runs.bench.worker import peak_memory, time_deals
from crew.cli.runs.workers import Workers, outcome
from crew.model.dealing import random_deal
from crew.model.errors import DealError
from crew.model.formats.saving import check_file, save
from crew.model.language.message import say
from crew.model.missions.editions import GameName
from crew.model.missions.logbooks import missions as logbook
from crew.solver.clock import TIME_LIMIT, Clock
from crew.solver.engines.choice import Engine
from crew.solver.solve import solve

DEALS = 200
ENGINES: tuple[Engine, ...] = ("auto", "sat")


def bench(
    *,
    deals: int = DEALS,
    seed: int = 0,
    game: GameName = "planet-nine",
    players: Iterable[int] = (2, 3, 4, 5),
    missions: Iterable[int] | None = None,
    engines: Iterable[Engine] = ENGINES,
    distress: bool = False,
    time_limit: float | None = TIME_LIMIT,
    times: str | os.PathLike[str] | None = None,
    on_timing: Callable[[Timing], object] | None = None,
) -> BenchReport:
    """Time `solve` with each engine on the same seeded deals, by default of every mission.

    `time_limit` is for each engine and deal. Each timing goes, as it comes, to `on_timing`.
    The CSV file `times` appears when the run ends, or is interrupted. Raises `DealError` for a
    request that makes no deals, and `EngineUnavailable` if an engine is not installed.
    """
    chosen = range(1, len(logbook(game)) + 1) if missions is None else missions
    series = Series(deals, seed, sorted(set(chosen)), sorted(set(players)), distress, game)
    runs: dict[Engine, list[Timing]] = {engine: [] for engine in engines}
    _check(series, list(runs), time_limit)
    if times is not None:
        check_file(times)
    peaks: dict[str, int | None] = {}
    try:
        for engine, run in runs.items():
            with closing(Workers(1)) as worker:
                while len(run) < deals:
                    work = worker.submit(time_deals, series, len(run), engine, time_limit)
                    for timing in outcome(work):
                        run.append(timing)
                        if on_timing:
                            on_timing(timing)
                peaks[engine] = outcome(worker.submit(peak_memory))
    finally:
        if times is not None:
            save({times: _csv(chain(*runs.values()))})
    return BenchReport(
        deals=deals,
        seed=seed,
        game=game,
        distress=distress,
        summaries=summarise(list(runs.values())),
        peak_memory=peaks,
        disagreements=disagreements(list(runs.values())),
    )


def _check(series: Series, engines: list[Engine], time_limit: float | None) -> None:
    """Whatever is wrong must show now, not after the first engine's long run."""
    if series.deals < 1 or not series.missions or not series.players:
        raise DealError(say("bench.empty"))
    for end in (0, -1):
        random_deal(
            game=series.game, players=series.players[end], mission=series.missions[end], seed=0
        )
    Clock(time_limit)
    if not engines:
        raise ValueError(f"a benchmark needs one or more of {', '.join(get_args(Engine))}")
    for engine in engines:
        solve(random_deal(players=5, mission=1, seed=0), engine=engine)


def _csv(timings: Iterable[Timing]) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(field.name for field in fields(Timing))
    writer.writerows(map(astuple, timings))
    return text.getvalue()

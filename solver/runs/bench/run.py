"""Runs the engines one after another, each in a process of its own."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from types import SimpleNamespace
from typing import get_args

from crew.model.dealing import random_deal
from crew.model.errors import DealError, InternalFault
from crew.model.formats.saving import saving
from crew.model.language.message import say
from crew.model.missions.editions import GameName
from crew.model.missions.logbooks import missions as logbook
from crew.solver.clock import Clock, interrupts_held
from crew.solver.engines.choice import Engine
from crew.solver.runs.bench.timings import BenchReport, Series, Timing, disagreements, summarise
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
    time_limit: float | None = 30,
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
    with _csv(times) as write:

        def record(timing: Timing) -> None:
            write(timing)
            if on_timing:
                on_timing(timing)

        peaks: dict[str, int | None] = {}
        for engine, run in runs.items():
            peaks[engine] = _measure(series, engine, time_limit, run, record)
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


@contextmanager
def _csv(path: str | os.PathLike[str] | None) -> Iterator[Callable[[Timing], object]]:
    if path is None:
        yield lambda timing: None
        return
    import csv

    names = [field.name for field in fields(Timing)]
    with saving(path) as write:
        writer = csv.writer(SimpleNamespace(write=write), lineterminator="\n")
        writer.writerow(names)
        yield lambda timing: writer.writerow(getattr(timing, name) for name in names)


def _measure(
    series: Series,
    engine: Engine,
    time_limit: float | None,
    run: list[Timing],
    record: Callable[[Timing], None],
) -> int | None:
    """Fills `run`, and returns the peak memory."""
    import subprocess

    # A fresh interpreter, since a fork would count the caller's memory. In a session of its own
    # it does not hear Ctrl-C, which is the caller's to handle.
    order = json.dumps([series, engine, time_limit])
    command = [sys.executable, "-P", "-m", "crew.solver.runs.bench.worker", order]
    with ExitStack() as stack:
        with interrupts_held():
            worker = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, start_new_session=True
            )
            stack.enter_context(worker)
            stack.callback(worker.kill)
        for line in worker.stdout or ():
            if not line.endswith(b"\n"):
                break
            if len(run) == series.deals:
                peak: int | None = json.loads(line)
                return peak
            run.append(Timing(**json.loads(line)))
            record(run[-1])
    raise InternalFault(f"the process for {engine} died after {len(run)} of {series.deals} deals")

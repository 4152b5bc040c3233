"""What runs in the process that times one engine."""

import sys
from contextlib import suppress
from dataclasses import replace
from time import monotonic, perf_counter

import psutil

from crew.cli.runs.bench.timings import Series, Timing
from crew.model.answers import Result
from crew.model.deal import Deal
from crew.model.dealing import random_deal
from crew.solver.engines.choice import FIRST_TURN, Engine, kernel_present
from crew.solver.solve import solve_in_bulk
from crew.solver.solver import Solver


def peak_memory() -> int | None:
    """The peak resident size in bytes, or None if the system does not tell."""
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    import resource

    # On Linux, getrusage includes the peak of the process that started this one.
    with suppress(OSError), open("/proc/self/status", "rb") as status:
        for line in status:
            if line.startswith(b"VmHWM:"):
                return int(line.split()[1]) * 1024
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit or None


def time_deal(series: Series, index: int, engine: Engine, time_limit: float | None) -> Timing:
    where = series.coordinates(index)._asdict()
    deal = replace(random_deal(**where), distress=series.distress)
    try:
        begun = perf_counter()
        result = solve_in_bulk(deal, engine=engine, time_limit=time_limit)
        seconds = perf_counter() - begun
    except Exception as error:
        error.add_note(f"On the deal {where}")
        raise
    stage, nodes = _effort(deal, engine, result)
    given = bool(result.setup and result.setup.distress)
    return Timing(
        engine=engine,
        **where,
        verdict=result.verdict,
        stage=stage,
        seconds=seconds,
        nodes=nodes,
        signal_tried=given or (series.distress and result.verdict == "unwinnable"),
    )


def _effort(deal: Deal, engine: Engine, result: Result) -> tuple[str, int]:
    """The stage and the nodes. A result tells neither, so the search is repeated off the clock."""
    if result.verdict == "unknown":
        return "none", 0
    if engine not in ("auto", "search") or not kernel_present():
        return result.engine, 0
    stage = result.engine
    if (engine, stage) == ("auto", "search"):
        first = Solver(deal).decide(effort=FIRST_TURN)
        if first.verdict != "unknown":
            return "short search", first.nodes
        stage = "later search"
    return stage, Solver(deal, engine=engine).decide().nodes


def time_deals(
    series: Series, start: int, engine: Engine, time_limit: float | None
) -> list[Timing]:
    """The deals from `start` on, for a moment, so that the caller seldom wakes during a timing."""
    if start == 0:  # loads the engine and the game's tables
        first = random_deal(game=series.game, players=5, mission=1, seed=0)
        solve_in_bulk(first, engine=engine, time_limit=None)
    end, timings = monotonic() + 0.1, []
    for index in range(start, series.deals):
        timings.append(time_deal(series, index, engine, time_limit))
        if monotonic() > end:
            break
    return timings

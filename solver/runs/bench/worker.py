"""The process that times one engine. It writes a JSON line for each deal, then its peak memory."""

import json
import os
import sys
from contextlib import suppress
from dataclasses import asdict, replace
from time import monotonic, perf_counter
from typing import TextIO

from crew.model.answers import Result
from crew.model.deal import Deal
from crew.model.dealing import random_deal
from crew.solver.engines.choice import FIRST_TURN, Engine, kernel_present
from crew.solver.runs.bench.timings import Series, Timing
from crew.solver.solve import solve
from crew.solver.solver import Solver


def peak_memory() -> int | None:
    """The peak resident size in bytes, or None if the system does not tell."""
    if sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS: two 32-bit fields, then eight sizes, the peak first.
        counters = (ctypes.c_size_t * (8 + 8 // ctypes.sizeof(ctypes.c_size_t)))()
        ask, this_process = ctypes.windll.kernel32.K32GetProcessMemoryInfo, ctypes.c_void_p(-1)
        return int(counters[-8]) if ask(this_process, counters, ctypes.sizeof(counters)) else None
    import resource

    # On Linux, getrusage includes the peak of the process that started this one.
    with suppress(OSError), open("/proc/self/status", "rb") as status:
        for line in status:
            if line.startswith(b"VmHWM:"):
                return int(line.split()[1]) * 1024
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit or None


FLUSH = 0.1  # seconds between writes, so that the reader seldom wakes during a timing


def time_deal(series: Series, index: int, engine: Engine, time_limit: float | None) -> Timing:
    where = series.coordinates(index)._asdict()
    deal = replace(random_deal(**where), distress=series.distress)
    try:
        begun = perf_counter()
        result = solve(deal, engine=engine, time_limit=time_limit)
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


def serve(order: str, pipe: TextIO) -> None:
    fields, engine, time_limit = json.loads(order)
    series, flushed = Series(*fields), monotonic()
    # Loads the engine and the game's tables.
    solve(random_deal(game=series.game, players=5, mission=1, seed=0), engine=engine)
    for index in range(series.deals):
        pipe.write(json.dumps(asdict(time_deal(series, index, engine, time_limit))) + "\n")
        if monotonic() - flushed > FLUSH:
            pipe.flush()
            flushed = monotonic()
    pipe.write(json.dumps(peak_memory()) + "\n")
    pipe.flush()


if __name__ == "__main__":
    try:
        serve(sys.argv[1], sys.stdout)
    except (BrokenPipeError, KeyboardInterrupt):
        os._exit(1)  # nobody is reading any more

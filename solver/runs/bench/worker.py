"""The process that times one engine. It writes a JSON line for each deal, then its peak memory."""

import json
import os
import sys
from dataclasses import asdict, replace
from time import monotonic, perf_counter
from typing import TextIO

from crew.model.answers import Result
from crew.model.deal import Deal
from crew.model.dealing.dealer import random_deal
from crew.solver.clock import Clock
from crew.solver.runs.bench.memory import peak_memory
from crew.solver.runs.bench.report import Timing
from crew.solver.runs.bench.series import Series
from crew.solver.solve import Engine, kernel_present, solve
from crew.solver.verdict import decide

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
    return Timing(
        engine=engine, **where, verdict=result.verdict, stage=stage, seconds=seconds, nodes=nodes
    )


def _effort(deal: Deal, engine: Engine, result: Result) -> tuple[str, int]:
    """The stage and the nodes. A result tells neither, so the search is repeated off the clock."""
    if result.verdict == "unknown":
        return "none", 0
    if engine not in ("auto", "search") or not kernel_present():
        return result.engine, 0
    stage = result.engine
    if (engine, stage) == ("auto", "search"):
        first = decide(deal, Clock(None), turns=0)
        if first.verdict != "unknown":
            return "short search", first.nodes
        stage = "later search"
    return stage, decide(deal, Clock(None), engine).nodes


def serve(order: str, pipe: TextIO) -> None:
    fields, engine, time_limit = json.loads(order)
    series, flushed = Series(*fields), monotonic()
    solve(random_deal(players=5, mission=1, seed=0), engine=engine)  # loads the engine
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

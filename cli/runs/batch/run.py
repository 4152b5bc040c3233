"""Many deals, answered as a stream and in order."""

from collections.abc import Callable, Generator, Iterable
from functools import partial
from typing import TypeAlias, TypeVar

from crew.cli.questions import Options, Printed, answer_question, refusal, warning_on
from crew.model.answers import Result
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.translating import with_lang
from crew.solver.clock import TIME_LIMIT
from crew.solver.engines.choice import Engine
from crew.solver.solve import solve_in_bulk

T = TypeVar("T")
R = TypeVar("R")
Record: TypeAlias = tuple[int, str | DealError]


def spread(
    work: Callable[[T], R],
    items: Iterable[T],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    may_stall: bool = False,
) -> Generator[R, None, None]:
    """`map(work, items)`, here, in `jobs` processes or on a Dask cluster. See `ordered_map`."""
    if jobs < 1:
        raise ValueError(f"jobs must be 1 or more, not {jobs}")
    if scheduler is not None:
        if jobs != 1:
            raise ValueError("give jobs or a scheduler, not both")
        from crew.cli.runs.batch.cluster import cluster_map

        return cluster_map(work, items, scheduler=scheduler, may_stall=may_stall)
    if jobs == 1:
        return (work(item) for item in items)
    from crew.cli.runs.batch.pool import ordered_map

    return ordered_map(work, items, jobs=jobs, may_stall=may_stall)


@with_lang
def solve_many(
    deals: Iterable[Deal],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    engine: Engine = "auto",
    time_limit: float | None = TIME_LIMIT,
    samples: int | None = None,
    seed: int = 0,
    lang: str | None = None,
) -> Generator[Result, None, None]:
    """Yield `solve(deal)` for each deal, in order. `time_limit` is for each deal.

    `deals` is read a bounded way ahead, so it may be endless. An error is raised in its turn.
    `scheduler` is the address of a Dask scheduler, whose workers take the place of `jobs`. A
    cluster that cannot be used, or is lost, raises `EngineUnavailable`.
    """
    work = partial(
        solve_in_bulk, engine=engine, time_limit=time_limit, samples=samples, seed=seed, lang=lang
    )
    return spread(work, deals, jobs=jobs, scheduler=scheduler)


def answer_record(record: Record, defaults: Options) -> Printed:
    line, text = record
    if isinstance(text, DealError):
        return refusal(text, line, lang=defaults.lang)
    answer = answer_question(text, defaults, line)
    return answer._replace(warning=warning_on(line, answer.warning)) if answer.warning else answer

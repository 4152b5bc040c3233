"""An ordered `map` over worker processes, for inputs of any length."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import closing
from typing import Any, TypeVar

from crew.cli.runs.batch.schedule import POLL, Pace, Reply, in_order, work_for_a_slice
from crew.cli.runs.workers import Workers, outcome

T = TypeVar("T")
R = TypeVar("R")

SLICE = 0.05  # seconds after which a worker hands back the rest of its chunk
LARGEST_CHUNK = 256
LEAD = 4096  # results a worker that may wait for a slow one before them
# Aim at half a slice, so that few chunks come back unfinished.
_PACE = Pace(aim=SLICE / 2, largest_chunk=LARGEST_CHUNK, in_flight=2, lead=LEAD, reading=POLL)


def ordered_map(
    work: Callable[[T], R], items: Iterable[T], *, jobs: int, may_stall: bool = False
) -> Generator[R, None, None]:
    """`map(work, items)` in `jobs` processes, which end when the generator ends or is closed.

    `work`, the items and the results must be picklable. An error is raised in its turn, and a
    dead worker raises `InternalFault`. With `may_stall`, a thread reads `items`, so that
    results keep coming while the input waits.
    """
    with closing(Workers(jobs)) as workers:
        yield from in_order(items, _Pool(workers, work), _PACE, may_stall=may_stall)


class _Pool:
    def __init__(self, workers: Workers, work: Callable[[Any], object]) -> None:
        self.workers, self.work = workers, work
        self.busy: dict[futures.Future[Reply], int] = {}

    def count(self) -> int:
        return self.workers.count

    def send(self, start: int, chunk: list[object]) -> None:
        arguments = self.work, chunk, SLICE, "In a worker process"
        self.busy[self.workers.submit(work_for_a_slice, *arguments)] = start

    def replies(self, *, wait: bool) -> Iterator[tuple[int, Reply]]:
        # A short wait, because an endless one is deaf to Ctrl-C on Windows.
        for future in futures.wait(self.busy, 0.1 * wait, futures.FIRST_COMPLETED).done:
            yield self.busy.pop(future), outcome(future)

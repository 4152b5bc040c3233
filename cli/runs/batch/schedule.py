"""Cuts an input of any length into chunks for workers, and puts the results back in order."""

import heapq
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from queue import Empty, Queue
from time import monotonic
from typing import Any, NamedTuple, Protocol, TypeAlias

POLL = 0.01  # seconds between looks at an input that has nothing to give
_READ_AHEAD = 512  # items of an input that may stall
_PAUSE = object()

# The results for the first items of a chunk, the error that came next, and the seconds taken.
Reply: TypeAlias = tuple[list[Any], Exception | None, float]


class Pace(NamedTuple):
    """How to share out work, given what it costs to reach a worker."""

    aim: float  # seconds of work in a chunk
    largest_chunk: int
    in_flight: int  # chunks a worker
    lead: int  # results a worker that may wait for a slow one before them
    reading: float  # seconds for which a chunk waits for a slow input


class Runner(Protocol):
    """Whatever runs the chunks. A chunk is known by `start`, the index of its first item."""

    def count(self) -> int:
        """How many chunks can run at once."""

    def send(self, start: int, chunk: list[object]) -> None: ...

    def replies(self, *, wait: bool) -> Iterable[tuple[int, Reply]]:
        """The replies that have come, each once. Even with `wait` there may be none."""


def in_order(
    items: Iterable[object], workers: Runner, pace: Pace, *, may_stall: bool
) -> Iterator[Any]:
    """The workers' result for each item. An error, theirs or the input's, is raised in its turn."""
    with closing(_feed(items, may_stall)) as feed:
        yield from _Schedule(feed, workers, pace).results()


def work_for_a_slice(
    work: Callable[[Any], object], chunk: list[object], seconds: float, where: str
) -> Reply:
    """A worker's part. After `seconds` it hands back the rest, for idle workers to share."""
    results, begun = [], monotonic()
    try:
        for item in chunk:
            results.append(work(item))
            if monotonic() - begun > seconds:
                break
    except Exception as error:
        error.add_note(f"{where}:\n{traceback.format_exc()}")
        return results, error, 0
    return results, None, monotonic() - begun


class _Schedule:
    def __init__(self, feed: Iterator[object], workers: Runner, pace: Pace) -> None:
        self.feed, self.workers, self.pace = feed, workers, pace
        self.busy: dict[int, list[object]] = {}
        self.returned: list[tuple[int, list[object]]] = []  # a heap: the oldest goes out first
        self.finished: dict[int, tuple[list[Any], Exception | None]] = {}
        self.read = self.given = 0
        self.size = 1
        self.ended = False

    def results(self) -> Iterator[Any]:
        while not self.ended or self.busy or self.returned or self.finished:
            starved = self._hand_out(max(1, self.workers.count()))
            while self.given in self.finished:
                results, error = self.finished.pop(self.given)
                self.given += len(results)
                yield from results
                if error:
                    raise error
            if self.busy:
                for start, reply in self.workers.replies(wait=not starved):
                    self._collect(start, *reply)

    def _hand_out(self, workers: int) -> bool:
        """Returns whether there is room left that the input could not fill."""
        while len(self.busy) < self.pace.in_flight * workers:
            if self.returned:
                start, chunk = heapq.heappop(self.returned)
                if rest := chunk[self.size :]:
                    heapq.heappush(self.returned, (start + self.size, rest))
                    chunk = chunk[: self.size]
            elif self.ended or self.read - self.given >= self.pace.lead * workers:
                break
            else:
                start, chunk = self.read, self._read()
                if not chunk:
                    return not self.ended
            self.workers.send(start, chunk)
            self.busy[start] = chunk
        return False

    def _read(self) -> list[object]:
        chunk: list[object] = []
        deadline = monotonic() + self.pace.reading
        try:
            for item in self.feed:
                if item is _PAUSE:
                    break
                chunk.append(item)
                if len(chunk) >= self.size or monotonic() > deadline:
                    break
            else:
                self.ended = True
        except Exception as error:
            self.finished[self.read + len(chunk)] = [], error
            self.ended = True
        self.read += len(chunk)
        return chunk

    def _collect(
        self, start: int, results: list[Any], error: Exception | None, took: float
    ) -> None:
        chunk = self.busy.pop(start)
        self.finished[start] = results, error
        if error:
            self.ended = True
            return
        if rest := chunk[len(results) :]:
            heapq.heappush(self.returned, (start + len(results), rest))
        fitting = int(len(results) * self.pace.aim / max(took, 1e-6))
        self.size = max(1, min(fitting, 2 * self.size, self.pace.largest_chunk))


def _feed(items: Iterable[object], may_stall: bool) -> Generator[object, None, None]:
    """The items, with `_PAUSE` whenever an input that may stall does."""
    if not may_stall:
        yield from items
        return
    queue: Queue[object] = Queue(_READ_AHEAD)
    end, errors, abandoned = object(), [], False

    def read() -> None:
        try:
            for item in items:
                queue.put(item)
                if abandoned:
                    return
        except Exception as error:
            errors.append(error)
        queue.put(end)

    threading.Thread(target=read, daemon=True).start()
    try:
        while True:
            try:
                item = queue.get(timeout=POLL)
            except Empty:
                item = _PAUSE
            if item is end:
                break
            yield item
    finally:
        abandoned = True
        while not queue.empty():
            queue.get()
    if errors:
        raise errors[0]

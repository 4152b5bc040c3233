"""An ordered `map` over worker processes, for inputs of any length.

`concurrent.futures` reads all its input at once and cannot stop a busy worker, and
`multiprocessing.Pool` hangs when a worker dies. Hence this one.
"""

import heapq
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from multiprocessing.connection import Connection, wait
from queue import Empty, Queue
from time import monotonic
from typing import Any, Generic, TypeVar

from crew.model.errors import InternalFault

T = TypeVar("T")
R = TypeVar("R")

SLICE = 0.05  # seconds after which a worker hands back the rest of its chunk
LARGEST_CHUNK = 256
LEAD = 4096  # results a worker that may wait for a slow one before them
POLL = 0.01  # seconds between looks at an input that has nothing to give
_PAUSE = object()


def ordered_map(
    work: Callable[[T], R], items: Iterable[T], *, jobs: int, may_stall: bool = False
) -> Generator[R, None, None]:
    """`map(work, items)` in `jobs` processes, which end when the generator ends or is closed.

    `work`, the items and the results must be picklable. An error is raised in its turn, and a
    dead worker raises `InternalFault`. With `may_stall`, a thread reads `items`, so that
    results keep coming while the input waits.
    """
    with _workers(work, jobs) as pipes, closing(_feed(items, may_stall)) as feed:
        yield from _Schedule[R](feed, pipes).results()


class _Schedule(Generic[R]):
    """Hands out chunks and puts their results back in order. A chunk is known by its start."""

    def __init__(self, feed: Iterator[object], pipes: list[Connection]) -> None:
        self.feed, self.idle = feed, pipes
        self.window = LEAD * len(pipes)
        self.busy: dict[Any, tuple[int, list[object]]] = {}
        self.returned: list[tuple[int, list[object]]] = []  # a heap: the oldest goes out first
        self.finished: dict[int, tuple[list[R], Exception | None]] = {}
        self.read = self.given = 0
        self.size = 1
        self.ended = False

    def results(self) -> Iterator[R]:
        while not self.ended or self.busy or self.returned or self.finished:
            starved = self._hand_out()
            while self.given in self.finished:
                results, error = self.finished.pop(self.given)
                self.given += len(results)
                yield from results
                if error:
                    raise error
            if self.busy:
                for pipe in wait(list(self.busy), 0 if starved else None):
                    self._collect(pipe)

    def _hand_out(self) -> bool:
        """Returns whether a worker is left waiting for the input."""
        while self.idle:
            if self.returned:
                start, chunk = heapq.heappop(self.returned)
                if rest := chunk[self.size :]:
                    heapq.heappush(self.returned, (start + self.size, rest))
                    chunk = chunk[: self.size]
            elif self.ended or self.read - self.given >= self.window:
                break
            else:
                start, chunk = self.read, self._read()
                if not chunk:
                    return not self.ended
            pipe = self.idle.pop()
            with _worker_alive():
                pipe.send(chunk)
            self.busy[pipe] = start, chunk
        return False

    def _read(self) -> list[object]:
        chunk: list[object] = []
        deadline = monotonic() + POLL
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

    def _collect(self, pipe: Any) -> None:
        start, chunk = self.busy.pop(pipe)
        with _worker_alive():
            results, error, seconds = pipe.recv()
        self.idle.append(pipe)
        self.finished[start] = results, error
        if error:
            self.ended = True
        elif rest := chunk[len(results) :]:
            heapq.heappush(self.returned, (start + len(results), rest))
        # Aim at half a slice, so that few chunks come back unfinished.
        fitting = int(len(results) * SLICE / 2 / max(seconds, 1e-6))
        self.size = max(1, min(fitting, 2 * self.size, LARGEST_CHUNK))


@contextmanager
def _worker_alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise InternalFault("a worker process died; it may have run out of memory") from None


def _feed(items: Iterable[object], may_stall: bool) -> Generator[object, None, None]:
    """The items, with `_PAUSE` whenever an input that may stall does."""
    if not may_stall:
        yield from items
        return
    queue: Queue[object] = Queue(2 * LARGEST_CHUNK)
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


@contextmanager
def _workers(work: Callable[[Any], object], jobs: int) -> Iterator[list[Connection]]:
    processes, pipes = [], []
    try:
        with _interrupts_held():
            for _ in range(jobs):
                ours, theirs = multiprocessing.Pipe()
                process = multiprocessing.Process(target=_serve, args=(work, theirs), daemon=True)
                process.start()
                theirs.close()
                processes.append(process)
                pipes.append(ours)
        yield pipes[:]
    finally:
        for process in processes:
            process.kill()
        for process, pipe in zip(processes, pipes, strict=True):
            process.join()
            pipe.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C must not reach a worker before it has had the time to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Any], object], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send(_work_for_a_slice(work, pipe.recv()))
    except (EOFError, ConnectionError):
        return


def _work_for_a_slice(
    work: Callable[[Any], object], chunk: list[object]
) -> tuple[list[object], Exception | None, float]:
    results, begun = [], monotonic()
    try:
        for item in chunk:
            results.append(work(item))
            if monotonic() - begun > SLICE:
                break
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return results, error, 0
    return results, None, monotonic() - begun


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

"""An ordered `map` over worker processes, for inputs of any length.

`concurrent.futures` reads all its input at once and cannot stop a busy worker, and
`multiprocessing.Pool` hangs when a worker dies. Hence this one.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing import connection
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from crew.model.errors import InternalFault
from crew.solver.clock import interrupts_held
from crew.solver.runs.batch.schedule import POLL, Pace, Reply, in_order, work_for_a_slice

T = TypeVar("T")
R = TypeVar("R")

SLICE = 0.05  # seconds after which a worker hands back the rest of its chunk
LARGEST_CHUNK = 256
LEAD = 4096  # results a worker that may wait for a slow one before them
# Aim at half a slice, so that few chunks come back unfinished.
_PACE = Pace(aim=SLICE / 2, largest_chunk=LARGEST_CHUNK, in_flight=1, lead=LEAD, reading=POLL)


def ordered_map(
    work: Callable[[T], R], items: Iterable[T], *, jobs: int, may_stall: bool = False
) -> Generator[R, None, None]:
    """`map(work, items)` in `jobs` processes, which end when the generator ends or is closed.

    `work`, the items and the results must be picklable. An error is raised in its turn, and a
    dead worker raises `InternalFault`. With `may_stall`, a thread reads `items`, so that
    results keep coming while the input waits.
    """
    with _workers(work, jobs) as pipes:
        yield from in_order(items, _Pool(pipes), _PACE, may_stall=may_stall)


class _Pool:
    """The schedule's `Workers`: a pipe to each process, which takes one chunk at a time."""

    def __init__(self, pipes: list[Connection]) -> None:
        self.idle = pipes
        self.busy: dict[Any, int] = {}

    def count(self) -> int:
        return len(self.idle) + len(self.busy)

    def send(self, start: int, chunk: list[object]) -> None:
        pipe = self.idle.pop()
        with _worker_alive():
            pipe.send(chunk)
        self.busy[pipe] = start

    def replies(self, *, wait: bool) -> Iterator[tuple[int, Reply]]:
        ready: list[Any] = connection.wait(list(self.busy), None if wait else 0)
        for pipe in ready:
            with _worker_alive():
                reply = pipe.recv()
            self.idle.append(pipe)
            yield self.busy.pop(pipe), reply


@contextmanager
def _worker_alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise InternalFault("a worker process died; it may have run out of memory") from None


@contextmanager
def _workers(work: Callable[[Any], object], jobs: int) -> Iterator[list[Connection]]:
    processes, pipes = [], []
    context = _context()
    try:
        with starting_workers(context):
            for _ in range(jobs):
                ours, theirs = multiprocessing.Pipe()
                process = context.Process(target=_serve, args=(work, theirs), daemon=True)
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


def _context() -> Any:
    """The caller's way to start a process, but no fork server.

    That serves the caller's own children too, so it cannot be deaf to Ctrl-C for ours alone.
    """
    forks = multiprocessing.get_start_method() == "fork"
    return multiprocessing.get_context("fork" if forks else "spawn")


@contextmanager
def starting_workers(context: Any) -> Iterator[None]:
    """Ctrl-C must not reach a worker before it has had the time to ignore it."""
    if context.get_start_method() == "spawn" and sys.platform != "win32":
        from multiprocessing import resource_tracker

        # The first spawn would start it, and older Pythons then unblock Ctrl-C.
        with interrupts_held():
            resource_tracker.ensure_running()
    with interrupts_held(), _console_deaf():
        yield


@contextmanager
def _console_deaf() -> Iterator[None]:
    """Windows has no signal mask, but a new process inherits this flag."""
    if sys.platform == "win32":
        import ctypes

        ignore_ctrl_c = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore_ctrl_c(None, True)
        try:
            yield
        finally:
            ignore_ctrl_c(None, False)
    else:
        yield


def live_as_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _serve(work: Callable[[Any], object], pipe: Connection) -> None:
    live_as_worker()
    try:
        while True:
            pipe.send(work_for_a_slice(work, pipe.recv(), SLICE, "In a worker process"))
    except (EOFError, ConnectionError):
        return


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

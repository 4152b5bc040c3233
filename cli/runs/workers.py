"""The one pool of worker processes, for batches, the benchmark and the app's server."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from loky import ProcessPoolExecutor

from crew.model.errors import InternalFault
from crew.solver.clock import interrupts_held

R = TypeVar("R")


class Workers:
    """Fresh interpreters that leave Ctrl-C to this process, and end when it does."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._lifeline = Pipe(duplex=False)
        with _environment():
            self._pool = ProcessPoolExecutor(
                count, initializer=_live_as_worker, initargs=self._lifeline[:1]
            )
            if os.name == "posix":
                # The first worker would start it, and that lets Ctrl-C through to the worker.
                resource_tracker.ensure_running()
            with interrupts_held():
                self.submit(os.getpid)

    def submit(self, work: Callable[..., R], *arguments: Any) -> Future[R]:
        future: Future[R] = Future()
        try:
            future = self._pool.submit(work, *arguments)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future

    def close(self) -> None:
        with interrupts_held():
            self._pool.shutdown(kill_workers=True)


def outcome(future: Future[R]) -> R:
    try:
        return future.result()
    except BrokenExecutor:
        raise InternalFault("a worker process died; it may have run out of memory") from None


@contextmanager
def _environment() -> Iterator[None]:
    """New processes import nothing from the user's folder, and tidy up after a kill in silence."""
    wanted = {"PYTHONSAFEPATH": "1", "PYTHONWARNINGS": "ignore"}
    added = {name: value for name, value in wanted.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


def _live_as_worker(lifeline: Connection) -> None:
    def end_with_parent() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()

"""Time limits, and running a library that would otherwise swallow Ctrl-C."""

import math
import threading
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

T = TypeVar("T")


class Clock:
    """The time that one question may take."""

    __slots__ = ("_begun", "_limit")

    def __init__(self, limit: float | None) -> None:
        if limit is not None and not limit >= 0:
            raise ValueError(f"a time limit is None or a number of seconds from 0, not {limit}")
        self._begun = monotonic()
        self._limit = math.inf if limit is None else limit

    @property
    def elapsed(self) -> float:
        return monotonic() - self._begun

    @property
    def left(self) -> float:
        return max(0.0, self._limit - self.elapsed)


def interruptible(work: Callable[[], T], stop: Callable[[], object]) -> T:
    """Run `work` in a thread, so that Ctrl-C reaches this one, which then calls `stop`."""
    results: list[T] = []
    errors: list[BaseException] = []
    finished = threading.Event()

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        finally:
            finished.set()

    thread = threading.Thread(target=run, daemon=True)
    try:
        thread.start()
        # Short waits, because an endless one is deaf to Ctrl-C on Windows.
        while not finished.wait(0.1):
            pass
    finally:
        # A stop that comes before the solver has started is lost, so repeat it.
        while thread.is_alive() and not finished.is_set():
            stop()
            finished.wait(0.01)
    if errors:
        raise errors[0]
    return results[0]

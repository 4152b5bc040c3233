"""The process that answers the server's questions. Unlike a thread, it can be ended."""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait

from crew.cli.runs.workers import Workers
from crew.solver.clock import Clock

_GLANCE = 0.05  # seconds between looks at the clock and the asker
_STARTING = threading.Lock()  # a start borrows the environment, which all threads share


class TooSlow(Exception):
    """The time ran out, or the asker went away."""


class Worker:
    """Runs `answer`, which must be picklable, for one asker at a time."""

    def __init__(self, answer: Callable[[str], str], *, on_need: bool = False) -> None:
        self._answer = answer
        self._turn = threading.Lock()
        self._process = None if on_need else self._start()

    def ask(self, text: str, seconds: float, gone: Callable[[], bool]) -> str:
        """The wait for a turn may also take `seconds`. A death raises `BrokenExecutor`."""
        _wait(lambda: self._turn.acquire(timeout=_GLANCE), seconds, gone)
        try:
            self._process = self._process or self._start()
            future = self._process.submit(self._answer, text)
            _wait(lambda: bool(wait([future], _GLANCE).done), seconds, gone)
            return future.result()
        except (TooSlow, BrokenExecutor):
            self.close()
            self._process = self._start()
            raise
        finally:
            self._turn.release()

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _start(self) -> Workers:
        with _STARTING:
            process = Workers(1)
        process.submit(self._answer, '{"ask": "ping"}')
        return process


def _wait(done: Callable[[], bool], seconds: float, gone: Callable[[], bool]) -> None:
    clock = Clock(seconds)
    while not done():
        if gone() or not clock.left:
            raise TooSlow

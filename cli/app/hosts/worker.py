"""The process that answers the server's questions. Unlike a thread, it can be ended."""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from functools import partial

from crew.cli.runs.workers import Workers
from crew.model.language.render import Language, speaking, spoken
from crew.solver.clock import Clock

_GLANCE = 0.05  # seconds between looks at the clock and the asker


class TooSlow(Exception):
    """The time ran out, or the asker went away."""


class Worker:
    """Runs `answer`, which must be picklable, for one asker at a time, in its maker's language."""

    def __init__(self, answer: Callable[[str], str]) -> None:
        self._answer = partial(_spoken, spoken(), answer)
        self._turn = threading.Lock()
        self._start()

    def ask(self, text: str, seconds: float, gone: Callable[[], bool]) -> str:
        """The wait for a turn may also take `seconds`. A death raises `BrokenExecutor`."""
        _wait(lambda: self._turn.acquire(timeout=_GLANCE), seconds, gone)
        try:
            future = self._process.submit(self._answer, text)
            _wait(lambda: bool(wait([future], _GLANCE).done), seconds, gone)
            return future.result()
        except (TooSlow, BrokenExecutor):
            self.close()
            self._start()
            raise
        finally:
            self._turn.release()

    def close(self) -> None:
        self._process.close()

    def _start(self) -> None:
        self._process = Workers(1)
        self._process.submit(self._answer, '{"ask": "ping"}')


def _spoken(language: Language, answer: Callable[[str], str], text: str) -> str:
    with speaking(language):
        return answer(text)


def _wait(done: Callable[[], bool], seconds: float, gone: Callable[[], bool]) -> None:
    clock = Clock(seconds)
    while not done():
        if gone() or not clock.left:
            raise TooSlow

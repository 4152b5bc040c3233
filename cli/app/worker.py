"""The process that answers the server's questions. Unlike a thread, it can be ended."""

import multiprocessing
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from crew.model.language.render import Language, speaking, spoken
from crew.solver.clock import Clock
from crew.solver.runs.batch.pool import live_as_worker, starting_workers

_GLANCE = 0.05  # seconds between looks at the clock and the asker


class TooSlow(Exception):
    """The time ran out, or the asker went away."""


class Died(Exception):
    """The process ended without an answer."""


class Worker:
    """Runs `answer`, which must be picklable, for one asker at a time, in its maker's language."""

    def __init__(self, answer: Callable[[str], str]) -> None:
        self._answer, self._language = answer, spoken()
        self._turn = threading.Lock()
        self._life = threading.Lock()  # for starting and ending the process
        self._closed = False
        self._start()

    def ask(self, text: str, seconds: float, gone: Callable[[], bool]) -> str:
        """The wait for a turn may also take `seconds`."""
        _wait(lambda: self._turn.acquire(timeout=_GLANCE), seconds, gone)
        try:
            if not self._process.is_alive():
                self._restart()
            self._pipe.send(text)
            _wait(lambda: self._pipe.poll(_GLANCE), seconds, gone)
            return str(self._pipe.recv())
        except TooSlow:
            self._restart()
            raise
        except (EOFError, OSError):
            self._restart()
            raise Died from None
        finally:
            self._turn.release()

    def close(self) -> None:
        self._closed = True
        self._restart()

    def _restart(self) -> None:
        with self._life:
            self._process.kill()
            self._process.join()
            if not self._closed:
                self._pipe.close()
                self._start()

    def _start(self) -> None:
        # A fork would copy the server's sockets, and the locks of its threads.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        given = (self._answer, self._language, theirs)
        self._process = context.Process(target=_serve, args=given, daemon=True)
        with theirs, starting_workers(context):
            self._process.start()


def _wait(done: Callable[[], bool], seconds: float, gone: Callable[[], bool]) -> None:
    clock = Clock(seconds)
    while not done():
        if gone() or not clock.left:
            raise TooSlow


def _serve(answer: Callable[[str], str], language: Language, pipe: Connection) -> None:
    live_as_worker()
    with speaking(language), suppress(EOFError, ConnectionError):
        answer('{"ask": "ping"}')
        while True:
            pipe.send(answer(pipe.recv()))

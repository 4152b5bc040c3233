"""Time limits, and ending well: on Ctrl-C, and when Python exits during a search."""

import atexit
import math
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

TIME_LIMIT = 30  # seconds, unless the caller says
SUMMING_UP = 0.12  # at most this part of the time that a sample took goes to adding it up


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
    def sampling(self) -> bool:
        """Whether there is time for another sample, and for summing up those that are done."""
        return self.left > SUMMING_UP * self.elapsed

    @property
    def left(self) -> float:
        return max(0.0, self._limit - self.elapsed)


class _Job(threading.Thread):
    def __init__(self, work: Callable[[], None], stop: Callable[[], object]) -> None:
        super().__init__(daemon=True)
        self._work, self._ask_to_stop = work, stop
        self.finished = threading.Event()
        self.cancelled = False

    def started(self) -> bool:
        """Start, and say whether there was a thread to be had."""
        try:
            self.start()
        except RuntimeError:
            return False
        return True

    def run(self) -> None:
        _jobs.add(self)
        try:
            self.cancelled |= _exiting.is_set()
            if not self.cancelled:
                self._work()
        finally:
            _jobs.discard(self)
            self.finished.set()

    def cancel(self) -> None:
        self.cancelled = True
        # A stop that comes before the solver has started is lost, so repeat it.
        while self.is_alive() and not self.finished.is_set():
            self._ask_to_stop()
            self.finished.wait(0.01)


_jobs: set[_Job] = set()
_exiting = threading.Event()


@atexit.register
def _cancel_jobs() -> None:
    """A solver that is still in its C++ when Python shuts down can abort the process."""
    _exiting.set()
    for job in _jobs.copy():
        job.cancel()


def interruptible(
    work: Callable[[], T], stop: Callable[[], object], meanwhile: Callable[[], object] = tuple
) -> T:
    """Run `work` in a thread, so that Ctrl-C reaches this one, which then calls `stop`.

    This one does what is for `meanwhile`. Where no thread can be started, as in a browser, `work`
    runs after that, to its own time limit.
    When Python exits, a daemon thread that is waiting here ends with `SystemExit`.
    """
    # An exit handler may be unable to start a thread.
    alone = _exiting.is_set() and threading.current_thread() is threading.main_thread()
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    job = _Job(run, stop)
    try:
        alone = alone or not job.started()
        meanwhile()
        if alone:
            return work()
        # Short waits, because an endless one is deaf to Ctrl-C on Windows.
        while not job.finished.wait(0.1):
            pass
    except BaseException:
        job.cancel()
        raise
    if job.cancelled:
        raise SystemExit
    if errors:
        raise errors[0]
    return results[0]


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C until the block ends. On POSIX, a process started in it never hears Ctrl-C.

    Also for the import of a compiled library, which would turn Ctrl-C into an `ImportError`.
    """
    with ExitStack() as stack:
        # A mask is not enough: any other thread can take the signal for the main one.
        handler = signal.getsignal(signal.SIGINT)
        if callable(handler) and threading.current_thread() is threading.main_thread():
            heard: list[int] = []
            signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
            stack.callback(lambda: heard and handler(signal.SIGINT, None))
            stack.callback(signal.signal, signal.SIGINT, handler)
        if hasattr(signal, "pthread_sigmask"):
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield

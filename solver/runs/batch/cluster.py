"""The ordered `map` of `pool.py`, on a Dask cluster. Dask is loaded when the map starts."""

from __future__ import annotations

import logging
import pickle
import re
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar
from uuid import uuid4

import crew
from crew.model.errors import EngineUnavailable, InternalFault, quoted
from crew.model.language.message import Message, Verbatim, say, together
from crew.model.language.render import Sentence
from crew.solver.runs.batch.schedule import Pace, Reply, in_order, work_for_a_slice

T = TypeVar("T")
R = TypeVar("R")

SLICE = 1.0  # seconds after which a worker hands back the rest of its chunk
LARGEST_CHUNK = 1024
LEAD = 8 * LARGEST_CHUNK  # results a worker thread that may wait for a slow one before them
CONNECT = 5.0  # seconds for a scheduler to accept us
SILENCE = 15.0  # seconds without an answer after which it counts as lost
ROLL_CALL = 1.0  # seconds between counts of the workers

# Dask spends milliseconds on a task, and with chunks in reserve no thread waits for the network.
_PACE = Pace(aim=0.4, largest_chunk=LARGEST_CHUNK, in_flight=3, lead=LEAD, reading=0.1)
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})", re.ASCII)
_log = logging.getLogger(__name__)


def cluster_map(
    work: Callable[[T], R], items: Iterable[T], *, scheduler: str, may_stall: bool = False
) -> Generator[R, None, None]:
    """`pool.ordered_map` on the workers of `scheduler`. Closing it cancels what is left.

    `work` must be importable there and free of side effects, as a dead worker's chunks run
    again. A cluster that cannot be used, or is lost, raises `EngineUnavailable`.
    """
    address = scheduler.strip()
    match = _ADDRESS.fullmatch(address)
    if not match or not 0 < int(match[1]) < 2**16:
        raise EngineUnavailable(say("cluster.bad-address", given=quoted(scheduler, 200)))

    def results() -> Generator[R, None, None]:
        with closing(_Cluster(address, work)) as cluster:
            yield from in_order(items, cluster, _PACE, may_stall=may_stall)

    return results()


class _Cluster:
    """All that speaks to Dask. Every wait has a limit, so a lost scheduler cannot hang us."""

    def __init__(self, address: str, work: Callable[[Any], object]) -> None:
        try:
            import distributed
        except ImportError:
            raise EngineUnavailable(say("cluster.no-dask")) from None
        self.dask: Any = distributed  # it is only partly annotated
        self.address, self.name = Verbatim(address), f"crew-{uuid4().hex}"
        self.futures: dict[int, Any] = {}
        self.news = threading.Event()
        self.work, self.task = work, _task()
        self.threads: int | None = None
        self.next_count = 0.0
        try:
            with warnings.catch_warnings():
                # It lists libraries that crew does not use. Each task checks crew's own version.
                warnings.simplefilter("ignore", self.dask.versions.VersionMismatchWarning)
                self.client = _connect(self.dask, address)
        except OSError:
            waited = Verbatim(f"{CONNECT:g}")
            message = say("cluster.no-answer", address=self.address, seconds=waited)
            raise EngineUnavailable(message) from None
        except Exception as error:  # such as TLS without certificates, or another kind of server
            message = say("cluster.unusable", address=self.address, cause=Verbatim(str(error)))
            raise EngineUnavailable(message) from error

    def count(self) -> int:
        """How many tasks the cluster can run at once. Asking also shows that it is still there."""
        if self.threads is None or monotonic() >= self.next_count:
            with self._reachable():
                count = sum(self.client.nthreads(callback_timeout=SILENCE).values())
            if count == 0 and self.threads != 0:
                _log.warning(Sentence(say("cluster.waiting", address=self.address)))
            self.threads, self.next_count = count, monotonic() + ROLL_CALL
        return self.threads or 0

    def send(self, start: int, chunk: list[object]) -> None:
        call = partial(work_for_a_slice, self.work, chunk, SLICE, "On a Dask worker")
        payload, key = pickle.dumps(call), (self.name, start)
        with self._reachable():
            future = self.client.submit(self.task, payload, key=key, priority=-start)
        future.add_done_callback(lambda _: self.news.set())
        self.futures[start] = future

    def replies(self, *, wait: bool) -> list[tuple[int, Reply]]:
        self.news.wait(0.1 if wait else 0)
        self.news.clear()
        done = {start: future for start, future in self.futures.items() if future.done()}
        if not done:
            return []
        gather = partial(self.client.gather, list(done.values()), asynchronous=True)
        with self._reachable():
            try:
                replies = self.client.sync(gather, callback_timeout=SILENCE)
            except TimeoutError:
                # A result died with its worker and is being made again, or the scheduler is
                # gone. The next count of the workers tells which.
                return []
        for start, reply in zip(done, replies, strict=True):
            if isinstance(reply, tuple):
                raise EngineUnavailable(_unfit(*reply))
            self.futures.pop(start).release()
        return list(zip(done, map(pickle.loads, replies), strict=True))

    def close(self) -> None:
        # The scheduler also drops the tasks of a client that vanishes, so failing here is safe.
        with suppress(Exception):
            futures = list(self.futures.values())
            cancel = partial(self.client.cancel, futures, asynchronous=True)
            self.client.sync(cancel, callback_timeout=1)
        with suppress(Exception):
            self.client.close(timeout=2)

    @contextmanager
    def _reachable(self) -> Iterator[None]:
        lost = EngineUnavailable(say("cluster.lost", address=self.address))
        if self.client.status != "running":
            raise lost
        try:
            yield
        except self.dask.KilledWorker:
            raise InternalFault(
                "several workers died on the same deals; they may have run out of memory"
            ) from None
        except (OSError, CancelledError):
            raise lost from None
        except Exception as error:
            if self.client.status != "running":
                raise lost from error
            raise


def _connect(dask: Any, address: str) -> Any:
    class Client(dask.Client):  # type: ignore[misc]
        def start(self, **options: object) -> None:
            # `timeout` does not cover the handshake: a port that accepts and says nothing hangs.
            try:
                super().start(callback_timeout=CONNECT, **options)
            except BaseException:
                with suppress(Exception):
                    self.close(timeout=1)
                raise

    return Client(address, timeout=CONNECT, set_as_default=False)


def _task() -> Callable[[bytes], bytes | tuple[str, str, str]]:
    """What a worker runs: a pickled call gives a pickled result, or the arguments of `_unfit`.

    A nested function travels as code and not by name. So the scheduler needs no crew, and a
    worker with the wrong one can say so, even if it joins late.
    """
    wanted = crew.__version__

    def task(call: bytes) -> bytes | tuple[str, str, str]:
        from distributed import get_worker

        worker = get_worker().address
        try:
            from crew import __version__ as found
        except ImportError:
            return worker, "absent", ""
        if found != wanted:
            return worker, "version", found
        try:
            loaded = pickle.loads(call)
        except (ImportError, AttributeError) as error:
            return worker, "import", str(error)
        return pickle.dumps(loaded())

    return task


def _unfit(worker: str, fault: str, found: str) -> Message:
    return together(
        say("cluster.unfit", worker=Verbatim(worker), fault=fault, found=Verbatim(found)),
        say("cluster.install", version=Verbatim(crew.__version__)),
    )

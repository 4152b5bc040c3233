"""`crew.solver._kernel` in a browser: the same classes, over solver/kernel/wasm.cpp."""

import json
import struct
from array import array
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from crew_host import call_kernel
from pyodide.ffi import to_js

_Flat = list[int]
_Moment = tuple[_Flat, _Flat]


def _put(words: "array[int]", value: int | Sequence[Any]) -> None:
    if isinstance(value, int):
        words.append(value)
        return
    if not isinstance(value, tuple):
        words.append(len(value))
        if value and isinstance(value[0], int):
            words.fromlist(list(value))
            return
    for item in value:
        _put(words, item)


def _call(name: str, direct: tuple[float, ...] = (), *arguments: int | Sequence[Any]) -> Any:
    """`direct` are the function's own parameters. The rest go as words."""
    words = array("q")
    _put(words, arguments)
    reply = call_kernel(name, to_js(words.tobytes()), *direct)
    if reply is None:
        raise MemoryError("the search kernel has stopped")
    if reply.startswith("!"):
        raise ValueError(reply[1:])
    return json.loads(reply)


def _float(bits: int) -> float:
    return float(struct.unpack("<f", struct.pack("<I", bits))[0])


def _answer(answer: Any) -> Any:
    return tuple(answer) if answer else answer


RULES = tuple(_call("rules").split())


class _Object:
    """Owns an object in the kernel's memory."""

    _address = 0

    def __init__(self, kind: str, *arguments: int | Sequence[Any]) -> None:
        self._kind = kind
        self._address = _call(f"{kind}_new", (), *arguments)

    def __del__(self) -> None:
        if self._address:
            with suppress(MemoryError):
                _call(f"{self._kind}_delete", (self._address,))


class Solver(_Object):
    def __init__(self, problem: _Flat, without: int, first: int, /) -> None:
        super().__init__("solver", problem, without, first)

    @property
    def nodes(self) -> int:
        return int(_call("solver_nodes", (self._address,)))

    def ask(self, question: _Flat, /) -> None:
        _call("solver_ask", (self._address,), question)

    def run(self, nodes: int, seconds: float, /) -> Any:
        return _answer(_call("solver_run", (self._address, seconds), nodes))


class Batch:
    def __init__(self) -> None:
        self._jobs: list[tuple[_Flat, list[_Flat]]] = []
        self._answers: list[list[Any]] = []

    def add(self, problem: _Flat, questions: list[_Flat], /) -> None:
        self._jobs.append((problem, questions))
        self._answers.append([None] * len(questions))

    def run(self, nodes: int, seconds: float, threads: int, /) -> None:
        self._answers = _call("batch_run", (seconds,), self._jobs, nodes)

    def answers(self, job: int, /) -> list[Any]:
        return list(map(_answer, self._answers[job]))


class Habits(_Object):
    def __init__(self, weights: bytes, /) -> None:
        super().__init__("habits", weights)

    def leanings(self, problem: _Flat, moment: _Moment, /) -> list[tuple[int, float]]:
        found = _call("habits_leanings", (self._address,), problem, moment)
        return [(move, _float(chance)) for move, chance in found]

    def play(
        self, jobs: list[tuple[_Flat, list[_Moment], int]], games: int, threads: int, /
    ) -> list[tuple[list[float], list[Any]]]:
        # A word has a sign, and a seed has none.
        signed = [(flat, moments, seed - (seed >> 63 << 64)) for flat, moments, seed in jobs]
        played = _call("habits_play", (self._address,), signed, games)
        return [(list(map(_float, surprise)), list(map(tuple, rows))) for surprise, rows in played]

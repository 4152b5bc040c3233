"""`crew.solver._kernel` in a browser, over solver/kernel/bindings/wasm.cpp."""

import math
from array import array

from crew_host import kernel
from pyodide.ffi import to_js


class Kernel:
    def __init__(self) -> None:
        self._address = kernel.open()

    def __del__(self) -> None:
        kernel.close(self._address)

    def call(self, name: str, words: list[int], seconds: float | None = None, /) -> list[int]:
        sent = to_js(array("q", words).tobytes() + name.encode())
        reply = kernel.call(
            self._address, sent, len(words), math.inf if seconds is None else seconds
        )
        if reply is None:
            raise MemoryError("the search kernel has stopped")
        if isinstance(reply, str):
            raise ValueError(reply)
        return array("q", reply.to_bytes()).tolist()

"""Compiles the search kernel to WebAssembly."""

import sys
from importlib.metadata import version
from pathlib import Path

import crew.solver
from crew.cli.app.site.tools import Tell, cache, digest, digest_files, run, scratch
from crew.model.language.message import say

_OTHER_ENTRIES = ("binding.cpp", "selftest.cpp", "train.cpp")
_FLAGS = (
    *("-target", "wasm32-wasi", "-mexec-model=reactor", "-std=c++20", "-Iinclude"),
    *("-O3", "-flto", "-fno-exceptions", "-fno-rtti", "-DNDEBUG", "-s"),
    f"-Wl,-z,stack-size={1 << 20}",
    # Memory grows as it is needed. Past this, a clean failure is better than a killed tab.
    f"-Wl,--max-memory={512 << 20}",
)


def kernel_wasm(tell: Tell) -> bytes:
    folder = Path(crew.solver.__file__).resolve().parent / "kernel"
    files = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.[ch]pp")}
    key = digest(" ".join((version("ziglang"), *_FLAGS, digest_files(files))).encode())
    kept = cache() / f"kernel-{key}.wasm"
    if not kept.exists():
        tell(say("site.compiling-kernel"))
        sources = [n for n in sorted(files) if n.endswith("cpp") and not n.endswith(_OTHER_ENTRIES)]
        with scratch() as work:
            compiler = (sys.executable, "-m", "ziglang", "c++", *_FLAGS)
            run(say("site.kernel-failed"), [*compiler, *sources, "-o", work / kept.name], folder)
            (work / kept.name).replace(kept)
    return kept.read_bytes()

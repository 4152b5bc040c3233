"""Compiles Python for the browser ahead of time, which halves its start-up.

Only Pyodide's own Python writes bytecode that it can read, so the build runs it under Node.js.
"""

from crew.cli.app.site.pins import PYODIDE, WS, unpacked
from crew.cli.app.site.tools import Files, Tell, cache, digest, run, scratch, write_files
from crew.model.language.message import say

_RUNNER = b"""
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
python.mountNodeFS("/work", process.cwd());
python.runPython(python.FS.readFile("/work/compile.py", { encoding: "utf8" }));
"""
# Pyodide's own modules read their docstrings. In all others they only add to the download.
_COMPILER = b"""
import py_compile
from pathlib import Path

for source in Path("/work/in").rglob("*.py"):
    key, *path = source.relative_to("/work/in").parts
    lean = path[0] not in ("crew", "pyodide", "_pyodide")
    py_compile.compile(
        source, f"/work/out/{key}", "/".join(path), doraise=True, optimize=2 * lean,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
"""


def compiled(files: Files, pyodide: Files, tell: Tell) -> Files:
    """`files`, with a .pyc in place of each .py. Only those that have changed take any time."""
    folder = cache() / f"bytecode-{digest(PYODIDE.sha256.encode(), _COMPILER)}"
    folder.mkdir(exist_ok=True)
    keys = {name: digest(name.encode(), files[name]) for name in files if name.endswith(".py")}
    new = {f"in/{k}/{name}": files[name] for name, k in keys.items() if not (folder / k).exists()}
    if new:
        tell(say("site.compiling-python", count=len(new), total=len(keys)))
        with scratch() as work:
            write_files(work, {**pyodide, **new, "run.mjs": _RUNNER, "compile.py": _COMPILER})
            write_files(work / "node_modules" / WS.name, unpacked(WS, tell))
            run(say("site.python-failed"), ["node", "run.mjs"], work)
            for file in (work / "out").iterdir():
                file.replace(folder / file.name)
    others = {name: content for name, content in files.items() if name not in keys}
    return others | {f"{name}c": (folder / key).read_bytes() for name, key in keys.items()}

"""What the worker loads: Pyodide, this package with what it imports, and the kernel."""

import io
import json
import zipfile
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from crew.cli.app.site.bytecode import compiled
from crew.cli.app.site.pins import unzipped
from crew.cli.app.site.tools import Files, Tell, cache, digest, digest_files, scratch
from crew.cli.app.site.wasm import kernel_wasm

_KERNEL_GLUE = "crew/cli/app/site/glue/kernel.py"
_UNUSED = (
    *("crew/solver/kernel/", "crew/cli/app/ui/", "crew/cli/commands/", "crew/cli/terminal/"),
    *("crew/cli/runs/", "crew/cli/app/hosts/", "crew/cli/submarine/", "crew/solver/submarine/"),
    *("pysat/allies/", "pysat/examples/", "python_sat-", "charset_normalizer/cli/"),
    # The largest parts of the standard library that no solver needs.
    *("_pydecimal.py", "_pyrepl/", "dbm/", "doctest.py", "imaplib.py", "mailbox.py", "optparse.py"),
    *("pdb.py", "pickletools.py", "pydoc", "smtplib.py", "sqlite3/", "unittest/", "xml"),
    *("bdb.py", "configparser.py", "ftplib.py", "plistlib.py", "pstats.py", "trace.py"),
    *("tarfile.py", "http/", "wsgiref/", "multiprocessing/", "zoneinfo/", "tomllib/", "wave.py"),
    *("logging/config.py", "logging/handlers.py", "modulefinder.py", "profile.py", "poplib.py"),
)
_NATIVE = (".pyc", ".pyd", ".so")


class Runtime(NamedTuple):
    """Each path has a hash of the contents, so a page never gets a part of another version."""

    paths: dict[str, str]  # the `Parts` of python.worker.js
    files: Files


def runtime(pyodide: Files, sat: Files, charsets: Files, tell: Tell) -> Runtime:
    sources = {
        "stdlib": _used(unzipped(pyodide["python_stdlib.zip"])),
        "crew": _used(_own_files() | {n: c for n, c in charsets.items() if n.endswith(".py")}),
        "sat": _used(sat),
    }
    # All at once, to start Pyodide once.
    ready = compiled({n: c for each in sources.values() for n, c in each.items()}, pyodide, tell)
    kernel = kernel_wasm(tell)
    paths = {"kernel": f"parts/kernel-{digest(kernel)}.wasm"}
    files = {paths["kernel"]: kernel}
    for part, each in sources.items():
        names = (f"{name}c" if name.endswith(".py") else name for name in each)
        archive = _zipped({name: ready[name] for name in names})
        paths[part] = f"parts/{part}-{digest(archive)}.zip"
        files[paths[part]] = archive
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    core = {
        # Some hosts do not know that .mjs is JavaScript.
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "pyodide-lock.json": json.dumps(lock).encode(),
    }
    paths["pyodide"] = f"parts/pyodide-{digest_files(core)}/"
    return Runtime(paths, files | {paths["pyodide"] + name: core[name] for name in core})


def _used(files: Files) -> Files:
    return {name: content for name, content in files.items() if not name.startswith(_UNUSED)}


def _own_files() -> Files:
    """Package by package, since an editable install keeps them in different places."""
    files = {}
    for package in ("crew", "crew/model", "crew/solver", "crew/cli"):
        folder = Path(import_module(package.replace("/", ".")).__file__ or "").resolve().parent
        for path in folder.glob("*" if package == "crew" else "**/*"):
            name = f"{package}/{path.relative_to(folder).as_posix()}"
            if path.is_file() and not name.endswith(_NATIVE):
                files[name] = path.read_bytes()
    files["crew/solver/_kernel.py"] = files.pop(_KERNEL_GLUE)
    return files


def _zipped(files: Files) -> bytes:
    """The same bytes for the same files, so that an update fetches only what has changed."""
    # One archive is kept for each part, which its first name stands for.
    kept = cache() / f"archive-{digest(min(files).encode())}.zip"
    label = digest_files(files).encode()
    if kept.exists() and (content := kept.read_bytes()).endswith(label):
        return content
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = label
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    with scratch() as work:
        (work / kept.name).write_bytes(buffer.getvalue())
        (work / kept.name).replace(kept)
    return buffer.getvalue()

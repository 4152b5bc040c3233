"""What the steps of a build share: the cache, and running other programs."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

Files = dict[str, bytes]  # by relative path
Tell = Callable[[str], None]


class BuildError(Exception):
    """The site cannot be built. The message says what to do."""


def digest(*pieces: bytes) -> str:
    """A short name for these contents."""
    whole = hashlib.sha256()
    for piece in pieces:
        whole.update(hashlib.sha256(piece).digest())
    return whole.hexdigest()[:16]


def digest_files(files: Files) -> str:
    return digest(*(piece for name in sorted(files) for piece in (name.encode(), files[name])))


def cache() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    folder = Path(home, "crew").absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder beside the cache's files, so that one enters the cache whole, by a rename."""
    with tempfile.TemporaryDirectory(dir=cache(), prefix="unfinished-") as folder:
        yield Path(folder)


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def expect_tools() -> None:
    """Names all that is missing at once, before anything is fetched."""
    missing = []
    if not (shutil.which("node") and shutil.which("npm")):
        missing.append("Node.js with npm, on the PATH")
    if not find_spec("pip"):
        missing.append(f"pip (`{Path(sys.executable).name} -m ensurepip`)")
    if not (find_spec("ziglang") and find_spec("resvg_py")):
        missing.append('the extra `site` (`pip install ".[site]"` in the clone)')
    if missing:
        raise BuildError(f"building the site needs {' and '.join(missing)}")


def run(purpose: str, command: Sequence[str | Path], folder: Path | None = None) -> None:
    # On Windows npm is a script, which only its full name starts.
    program = shutil.which(command[0]) or command[0]
    done = subprocess.run(
        [program, *command[1:]],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        errors = [line for line in lines if "error" in line.lower()] or lines
        said = " / ".join(errors[:3])[:600] or f"exit status {done.returncode}"
        raise BuildError(f"could not {purpose}: {said}")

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

from crew.model.errors import Refusal
from crew.model.language.message import Message, Verbatim, say, together

Files = dict[str, bytes]  # by relative path
Tell = Callable[[Message], None]


class BuildError(Refusal):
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
        missing.append(say("site.needs-node"))
    if not find_spec("pip"):
        missing.append(say("site.needs-pip", python=Verbatim(Path(sys.executable).name)))
    if not (find_spec("ziglang") and find_spec("resvg_py")):
        missing.append(say("site.needs-extra"))
    if missing:
        raise BuildError(together(*missing))


def run(failure: Message, command: Sequence[str | Path], folder: Path | None = None) -> None:
    """`failure` says what could not be done, if the program fails."""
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
        output = Verbatim(" / ".join(errors[:3])[:600])
        cause = say("site.output", output=output)
        if not errors:
            cause = say("site.exit-status", status=Verbatim(str(done.returncode)))
        raise BuildError(together(failure, cause))

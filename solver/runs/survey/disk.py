"""Writing that survives a crash, and a lock that does not."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from crew.model.errors import DealError

LOCK = ".lock"
SCRATCH = ".writing"

# The system's lock belongs to the whole process, so it would not keep two threads apart.
_held: dict[Path, object] = {}


def write_whole(folder: Path, path: Path, data: bytes) -> None:
    """Afterwards `path`, which is under the locked `folder`, is as it was or holds `data`."""
    scratch = folder / SCRATCH
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        # The rename needs no fsync: if a power cut undoes it, the work is merely done again.
        scratch.replace(path)
    except OSError as error:
        with suppress(OSError):
            scratch.unlink()
        advice = f"{error.strerror}. Once that is put right, the same command goes on from here"
        raise OSError(error.errno, advice, str(path)) from None


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock when the process ends, however it ends."""
    busy = DealError(f"{folder} is in use by another survey; wait for it, or choose another folder")
    path, claim = folder.resolve() / LOCK, object()
    if _held.setdefault(path, claim) is not claim:
        raise busy
    try:
        with path.open("ab") as file:
            try:
                _lock(file.fileno())
            except OSError as error:
                if error.errno in (errno.EACCES, errno.EAGAIN):
                    raise busy from None
                raise OSError(error.errno, error.strerror, str(path)) from None
            yield
    finally:
        del _held[path]


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        # Not flock, which forked workers would inherit and hold on to after a kill.
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

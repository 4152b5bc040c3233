"""Writes files whole or not at all."""

import errno
import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from typing import TypeAlias

Folder: TypeAlias = str | os.PathLike[str]


def _refusal(code: int, path: Folder) -> OSError:
    return OSError(code, os.strerror(code), os.fspath(path))


def check_folder(folder: Folder, *names: str) -> None:
    """Raises `OSError` if files could not be saved in `folder`. It need not exist yet."""
    from tempfile import TemporaryFile

    nearest = os.path.abspath(folder)
    try:
        while True:
            try:
                os.lstat(nearest)
                break
            except FileNotFoundError:
                if nearest == os.path.dirname(nearest):
                    raise
                nearest = os.path.dirname(nearest)
        TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise _refusal(error.errno or errno.EACCES, folder) from None
    for name in names:
        if os.path.isdir(path := os.path.join(folder, name)):
            raise _refusal(errno.EISDIR, path)


def save(files: Mapping[str, str | bytes], *, scratch: Folder | None = None) -> None:
    """Write each text to its path. The last file is never seen beside older companions.

    One file alone may name its `scratch` file, for a caller that must know what a crash leaves.
    """
    drafts = {path: scratch or f"{path}.{os.getpid()}.part" for path in files}
    try:
        for path, data in files.items():
            with open(drafts[path], "wb") as stream:
                stream.write(data.encode() if isinstance(data, str) else data)
                stream.flush()
                os.fsync(stream.fileno())
        if len(files) > 1:
            with suppress(FileNotFoundError):
                os.remove(path)
        # A rename needs no fsync: a power cut that undoes it leaves the old file.
        for path, draft in drafts.items():
            os.replace(draft, path)
    except OSError as error:
        raise _refusal(error.errno or errno.EIO, path) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                os.remove(draft)


def save_new(folder: Folder, pattern: str, text: str) -> str:
    """Save under the first name that is free, with a number in place of the `{}` in `pattern`."""
    os.makedirs(folder, exist_ok=True)
    numbers = count(1)
    while True:
        path = os.path.join(folder, pattern.format(next(numbers)))
        with suppress(FileExistsError), open(path, "x", encoding="utf-8") as stream:
            stream.write(text)
            return path

"""Writes files whole or not at all. An `OSError` names the path that the caller gave."""

import errno
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TypeAlias

AnyPath: TypeAlias = str | os.PathLike[str]
DRAFTS = ".crew-"  # begins the name of a folder that a killed process may leave behind
# These stand for what the shell has opened, perhaps to append to a file.
_DESCRIPTORS = {"/dev/stdout": 1, "/dev/stderr": 2} | {f"/dev/fd/{n}": n for n in range(1, 10)}


@contextmanager
def _naming(path: AnyPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def check_folder(folder: AnyPath, *names: str) -> None:
    """Raises `OSError` if files could not be saved in `folder`. It need not exist yet."""
    path = Path(folder).absolute()
    with _naming(folder):
        TemporaryFile(dir=next(filter(os.path.lexists, (path, *path.parents)))).close()
    for name in names if path.is_dir() else ():
        check_file(os.path.join(folder, name))


def check_file(path: AnyPath) -> None:
    """Raises `OSError` if `path` is a folder, or would be in none that can be written."""
    with _naming(path):
        if os.path.isdir(path):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if os.path.abspath(path) not in _DESCRIPTORS and (
            os.path.isfile(path) or not os.path.exists(path)
        ):
            TemporaryFile(dir=os.path.dirname(os.path.realpath(path))).close()


def save(files: Mapping[AnyPath, str | bytes]) -> None:
    """All are written before any replaces an older file. A pipe or a device is written directly."""
    with ExitStack() as stack:
        drafts = {}
        for path, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            with _naming(path):
                opened = _DESCRIPTORS.get(os.path.abspath(path))
                if opened or (os.path.exists(path) and not os.path.isfile(path)):
                    with open(opened or path, "wb", closefd=not opened) as stream:
                        stream.write(data)
                    continue
                file = os.path.realpath(path)
                folder = stack.enter_context(TemporaryDirectory("", DRAFTS, os.path.dirname(file)))
                with open(draft := os.path.join(folder, "draft"), "wb") as stream:
                    stream.write(data)
                    stream.flush()
                    os.fsync(stream.fileno())
                with suppress(FileNotFoundError):
                    os.close(os.open(file, os.O_WRONLY))  # a rename would ignore its protection
                    shutil.copymode(file, draft)
                drafts[path] = draft, file
        for path, (draft, file) in drafts.items():
            with _naming(path):
                os.replace(draft, file)


def save_new(folder: AnyPath, pattern: str, text: str) -> str:
    """Save under the first name that is free, with a number in place of the `{}` in `pattern`."""
    os.makedirs(folder, exist_ok=True)
    paths = (os.path.join(folder, pattern.format(number)) for number in count(1))
    save({(path := next(each for each in paths if not os.path.lexists(each))): text})
    return path

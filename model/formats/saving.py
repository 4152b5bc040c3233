"""Writes files whole or not at all."""

import errno
import io
import os
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from typing import BinaryIO, TypeAlias

Folder: TypeAlias = str | os.PathLike[str]

# A file that may be written cannot always be replaced: its folder is closed, or it is a mount.
_IRREPLACEABLE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY, errno.EXDEV)


class WriteFailed(OSError):
    """A full or faulty disk that the command does not blame on a path that it was given."""


def _refusal(code: int, path: Folder) -> OSError:
    return OSError(code, os.strerror(code), os.fspath(path))


@contextmanager
def _naming(path: Folder) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _refusal(error.errno or errno.EIO, path) from None


def check_folder(folder: Folder, *names: str) -> None:
    """Raises `OSError` if files could not be saved in `folder`. It need not exist yet."""
    from tempfile import TemporaryFile

    nearest = os.path.abspath(folder)
    with _naming(folder):
        while True:
            try:
                os.lstat(nearest)
                break
            except FileNotFoundError:
                if nearest == os.path.dirname(nearest):
                    raise
                nearest = os.path.dirname(nearest)
        TemporaryFile(dir=nearest).close()
    for name in names:
        if os.path.isdir(path := os.path.join(folder, name)):
            raise _refusal(errno.EISDIR, path)


def make_folder(folder: Folder) -> None:
    with _naming(folder):
        os.makedirs(folder, exist_ok=True)


def save(files: Mapping[str, str | bytes], *, scratch: Folder | None = None) -> None:
    """Write each text to its path. The last file is never seen beside older companions.

    An `OSError` names the path at fault, and a failed write leaves older files as they were.
    One file alone may name its `scratch` file, for a caller that must know what a crash leaves.
    """
    with ExitStack() as stack:
        drafts = [stack.enter_context(closing(_Draft(path))) for path in files]
        for draft, data in zip(drafts, files.values(), strict=True):
            draft.open(scratch)
            draft.write(data)
            draft.sync()
        if len(drafts) > 1:
            drafts[-1].remove_older()
        for draft in drafts:
            draft.publish()


@contextmanager
def saving(path: Folder) -> Iterator[Callable[[str], None]]:
    """`save` for one file that comes in pieces. If the block is cut off, those so far are kept."""
    with closing(_Draft(path)) as draft:
        draft.open()
        try:
            yield draft.write
        finally:
            if not draft.damaged:
                draft.sync()
                draft.publish()


def save_new(folder: Folder, pattern: str, text: str) -> str:
    """Save under the first name that is free, with a number in place of the `{}` in `pattern`."""
    make_folder(folder)
    for number in count(1):
        path = os.path.join(folder, pattern.format(number))
        with suppress(FileExistsError), _naming(path), open(path, "xb"):
            break
    try:
        save({path: text})
    except BaseException:
        os.remove(path)
        raise
    return path


class _Draft:
    """A file's next content, which waits beside it. A pipe or a device gets it at once."""

    def __init__(self, path: Folder) -> None:
        self.path = path
        self.damaged = False
        self._file: str | None = None
        self._scratch: Folder | None = None
        self._stream: BinaryIO = io.BytesIO()  # for a file whose folder takes no scratch file

    def open(self, scratch: Folder | None = None) -> None:
        with _naming(self.path):
            self._file = _file_behind(self.path)
            if self._file is None:
                self._stream = open(self.path, "wb")  # noqa: SIM115
                return
            older = None
            with suppress(FileNotFoundError):
                os.close(os.open(self._file, os.O_WRONLY))  # a rename would ignore its protection
                older = os.stat(self._file)
            name = f".crew-{os.urandom(6).hex()}.part"
            self._scratch = scratch or os.path.join(os.path.dirname(self._file), name)
            try:
                self._stream = open(self._scratch, "wb")  # noqa: SIM115
            except OSError as error:
                self._scratch = None
                if older is None or error.errno not in _IRREPLACEABLE:
                    raise
                return
            if older:
                _take_after(older, self._scratch)

    def write(self, data: str | bytes) -> None:
        try:
            with _naming(self.path):
                self._stream.write(data.encode() if isinstance(data, str) else data)
                self._stream.flush()
        except OSError:
            self.damaged = True
            raise

    def sync(self) -> None:
        if self._scratch:
            with _naming(self.path), self._stream:
                self._stream.flush()
                os.fsync(self._stream.fileno())

    def remove_older(self) -> None:
        if self._file:
            with suppress(OSError):
                os.remove(self._file)

    def publish(self) -> None:
        if self._file is None:
            return
        with _naming(self.path):
            if isinstance(self._stream, io.BytesIO):
                _overwrite(self._file, self._stream.getvalue())
            elif self._scratch:
                try:
                    # A rename needs no fsync: a power cut that undoes it leaves the old file.
                    os.replace(self._scratch, self._file)
                except OSError as error:
                    if error.errno not in _IRREPLACEABLE:
                        raise
                    with open(self._scratch, "rb") as stream:
                        _overwrite(self._file, stream.read())

    def close(self) -> None:
        with suppress(OSError):
            self._stream.close()
        if self._scratch:
            with suppress(OSError):
                os.remove(self._scratch)


def _file_behind(path: Folder) -> str | None:
    """Where the links lead, if that is a plain file or nothing yet."""
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(os.stat(path).st_mode):
            return None
    file = os.fspath(path)
    while True:
        folder = os.path.realpath(os.path.dirname(file))
        # /dev/stdout and its like stand for a file that is open, and a rename would bypass that.
        if folder == "/dev/fd" or folder.startswith("/proc/"):
            return None
        if not os.path.islink(file):
            return file
        file = os.path.join(folder, os.readlink(file))


def _take_after(older: os.stat_result, file: Folder) -> None:
    """Keep the owner and the permissions, as far as the system allows."""
    with suppress(OSError):
        os.chmod(file, stat.S_IMODE(older.st_mode))
        if hasattr(os, "chown"):
            os.chown(file, older.st_uid, older.st_gid)


def _overwrite(file: str, data: bytes) -> None:
    """In place. What is beyond the old end goes first, so a full disk shows before any loss."""
    size = os.path.getsize(file)
    try:
        with open(file, "ab") as stream:
            stream.write(data[size:])
    except BaseException:
        os.truncate(file, size)
        raise
    with open(file, "r+b") as stream:
        stream.write(data[:size])
        stream.truncate(len(data))

"""Output that needs no drawing, and so no rich: exit statuses, JSON and messages."""

import errno
import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from crew.model.formats.saving import WriteFailed
from crew.model.language.message import Message, Verbatim, say

BAD_INPUT = 2
UNKNOWN = 3
FAULT = 70
INTERRUPTED = 130
BROKEN_PIPE = 141  # what a shell reports for SIGPIPE

# By a result's verdict or a ruling's status.
STATUS = {
    "winnable": 0,
    "won": 0,
    "open": 0,
    "unwinnable": 1,
    "lost": 1,
    "illegal": 1,
    "unknown": UNKNOWN,
}
_STANDARD_OUTPUT = "standard output"
_DISK_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
# Control codes and direction overrides, which a terminal would obey.
_VISIBLE = {
    code: ascii(chr(code))[1:-1]
    for code in (*range(32), *range(127, 160), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


class _StandardOutput(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            # None: the caller made its pipe non-blocking, and has yet to read.
            while (written := super().write(data)) is None:
                import select

                select.select([], [self], [])
        except OSError as error:
            error.filename = _STANDARD_OUTPUT
            raise
        return written


def guard_stdout() -> None:
    """Make a write to standard output go out whole, or raise an error that names it.

    Under PYTHONUNBUFFERED, Python's own stream drops what the system did not take at once.
    """
    usual = sys.stdout
    if usual is not sys.__stdout__ or not isinstance(usual, io.TextIOWrapper) or usual.isatty():
        return
    usual.flush()
    sys.stdout = io.TextIOWrapper(
        io.BufferedWriter(_StandardOutput(usual.fileno(), "w", closefd=False)),
        encoding=usual.encoding,
        errors=usual.errors,
        line_buffering=usual.write_through,
    )


@contextmanager
def as_output() -> Iterator[None]:
    """A full disk gives status 70 here, and 2 for other files. Both statuses are released."""
    try:
        yield
    except OSError as error:
        if error.errno in _DISK_TROUBLE:
            raise WriteFailed(error.errno, error.strerror, error.filename) from None
        raise


def file_status(error: OSError) -> int:
    """The exit status for a file that could not be opened, read or written."""
    failed = isinstance(error, WriteFailed) or error.filename in (None, _STANDARD_OUTPUT)
    return FAULT if failed else BAD_INPUT


def file_fault(error: OSError) -> Message:
    """The cause is in the system's words, unless it is a `Sentence` of ours."""
    cause = getattr(error.strerror, "message", Verbatim(str(error.strerror)))
    if error.filename == _STANDARD_OUTPUT:
        return say("command.output-fault", cause=cause)
    if error.filename:
        return say("command.file-fault", file=Verbatim(str(error.filename)), cause=cause)
    return say("command.system-fault", cause=cause)


def harmless(text: str) -> str:
    """`text` on one line, with control codes spelled out."""
    return text.translate(_VISIBLE)


def print_json(value: object) -> None:
    print(json.dumps(value))


def worded(message: Message) -> str:
    """One line in the screen's language."""
    from crew.model.language.render import spoken  # most batches say nothing

    return harmless(spoken().text(message))


def complaint(message: Message) -> str:
    return f"crew: {worded(message)}"


def complain(message: Message) -> None:
    # With nobody to tell, the exit status must still be right.
    with suppress(OSError):
        print(complaint(message), file=sys.stderr)


class Misuse(click.UsageError):
    """A fault in the command line, which click shows under the command's usage."""

    def __init__(self, said: Message, ctx: click.Context | None = None) -> None:
        super().__init__(worded(said), ctx)
        self.said = said

"""Output that needs no drawing, and so no rich: exit statuses, JSON and messages."""

import errno
import io
import json
import os
import sys
from contextlib import suppress

import click

from crew.cli.languages import asked
from crew.model.errors import system_cause
from crew.model.language.message import Message, Verbatim, say
from crew.model.language.render import spoken
from crew.model.translating import translated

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
_DISK_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
# Control codes and direction overrides, which a terminal would obey.
_VISIBLE = {
    code: ascii(chr(code))[1:-1]
    for code in (*range(32), *range(127, 160), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


def guard_stdout() -> None:
    """Under PYTHONUNBUFFERED, Python's own stream drops what the system did not take at once."""
    usual = sys.stdout
    if usual is sys.__stdout__ and isinstance(usual, io.TextIOWrapper) and not usual.isatty():
        if os.name == "posix":
            os.set_blocking(usual.fileno(), True)
        raw = open(usual.fileno(), "wb", closefd=False)  # noqa: SIM115
        sys.stdout = io.TextIOWrapper(raw, usual.encoding, usual.errors, None, usual.write_through)


def file_status(error: OSError) -> int:
    """A path that will not do is bad input. A full or faulty disk is not."""
    failed = error.errno in _DISK_TROUBLE or error.filename is None
    return FAULT if failed else BAD_INPUT


def file_fault(error: OSError) -> Message:
    cause = system_cause(error)
    if error.filename:
        return say("command.file-fault", file=Verbatim(str(error.filename)), cause=cause)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # `save` names any other file
        return say("command.output-fault", cause=cause)
    return say("command.system-fault", cause=cause)


def harmless(text: str) -> str:
    """`text` on one line, with control codes spelled out."""
    return text.translate(_VISIBLE)


def print_json(value: object) -> None:
    print(json.dumps(translated(value, language) if (language := asked()) else value))


def worded(message: Message) -> str:
    """One line in the screen's language."""
    return harmless(spoken().text(message))


def complaint(message: Message) -> str:
    return f"crew: {worded(message)}"


def complain(message: Message) -> None:
    # With nobody to tell, the exit status must still be right.
    with suppress(OSError):
        print(complaint(message), file=sys.stderr)


class Misuse(click.UsageError):
    """A fault in the command line."""

    def __init__(self, said: Message, ctx: click.Context | None = None) -> None:
        super().__init__(worded(said), ctx)
        self.said = said

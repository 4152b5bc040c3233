"""Output that needs no drawing, and so no rich: exit statuses, JSON and messages."""

import json
import sys
from contextlib import suppress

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
# Control codes and direction overrides, which a terminal would obey.
_VISIBLE = {
    code: ascii(chr(code))[1:-1]
    for code in (*range(32), *range(127, 160), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


def harmless(text: str) -> str:
    """`text` on one line, with control codes spelled out."""
    return text.translate(_VISIBLE)


def print_json(value: object) -> None:
    print(json.dumps(value))


def complaint(message: str) -> str:
    return f"crew: {harmless(message)}"


def complain(message: str) -> None:
    # With nobody to tell, the exit status must still be right.
    with suppress(OSError):
        print(complaint(message), file=sys.stderr)

"""Output that needs no drawing, and so no rich: JSON and messages."""

import json
import sys
from contextlib import suppress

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

"""Deals from files and streams, in whichever format and encoding they come."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from io import BufferedReader

from crew.model.deal import Deal
from crew.model.errors import DealError, printable, system_cause
from crew.model.formats.bga.download import MOST_LOG, is_copy, is_log
from crew.model.formats.checks import MOST_BYTES, Warn, ignore
from crew.model.formats.json_reader import parse_json
from crew.model.formats.json_syntax import bare_json
from crew.model.formats.streams import check_path, whole_text
from crew.model.language.message import Verbatim, say
from crew.model.translating import with_lang


@with_lang
def load(
    path: str | os.PathLike[str], *, attempt: int | None = None, lang: str | None = None
) -> Deal:
    """The deal in a file, as `parse` reads it. Raises `DealError` if there is none."""
    check_path(path)
    name = Verbatim(printable(os.fsdecode(path)))
    if os.path.isdir(path):
        raise DealError(say("input.folder", name=name))
    try:
        with open(path, "rb") as stream:
            data = whole_input(stream)
    except FileNotFoundError:
        raise DealError(say("input.no-file", name=name)) from None
    except (OSError, ValueError) as error:
        raise DealError(say("input.unreadable", name=name, cause=system_cause(error))) from None
    return parse(data, attempt=attempt)


def whole_input(stream: BufferedReader) -> bytes:
    """Up to a byte more than is allowed, so that a reader can say so."""
    data = stream.read(MOST_BYTES + 1)
    return data + stream.read(MOST_LOG - MOST_BYTES) if is_log(data) else data


@with_lang
def parse(data: str | bytes, *, attempt: int | None = None, lang: str | None = None) -> Deal:
    """The deal in `data`, in any format. Raises `DealError` with the line and cause.

    Of a log from Board Game Arena, it is that `attempt`, from 1; by default, the last.
    """
    return read_input(data, attempt=attempt)


def read_input(
    data: str | bytes, rules: Sequence[str] = (), warn: Warn = ignore, attempt: int | None = None
) -> Deal:
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    if isinstance(raw, bytes | bytearray) and is_log(raw):
        from crew.model.formats.bga.attempts import read_attempt  # slow to load

        return read_attempt(bytes(raw), attempt, rules, warn)
    try:
        deal = read_deal(whole_text(data, "deal"), rules, warn)
    except DealError:
        if is_copy(raw):
            raise DealError(say("bga.copy")) from None
        raise
    if attempt is not None:
        raise DealError(say("bga.not-a-log"))
    return deal


def read_deal(text: str, rules: Sequence[str] = (), warn: Warn = ignore) -> Deal:
    """The deal under these readings as well as its own, since one may decide whether it is one."""
    if not text.strip():
        raise DealError(say("input.empty"))
    if _opens_json(bare := bare_json(text)):
        # The line end makes a syntax error name its line even in a one-line file.
        return parse_json(bare if "\n" in bare or len(bare) == MOST_BYTES else bare + "\n", rules)
    # A batch never needs the other readers, and compiling their patterns takes time.
    from crew.model.formats.deep_sea_solver import is_solver_file, parse_solver_file
    from crew.model.formats.leiden import is_game, parse_game
    from crew.model.formats.text_reader import parse_text

    if is_solver_file(text):
        return replace(parse_solver_file(text), rules=tuple(rules))
    if is_game(text):
        return replace(parse_game(text), rules=tuple(rules))
    return parse_text(text, rules, warn)


def is_json(text: str) -> bool:
    return _opens_json(bare_json(text))


def _opens_json(text: str) -> bool:
    """Whether `text` starts as JSON does. A title such as "[Friday]" does not."""
    return bool(re.match(r'\s*+(\{|\[\s*+([\[\]{"]|[\d,\s]*+\]?\s*+\Z))', text))

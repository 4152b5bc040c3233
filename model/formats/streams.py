"""Bytes to text, and a stream of any length to JSON records."""

import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import TypeAlias

from crew.model.errors import DealError
from crew.model.formats.checks import ASIDE, CREW_HEADER, MOST_BYTES, too_large
from crew.model.formats.json_syntax import json_end, plain_spaces
from crew.model.language.message import say

Numbered: TypeAlias = tuple[int, str | DealError]

# Of a Korean Windows' page only this part, since the rest would also fit names such as Åsa.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "euc_kr"]
_DOCUMENTS = {
    "rtf": r"\{\\rtf",
    "pdf": "%PDF-",
    "office": "PK\x03\x04|\xd0\xcf\x11\xe0",
    "html": r"bplist0|<(!doctype|\?xml|html|head|meta|body|div|p|pre|table)[\s>]",
}


def _refuse_document(data: str | bytes) -> None:
    start = data[:200] if isinstance(data, str) else data[:200].decode("latin-1")
    start = start.replace("\0", "").lstrip("\ufeff\xef\xbb\xbf\xff\xfe \t\r\n")
    for kind, signature in _DOCUMENTS.items():
        if re.match(signature, start, re.IGNORECASE):
            raise DealError(say("input.document", kind=say(f"document.{kind}")))


def check_path(path: object) -> None:
    if not isinstance(path, str | bytes | os.PathLike):
        hint = "; for an open file, use parse(file.read())" if hasattr(path, "read") else ""
        found = type(path).__name__
        raise TypeError(f"load() takes a file's path, as a str or a Path, not {found}{hint}")


def whole_text(data: str | bytes, subject: str) -> str:
    """One deal or position, which `subject` names, as text whose lines end in LF."""
    if not isinstance(data, str | bytes | bytearray):
        hints = {
            "; for decoded JSON, use parse(json.dumps(record))": isinstance(data, dict | list),
            "; for a path, use load(path)": isinstance(data, os.PathLike),
            "; for an open file, use parse(file.read())": hasattr(data, "read"),
        }
        hint = next((hint for hint, applies in hints.items() if applies), "")
        found = type(data).__name__
        raise TypeError(f"parse() takes a {subject}'s text, as str or bytes, not {found}{hint}")
    _refuse_document(data)
    if len(data) > MOST_BYTES:
        raise too_large(subject)
    text = data if isinstance(data, str) else decode(data)
    if "\0" in text and text is not data:
        raise DealError(say("input.binary", subject="input"))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str:
    """Text, or a NUL for what is none. UTF-8 is the formats' own, so it is never guessed at."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode()
    from charset_normalizer import from_bytes  # slow to load

    # A few names are too little to tell a language by, which would favour the Western page.
    return str(from_bytes(data, cp_isolation=_ENCODINGS, language_threshold=1).best() or "\0")


def _lines(stream: io.BufferedReader) -> Iterator[Numbered]:
    """Each line that has something to say, as soon as it has arrived."""
    wide = json.detect_encoding(stream.peek(4)[:4])
    errors = "surrogateescape" if wide.startswith("utf-8") else "replace"
    reader = io.TextIOWrapper(stream, wide, errors)
    for number, text in enumerate(iter(partial(reader.readline, MOST_BYTES + 1), ""), 1):
        text = text.removesuffix("\n")
        try:
            if number == 1:
                _refuse_document(text.encode(errors="surrogateescape"))
        except DealError as error:
            yield number, error
            return
        if len(text) > MOST_BYTES:
            while (rest := reader.readline(MOST_BYTES)) and not rest.endswith("\n"):
                pass
            hint = say("hint.deal-a-line") if text.startswith("[") else None
            yield number, too_large("line").noting(hint)
            continue
        if not text.isascii():
            # Line by line, since files that were joined with `cat` may differ.
            text = plain_spaces(decode(text.encode(errors="surrogateescape")))
        if "\0" in text or (errors == "replace" and "\ufffd" in text):
            yield number, DealError(say("input.binary", subject="line"))
        elif text and not text.isspace() and not ASIDE.match(text):
            yield number, text


def records(stream: io.BufferedReader) -> Iterator[Numbered]:
    """The line number and text of each JSON record, or the reason that it has no text.

    The stream holds JSON Lines, indented objects, lists of objects, or the other Deep Sea
    solver's deals. A record is yielded as soon as it has arrived. The errors do not repeat the
    line number.
    """
    lines = _lines(stream)
    title: list[Numbered] = []  # held back, since it may be the other solver's header
    for first in lines:
        text = first[1].strip() if isinstance(first[1], str) else ""
        if title and ":" in text and text[0] not in "[{":
            yield from _other_solvers_deals(chain(title, [first], lines))
            return
        yield from title
        title = []
        if re.match(r"\[\s*+(\{|$)|\{.*(?<=[{\[,])$|\{$", text):
            yield from _objects(chain([first], lines))
        elif re.fullmatch(CREW_HEADER, text):
            title = [first]
        else:
            yield first
            if text.startswith("{"):
                yield from lines
    yield from title


def _other_solvers_deals(lines: Iterable[Numbered]) -> Iterator[Numbered]:
    # JSON batches need neither.
    from crew.model.formats.deep_sea_solver import read_deal, sections
    from crew.model.formats.json_writer import deal_to_json

    for section in sections(lines):
        try:
            yield section[0][0], json.dumps(deal_to_json(read_deal(section)))
        except DealError as error:
            yield error.line or section[0][0], DealError(error.message, notes=error.notes)


def _objects(lines: Iterable[Numbered]) -> Iterator[Numbered]:
    """The outermost objects, wherever their lines break. Anything else is a record too."""
    held, start, number, depth = "", 0, 0, 0
    indent = inner = 0  # of the object's first line, and of its deepest
    open_list = None  # the line on which it starts
    for number, line in lines:
        if isinstance(line, DealError):
            yield number, line
            continue
        margin = len(line) - len(line := line.lstrip())
        # An object that never closes must not swallow the deals after it.
        whole = re.match(r'\{.*"(hands|held)"', line)
        if held and (whole or (line[0] == "{" and margin <= indent < inner)):
            yield start, held
            held = ""
        if not held:
            start, indent, inner, depth = number, margin, margin, 0
        inner = max(inner, margin)
        if len(held) <= MOST_BYTES:
            held += f" {line.rstrip()}" if held else line.rstrip()
        depth += line.count("{") - line.count("}")
        while held and (depth <= 0 or margin <= indent < inner or held[0] != "{"):
            if held[0] in "[],":
                open_list = {"[": number, "]": None}.get(held[0], open_list)
                end = 1
            elif end := json_end(held) if held[0] == "{" else len(held):
                yield start, held[:end]
            else:
                break
            held, start = held[end:].lstrip(), number
    if held:
        yield start, held
    elif open_list:
        yield number, DealError(say("input.list-cut-off", line=open_list))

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
from crew.model.formats.json_syntax import HANDS, json_end, next_deal, plain_spaces
from crew.model.language.message import say

Numbered: TypeAlias = tuple[int, str | DealError]

# Of a Korean Windows' page only this part, since the rest would also fit names such as Åsa.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "euc_kr"]
_BETWEEN = re.compile(r"[\s,]+|[][]")
_AFTER_STRAY = re.compile(r"[{\n]")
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
            listed = number == 1 and re.match(r"\[\s*\{", text)  # as `json.dump` writes deals
            for piece in chain([text], iter(partial(reader.readline, MOST_BYTES), "")):
                if listed:
                    yield number, decode(piece.rstrip("\n").encode(errors="surrogateescape"))
                if piece.endswith("\n"):
                    break
            if not listed:
                yield number, too_large("line")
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
    held, line, column = "", 0, 0  # what is not yet a record, and where that starts
    last = depth = 0
    open_list = None  # the line on which it starts
    for number, piece in chain(lines, [(0, "")]):
        if isinstance(piece, DealError):
            yield number, piece
            continue
        if number and not held:
            line, column, depth = number, column * (number == last), 0
        elif number:
            held += "\n" * (number - last)
        held, last = held + piece, number or last
        depth += piece.count("{") - piece.count("}")
        if depth and number and len(held) <= MOST_BYTES and not HANDS.search(piece):
            continue
        at = 0
        while at < len(held):
            if between := _BETWEEN.match(held, at):
                end, bracket = between.end(), between[0]
                open_list = {"[": line, "]": None}.get(bracket, open_list)
            elif held[at] == "{" and (end := json_end(held, at)):
                yield line, held[at:end]
            elif end := _end_of_damage(held, at, at_last=not number):
                # The margin makes an error's column that of the input.
                yield line, " " * (column * (column < MOST_BYTES / 2)) + held[at:end].rstrip(", \n")
                open_list = open_list if end < len(held) or held[at] != "{" else None
            else:
                break
            breaks = held.count("\n", at, end)
            column = end - held.rindex("\n", at, end) - 1 if breaks else column + end - at
            at, line = end, line + breaks
        held = held[at:]
    if open_list:
        yield last, DealError(say("input.list-cut-off", line=open_list))


def _end_of_damage(held: str, at: int, *, at_last: bool) -> int:
    """Of what is no whole object at `at`, or 0 if more of it may come."""
    if held[at] != "{":
        return stray.start() if (stray := _AFTER_STRAY.search(held, at)) else len(held)
    return next_deal(held, at) or len(held) * (at_last or len(held) - at > MOST_BYTES)

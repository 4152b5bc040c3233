"""Bytes to text, and a stream of any length to JSON records."""

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO, TypeAlias

from crew.model.errors import DealError
from crew.model.formats.checks import ASIDE, CREW_HEADER, MOST_BYTES, too_large
from crew.model.formats.json_syntax import marks, plain_spaces
from crew.model.language.message import say

Numbered: TypeAlias = tuple[int, str | DealError]

_MOST_NESTING = 100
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
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str:
    """Text without its byte order mark. UTF-8 is the formats' own, so it is never guessed at."""
    try:
        if b"\0" not in data:
            return data.decode().lstrip("\ufeff")
    except UnicodeDecodeError:
        pass
    from charset_normalizer import from_bytes  # slow to load

    # A few names are too little to tell a language by, which would favour the Western page.
    found = from_bytes(data, cp_isolation=_ENCODINGS, language_threshold=1).best()
    if found is None or "\0" in str(found):
        raise DealError(say("input.binary", subject="input"))
    return str(found).lstrip("\ufeff")


def _chunks(stream: BinaryIO) -> Iterator[bytes]:
    """The stream as it arrives, with UTF-16 and UTF-32 turned into UTF-8."""
    read = getattr(stream, "read1", stream.read)
    arriving = iter(lambda: read(1 << 16), b"")
    start = b""
    for chunk in arriving:
        start += chunk
        if len(start) >= 4 or (b"\n" in start and b"\0" not in start and start.isascii()):
            break
    else:
        arriving = iter(())
    chunks = chain([start], arriving)
    if (wide := json.detect_encoding(start)).startswith("utf-8"):
        yield from chunks
        return
    # A NUL in place of a broken character spoils that line alone.
    codecs.register_error("crew-nul", lambda error: ("\0", getattr(error, "end", 0)))
    for text in codecs.iterdecode(chunks, wide, "crew-nul"):
        yield text.encode()


def _raw_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line, cut short once it is past the limit."""
    pending, after_return = b"", False
    for chunk in _chunks(stream):
        # A CR ends its line at once, so the LF of a CRLF may open the next chunk.
        if after_return:
            chunk = chunk.removeprefix(b"\n")
        after_return = chunk.endswith(b"\r")
        first, *others = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")
        if len(pending) <= MOST_BYTES:
            pending += first
        if others:
            yield pending
            pending = others.pop()
            yield from others
    yield pending


def _lines(stream: BinaryIO) -> Iterator[Numbered]:
    for number, data in enumerate(_raw_lines(stream), 1):
        if number == 1:
            try:
                _refuse_document(data)
            except DealError as error:
                yield number, error
                return
        if len(data) > MOST_BYTES:
            hint = say("hint.deal-a-line") if data.startswith(b"[") else None
            yield number, too_large("line").noting(hint)
            continue
        try:
            # Line by line, since files that were joined with `cat` may differ.
            text = decode(data)
        except DealError:
            text = "\0"
        if not text.isascii():
            text = plain_spaces(text)
        if "\0" in text:
            yield number, DealError(say("input.binary", subject="line"))
        elif text and not text.isspace() and not ASIDE.match(text):
            yield number, text


def records(stream: BinaryIO) -> Iterator[Numbered]:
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
        listed = bool(re.match(r"\[\s*+(\{|$)", text))
        if listed or (text.startswith("{") and text.endswith(("{", "[", ","))):
            yield from _objects(chain([first], lines), " \t[]," if listed else " \t,")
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


def _objects(lines: Iterable[Numbered], padding: str) -> Iterator[Numbered]:
    """The outermost objects, wherever their lines break. Anything else is a record too."""
    start = depth = size = number = 0
    held: list[str] = []
    lists: list[int] = []  # the lines on which those that are still open start

    def record() -> Numbered:
        if size > MOST_BYTES:
            return start, too_large("record")
        return start, " ".join(held).rstrip()

    for number, line in lines:
        # An object that never closes must not swallow the deals after it.
        if depth and (isinstance(line, DealError) or re.match(r'\s*\{.*"(hands|held)"', line)):
            yield record()
            depth = 0
        if isinstance(line, DealError):
            yield number, line
            continue
        taken = 0
        for mark in marks(line):
            if mark[0] == "{":
                if not depth:
                    if stray := line[taken : mark.start()].strip(padding):
                        yield number, stray
                    start, held, size, taken = number, [], 0, mark.start()
                depth += 1
            elif not depth:
                if mark[0] == "[" and len(lists) < _MOST_NESTING:
                    lists.append(number)
                elif mark[0] == "]" and lists:
                    lists.pop()
            elif mark[0] == "}":
                depth -= 1
                if not depth:
                    held.append(line[taken : mark.end()])
                    size, taken = size + len(held[-1]), mark.end()
                    yield record()
        if not depth:
            if line[taken:].strip(padding):
                yield number, line[taken:]
        elif size <= MOST_BYTES:
            held.append(line[taken:])
            size += len(held[-1]) + 1
    if depth:
        yield record()
    elif lists and "[" in padding:
        yield number, DealError(say("input.list-cut-off", line=lists[0]))

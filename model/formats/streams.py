"""Bytes to text, and a stream of any length to JSON records."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO, TypeAlias

from crew.model.errors import DealError
from crew.model.formats.checks import ASIDE, MOST_BYTES, TOO_LARGE
from crew.model.formats.json_syntax import marks

Numbered: TypeAlias = tuple[int, str | DealError]

_BINARY = "binary data, not text; save the deal as plain text in UTF-8"


def _wide_encoding(start: bytes) -> str | None:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    zeros = tuple(byte == 0 for byte in start[:4])
    if zeros == (False, True, False, True):
        return "utf-16-le"
    return "utf-16-be" if zeros == (True, False, True, False) else None


def _narrow_text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Nearly any bytes pass for Windows-1252, so control codes must give binary data away.
        if re.search(rb"[\0-\x08\x0e-\x1f]", data):
            raise
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, without its byte order mark."""
    wide = _wide_encoding(data)
    try:
        text = data.decode(wide) if wide else _narrow_text(data)
    except UnicodeDecodeError:
        raise DealError(f"the input is {_BINARY}") from None
    if "\0" in text:
        raise DealError(f"the input is {_BINARY}")
    return text.lstrip("\ufeff")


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
    if not (wide := _wide_encoding(start)):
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
        if len(data) > MOST_BYTES:
            hint = "; write one deal a line" if data.startswith(b"[") else ""
            yield number, DealError(f"the line is {TOO_LARGE}{hint}")
            continue
        try:
            # Files that were joined with `cat` have a byte order mark each.
            text = _narrow_text(data).lstrip("\ufeff")
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            yield number, DealError(f"the line is {_BINARY}")
        elif text and not text.isspace() and not ASIDE.match(text):
            yield number, text


def records(stream: BinaryIO) -> Iterator[Numbered]:
    """The line number and text of each JSON record, or the reason that it has no text.

    The stream holds JSON Lines, indented objects, or one list of objects. A record is yielded
    as soon as it has arrived. The errors do not repeat the line number.
    """
    lines = _lines(stream)
    for first in lines:
        text = first[1].strip() if isinstance(first[1], str) else ""
        listed = bool(re.match(r"\[\s*(\{|$)", text))
        if listed or (text.startswith("{") and text.endswith(("{", "[", ","))):
            yield from _objects(chain([first], lines), " \t[]," if listed else " \t,")
        else:
            yield first
            yield from lines


def _objects(lines: Iterable[Numbered], padding: str) -> Iterator[Numbered]:
    """The outermost objects, wherever their lines break. Anything else is a record too."""
    start = depth = 0
    held = ""

    def record() -> Numbered:
        large = len(held) > MOST_BYTES
        return start, DealError(f"the record is {TOO_LARGE}") if large else held.rstrip()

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
                    start, held, taken = number, "", mark.start()
                depth += 1
            elif mark[0] == "}" and depth:
                depth -= 1
                if not depth:
                    held += line[taken : mark.end()]
                    taken = mark.end()
                    yield record()
        if not depth:
            if line[taken:].strip(padding):
                yield number, line[taken:]
        elif len(held) <= MOST_BYTES:
            held += line[taken:] + " "
    if depth:
        yield record()

"""From the bytes of a download to its entries."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from crew.model.errors import DealError, quoted
from crew.model.language.message import Message, Verbatim, say

MOST_ZIP, MOST_LOG = 10_000_000, 40_000_000  # bytes
HEAD = 1 << 16  # bytes, by which a log is known
_INSIDE = "raw_data.json"
_KEYS = rb'"(packets|currentPlayerId|gameName)"\s*:|"channel"\s*:\s*"\\?/(table|player)'
_PAGE = rb"(?i)\bis your new (commander|captain)\b|boardgamearena\.com"


class Entry(NamedTuple):
    """One notification. `player` has the id of the only one who got it, if it is private."""

    packet: int  # from 1
    move: str | None
    player: str | None
    kind: str
    template: str
    args: dict[str, Any]

    @property
    def place(self) -> Message:
        return say("bga.entry", packet=Verbatim(str(self.packet)), kind=quoted(self.kind, 40))


def is_log(head: bytes) -> bool:
    """Word and Excel files are zips too, and name their parts first."""
    if head.startswith(b"PK\x03\x04"):
        return not re.search(rb"\[Content_Types\]|mimetype|_rels/|word/|xl/|Index/", head[:2000])
    plain = head[:HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return plain[:1] in (b"{", b"[") and bool(re.search(_KEYS, plain))


def is_copy(data: bytes) -> bool:
    """Whether it is the log's text or page, which have no suits."""
    return bool(re.search(_PAGE, data.replace(b"\0", b"")))


def entries_in(data: bytes) -> list[Entry]:
    zipped = data.startswith(b"PK")
    data = _unzipped(_within(data, MOST_ZIP)) if zipped else _within(data, MOST_LOG)
    try:
        log = json.loads(data)
    except json.JSONDecodeError as error:
        raise DealError(say("bga.not-json"), line=None if zipped else error.lineno) from None
    except (ValueError, RecursionError):
        raise DealError(say("bga.not-json")) from None
    if isinstance(log, dict) and (game := log.get("gameName") or "thecrew") not in _GAMES:
        raise DealError(say("bga.other-game", name=quoted(game, 40)))
    for key in ("packets", "data", "logs"):
        log = log[key] if isinstance(log, dict) and key in log else log
    if not isinstance(log, list):
        raise DealError(say("bga.no-packets"))
    return list(_entries(log))


_GAMES = ("thecrew", "thecrewdeepsea")


def _within(data: bytes, most: int) -> bytes:
    if len(data) > most:
        raise DealError(say("bga.too-large", zipped=most == MOST_ZIP, most=most // 1_000_000))
    return data


def _unzipped(data: bytes) -> bytes:
    import zipfile  # slow to load
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            found = [each for each in archive.infolist() if each.filename.split("/")[-1] == _INSIDE]
            if len(found) != 1:
                raise DealError(say("bga.not-in-zip", name=Verbatim(_INSIDE), count=len(found)))
            # Other methods unpack a whole block at once, however large that is.
            if found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise NotImplementedError
            with archive.open(found[0]) as inside:
                return _within(inside.read(MOST_LOG + 1), MOST_LOG)
    except DealError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise DealError(say("bga.bad-zip")) from None


def _entries(packets: list[Any]) -> Iterator[Entry]:
    seen: dict[object, object] = {}
    for number, packet in enumerate(packets, 1):
        notes = packet.get("data") if isinstance(packet, dict) else None
        if not isinstance(notes, list) or not all(map(_is_note, notes)):
            raise DealError(say("bga.bad-packet", packet=Verbatim(str(number))))
        channel, move = str(packet.get("channel")), packet.get("move_id")
        # The site sends a packet again if it is in doubt.
        key = channel, str(packet.get("packet_id", number)), str(move)
        if seen.get(key) == notes:
            continue
        seen[key] = notes
        player = channel.removeprefix("/player/p") if channel.startswith("/player/p") else None
        for note in notes:
            args = note["args"] if isinstance(note.get("args"), dict) else {}
            template = str(note.get("log") or "")
            yield Entry(number, move and str(move), player, note["type"], template, args)


def _is_note(note: object) -> bool:
    return isinstance(note, dict) and isinstance(note.get("type"), str)

"""One deal as a line of JSON that ends in its own checksum, so that damage shows."""

import json
from zlib import crc32

from crew.model.formats.json_writer import Json


def _ending(body: bytes) -> bytes:
    return b',"crc":"%08x"}' % crc32(body)


_ENDING = len(_ending(b""))


def _body(fields: Json) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode()[:-1]


def seal(fields: Json) -> bytes:
    body = _body(fields)
    return body + _ending(body)


def is_sound(line: bytes, coordinates: Json) -> bool:
    """Whether `line` is whole, and is the record of the deal with these coordinates."""
    body = line[:-_ENDING]
    return line[-_ENDING:] == _ending(body) and body.startswith(_body(coordinates) + b",")

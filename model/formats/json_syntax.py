"""Strict JSON: no repeated key, NaN or endless nesting, and errors that say where."""

import json
import re
from contextlib import suppress
from typing import Any, NoReturn

from crew.model.errors import DealError, Place, quoted
from crew.model.formats.checks import ASIDE, SEVERAL_DEALS
from crew.model.language.message import Message, Verbatim, say

# The closing quote is optional so that a broken string is scanned only once.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
HANDS = re.compile(r'"(hands|held)"\s*:')
_MOST_OBJECTS = 100  # that a deal has before its hands
_BETWEEN = re.compile(r"[\s,:]*")
# The spaces and invisible marks that come along from web pages, chats and word processors.
_ODD_SPACE = "[\x85\xa0\xad\u1680\u2000-\u200f\u2028-\u202f\u205f\u2060\u3000\ufeff]"
# The decoder tells its faults apart only by their words.
_CAUSES = {
    "Expecting value": "value",
    "Expecting ','": "comma",
    "Expecting ':'": "colon",
    "Expecting property": "key",
    "Unterminated string": "open-string",
    "Illegal trailing comma": "last-comma",
    "Invalid \\": "escape",
    "Extra data": "extra",
}


def plain_spaces(text: str) -> str:
    """`text` with an ordinary space for each odd one that is outside a string."""
    if text.isascii() or not re.search(_ODD_SPACE, text):
        return text
    return re.sub(f"({_STRING})|{_ODD_SPACE}", lambda match: match[1] or " ", text)


def bare_json(text: str) -> str:
    """A whole file without what is not JSON's: comment lines, code fences and odd spaces."""
    return ASIDE.sub("", plain_spaces(text))


class _ConstantError(Exception):
    """NaN or Infinity. The decoder does not say where it met one."""


def _refuse_constant(name: str) -> NoReturn:
    raise _ConstantError(name)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise DealError(say("json.key-twice", given=quoted(key)))
        fields[key] = value
    return fields


_LENIENT = json.JSONDecoder()
_QUICK = json.JSONDecoder(parse_constant=_refuse_constant)
_CAREFUL = json.JSONDecoder(parse_constant=_refuse_constant, object_pairs_hook=_without_repeats)


def _keys_in(record: Any) -> int:
    """At most the number of distinct keys in `record`, and exactly that for the usual deal."""
    if type(record) is not dict:
        return 0
    count, tasks, covers = len(record), record.get("tasks"), record.get("covers")
    if type(tasks) is list:
        for task in tasks:
            if type(task) is dict:
                count += len(task)
    return count + len(covers) if type(covers) is dict else count


def loads(text: str, several: Message = SEVERAL_DEALS) -> object:
    """`several` is the hint for a text that has a second object."""
    try:
        record = _QUICK.decode(text)
        # Each key has a colon, so with no colon to spare no key was repeated.
        return record if text.count(":") == _keys_in(record) else _CAREFUL.decode(text)
    except json.JSONDecodeError as error:
        raise _syntax_error(text, error, several) from None
    except _ConstantError as error:
        at = re.sub(_STRING, lambda string: " " * len(string[0]), text).find(str(error))
        line, column = _where(text, at)
        message = say("json.constant", name=Verbatim(str(error)), column=column)
        raise DealError(message, line=line) from None
    except RecursionError:
        raise DealError(say("json.too-deep")) from None
    except DealError:
        raise
    except ValueError:
        raise DealError(say("json.too-many-digits")) from None


def _where(text: str, at: int) -> tuple[int | None, int]:
    """The line, if there are line ends, and the column."""
    return text.count("\n", 0, at) + 1 if "\n" in text else None, at - text.rfind("\n", 0, at)


def _syntax_error(text: str, error: json.JSONDecodeError, several: Message) -> DealError:
    at = min(error.pos, len(text.rstrip(" \t\n")))
    found, (line, column) = text[at : at + 1], _where(text, at)
    cause = next(
        (cause for start, cause in _CAUSES.items() if error.msg.startswith(start)), "other"
    )
    if cause == "extra" and found == "{":
        return DealError(say("json.second-object", column=column), line=line).noting(several)
    if not text[at:].strip(" \t\n"):
        cause = "incomplete"
    elif found == "\n":
        cause = "open-string"
    elif not found.isprintable():
        code = Verbatim(f"{ord(found):04X}")
        return DealError(say("json.invisible", column=column, code=code), line=line)
    elif found in "'\u2018\u2019\u201c\u201d":
        cause = "quotes"
    elif found in "]}" and text[:at].rstrip().endswith(","):
        cause = "last-comma"
    return DealError(say(f"json-syntax.{cause}", column=column), line=line)


def json_end(text: str, start: int = 0) -> int:
    """Where the value at `start` ends, or 0 if it is broken or not yet whole."""
    try:
        return _LENIENT.raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        return 0


def next_deal(text: str, start: int) -> int:
    """Where a deal opens after the broken one at `start`, or 0. Each is known by its hands."""
    for key in HANDS.finditer(text, start):
        at = key.start()
        for _ in range(_MOST_OBJECTS):
            if (at := text.rfind("{", start + 1, at)) < 0:
                break
            if json_end(closed := text[at : key.end()] + "0}") == len(closed):
                return at
        start = key.start()
    return 0


def line_of(text: str, place: Place) -> int | None:
    """The line of valid JSON `text` on which `place`, or the nearest field around it, starts."""
    found = None
    for step in place:
        if step not in (inside := members(text, found)):
            break
        found = inside[step][1]
    return found and text.count("\n", 0, found) + 1


def members(text: str, start: int | None = None) -> dict[str | int, tuple[object, int]]:
    """Each value of the object or list at `start`, and where it is, as far as they can be read."""
    start = start or len(text) - len(text.lstrip())
    opener, parts, at = text[start : start + 1], [], start + 1
    with suppress(ValueError, RecursionError):
        while opener in ("[", "{") and (gap := _BETWEEN.match(text, at)):
            value, at = _LENIENT.raw_decode(text, gap.end())
            parts.append((value, gap.end()))
    if opener == "[":
        return dict(enumerate(parts))
    return {str(key): part for (key, _), part in zip(parts[::2], parts[1::2], strict=False)}

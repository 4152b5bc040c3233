"""Typed values out of decoded JSON. A reader takes a value and the place to blame for it."""

import json
import re
from collections.abc import Callable, Collection
from typing import Any, NoReturn

from crew.model.cards import DECK, UNKNOWN, Card
from crew.model.errors import DealError, Place, literal, quoted, suggestion
from crew.model.formats import checks
from crew.model.language.message import Message, say

_CARDS = frozenset(DECK)
_IN_HANDS = _CARDS | {UNKNOWN}
_HUGE = 10**checks.MOST_DIGITS
_INTEGER, _SEAT, _ID = say("shape.integer"), say("shape.seat"), say("shape.id")


def refuse(value: object, wanted: Message, place: Place) -> NoReturn:
    """`wanted` is a noun, such as "a list"."""
    if isinstance(value, str):
        found = say("shape.text", given=quoted(value))
    elif isinstance(value, int) and abs(value) >= _HUGE:
        found = say("shape.huge", digits=checks.MOST_DIGITS)
    elif value is None or isinstance(value, int | float):
        found = literal(json.dumps(value))
    else:
        found = say("shape.object" if isinstance(value, dict) else "shape.list")
    raise DealError(say("json.expected", wanted=wanted, found=found), place)


def json_keys(*keys: str) -> list[Message]:
    return [literal(f'"{key}"') for key in keys]


def refuse_key(key: object, known: Collection[str], place: Place) -> NoReturn:
    hint = suggestion(str(key).lower(), known) or say("hint.keys", keys=map(literal, sorted(known)))
    raise DealError(say("input.no-such-key", given=quoted(key)), (*place, str(key))).noting(hint)


def read_object(
    value: object, place: Place, needs: Collection[str], *others: str
) -> dict[str, Any]:
    """The fields of an object that are not null."""
    if not isinstance(value, dict):
        refuse(value, say("shape.object-with", keys=json_keys(*needs)), place)
    for key in value:
        if key not in needs and key not in others:
            refuse_key(key, [*needs, *others], place)
    for key in needs:
        if value.get(key) is None:
            raise DealError(say("json.key-missing", key=json_keys(key)), place)
    return {key: field for key, field in value.items() if field is not None}


def each(read: Callable[[Any, Place], Any]) -> Callable[[Any, Place], tuple[Any, ...]]:
    def read_list(value: object, place: Place) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            refuse(value, say("shape.list"), place)
        return tuple([read(item, (*place, index)) for index, item in enumerate(value)])

    return read_list


def read_integer(value: object, place: Place, wanted: Message = _INTEGER) -> int:
    # Spreadsheets and data frames write 11 as 11.0.
    if type(value) is float and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if type(value) is not int or not -_HUGE < value < _HUGE:
        refuse(value, wanted, place)
    return value


def read_seat(value: object, place: Place) -> int:
    return read_integer(value, place, _SEAT)


def read_string(value: object, place: Place) -> str:
    if not isinstance(value, str):
        refuse(value, say("shape.string"), place)
    if not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise DealError(say("json.surrogate", given=quoted(value)), place)
    return value


def read_flag(value: object, place: Place) -> bool:
    if not isinstance(value, bool):
        refuse(value, say("shape.flag"), place)
    return value


def read_id(value: object, place: Place) -> str | int:
    if isinstance(value, str):
        return read_string(value, place)
    return read_integer(value, place, _ID)


def read_card(value: object, place: Place) -> Card:
    if not isinstance(value, str):
        refuse(value, say("shape.card"), place)
    card = value.strip().upper()
    if card not in _CARDS:
        card = checks.OTHER_LETTERS.get(card[:1], card[:1]) + card[1:]
    if card not in _CARDS:
        raise DealError(checks.not_a_card(value), place)
    return card


def read_any_card(value: object, place: Place) -> Card:
    """A card, which may be unknown."""
    return UNKNOWN if value == UNKNOWN else read_card(value, place)


read_cards = each(read_card)
read_any_cards = each(read_any_card)


def read_hands(value: Any, place: Place) -> Any:
    try:
        for hand in value:
            if type(hand) is not list or not _IN_HANDS.issuperset(hand):
                break
        else:
            if type(value) is list:
                return value  # Deal makes its own sorted tuples
    except TypeError:
        pass
    return each(read_any_cards)(value, place)

"""Typed values out of decoded JSON. A reader takes a value and the place to blame for it."""

import json
import re
from collections.abc import Callable, Collection
from typing import Any, NoReturn

from crew.model.cards import DECK, UNKNOWN, Card
from crew.model.english import listing, suggestion
from crew.model.errors import DealError, Place
from crew.model.formats import checks
from crew.model.formats.checks import excerpt

_CARDS = frozenset(DECK)
_IN_HANDS = _CARDS | {UNKNOWN}
_HUGE = 10**checks.MOST_DIGITS
_SEAT = "a seat number, counted from 0"


def refuse(value: object, wanted: str, place: Place) -> NoReturn:
    if isinstance(value, str):
        found = f"the string {excerpt(value)}"
    elif isinstance(value, int) and abs(value) >= _HUGE:
        found = f"a number of over {checks.MOST_DIGITS} digits"
    elif value is None or isinstance(value, int | float):
        found = json.dumps(value)
    else:
        found = "an object" if isinstance(value, dict) else f"a {type(value).__name__}"
    raise DealError(f"expected {wanted}, not {found}", place)


def refuse_key(key: object, known: Collection[str], place: Place) -> NoReturn:
    hint = suggestion(str(key).lower(), known) or f"; the keys are {listing(sorted(known))}"
    raise DealError(f"unknown key {excerpt(str(key))}{hint}", (*place, str(key)))


def read_object(
    value: object, place: Place, needs: Collection[str], *others: str
) -> dict[str, Any]:
    """The fields of an object that are not null."""
    if not isinstance(value, dict):
        refuse(value, "an object with " + listing(f'"{key}"' for key in needs), place)
    for key in value:
        if key not in needs and key not in others:
            refuse_key(key, [*needs, *others], place)
    for key in needs:
        if value.get(key) is None:
            raise DealError(f'"{key}" is missing', place)
    return {key: field for key, field in value.items() if field is not None}


def each(read: Callable[[Any, Place], Any]) -> Callable[[Any, Place], tuple[Any, ...]]:
    def read_list(value: object, place: Place) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            refuse(value, "a list", place)
        return tuple([read(item, (*place, index)) for index, item in enumerate(value)])

    return read_list


def read_integer(value: object, place: Place, wanted: str = "a whole number") -> int:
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
        refuse(value, "a string", place)
    if not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise DealError(f"{excerpt(value)} holds half of a surrogate pair", place)
    return value


def read_flag(value: object, place: Place) -> bool:
    if not isinstance(value, bool):
        refuse(value, "true or false", place)
    return value


def read_id(value: object, place: Place) -> str | int:
    if isinstance(value, str):
        return read_string(value, place)
    return read_integer(value, place, "a string or a whole number")


def read_card(value: object, place: Place) -> Card:
    if not isinstance(value, str):
        refuse(value, 'a card such as "B7"', place)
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

"""Deals from JSON. A batch reads millions, so a path is only spelled out for a fault."""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from crew.model.cards import ALL_CARDS, UNKNOWN, Card, CardSet, cards_in, known_set
from crew.model.deal import Deal
from crew.model.dealing import difficulty_warning
from crew.model.english import listing
from crew.model.errors import DealError, Place
from crew.model.formats import checks, json_syntax
from crew.model.formats.checks import printable
from crew.model.formats.json_play import Play, read_played
from crew.model.formats.json_values import (
    each,
    read_any_card,
    read_any_cards,
    read_card,
    read_cards,
    read_flag,
    read_hands,
    read_id,
    read_integer,
    read_object,
    read_seat,
    read_string,
    refuse,
    refuse_key,
)
from crew.model.formats.rebuild import NAMED_FORM, Record, looks_held, refuse_held
from crew.model.formats.rebuild_unknown import PartialRecord, has_gaps
from crew.model.formats.tricks import Players, Winners, as_typed, in_playing_order
from crew.model.missions.editions import EDITIONS
from crew.model.missions.task_cards import cards_by_id
from crew.model.setup import Communication, HouseRule, Signal, Task

_OBJECTIVE_KEYS = ("seat", "cards", "tricks", "at_least", "at_most", "than")
# What a batch record asks about its deal.
RECORD_KEYS = ("ask", "reopen", "explain", "samples", "seed", "fair", "as", "terrain")
_IGNORED = frozenset(("set", "expected", "source", "note", *RECORD_KEYS))
_HELD_HINT = 'if these are the cards still held, write "held" in place of "hands"'


def parse_json(text: str) -> Deal:
    """One deal. Errors name a line only if `text` has line ends: a batch adds its own."""
    if len(text) > checks.MOST_BYTES:
        raise DealError(f"the deal is {checks.TOO_LARGE}")
    record = json_syntax.loads(text)
    try:
        return deal_from_json(record)
    except DealError as error:
        if "\n" in text.strip() and (line := json_syntax.line_of(text, error.place)):
            raise DealError(f"line {line}: {error}", error.place) from None
        raise


def deal_from_json(record: object) -> Deal:
    """The deal in a decoded JSON object. Errors start with the path of the field."""
    try:
        return _deal(record)
    except DealError as error:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in error.place)
        path = "".join(steps).removeprefix(".")
        raise DealError(
            printable(f"{path}: {error}" if path else str(error)), error.place
        ) from None


def record_id(text: str) -> str | int | None:
    """The `id` of a record that may be broken, if it can be made out."""
    depth, previous = 0, ""
    for match in json_syntax.marks(text):
        if match[0] == ":" and depth == 1 and previous == '"id"':
            try:
                value, _ = json.JSONDecoder().raw_decode(text[match.end() :].lstrip())
                return read_id(value, ())
            except (ValueError, RecursionError):
                return None
        previous = match[0]
        depth += (previous in ("{", "[")) - (previous in ("}", "]"))
    return None


def deck_warning(deal: Deal) -> str | None:
    """A warning for a deck so nearly whole that its absent cards were probably forgotten."""
    if deal.deck == ALL_CARDS or deal.unseen:
        return None
    absent = checks.absent_cards(deal.deck)
    if not 1 <= len(absent) <= 5:
        return None
    verb = "is" if len(absent) == 1 else "are"
    return f"{listing(absent)} {verb} in nobody's hand, so this is a deal with a smaller deck"


def deal_warning(deal: Deal) -> str | None:
    """Every warning on a JSON deal, as one."""
    return "; ".join(filter(None, (deck_warning(deal), difficulty_warning(deal)))) or None


def _deal(record: object) -> Deal:
    if not isinstance(record, dict):
        if isinstance(record, list) and record and isinstance(record[0], dict):
            raise DealError(f"this is a list of deals, not one deal; {checks.SEVERAL_DEALS}")
        refuse(record, 'a deal, which is a JSON object with "hands"', ())
    fields: dict[str, Any] = {}
    for key, value in record.items():
        if read := _FIELDS.get(key):
            if key == "tasks" and "game" in record and _has_task_cards(record["game"]):
                read = partial(_task_cards, seats=_seats(record))
            if value is not None:
                fields[key] = read(value, (key,))
        elif key not in _IGNORED:
            refuse_key(key, [*_FIELDS, *sorted(_IGNORED)], ())
    return _with_objectives(fields, _seats(record)) if "objectives" in fields else _built(fields)


def _built(fields: dict[str, Any]) -> Deal:
    play = fields.get("played")
    try:
        if type(play) is not Play:
            return _with_deck(fields, (), {}) if "deck" in fields else _dealt(fields, (), {})
        winners = play.winners(len(fields.get("hands", fields.get("held", ()))))
        try:
            return _with_deck(fields | {"played": play.cards}, play.players, winners)
        except DealError as error:
            raise DealError(str(error), play.place_of(error.place)) from None
    except DealError as error:
        if error.place[:1] != ("unseen",):
            raise
        hint = f"; {_HELD_HINT}" if play and "hands" in fields and "deck" not in fields else ""
        raise DealError(f"{error}{hint}", ("deck",)) from None


def _with_deck(fields: dict[str, Any], players: Players, winners: Winners) -> Deal:
    if "deck" not in fields:
        return _dealt(fields, players, winners)
    deck: CardSet = fields["deck"]
    key = "held" if "held" in fields else "hands"
    for seat, hand in enumerate(fields.get(key, ())):
        if strays := cards_in(known_set(hand) & ~deck):
            raise DealError(f"{strays[0]} is not in the deck", (key, seat))
    others = {key: value for key, value in fields.items() if key != "deck"}
    deal = _dealt(others | {"unseen": cards_in(deck)}, players, winners)
    if deal.deck != deck:
        found = f"the hands have {deal.deck.bit_count()} cards"
        raise DealError(f"{found}, but the deck has {deck.bit_count()}", ("deck",))
    return deal


def _dealt(fields: dict[str, Any], players: Players, winners: Winners) -> Deal:
    if "held" in fields:
        return _rebuilt(dict(fields), players, winners)
    if "hands" not in fields:
        raise DealError('the deal has no "hands"')
    hands = fields["hands"]
    if "played" not in fields and "draws" not in fields:
        return Deal(**fields)
    suspect = looks_held(hands, fields.get("played", ())) and not any(UNKNOWN in h for h in hands)
    try:
        deal = as_typed(hands, fields, players, winners)
    except DealError as error:
        raise DealError(f"{error}; {_HELD_HINT}" if suspect else str(error), error.place) from None
    if suspect:
        refuse_held(deal, _HELD_HINT)
    return in_playing_order(deal, players, winners)


def _seats(record: dict[str, Any]) -> int:
    """The number of hands, or the most there can be if `Deal` is going to refuse them."""
    hands = record.get("hands") or record.get("held")
    return len(hands) if isinstance(hands, list) and 3 <= len(hands) <= 5 else 5


def _has_task_cards(game: object) -> bool:
    return game is not None and EDITIONS[_FIELDS["game"](game, ("game",))].task_cards


def _rebuilt(fields: dict[str, Any], players: Players, winners: Winners) -> Deal:
    if "hands" in fields:
        raise DealError('give "hands" as dealt or "held" as they are now, not both', ("held",))
    record = (fields.pop("held"), fields, players, winners)
    try:
        return (PartialRecord if has_gaps(*record) else Record)(*record).deal()
    except DealError as error:
        place = ("held", *error.place[1:]) if error.place[:1] == ("hands",) else error.place
        message = str(error).replace(NAMED_FORM, '{"seat": 0, "card": "P6"}')
        raise DealError(re.sub(r"`(leader|draws):`", r'"\1"', message), place) from None


def _task_cards(value: object, place: Place, seats: int) -> tuple[Task, ...]:
    if isinstance(value, list) and len(value) > len(cards_by_id()):
        raise DealError(f"there are only {len(cards_by_id())} task cards", place)
    return _tasks(value, place, seats)


def _task_card(value: object, place: Place, seats: int) -> Task:
    if isinstance(value, dict) and "card" in value:
        raise DealError('a Deep Sea task has an "id" such as "win-p3", and no "card"', place)
    fields = read_object(value, place, ["id"], "owner", "prediction")
    owner, guess = fields.get("owner"), fields.get("prediction")
    name = read_string(fields["id"], (*place, "id")).strip().lower()
    if name not in cards_by_id():
        from crew.model.missions.task_search import card_saying  # slow to load

        try:
            name = card.id if (card := card_saying(name, seats)) else name
        except DealError as error:
            raise DealError(str(error), (*place, "id")) from None
    return Task(
        owner=None if owner is None else read_seat(owner, (*place, "owner")),
        id=name,
        prediction=None if guess is None else read_integer(guess, (*place, "prediction")),
    )


def _task(value: object, place: Place) -> Task:
    if isinstance(value, dict) and "id" in value and "card" not in value:
        raise DealError('a task with an id needs "game": "deep-sea" in the deal', place)
    fields = read_object(value, place, ["card"], "owner", "token")
    owner, token = fields.get("owner"), fields.get("token")
    if isinstance(token, int | float) and token is not True and token in range(1, 6):
        token = str(int(token))
    return Task(
        read_card(fields["card"], (*place, "card")),
        None if owner is None else read_seat(owner, (*place, "owner")),
        None if token is None else read_string(token, (*place, "token")),
    )


def _tasks(value: object, place: Place, seats: int | None = None) -> tuple[Task, ...]:
    """Task cards if `seats` is given, since their wording depends on it."""
    if type(value) is list:
        try:
            return tuple([_usual_task(seats, **fields) for fields in value])
        except (TypeError, ValueError):
            pass  # read again, to name the place of the fault
    read = partial(_task_card, seats=seats) if seats else _task
    return each(read)(value, place)


# Tasks are frozen and there are few, so a batch builds each once. Types keep true apart from 1.
@lru_cache(maxsize=8192, typed=True)
def _usual_task(seats: int | None, /, **fields: object) -> Task:
    if len(str(fields)) > 200:
        raise ValueError("too long to keep")
    return _task_card(fields, (), seats) if seats else _task(fields, ())


def _covers(value: object, place: Place) -> dict[Card, Card]:
    if not isinstance(value, dict):
        refuse(value, 'an object such as {"B3": "P7"}', place)
    covers = {read_card(top, place): read_any_card(under, place) for top, under in value.items()}
    if len(covers) != len(value):
        raise DealError("a card is on top of two columns", place)
    return covers


def _record(value: object, place: Place, needs: Collection[str], *others: str) -> dict[str, Any]:
    fields = read_object(value, place, needs, *others)
    return {key: _INNER_FIELDS[key](field, (*place, key)) for key, field in fields.items()}


def _distress(value: object, place: Place) -> bool | Signal:
    if isinstance(value, bool):
        return value
    if not isinstance(value, dict):
        refuse(value, 'true, false or an object with "direction" and "cards"', place)
    fields = read_object(value, place, ["direction", "cards"])
    direction: Any = read_string(fields["direction"], (*place, "direction"))
    return Signal(direction, read_any_cards(fields["cards"], (*place, "cards")))


def _communication(value: object, place: Place) -> Communication:
    return Communication(**_record(value, place, ["seat", "card"], "mark", "trick"))


def _with_objectives(fields: dict[str, Any], seats: int) -> Deal:
    """An objective may stand for several rules, and a fault in one is the objective's."""
    places = [("objectives", number) for number in range(len(fields["objectives"]))]
    pairs = zip(fields["objectives"], places, strict=True)
    rules = [(rule, place) for given, place in pairs for rule in _rules(given, place, seats)]
    try:
        return _built(fields | {"objectives": tuple(rule for rule, _ in rules)})
    except DealError as error:
        match error.place:
            case ("objectives", int(number)):
                raise DealError(str(error), rules[number][1]) from None
        raise


def _rules(given: dict[str, Any], place: Place, seats: int) -> list[HouseRule]:
    """One rule, or one a seat where it says "everyone"."""
    everyone = [key for key in ("seat", "than") if given.get(key) == "everyone"]
    others = {key: field for key, field in given.items() if key not in everyone}
    rules = [HouseRule(**_record(others, place, ["count"], *_OBJECTIVE_KEYS))]
    if "seat" in everyone:
        rules = [replace(rules[0], seat=seat) for seat in range(seats)]
    if "than" in everyone:
        rules = [replace(rule, than=seat) for rule in rules for seat in range(seats)]
    return [rule for rule in rules if not everyone or rule.seat != rule.than]


_INNER_FIELDS: dict[str, Callable[[Any, Place], Any]] = {
    **dict.fromkeys(("mark", "count"), read_string),
    **dict.fromkeys(("trick", "at_least", "at_most"), read_integer),
    **dict.fromkeys(("seat", "than"), read_seat),
    "card": read_card,
    "cards": read_cards,
    "tricks": each(read_integer),
}
_FIELDS: dict[str, Callable[[Any, Place], Any]] = {
    "id": read_id,
    "game": lambda value, place: checks.read_game(read_string(value, place)),
    "mission": read_integer,
    "names": each(read_string),
    "deck": lambda value, place: checks.read_deck(read_cards(value, place)),
    "hands": read_hands,
    "held": read_hands,
    "covers": _covers,
    "leader": read_seat,
    "tasks": _tasks,
    "objectives": each(lambda value, place: read_object(value, place, ["count"], *_OBJECTIVE_KEYS)),
    "roles": each(read_seat),
    "distress": _distress,
    "handover": read_flag,
    "draws": read_any_cards,
    "rules": each(read_string),
    "played": read_played,
    "communications": each(_communication),
}

"""Deals from JSON. A batch reads millions, so a path is only spelled out for a fault."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from crew.model.cards import UNKNOWN, Card
from crew.model.deal import Deal
from crew.model.dealing import difficulty_warning
from crew.model.errors import DealError, Place, printable
from crew.model.formats import checks, json_syntax
from crew.model.formats.json_values import (
    each,
    json_keys,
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
from crew.model.language.message import Message, say, together
from crew.model.missions.editions import EDITIONS
from crew.model.missions.task_cards import cards_by_id, printed_cards
from crew.model.premises import deck_words
from crew.model.setup import (
    SOMEBODY,
    Communication,
    Handover,
    HouseRule,
    Lack,
    Player,
    Signal,
    Task,
)
from crew.model.tidying import WHOLE_DECKS

_OBJECTIVE_KEYS = ("seat", "cards", "tricks", "at_least", "at_most", "than")
# What a batch record asks about its deal.
RECORD_KEYS = ("ask", "lang", "reopen", "explain", "samples", "seed", "fair", "as", "terrain")
_IGNORED = frozenset(("set", "expected", "source", "note", *RECORD_KEYS))


def parse_json(text: str, rules: Sequence[str] = ()) -> Deal:
    """One deal. Errors name a line only if `text` has line ends: a batch adds its own."""
    if len(text) > checks.MOST_BYTES:
        raise checks.too_large("deal")
    record = json_syntax.loads(text)
    try:
        return deal_from_json(record, rules)
    except DealError as error:
        if "\n" in text.strip() and (line := json_syntax.line_of(text, error.place)):
            raise error.at(line=line) from None
        raise


def deal_from_json(record: object, rules: Sequence[str] = ()) -> Deal:
    """The deal in a decoded JSON object. An error has the path of its `field`."""
    try:
        return _deal(record, rules)
    except DealError as error:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in error.place)
        raise error.at(field=printable("".join(steps).removeprefix("."))) from None


def record_id(text: str) -> str | int | None:
    """The `id` of a record that may be broken, if it can be made out."""
    try:
        return read_id(json_syntax.members(text)["id"][0], ())
    except (KeyError, DealError):
        return None


def deck_warning(deal: Deal) -> Message | None:
    """For a smaller deck that is large enough to be a whole one with cards left out by mistake."""
    doubtful = deal.deck not in WHOLE_DECKS and not deal.unseen and deal.deck.bit_count() >= 24
    return deck_words(deal) if doubtful else None


def deal_warning(deal: Deal) -> Message | None:
    """Every warning on a JSON deal, as one."""
    deck, difficulty = deck_warning(deal), difficulty_warning(deal)
    return together(deck, difficulty) if deck or difficulty else None


def _deal(record: object, rules: Sequence[str]) -> Deal:
    if not isinstance(record, dict):
        if isinstance(record, list) and record and isinstance(record[0], dict):
            raise DealError(say("json.list-of-deals")).noting(checks.SEVERAL_DEALS)
        refuse(record, say("shape.deal"), ())
    fields: dict[str, Any] = {}
    for key, value in record.items():
        if read := _FIELDS.get(key):
            if key == "tasks" and "game" in record and _has_task_cards(record["game"]):
                read = partial(_task_cards, seats=_seats(record))
            if value is not None:
                fields[key] = read(value, (key,))
        elif key not in _IGNORED:
            refuse_key(key, [*_FIELDS, *sorted(_IGNORED)], ())
    if rules:
        fields["rules"] = (*fields.get("rules", ()), *rules)
    return _with_objectives(fields, _seats(record)) if "objectives" in fields else _built(fields)


def _built(fields: dict[str, Any]) -> Deal:
    hands, held = fields.pop("hands", None), fields.pop("held", None)
    if hands is None and held is None:
        raise DealError(say("json.no-hands"))
    if hands is not None and held is not None:
        raise DealError(say("json.hands-and-held"), ("held",))
    plain = held is None and "played" not in fields and "deck" not in fields
    if plain and not any(UNKNOWN in hand for hand in hands):
        return Deal(hands, **fields)
    from crew.model.formats.json_play import worked_out  # most of a batch has nothing to work out

    return worked_out("hands", hands, fields) if held is None else worked_out("held", held, fields)


def _played(value: object, place: Place) -> object:
    from crew.model.formats.json_play import read_played

    return read_played(value, place)


def _seats(record: dict[str, Any]) -> int:
    """The number of hands, or the most there can be if `Deal` is going to refuse them."""
    hands = record.get("hands") or record.get("held")
    return len(hands) if isinstance(hands, list) and 3 <= len(hands) <= 5 else 5


def _has_task_cards(game: object) -> bool:
    return game is not None and EDITIONS[_FIELDS["game"](game, ("game",))].task_cards


def _task_cards(value: object, place: Place, seats: int) -> tuple[Task, ...]:
    if isinstance(value, list) and len(value) > len(printed_cards()):
        raise DealError(say("json.too-many-tasks", count=len(printed_cards())), place)
    return _tasks(value, place, seats)


def _task_card(value: object, place: Place, seats: int) -> Task:
    if isinstance(value, dict) and "card" in value:
        raise DealError(say("json.task-needs-id"), place)
    fields = read_object(value, place, ["id"], "owner", "prediction")
    owner, guess = fields.get("owner"), fields.get("prediction")
    name = read_string(fields["id"], (*place, "id")).strip().lower()
    if name not in cards_by_id():
        from crew.model.missions.task_search import card_saying  # slow to load

        try:
            name = card.id if (card := card_saying(name, seats)) else name
        except DealError as error:
            raise error.at((*place, "id")) from None
    return Task(
        owner=None if owner is None else read_seat(owner, (*place, "owner")),
        id=name,
        prediction=None if guess is None else read_integer(guess, (*place, "prediction")),
    )


def _task(value: object, place: Place) -> Task:
    if isinstance(value, dict) and "id" in value and "card" not in value:
        raise DealError(say("json.task-needs-deep-sea"), place)
    fields = read_object(value, place, ["card"], "owner", "token")
    owner, token = fields.get("owner"), fields.get("token")
    if isinstance(token, int | float) and token is not True and token in range(1, 6):
        token = str(int(token))
    return Task(
        read_any_card(fields["card"], (*place, "card")),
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
        refuse(value, say("shape.covers"), place)
    covers = {read_card(top, place): read_any_card(under, place) for top, under in value.items()}
    if len(covers) != len(value):
        raise DealError(say("json.top-twice"), place)
    return covers


def _record(value: object, place: Place, needs: Collection[str], *others: str) -> dict[str, Any]:
    fields = read_object(value, place, needs, *others)
    return {key: _INNER_FIELDS[key](field, (*place, key)) for key, field in fields.items()}


def _distress(value: object, place: Place) -> bool | Signal:
    if isinstance(value, bool):
        return value
    if not isinstance(value, dict):
        refuse(value, say("shape.flag-or-object", keys=json_keys("direction", "cards")), place)
    fields = read_object(value, place, ["direction", "cards"])
    direction: Any = read_string(fields["direction"], (*place, "direction"))
    return Signal(direction, read_any_cards(fields["cards"], (*place, "cards")))


def _handover(value: object, place: Place) -> bool | Handover:
    if isinstance(value, bool):
        return value
    if not isinstance(value, dict):
        refuse(value, say("shape.flag-or-object", keys=json_keys("task", "from")), place)
    fields = _record(value, place, ["task", "from"])
    return Handover(fields["task"], fields["from"])


def _lack(value: object, place: Place) -> Lack:
    return Lack(**_record(value, place, ["seat", "cards"], "after"))


def _player(value: object, place: Place) -> Player:
    return SOMEBODY if value == SOMEBODY else read_seat(value, place)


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
                raise error.at(rules[number][1]) from None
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
    **dict.fromkeys(("trick", "at_least", "at_most", "task", "after"), read_integer),
    **dict.fromkeys(("seat", "than"), _player),
    "from": read_seat,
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
    "handover": _handover,
    "tokens": read_string,
    "timed": read_flag,
    "lacks": each(_lack),
    "draws": read_any_cards,
    "rules": each(read_string),
    "played": _played,
    "communications": each(_communication),
}

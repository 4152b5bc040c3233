"""Deals and answers as plain dictionaries, ready for `json.dumps`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Any, TypeAlias, get_args, get_origin

from crew.model.cards import ALL_CARDS, cards_in
from crew.model.deal import Deal
from crew.model.missions.editions import DEFAULT
from crew.model.setup import Task
from crew.model.shapes import IfAny, Member, Via, members
from crew.model.translating import with_lang

Json: TypeAlias = dict[str, Any]
_Way: TypeAlias = Callable[[Any], Any]
_NEVER = object()


@dataclass(frozen=True, slots=True)
class About:
    """What a printed answer opens with. `deck_size` is there if it is less than the game's."""

    id: IfAny[str | int | None] = None
    deck_size: IfAny[int | None] = None


def about(deal: Deal, *, named: bool = False) -> Json:
    size = None if deal.deck == ALL_CARDS else deal.deck.bit_count()
    return to_json(About(deal.id if named else None, size))


@with_lang
def to_json(value: object, /, *, lang: str | None = None) -> Json:
    """A deal, a set-up or an answer as the dictionary that `--json` prints."""
    record: Any = type(value)
    return _writer(record)(value)


@cache
def _writer(record: Any) -> Callable[[Any], Json]:
    """A deal and its tasks are a file format, with writers of their own."""
    if record in (Deal, Task):
        return deal_to_json if record is Deal else task_to_json
    if not is_dataclass(get_origin(record) or record):
        raise TypeError(f"{record.__name__} has no JSON form")
    plan = [
        (
            m.name,
            "" if "inline" in m.marks else m.key,
            m.default if "optional" in m.marks else _NEVER,
            _way(m),
        )
        for m in members(record)
    ]

    def write(value: object) -> Json:
        found: Json = {}
        for name, key, left_out, way in plan:
            if (each := getattr(value, name)) is left_out:
                continue
            if key:
                found[key] = way(each) if way and each is not None else each
            elif way:
                found |= way(each)
        return found

    return write


def _way(member: Member) -> _Way | None:
    if "inline" in member.marks:
        record = next(iter(get_args(member.kind)), member.kind)
        nothing = dict.fromkeys(each.key for each in members(record))
        return lambda value: to_json(value) if value else nothing
    changes = (mark.change for mark in member.marks if isinstance(mark, Via))
    return next(changes, None) or _way_of(member.kind)


def _way_of(kind: Any) -> _Way | None:
    """None for what JSON takes as it is."""
    origin, inner = get_origin(kind), get_args(kind)
    if is_dataclass(origin or kind):
        return _writer(kind) if inner else to_json  # a generic's keys come from its arguments
    if origin is Mapping:
        return lambda value: {str(key): each for key, each in value.items()}
    way = _way_of(inner[0]) if inner else None  # of a tuple's items, or of what is not None
    if origin is tuple:
        return (lambda items: [*map(way, items)]) if way else list
    return way


def _all(records: Iterable[object]) -> list[Json] | None:
    return list(map(to_json, records)) or None


def _choice(value: object) -> object:
    """One that was made, or True for one that is open."""
    return to_json(value) if is_dataclass(value) else value or None


def deal_to_json(deal: Deal) -> Json:
    """Fields at their default are left out."""
    fields = {
        "id": deal.id,
        "game": None if deal.edition == DEFAULT else deal.game,
        "mission": deal.mission,
        "timed": deal.timed or None,
        "names": list(deal.names) or None,
        "deck": cards_in(deal.deck) if deal.unseen else None,
        "hands": [list(hand) for hand in deal.hands],
        "covers": dict(deal.covers) or None,
        "lacks": _all(deal.lacks),
        "leader": None if "R4" in deal.hands[deal.commander] else deal.commander,
        "tasks": [task_to_json(task) for task in deal.tasks],
        "tokens": deal.tokens,
        "objectives": _all(deal.objectives),
        "roles": list(deal.roles) or None,
        "distress": _choice(deal.distress),
        "handover": _choice(deal.handover),
        "draws": list(deal.draws) or None,
        "rules": list(deal.rules) or None,
        "played": _played(deal) or None,
        "communications": _all(deal.communications),
    }
    return {key: value for key, value in fields.items() if value is not None}


def task_to_json(task: Task) -> Json:
    if task.id:
        guess = {} if task.prediction is None else {"prediction": task.prediction}
        return {"id": task.id, "owner": task.owner, **guess}
    return {"card": task.card, "owner": task.owner, "token": task.token}


def _played(deal: Deal) -> list[str | Json]:
    played: list[str | Json] = list(deal.played)
    for pile in reversed(deal.piles):
        trick = slice((pile.trick - 1) * deal.seats, pile.trick * deal.seats)
        played[trick] = [{"cards": played[trick], "winner": pile.winner}]
    return played

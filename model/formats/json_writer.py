"""Deals and answers as plain dictionaries, ready for `json.dumps`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Any, TypeAlias, get_args, get_origin

from crew.model.cards import ALL_CARDS, cards_in
from crew.model.deal import Deal
from crew.model.missions.editions import DEFAULT
from crew.model.setup import Task
from crew.model.shapes import IfAny, Member, Via, members

Json: TypeAlias = dict[str, Any]
_SCALARS = frozenset((str, int, float, bool, type(None)))


@dataclass(frozen=True, slots=True)
class About:
    """What a printed answer opens with. `deck_size` is there if it is less than the game's."""

    id: IfAny[str | int | None] = None
    deck_size: IfAny[int | None] = None


def about(deal: Deal, *, named: bool = False) -> Json:
    size = None if deal.deck == ALL_CARDS else deal.deck.bit_count()
    return to_json(About(deal.id if named else None, size))


def to_json(value: object, /) -> Json:
    """A deal, a set-up or an answer as the dictionary that `--json` prints."""
    record: Any = type(value)
    return _writer(record)(value)


def _plain(value: Any) -> Any:
    if type(value) in _SCALARS or isinstance(value, str):
        return value
    if type(value) is tuple:
        return [each if type(each) in _SCALARS else _plain(each) for each in value]
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    return to_json(value)


@cache
def _writer(record: Any) -> Callable[[Any], Json]:
    """A deal and its tasks are a file format, with writers of their own."""
    if record in (Deal, Task):
        return deal_to_json if record is Deal else task_to_json
    if not is_dataclass(get_origin(record) or record):
        raise TypeError(f"{record.__name__} has no JSON form")
    plan = [
        (m.name, "" if "inline" in m.marks else m.key, "optional" in m.marks, m.default, _way(m))
        for m in members(record)
    ]

    def write(value: object) -> Json:
        found: Json = {}
        for name, key, optional, default, way in plan:
            each = getattr(value, name)
            if not key:
                found |= way(each)
            elif not (optional and each == default):
                found[key] = way(each)
        return found

    return write


def _way(member: Member) -> Callable[[Any], Any]:
    inner = next(iter(get_args(member.kind)), member.kind)
    if "inline" in member.marks:
        nothing = dict.fromkeys(each.key for each in members(inner))
        return lambda value: to_json(value) if value else nothing
    if is_dataclass(get_origin(inner)):  # a generic record's keys come from its arguments
        return lambda items: list(map(_writer(inner), items))
    return next((mark.change for mark in member.marks if isinstance(mark, Via)), _plain)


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
        "lacks": _plain(deal.lacks) or None,
        "leader": None if "R4" in deal.hands[deal.commander] else deal.commander,
        "tasks": [task_to_json(task) for task in deal.tasks],
        "tokens": deal.tokens,
        "objectives": _plain(deal.objectives) or None,
        "roles": list(deal.roles) or None,
        "distress": _plain(deal.distress) or None,
        "handover": _plain(deal.handover) or None,
        "draws": list(deal.draws) or None,
        "rules": list(deal.rules) or None,
        "played": _played(deal) or None,
        "communications": _plain(deal.communications) or None,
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

"""The 96 task cards of Mission Deep Sea, and the objectives that each sets its owner."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from crew.model.cards import ALL_CARDS, BIT, RANK, SUIT, UNKNOWN, CardSet
from crew.model.errors import InternalFault
from crew.model.language.message import Message, say
from crew.model.language.render import Sentence
from crew.model.missions.data import read_table
from crew.model.missions.objectives import (
    ANY_TRICK,
    NO_LIMIT,
    Between,
    Captured,
    Compare,
    Objective,
    Table,
    Tricks,
    Ways,
    to_the_end,
    trick_set,
    wins_all,
    wins_none,
)
from crew.model.setup import Task


@dataclass(frozen=True, slots=True, kw_only=True)
class TaskCard:
    """`text` says what the owner must do. `difficulty` is by the number of hands, 3 to 5."""

    id: str
    text: str
    difficulty: Mapping[int, int] = field(hash=False)
    not_captain: bool = False
    _printed: bool = field(default=True, repr=False, compare=False)
    _asks: Mapping[str, Any] = field(repr=False, compare=False)
    _redeal_if: tuple[CardSet, ...] = field(repr=False, compare=False)

    @property
    def predicts(self) -> bool:
        return bool(self._asks["kind"] == "prediction")


def task_words(name: str) -> Message:
    """What the card with this id asks, to follow "must"."""
    return say(f"task.{name}")


def task_name(task: Task) -> Message:
    """What a player calls it, so that it is not taken for its card."""
    if task.card == UNKNOWN:
        return say("name.tasks-face-down", count=1)
    if task.card:
        return say("name.task", card=task.card)
    return say("name.task-card", words=task_words(task.id))


def _cards(words: str) -> CardSet:
    """Cards, suits and ranks, such as "P3 R 9"."""
    return sum(BIT.get(word) or SUIT.get(word) or RANK[int(word)] for word in words.split())


@cache
def cards_by_id() -> dict[str, TaskCard]:
    """The `printed_cards`, and one that some lists have in place of win-p3."""
    return {
        row["id"]: TaskCard(
            id=row["id"],
            text=Sentence(task_words(row["id"])),
            difficulty=dict(enumerate(row["difficulty"], 3)),
            not_captain=row.get("not_captain", False),
            _printed=row.get("printed", True),
            _asks=row["asks"],
            _redeal_if=tuple(map(_cards, row.get("redeal_if", ()))),
        )
        for row in read_table("deep-sea-tasks")
    }


@cache
def printed_cards() -> tuple[TaskCard, ...]:
    return tuple(card for card in cards_by_id().values() if card._printed)


def asked(card: TaskCard) -> tuple[str, int]:
    """The kind of task, and the number of tricks that it names, if any."""
    return card._asks["kind"], card._asks.get("count", 0)


def bars_captain(task: Task) -> bool:
    return bool(task.id) and cards_by_id()[task.id].not_captain


def lacks_prediction(task: Task) -> bool:
    return bool(task.id) and task.prediction is None and cards_by_id()[task.id].predicts


def allows_redeal(card: TaskCard, hands: tuple[CardSet, ...]) -> bool:
    sets = card._redeal_if
    return bool(sets) and any(hand & cards == cards for hand in hands for cards in sets)


def claims(card: TaskCard) -> tuple[CardSet, frozenset[int], bool]:
    """The cards and the tricks that the owner must win, and whether no other trick is allowed."""
    asks = card._asks
    named = [(_cards(words), low) for words, low, _ in asks.get("counts", ())]
    named += [(_cards(asks[key]), 1) for key in ("beaten", "contains") if key in asks]
    cards = sum(cards for cards, low in named if low == cards.bit_count())
    tricks = frozenset(() if asks["kind"] == "avoids" else asks.get("numbers", ()))
    return 0 if asks["kind"] == "captures-any" else cards, tricks, asks["kind"] == "wins-only"


def task_ways(card: TaskCard, seat: int, table: Table, prediction: int | None) -> Ways:
    """The task is done when all the objectives of any one way are met."""
    asks, own = card._asks, Tricks(1 << seat)

    def captured(words: str) -> Captured:
        return Captured(seat, _cards(words) & table.deck)

    match asks["kind"]:
        case "captures" | "captures-any":
            counts = [
                Between(captured(words), low, NO_LIMIT if high is None else high)
                for words, low, high in asks["counts"]
            ]
            return [tuple(counts)] if asks["kind"] == "captures" else [(c,) for c in counts]
        case "more-cards":
            more, less = map(captured, asks["sides"])
            return [(Compare(more, less, 1), Between(more, 1))]
        case "level-cards":
            a, b = map(captured, asks["sides"])
            return [(Compare(a, b, 0), Compare(b, a, 0), Between(a, 1), Between(b, 1))]
        case "prediction" if prediction is None:
            return [(to_the_end(table.tricks),)]  # the crew predicts whatever comes about
        case "prediction" | "tricks":
            count = asks.get("count", prediction)
            return [(Between(own, count, count),)]
        case "majority":
            return [(Between(own, table.tricks // 2 + 1),)]
        case "race":
            return [tuple(_race(asks, seat, table))]
        case "avoids":
            return [(wins_none(seat, trick_set(asks["numbers"], table.tricks)),)]
        case "wins" | "wins-only":
            among = trick_set(asks["numbers"], table.tricks)
            if max(asks["numbers"]) > table.tricks:
                return [(Between(own, NO_LIMIT),)]
            rest = [wins_none(seat, ANY_TRICK & ~among)] if asks["kind"] == "wins-only" else []
            return [(wins_all(seat, among), *rest)]
        case "run" | "run-only" | "no-run":
            return _runs(asks, seat, table)
        case "never-leads":
            return [(Between(Tricks(leaders=1 << seat, led=_cards(asks["cards"])), high=0),)]
        case "trick":
            return [(Between(_trick_test(asks, seat, table), 1),)]
    raise InternalFault(f"task {card.id} asks for {asks['kind']!r}, which is no kind of task")


def _race(asks: Mapping[str, Any], seat: int, table: Table) -> Iterator[Objective]:
    own, sign = Tricks(1 << seat), asks["sign"]
    everybody = asks["against"] == "everybody"
    for rival in set(range(table.seats)) - {seat} if everybody else [table.commander]:
        if sign >= 0:
            yield Compare(own, Tricks(1 << rival), sign)
        if sign <= 0:
            yield Compare(Tricks(1 << rival), own, -sign)
    # These follow from the comparisons, and spare the engines a pigeonhole argument.
    others = table.seats - 1
    if everybody and sign > 0:
        yield Between(own, -(-(table.tricks + others) // table.seats))
    elif everybody:
        yield Between(own, high=max(0, table.tricks - others) // table.seats)


def _runs(asks: Mapping[str, Any], seat: int, table: Table) -> Ways:
    length = asks["count"]
    runs = [((1 << length) - 1) << start for start in range(table.tricks - length + 1)]
    if asks["kind"] == "no-run":
        return [tuple(Between(Tricks(1 << seat, run), high=length - 1) for run in runs)]
    only = asks["kind"] == "run-only"
    ways: Ways = [
        (wins_all(seat, run), *[wins_none(seat, ANY_TRICK & ~run)] * only) for run in runs
    ]
    return ways or [(Between(Tricks(1 << seat), NO_LIMIT),)]


def _trick_test(asks: Mapping[str, Any], seat: int, table: Table) -> Tricks:
    def cards(key: str) -> CardSet:
        return _cards(asks[key]) if key in asks else ALL_CARDS

    sides = tuple(map(_cards, asks.get("sides", ())))
    return Tricks(
        winners=1 << seat,
        among=trick_set(asks["numbers"], table.tricks) if "numbers" in asks else ANY_TRICK,
        winning=cards("winning"),
        beaten=cards("beaten"),
        only=cards("only"),
        contains=(cards("contains"),) if "contains" in asks else sides,
        level=sides,
        least_sum=asks.get("least_sum", [0] * 3)[table.seats - 3],
        most_sum=asks.get("most_sum", [NO_LIMIT] * 3)[table.seats - 3],
    )

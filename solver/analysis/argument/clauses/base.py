"""A clause is a record that can be checked, priced and told. Its fields are all that it says.

The class `HoldsNone` is told by the entry `clause.holds-none`, with its fields as the arguments.
The annotation of a field says how it becomes one, and what it adds to the cost.
"""

import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import groupby
from typing import (
    Annotated,
    Any,
    ClassVar,
    Generic,
    NamedTuple,
    Self,
    TypeAlias,
    TypeVar,
    dataclass_transform,
)

from crew.model import terms
from crew.model.cards import ROCKETS, SUIT, CardSet, cards_in, indices
from crew.model.deal import Deal
from crew.model.language.message import Argument, Given, Message, say

At = TypeVar("At")
_completing = threading.Lock()
C = TypeVar("C", bound="Clause[Any]")


class Field(NamedTuple):
    tell: Callable[[Deal, Any], Given]
    cost: Callable[[Any], int]


OWNER = 1 << 5  # in a set of seats: it is told as "that player", who may be any one of the others


def _players(deal: Deal, seats: int) -> Given:
    if seats & OWNER:
        return [say("group.owner", players=map(deal.player, indices(seats - OWNER)))]
    players = [deal.player(seat) for seat in range(deal.seats) if seats >> seat & 1]
    others = [deal.player(seat) for seat in range(deal.seats) if not seats >> seat & 1]
    if len(players) < 3 or len(others) > 1:
        return players
    return say("group.all-but", who=others[0]) if others else say("group.all")


def _suits(deal: Deal, cards: CardSet) -> Given:
    names = [(suit, deal.edition.suit(suit)) for suit, bits in SUIT.items() if bits & cards]
    return [say("kind.rocket", suit=name) if suit == "R" else name for suit, name in names]


def _kinds(deal: Deal, cards: CardSet) -> Sequence[Argument]:
    if cards and cards & deal.deck == deal.deck & ~ROCKETS:
        return [say("group.colours")]
    if cards.bit_count() < 2:
        return cards_in(cards)
    kind = terms.kind(deal, cards)
    return terms.kinds(deal, cards) if kind.key == "kind.listed" else [kind]


def _means(deal: Deal, cards: CardSet) -> Given:
    kinds = _kinds(deal, cards)
    return [say("group.any", kind=each) if isinstance(each, Message) else each for each in kinds]


def _runs(tricks: int) -> Iterator[list[int]]:
    """The numbers of `tricks`: three or more in a row together, and the others one by one."""
    for _, pairs in groupby(enumerate(indices(tricks)), lambda pair: pair[1] - pair[0]):
        run = [index + 1 for _, index in pairs]
        yield from [run] if len(run) > 2 else ([number] for number in run)


def _tricks(deal: Deal, tricks: int) -> Given:
    done, on_table = divmod(len(deal.played), deal.seats)
    if on_table and tricks == 1 << done:
        return [say("group.this-trick")]
    return [
        say("group.tricks", first=run[0], last=run[-1])
        if len(run) > 1
        else say("trick.last")
        if run == [deal.tricks]
        else say("trick.number", number=run[0])
        for run in _runs(tricks)
    ]


def _listed(count: int, each: int) -> int:
    return count * (each + 2) + (1 if count > 1 else -2) if count else 0


def _count_suits(cards: CardSet) -> int:
    return sum([bool(bits & cards) for bits in SUIT.values()])


def _cost_of_kinds(cards: CardSet) -> int:
    return _listed(cards.bit_count(), 2) if cards.bit_count() < 4 else 12


# Sets, as integers. Each is told as a list, which may be empty.
Seats: TypeAlias = Annotated[int, Field(_players, lambda s: _listed(min(3, s.bit_count()), 8))]
Cards: TypeAlias = Annotated[
    CardSet, Field(lambda _, cards: cards_in(cards), lambda c: _listed(c.bit_count(), 2))
]
Suits: TypeAlias = Annotated[CardSet, Field(_suits, lambda c: _listed(_count_suits(c), 6))]
Kinds: TypeAlias = Annotated[CardSet, Field(_kinds, _cost_of_kinds)]  # "6s", "pink cards"
Means: TypeAlias = Annotated[CardSet, Field(_means, _cost_of_kinds)]  # "a 6"
Numbers: TypeAlias = Annotated[int, Field(_tricks, lambda t: _listed(len([*_runs(t)]), 12))]
Token: TypeAlias = Annotated[str, Field(lambda _, sign: terms.token(sign), lambda _: 0)]
# What a check needs, and the sentences around have told already.
KnownSeats: TypeAlias = Annotated[int, Field(_players, lambda _: 0)]
KnownSuits: TypeAlias = Annotated[CardSet, Field(_suits, lambda _: 0)]


def _within(value: object) -> "tuple[Clause[Any], ...]":
    return (value,) if isinstance(value, Clause) else value if type(value) is tuple else ()


def _tell_other(deal: Deal, value: Any) -> Given:
    if isinstance(value, Clause):
        return value.said(deal)
    return [each.said(deal) for each in value] if type(value) is tuple else value


# A number, a flag or a word that picks a form; a clause; or a tuple of clauses.
_OTHER = Field(_tell_other, lambda value: sum([each.cost for each in _within(value)]))


@dataclass_transform(frozen_default=True)
class Clause(Generic[At]):
    """`At` is what it is checked against.

    The `cost` of a class is what its sentence takes to read, without its fields. A step has room
    for 200. Clauses that differ only in the field that is `listed` can be told as one.
    """

    NAME: ClassVar[str]
    FIELDS: ClassVar[dict[str, Field]]
    _COST: ClassVar[int]
    _LISTED: ClassVar[str]

    def __init_subclass__(cls, cost: int = 0, listed: str = "") -> None:
        super().__init_subclass__()
        cls.NAME = re.sub("(?<=.)(?=[A-Z])", "-", cls.__name__).lower()
        cls._COST, cls._LISTED = cost, listed

    def __new__(cls, *_: object, **__: object) -> Self:
        if "FIELDS" not in cls.__dict__:
            cls.complete()
        return object.__new__(cls)

    @classmethod
    def complete(cls) -> None:
        """Makes it a dataclass when it is first used. All of them would slow every start."""
        with _completing:
            for each in reversed(cls.__mro__):
                if issubclass(each, Clause) and each is not Clause and "FIELDS" not in vars(each):
                    record: Any = dataclass(frozen=True)(each)
                    kinds = {
                        f.name: getattr(f.type, "__metadata__", [_OTHER]) for f in fields(record)
                    }
                    each.FIELDS = {name: marks[0] for name, marks in kinds.items()}

    def holds(self, at: At, /) -> bool:
        """Whether all that it says of the cards is so."""
        raise NotImplementedError

    def checked(self, at: At) -> bool:
        """The same, with the clauses within it."""
        return self.holds(at) and all(part.checked(at) for part in self.parts)

    @property
    def parts(self) -> "list[Clause[Any]]":
        return [part for name in self.FIELDS for part in _within(getattr(self, name))]

    def said(self, deal: Deal) -> Message:
        arguments = {name: f.tell(deal, getattr(self, name)) for name, f in self.FIELDS.items()}
        return say(f"clause.{self.NAME}", **arguments)

    @cached_property
    def cost(self) -> int:
        own = sum([field.cost(getattr(self, name)) for name, field in self.FIELDS.items()])
        return self._COST + own + self.surcharge()

    def surcharge(self) -> int:
        """For a longer form of the sentence."""
        return 0

    @cached_property
    def stem(self) -> Self:
        """What it has in common with those that it can be `joined` to."""
        return self._with(type(getattr(self, self._LISTED))()) if self._LISTED else self

    def joined(self, other: Self) -> Self:
        if self == other:
            return self
        own, more = getattr(self, self._LISTED), getattr(other, self._LISTED)
        return self._with(tuple(dict.fromkeys(own + more)) if type(own) is tuple else own | more)

    def recast(self, seat: int, seats: int) -> Self:
        """With `seats` wherever it speaks of that one `seat`. Both are sets."""
        changes: dict[str, object] = {}
        for name, field in self.FIELDS.items():
            value = getattr(self, name)
            if field.tell is _players and value == seat:
                changes[name] = seats
            elif isinstance(value, Clause):
                changes[name] = value.recast(seat, seats)
            elif type(value) is tuple:
                changes[name] = tuple([each.recast(seat, seats) for each in value])
        record: Any = self
        twin: Self = replace(record, **changes)
        return twin

    def _with(self, items: object) -> Self:
        record: Any = self
        twin: Self = replace(record, **{self._LISTED: items})
        return twin


def join_neighbours(clauses: Iterable[C]) -> list[C]:
    found: list[C] = []
    for clause in clauses:
        if found and found[-1].stem == clause.stem:
            found[-1] = found[-1].joined(clause)
        else:
            found.append(clause)
    return found

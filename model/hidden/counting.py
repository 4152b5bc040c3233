"""Counts the ways to put every card on a route, and finds the way with a given number.

Cards are placed step by step. All that the rest need to know of those before is the room left, the
pairs that are banned, and the needs that are not yet met, so equal states are counted once. The
head reaches few rooms, and lists them. The tail reaches nearly all, and counts them in tables.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import prod
from operator import add, or_
from typing import TypeAlias

from crew.model.cards import ALL_CARDS, Card, indices
from crew.model.errors import DealError
from crew.model.hidden.room import Room, Table, Tables, guards, left_of, unit
from crew.model.hidden.routes import Pairs, Pass, Routes
from crew.model.hidden.statements import Case
from crew.model.hidden.steps import NoWay, Stage, Steps, narrowed, union
from crew.model.language.message import say

# Guards the memory against input that is made to be hard. No game comes near it.
MOST_ROOMS, MOST_BYTES = 8_000_000, 1 << 30


class _State:
    """The bans and needs before a step, with the ways to finish from each room."""

    __slots__ = ("moves", "table", "ways")

    def __init__(self) -> None:
        self.moves: list[tuple[int, Pairs, _State]] = []
        self.ways: dict[Room, int] = {}  # in the head
        self.table = b""  # in the tail


_Layer: TypeAlias = dict[tuple[Pairs, tuple[Pairs, ...]], _State]


def plain_clash(routes: Routes, allowed: Pairs, choices: Sequence[Sequence[Case]]) -> bool:
    """Whether the statements fail even if a hand may have any number of cards."""
    cards, allowed = routes.cards_of(allowed), narrowed(allowed, choices)
    return not all(any(_viable(routes, allowed, cards, c) for c in cases) for cases in choices)


def _viable(routes: Routes, allowed: Pairs, cards: int, case: Case) -> bool:
    left = allowed & ~(case.bans | case.voids)
    return routes.cards_of(left) == cards and all(need & left for need in case.needs)


class Placings:
    """The ways to give each card one of its `allowed` routes, in one case of each of `choices`.

    With `any_one`, `count` only says whether there is a way.
    """

    def __init__(
        self,
        routes: Routes,
        allowed: Pairs,
        choices: Sequence[Sequence[Case]],
        *,
        any_one: bool = False,
    ) -> None:
        self._routes, self._guards, self.count = routes, guards(routes.limits), 0
        columns = [Case(bans) for bans in routes.drawn_columns]
        try:
            self._steps = steps = Steps(routes, allowed, [*choices, *[columns] * bool(columns)])
        except NoWay:
            return
        self._root = _State()
        self._root.ways[steps.room] = 0
        layers = list(self._layers())
        self._head, self._tail = layers[: len(steps.head) + 1], layers[len(steps.head) :]
        if not self._tail[-1]:
            return
        most = 1 if any_one else prod([len(step.options) for step in steps.tail])
        self._tables = self._layout(most.bit_length() // 8 + 1)
        for state, table in self._backwards(self._tables, or_ if any_one else add):
            state.table = table.to_bytes(self._tables.length, "little")
        self._count_head()
        self.count = self._root.ways[steps.room]

    def _layers(self) -> Iterator[list[_State]]:
        """The states before each step, and after the last."""
        steps, rooms = self._steps, 0
        ahead = union(step.cards for step in (*steps.head, *steps.tail))
        layer: _Layer = {(0, tuple(steps.needs)): self._root}
        for number, step in enumerate((*steps.head, *steps.tail)):
            yield list(layer.values())
            ahead &= ~step.cards
            layer = self._after(layer, step, ahead * self._routes.every, number < len(steps.head))
            rooms += sum([50 + len(state.ways) for state in layer.values()])
            _within(rooms, MOST_ROOMS)
        yield list(layer.values())

    def _after(self, layer: _Layer, step: Stage, ahead: Pairs, listed: bool) -> _Layer:
        following, guard = (
            defaultdict[tuple[Pairs, tuple[Pairs, ...]], _State](_State),
            self._guards,
        )
        for (banned, needs), state in layer.items():
            for uses, pairs, bans, more in step.options:
                if pairs & banned:
                    continue
                bans, unmet = (banned | bans) & ahead, needs + more
                if unmet:
                    unmet = tuple([need & ahead & ~bans for need in unmet if not need & pairs])
                    if not all(unmet):
                        continue
                if listed:
                    rooms = {left: 0 for r in state.ways if (left := r - uses) & guard == guard}
                    if not rooms:
                        continue
                    following[bans, unmet].ways |= rooms
                state.moves.append((uses, pairs, following[bans, unmet]))
        return following

    def _layout(self, width: int) -> Tables:
        routes = self._routes
        rooms = {self._unpassed(room)[0] for state in self._tail[0] for room in state.ways}
        sizes = [max([left_of(room, at) for room in rooms]) for at in range(routes.limits)]
        tables = Tables(sizes, max(range(len(routes.ends)), key=sizes.__getitem__), width)
        _within(tables.length * sum(map(len, self._tail)), MOST_BYTES)
        return tables

    def _backwards(
        self, tables: Tables, combine: Callable[[Table, Table], Table]
    ) -> Iterator[tuple[_State, Table]]:
        """For each state of the tail, the ways to fill each room with the cards that are left."""
        later = dict.fromkeys(self._tail[-1], 1)
        yield from later.items()
        for layer in reversed(self._tail[:-1]):
            earlier = dict.fromkeys(layer, 0)
            for state in layer:
                for uses, _, after in state.moves:
                    earlier[state] = combine(earlier[state], tables.with_card(later[after], uses))
            later = earlier
            yield from later.items()

    def _unpassed(self, room: Room) -> tuple[Room, list[tuple[Pass, int]]]:
        """`room` less the passes that the head has left, and how many cards each of them may be."""
        due = [each for each in self._steps.passes if left_of(room, each.ticket)]
        return room - sum([unit(each.ticket) for each in due]), [(p, p.among(room)) for p in due]

    def _tail_ways(self, state: _State, room: Room) -> int:
        if room & self._guards != self._guards:
            return 0
        at = self._tables.offset(room)
        return int.from_bytes(state.table[at : at + self._tables.width], "little")

    def _count_head(self) -> None:
        endings = {room for state in self._head[-1] for room in state.ways}
        unpassed = {room: self._unpassed(room) for room in endings}
        factors = {room: prod([n for _, n in passes]) for room, (_, passes) in unpassed.items()}
        for state in self._head[-1]:
            state.ways = {
                r: factors[r] * self._tail_ways(state, unpassed[r][0]) for r in state.ways
            }
        for layer in reversed(self._head[:-1]):
            for state in layer:
                ways = state.ways
                for uses, _, after in state.moves:
                    later = after.ways.get
                    ways = {room: count + later(room - uses, 0) for room, count in ways.items()}
                state.ways = ways

    def pairs(self, index: int) -> Pairs:
        """Way number `index`, which is less than `count`."""
        steps = self._steps
        state, room, found = self._root, steps.room, steps.fixed
        for _ in steps.head:
            for uses, pairs, after in state.moves:
                if index < (ways := after.ways.get(room - uses, 0)):
                    state, room, found = after, room - uses, found | pairs
                    break
                index -= ways
        room, passes = self._unpassed(room)
        which, index = divmod(index, self._tail_ways(state, room))
        for _ in steps.tail:
            for uses, pairs, after in state.moves:
                if index < (ways := self._tail_ways(after, room - uses)):
                    state, room, found = after, room - uses, found | pairs
                    break
                index -= ways
        for each, among in passes:
            which, number = divmod(which, among)
            pair = 1 << indices(found & steps.plain * each.stays)[number]
            found ^= pair | each.passed(pair)
        return found

    def possible(self) -> Pairs:
        """All that is in any of the ways."""
        found = self._steps.fixed
        for layer in self._head[:-1]:
            for state in layer:
                for uses, pairs, after in state.moves:
                    if pairs & ~found and any(after.ways.get(r - uses) for r in state.ways):
                        found |= pairs
        tables = self._layout(1)
        finishing = dict(self._backwards(tables, or_))
        for passes, starts in self._starts().items():
            reached = {state: tables.of_rooms(rooms) for state, rooms in starts.items()}
            pairs = self._tail_pairs(tables, reached, finishing)
            for each, only_one in passes:
                found |= each.passed(pairs)
                pairs &= ~(ALL_CARDS * each.stays * only_one)
            found |= pairs
        return found

    def _starts(self) -> dict[tuple[tuple[Pass, bool], ...], dict[_State, list[Room]]]:
        """Where the tail starts: by the passes left to it, and whether each has only one card."""
        starts: dict[tuple[tuple[Pass, bool], ...], dict[_State, list[Room]]] = {}
        for state in self._tail[0]:
            for room in filter(state.ways.__getitem__, state.ways):
                left, passes = self._unpassed(room)
                group = starts.setdefault(tuple([(p, among == 1) for p, among in passes]), {})
                group.setdefault(state, []).append(left)
        return starts

    def _tail_pairs(
        self, tables: Tables, reached: dict[_State, Table], finishing: dict[_State, Table]
    ) -> Pairs:
        found = 0
        for _ in self._steps.tail:
            following = defaultdict[_State, Table](int)
            for state, rooms in reached.items():
                for uses, pairs, after in state.moves:
                    if left := tables.without_card(rooms, uses) & finishing[after]:
                        following[after] |= left
                        found |= pairs
            reached = following
        return found

    def orders(self, pairs: Pairs) -> list[tuple[Card, ...]]:
        """The orders of piles that `pairs` has, the earliest trick first."""
        return [self._steps.orders[at] for at in indices(pairs >> self._steps.order_bit)]


def _within(work: int, most: int) -> None:
    if work > most:
        raise DealError(say("too-much-unknown"))

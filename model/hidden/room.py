"""The room that is left in the hands, and tables that hold a count for every such room.

A room is an integer with a byte for each limit. The byte's top bit stays set unless the limit is
overdrawn, so one subtraction places a card and one mask tests it.

A table is an integer too, with a slot for each room. Placing a card moves every count to the slot
of a larger room, which is one shift. That is about a hundred times as fast as a loop over rooms.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

Room: TypeAlias = int
Table: TypeAlias = int

_BYTE, _GUARD = 8, 128


def guards(limits: int) -> int:
    return room_of([0] * limits)


def room_of(sizes: Sequence[int]) -> Room:
    return int.from_bytes(bytes([_GUARD + size for size in sizes]), "little")


def unit(limit: int) -> int:
    """What a card takes from a room if it uses up one of that limit."""
    return 1 << _BYTE * limit


def left_of(room: Room, limit: int) -> int:
    return room >> _BYTE * limit & _GUARD - 1


class Tables:
    """The layout of tables for rooms up to `sizes`, with `width` bytes to a count.

    The limit `implied` has no say in the slot: it takes the cards that the others do not.
    """

    def __init__(self, sizes: Sequence[int], implied: int, width: int) -> None:
        self.width, self.length = width, width
        self._strides: list[tuple[int, int]] = []
        for limit, size in enumerate(sizes):
            if size and limit != implied:
                self._strides.append((limit, self.length))
                self.length *= size + 1
        self._sizes = sizes
        self._moves: dict[int, tuple[Table, int]] = {}
        self._offsets: dict[Room, int] = {}

    def offset(self, room: Room) -> int:
        """In bytes."""
        if (found := self._offsets.get(room)) is None:
            found = sum([left_of(room, limit) * stride for limit, stride in self._strides])
            self._offsets[room] = found
        return found

    def of_rooms(self, rooms: Iterable[Room]) -> Table:
        """A one for each of `rooms`."""
        slots = bytearray(self.length)
        for room in rooms:
            slots[self.offset(room)] = 1
        return int.from_bytes(slots, "little")

    def with_card(self, table: Table, uses: int) -> Table:
        """Each count, at the room that also has place for a card that `uses` these limits."""
        mask, shift = self._move(uses)
        return (table & mask) << shift

    def without_card(self, table: Table, uses: int) -> Table:
        mask, shift = self._move(uses)
        return table >> shift & mask

    def _move(self, uses: int) -> tuple[Table, int]:
        """The slots of the rooms that can grow by `uses`, and how many bits on that takes them."""
        if uses not in self._moves:
            lacking = any(left_of(uses, at) > size for at, size in enumerate(self._sizes))
            mask, shift = 0 if lacking else -1, 0
            for limit, stride in self._strides:
                if left_of(uses, limit):
                    block = b"\xff" * stride * self._sizes[limit] + bytes(stride)
                    mask &= int.from_bytes(block * (self.length // len(block)), "little")
                    shift += _BYTE * stride
            self._moves[uses] = mask, shift
        return self._moves[uses]

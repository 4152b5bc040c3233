"""The allocations that a mission allows, each by its number."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

from crew.model.missions.allocation import Share, Split
from crew.model.missions.objectives import ANY_SEAT

Owners: TypeAlias = tuple[int, ...]  # a seat for each duty


class Catalogue:
    """Numbers the distinct allocations of some splits, without listing them.

    `confined` has, for each duty, the only seats that may take it.
    """

    def __init__(self, splits: Sequence[Split], seats: int, confined: Sequence[int] = ()) -> None:
        self._families = list(dict.fromkeys((o.owners, frozenset(o.shares)) for o in splits))
        self._confined = confined or [ANY_SEAT] * len(splits[0].owners)
        shares = [share for split in splits for share in split.shares]
        self._most = [max(counts) for counts in zip(*shares, strict=True)]
        self._start = (0, (0,) * seats, tuple(range(len(self._families))))
        self._count = cache(self._endings)
        self.size = self._count(*self._start)

    def __getitem__(self, rank: int) -> Owners:
        state, owners = self._start, []
        for _ in self._confined:
            for seat, following in self._steps(*state):
                if rank < (count := self._count(*following)):
                    state = following
                    owners.append(seat)
                    break
                rank -= count
        return tuple(owners)

    def _endings(self, duty: int, share: Share, families: tuple[int, ...]) -> int:
        if duty < len(self._confined):
            return sum(self._count(*state) for _, state in self._steps(duty, share, families))
        allowed = (self._families[family][1] for family in families)
        return int(any(not shares or share in shares for shares in allowed))

    def _steps(
        self, duty: int, share: Share, families: tuple[int, ...]
    ) -> Iterator[tuple[int, tuple[int, Share, tuple[int, ...]]]]:
        """Each seat that can take `duty`, with the counts and the families that then remain."""
        for seat, count in enumerate(share):
            if not self._confined[duty] >> seat & 1 or (self._most and count == self._most[seat]):
                continue
            if fitting := tuple([f for f in families if self._families[f][0][duty] >> seat & 1]):
                grown = (*share[:seat], count + 1, *share[seat + 1 :]) if self._most else share
                yield seat, (duty + 1, grown, fitting)

"""The answer that every engine gives."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from crew.model.cards import Card
from crew.model.setup import Setup

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
Line: TypeAlias = tuple[tuple[Card, ...], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class DrawOdds:
    """Of `sampled` random draws after the line's first trick, `won` still allow a win."""

    won: int
    sampled: int

    @property
    def share(self) -> float:
        return self.won / self.sampled


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """Only a limit gives "unknown". A winnable result has a `setup` and a refereed `line`."""

    verdict: Verdict
    engine: str  # the one that decided: "search", "sat", "cpsat", or "referee" for a finished game
    seconds: float
    setup: Setup | None = None
    line: Line | None = None
    id: str | int | None = None
    depends_on_draw: bool = False
    draw_odds: DrawOdds | None = None
    redeal: tuple[int, ...] = ()  # Mission Deep Sea: tasks for which the table may deal again
    shortest: bool | None = None  # if it was asked for: whether no shorter win exists

"""Positions, moves and answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

Cell: TypeAlias = tuple[int, int]  # column and depth, both from 1
Token: TypeAlias = str  # "red:7", or the joker "red:J"; no two are alike
Verdict: TypeAlias = Literal["win", "no-win", "unknown"]

# The default comes first.
OPTIONS = {
    "move_rule": ("step", "glide"),
    "sweep": ("restart", "bounce"),
    "tribute": ("per_sub", "per_owner"),
    "short_pile": ("forbid", "pay_all"),
    "ties": ("shared", "none"),
}


def colour_of(token: Token) -> str:
    return token.partition(":")[0]


@lru_cache(maxsize=1024)
def type_of(token: Token) -> int | None:
    """None for a joker."""
    kind = token.partition(":")[2]
    return None if kind == "J" else int(kind)


def types_in(tokens: Iterable[Token]) -> set[int]:
    return {kind for kind in map(type_of, tokens) if kind is not None}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """What no move changes. `types` are those needed to win."""

    columns: int
    depths: int
    types: tuple[int, ...]
    hand_size: int
    move_rule: str = "step"
    sweep: str = "restart"
    tribute: str = "per_sub"
    short_pile: str = "forbid"
    ties: str = "shared"


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """`ship` is a column, or 0 or `columns + 1` off the board. `pile` has its top card first."""

    name: str
    ship: int
    subs: tuple[Cell, ...]
    hand: tuple[str, ...]
    pile: tuple[str, ...]
    tokens: tuple[Token, ...]

    @property
    def score(self) -> int:
        return len(types_in(self.tokens))


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """`board` pairs each token under water with its cell. `to_move` indexes `players`."""

    rules: Rules
    board: tuple[tuple[Cell, Token], ...]
    players: tuple[Player, ...]
    to_move: int
    direction: str
    turns_left: int

    @property
    def mover(self) -> Player:
        return self.players[self.to_move]

    @property
    def far_edge(self) -> int:
        return self.rules.columns + 1 if self.direction == "right" else 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Move:
    """One whole turn.

    `sail` is where the ship stops, or None for a waiting player, who may `exchange` a card.
    `subs` holds (from, to) cells. `swaps` holds (given, taken) tokens, in order, after `salvage`.
    """

    sail: int | None = None
    subs: tuple[tuple[Cell, Cell], ...] = ()
    salvage: tuple[Token, ...] = ()
    swaps: tuple[tuple[Token, Token], ...] = ()
    exchange: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """`turns` counts own turns: the fewest that force a win, or else the most shown not to.

    `line` belongs to a win. `best_move` starts it, or is an estimate if the verdict is unknown.
    """

    verdict: Verdict
    player: str
    turns: int
    line: tuple[Move, ...]
    best_move: Move | None
    nodes: int
    seconds: float

"""What a survey counts: shares of deals for each row and player count, as JSON and CSV."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from crew.cli.runs.survey.measure import Row
from crew.model.missions.editions import EDITIONS
from crew.model.missions.task_cards import cards_by_id
from crew.model.shapes import IfAny, InJson, Inline

# These have their JSON fields and CSV columns even where they are skipped.
_OPEN_HANDS = ("random", "best", "distress")
_MEASURES = (*_OPEN_HANDS, "hidden")
_Z = 1.959963984540054  # leaves 2.5% of a normal distribution on each side


@dataclass(frozen=True, slots=True, kw_only=True)
class Share:
    """Deals by verdict. The undecided ones count on neither side."""

    won: int
    lost: int
    undecided: int

    @property
    def share(self) -> InJson[float | None]:
        """The winnable part of the decided deals, or None if none is decided."""
        decided = self.won + self.lost
        return self.won / decided if decided else None

    @property
    def interval(self) -> InJson[tuple[float, float]]:
        """The 95% Wilson interval of `share`. With no decided deal it is 0 to 1."""
        decided = self.won + self.lost
        if not decided:
            return 0.0, 1.0
        middle = (self.won + _Z**2 / 2) / (decided + _Z**2)
        reach = _Z * sqrt(self.won * self.lost / decided + _Z**2 / 4) / (decided + _Z**2)
        # Rounding must not leave a share of 0 or 1 outside its own interval.
        return middle - reach if self.won else 0.0, middle + reach if self.lost else 1.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell:
    """The same `deals` with a random set-up, the best one, and the distress signal too.

    Those have all hands open. `hidden` counts the games that the adviser won in self-play.
    """

    row: Inline[Row]
    players: int
    deals: int
    random: Share
    best: Share
    distress: Share | None
    hidden: IfAny[Share | None] = None

    @property
    def printed_difficulty(self) -> InJson[int | None]:
        """For a row of one task card: what the card says for this many players."""
        task = self.row.task
        return cards_by_id()[task].difficulty[max(3, self.players)] if task else None

    @property
    def shares(self) -> dict[str, Share]:
        """Those that were measured, by name."""
        return {name: share for name in _MEASURES if (share := getattr(self, name))}


@dataclass(frozen=True, slots=True, kw_only=True)
class Census:
    """How often each mission can be won. `samples` is for the adviser's self-play."""

    deals: int
    seed: int
    samples: IfAny[int | None]
    cells: tuple[Cell, ...]


_CELL = ("mission", "tasks", "tokens", "players", "deals")
_DEEP_SEA = ("game", "difficulty", "task", "printed_difficulty")
_SHARE = ("won", "lost", "undecided", "share", "low", "high")


def to_csv(cells: Sequence[Cell]) -> str:
    deep_sea = any(EDITIONS[cell.row.game].task_cards for cell in cells)
    names = _MEASURES if any(cell.hidden for cell in cells) else _OPEN_HANDS
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    shares = (f"{name}_{part}" for name in names for part in _SHARE)
    writer.writerow([*_DEEP_SEA * deep_sea, *_CELL, *shares])
    for cell in cells:
        row = cell.row
        # Without the brackets, a spreadsheet would take some tokens for a number or a date.
        tokens = f"[{' '.join(row.tokens)}]" if row.tokens else None
        figures = (figure for name in names for figure in _figures(cell.shares.get(name)))
        sea = (row.game, row.difficulty, row.task, cell.printed_difficulty) if deep_sea else ()
        writer.writerow([*sea, row.mission, row.tasks, tokens, cell.players, cell.deals, *figures])
    return text.getvalue()


def _figures(share: Share | None) -> list[object]:
    if share is None:
        return [None] * len(_SHARE)
    parts = (None if part is None else f"{part:.6f}" for part in (share.share, *share.interval))
    return [share.won, share.lost, share.undecided, *parts]

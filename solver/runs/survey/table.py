"""A survey's cells as CSV."""

import csv
import io
from collections.abc import Sequence

from crew.solver.runs.survey.tally import MEASURES, Cell, Share

_CELL = ("mission", "tasks", "tokens", "players", "deals")
_DEEP_SEA = ("game", "difficulty", "task", "printed_difficulty")
_SHARE = ("won", "lost", "undecided", "share", "low", "high")


def to_csv(cells: Sequence[Cell]) -> str:
    deep_sea = any(cell.row.game == "deep-sea" for cell in cells)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    shares = (f"{name}_{part}" for name in MEASURES for part in _SHARE)
    writer.writerow([*_DEEP_SEA * deep_sea, *_CELL, *shares])
    for cell in cells:
        row = cell.row
        # Without the brackets, a spreadsheet would take some tokens for a number or a date.
        tokens = f"[{' '.join(row.tokens)}]" if row.tokens else None
        figures = (figure for name in MEASURES for figure in _figures(cell.shares.get(name)))
        sea = (row.game, row.difficulty, row.task, cell.printed_difficulty) if deep_sea else ()
        writer.writerow([*sea, row.mission, row.tasks, tokens, cell.players, cell.deals, *figures])
    return text.getvalue()


def _figures(share: Share | None) -> list[object]:
    if share is None:
        return [None] * len(_SHARE)
    parts = (None if part is None else f"{part:.6f}" for part in (share.share, *share.interval))
    return [share.won, share.lost, share.undecided, *parts]

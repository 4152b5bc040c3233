"""The answer of `crew survey`."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Group, RenderableType

from crew.cli.terminal.layout import WideOrNarrow, grid, plain, section
from crew.model.english import count_of
from crew.model.missions.logbooks import logbook_page
from crew.model.missions.special_rules import special_rule
from crew.solver.runs.survey.hidden import SELF_PLAY
from crew.solver.runs.survey.run import TABLE
from crew.solver.runs.survey.tally import Cell, Share

_TITLES = {
    "random": "random set-up",
    "best": "best set-up",
    "distress": "with distress",
    "hidden": "hidden hands",
}


def survey_view(cells: Sequence[Cell], seed: int, samples: int, folder: Path) -> RenderableType:
    hands, counted, notes = "all hands open", "Winnable deals", []
    if cells[0].hidden:
        hands, counted = "with open and with hidden hands", "Deals won"
        notes += [
            f"With hidden hands the adviser plays every seat, on {count_of(samples, 'sample')} a "
            "choice. The other figures are the deals that can be won with all hands open.",
            SELF_PLAY,
        ]
    headline = f"{count_of(cells[0].deals, 'deal')} of seed {seed} for each line, {hands}."
    if any(share.undecided for cell in cells for share in cell.shares.values()):
        notes.append("+N? counts undecided deals, which are left out of that share.")
    for number in {cell.row.mission for cell in cells if _has_draw(cell)}:
        notes.append(
            f"Mission {number} is a chance of winning: each deal gets one random draw of cards."
        )
    if cells[0].row.task:
        notes.append("Each task is alone in its deals; printed is the difficulty on its card.")
    notes.append(f"Saved in {folder / TABLE}, with every deal under {folder / 'deals'}.")
    table = section(f"{counted} in %, with 95% intervals", _table(cells))
    return Group(plain(headline, "bold"), table, plain(""), *map(plain, notes))


def _has_draw(cell: Cell) -> bool:
    return special_rule(logbook_page(cell.row.game, cell.row.mission).special).draw


def _percent(part: float) -> str:
    """0.0 and 100.0 are kept for none and all."""
    return f"{100 * (min(max(part, 0.001), 0.999) if 0 < part < 1 else part):.1f}"


def _figure(share: Share) -> str:
    low, high = map(_percent, share.interval)
    known = "    -" if share.share is None else f"{_percent(share.share):>5} ({low}-{high})"
    return known + (f" +{share.undecided:,}?" if share.undecided else "")


def _table(cells: Sequence[Cell]) -> RenderableType:
    kind = cells[0].row.axis.lower() if cells[0].row.tasks is None else ""
    titles = [_TITLES[name] for name in cells[0].shares]
    rows, lines = [], []
    for cell in cells:
        figures = [_figure(share) for share in cell.shares.values()]
        label = cell.row.label if cell.players == cells[0].players else ""
        printed = [str(cell.printed_difficulty)] if cell.row.task else []
        rows.append([plain(label, "bold"), *map(plain, (str(cell.players), *printed, *figures))])
        heading = f"{kind} {cell.row.label}, {cell.players} players".strip()
        lines.append(plain(", printed ".join([heading, *printed]), "bold"))
        lines += [plain(f"  {t:<13} {figure}") for t, figure in zip(titles, figures, strict=True)]
    columns = (kind, "players", "printed") if cells[0].row.task else (kind, "players")
    return WideOrNarrow(grid(rows, (*columns, *titles)), Group(*lines))

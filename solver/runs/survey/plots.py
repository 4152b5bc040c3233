"""A survey as pictures. matplotlib is the `plot` extra."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from crew.solver.clock import interrupts_held
from crew.solver.runs.survey.folder import write_whole
from crew.solver.runs.survey.tally import Cell, Share

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_TITLES = {
    "random": "With a random set-up",
    "best": "With the best set-up",
    "distress": "With the distress signal too",
}
_COLOURS = {2: "#cc79a7", 3: "#0072b2", 4: "#009e73", 5: "#d55e00"}
_MARKERS = {2: "D", 3: "^", 4: "s", 5: "o"}
_Grid = dict[tuple[int, int], Share]  # by players and column


def draw(cells: Sequence[Cell], folder: Path) -> list[Path]:
    """Write the heat map and curves, or the task chart. Returns the paths, if matplotlib is in."""
    try:
        with interrupts_held():
            from matplotlib.figure import Figure
    except ImportError:
        return []
    rows = list(dict.fromkeys(cell.row for cell in cells))
    players = sorted({cell.players for cell in cells})
    if rows[0].task:
        size = (max(6, 4.2 * len(players)), 1.8 + 0.15 * len(rows))
        figure = Figure(figsize=size, layout="constrained")
        figure.suptitle("Deals lost with one task and a random owner, in percent", weight="bold")
        for number, count in enumerate(players, 1):
            own = [cell for cell in cells if cell.players == count]
            _hardness(figure.add_subplot(1, len(players), number), own)
        return [_save(figure, folder / "tasks.png")]
    ticks = [row.label.split()[0] for row in rows]
    grids = {
        title: {(c.players, rows.index(c.row)): getattr(c, way) for c in cells}
        for way, title in _TITLES.items()
        if all(getattr(cell, way) for cell in cells)
    }
    paths = []
    for name, panel, height in (
        ("heat-map", _heat, 0.6 + 0.26 * len(players)),
        ("curves", _curves, 2.4),
    ):
        size = (max(5, 1 + 0.26 * len(rows)), 0.7 + height * len(grids))
        figure = Figure(figsize=size, layout="constrained")
        figure.suptitle("Deals that can be won with all hands open, in percent", fontweight="bold")
        for number, (title, grid) in enumerate(grids.items(), 1):
            axes = figure.add_subplot(len(grids), 1, number)
            panel(axes, grid, players, len(rows))
            axes.set_title(title, loc="left", fontsize=10)
            axes.set_xticks(range(len(rows)), ticks, fontsize=8)
        axes.set_xlabel(rows[0].axis)
        paths.append(_save(figure, folder / f"{name}.png"))
    return paths


def _save(figure: Figure, path: Path) -> Path:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110, metadata={"Software": None})
    write_whole(path.parent, path, picture.getvalue())
    return path


def _percent(share: Share | None) -> float:
    return math.nan if share is None or share.share is None else 100 * share.share


def _hardness(axes: Axes, cells: list[Cell]) -> None:
    """One player count, since each has its own printed difficulties."""
    cells = sorted(cells, key=lambda cell: (cell.printed_difficulty, -(cell.random.share or 0)))
    labels: list[str] = []
    headings = []
    for difficulty, group in groupby(cells, lambda cell: cell.printed_difficulty):
        headings.append(len(labels))
        labels.append(f"Difficulty {difficulty}")
        for cell in group:
            low, high = (100 * (1 - bound) for bound in cell.random.interval)
            lost = 100 - _percent(cell.random)
            axes.barh(len(labels), lost, color=_COLOURS[cell.players], alpha=0.7)
            axes.hlines(len(labels), low, high, color="black", linewidth=0.6)
            labels.append(cell.row.label)
    axes.set_yticks(range(len(labels)), labels, fontsize=7)
    for place in headings:
        axes.get_yticklabels()[place].set_fontweight("bold")
        axes.axhline(place - 0.5, color="grey", linewidth=0.5)
    axes.set(xlim=(0, 100), ylim=(len(labels) - 0.5, -0.5))
    axes.set_title(f"{cells[0].players} players", loc="left", fontsize=10)
    axes.tick_params(length=0, labeltop=True)
    axes.tick_params(axis="x", labelsize=8)
    axes.grid(axis="x", alpha=0.25)


def _heat(axes: Axes, grid: _Grid, players: list[int], columns: int) -> None:
    values = [[_percent(grid.get((count, x))) for x in range(columns)] for count in players]
    # Most cells are near 100, so the colour follows the square root of the share that is lost.
    shades = [[math.sqrt(1 - value / 100) for value in row] for row in values]
    axes.imshow(shades, cmap="YlOrRd", vmin=0, vmax=1, aspect="auto")
    for y, row in enumerate(values):
        for x, value in enumerate(row):
            # Rounded down, so that 100 means that no deal was lost.
            text = "?" if math.isnan(value) else str(int(value + 1e-9))
            colour = "white" if value < 55 else "black"
            axes.text(x, y, text, ha="center", va="center", fontsize=7, color=colour)
    axes.set_yticks(range(len(players)), [f"{count} players" for count in players], fontsize=8)
    axes.tick_params(length=0)
    axes.set_frame_on(False)


def _curves(axes: Axes, grid: _Grid, players: list[int], columns: int) -> None:
    for count in players:
        shares = [grid.get((count, x)) for x in range(columns)]
        bounds = [(share and share.interval) or (math.nan, math.nan) for share in shares]
        low, high = ([100 * bound[end] for bound in bounds] for end in (0, 1))
        colour, label = _COLOURS[count], f"{count} players"
        axes.fill_between(range(columns), low, high, color=colour, alpha=0.2, linewidth=0)
        values = list(map(_percent, shares))
        axes.plot(
            values, color=colour, marker=_MARKERS[count], markersize=3, linewidth=1, label=label
        )
    axes.set_ylim(top=101)
    axes.grid(alpha=0.25)
    axes.legend(fontsize=8, loc="lower left", ncols=len(players), frameon=False)

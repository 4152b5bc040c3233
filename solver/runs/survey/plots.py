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
_SELF_PLAY = (
    "Self-play measures this adviser, not people. "
    "It uses neither the distress signal nor the hand-over.\nLines are 95% intervals."
)
_COLOURS = {2: "#cc79a7", 3: "#0072b2", 4: "#009e73", 5: "#d55e00"}
_MARKERS = {2: "D", 3: "^", 4: "s", 5: "o"}
_OPEN, _HIDDEN, _HIDDEN_BAR = "#d55e00", "#0b4f7c", "#9cc7e4"
_Grid = dict[tuple[int, int], Share]  # by players and column


def draw(cells: Sequence[Cell], folder: Path) -> list[Path]:
    """Write the pictures that suit `cells`. Returns their paths, if matplotlib is in."""
    try:
        with interrupts_held():
            from matplotlib.figure import Figure
    except ImportError:
        return []
    rows = list(dict.fromkeys(cell.row for cell in cells))
    players = sorted({cell.players for cell in cells})
    paths = []
    if cells[0].hidden:
        height = 1.2 + (4.4 if rows[0].task else 3.2) * len(players)
        figure = Figure(figsize=(max(7.5, 1 + 0.26 * len(rows)), height), layout="constrained")
        _open_and_hidden(figure, cells, players)
        paths.append(_save(figure, folder / "hidden.png"))
    if rows[0].task:
        size = (max(6, 4.2 * len(players)), 1.8 + 0.15 * len(rows))
        figure = Figure(figsize=size, layout="constrained")
        figure.suptitle("Deals lost with one task and a random owner, in percent", weight="bold")
        for number, count in enumerate(players, 1):
            own = [cell for cell in cells if cell.players == count]
            _hardness(figure.add_subplot(1, len(players), number), own)
        return [*paths, _save(figure, folder / "tasks.png")]
    ticks = [str(row.value) for row in rows]
    grids = {
        title: {(c.players, rows.index(c.row)): getattr(c, way) for c in cells}
        for way, title in _TITLES.items()
        if all(getattr(cell, way) for cell in cells)
    }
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
        axes.set_xlabel(rows[0].axis.capitalize())
        paths.append(_save(figure, folder / f"{name}.png"))
    return paths


def _save(figure: Figure, path: Path) -> Path:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110, metadata={"Software": None})
    write_whole(path.parent, path, picture.getvalue())
    return path


def _percent(share: Share | None) -> float:
    return math.nan if share is None or share.share is None else 100 * share.share


def _open_and_hidden(figure: Figure, cells: Sequence[Cell], players: list[int]) -> None:
    figure.suptitle("Deals won with open and with hidden hands, in percent", fontweight="bold")
    for number, count in enumerate(players, 1):
        own = [cell for cell in cells if cell.players == count]
        axes = figure.add_subplot(len(players), 1, number)
        _gap(axes, own)
        deals = f"{own[0].deals} deal{'s' * (own[0].deals > 1)}"
        axes.set_title(f"{count} players, {deals} each", loc="left", fontsize=10)
        if number == 1:
            axes.legend(
                fontsize=8, loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False
            )
    axes.set_xlabel(cells[0].row.axis.capitalize())
    figure.supxlabel(_SELF_PLAY, fontsize=8, color="dimgrey")


def _gap(axes: Axes, cells: list[Cell]) -> None:
    """A bar for what the adviser wins, under a dot for what can be won."""
    places = range(len(cells))
    best, hidden = ([cell.shares[name] for cell in cells] for name in ("best", "hidden"))
    # Side by side, so that two intervals which overlap can both be read.
    for shares, colour, shift in ((hidden, _HIDDEN, -0.09), (best, _OPEN, 0.09)):
        low, high = ([100 * share.interval[end] for share in shares] for end in (0, 1))
        axes.vlines([x + shift for x in places], low, high, color=colour, linewidth=1, zorder=3)
    dots, won = [x + 0.09 for x in places], list(map(_percent, hidden))
    label = "Open hands, best set-up"
    axes.scatter(dots, list(map(_percent, best)), s=18, color=_OPEN, zorder=4, label=label)
    axes.bar(places, won, 0.76, color=_HIDDEN_BAR, zorder=2, label="Hidden hands, self-play")
    for x, value in enumerate(won):
        # Rounded down, as in the heat map.
        axes.text(x, -4.5, str(int(value + 1e-9)), ha="center", va="center", size=7, color=_HIDDEN)
    axes.text(-0.7, -4.5, "Won", ha="right", va="center", size=7, color=_HIDDEN)
    axes.set(xlim=(-0.7, len(cells) - 0.3), ylim=(-9, 103), yticks=range(0, 101, 25))
    ticks = [str(cell.row.value) for cell in cells]
    axes.set_xticks(places, ticks, rotation=90 if cells[0].row.task else 0, weight="bold")
    axes.tick_params(length=0, labelsize=8)
    axes.grid(axis="y", alpha=0.3)
    axes.set_frame_on(False)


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

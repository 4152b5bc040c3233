"""The answer of `crew survey`."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.padding import Padding

from crew.cli.runs.survey.run import TABLE
from crew.cli.runs.survey.tally import Cell, Share
from crew.cli.terminal.layout import WideOrNarrow, grid, plain, prose, section
from crew.model.language.message import Figure, Verbatim, say
from crew.model.language.render import spoken
from crew.model.missions.logbooks import logbook_page
from crew.model.missions.special_rules import special_rule


def survey_view(cells: Sequence[Cell], seed: int, samples: int, folder: Path) -> RenderableType:
    hidden, notes = bool(cells[0].hidden), []
    about = say("survey.about", count=cells[0].deals, seed=Verbatim(str(seed)), hidden=hidden)
    if hidden:
        notes += [say("survey.hidden", samples=samples), say("survey.self-play")]
    if any(share.undecided for cell in cells for share in cell.shares.values()):
        notes.append(say("survey.unknown"))
    for number in {cell.row.mission for cell in cells if _has_draw(cell)}:
        notes.append(say("survey.draw", mission=number or 0))
    if cells[0].row.task:
        notes.append(say("survey.task-alone"))
    table, deals = Verbatim(str(folder / TABLE)), Verbatim(str(folder / "deals"))
    notes.append(say("survey.saved", table=table, deals=deals))
    figures = section(say("survey.title", hidden=hidden), _table(cells))
    return Group(prose(about, "bold"), figures, plain(""), *map(prose, notes))


def _has_draw(cell: Cell) -> bool:
    return special_rule(logbook_page(cell.row.game, cell.row.mission).special).draw


def _percent(part: float) -> str:
    """0.0 and 100.0 are kept for none and all."""
    return spoken().text(Figure(100 * (min(max(part, 0.001), 0.999) if 0 < part < 1 else part), 1))


def _figure(share: Share) -> str:
    low, high = map(_percent, share.interval)
    known = "    -" if share.share is None else f"{_percent(share.share):>5} ({low}-{high})"
    return known + (f" +{spoken().text(share.undecided)}?" if share.undecided else "")


def _table(cells: Sequence[Cell]) -> RenderableType:
    axis = cells[0].row.axis
    titles = [say("survey.column", column=name) for name in cells[0].shares]
    rows, lines = [], []
    for cell in cells:
        figures = [plain(_figure(share)) for share in cell.shares.values()]
        value = Verbatim(cell.row.task) if cell.row.task else cell.row.value
        label = prose(value, "bold") if cell.players == cells[0].players else plain("")
        printed = [] if cell.printed_difficulty is None else [cell.printed_difficulty]
        rows.append([label, *map(prose, (cell.players, *printed)), *figures])
        heading = say("survey.row", axis=axis, value=value, players=cell.players, printed=printed)
        named = grid(zip(map(prose, titles), figures, strict=True))
        lines.append(Group(prose(heading, "bold"), Padding(named, (0, 0, 0, 2), expand=False)))
    columns = (axis, "players", "printed") if axis == "task" else (axis, "players")
    header = [*(say("survey.column", column=name) for name in columns), *titles]
    return WideOrNarrow(grid(rows, header), Group(*lines))

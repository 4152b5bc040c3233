"""The answer of `crew draft`: who can own each task, and one allocation that wins."""

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.views.page import VERDICT_STYLES, WideOrNarrow, described, grid, plain, prose, section
from crew.cli.views.parts.hands import hands_view, rules_view, tasks_view
from crew.cli.views.parts.setup import setup_view
from crew.cli.views.solving.result import verdict_line
from crew.model.deal import Deal
from crew.model.sentences import NO_ANSWER, deal_words, task_words
from crew.solver.analysis.draft import DraftTable

_MARKS = {"winnable": "yes", "unwinnable": "-", "unknown": "?"}
_SUMMARIES = {
    "winnable": ", with the right owners.",
    "unwinnable": ": no allocation that is still open wins.",
    "unknown": NO_ANSWER,
}


def draft_view(deal: Deal, table: DraftTable) -> RenderableType:
    summary = _SUMMARIES[table.verdict]
    if not deal.tasks and table.verdict != "unknown":
        summary = ". There are no tasks to draft."
    parts: list[RenderableType] = [verdict_line(table.verdict, summary)]
    if table.result.depends_on_draw and table.verdict == "winnable":
        parts.append(plain("It depends on the draw: a yes means that some draw allows a win."))
    parts += [plain(deal_words(deal), "dim"), hands_view(deal), rules_view(deal)]
    if table.verdict == "unwinnable":
        parts.append(tasks_view(deal))
    elif table.owners:
        parts.append(section("Who can take which task", _owners(deal, table)))
    if table.result.setup:
        parts.append(setup_view(deal, table.result.setup, "One set-up that wins"))
    return Group(*parts)


def _owners(deal: Deal, table: DraftTable) -> RenderableType:
    names = [deal.name(seat) for seat in range(deal.seats)]
    wide, narrow = [], []
    for task, verdicts in zip(deal.tasks, table.owners, strict=True):
        label = prose(task_words(task))
        marks = [
            Text(_MARKS[v], "dim" if v == "unwinnable" else VERDICT_STYLES[v]) for v in verdicts
        ]
        able = [
            name + " (?)" * (verdict == "unknown")
            for name, verdict in zip(names, verdicts, strict=True)
            if verdict != "unwinnable"
        ]
        wide.append([label, *marks])
        narrow.append(([label], plain("anybody" if able == names else ", ".join(able))))
    note = "Each choice wins in some allocation; two of them may not win together."
    if any("unknown" in verdicts for verdicts in table.owners):
        note += " A ? was not decided within the time limit."
    return Group(WideOrNarrow(grid(wide, ["", *names]), described(narrow)), plain(note, "dim"))

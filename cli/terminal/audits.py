"""The answers of `crew rules` and `crew crosscheck`."""

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.report.opening import headline
from crew.cli.report.premises import deck_remarks
from crew.cli.report.records import TONES
from crew.cli.report.story import about
from crew.cli.terminal.layout import TONE_STYLES, WideOrNarrow, grid, plain, prose, section
from crew.cli.terminal.report import headline_view
from crew.model.answers import Verdict
from crew.model.deal import Deal
from crew.model.english import count_of, listing
from crew.model.formats.text_writer import to_text
from crew.model.setup import READINGS
from crew.solver.audit.crosscheck import CrosscheckReport
from crew.solver.audit.readings import ReadingTable, differ


def readings_view(deal: Deal, table: ReadingTable) -> RenderableType:
    def row(name: str, verdict: Verdict, applies: bool = True) -> list[Text]:
        note = plain("" if applies else "does not apply", "dim")
        if differ(verdict, table.default):
            note = plain("changes the verdict", "bold")
        return [plain(name), plain(verdict, TONE_STYLES[TONES[verdict]]), note]

    applying = [reading for reading in table.readings if reading.applies]
    rows = [row("default", table.default)]
    rows += [row(reading.name, reading.verdict, reading.applies) for reading in table.readings]
    if len(applying) > 1:
        rows.append(row("all together", table.together))
    narrow = grid([name, Group(verdict, note) if note else verdict] for name, verdict, note in rows)
    under = f" under {listing(deal.rules)}" if deal.rules else " by default"
    parts: list[RenderableType] = [
        headline_view(headline(table.verdict, f"{under}. {_summary(table)}")),
        *map(prose, deck_remarks(deal)),
        plain(about(deal), "dim"),
        section("Readings", WideOrNarrow(grid(rows), narrow)),
    ]
    if applying:
        meanings = (plain(f"{r.name}: {READINGS[r.name]}") for r in applying)
        parts.append(section("What they say", *meanings))
    return Group(*parts)


def _summary(table: ReadingTable) -> str:
    if deciding := [reading.name for reading in table.readings if reading.changes]:
        return f"The verdict hangs on {listing(deciding)}."
    if differ(table.together, table.default):
        return "No one reading changes the default verdict, but together they do."
    if "unknown" in (table.default, table.together, *(r.verdict for r in table.readings)):
        return "Not every reading was decided within the time limit."
    return "No disputed reading changes that."


def crosscheck_view(report: CrosscheckReport) -> RenderableType:
    agreed = report.winnable + report.unwinnable
    if report.disagreements:
        first = plain(f"{count_of(len(report.disagreements), 'disagreement')}.", "bold red")
    elif agreed:
        first = plain("No disagreement.", "bold green")
    else:
        first = plain("Nothing was compared.", "bold yellow")
    counts = f"{report.winnable} winnable, {report.unwinnable} unwinnable"
    parts: list[RenderableType] = [
        first,
        plain(f"Engines: {listing(report.engines)}."),
        plain(f"They agree on {agreed} of {count_of(report.deals, 'deal')}: {counts}."),
    ]
    if report.unknown:
        parts.append(plain(f"On {report.unknown}, fewer than two answered within the time limit."))
    for found in report.disagreements:
        answers = [plain(f"{engine}: {answer}") for engine, answer in found.answers.items()]
        lines = map(prose, to_text(found.smallest).splitlines())
        parts.append(section(f"Shrunk and saved as {found.file}", *answers, Text(), *lines))
    return Group(*parts)

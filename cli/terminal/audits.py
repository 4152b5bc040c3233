"""The answers of `crew rules` and `crew crosscheck`."""

from itertools import starmap
from typing import get_args

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.report.premises import deck_remarks
from crew.cli.report.records import TONES, Headline
from crew.cli.report.story import about
from crew.cli.terminal.layout import TONE_STYLES, WideOrNarrow, grid, plain, prose, section
from crew.cli.terminal.report import headline_view
from crew.model.answers import Verdict
from crew.model.deal import Deal
from crew.model.formats.text_writer import to_text
from crew.model.language.message import Argument, Message, Verbatim, say, together
from crew.model.setup import READINGS
from crew.solver.audit.crosscheck import CrosscheckReport
from crew.solver.audit.readings import ReadingTable, differ


def readings_view(deal: Deal, table: ReadingTable) -> RenderableType:
    def row(name: Argument, verdict: Verdict) -> list[Text]:
        note = Text()
        if differ(verdict, table.default):
            note = prose(say("readings.changes"), "bold")
        return [prose(name), prose(_verdict(verdict), TONE_STYLES[TONES[verdict]]), note]

    applying = [reading.name for reading in table.readings if reading.applies]
    rows = [row(say("readings.default"), table.default)]
    rows += [row(Verbatim(each.name), each.verdict) for each in table.readings if each.applies]
    if len(applying) > 1:
        rows.append(row(say("readings.all"), table.together))
    narrow = grid([name, Group(verdict, note) if note else verdict] for name, verdict, note in rows)
    first = say("readings.verdict", verdict=table.verdict, rules=map(Verbatim, deal.rules))
    parts: list[RenderableType] = [
        headline_view(Headline(together(first, _summary(table)), TONES[table.verdict])),
        *map(prose, deck_remarks(deal)),
        prose(about(deal), "dim"),
        section(say("readings.title"), WideOrNarrow(grid(rows), narrow)),
    ]
    if applying:
        rules = (say("readings.meaning", name=Verbatim(n), rule=READINGS[n]) for n in applying)
        parts.append(section(say("readings.meanings"), *map(prose, rules)))
    return Group(*parts)


def _summary(table: ReadingTable) -> Message:
    if deciding := [Verbatim(reading.name) for reading in table.readings if reading.changes]:
        return say("readings.hangs-on", names=deciding)
    alone = {reading.verdict for reading in table.readings}
    joint = differ(table.together, table.default) or differ(table.verdict, table.default)
    if joint and "unknown" not in alone:
        return say("readings.only-together")
    if "unknown" in (table.verdict, table.default, table.together, *alone):
        return say("readings.out-of-time")
    return say("readings.no-change")


def _verdict(verdict: str) -> Message:
    return say("readings.cell", verdict=verdict)


def engine_answer(engine: str, answer: str) -> Message:
    """`answer` is a verdict, or else the engine's own account of a fault."""
    shown = _verdict(answer) if answer in get_args(Verdict) else Verbatim(answer)
    return say("crosscheck.answer", engine=Verbatim(engine), answer=shown)


def crosscheck_view(report: CrosscheckReport) -> RenderableType:
    agreed, count = report.winnable + report.unwinnable, len(report.disagreements)
    first = say("crosscheck.disagreements", count=count)
    if not agreed and not count:
        first = say("crosscheck.nothing-compared")
    counts = {"winnable": report.winnable, "unwinnable": report.unwinnable}
    parts: list[RenderableType] = [
        prose(first, TONE_STYLES["bad" if count else "good" if agreed else "unsure"]),
        prose(say("crosscheck.engines", engines=map(Verbatim, report.engines))),
        prose(say("crosscheck.agreed", count=agreed, deals=report.deals, **counts)),
    ]
    if report.unknown:
        parts.append(prose(say("crosscheck.unknown", count=report.unknown)))
    for found in report.disagreements:
        answers = map(prose, starmap(engine_answer, found.answers.items()))
        lines = map(plain, to_text(found.smallest).splitlines())
        title = say("crosscheck.saved", file=Verbatim(str(found.file)))
        parts.append(section(title, *answers, Text(), *lines))
    return Group(*parts)

"""The answer of `crew solve`: the verdict first, then the deal, the set-up and the play."""

from dataclasses import replace

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.views.page import VERDICT_STYLES, plain, prose
from crew.cli.views.parts.hands import hands_view, rules_view, tasks_view
from crew.cli.views.parts.line import line_view
from crew.cli.views.parts.played import played_view, when
from crew.cli.views.parts.setup import setup_view
from crew.model.answers import Result, Verdict
from crew.model.deal import Deal
from crew.model.referee.judge import check
from crew.model.sentences import deal_words, result_remarks, verdict_words


def verdict_line(verdict: Verdict, rest: str = "") -> Text:
    return Text.assemble((verdict.capitalize(), VERDICT_STYLES[verdict]), prose(rest))


def result_view(deal: Deal, result: Result, rescue: Result | None = None) -> RenderableType:
    """`rescue` is the win that the five-player hand-over would give a lost deal."""
    seconds = result.seconds
    time = f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"
    parts: list[RenderableType] = [
        verdict_line(result.verdict, _verdict_words(deal, result)),
        *map(prose, _remarks(deal, result, rescue)),
        plain(f"{deal_words(deal)} ({result.engine}, {time})", "dim"),
        hands_view(deal),
        rules_view(deal),
    ]
    if result.setup is None:
        if not rescue:  # whose set-up lists the tasks
            parts.append(tasks_view(deal))
        if deal.played:
            parts.append(played_view(deal, check(deal)))
    if (win := rescue or result).setup is not None:
        title = "Play with the hand-over" if rescue else "Play"
        ruling = check(replace(deal, handover=True) if rescue else deal, win.setup, win.line)
        parts += [setup_view(deal, win.setup), line_view(deal, win.setup, ruling, title)]
    return Group(*parts)


def _verdict_words(deal: Deal, result: Result) -> str:
    if result.verdict == "unwinnable" and result.engine == "referee":
        return f": the mission was lost {when(ruling := check(deal))}: {ruling.reason}."
    return verdict_words(deal, result)


def _remarks(deal: Deal, result: Result, rescue: Result | None) -> list[str]:
    remarks = list(result_remarks(deal, result))
    if rescue:
        remarks.append("It can be won with the five-player hand-over, as shown below.")
    if result.verdict == "unwinnable":
        remarks.append("`crew why` gives the reason and the nearest rescues.")
    if result.verdict == "unknown":
        remarks.append("Try a longer --time-limit, or another --engine.")
    return remarks

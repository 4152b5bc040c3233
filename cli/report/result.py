"""The report on a verdict."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from crew.cli.report import arguments, lines, marks, story
from crew.cli.report.opening import (
    NO_ANSWER,
    effort,
    opening,
    ruling_headline,
)
from crew.cli.report.premises import token_remarks
from crew.cli.report.records import (
    Headline,
    Play,
    Report,
    SetupSteps,
)
from crew.model.answers import Result
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.language.message import Message, say, together
from crew.model.missions.task_cards import task_name

if TYPE_CHECKING:
    from crew.solver.analysis.answers import Explanation


def winning_play(title: Message, deal: Deal, result: Result, shown: int) -> Play | None:
    if result.setup is None:
        return None
    only = marks.only_way(result)
    play = lines.play(title, deal, result.setup, result.ruling, shown, marks=only)
    return play._replace(past=lines.past(deal, play))


def argued(
    deal: Deal, report: Report, found: Result | Explanation, cards: Sequence[Sequence[Card]] = ()
) -> Report:
    """Adds an argument and the cards that it starts from, which may not be those dealt."""
    played = lines.played(deal, found.ruling)
    table = arguments.position(deal, played, found.ruling)
    return report._replace(
        dealt=None if deal.played else lines.dealt(deal),
        played=played,
        passes=list(story.passing_steps(deal, deal.setup)),
        held=table if lines.under_way(played) else None,
        argument=arguments.argument(say("title.why"), found.argument, played, table, cards),
    )


def result_report(deal: Deal, result: Result) -> Report:
    title = say("title.win-by-handover" if result.rescue else "title.win")
    if result.engine == "referee":
        title = say("title.played")
    win = winning_play(title, deal, result.rescue or result, len(deal.played))
    hints = {"unwinnable": [say("hint.why")], "unknown": [say("hint.time-or-engine")]}
    report = opening(deal, _result_headline(deal, result), result.ruling if deal.begun else None)
    report = report._replace(
        remarks=list(_result_remarks(deal, result)),
        hints=hints.get(result.verdict, ()),
        effort=effort(result),
        dealt=lines.dealt(deal),
    )
    # The headline already says how a finished game was lost.
    if result.argument and result.engine != "referee":
        report = argued(deal, report, result)
        report = report._replace(hints=[say("hint.why-rescues")])
    if win:
        return report._replace(setup=SetupSteps(say("title.setup"), win.setup), win=win)
    return report._replace(
        tasks=story.judged_tasks(deal, result.ruling), played=lines.played(deal, result.ruling)
    )


def _result_headline(deal: Deal, result: Result) -> Headline:
    if result.verdict == "unknown":
        return NO_ANSWER
    if result.engine == "referee" and result.ruling:
        return ruling_headline(result.ruling)
    if result.verdict == "winnable":
        signal = result.setup and result.setup.distress and deal.distress is True
        how = "signal" if signal else "played" if deal.played else ""
        won = say("verdict.won", tricks=len(result.line or ()), how=how)
        drawn = say("verdict.needs-draw") if result.depends_on_draw else None
        return Headline(together(won, drawn), "good")
    if result.rescue:
        return Headline(say("verdict.needs-handover"), "unsure")
    if deal.played:
        return Headline(say("verdict.lost-now"), "bad")
    if result.depends_on_draw:
        return Headline(say("verdict.lost-any-draw"), "bad")
    return Headline(say("verdict.lost", signal=deal.distress is True), "bad")


def _result_remarks(deal: Deal, result: Result) -> Iterator[Message]:
    if odds := result.draw_odds:
        yield say("remark.draws", won=odds.won, tried=odds.sampled, part=odds.share)
    if deal.distress is True and result.setup and not result.setup.distress:
        yield say("remark.no-signal")
    if result.shortest is not None and result.verdict == "winnable":
        yield say("remark.shortest" if result.shortest else "remark.maybe-shorter")
    yield from token_remarks(deal, result.setup) if deal.tokens_open else ()
    yield from redeal_remarks(deal, result.redeal)


def redeal_remarks(deal: Deal, tasks: Sequence[int]) -> list[Message]:
    return [say("remark.redeal", tasks=[task_name(deal.tasks[n]) for n in tasks])] * bool(tasks)

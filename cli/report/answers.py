"""The report on each kind of answer: its verdict and remarks, and which parts of the story."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from crew.cli.report import lines, marks, reasons, story
from crew.cli.report.opening import (
    NO_ANSWER,
    effort,
    ending,
    opening,
    review_headline,
    ruling_headline,
    ruling_report,
    warning,
)
from crew.cli.report.premises import deck_remarks, token_remarks, with_premises
from crew.cli.report.records import (
    TONES,
    CardGroup,
    Headline,
    Owners,
    Play,
    Report,
    SetupSteps,
    TaskOwners,
)
from crew.model.answers import Result, Ruling
from crew.model.deal import Deal
from crew.model.dealing import redeal_tasks
from crew.model.language.message import Message, say, together
from crew.model.missions.task_cards import lacks_prediction, task_name
from crew.model.picks import may_own
from crew.model.referee.setup import owners_warning
from crew.solver.advice.answers import Advice
from crew.solver.analysis.answers import Allocations, Core, DraftTable, Explanation, Moves, Review
from crew.solver.analysis.review import unplayed

Answer: TypeAlias = Result | Ruling | Moves | Review | DraftTable | Explanation | Advice


def report_of(deal: Deal, answer: Answer) -> Report:
    report = _report_of(deal, answer)
    if isinstance(answer, Advice):  # which says itself what its player does not know
        return report._replace(remarks=[*deck_remarks(deal), *report.remarks])
    if isinstance(answer, Result) and not deal.begun and (slip := owners_warning(deal)):
        report = report._replace(warnings=[warning(slip)])
    wins_if = getattr(answer.result if isinstance(answer, DraftTable) else answer, "wins_if", ())
    return with_premises(report, deal, wins_if)


def _report_of(deal: Deal, answer: Answer) -> Report:
    match answer:
        case Advice():
            from crew.cli.report.advice import advice_report

            return advice_report(answer)
        case Review(fair=fair) if fair is not None:
            from crew.cli.report.fairness import with_fairness

            return with_fairness(_report_of(deal, replace(answer, fair=None)), deal, answer)
        case Result() | Ruling() | Review() if deal.hidden or getattr(answer, "odds", None):
            from crew.cli.report.doubts import hidden_report

            return hidden_report(deal, answer, _open_report)
    return _open_report(deal, answer)


def _open_report(
    deal: Deal, answer: Result | Ruling | Moves | Review | DraftTable | Explanation
) -> Report:
    match answer:
        case Result():
            return _result(deal, answer)
        case Ruling():
            return _ruling(deal, answer)
        case Moves():
            return _moves(deal, answer)
        case Review():
            return _review(deal, answer)
        case DraftTable():
            return _draft(deal, answer)
        case Explanation():
            return _why(deal, answer)


def _win(title: Message, deal: Deal, result: Result, shown: int) -> Play | None:
    if result.setup is None:
        return None
    only = marks.only_way(result)
    play = lines.play(title, deal, result.setup, result.ruling, shown, marks=only)
    return play._replace(past=lines.past(deal, play))


def _argued(deal: Deal, report: Report, found: Result | Explanation) -> Report:
    """Adds an argument and the cards that it starts from, which may not be those dealt."""
    played = lines.played(deal, found.ruling)
    table = reasons.position(deal, played, found.ruling)
    cards = found.argument_cards if isinstance(found, Explanation) else ()
    return report._replace(
        dealt=None if deal.played else lines.dealt(deal),
        played=played,
        passes=list(story.passing_steps(deal, deal.setup)),
        held=table if lines.under_way(played) else None,
        argument=reasons.argument(say("title.why"), found.argument, played, table, cards),
    )


def _result(deal: Deal, result: Result) -> Report:
    title = say("title.win-by-handover" if result.rescue else "title.win")
    win = _win(title, deal, result.rescue or result, len(deal.played))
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
        report = _argued(deal, report, result)
        report = report._replace(hints=[say("hint.why-rescues")])
    if win:
        return report._replace(setup=SetupSteps(say("title.setup"), win.setup), win=win)
    return report._replace(
        tasks=story.judged_tasks(deal, result.ruling), played=lines.played(deal, result.ruling)
    )


def _result_headline(deal: Deal, result: Result) -> Headline:
    if result.verdict == "unknown":
        return NO_ANSWER
    if result.verdict == "winnable":
        signal = result.setup and result.setup.distress and deal.distress is True
        how = "signal" if signal else "played" if deal.played else ""
        won = say("verdict.won", tricks=len(result.line or ()), how=how)
        drawn = say("verdict.needs-draw") if result.depends_on_draw else None
        return Headline(together(won, drawn), "good")
    if result.engine == "referee" and result.ruling:
        return ruling_headline(result.ruling)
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
    yield from _redeal(deal, result.redeal)


def _redeal(deal: Deal, tasks: Sequence[int]) -> list[Message]:
    return [say("remark.redeal", tasks=[task_name(deal.tasks[n]) for n in tasks])] * bool(tasks)


def _ruling(deal: Deal, ruling: Ruling) -> Report:
    return ruling_report(deal, ruling, lines.played(deal, ruling))


def _moves(deal: Deal, found: Moves) -> Report:
    assert found.ruling
    report = _ruling(deal, found.ruling)
    if found.seat is None or report.choices is None:
        return report
    player = deal.player(found.seat)
    if found.verdict == "unknown":
        said = say("moves.no-time")
    elif found.verdict == "unwinnable":
        said = say("moves.none", player=player)
    elif found.losing or found.unknown:
        said = say("moves.some", player=player, cards=found.winning)
    else:
        said = say("moves.any", player=player)
    groups = (
        CardGroup(say("group.winning"), "good", found.winning),
        CardGroup(say("group.losing"), "bad", found.losing),
        CardGroup(say("group.unknown"), "unsure", found.unknown),
    )
    free = not deal.played and any(map(lacks_prediction, deal.tasks))
    remarks = [say("moves.draw")] * found.depends_on_draw + [say("moves.prediction")] * free
    return opening(deal, Headline(said, TONES[found.verdict]), found.ruling)._replace(
        remarks=remarks if found.winning else (),
        choices=report.choices._replace(groups=[group for group in groups if group.cards]),
        tasks=report.tasks,
        played=report.played,
        held=report.held,
    )


def _review(deal: Deal, found: Review) -> Report:
    outcome, blunder, result = found.outcome, found.blunder, found.result
    played = lines.played(deal, found.ruling, blunder, marks.decisions(deal, found))
    report = opening(deal, review_headline(deal, found), found.ruling)._replace(
        remarks=[*ending(found.ruling), *_review_remarks(found)],
        hints=() if result else [say("hint.time")],
        dealt=lines.dealt(deal),
        tasks=story.judged_tasks(deal, found.ruling),
        played=played,
    )
    if blunder:
        table = played.frames[played.start]._replace(instead=())
        title = say("title.why-card", card=blunder.card)
        report = report._replace(argument=reasons.argument(title, blunder.why, played, table))
    if found.why:
        report = _with_reason(report, unplayed(deal), found.why)
    if result is None or outcome == "won":
        return report
    # The win opens where it parts from the game as played.
    shown = blunder.index + 1 if blunder else len(deal.played) if outcome == "winnable" else 0
    win = _win(say("title.win-after", outcome=outcome), found.start or deal, result, shown)
    if win and (outcome not in ("blunder", "winnable") or result.depends_on_draw):
        report = report._replace(setup=SetupSteps(say("title.winning-setup"), win.setup))
    return report._replace(win=win and lines.with_former_owners(win, deal.tasks))


def _with_reason(report: Report, start: Deal, found: Explanation) -> Report:
    """For a game that was lost before its first card."""
    told = _why(start, found)
    clash = together(say("review.clash", count=len(told.clash)), *told.clash)
    return report._replace(
        remarks=[*[clash] * bool(told.clash), *report.remarks],
        passes=told.passes,
        argument=told.argument and told.argument._replace(title=say("title.why-from-the-start")),
        miss=told.miss,
        topics=told.topics,
        footnote=told.footnote,
    )


def _review_remarks(found: Review) -> Iterator[Message]:
    if (result := found.result) is None:
        return
    if found.outcome == "deal":
        yield say("review.signal", verdict=result.verdict)
    if found.outcome == "deal" and found.start:
        yield from token_remarks(found.start, None)
    if result.depends_on_draw and result.line and found.outcome != "draw":
        yield say("verdict.needs-draw")


def _draft(deal: Deal, table: DraftTable) -> Report:
    won, tally = table.verdict == "winnable", table.allocations
    settled = bool(deal.tasks) and all(task.owner is not None for task in deal.tasks)
    if not deal.tasks:
        said = say("draft.no-tasks", won=won)
    elif won and not settled and tally and tally.won == tally.tried:
        said = say("draft.winnable")
    else:
        said = say("draft.settled" if settled else "draft.open", won=won)
    first = NO_ANSWER if table.verdict == "unknown" else Headline(said, TONES[table.verdict])
    report = opening(deal, first)._replace(
        hints=[say("hint.reopen")] * settled, dealt=lines.dealt(deal)
    )
    counted = tally and tally.tried and deal.tasks and (not settled or tally.tried > 1)
    remarks = [_allocations(tally)] if tally and counted else []
    remarks += token_remarks(deal, table.result.setup)
    if table.verdict == "unwinnable" or table.result.wins_if:
        return report._replace(remarks=remarks, tasks=story.task_labels(deal.tasks))
    steps = list(story.setup_steps(deal, table.result.setup)) if table.result.setup else []
    return report._replace(
        remarks=remarks + [say("draft.draw")] * (table.result.depends_on_draw and won),
        owners=_owners(deal, table) if table.owners else None,
        setup=SetupSteps(say("title.winning-setup"), steps),
    )


def _allocations(tally: Allocations) -> Message:
    if not tally.exact:
        return say("draft.sampled", won=tally.won, tried=tally.tried)
    if tally.won == tally.tried:
        return say("draft.all-win", count=tally.tried)
    if tally.won:
        return say("draft.some-win", won=tally.won, count=tally.tried)
    return say("draft.none-wins", count=tally.tried)


def _owners(deal: Deal, table: DraftTable) -> Owners:
    rows = []
    for number, (task, verdicts) in enumerate(zip(deal.tasks, table.owners, strict=True)):
        able = [
            say("draft.maybe", player=deal.player(s)) if verdict == "unknown" else deal.player(s)
            for s, verdict in enumerate(verdicts)
            if verdict != "unwinnable"
        ]
        anybody = set(verdicts) == {"winnable"}
        words = say("draft.anybody") if anybody else say("label.several", labels=able)
        barred = [not may_own(deal, number, seat) for seat in range(deal.seats)]
        rows.append(TaskOwners(story.task_label(task).name, verdicts, barred, words))
    doubt = any("unknown" in verdicts for verdicts in table.owners)
    note = together(say("draft.note"), say("draft.no-time") if doubt else None)
    return Owners(say("title.owners"), rows, note)


def _why(deal: Deal, found: Explanation) -> Report:
    core, miss = found.core, found.nearest_miss
    if core is None:
        won = found.verdict == "winnable"
        return Report(
            story.crew_of(deal),
            Headline(say("why.winnable"), "good") if won else NO_ANSWER,
            hints=[say("hint.solve" if won else "hint.time")],
            about=story.about(deal),
            played=lines.played(deal, None),
        )
    report = opening(deal, Headline(_clash(deal, core), "bad"), found.ruling)
    # The cards of a finished game are their own nearest miss.
    over = found.argument and found.ruling and found.ruling.status == "lost"
    minimal = [say("why.minimal", count=len(core.words))] * (len(core.words) > 1 and core.minimal)
    # The way in which the mission shares out its tasks may be all that makes them clash.
    allocation = deal.logbook_page.allocation
    sharing = allocation != "free" and any(deal.tasks[n].owner is None for n in core.tasks)
    return _argued(deal, report, found)._replace(
        clash=core.words,
        rules=story.rules(deal, but=reasons.demands_in(core)),
        remarks=[say("why.sharing", rule=say(f"allocation.{allocation}"))] * sharing
        + minimal
        + _redeal(deal, redeal_tasks(deal)),
        miss=reasons.nearest_miss(deal, core, miss) if miss and not over else None,
        topics=list(reasons.topics(deal, found)),
        footnote=None if found.complete else say("why.no-time", minimal=core.minimal),
    )


def _clash(deal: Deal, core: Core) -> Message:
    if not core.words:
        return say("why.draw")
    how = ""
    if deal.played:
        how = "played"
    elif deal.distress is True:
        how = "signal"
    elif any(deal.tasks[number].owner is None for number in core.tasks):
        how = "open"
    return say("why.lost", count=len(core.words), how=how)

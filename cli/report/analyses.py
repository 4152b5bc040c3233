"""The reports on the cards that win, a review, the draft and the reason for a loss."""

from collections.abc import Iterator

from crew.cli.report import arguments, lines, marks, reasons, story
from crew.cli.report.opening import (
    NO_ANSWER,
    ending,
    opening,
    review_headline,
    ruling_report,
)
from crew.cli.report.premises import token_remarks
from crew.cli.report.records import (
    TONES,
    CardGroup,
    Headline,
    Owners,
    Report,
    SetupSteps,
    TaskOwners,
)
from crew.cli.report.result import argued, redeal_remarks, winning_play
from crew.model.deal import Deal
from crew.model.dealing import redeal_tasks
from crew.model.language.message import Message, say, together
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import may_own
from crew.solver.analysis.answers import Allocations, Core, DraftTable, Explanation, Moves, Review
from crew.solver.analysis.review import unplayed


def analysis_report(deal: Deal, answer: Moves | Review | DraftTable | Explanation) -> Report:
    match answer:
        case Moves():
            return _moves(deal, answer)
        case Review():
            return _review(deal, answer)
        case DraftTable():
            return _draft(deal, answer)
        case Explanation():
            return _why(deal, answer)


def _moves(deal: Deal, found: Moves) -> Report:
    assert found.ruling
    report = ruling_report(deal, found.ruling, lines.played(deal, found.ruling))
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
        report = report._replace(argument=arguments.argument(title, blunder.why, played, table))
    if found.why:
        report = _with_reason(report, unplayed(deal), found.why)
    if result is None or outcome == "won":
        return report
    # The win opens where it parts from the game as played.
    shown = blunder.index + 1 if blunder else len(deal.played) if outcome == "winnable" else 0
    win = winning_play(say("title.win-after", outcome=outcome), found.start or deal, result, shown)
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
    late = table.verdict == "unknown" and not table.result.wins_if
    hints = [say("hint.time")] if late else [say("hint.reopen")] * settled
    report = opening(deal, first)._replace(hints=hints, dealt=lines.dealt(deal))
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
    return argued(deal, report, found, found.argument_cards)._replace(
        clash=core.words,
        rules=story.rules(deal, but=reasons.demands_in(core)),
        remarks=[say("why.sharing", rule=say(f"allocation.{allocation}"))] * sharing
        + minimal
        + redeal_remarks(deal, redeal_tasks(deal)),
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

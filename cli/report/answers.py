"""The report on each kind of answer: its verdict and remarks, and which parts of the story."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from crew.cli.report import lines, marks, reasons, story
from crew.cli.report.opening import (
    NO_ANSWER,
    OUTCOMES,
    effort,
    ending,
    headline,
    opening,
    ruling_report,
    warnings_of,
)
from crew.cli.report.premises import deck_remarks, token_remarks, with_premises
from crew.cli.report.records import (
    CardGroup,
    Owners,
    Play,
    Report,
    SetupSteps,
    TaskOwners,
)
from crew.model.answers import Result, Ruling
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.english import count_of, listing
from crew.model.missions.task_cards import lacks_prediction
from crew.model.referee.setup import owners_warning
from crew.solver.advice.answers import Advice
from crew.solver.analysis.answers import Allocations, Core, DraftTable, Explanation, Moves, Review

Answer: TypeAlias = Result | Ruling | Moves | Review | DraftTable | Explanation | Advice

_WIN_TITLES = {
    "blunder": "What would have won",
    "winnable": "How to win from here",
    "draw": "Play with that draw",
}
# By the verdict with a distress signal allowed.
_SIGNAL = {
    "winnable": "A distress signal would have made it winnable.",
    "unwinnable": "No distress signal saves it.",
    "unknown": "Whether a distress signal would have saved it was not settled.",
}


def report_of(deal: Deal, answer: Answer) -> Report:
    report = _report_of(deal, answer)
    if isinstance(answer, Advice):  # which says itself what its player does not know
        return report._replace(remarks=[*deck_remarks(deal), *report.remarks])
    wins_if = getattr(answer.result if isinstance(answer, DraftTable) else answer, "wins_if", ())
    return with_premises(report, deal, wins_if)


def _report_of(deal: Deal, answer: Answer) -> Report:
    match answer:
        case Advice():
            from crew.cli.report.advice import advice_report

            return advice_report(answer)
        case Review(fair=fair) if fair is not None:
            from crew.cli.report.fairness import with_fairness

            report = _report_of(deal, replace(answer, fair=None))
            return with_fairness(report, deal, fair, answer.suspects)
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


def _win(title: str, deal: Deal, result: Result, shown: int) -> Play | None:
    if result.setup is None:
        return None
    only = marks.only_way(result)
    play = lines.play(title, deal, result.setup, result.ruling, shown, marks=only)
    return play._replace(past=lines.past(deal, play))


def _argued(
    deal: Deal,
    report: Report,
    ruling: Ruling | None,
    sentences: Sequence[str],
    cards: Sequence[Sequence[Card]] = (),
) -> Report:
    """Adds an argument and the cards that it starts from, which may not be those dealt."""
    played = lines.played(deal, ruling)
    table = reasons.position(deal, played, ruling)
    passes = list(story.passing_steps(deal, deal.setup))
    return report._replace(
        dealt=None if deal.played else lines.dealt(deal),
        played=played,
        passes=passes,
        held=table if lines.under_way(played) else None,
        argument=reasons.argument(deal, "Why", sentences, played, table, cards),
    )


def _result(deal: Deal, result: Result) -> Report:
    title = "Play with the hand-over" if result.rescue else "Play"
    win = _win(title, deal, result.rescue or result, len(deal.played))
    hints = {
        "unwinnable": ["`crew why` gives the reason and the nearest rescues."],
        "unknown": ["Try a longer --time-limit, or another --engine."],
    }
    first = headline(result.verdict, _result_detail(deal, result))
    report = opening(deal, first, result.ruling if deal.begun else None)
    if not deal.begun and (slip := owners_warning(deal)):
        report = report._replace(warnings=[f"Warning: {slip}."])
    report = report._replace(
        remarks=list(_result_remarks(deal, result)),
        hints=hints.get(result.verdict, ()),
        effort=effort(result),
        dealt=lines.dealt(deal),
    )
    # The headline already says how a finished game was lost.
    if result.argument and result.engine != "referee":
        report = _argued(deal, report, result.ruling, result.argument)._replace(
            hints=["`crew why` gives the nearest rescues."]
        )
    if win:
        return report._replace(setup=SetupSteps("Set-up", win.setup), win=win)
    return report._replace(
        tasks=story.judged_tasks(deal, result.ruling), played=lines.played(deal, result.ruling)
    )


def _result_detail(deal: Deal, result: Result) -> str:
    if result.verdict == "unknown":
        return NO_ANSWER
    if result.verdict == "unwinnable":
        if result.engine == "referee" and result.ruling:
            return f": the mission was lost {ending(result.ruling)}"
        if deal.played:
            return " after the cards that were played."
        if result.depends_on_draw:
            return ", whichever cards are drawn."
        return ", even with a distress signal." if deal.distress is True else ", however you play."
    words = f" in {count_of(len(result.line or ()), 'trick')}"
    if result.setup and result.setup.distress and deal.distress is True:
        words += ", with a distress signal"
    return words + (", but that depends on the draw." if result.depends_on_draw else ".")


def _result_remarks(deal: Deal, result: Result) -> Iterator[str]:
    if odds := result.draw_odds:
        yield (
            f"After this first trick, {odds.won} of {odds.sampled} sampled draws "
            f"({odds.share:.0%}) still allow a win."
        )
    if result.shortest is not None and result.verdict == "winnable":
        yield (
            "No shorter win exists."
            if result.shortest
            else "A shorter win may exist: the time limit ended the search for one."
        )
    yield from token_remarks(deal, result.setup) if deal.tokens_open else ()
    if result.redeal:
        tasks = listing(deal.tasks[number].name for number in result.redeal)
        yield f"The rules allow a redeal: one hand holds the cards that block {tasks}."
    if result.rescue:
        yield "It can be won with the five-player hand-over, as shown below."


def _ruling(deal: Deal, ruling: Ruling) -> Report:
    return ruling_report(deal, ruling, lines.played(deal, ruling))


def _moves(deal: Deal, found: Moves) -> Report:
    assert found.ruling
    report = _ruling(deal, found.ruling)
    if found.seat is None or report.choices is None:
        return report
    player = deal.name(found.seat)
    if found.verdict == "unknown":
        detail = ": no winning card was found within the time limit."
    elif found.verdict == "unwinnable":
        detail = f", whatever {player} plays."
    elif found.losing or found.unknown:
        detail = f" if {player} plays {listing(found.winning, 'or')}."
    else:
        detail = f", whichever legal card {player} plays."
    groups = (
        CardGroup("winning", "good", found.winning),
        CardGroup("losing", "bad", found.losing),
        CardGroup("unknown", "unsure", found.unknown),
    )
    draw = "It depends on the draw: a card is winning if some draw allows a win."
    free = not deal.played and any(map(lacks_prediction, deal.tasks))
    guess = "A prediction is still to be made: a card is winning if it is for some number."
    return report._replace(
        headline=headline(found.verdict, detail),
        warnings=warnings_of(found.ruling, detail),
        remarks=[*[draw] * found.depends_on_draw, *[guess] * free] if found.winning else (),
        choices=report.choices._replace(groups=[group for group in groups if group.cards]),
    )


def _review(deal: Deal, found: Review) -> Report:
    outcome, blunder, result = found.outcome, found.blunder, found.result
    if blunder:
        fault = f"{deal.name(blunder.seat)} played {blunder.card}"
        verdict = "lost"
        detail = f" in trick {blunder.trick}, when {fault}. {story.kept_winnable(blunder)}"
    else:
        verdict, detail = OUTCOMES.get(outcome, ("won", f": {found.ruling.reason}."))
    if outcome == "deal" and deal.special.token_change and deal.tokens != "unchanged":
        detail = " at the deal: with the tokens as they lie, no set-up and no play wins."
    played = lines.played(deal, found.ruling, blunder, marks.decisions(deal, found))
    report = opening(deal, headline(verdict, detail), found.ruling)._replace(
        remarks=list(_review_remarks(deal, found)),
        hints=() if result else ["Try a longer --time-limit."],
        dealt=lines.dealt(deal),
        tasks=story.judged_tasks(deal, found.ruling),
        played=played,
    )
    if blunder:
        table = played.frames[played.start]._replace(instead=())
        why = reasons.argument(deal, f"Why {blunder.card} lost", blunder.why, played, table)
        report = report._replace(argument=why)
    if result is None or outcome == "won":
        return report
    # The win opens where it parts from the game as played.
    shown = blunder.index + 1 if blunder else len(deal.played) if outcome == "winnable" else 0
    title = _WIN_TITLES.get(outcome, "Play with that set-up")
    win = _win(title, found.start or deal, result, shown)
    if win and (outcome not in ("blunder", "winnable") or result.depends_on_draw):
        report = report._replace(setup=SetupSteps("A set-up that wins", win.setup))
    return report._replace(win=win and lines.with_former_owners(win, deal.tasks))


def _review_remarks(deal: Deal, found: Review) -> Iterator[str]:
    if found.ruling.status == "lost":
        yield f"The game ended {ending(found.ruling)}"
    if (result := found.result) is None:
        return
    if found.outcome == "deal":
        yield _SIGNAL[result.verdict]
    if found.outcome == "deal" and found.start:
        yield from token_remarks(found.start, None)
    if result.depends_on_draw and result.line and found.outcome != "draw":
        yield "The win below depends on the draw."


def _draft(deal: Deal, table: DraftTable) -> Report:
    if table.verdict == "unknown":
        detail = NO_ANSWER
    elif not deal.tasks:
        detail = ". There are no tasks to draft."
    elif table.verdict == "winnable":
        detail = ", with the right owners."
    else:
        detail = ": no allocation that is still open wins."
    settled = deal.tasks and all(task.owner is not None for task in deal.tasks)
    reopen = "Every owner is stated. `crew draft --reopen` tries the other allocations too."
    report = opening(deal, headline(table.verdict, detail))._replace(
        hints=[reopen] if settled else (), dealt=lines.dealt(deal)
    )
    tally = table.allocations
    count = [_allocations(deal, tally)] if tally and tally.tried and deal.tasks else []
    count += token_remarks(deal, table.result.setup)
    if table.verdict == "unwinnable" or table.result.wins_if:
        return report._replace(remarks=count, tasks=story.task_labels(deal.tasks))
    draw = "It depends on the draw: a yes means that some draw allows a win."
    steps = list(story.setup_steps(deal, table.result.setup)) if table.result.setup else []
    return report._replace(
        remarks=[*count, *[draw] * (table.result.depends_on_draw and table.verdict == "winnable")],
        owners=_owners(deal, table) if table.owners else None,
        setup=SetupSteps("One set-up that wins", steps),
    )


def _allocations(deal: Deal, tally: Allocations) -> str:
    won, tried = tally.won, tally.tried
    verb = "wins" if won <= 1 else "win"
    if not tally.exact:
        sample = f"Of {count_of(tried, 'allocation')} sampled at random"
        # A share must not be rounded to none or all.
        share = f" (about {min(max(won / tried, 0.01), 0.99):.0%})" if 0 < won < tried else ""
        return f"{sample}, {won or 'none'} {verb}{share}. Not all were tried."
    drafting = any(task.owner is not None for task in deal.tasks)
    if tried == 1:
        only = "Only one allocation is " + ("still open" if drafting else "possible")
        return f"{only}, and it {'wins' if won else 'loses'}."
    every = "Both" if tried == 2 else f"All {tried:,}"
    some = f"{won:,}" if won else "None"
    part = every if won == tried else f"{some} of the {tried:,}"
    which = "allocations that are still open" if drafting else "possible allocations"
    return f"{part} {which} {verb}."


def _owners(deal: Deal, table: DraftTable) -> Owners:
    rows = []
    for task, verdicts in zip(story.task_labels(deal.tasks), table.owners, strict=True):
        able = ", ".join(
            deal.name(seat) + " (?)" * (verdict == "unknown")
            for seat, verdict in enumerate(verdicts)
            if verdict != "unwinnable"
        )
        anybody = set(verdicts) == {"winnable"}
        rows.append(TaskOwners(task.name, verdicts, "anybody" if anybody else able, task.text))
    note = "Each choice wins in some allocation; two of them may not win together."
    if any("unknown" in verdicts for verdicts in table.owners):
        note += " A ? was not decided within the time limit."
    return Owners("Who can take which task", rows, note)


def _why(deal: Deal, found: Explanation) -> Report:
    core, miss = found.core, found.nearest_miss
    if core is None:
        won = found.verdict == "winnable"
        return Report(
            story.crew_of(deal),
            headline(found.verdict, ", so there is nothing to explain." if won else NO_ANSWER),
            hints=["`crew solve` shows how." if won else "Try a longer --time-limit."],
            about=story.about(deal),
            played=lines.played(deal, None),
        )
    minimal = "Without any one of these, the others can be met."
    wanted = "more rescues" if core.minimal else "a shorter reason and more rescues"
    report = opening(deal, headline("unwinnable", _clash_detail(deal, core)), found.ruling)
    clash = [story.as_sentence(deal, words) for words in core.words]
    # The cards of a finished game are their own nearest miss.
    over = found.argument and found.ruling and found.ruling.status == "lost"
    return _argued(deal, report, found.ruling, found.argument, found.argument_cards)._replace(
        clash=clash,
        rules=[rule for rule in report.rules if rule not in clash],
        remarks=[minimal] if len(core.words) > 1 and core.minimal else (),
        miss=reasons.nearest_miss(deal, core, miss) if miss and not over else None,
        topics=list(reasons.topics(deal, found)),
        footnote="" if found.complete else f"The time limit ended the search for {wanted}.",
    )


def _clash_detail(deal: Deal, core: Core) -> str:
    if not core.words:
        return ": the stated draw allows no first trick."
    clash = "this cannot be met" if len(core.words) == 1 else "these cannot be met together"
    if deal.played:
        clash += " after the cards that were played"
    elif deal.distress is True:
        clash += ", even with a distress signal"
    elif any(deal.tasks[number].owner is None for number in core.tasks):
        clash += ", however the open tasks are shared out"
    return f": {clash}."

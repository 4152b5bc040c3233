"""How every report opens: its headline, and what is said of the deal and of the ruling."""

from __future__ import annotations

from typing import TYPE_CHECKING

from crew.cli.report import story
from crew.cli.report.records import TONES, CardGroup, Choices, Headline, Play, Report, Said
from crew.model.answers import Result, Ruling
from crew.model.deal import Deal
from crew.model.language.message import Figure, Message, say, together

if TYPE_CHECKING:
    from crew.solver.analysis.answers import Review

NO_ANSWER = Headline(say("verdict.no-time"), "unsure")


def opening(deal: Deal, first: Headline, ruling: Ruling | None = None) -> Report:
    """`ruling` is on the cards played and shown, or on a line that goes on from them."""
    return Report(
        story.crew_of(deal),
        first,
        warnings=warnings_of(ruling),
        about=story.about(deal),
        rules=story.rules(deal),
        notes=list(story.notes(deal, ruling)),
    )


def warnings_of(ruling: Ruling | None) -> list[Said]:
    return [warning(each) for each in (ruling.warnings if ruling else ())]


def warning(said: Said) -> Message:
    return say("remark.warning", warning=said)


def ruling_headline(ruling: Ruling) -> Headline:
    status = say(f"status.{ruling.status}", trick=ruling.trick)
    return Headline(together(status, ruling.reason), TONES[ruling.status])


def ending(ruling: Ruling) -> list[Said]:
    """How a game that was lost came to its end."""
    ended = together(say("review.ended", trick=ruling.trick), ruling.reason)
    return [ended] if ruling.status == "lost" else []


def review_headline(deal: Deal, found: Review) -> Headline:
    if blunder := found.blunder:
        player = deal.player(blunder.seat)
        fault = say("review.blunder", trick=blunder.trick, player=player, card=blunder.card)
        return Headline(together(fault, story.kept_winnable(blunder)), "bad")
    match found.outcome:
        case "unknown":
            return NO_ANSWER
        case "won":
            return Headline(together(say("status.won"), found.ruling.reason), "good")
        case "winnable":
            return Headline(say("review.winnable"), "good")
        case "deal":
            hopeless = deal.distress or (found.result and found.result.verdict == "unwinnable")
            tokens = deal.special.token_change and deal.tokens != "unchanged"
            said = say(
                "review.deal-with-tokens" if tokens else "review.lost-by.deal", signal=not hopeless
            )
            return Headline(said, "bad")
    return Headline(say(f"review.lost-by.{found.outcome}"), "bad")


def effort(result: Result) -> Message:
    quick = result.seconds < 1
    time = Figure(result.seconds * (1000 if quick else 1), 1)
    return say("about.milliseconds" if quick else "about.seconds", time=time)


def ruling_report(deal: Deal, ruling: Ruling, played: Play) -> Report:
    report = opening(deal, ruling_headline(ruling), ruling)._replace(
        warnings=[warning(each) for each in ruling.warnings if each != ruling.reason],
        tasks=story.judged_tasks(deal, ruling),
        played=played,
    )
    if ruling.seat is None:
        return report
    title = say("title.to-play", player=deal.player(ruling.seat), trick=ruling.trick)
    legal = [CardGroup(say("group.legal"), "plain", ruling.legal)] if ruling.legal else []
    return report._replace(choices=Choices(title, legal), held=played.frames[-1])

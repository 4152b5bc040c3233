"""How every report opens: its headline, and what is said of the deal and of the ruling."""

from crew.cli.report import story
from crew.cli.report.records import TONES, CardGroup, Choices, Headline, Play, Report
from crew.model.answers import Result, Ruling
from crew.model.deal import Deal

NO_ANSWER = ": no answer within the time limit."
# By a review's outcome.
OUTCOMES = {
    "winnable": ("winnable", ": no card so far has lost the mission."),
    "unknown": ("unknown", NO_ANSWER),
    "draw": (
        "lost",
        " to the draw: no card was at fault, and another draw would have allowed a win.",
    ),
    "draft": ("lost", " at the set-up: no play wins with it, but another set-up does."),
    "deal": ("lost", " at the deal: no set-up and no play wins."),
}


def headline(verdict: str, detail: str) -> Headline:
    """`verdict` is a result's, or a ruling's status."""
    return Headline(verdict.capitalize(), detail, TONES[verdict])


def opening(deal: Deal, first: Headline, ruling: Ruling | None = None) -> Report:
    """`ruling` is on the cards played and shown, or on a line that goes on from them."""
    return Report(
        story.crew_of(deal),
        first,
        warnings=warnings_of(ruling, first.detail),
        about=story.about(deal),
        rules=story.rules(deal),
        notes=list(story.notes(deal, ruling)),
    )


def warnings_of(ruling: Ruling | None, said: str) -> list[str]:
    """Without one that the headline has `said` already."""
    return [f"Warning: {each}." for each in (ruling.warnings if ruling else ()) if each not in said]


def ending(ruling: Ruling) -> str:
    return f"{story.when(ruling.trick)}: {ruling.reason}."


def effort(result: Result) -> str:
    seconds = result.seconds
    time = f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"
    return f"{result.engine}, {time}"


def ruling_report(deal: Deal, ruling: Ruling, played: Play) -> Report:
    detail = f": {ruling.reason}." if ruling.status == "won" else f" {ending(ruling)}"
    report = opening(deal, headline(ruling.status, detail), ruling)._replace(
        tasks=story.judged_tasks(deal, ruling), played=played
    )
    if ruling.seat is None:
        return report
    title = f"{deal.name(ruling.seat)} to play, trick {ruling.trick}"
    legal = [CardGroup("legal", "plain", ruling.legal)] if ruling.legal else []
    return report._replace(choices=Choices(title, legal), held=played.frames[-1])

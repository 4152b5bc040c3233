"""The answer of `crew review`: what lost the game, then the game, then the win that was missed."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.views.explaining.check import ruling_line
from crew.cli.views.page import VERDICT_STYLES, plain, prose
from crew.cli.views.parts.hands import hands_view, rules_view, tasks_view
from crew.cli.views.parts.line import line_view
from crew.cli.views.parts.played import played_view, when
from crew.cli.views.parts.setup import setup_view
from crew.cli.views.solving.result import verdict_line
from crew.model.deal import Deal
from crew.model.referee.judge import check
from crew.model.sentences import LOSSES, NO_ANSWER, SIGNAL_SAVES, STILL_WINNABLE, deal_words
from crew.model.words import listing
from crew.solver.analysis.review import Review, result_deal

_SIGNAL = {
    "winnable": SIGNAL_SAVES,
    "unwinnable": "No distress signal saves it.",
    "unknown": "Whether a distress signal would have saved it was not settled.",
}
_TOKEN_CHANGES = ("swap-two-tokens", "move-one-token")
_TITLES = {
    "blunder": "What would have won",
    "winnable": "How to win from here",
    "draw": "Play with that draw",
}


def review_view(deal: Deal, found: Review) -> RenderableType:
    parts: list[RenderableType] = [
        _headline(deal, found),
        *map(prose, _remarks(deal, found)),
        plain(deal_words(deal), "dim"),
        hands_view(deal),
        rules_view(deal),
        tasks_view(deal),
        played_view(deal, found.ruling),
    ]
    if (win := found.result) and win.setup and found.outcome != "won":
        start = result_deal(deal, found)
        if found.outcome not in ("blunder", "winnable") or win.depends_on_draw:
            parts.append(setup_view(start, win.setup, "A set-up that wins"))
        title = _TITLES.get(found.outcome, "Play with that set-up")
        parts.append(line_view(start, win.setup, check(start, win.setup, win.line), title))
    return Group(*parts)


def _headline(deal: Deal, found: Review) -> Text:
    if found.outcome == "won":
        return ruling_line(found.ruling)
    if found.outcome == "winnable":
        return verdict_line("winnable", STILL_WINNABLE)
    if found.outcome == "unknown":
        return verdict_line("unknown", NO_ANSWER)
    if blunder := found.blunder:
        rest = (
            f" in trick {blunder.trick}, when {deal.name(blunder.seat)} played {blunder.card}. "
            f"{listing(blunder.instead, 'or')} would have kept it winnable."
        )
    else:
        rest = f" {''.join(LOSSES[found.outcome])}"
    return Text.assemble(("Lost", VERDICT_STYLES["unwinnable"]), prose(rest))


def _remarks(deal: Deal, found: Review) -> Iterator[str]:
    result, ruling = found.result, found.ruling
    if ruling.status == "lost":
        yield f"The game ended {when(ruling)}: {ruling.reason}."
    if result is None:
        yield "Try a longer --time-limit."
        return
    if found.outcome == "deal":
        yield _SIGNAL[result.verdict]
    if found.outcome in ("draft", "deal") and deal.brief.special in _TOKEN_CHANGES:
        yield "This takes the stated tokens as the ones that were first laid, before any change."
    if result.depends_on_draw and result.line and found.outcome != "draw":
        yield "The win below depends on the draw."

"""The answer of `crew moves`: every legal card, as winning or losing."""

from rich.console import Group, RenderableType

from crew.cli.views.explaining.check import check_view
from crew.cli.views.page import VERDICT_STYLES, cards, grid, plain, section
from crew.cli.views.parts.hands import rules_view, tasks_view
from crew.cli.views.parts.played import held_view, played_view
from crew.cli.views.solving.result import verdict_line
from crew.model.deal import Deal
from crew.model.referee.judge import check
from crew.model.sentences import deal_words
from crew.model.words import listing
from crew.solver.analysis.moves import Moves


def moves_view(deal: Deal, found: Moves) -> RenderableType:
    ruling = check(deal)
    if found.seat is None:
        return check_view(deal, ruling)
    player = deal.name(found.seat)
    parts: list[RenderableType] = [verdict_line(found.verdict, _summary(player, found))]
    if found.depends_on_draw and found.winning:
        parts.append(plain("It depends on the draw: a card is winning if some draw allows a win."))
    groups = (
        ("winning", "winnable", found.winning),
        ("losing", "unwinnable", found.losing),
        ("unknown", "unknown", found.unknown),
    )
    rows = [[plain(word, VERDICT_STYLES[v]), cards(held)] for word, v, held in groups if held]
    parts.append(plain(deal_words(deal), "dim"))
    if rows:
        parts.append(section(f"{player} to play, trick {ruling.trick}", grid(rows)))
    parts += [rules_view(deal), tasks_view(deal), played_view(deal, ruling)]
    return Group(*parts, held_view(deal, ruling))


def _summary(player: str, found: Moves) -> str:
    if found.verdict == "unknown":
        return ": no winning card was found within the time limit."
    if found.verdict == "unwinnable":
        return f", whatever {player} plays."
    if found.losing or found.unknown:
        return f" if {player} plays {listing(found.winning, 'or')}."
    return f", whichever legal card {player} plays."

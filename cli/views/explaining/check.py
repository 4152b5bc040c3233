"""The answer of `crew check`: the referee's ruling, and the game that it is about."""

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.views.page import VERDICT_STYLES, plain, prose
from crew.cli.views.parts.hands import rules_view, tasks_view
from crew.cli.views.parts.played import held_view, played_view, when
from crew.model.deal import Deal
from crew.model.referee.judge import Ruling
from crew.model.sentences import deal_words

_STYLES = {"open": "bold", "won": VERDICT_STYLES["winnable"]}


def ruling_line(ruling: Ruling) -> Text:
    style = _STYLES.get(ruling.status, VERDICT_STYLES["unwinnable"])
    moment = "" if ruling.status == "won" else f" {when(ruling)}"
    return Text.assemble((ruling.status.capitalize(), style), prose(f"{moment}: {ruling.reason}."))


def check_view(deal: Deal, ruling: Ruling) -> RenderableType:
    parts = [
        ruling_line(ruling),
        plain(deal_words(deal), "dim"),
        rules_view(deal),
        tasks_view(deal),
        played_view(deal, ruling),
    ]
    if ruling.trick and ruling.status in ("open", "illegal"):
        parts.append(held_view(deal, ruling))
    return Group(*parts)

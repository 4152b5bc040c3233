"""A line of play, a row for each trick."""

from collections.abc import Collection

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.views.page import WideOrNarrow, cards, grid, name, plain, prose, section
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.position import Trick
from crew.model.referee.judge import Ruling
from crew.model.sentences import task_words
from crew.model.setup import Setup
from crew.model.words import count_of


def line_view(
    deal: Deal, setup: Setup, ruling: Ruling, title: str = "Play", *, past: bool = False
) -> RenderableType:
    """The finished tricks of `ruling`: a column for each seat, or else in the order played.

    The deal's `played` stands in brackets, unless the whole line is `past`.
    """
    if not ruling.tricks:
        return Group()
    played = () if past else deal.played[: len(ruling.tricks) * deal.seats]
    wide: list[list[RenderableType]] = []
    narrow: list[list[RenderableType]] = []
    for number, (trick, done) in enumerate(zip(ruling.tricks, ruling.done, strict=True), 1):
        tasks = ", ".join(task_words(setup.tasks[task]) for task in done)
        label = plain(f"{number:2}", "dim")
        seats = [_cell(trick, seat, played) for seat in range(deal.seats)]
        wide.append([label, *seats, name(deal, trick.winner), prose(tasks)])
        order = cards(f"({card})" if card in played else card for card in trick.cards)
        lead = Text.assemble(name(deal, trick.leader), " leads ", order)
        outcome = f"{deal.name(trick.winner)} wins" + (f"; done: {tasks}" if tasks else "")
        narrow.append([label, Group(lead, prose(outcome))])
    names = [f" {deal.name(seat)}" for seat in range(deal.seats)]
    header = ["", *names, "Winner", "Task done" if setup.tasks else ""]
    table = Group(grid(wide, header), plain("> leads, * wins", "dim"))
    parts: list[RenderableType] = [WideOrNarrow(table, grid(narrow))]
    if played:
        note = f"{count_of(len(played), 'card')} had been played, shown in ( )."
        parts.append(plain(note, "dim"))
    return section(title, *parts)


def _cell(trick: Trick, seat: int, played: Collection[Card]) -> Text:
    card = trick.cards[(seat - trick.leader) % len(trick.cards)]
    shown = f"({card})" if card in played else card
    cell = prose(shown + "*" * (seat == trick.winner), "bold" if seat == trick.winner else "")
    return Text.assemble(">" if seat == trick.leader else " ", cell)

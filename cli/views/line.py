"""A line of play, a row for each trick."""

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.views.hands import task_words
from crew.cli.views.page import WideOrNarrow, cards, grid, name, plain, prose, section
from crew.model.deal import Deal
from crew.model.parts import Setup
from crew.model.position import Trick
from crew.model.referee.judge import Ruling
from crew.model.words import count_of


def line_view(deal: Deal, setup: Setup, ruling: Ruling, title: str = "Play") -> RenderableType:
    """The finished tricks of `ruling`: a column for each seat, or else in the order played."""
    if not ruling.tricks:
        return Group()
    wide: list[list[RenderableType]] = []
    narrow: list[list[RenderableType]] = []
    for number, (trick, done) in enumerate(zip(ruling.tricks, ruling.done, strict=True), 1):
        tasks = ", ".join(task_words(setup.tasks[task]) for task in done)
        label = plain(f"{number:2}", "dim")
        seats = [_cell(trick, seat) for seat in range(deal.seats)]
        wide.append([label, *seats, name(deal, trick.winner), prose(tasks)])
        lead = Text.assemble(name(deal, trick.leader), " leads ", cards(trick.cards))
        outcome = f"{deal.name(trick.winner)} wins" + (f"; done: {tasks}" if tasks else "")
        narrow.append([label, Group(lead, prose(outcome))])
    names = [f" {deal.name(seat)}" for seat in range(deal.seats)]
    header = ["", *names, "Winner", "Task done" if setup.tasks else ""]
    table = Group(grid(wide, header), plain("> leads, * wins", "dim"))
    parts: list[RenderableType] = [WideOrNarrow(table, grid(narrow))]
    if deal.played:
        parts.append(plain(f"{count_of(len(deal.played), 'card')} had been played.", "dim"))
    return section(title, *parts)


def _cell(trick: Trick, seat: int) -> Text:
    card = trick.cards[(seat - trick.leader) % len(trick.cards)]
    cell = prose(card + "*" * (seat == trick.winner), "bold" if seat == trick.winner else "")
    return Text.assemble(">" if seat == trick.leader else " ", cell)

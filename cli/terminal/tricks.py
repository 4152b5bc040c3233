"""Draws the tricks of a line of play."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.report.records import Play, TrickRow
from crew.cli.terminal.layout import TONE_STYLES, WideOrNarrow, grid, plain, prose
from crew.model.cards import UNKNOWN, Card
from crew.model.english import count_of


def finished_tricks(names: Sequence[str], play: Play) -> list[RenderableType]:
    """With a column for each seat if there is room. Empty if no trick is finished."""

    def cell(trick: TrickRow, seat: int) -> Text:
        card = UNKNOWN if trick.pile else trick.cards[(seat - trick.leader) % len(names)]
        shown = _card(play, card, wins=seat == trick.winner, aligned=True)
        return Text.assemble(">" if seat == trick.leader else " ", shown)

    piles = any(trick.pile for trick in play.tricks)
    # Without commas, a word could belong to the card after it.
    gap = ", " if any(mark.sign.isalpha() for mark in play.marks.cards) else " "
    wide: list[list[RenderableType]] = []
    narrow: list[list[RenderableType]] = []
    for number, trick in enumerate(play.tricks, 1):
        if trick.winner is None:
            break
        label, winner = plain(f"{number:2}", "dim"), names[trick.winner]
        done = ", ".join(play.tasks[task].name for task in trick.done)
        seats = (cell(trick, seat) for seat in range(len(names)))
        cards = Text(" " if trick.pile else gap).join(_card(play, card) for card in trick.cards)
        pile = [cards if trick.pile else Text()] * piles
        wide.append([label, *seats, *pile, plain(winner), prose(done)])
        leads = " leads; in some order: " if trick.pile else " leads "
        lead = Text.assemble(plain(names[trick.leader]), leads, cards)
        outcome = f"{winner} wins" + (f"; done: {done}" if done else "")
        narrow.append([label, Group(lead, prose(outcome))])
    if not wide:
        return []
    header = ["", *(f" {name}" for name in names), *["Pile, in some order"] * piles]
    header += ["Winner", "Task done" if play.tasks else ""]
    return [WideOrNarrow(Group(grid(wide, header), plain("> leads, * wins", "dim")), grid(narrow))]


def open_trick(names: Sequence[str], play: Play) -> RenderableType | None:
    if not play.tricks or (trick := play.tricks[-1]).winner is not None:
        return None
    turns = enumerate(trick.cards, trick.leader)
    return grid([plain(names[seat % len(names)]), _card(play, card)] for seat, card in turns)


def legend(play: Play) -> list[RenderableType]:
    past = f"{count_of(len(play.past), 'card')} had been played, shown in ( )." if play.past else ""
    return [plain(line, "dim") for line in (play.marks.legend, past) if line]


def _card(play: Play, card: Card, *, wins: bool = False, aligned: bool = False) -> Text:
    shown = prose((f"({card})" if card in play.past else card) + "*" * wins, "bold" * wins)
    mark = next((mark for mark in play.marks.cards if mark.card == card), None)
    if mark is None:
        return shown
    # A count or a word must not run into the card's number.
    if mark.sign[0].isalnum():
        style = "dim" if mark.tone == "plain" else TONE_STYLES[mark.tone]
        return Text.assemble(shown, " " * (1 + (aligned and not wins)), (mark.sign, style))
    return Text.assemble(shown, (mark.sign, "bold"))

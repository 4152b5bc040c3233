"""Draws the tricks of a line of play."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.report.records import Play, TaskLabel, TrickRow
from crew.cli.terminal.layout import (
    LEAST_TEXT,
    TONE_STYLES,
    WideOrNarrow,
    cards,
    grid,
    plain,
    prose,
    wrapping,
)
from crew.model.cards import UNKNOWN, Card
from crew.model.language.message import Argument, Seat, say


def finished_tricks(names: Sequence[Seat], play: Play) -> list[RenderableType]:
    """With a column for each seat if there is room. Empty if no trick is finished."""

    def cell(trick: TrickRow, seat: int) -> Text:
        card = UNKNOWN if trick.pile else trick.cards[(seat - trick.leader) % len(names)]
        shown = _card(play, card, wins=seat == trick.winner, aligned=True)
        return Text.assemble(">" if seat == trick.leader else " ", shown)

    piles = any(trick.pile for trick in play.tricks)
    # Without commas, a sign could belong to the card after it.
    gap = " " if all(mark.tight for mark in play.marks.cards) else ", "
    wide: list[list[Text]] = []
    narrow: list[list[RenderableType]] = []
    for number, trick in enumerate(play.tricks, 1):
        if trick.winner is None:
            break
        label, winner = plain(f"{number:2}", "dim"), names[trick.winner]
        done = [_owned(names, play.tasks[task]) for task in trick.done]
        seats = (cell(trick, seat) for seat in range(len(names)))
        fallen = Text(gap).join(_card(play, card) for card in trick.cards)
        pile = [fallen if trick.pile else Text()] * piles
        wide.append([label, *seats, *pile, prose(winner), prose(say("label.tasks", labels=done))])
        lead = prose(say("table.leads", player=names[trick.leader], pile=trick.pile))
        outcome = prose(say("table.wins", player=winner, done=done))
        narrow.append([label, Group(Text(" ").join([lead, fallen]), outcome)])
    if not wide:
        return []
    header: list[Argument] = ["", *(say("table.seat", player=name) for name in names)]
    header += [*[say("table.pile")] * piles, say("table.winner")]
    header.append(say("table.done") if any(t.done for t in play.tricks) else "")
    table = Group(wrapping(grid(wide, header), -1), prose(say("table.legend"), "dim"))
    least = grid(([*cells, done[:LEAST_TEXT]] for *cells, done in wide), header)
    return [WideOrNarrow(table, grid(narrow), least=least)]


def _owned(names: Sequence[Seat], task: TaskLabel) -> Argument:
    """A Deep Sea task can be done in a trick that another player wins."""
    if task.card or task.owner is None:
        return task.name
    return say("label.owned", task=task.name, player=names[task.owner])


def open_trick(names: Sequence[Seat], play: Play) -> RenderableType | None:
    if not play.tricks or (trick := play.tricks[-1]).winner is not None:
        return None
    turns = enumerate(trick.cards, trick.leader)
    return grid([prose(names[seat % len(names)]), _card(play, card)] for seat, card in turns)


def legend(play: Play) -> list[RenderableType]:
    past = say("table.past", count=len(play.past)) if play.past else None
    return [prose(line, "dim") for line in (play.marks.legend, past) if line]


def _card(play: Play, card: Card, *, wins: bool = False, aligned: bool = False) -> Text:
    shown = Text.assemble(*(("(", cards([card]), ")") if card in play.past else [cards([card])]))
    shown.append("*" * wins).stylize("bold" * wins)
    mark = next((mark for mark in play.marks.cards if mark.card == card), None)
    if mark is None:
        return shown
    if mark.tight:
        return Text.assemble(shown, prose(mark.sign, "bold"))
    style = "dim" if mark.tone == "plain" else TONE_STYLES[mark.tone]
    return Text.assemble(shown, " " * (1 + (aligned and not wins)), prose(mark.sign, style))

"""A game so far: the tricks, the cards on the table, and the cards still held."""

from rich.console import Group, RenderableType

from crew.cli.views.page import cards, grid, name, prose, section
from crew.cli.views.parts.line import line_view
from crew.model.deal import Deal
from crew.model.errors import IllegalPlay
from crew.model.position import Position
from crew.model.referee.judge import Ruling
from crew.model.referee.setup import stated_setup


def when(ruling: Ruling) -> str:
    return f"in trick {ruling.trick}" if ruling.trick else "before the first card"


def played_view(deal: Deal, ruling: Ruling) -> RenderableType:
    """The cards that the referee accepted, up to the trick that decided the mission."""
    parts = [line_view(deal, stated_setup(deal), ruling, "Played", past=True)]
    if _is_unfinished(ruling):
        position = _reached(deal, ruling)
        rows = [
            [name(deal, (position.leader + turn) % deal.seats), prose(card)]
            for turn, card in enumerate(position.trick)
        ]
        if rows:
            parts.append(section(f"On the table, trick {ruling.trick}", grid(rows)))
    return Group(*parts)


def held_view(deal: Deal, ruling: Ruling) -> RenderableType:
    """The hands after the cards that the referee accepted."""
    position = _reached(deal, ruling)
    rows = []
    for seat in range(deal.seats):
        hand = position.hand(seat)
        hidden = [card for card in hand if card in position.face_down]
        if hand:
            rows.append([name(deal, seat), cards(card for card in hand if card not in hidden)])
        if hidden:
            rows.append([prose("face down", "dim"), cards(hidden)])
    return section("Still held", grid(rows)) if rows else Group()


def _is_unfinished(ruling: Ruling) -> bool:
    """Whether play stopped before the end of a trick, as it also does at a forbidden lead."""
    return ruling.trick > len(ruling.tricks)


def _reached(deal: Deal, ruling: Ruling) -> Position:
    position, count = Position(deal), len(ruling.tricks) * deal.seats
    for card in deal.played[:count]:
        position.play(card)
    if _is_unfinished(ruling):
        for card in deal.played[count : count + deal.seats - 1]:
            try:
                position.play(card)
            except IllegalPlay:
                break
    return position

"""The answer of `crew tasks`: each card's id, difficulties and text."""

from collections.abc import Sequence

from rich.console import Group, RenderableType

from crew.cli.views.page import described, plain, prose
from crew.model.missions.task_cards import TaskCard


def task_cards_view(cards: Sequence[TaskCard]) -> RenderableType:
    rows = (
        (
            [plain(card.id, "bold"), plain("/".join(map(str, card.difficulty.values())))],
            prose(card.text + " (not for the captain)" * card.not_captain),
        )
        for card in cards
    )
    table = described(rows, ["Id", "3/4/5", "The owner must"])
    note = "The numbers are the difficulty for 3/4/5 players. Two players use the first."
    return Group(table, plain(note, "dim"))

"""An argument, with the table that it starts from."""

from collections.abc import Sequence

from crew.cli.report.records import Argument, Frame, Play, Said, Step, TrickRow
from crew.model.answers import Ruling
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.language.message import cards_named, say, together


def argument(
    title: Said,
    sentences: Sequence[Said],
    played: Play,
    table: Frame,
    cards: Sequence[Sequence[Card]] = (),
) -> Argument | None:
    """`table` is where `played` opens. Without `cards`, a step speaks of those that it names."""
    steps = [
        Step(said, cards[number] if number < len(cards) else cards_named(together(said)))
        for number, said in enumerate(sentences)
    ]
    held = {card for hand in table.hands for card in hand}
    tricks = [
        trick
        if held.isdisjoint(trick.cards)
        else TrickRow(played.start, trick.leader, [c for c in trick.cards if c not in held])
        for trick in played.tricks
        if trick.cards[0] not in held
    ]
    return Argument(title, steps, table, played.tasks, tricks) if steps else None


def position(deal: Deal, played: Play, ruling: Ruling | None) -> Frame:
    """The table from which an argument starts."""
    frame = played.frames[-1]
    if not ruling or ruling.seat is None or not ruling.cards:
        return frame
    turn = say("play.turn" if ruling.on_table else "play.to-lead", player=deal.player(ruling.seat))
    label = say("stage.trick", trick=ruling.trick)
    frame = frame._replace(label=label, text=turn, seat=None, moved=())
    if ruling.on_table:
        return frame
    return frame._replace(table=[None] * deal.seats, leader=None, winner=None)

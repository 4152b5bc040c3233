"""The moves of the set-up that the rules allow, and the deal after them.

The token change, the hand-over, a prediction and the signal need not be made. Each lapses with the
first move that comes after it at the table.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from typing import get_args

from crew.model.builder import Builder
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.events import (
    Drawn,
    HandedOver,
    Passed,
    Predicted,
    RolesChosen,
    SetupMove,
    TaskTaken,
    TokensChanged,
)
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import legal_picks
from crew.model.position import Position
from crew.model.referee.setup import drawable, passable
from crew.model.setup import Direction


def setup_moves(deal: Deal, under_way: Sequence[SetupMove]) -> Iterator[SetupMove]:
    """`under_way` are the cards picked so far for a signal or a draw, which all move at once."""
    moved = [move for move in under_way if isinstance(move, Passed | Drawn)]
    seats = sorted(set(range(deal.seats)) - {move.seat for move in moved})
    if deal.draw_open and len(deal.played) == deal.seats:
        start = Position(deal)
        cards = ((seat, card) for seat in seats for card in drawable(start, seat))
        yield from (Drawn(seat, card) for seat, card in cards if card not in deal.played)
    elif moved and isinstance(moved[0], Passed):
        yield from _passes(deal, seats, [moved[0].direction])
    elif not deal.begun:
        yield from _sharing_out(deal)
        if not deal.due_choices():
            yield from _after_the_draft(deal)


def _sharing_out(deal: Deal) -> Iterator[SetupMove]:
    tasks, special = deal.tasks, deal.special
    for a, b in combinations(range(len(tasks) * deal.tokens_open), 2):
        if bool(tasks[a].token) + bool(tasks[b].token) == special.token_change:
            yield TokensChanged(a, b)
    if special.roles and not deal.roles and all(task.owner is None for task in tasks):
        able = filter(deal.may_be_chosen, range(deal.seats))
        yield from map(RolesChosen, permutations(able, special.roles))
    if any(task.owner is None for task in tasks):
        yield from (TaskTaken(task, seat) for task, seat in legal_picks(deal))


def _after_the_draft(deal: Deal) -> Iterator[SetupMove]:
    seats, handing = range(deal.seats), deal.draft.handover_open
    for number, task in enumerate(deal.tasks):
        if handing:
            yield from (HandedOver(number, seat) for seat in seats if seat != task.owner)
        if lacks_prediction(task):
            yield from (Predicted(number, tricks) for tricks in range(deal.tricks + 1))
    if deal.distress is True and all(passable(deal, seat) for seat in seats):
        yield from _passes(deal, seats, get_args(Direction))


def _passes(deal: Deal, seats: Sequence[int], ways: Sequence[Direction]) -> Iterator[Passed]:
    cards: list[tuple[int, Card]] = [(s, card) for s in seats for card in passable(deal, s)]
    return (Passed(seat, card, way) for way in ways for seat, card in cards)


def chosen(deal: Deal, moves: Sequence[SetupMove]) -> Deal:
    """`deal` after one legal move, or after all those of a signal or a draw."""
    builder = Builder.of(deal).add(*moves)
    if isinstance(moves[0], TaskTaken):
        builder.tokens = "unchanged" if deal.tokens_open else deal.tokens
        builder.handover = deal.handover or (
            deal.draft.may_hand_over and not deal.draft.handed_over
        )
    elif isinstance(moves[0], Passed) and deal.handover is True:
        builder.handover = False
    return builder.deal()


def under_way(deal: Deal) -> Deal:
    """`deal` once a card is played or shown, when it is too late for a signal or a hand-over."""
    return replace(deal, distress=deal.signal or False, handover=deal.setup.handover or False)

"""A sitting in numbers, for a bot that learns: what a seat sees, and what it may do.

Seats count clockwise from the one whose turn it is to see or act. docs/bots.md has the layout.
"""

from itertools import accumulate, combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crew.model.cards import DECK, INDEX, SUIT, UNKNOWN
from crew.model.hidden.view import tasks_seen
from crew.model.missions.task_cards import cards_by_id
from crew.model.position import Position
from crew.model.setup import TOKENS
from crew.solver.advice.sitting import STAGES, Sitting, Stage

SEATS, CARDS, TASKS = 5, len(DECK), 20
_COLOURS = [card for card in DECK if card[0] != "R"]
_CHOICES: dict[Stage, Any] = {
    "play": DECK,
    "show": (None, *_COLOURS),
    "take": (None, *range(TASKS)),
    "predict": range(14),
    "signal": (None, "left", "right"),
    "pass": _COLOURS,
    "answer": (False, True),
    "choose": range(SEATS),
    "handover": (None, *product(range(TASKS), range(SEATS))),
    "tokens": (None, *combinations(range(8), 2)),
}
ACTIONS = tuple([(stage, choice) for stage, choices in _CHOICES.items() for choice in choices])
_NUMBER = {action: number for number, action in enumerate(ACTIONS)}

_SIZES = {
    "held": SEATS * CARDS,
    "played": SEATS * CARDS,
    "won": SEATS * CARDS,
    "shown": SEATS * CARDS,
    "out": SEATS * len(SUIT),
    "tasks": TASKS * 4,
    "seats": SEATS * 6,
    "terms": 8,
}
_AT = dict(zip(_SIZES, accumulate(_SIZES.values(), initial=0), strict=False))
PARTS = {name: slice(_AT[name], _AT[name] + size) for name, size in _SIZES.items()}
SIZE = sum(_SIZES.values())
_TASK = {name: n for n, name in enumerate((UNKNOWN, *_COLOURS, *cards_by_id()), 1)}
_MARK = {None: 1, "highest": 2, "lowest": 3, "only": 4}
_SUIT = {suit: number for number, suit in enumerate(SUIT)}

Observation = dict[str, NDArray[Any]]


def _turned(stage: Stage, choice: Any, step: int, seats: int) -> Any:
    """With its seat, if it has one, so many further on."""
    if stage == "choose":
        return (choice + step) % seats
    return (choice[0], (choice[1] + step) % seats) if stage == "handover" and choice else choice


def action_of(sitting: Sitting, choice: Any) -> int:
    turn = sitting.due
    stage, me = turn.stage, sitting.decider(turn.seat)
    return _NUMBER[stage, _turned(stage, choice, -me, sitting.deal.seats)]


def choice_of(sitting: Sitting, action: int | None) -> Any:
    """Raises `ValueError` for an action that the mask rules out."""
    turn = sitting.due
    known = action is not None and 0 <= action < len(ACTIONS)
    stage, choice = ACTIONS[action or 0] if known else (None, None)
    if stage == turn.stage:
        choice = _turned(turn.stage, choice, sitting.decider(turn.seat), sitting.deal.seats)
        if choice in turn.choices and action_of(sitting, choice) == action:
            return choice
    raise ValueError(f"action {action} is not in the mask, at the stage {turn.stage!r}")


def observe(sitting: Sitting, me: int) -> Observation:
    turn, mask, seen = sitting.turn, bytearray(len(ACTIONS)), bytearray(SIZE)
    if turn and sitting.decider(turn.seat) == me:
        for choice in turn.choices:
            mask[_NUMBER[turn.stage, _turned(turn.stage, choice, -me, sitting.deal.seats)]] = 1
    _see_cards(sitting, me, seen)
    _see_set_up(sitting, me, seen)
    return {
        "observation": np.frombuffer(seen, np.uint8),
        "action_mask": np.frombuffer(mask, np.int8),
    }


def _see_cards(sitting: Sitting, me: int, seen: bytearray) -> None:
    deal, game = sitting.deal, sitting.game
    table, seats = game.position if game else Position(deal), deal.seats
    held, played, won, shown, out = [_AT[p] for p in ("held", "played", "won", "shown", "out")]
    row = [(seat - me) % seats * CARDS for seat in range(seats)]
    for card in table.hand(me):
        seen[held + INDEX[card]] = 1
    if (jarvis := deal.jarvis) is not None:
        for top, under in table.columns:
            if card := top or (None if under in table.face_down else under) or "":
                seen[held + row[jarvis] + INDEX[card]] = 1 + bool(top and under)
    # A card that leaves the hand is known to be with the neighbour, at least at first.
    if signal := deal.signal:
        seen[held + row[(me + signal.step) % seats] + INDEX[signal.cards[me]]] |= 4
        seen[held + INDEX[signal.cards[(me - signal.step) % seats]]] |= 4
    if deal.draws and table.taken:
        seen[held + row[(me + 1) % seats] + INDEX[deal.draws[me]]] |= 8
        seen[held + INDEX[deal.draws[me - 1]]] |= 8
    tricks = [*table.taken, (table.leader, tuple(table.trick), None, 0)]
    for number, (leader, cards, winner, _) in enumerate(tricks, 1):
        for turn, card in enumerate(cards):
            seat, index = (leader + turn) % seats, INDEX[card]
            seen[played + row[seat] + index] = number
            if winner is not None:
                seen[won + row[winner] + index] = number
            if card[0] != cards[0][0]:
                seen[out + (seat - me) % seats * len(SUIT) + _SUIT[cards[0][0]]] = number
    for sign in game.communications if game else ():
        seen[shown + row[sign.seat] + INDEX[sign.card]] = _MARK[sign.mark]
    seen[_AT["terms"] : _AT["terms"] + 2] = len(tricks), (table.leader - me) % seats


def _see_set_up(sitting: Sitting, me: int, seen: bytearray) -> None:
    deal, turn, seats = sitting.deal, sitting.turn, sitting.deal.seats
    for number, task in enumerate(tasks_seen(deal, me)):
        at = _AT["tasks"] + 4 * number
        seen[at : at + 4] = (
            _TASK[task.name],
            0 if task.owner is None else (task.owner - me) % seats + 1,
            TOKENS.index(task.token) + 1 if task.token else 0,
            0 if task.prediction is None else task.prediction + 1,
        )
    roles = [*deal.roles] if deal.tasks else sitting.owners
    if deal.special.collector:
        roles = [deal.collector(deal.signal)]
    jarvis = deal.jarvis
    for seat in range(seats):
        at = _AT["seats"] + 6 * ((seat - me) % seats)
        seen[at : at + 6] = (
            len(deal.hands[seat]),
            1 if seat == deal.commander else 2 * (seat == jarvis),
            roles.index(seat) + 1 if seat in roles else 0,
            sitting.answers.get(seat, -1) + 1,
            sitting.passed >> seat & 1,
            bool(turn and turn.seat == seat),
        )
    terrain = deal.logbook_page.talk_limit == "unfamiliar-terrain"
    seen[_AT["terms"] + 2 :] = (
        STAGES.index(turn.stage) + 1 if turn else 0,
        bool(deal.edition.task_cards),
        deal.mission or 0,
        seats,
        sitting.terrain * terrain,
        (None, "left", "right").index(sitting.direction),
    )

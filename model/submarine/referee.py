"""Judges a move by the rules themselves, knowing nothing of the solver's list of moves."""

from collections import Counter

from crew.model.errors import IllegalPlay
from crew.model.language.message import Message, Verbatim, say
from crew.model.submarine.position import Move, Position, colour_of, type_of
from crew.model.submarine.turn import advance, tribute, winners


def play(position: Position, move: Move) -> Position:
    """The position after `move`. Raises `IllegalPlay` with the rule that it breaks."""
    _need(winners(position) is None, say("submarine.foul.over"))
    collects = bool(move.salvage or move.swaps)
    if position.mover.ship == position.far_edge:
        _need(
            move.sail is None and not move.subs and not collects,
            say("submarine.foul.must-wait"),
        )
        _need(move.exchange in (None, *position.mover.hand), say("submarine.foul.not-in-hand"))
    else:
        _need(move.exchange is None, say("submarine.foul.exchange"))
        _need(not (move.subs and collects), say("submarine.foul.move-or-collect"))
        _check_sailing(position, move.sail)
        _check_subs(position, move)
        _check_collecting(position, move)
    return advance(position, move)


def _need(holds: bool, rule: Message) -> None:
    if not holds:
        raise IllegalPlay(rule)


def _check_sailing(position: Position, stop: int | None) -> None:
    ship = position.mover.ship
    ahead = stop is not None and (stop > ship if position.direction == "right" else stop < ship)
    _need(ahead, say("submarine.foul.must-sail", direction=position.direction))
    _need(
        stop == position.far_edge or any(column == stop for column, _ in position.mover.subs),
        say("submarine.foul.stop"),
    )


def _check_subs(position: Position, move: Move) -> None:
    rules = position.rules
    active = Counter(cell for cell in position.mover.subs if cell[0] == move.sail)
    moved = Counter(start for start, _ in move.subs)
    _need(moved <= active, say("submarine.foul.not-under-ship"))
    for start, (column, depth) in move.subs:
        inside = 1 <= column <= rules.columns and 1 <= depth <= rules.depths
        _need(inside, say("submarine.foul.off-the-board"))
        across, down = abs(column - start[0]), abs(depth - start[1])
        _need(
            across + down == 1 if rules.move_rule == "step" else across + down > 0 and down <= 1,
            say("submarine.foul.too-far", rule=rules.move_rule),
        )


def _check_collecting(position: Position, move: Move) -> None:
    mover = position.mover
    reach = {t for cell, t in position.board if cell[0] == move.sail and cell in mover.subs}
    changed = [*move.salvage, *(token for swap in move.swaps for token in swap)]
    _need(len(set(changed)) == len(changed), say("submarine.foul.twice"))
    for token in (*move.salvage, *(taken for _, taken in move.swaps)):
        _need(token in reach, say("submarine.foul.out-of-reach", token=Verbatim(token)))
    _need(
        Counter(map(colour_of, move.salvage)) <= Counter(mover.hand),
        say("submarine.foul.cost"),
    )
    if position.rules.short_pile == "forbid":
        owed = sum(tribute(position, move.salvage).values())
        _need(owed <= len(mover.pile), say("submarine.foul.tribute", count=owed))
    owned = [*mover.tokens, *move.salvage]
    for given, taken in move.swaps:
        _need(given in owned, say("submarine.foul.not-owned", token=Verbatim(given)))
        owned.remove(given)
        if type_of(given) is not None:
            _need(
                type_of(given) in map(type_of, owned),
                say("submarine.foul.no-duplicate", token=Verbatim(given)),
            )
            _need(colour_of(given) == colour_of(taken), say("submarine.foul.own-colour"))
        owned.append(taken)

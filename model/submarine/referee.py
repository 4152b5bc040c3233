"""Judges a move by the rules themselves, knowing nothing of the solver's list of moves."""

from collections import Counter

from crew.model.errors import IllegalPlay
from crew.model.submarine.position import Move, Position, colour_of, type_of
from crew.model.submarine.turn import advance, tribute, winners


def play(position: Position, move: Move) -> Position:
    """The position after `move`. Raises `IllegalPlay` with the rule that it breaks."""
    _need(winners(position) is None, "the game is over")
    collects = bool(move.salvage or move.swaps)
    if position.mover.ship == position.far_edge:
        _need(
            move.sail is None and not move.subs and not collects,
            "a ship that has left the board waits for the next sweep",
        )
        _need(move.exchange in (None, *position.mover.hand), "that card is not in the hand")
    else:
        _need(move.exchange is None, "only a waiting player may exchange a card")
        _need(not (move.subs and collects), "submersibles either move or collect")
        _check_sailing(position, move.sail)
        _check_subs(position, move)
        _check_collecting(position, move)
    return advance(position, move)


def _need(holds: bool, rule: str) -> None:
    if not holds:
        raise IllegalPlay(rule)


def _check_sailing(position: Position, stop: int | None) -> None:
    ship = position.mover.ship
    ahead = stop is not None and (stop > ship if position.direction == "right" else stop < ship)
    _need(ahead, f"the ship must sail {position.direction}")
    _need(
        stop == position.far_edge or any(column == stop for column, _ in position.mover.subs),
        "a ship stops above one of its submersibles, or off the far edge",
    )


def _check_subs(position: Position, move: Move) -> None:
    rules = position.rules
    active = Counter(cell for cell in position.mover.subs if cell[0] == move.sail)
    moved = Counter(start for start, _ in move.subs)
    _need(moved <= active, "only submersibles under the ship move, once each")
    for start, (column, depth) in move.subs:
        inside = 1 <= column <= rules.columns and 1 <= depth <= rules.depths
        _need(inside, "a submersible stays under water and on the board")
        across, down = abs(column - start[0]), abs(depth - start[1])
        _need(
            across + down == 1 if rules.move_rule == "step" else across + down > 0 and down <= 1,
            f"that is not a {rules.move_rule}",
        )


def _check_collecting(position: Position, move: Move) -> None:
    mover = position.mover
    reach = {t for cell, t in position.board if cell[0] == move.sail and cell in mover.subs}
    changed = [*move.salvage, *(token for swap in move.swaps for token in swap)]
    _need(len(set(changed)) == len(changed), "no token changes place twice in a turn")
    for token in (*move.salvage, *(taken for _, taken in move.swaps)):
        _need(token in reach, f"{token} is not in the cell of a submersible under the ship")
    _need(
        Counter(map(colour_of, move.salvage)) <= Counter(mover.hand),
        "each token salvaged costs a hand card of its colour",
    )
    if position.rules.short_pile == "forbid":
        owed = sum(tribute(position, move.salvage).values())
        _need(owed <= len(mover.pile), f"the pile is too small for a tribute of {owed}")
    owned = [*mover.tokens, *move.salvage]
    for given, taken in move.swaps:
        _need(given in owned, f"the player does not own {given}")
        owned.remove(given)
        if type_of(given) is not None:
            _need(type_of(given) in map(type_of, owned), f"{given} is not a duplicate")
            _need(colour_of(given) == colour_of(taken), "a duplicate buys only its own colour")
        owned.append(taken)

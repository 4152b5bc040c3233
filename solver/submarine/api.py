"""The question, its time limit, and the replay of its answer."""

from contextlib import suppress
from functools import reduce
from math import inf
from time import monotonic

from crew.model.errors import IllegalPlay, InternalFault
from crew.model.submarine.position import Answer, Position, Verdict
from crew.model.submarine.reader import from_json
from crew.model.submarine.referee import play
from crew.model.submarine.turn import winners
from crew.model.submarine.writer import to_json
from crew.solver.clock import TIME_LIMIT
from crew.solver.submarine.moves import moves
from crew.solver.submarine.search import WIN, Line, Minimax, PastDeadline

MOST_PLIES = 500  # Python's stack holds about twice as many


def solve(
    position: Position, *, turns: int | None = None, time_limit: float | None = TIME_LIMIT
) -> Answer:
    """Whether the player to move can force a win against all the others together.

    With `turns`, the game must be won before that player would start one turn more.
    `time_limit` is in seconds, or None for no limit. Raises `DealError` for an impossible position.
    """
    if turns is not None and turns < 1:
        raise ValueError(f"turns must be 1 or more, not {turns}")
    limit = inf if time_limit is None else time_limit
    if not limit >= 0:
        raise ValueError(f"time_limit must be 0 seconds or more, not {limit}")
    start = monotonic()
    position = from_json(to_json(position))  # one built by hand has not been checked
    # A proof that fails ranks no moves, so a little of the time is kept for that.
    search = Minimax(position, start + limit - min(limit / 10, 1))
    verdict, depth, line = _deepen(search, turns)
    if verdict == "unknown":
        search.deadline = min(start + limit, monotonic() + 1)
        search.best_move = next(moves(position))
        with suppress(PastDeadline):
            for plies in range(1, min(position.turns_left, MOST_PLIES) + 1):
                search.rank(plies)
        line = (search.best_move,)
    try:
        end = reduce(play, line, position)
    except IllegalPlay as error:
        raise InternalFault(f"the referee refused the line: {error}") from error
    if verdict == "win" and position.to_move not in (winners(end) or ()):
        raise InternalFault("the line does not end in a win")
    return Answer(
        verdict=verdict,
        player=position.mover.name,
        turns=depth,
        line=line if verdict == "win" else (),
        best_move=line[0] if line else None,
        nodes=search.nodes,
        seconds=round(monotonic() - start, 4),
    )


def _deepen(search: Minimax, turns: int | None) -> tuple[Verdict, int, Line]:
    root, seats = search.root, len(search.root.players)
    if (won := winners(root)) is not None:
        return "win" if root.to_move in won else "no-win", 0, ()
    remaining = -(-root.turns_left // seats)
    most, depth = min(turns or remaining, remaining), 0
    with suppress(PastDeadline):
        while (depth + 1) * seats <= MOST_PLIES:
            value, line = search.prove((depth + 1) * seats)
            depth += 1
            if value == WIN:
                return "win", depth, line
            # At -WIN the rivals can force the game to a lost end, which more turns cannot undo.
            if value == -WIN or depth == most:
                return "no-win", most, ()
    return "unknown", depth, ()

"""Alpha-beta for one player against all the others."""

from itertools import chain
from time import monotonic
from typing import NamedTuple

from crew.model.submarine.position import Move, Position
from crew.model.submarine.turn import advance, winners
from crew.solver.submarine.moves import moves

WIN = 1_000_000  # no estimate comes near it
MOST_ENTRIES = 100_000
Line = tuple[Move, ...]


class PastDeadline(Exception):
    """The deadline has passed."""


class _Entry(NamedTuple):
    plies: int
    lower: int
    upper: int
    line: Line


class Minimax:
    """Values are for `root`'s mover: WIN, -WIN, or an estimate where the search stops short."""

    def __init__(self, root: Position, deadline: float) -> None:
        self.root, self.seat, self.deadline = root, root.to_move, deadline
        self.nodes = 0
        self.best_move: Move | None = None
        self._table: dict[Position, _Entry] = {}

    def prove(self, plies: int) -> tuple[int, Line]:
        """WIN and its line, or else an upper bound. The narrowest window cuts off the most."""
        return self._value(self.root, plies, WIN - 1, WIN)

    def rank(self, plies: int) -> None:
        """Set `best_move`. The last best goes first, so a search cut short still improves it."""
        best = -WIN - 1
        for move in chain([self.best_move] if self.best_move else [], moves(self.root)):
            value, _ = self._value(advance(self.root, move), plies - 1, best, WIN)
            if value > best:
                best, self.best_move = value, move
            if best == WIN:  # nothing is better
                return

    def _value(self, position: Position, plies: int, alpha: int, beta: int) -> tuple[int, Line]:
        """Exact between `alpha` and `beta`, and a bound otherwise. WIN's line ends the game."""
        if monotonic() >= self.deadline:
            raise PastDeadline
        self.nodes += 1
        if (won := winners(position)) is not None:
            return WIN if self.seat in won else -WIN, ()
        if not plies:
            return self._estimate(position), ()
        if alpha >= WIN - 1 and self._out_of_reach(position, plies):
            return WIN - 1, ()
        known = self._table.get(position)
        if known and known.plies == plies:
            if known.lower >= beta or known.lower == known.upper:
                return known.lower, known.line
            if known.upper <= alpha:
                return known.upper, known.line

        mine = position.to_move == self.seat
        best, low, high = -WIN - 1 if mine else WIN + 1, alpha, beta
        line: Line = ()
        # The best move of a shallower search is the likeliest to cut off.
        hint = known.line[:1] if known else ()
        for move in chain(hint, (m for m in moves(position) if m not in hint)):
            value, rest = self._value(advance(position, move), plies - 1, low, high)
            # Of the defences that lose, the longest is the one worth showing.
            longer = value == best == WIN and len(rest) >= len(line)
            if value > best if mine else value < best or longer:
                best, line = value, (move, *rest)
                low, high = (max(low, best), high) if mine else (low, min(high, best))
            if low >= high:  # the other side has a better choice earlier on
                break
        if len(self._table) >= MOST_ENTRIES:
            self._table.clear()  # the table only saves work, so forgetting is safe
        lower, upper = best if best > alpha else -WIN, best if best < beta else WIN
        self._table[position] = _Entry(plies, lower, upper, line)
        return best, line

    def _estimate(self, position: Position) -> int:
        """The lead over the best rival: types first, then spare tokens and cards."""
        worth = [
            8 * p.score + 2 * len(p.tokens) + len(p.hand) + len(p.pile) for p in position.players
        ]
        return worth.pop(self.seat) - max(worth)

    def _out_of_reach(self, position: Position, plies: int) -> bool:
        """Whether counting alone rules out a win by either ending within `plies`."""
        # A swap is one for one, so only salvage changes how many tokens anyone holds. It takes
        # at most a handful a turn, and uses up a card for each.
        rules, players = position.rules, position.players
        own_turns = len(range((self.seat - position.to_move) % len(players), plies, len(players)))
        most = plies * rules.hand_size
        return (
            len(players[self.seat].tokens) + own_turns * rules.hand_size < len(rules.types)
            and position.turns_left > plies
            and len(position.board) > most
            and sum(len(player.hand) + len(player.pile) for player in players) > most
        )

"""Every legal turn, made one at a time: a single position can have millions."""

from collections.abc import Iterator, Sequence

from crew.model.submarine.position import (
    Cell,
    Move,
    Position,
    Rules,
    Token,
    colour_of,
    type_of,
    types_in,
)
from crew.model.submarine.turn import tribute

MOST_REMEMBERED = 20_000  # sets of swaps; beyond it some come twice, which costs only time
Swaps = tuple[tuple[Token, Token], ...]


def moves(position: Position) -> Iterator[Move]:
    """A move to each position that can follow. Collecting comes first, as it cuts off most."""
    mover, edge = position.mover, position.far_edge
    if mover.ship == edge:
        yield Move()
        # Cards of one colour are alike, and an empty pile would hand the same card back.
        for colour in dict.fromkeys(mover.hand if mover.pile else ()):
            yield Move(exchange=colour)
        return
    low, high = sorted((mover.ship, edge))
    stops = sorted({c for c, _ in mover.subs if low < c < high}, reverse=edge == 0)
    for stop in stops:
        yield from _collecting(position, stop)
    for stop in stops:
        for steps in _steps(position.rules, [cell for cell in mover.subs if cell[0] == stop]):
            if steps:  # staying idle has come already, as collecting nothing
                yield Move(sail=stop, subs=steps)
    yield Move(sail=edge)


def _collecting(position: Position, stop: int) -> Iterator[Move]:
    mover = position.mover
    reach = [token for cell, token in position.board if cell[0] == stop and cell in mover.subs]
    owned = types_in(mover.tokens)
    reach.sort(key=lambda token: type_of(token) in owned)
    # Salvage goes before all swaps: it can enable one, and no swap can enable it.
    for salvage in _salvages(position, reach, mover.hand, ()):
        rest = [token for token in reach if token not in salvage]
        kinds = [type_of(token) for token in (*mover.tokens, *salvage)]
        for swaps in _swaps(mover.tokens, rest, kinds, (), set()):
            yield Move(sail=stop, salvage=salvage, swaps=swaps)


def _salvages(
    position: Position, reach: Sequence[Token], hand: Sequence[str], taken: tuple[Token, ...]
) -> Iterator[tuple[Token, ...]]:
    """Each set in one order only, since tribute is paid for all of it together."""
    for n, token in enumerate(reach):
        if colour_of(token) not in hand:
            continue
        more = (*taken, token)
        # Tribute only grows with the set, so no larger set can be paid for either.
        if position.rules.short_pile == "forbid":
            owed = sum(tribute(position, more).values())
            if owed > len(position.mover.pile):
                continue
        left = list(hand)
        left.remove(colour_of(token))
        yield from _salvages(position, reach[n + 1 :], left, more)
    yield taken


def _swaps(
    own: Sequence[Token],
    reach: Sequence[Token],
    kinds: list[int | None],
    done: Swaps,
    seen: set[frozenset[tuple[Token, Token]]],
) -> Iterator[Swaps]:
    """`own` and `reach` have not changed place yet. `kinds` has the type of each token held."""
    for given in own:
        kind = type_of(given)
        if kind is not None and kinds.count(kind) < 2:
            continue
        for taken in reach:
            if kind is not None and colour_of(taken) != colour_of(given):
                continue
            more = (*done, (given, taken))
            # One swap can enable another, so order decides what is legal; but every legal
            # order of the same swaps ends alike.
            if (key := frozenset(more)) in seen:
                continue
            if len(seen) < MOST_REMEMBERED:
                seen.add(key)
            held = [*kinds, type_of(taken)]
            held.remove(kind)
            yield from _swaps(
                [t for t in own if t != given], [t for t in reach if t != taken], held, more, seen
            )
    yield done


def _targets(rules: Rules, start: Cell) -> list[Cell]:
    column, depth = start
    if rules.move_rule == "step":
        near = [(column - 1, depth), (column, depth - 1), start]
        near += [(column, depth + 1), (column + 1, depth)]
    else:
        near = [(c, d) for c in range(1, rules.columns + 1) for d in range(depth - 1, depth + 2)]
    return [(c, d) for c, d in near if 1 <= c <= rules.columns and 1 <= d <= rules.depths]


def _steps(
    rules: Rules, active: Sequence[Cell], first: int = 0
) -> Iterator[tuple[tuple[Cell, Cell], ...]]:
    if not active:
        yield ()
        return
    start, *others = active
    for n, end in enumerate(_targets(rules, start)[first:], first):
        # Submersibles in one cell are alike, so they take their targets in one order only.
        for rest in _steps(rules, others, n if others[:1] == [start] else 0):
            yield rest if end == start else ((start, end), *rest)

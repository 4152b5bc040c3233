"""A position and an answer, drawn. Every colour is also written as its name."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.terminal.layout import WideOrNarrow, grid, plain, prose, section
from crew.model.language.message import Message, Seat, Verbatim, say, together
from crew.model.submarine.position import (
    OPTIONS,
    Answer,
    Cell,
    Move,
    Position,
    colour_of,
    types_in,
)
from crew.model.submarine.turn import advance, tribute, winners

STYLES = {
    "red": "red1",
    "yellow": "gold3",
    "green": "green3",
    "blue": "dodger_blue1",
    "purple": "medium_orchid",
}


def _coloured(pieces: Iterable[str]) -> list[Text]:
    return [plain(piece, STYLES.get(colour_of(piece), "")) for piece in pieces]


def _listed(parts: Iterable[Text]) -> Text:
    return Text(" ").join(parts) or plain("-", "dim")


def _contents(position: Position, cell: Cell) -> list[Text]:
    subs = Counter(p.name for p in position.players for sub in p.subs if sub == cell)
    marks = [plain(f"<{name}>" + f"x{n}" * (n > 1), "bold") for name, n in subs.items()]
    return marks + _coloured(token for at, token in position.board if at == cell)


def _board(position: Position) -> WideOrNarrow:
    columns, depths = range(1, position.rules.columns + 1), range(1, position.rules.depths + 1)
    ships = {c: [plain(p.name, "bold") for p in position.players if p.ship == c] for c in columns}
    layers = {say("submarine.ships"): ships} | {
        say("submarine.depth", depth=d): {c: _contents(position, (c, d)) for c in columns}
        for d in depths
    }
    rows: list[Sequence[RenderableType]] = []
    for label, layer in layers.items():
        cells = (Group(*layer[c] or [plain(".", "dim")]) for c in columns)
        rows += [[Text()], [prose(label, "dim"), *cells]]
    by_column: list[RenderableType] = []
    for c in columns:
        filled = [(prose(label, "dim"), _listed(x[c])) for label, x in layers.items() if x[c]]
        title = prose(say("submarine.column", column=c), "bold")
        by_column += [title, grid(filled) if filled else _listed([])]
    return WideOrNarrow(grid(rows[1:], [say("submarine.columns"), *columns]), Group(*by_column))


def _seat(position: Position, seat: int) -> Seat:
    return Seat(seat, position.players[seat].name)


def _player(position: Position, seat: int) -> Group:
    player, types = position.players[seat], position.rules.types
    place = {0: "left", position.rules.columns + 1: "right"}.get(player.ship, "column")
    waiting = player.ship == position.far_edge
    missing = sorted(set(types) - types_in(player.tokens))
    rows = {
        "ship": prose(say("submarine.ship-at", place=place, column=player.ship, waiting=waiting)),
        "hand": _listed(_coloured(player.hand)),
        "pile": _listed(_coloured(player.pile)),
        "owns": _listed(_coloured(player.tokens)),
        "needs": _listed(plain(str(kind)) for kind in missing),
    }
    title = say("submarine.score", who=_seat(position, seat), score=player.score, types=len(types))
    labelled = ((prose(say("submarine.row", row=row), "dim"), text) for row, text in rows.items())
    return section(title, grid(labelled))


def _ending(position: Position) -> Message:
    won = (_seat(position, seat) for seat in winners(position) or ())
    scores = (
        say("submarine.owned", who=_seat(position, seat), score=player.score)
        for seat, player in enumerate(position.players)
    )
    return say("submarine.over", winners=won, scores=scores)


def position_view(position: Position) -> Group:
    mover, turns = _seat(position, position.to_move), position.turns_left
    state = say("submarine.to-move", who=mover, direction=position.direction, turns=turns)
    return Group(
        prose(state if winners(position) is None else _ending(position), "bold"),
        plain(", ".join(f"{name}={getattr(position.rules, name)}" for name in OPTIONS), "dim"),
        section(say("submarine.board"), _board(position)),
        *(_player(position, seat) for seat in range(len(position.players))),
        Text(),
        prose(say("submarine.key"), "dim"),
    )


def _steps(position: Position, move: Move) -> Iterator[Message]:
    if move.sail is None:
        card = move.exchange
        yield say("submarine.exchanges", colour=Verbatim(card)) if card else say("submarine.waits")
        return
    if move.sail == position.far_edge:
        last = all(p.ship == move.sail for p in position.players if p is not position.mover)
        yield say("submarine.leaves", last=last)
        return
    yield say("submarine.sails", column=move.sail)
    for cells in move.subs:
        start, end = (Verbatim(str(list(cell))) for cell in cells)
        yield say("submarine.moves", start=start, end=end)
    if move.salvage:
        yield say("submarine.salvages", tokens=map(Verbatim, move.salvage))
    left = len(position.mover.pile)
    for seat, owed in tribute(position, move.salvage).items():
        if paid := min(owed, left):
            yield say("submarine.pays", rival=_seat(position, seat), count=paid)
            left -= paid
    for given, taken in move.swaps:
        yield say("submarine.swaps", given=Verbatim(given), taken=Verbatim(taken))


def _turn(position: Position, move: Move, style: str = "") -> list[Text]:
    return [plain(position.mover.name, style), prose(together(*_steps(position, move)), style)]


def answer_view(position: Position, answer: Answer) -> Group:
    if winners(position) is not None:
        return Group(prose(_ending(position), "bold"))
    player = _seat(position, position.to_move)
    no_win = say("submarine.no-win-within", who=player, turns=answer.turns)
    if answer.verdict == "no-win":
        whole = answer.turns * len(position.players) >= position.turns_left
        return Group(prose(say("submarine.no-win", who=player) if whole else no_win, "bold red"))
    if answer.verdict == "unknown" and answer.best_move:
        return Group(
            prose(say("submarine.unknown"), "bold yellow"),
            *[prose(no_win)] * bool(answer.turns),
            section(say("submarine.best-move"), grid([_turn(position, answer.best_move)])),
        )
    rows = []
    for number, move in enumerate(answer.line, 1):
        style = "bold" * (position.to_move == player.number)
        rows.append([plain(str(number), "dim"), *_turn(position, move, style)])
        position = advance(position, move)
    return Group(
        prose(say("submarine.win", who=player, turns=answer.turns), "bold green"),
        section(say("submarine.play"), grid(rows)),
        Text(),
        prose(_ending(position)),
    )

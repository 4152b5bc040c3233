"""A position and an answer, drawn. Every colour is also written as its name."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.terminal.layout import WideOrNarrow, grid, plain, section
from crew.model.submarine.position import (
    OPTIONS,
    Answer,
    Cell,
    Move,
    Player,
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


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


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
    layers = {"ships": ships} | {
        f"depth {d}": {c: _contents(position, (c, d)) for c in columns} for d in depths
    }
    rows: list[Sequence[RenderableType]] = []
    for label, layer in layers.items():
        cells = (Group(*layer[c] or [plain(".", "dim")]) for c in columns)
        rows += [[Text()], [plain(label, "dim"), *cells]]
    by_column: list[RenderableType] = []
    for c in columns:
        filled = [(plain(label, "dim"), _listed(x[c])) for label, x in layers.items() if x[c]]
        by_column += [plain(f"column {c}", "bold"), grid(filled) if filled else _listed([])]
    return WideOrNarrow(grid(rows[1:], ["column", *map(str, columns)]), Group(*by_column))


def _player(position: Position, player: Player) -> Group:
    edges = {0: "off the left edge", position.rules.columns + 1: "off the right edge"}
    ship = edges.get(player.ship, f"above column {player.ship}")
    missing = sorted(set(position.rules.types) - types_in(player.tokens))
    rows = {
        "ship": plain(ship + ", waiting" * (player.ship == position.far_edge)),
        "hand": _listed(_coloured(player.hand)),
        "pile": _listed(_coloured(player.pile)),
        "owns": _listed(_coloured(player.tokens)),
        "needs": _listed(plain(str(kind)) for kind in missing),
    }
    title = f"{player.name}: {player.score} of {_count(len(position.rules.types), 'type')}"
    return section(title, grid((plain(label, "dim"), text) for label, text in rows.items()))


def _ending(position: Position) -> str:
    won = [position.players[seat].name for seat in winners(position) or ()]
    scores = ", ".join(f"{player.name} {player.score}" for player in position.players)
    outcome = f"{' and '.join(won) or 'nobody'} {'share the win' if len(won) > 1 else 'wins'}"
    return f"The game is over: {outcome}. Types owned: {scores}."


def position_view(position: Position) -> Group:
    state = (
        f"{position.mover.name} to move, ships sail {position.direction}, "
        f"{_count(position.turns_left, 'turn')} left"
    )
    key = "<name> is a submersible and J a joker. A pile starts with its top card."
    return Group(
        plain(state if winners(position) is None else _ending(position), "bold"),
        plain(", ".join(f"{name}={getattr(position.rules, name)}" for name in OPTIONS), "dim"),
        section("Board", _board(position)),
        *(_player(position, player) for player in position.players),
        Text(),
        plain(key, "dim"),
    )


def _told(position: Position, move: Move) -> str:
    if move.sail is None:
        return "waits" + (f", and puts {move.exchange} under the pile" if move.exchange else "")
    if move.sail == position.far_edge:
        last = all(p.ship == move.sail for p in position.players if p is not position.mover)
        return "sails off the board" + ", which starts a new sweep" * last
    parts = [f"sails to column {move.sail}"]
    parts += [f"moves a submersible from {list(start)} to {list(end)}" for start, end in move.subs]
    if move.salvage:
        parts.append(f"salvages {' and '.join(move.salvage)}")
    left = len(position.mover.pile)
    for seat, owed in tribute(position, move.salvage).items():
        if paid := min(owed, left):
            parts.append(f"pays {position.players[seat].name} {_count(paid, 'card')}")
            left -= paid
    parts += [f"swaps {given} for {taken}" for given, taken in move.swaps]
    return ", ".join(parts)


def answer_view(position: Position, answer: Answer) -> Group:
    turns = _count(answer.turns, "own turn")
    if winners(position) is not None:
        return Group(plain(_ending(position), "bold"))
    if answer.verdict == "no-win":
        whole = answer.turns * len(position.players) >= position.turns_left
        scope = "in the rest of the game" if whole else f"within {turns}"
        return Group(plain(f"No forced win for {answer.player} {scope}", "bold red"))
    if answer.verdict == "unknown" and answer.best_move:
        return Group(
            plain("Unknown: the search reached its limit", "bold yellow"),
            *([plain(f"{answer.player} has no forced win within {turns}.")] * bool(answer.turns)),
            section(
                "Best move so far, by estimate",
                plain(f"{answer.player} {_told(position, answer.best_move)}"),
            ),
        )
    rows = []
    for number, move in enumerate(answer.line, 1):
        told = f"{position.mover.name} {_told(position, move)}"
        mine = position.mover.name == answer.player
        rows.append((plain(str(number), "dim"), plain(told, "bold" * mine)))
        position = advance(position, move)
    return Group(
        plain(f"Forced win for {answer.player} in {turns}", "bold green"),
        section("The line, against one defence", grid(rows)),
        Text(),
        plain(_ending(position)),
    )

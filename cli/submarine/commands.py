"""Example:
crew submarine new --players 3 --seed 1 | crew submarine show -
"""

import os
from pathlib import Path
from typing import Annotated

import typer

from crew import submarine
from crew.cli.input import open_input
from crew.cli.options import File, Json, TimeLimit
from crew.cli.output import UNKNOWN, complain, print_json
from crew.cli.progress import spinner
from crew.model.formats.checks import MOST_BYTES
from crew.model.language.message import Verbatim, say
from crew.model.submarine.reader import colour_warnings, read_position
from crew.model.submarine.writer import position_text
from crew.solver.clock import TIME_LIMIT

STATUS = {"win": 0, "no-win": 1, "unknown": UNKNOWN}


def _read(file: Path) -> submarine.Position:
    with open_input(file) as stream:
        position = read_position(stream.read(MOST_BYTES + 1))
    for warning in colour_warnings(position):
        complain(say("command.warning", warning=warning))
    return position


def new(
    players: Annotated[int, typer.Option("--players", metavar="N")],
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="S"),
    ] = None,
) -> None:
    """Example:
    crew submarine new --players 3 --seed 1 > game.json
    """
    chosen = int.from_bytes(os.urandom(4)) if seed is None else seed
    print(position_text(submarine.random_position(players=players, seed=chosen)))
    if seed is None:
        complain(say("command.seed", option=Verbatim(f"--seed {chosen}")))


def show(file: File, as_json: Json = False) -> None:
    """Example:
    crew submarine show fixtures/submarine/endgame.json
    """
    position = _read(file)
    if as_json:
        print_json(submarine.to_json(position))
    else:
        from crew.cli.submarine.drawing import position_view
        from crew.cli.terminal import layout

        layout.show(position_view(position))


def solve(
    file: File,
    turns: Annotated[
        int | None,
        typer.Option("--turns", metavar="K", min=1),
    ] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: Json = False,
) -> None:
    """Example:
    crew submarine solve fixtures/submarine/endgame.json --turns 3
    """
    position = _read(file)
    with spinner(say("progress.solving")):
        answer = submarine.solve(position, turns=turns, time_limit=time_limit)
    if as_json:
        print_json(submarine.to_json(answer))
    else:
        from crew.cli.submarine.drawing import answer_view
        from crew.cli.terminal import layout

        layout.show(answer_view(position, answer))
    raise typer.Exit(STATUS[answer.verdict])


COMMANDS = (new, show, solve)

"""Can this player force a win in the board game SubMarine?

Example:
  crew submarine new --players 3 --seed 1 | crew submarine show -
"""

import os
from pathlib import Path
from typing import Annotated

import typer

from crew import submarine
from crew.cli.input import open_input
from crew.cli.options import TIME_LIMIT, File, Json, TimeLimit
from crew.cli.output import UNKNOWN, complain, print_json
from crew.cli.progress import spinner
from crew.model.formats.checks import MOST_BYTES
from crew.model.language.message import Verbatim, say
from crew.model.submarine.reader import colour_warnings, read_position
from crew.model.submarine.writer import position_text

STATUS = {"win": 0, "no-win": 1, "unknown": UNKNOWN}


def _read(file: Path) -> submarine.Position:
    with open_input(file) as stream:
        position = read_position(stream.read(MOST_BYTES + 1))
    for warning in colour_warnings(position):
        complain(say("command.warning", warning=warning))
    return position


def new(
    players: Annotated[int, typer.Option("--players", metavar="N", help="2 to 5.")],
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="S", help="The same seed always gives the same position."),
    ] = None,
) -> None:
    """Print a random opening position, as JSON.

    Without --seed, one is picked and shown on standard error.

    Example:
      crew submarine new --players 3 --seed 1 > game.json
    """
    chosen = int.from_bytes(os.urandom(4)) if seed is None else seed
    print(position_text(submarine.random_position(players=players, seed=chosen)))
    if seed is None:
        complain(say("command.seed", option=Verbatim(f"--seed {chosen}")))


def show(file: File, as_json: Json = False) -> None:
    """Draw a position.

    FILE is a position as JSON, or - for standard input.

    Example:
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
        typer.Option(
            "--turns", metavar="K", min=1, help="Look only this many of the player's turns ahead."
        ),
    ] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: Json = False,
) -> None:
    """Say whether the player to move can force a win, and how.

    All the others play together against that player. FILE is a position as JSON, or - for
    standard input. The exit status is 0 for a forced win, 1 for none, 2 for bad input and 3 for
    unknown.

    Example:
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

from typing import Annotated

import typer

from crew.cli.input import read_deal
from crew.cli.options import Attempt, File, Json, Rules, Samples, SampleSeed, ThinkingTime
from crew.cli.questions import Options
from crew.cli.screens import respond
from crew.solver.clock import TIME_LIMIT


def advise(
    file: File,
    player: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="The player. Default: whose turn it is."),
    ] = None,
    samples: Samples = None,
    seed: SampleSeed = 0,
    terrain: Annotated[
        int | None,
        typer.Option(
            "--terrain", metavar="N", help="The rank of the card drawn for unfamiliar terrain."
        ),
    ] = None,
    time_limit: ThinkingTime = TIME_LIMIT,
    rules: Rules = None,
    attempt: Attempt = None,
    as_json: Json = False,
) -> None:
    """Tell one player what to do now, at any choice.

    FILE is a deal as text or JSON, or - for standard input. The other hands may be ?, since the
    advice uses no card that this player cannot see. The exit status is 1 if the cards played have
    lost the mission, 2 for bad input, and otherwise 0.

    Example:
      crew advise fixtures/one-hand.crew
    """
    deal = read_deal(file, attempt, rules=rules)
    options = Options("advise", time_limit=time_limit, samples=samples, seed=seed)
    respond(deal, options._replace(seat=player, terrain=terrain), as_json)

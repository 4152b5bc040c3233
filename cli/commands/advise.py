from typing import Annotated

import typer

from crew.cli.input import read_deal
from crew.cli.options import Attempt, File, Json, Rules, Samples, SampleSeed, TimeLimit
from crew.cli.questions import Options
from crew.cli.screens import respond
from crew.solver.clock import TIME_LIMIT


def advise(
    file: File,
    player: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME"),
    ] = None,
    samples: Samples = None,
    seed: SampleSeed = 0,
    terrain: Annotated[
        int | None,
        typer.Option("--terrain", metavar="N"),
    ] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    rules: Rules = None,
    attempt: Attempt = None,
    as_json: Json = False,
) -> None:
    """Example:
    crew advise fixtures/one-hand.crew
    """
    deal = read_deal(file, attempt, rules=rules)
    options = Options("advise", time_limit=time_limit, samples=samples, seed=seed)
    respond(deal, options._replace(seat=player, terrain=terrain), as_json)

from typing import Annotated

import typer

from crew.cli.input import read_deal
from crew.cli.options import Attempt, File, Html, Json, Rules, Samples, SampleSeed, TimeLimit
from crew.cli.questions import Options
from crew.cli.screens import check_page_path, respond
from crew.solver.clock import TIME_LIMIT


def review(
    file: File,
    fair: Annotated[
        bool,
        typer.Option("--fair"),
    ] = False,
    time_limit: TimeLimit = TIME_LIMIT,
    samples: Samples = None,
    seed: SampleSeed = 0,
    rules: Rules = None,
    html: Html = None,
    attempt: Attempt = None,
    as_json: Json = False,
) -> None:
    """Example:
    crew review fixtures/lost-game.crew
    """
    check_page_path(html, file)
    deal = read_deal(file, attempt, rules=rules)
    options = Options("review", time_limit=time_limit, samples=samples, seed=seed, fair=fair)
    respond(deal, options, as_json, html)

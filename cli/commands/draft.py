from typing import Annotated

import typer

from crew.cli.input import read_deal
from crew.cli.options import Attempt, Distress, File, Json, Rules, TimeLimit
from crew.cli.questions import Options
from crew.cli.screens import respond
from crew.model.deal import expect_deal
from crew.solver.analysis.draft import reopened
from crew.solver.clock import TIME_LIMIT


def draft(
    file: File,
    reopen: Annotated[bool, typer.Option("--reopen")] = False,
    time_limit: TimeLimit = TIME_LIMIT,
    rules: Rules = None,
    distress: Distress = False,
    attempt: Attempt = None,
    as_json: Json = False,
) -> None:
    """Examples:
    crew deal --mission 22 --players 4 | crew draft -
    crew draft fixtures/lost-game.crew --reopen
    """
    deal = expect_deal(read_deal(file, attempt, rules=rules, distress=distress))
    if reopen:
        deal = reopened(deal)  # here, so that the screen shows the deal that was asked
    respond(deal, Options("draft", time_limit=time_limit), as_json)

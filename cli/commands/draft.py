from typing import Annotated

import typer

import crew
from crew.cli.input import read_deal
from crew.cli.options import TIME_LIMIT, Distress, File, Json, Rules, TimeLimit
from crew.cli.output import STATUS
from crew.cli.progress import spinner
from crew.cli.screens import print_answer
from crew.model.deal import expect_deal
from crew.model.language.message import say
from crew.solver.analysis.draft import reopened


def draft(
    file: File,
    reopen: Annotated[
        bool, typer.Option("--reopen", help="Ignore the stated owners and the cards played.")
    ] = False,
    time_limit: TimeLimit = TIME_LIMIT,
    rules: Rules = None,
    distress: Distress = False,
    as_json: Json = False,
) -> None:
    """Show who can take which task.

    FILE is a deal as text or JSON, or - for standard input. Owners that it states are kept, so
    this also advises in the middle of a draft.

    Examples:
      crew deal --mission 22 --players 4 | crew draft -
      crew draft fixtures/lost-game.crew --reopen
    """
    deal = expect_deal(read_deal(file, rules=rules, distress=distress))
    if reopen:
        deal = reopened(deal)  # here, so that the screen shows the deal that was asked
    with spinner(say("progress.drafting")):
        table = crew.draft(deal, time_limit=time_limit)
    print_answer(deal, table, as_json)
    raise typer.Exit(STATUS[table.verdict])

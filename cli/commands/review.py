from typing import Annotated

import typer

import crew
from crew.cli.input import read_deal
from crew.cli.options import TIME_LIMIT, File, Html, Json, Rules, Samples, SampleSeed, TimeLimit
from crew.cli.output import STATUS
from crew.cli.progress import spinner
from crew.cli.screens import check_page_path, print_answer, save_page
from crew.model.language.message import say


def review(
    file: File,
    fair: Annotated[
        bool,
        typer.Option("--fair", help="Also judge each card by what its player could see."),
    ] = False,
    time_limit: TimeLimit = TIME_LIMIT,
    samples: Samples = None,
    seed: SampleSeed = 0,
    rules: Rules = None,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Find the card that lost the game, and what would have won.

    FILE is a deal with the cards played, as text or JSON, or - for standard input. The exit
    status is 0 for won or still winnable, 1 for lost, 2 for bad input and 3 for unknown.

    Example:
      crew review fixtures/lost-game.crew
    """
    check_page_path(html, file)
    deal = read_deal(file, rules=rules)
    with spinner(say("progress.reviewing")):
        found = crew.review(deal, time_limit=time_limit, samples=samples, seed=seed, fair=fair)
    save_page(html, deal, found)
    print_answer(deal, found, as_json)
    # Every other outcome is a way of losing.
    raise typer.Exit(STATUS.get(found.outcome, STATUS["lost"]))

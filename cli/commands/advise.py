from typing import Annotated

import typer

import crew
from crew.cli.input import read_deal
from crew.cli.options import TIME_LIMIT, File, Json, Rules, Samples, SampleSeed, ThinkingTime
from crew.cli.output import STATUS
from crew.cli.progress import spinner
from crew.cli.screens import print_answer
from crew.model.language.message import say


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
    as_json: Json = False,
) -> None:
    """Tell one player what to take, show or play now.

    FILE is a deal as text or JSON, or - for standard input. The other hands may be ?, since the
    advice uses no card that this player cannot see. The exit status is 1 if the cards played have
    lost the mission, 2 for bad input, and otherwise 0.

    Example:
      crew advise fixtures/one-hand.crew
    """
    deal = read_deal(file, rules=rules)
    with spinner(say("progress.advising")):
        advice = crew.advise(
            deal, seat=player, samples=samples, seed=seed, terrain=terrain, time_limit=time_limit
        )
    print_answer(deal, advice, as_json)
    raise typer.Exit(STATUS[advice.ruling.status] if advice.ruling else 0)

import typer

import crew
from crew.cli.input import read_deal
from crew.cli.options import TIME_LIMIT, File, Json, Rules, TimeLimit
from crew.cli.output import STATUS
from crew.cli.progress import spinner
from crew.cli.screens import print_answer
from crew.model.language.message import say


def moves(
    file: File, time_limit: TimeLimit = TIME_LIMIT, rules: Rules = None, as_json: Json = False
) -> None:
    """Show which cards keep the mission winnable now.

    FILE is a deal as text or JSON, or - for standard input, with its set-up stated. The exit
    status is 0 if some card wins, 1 if none does, 2 for bad input and 3 for unknown.

    Example:
      crew moves fixtures/lost-game-rewound.crew
    """
    deal = read_deal(file, rules=rules)
    with spinner(say("progress.cards")):
        found = crew.moves(deal, time_limit=time_limit)
    print_answer(deal, found, as_json)
    raise typer.Exit(STATUS[found.verdict])

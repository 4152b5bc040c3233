import typer

import crew
from crew.cli.options import TIME_LIMIT, File, Json, Rules, TimeLimit
from crew.cli.output import print_json
from crew.cli.reading import read_deal
from crew.cli.status import STATUS
from crew.cli.waiting import spinner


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
    with spinner("Trying each card"):
        found = crew.moves(deal, time_limit=time_limit)
    if as_json:
        print_json(crew.to_json(found))
    else:
        from crew.cli.views.explaining.moves import moves_view
        from crew.cli.views.page import show

        show(moves_view(deal, found))
    raise typer.Exit(STATUS[found.verdict])

import typer

import crew
from crew.cli.options import File, Json, Rules
from crew.cli.output import print_json
from crew.cli.reading import read_deal
from crew.cli.status import STATUS


def check(file: File, rules: Rules = None, as_json: Json = False) -> None:
    """Replay the cards played, and say where the mission stands.

    FILE is a deal as text or JSON, or - for standard input. The exit status is 0 for open or
    won, 1 for lost or illegal, and 2 for bad input.

    Example:
      crew check fixtures/lost-game.crew
    """
    deal = read_deal(file, rules=rules)
    ruling = crew.check(deal)
    if as_json:
        print_json(crew.to_json(ruling))
    else:
        from crew.cli.views.explaining.check import check_view
        from crew.cli.views.page import show

        show(check_view(deal, ruling))
    raise typer.Exit(STATUS[ruling.status])

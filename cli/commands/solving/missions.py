from dataclasses import asdict
from typing import Annotated

import typer

import crew
from crew.cli.options import Game, Json
from crew.cli.output import print_json


def missions(
    number: Annotated[int | None, typer.Argument(metavar="[M]", hidden=True)] = None,
    game: Game = "planet-nine",
    as_json: Json = False,
) -> None:
    """List the missions, or explain mission M.

    Examples:
      crew missions
      crew missions 33
      crew missions --game deep-sea 19
    """
    logbook = crew.missions(game)
    if number is not None and not 1 <= number <= len(logbook):
        raise crew.DealError(f"there is no mission {number}; they run from 1 to {len(logbook)}")
    if as_json:
        print_json(list(map(asdict, logbook)) if number is None else asdict(logbook[number - 1]))
    else:
        from crew.cli.views.page import show
        from crew.cli.views.solving.missions import mission_view, missions_view

        show(missions_view(logbook) if number is None else mission_view(logbook[number - 1]))

from typing import Annotated

import typer

import crew
from crew.cli.options import Game, Json
from crew.cli.output import print_json
from crew.model.missions.logbooks import logbook_page


def missions(
    number: Annotated[int | None, typer.Argument(metavar="[M]", hidden=True)] = None,
    game: Game = "planet-nine",
    as_json: Json = False,
) -> None:
    """Examples:
    crew missions
    crew missions 33
    crew missions --game deep-sea 19
    """
    logbook, page = crew.missions(game), None if number is None else logbook_page(game, number)
    if as_json:
        print_json(crew.to_json(page) if page else list(map(crew.to_json, logbook)))
        return
    from crew.cli.report.logbook import epilogue, summary, title, topics
    from crew.cli.terminal.layout import grid, plain, prose, section, show

    if page:
        sections = (section(name, prose(text)) for name, text in topics(page))
        show(prose(title(page), "bold"), *sections)
    else:
        rows = grid([plain(f"{m.number:2}", "bold"), prose(summary(m))] for m in logbook)
        after = epilogue(game)
        show(rows, *([prose(after)] if after else []))

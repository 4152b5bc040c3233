from typing import Annotated

import typer

import crew
from crew.cli.options import Json
from crew.cli.output import complain, print_json
from crew.model.formats.checks import excerpt
from crew.model.missions.task_search import near_misses


def tasks(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORDS]...", hidden=True)] = None,
    as_json: Json = False,
) -> None:
    """Find a task card of Mission Deep Sea by what it says.

    Without WORDS, list all 96. A deal names a task by the id shown here. The exit status is 1 if
    no card has all the words.

    Examples:
      crew tasks
      crew tasks win a 5 with a 7
    """
    wanted = " ".join(words or ())
    found = crew.task_cards(wanted)
    if as_json:
        print_json([crew.to_json(card) for card in found])
    elif found:
        from crew.cli.views.page import show
        from crew.cli.views.solving.tasks import task_cards_view

        show(task_cards_view(found))
    if not found:
        complain(f"no task card says {excerpt(wanted)}{near_misses(wanted)}")
        raise typer.Exit(1)

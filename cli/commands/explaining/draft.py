import typer

import crew
from crew.cli.options import TIME_LIMIT, Distress, File, Json, Rules, TimeLimit
from crew.cli.output import print_json
from crew.cli.reading import read_deal
from crew.cli.status import STATUS
from crew.cli.waiting import spinner


def draft(
    file: File,
    time_limit: TimeLimit = TIME_LIMIT,
    rules: Rules = None,
    distress: Distress = False,
    as_json: Json = False,
) -> None:
    """Show who can take which task.

    FILE is a deal as text or JSON, or - for standard input. Owners that it states are kept, so
    this also advises in the middle of a draft.

    Example:
      crew deal --mission 22 --players 4 | crew draft -
    """
    deal = read_deal(file, rules=rules, distress=distress)
    with spinner("Trying the allocations"):
        table = crew.draft(deal, time_limit=time_limit)
    if as_json:
        print_json(crew.to_json(table))
    else:
        from crew.cli.views.explaining.draft import draft_view
        from crew.cli.views.page import show

        show(draft_view(deal, table))
    raise typer.Exit(STATUS[table.verdict])

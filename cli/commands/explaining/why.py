import typer

import crew
from crew.cli.options import TIME_LIMIT, Distress, File, Json, Rules, TimeLimit
from crew.cli.output import print_json
from crew.cli.reading import read_deal
from crew.cli.status import STATUS
from crew.cli.waiting import spinner


def why(
    file: File,
    time_limit: TimeLimit = TIME_LIMIT,
    rules: Rules = None,
    distress: Distress = False,
    as_json: Json = False,
) -> None:
    """Explain why a deal cannot be won, and what would rescue it.

    FILE is a deal as text or JSON, or - for standard input. With --json, each rescue comes with
    its set-up and line.

    Example:
      crew why fixtures/short-blue.crew
    """
    deal = read_deal(file, rules=rules, distress=distress)
    with spinner("Looking for the reason"):
        explanation = crew.why(deal, time_limit=time_limit)
    if as_json:
        print_json(crew.to_json(explanation))
    else:
        from crew.cli.views.explaining.why import why_view
        from crew.cli.views.page import show

        show(why_view(deal, explanation))
    raise typer.Exit(STATUS[explanation.verdict])

import typer

import crew
from crew.cli.input import read_deal
from crew.cli.options import TIME_LIMIT, Distress, File, Html, Json, Rules, TimeLimit
from crew.cli.output import STATUS
from crew.cli.progress import spinner
from crew.cli.screens import check_page_path, print_answer, save_page
from crew.model.language.message import say


def why(
    file: File,
    time_limit: TimeLimit = TIME_LIMIT,
    rules: Rules = None,
    distress: Distress = False,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Explain why a deal cannot be won, and what would rescue it.

    FILE is a deal as text or JSON, or - for standard input. With --json, each rescue comes with
    its set-up and line.

    Example:
      crew why fixtures/short-blue.crew
    """
    check_page_path(html, file)
    deal = read_deal(file, rules=rules, distress=distress)
    with spinner(say("progress.why")):
        explanation = crew.why(deal, time_limit=time_limit)
    save_page(html, deal, explanation)
    print_answer(deal, explanation, as_json)
    raise typer.Exit(STATUS[explanation.verdict])

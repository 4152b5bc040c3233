from crew.cli.input import read_deal
from crew.cli.options import Attempt, Distress, File, Html, Json, Rules, TimeLimit
from crew.cli.questions import Options
from crew.cli.screens import check_page_path, respond
from crew.solver.clock import TIME_LIMIT


def why(
    file: File,
    time_limit: TimeLimit = TIME_LIMIT,
    rules: Rules = None,
    distress: Distress = False,
    html: Html = None,
    attempt: Attempt = None,
    as_json: Json = False,
) -> None:
    """Example:
    crew why fixtures/short-blue.crew
    """
    check_page_path(html, file)
    deal = read_deal(file, attempt, rules=rules, distress=distress)
    respond(deal, Options("why", time_limit=time_limit), as_json, html)

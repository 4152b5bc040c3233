from typing import Annotated

import typer

import crew
from crew.cli.options import TIME_LIMIT, Distress, EngineOption, File, Json, Rules, TimeLimit
from crew.cli.output import print_json
from crew.cli.proving import ProofFolder, prove
from crew.cli.reading import read_deal
from crew.cli.status import STATUS
from crew.cli.waiting import spinner
from crew.cli.web_page import Html, check_page_path, save_page
from crew.solver import solve as api


def solve(
    file: File,
    engine: EngineOption = "auto",
    time_limit: TimeLimit = TIME_LIMIT,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Find a win in the fewest tricks.")
    ] = False,
    proof: ProofFolder = None,
    rules: Rules = None,
    distress: Distress = False,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Say whether a deal can be won, and how.

    FILE is a deal as text or JSON, or - for standard input. The exit status is 0 for winnable,
    1 for unwinnable, 2 for bad input and 3 for unknown.

    Examples:
      crew solve fixtures/friday.crew
      crew deal --mission 33 --players 4 | crew solve - --distress --json
    """
    check_page_path(html, file)
    deal = read_deal(file, rules=rules, distress=distress)
    with spinner("Solving"):
        result = api.solve(deal, engine=engine, time_limit=time_limit, shortest=shortest)
        rescue = None
        if result.verdict == "unwinnable":
            rescue = api.handover_rescue(deal, time_limit=max(0, time_limit - result.seconds))
    save_page(html, deal, result)
    proved = prove(deal, result, proof, time_limit)
    if as_json:
        handover = {"winnable_with_handover": True} if rescue else {}
        print_json(crew.to_json(result) | handover | proved)
    else:
        from crew.cli.views.page import show
        from crew.cli.views.solving.result import result_view

        show(result_view(deal, result, rescue))
    raise typer.Exit(STATUS[result.verdict])

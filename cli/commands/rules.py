from dataclasses import replace
from typing import Annotated

import typer

import crew
from crew.cli.input import read_deal, warn_of_deck
from crew.cli.options import Attempt, Distress, Json, OptionalFile, RuleName, TimeLimit
from crew.cli.output import STATUS, UNKNOWN, complain, print_json, worded
from crew.cli.progress import spinner
from crew.model.formats.json_writer import about
from crew.model.language.message import Verbatim, say
from crew.model.setup import READINGS
from crew.solver.clock import TIME_LIMIT


def rules(
    file: OptionalFile = None,
    find: Annotated[
        RuleName | None,
        typer.Option("--find", metavar="NAME"),
    ] = None,
    seed: Annotated[int | None, typer.Option("--seed", metavar="S")] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    distress: Distress = False,
    attempt: Attempt = None,
    as_json: Json = False,
) -> None:
    """Examples:
    crew rules fixtures/friday.crew
    crew rules --find strict-omega | crew rules -
    """
    if find and not file and not distress:
        _find(str(find), seed or 0, time_limit, as_json)
        return
    if not file or find or seed is not None:
        raise crew.DealError(say("usage.file-or-find"))
    deal = read_deal(file, attempt, distress=distress)
    with spinner(say("progress.readings")):
        table = crew.compare_readings(deal, time_limit=time_limit)
    if as_json:
        warn_of_deck(deal)
        print_json(about(deal) | crew.to_json(table))
    else:
        from crew.cli.terminal.audits import readings_view
        from crew.cli.terminal.layout import show

        show(readings_view(deal, table))
    raise typer.Exit(STATUS[table.verdict])


def _find(reading: str, seed: int, time_limit: float, as_json: bool) -> None:
    with spinner(say("progress.searching")):
        deal = crew.find_dispute(reading, seed=seed, time_limit=time_limit)
    if deal is None:
        complain(say("readings.none-found", name=Verbatim(reading)))
        raise typer.Exit(UNKNOWN)
    if as_json:
        print_json(crew.to_json(deal))
        return
    winnable = crew.solve(replace(deal, rules=())).verdict == "winnable"
    found = say("readings.found", name=Verbatim(reading), winnable=winnable)
    print(f"# {worded(found)}\n# {worded(READINGS[reading])}")
    print(crew.to_text(deal), end="")

from pathlib import Path
from typing import Annotated

import typer

import crew
from crew.cli.options import TIME_LIMIT, Distress, EngineName, Game, Json, TimeLimit, parse_ranges
from crew.cli.output import FAULT, UNKNOWN, Misuse, as_output, print_json
from crew.cli.progress import progress
from crew.model.language.message import Verbatim, say
from crew.model.missions.logbooks import last_mission
from crew.solver.runs.bench.run import DEALS, ENGINES


def bench(
    deals: Annotated[
        int, typer.Option("--deals", metavar="N", min=1, help="How many deals.")
    ] = DEALS,
    seed: Annotated[int, typer.Option("--seed", metavar="S", help="Their seed.")] = 0,
    game: Game = "planet-nine",
    players: Annotated[
        str, typer.Option("--players", metavar="LIST", help="Player counts, such as 2,4-5.")
    ] = "2-5",
    missions: Annotated[
        str | None,
        typer.Option("--missions", metavar="LIST", help="Missions, such as 3,5-7; by default all."),
    ] = None,
    engines: Annotated[
        list[EngineName] | None,
        typer.Option("--engine", help="An engine to time; repeatable. By default, auto and sat."),
    ] = None,
    distress: Distress = False,
    time_limit: TimeLimit = TIME_LIMIT,
    times: Annotated[
        Path | None,
        typer.Option("--times", metavar="FILE", readable=False, help="Save every timing as CSV."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Time the engines on the same seeded deals.

    The time limit is for each engine and deal. The exit status is 70 if two engines disagree,
    else 3 if any answer was unknown, else 0.

    Examples:
      crew bench
      crew bench --deals 10000 --engine auto --missions 40-50 --times times.csv
      crew bench --game deep-sea --distress --engine auto
    """
    if str(times) == "-":
        raise Misuse(say("usage.needs-a-file", option=Verbatim("--times")))
    crews = parse_ranges(players, least=2, most=5, option="--players")
    numbers = None
    if missions is not None:
        numbers = parse_ranges(missions, least=1, most=last_mission(game), option="--missions")
    timed = engines or ENGINES
    with as_output(), progress(say("progress.timing"), lambda: deals * len(set(timed))) as meter:
        report = crew.bench(
            deals=deals,
            seed=seed,
            game=game,
            players=crews,
            missions=numbers,
            engines=timed,
            distress=distress,
            time_limit=time_limit,
            times=times,
            on_timing=lambda _: meter.advance(),
        )
    if as_json:
        print_json(crew.to_json(report))
    else:
        from crew.cli.terminal.bench import bench_view
        from crew.cli.terminal.layout import show

        show(bench_view(report))
    if report.disagreements:
        raise typer.Exit(FAULT)
    raise typer.Exit(UNKNOWN if any(summary.unknown for summary in report.summaries) else 0)

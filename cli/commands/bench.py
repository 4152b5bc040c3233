from pathlib import Path
from typing import Annotated

import typer

import crew
from crew.cli.options import Distress, EngineName, Game, Json, TimeLimit, parse_ranges
from crew.cli.output import FAULT, UNKNOWN, Misuse, print_json
from crew.cli.progress import progress
from crew.cli.runs.bench.run import DEALS, ENGINES
from crew.model.language.message import Verbatim, say
from crew.model.missions.logbooks import last_mission
from crew.solver.clock import TIME_LIMIT


def bench(
    deals: Annotated[int, typer.Option("--deals", metavar="N", min=1)] = DEALS,
    seed: Annotated[int, typer.Option("--seed", metavar="S")] = 0,
    game: Game = "planet-nine",
    players: Annotated[str, typer.Option("--players", metavar="LIST")] = "2-5",
    missions: Annotated[
        str | None,
        typer.Option("--missions", metavar="LIST"),
    ] = None,
    engines: Annotated[
        list[EngineName] | None,
        typer.Option("--engine"),
    ] = None,
    distress: Distress = False,
    time_limit: TimeLimit = TIME_LIMIT,
    times: Annotated[
        Path | None,
        typer.Option("--times", metavar="FILE", readable=False),
    ] = None,
    as_json: Json = False,
) -> None:
    """Examples:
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
    with progress(say("progress.timing"), lambda: deals * len(set(timed))) as meter:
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

from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

import crew
from crew.cli.options import Game, Jobs, Json, Rules, Scheduler, Tokens, parse_ranges, parse_tokens
from crew.cli.output import UNKNOWN, complain, print_json
from crew.cli.progress import Meter, progress
from crew.cli.runs.survey.hidden import SAMPLES
from crew.cli.runs.survey.run import DEALS
from crew.cli.runs.survey.tally import Census
from crew.model.answers import MOST_SAMPLES
from crew.model.language.message import say
from crew.model.missions.logbooks import MOST_DIFFICULTY, last_mission

MOST_TASKS = 36


def _task_ids(lists: list[str]) -> list[str]:
    names = " ".join(lists).lower().replace(",", " ").split()
    everything = [card.id for card in crew.task_cards()] if "all" in names else []
    return everything + [name for name in names if name != "all"]


def survey(
    out: Annotated[
        Path,
        typer.Option("--out", metavar="DIR", readable=False),
    ],
    game: Game = "planet-nine",
    missions: Annotated[
        str | None,
        typer.Option("--missions", metavar="LIST"),
    ] = None,
    tasks: Annotated[
        str | None,
        typer.Option("--tasks", metavar="LIST"),
    ] = None,
    difficulty: Annotated[
        str | None,
        typer.Option("--difficulty", metavar="LIST"),
    ] = None,
    task: Annotated[
        list[str] | None,
        typer.Option("--task", metavar="ID"),
    ] = None,
    tokens: Tokens = None,
    objectives: Annotated[
        list[str] | None,
        typer.Option("--objective", metavar="TEXT"),
    ] = None,
    players: Annotated[str, typer.Option("--players", metavar="LIST")] = "2-5",
    deals: Annotated[int, typer.Option("--deals", metavar="N", min=1)] = DEALS,
    seed: Annotated[int, typer.Option("--seed", metavar="S")] = 0,
    rules: Rules = None,
    no_distress: Annotated[bool, typer.Option("--no-distress")] = False,
    hidden: Annotated[bool, typer.Option("--hidden")] = False,
    samples: Annotated[
        int | None,
        typer.Option("--samples", metavar="N", min=1, max=MOST_SAMPLES, show_default=str(SAMPLES)),
    ] = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Examples:
    crew survey --missions 1-50 --players 2-5 --deals 1000 --seed 1 --out atlas --jobs 2
    crew survey --missions 1-10 --players 4 --hidden --out real --jobs 2
    crew survey --tasks 2-8 --tokens 1,omega --players 4 --out tokens
    crew survey --tasks 3 --objective "Player 2 wins no trick" --out quiet
    crew survey --game deep-sea --difficulty 1-20 --out depths
    crew survey --game deep-sea --task all --no-distress --out cards
    """

    def listed(text: str | None, least: int, most: int, option: str) -> list[int] | None:
        return None if text is None else parse_ranges(text, least=least, most=most, option=option)

    with ExitStack() as stack:
        meter = Meter()

        def advance(done: int, missing: int) -> None:
            nonlocal meter
            if done:
                meter.advance()
            elif missing:  # only now is it known how much the folder lacks
                meter = stack.enter_context(progress(say("progress.surveying"), lambda: missing))

        cells = crew.survey(
            out=out,
            game=game,
            missions=listed(missions, 1, last_mission(game), "--missions"),
            tasks=listed(tasks, 0, MOST_TASKS, "--tasks"),
            difficulties=listed(difficulty, 1, MOST_DIFFICULTY, "--difficulty"),
            task_ids=_task_ids(task) if task else None,
            tokens=parse_tokens(tokens),
            objectives=objectives or (),
            players=parse_ranges(players, least=2, most=5, option="--players"),
            deals=deals,
            seed=seed,
            rules=rules or (),
            distress=not no_distress,
            hidden=hidden,
            samples=samples,
            jobs=jobs,
            scheduler=scheduler,
            on_progress=advance,
        )
    samples = samples or SAMPLES
    if as_json:
        table = Census(deals=deals, seed=seed, samples=samples if hidden else None, cells=cells)
        print_json(crew.to_json(table))
    else:
        from crew.cli.terminal.layout import show
        from crew.cli.terminal.survey import survey_view

        show(survey_view(cells, seed, samples, out))
    if not find_spec("matplotlib"):
        complain(say("survey.no-plots"))
    undecided = any(share.undecided for cell in cells for share in cell.shares.values())
    raise typer.Exit(UNKNOWN if undecided else 0)

import itertools
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, cast

import typer

import crew
from crew.cli.options import Game, Json, Tokens, parse_tokens
from crew.cli.output import UNKNOWN, Misuse, complain, print_json
from crew.model.formats.text_writer import to_text
from crew.model.language.message import Verbatim, say
from crew.model.missions.editions import EDITIONS

if TYPE_CHECKING:
    from crew.solver.analysis.picking import Wanted


def deal(
    players: Annotated[
        int,
        typer.Option("--players", metavar="N", help="2 to 5; two get a dummy as the third seat."),
    ],
    game: Game = "planet-nine",
    mission: Annotated[
        int | None, typer.Option("--mission", metavar="M", help="A mission of the logbook.")
    ] = None,
    tasks: Annotated[
        int | None, typer.Option("--tasks", metavar="K", help="This many tasks, and no mission.")
    ] = None,
    difficulty: Annotated[
        int | None,
        typer.Option("--difficulty", metavar="D", help="Deep Sea: draw tasks to this total."),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="S", help="The same seed always gives the same deals."),
    ] = None,
    count: Annotated[int, typer.Option("--count", metavar="C", min=0, help="How many deals.")] = 1,
    tokens: Tokens = None,
    owners: Annotated[
        bool, typer.Option("--owners", help="Give the tasks random owners that fit the mission.")
    ] = False,
    challenge: Annotated[
        bool, typer.Option("--challenge", help="Use the 30 cards of Challenge for Three.")
    ] = False,
    timed: Annotated[
        bool, typer.Option("--timed", help="Deep Sea 14, 15, 16 and 26: against the clock.")
    ] = False,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="Only deals that can be won.")
    ] = False,
    unwinnable: Annotated[
        bool, typer.Option("--unwinnable", help="Only deals that cannot.")
    ] = False,
    needs_distress: Annotated[
        bool, typer.Option("--needs-distress", help="Only deals that need the distress signal.")
    ] = False,
    tries: Annotated[
        int,
        typer.Option("--tries", metavar="N", min=1, help="Give up after so many misses in a row."),
    ] = 20_000,
    as_json: Json = False,
) -> None:
    """Deal at random.

    Give --players, and one of --mission, --tasks and --difficulty. Without --seed, one is picked
    and shown on standard error.

    Examples:
      crew deal --mission 11 --players 4 --seed 7
      crew deal --mission 47 --players 5 --winnable
      crew deal --tasks 4 --tokens 1,omega --players 3 --count 10 --json
      crew deal --game deep-sea --difficulty 9 --players 4
    """
    if mission is None and tasks is None and difficulty is None:
        raise crew.DealError(say("usage.what-to-deal", task_cards=EDITIONS[game].task_cards))
    series = int.from_bytes(os.urandom(4)) if seed is None else seed
    flags = {"winnable": winnable, "unwinnable": unwinnable, "needs-distress": needs_distress}
    wanted = [cast("Wanted", name) for name, given in flags.items() if given]
    if len(wanted) > 1:
        first, second = (Verbatim(f"--{name}") for name in wanted[:2])
        raise Misuse(say("usage.not-both", first=first, second=second))
    deals: Iterator[crew.Deal] = (
        crew.random_deal(
            players=players,
            seed=series,
            number=number,
            game=game,
            mission=mission,
            tasks=tasks,
            difficulty=difficulty,
            tokens=parse_tokens(tokens),
            challenge=challenge,
            owners=owners,
            timed=timed,
        )
        for number in itertools.count()
    )
    if wanted:
        deals = crew.pick_deals(deals, wanted[0], tries=tries)
    for printed in range(count):
        dealt = next(deals, None)
        if dealt is None:
            complain(say("command.gave-up", tries=tries, wanted=wanted[0]))
            raise typer.Exit(UNKNOWN)
        if seed is None and not printed:
            complain(say("command.seed", option=Verbatim(f"--seed {series}")))
        if as_json:
            print_json(crew.to_json(dealt))
        else:
            print("\n" * bool(printed) + to_text(dealt).rstrip("\n"))

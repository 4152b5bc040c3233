import itertools
import os
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, cast

import typer

import crew
from crew.cli.options import Game, Json, Tokens, parse_tokens
from crew.cli.output import UNKNOWN, Misuse, complain, print_json, worded
from crew.model.formats.text_writer import to_text
from crew.model.language.message import Message, Verbatim, say
from crew.model.missions.editions import EDITIONS

if TYPE_CHECKING:
    from crew.solver.analysis.picking import Wanted
    from crew.solver.analysis.puzzles import Grade as GradeName
else:
    GradeName = StrEnum("GradeName", ["easy", "medium", "hard"])

# The only options that go with --puzzle.
_FOR_PUZZLES = ("puzzle", "players", "game", "mission", "seed", "count", "tries", "as_json")


def deal(
    ctx: typer.Context,
    players: Annotated[
        int | None,
        typer.Option("--players", metavar="N"),
    ] = None,
    game: Game = "planet-nine",
    mission: Annotated[int | None, typer.Option("--mission", metavar="M")] = None,
    tasks: Annotated[int | None, typer.Option("--tasks", metavar="K")] = None,
    difficulty: Annotated[
        int | None,
        typer.Option("--difficulty", metavar="D"),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="S"),
    ] = None,
    count: Annotated[int, typer.Option("--count", metavar="C", min=0)] = 1,
    tokens: Tokens = None,
    owners: Annotated[bool, typer.Option("--owners")] = False,
    challenge: Annotated[bool, typer.Option("--challenge")] = False,
    timed: Annotated[bool, typer.Option("--timed")] = False,
    winnable: Annotated[bool, typer.Option("--winnable")] = False,
    unwinnable: Annotated[bool, typer.Option("--unwinnable")] = False,
    needs_distress: Annotated[bool, typer.Option("--needs-distress")] = False,
    puzzle: Annotated[
        GradeName | None,
        typer.Option("--puzzle"),
    ] = None,
    tries: Annotated[
        int,
        typer.Option("--tries", metavar="N", min=1),
    ] = 20_000,
    as_json: Json = False,
) -> None:
    """Examples:
    crew deal --mission 11 --players 4 --seed 7
    crew deal --mission 47 --players 5 --winnable
    crew deal --tasks 4 --tokens 1,omega --players 3 --count 10 --json
    crew deal --game deep-sea --difficulty 9 --players 4
    crew deal --puzzle easy --seed 7
    """
    given = {p.name: p.opts[0] for p in ctx.command.params if _is_given(ctx, p.name or "")}
    if puzzle and (odd := [given[name] for name in given if name not in _FOR_PUZZLES]):
        raise Misuse(say("usage.not-both", first=Verbatim("--puzzle"), second=Verbatim(odd[0])))
    if not puzzle and players is None:
        raise Misuse(say("usage.needs-players"))
    if not puzzle and mission is None and tasks is None and difficulty is None:
        raise crew.DealError(say("usage.what-to-deal", task_cards=EDITIONS[game].task_cards))
    series = int.from_bytes(os.urandom(4)) if seed is None else seed
    flags = {"winnable": winnable, "unwinnable": unwinnable, "needs-distress": needs_distress}
    wanted = [cast("Wanted", name) for name, flag in flags.items() if flag]
    if len(wanted) > 1:
        first, second = (Verbatim(f"--{name}") for name in wanted[:2])
        raise Misuse(say("usage.not-both", first=first, second=second))
    deals: Iterator[crew.Deal] = (
        crew.random_deal(
            players=players or 0,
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
        if puzzle:
            dealt = crew.random_puzzle(
                puzzle,
                seed=series,
                number=printed,
                game=game if "game" in given else None,
                mission=mission,
                players=players,
                tries=tries,
            )
        else:
            dealt = next(deals, None)
        if dealt is None:
            complain(say("command.gave-up", tries=tries, wanted="puzzle" if puzzle else wanted[0]))
            raise typer.Exit(UNKNOWN)
        if seed is None and not printed:
            complain(say("command.seed", option=Verbatim(f"--seed {series}")))
        if as_json:
            print_json(crew.to_json(dealt))
        else:
            notes = [f"# {worded(note)}\n" for note in _challenge(dealt, puzzle)] if puzzle else []
            print("\n" * bool(printed) + "".join(notes) + to_text(dealt).rstrip("\n"))


def _is_given(ctx: typer.Context, name: str) -> bool:
    source = ctx.get_parameter_source(name)
    return bool(source and source.name == "COMMANDLINE")


def _challenge(puzzle: crew.Deal, grade: str) -> Iterator[Message]:
    """A file has the hands as they were dealt, and a player needs them as they are."""
    table = crew.Game(puzzle).position
    yield say("puzzle.heading", grade=str(grade), player=puzzle.player(table.seat))
    for seat in range(puzzle.seats if puzzle.played else 0):
        turn = (seat - table.leader) % puzzle.seats
        lying = table.trick[turn : turn + 1]
        yield say("puzzle.seat", player=puzzle.player(seat), cards=table.hand(seat), lying=lying)

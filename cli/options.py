"""Arguments and options that several commands share, as annotations."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer

from crew.cli.output import Misuse, complain
from crew.model.answers import MOST_SAMPLES, SAMPLES
from crew.model.errors import quoted
from crew.model.formats.checks import read_game
from crew.model.language.message import Verbatim, say
from crew.model.language.reading import words_for
from crew.model.missions import editions
from crew.model.setup import READINGS
from crew.solver.engines.choice import Engine

if TYPE_CHECKING:
    from crew.model.language.render import Sentence

MOST_JOBS = 256
_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
_DASH = re.compile(r"\s*[-\N{EN DASH}]\s*")


def _check_time_limit(seconds: float) -> float:
    if not seconds >= 0:  # also true of NaN
        raise Misuse(say("usage.time-limit", given=Verbatim(f"{seconds:g}")))
    return seconds


def _check_game(ctx: typer.Context, game: str) -> str:
    return game if ctx.resilient_parsing else read_game(game)


def _check_jobs(ctx: typer.Context, jobs: int) -> int:
    if ctx.params.get("scheduler") is not None:
        source = ctx.get_parameter_source("jobs")
        if source and source.name == "COMMANDLINE":
            raise Misuse(say("usage.jobs-and-scheduler"))
    return jobs


def _use_scheduler(ctx: typer.Context, address: str | None) -> str | None:
    if address is not None:
        ctx.with_resource(_cluster_notes())
    return address


@contextmanager
def _cluster_notes() -> Iterator[None]:
    """Shows what `cli.runs.batch.cluster` logs, and hides Dask's own log of tracebacks."""
    import logging

    class Notes(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            complain(cast("Sentence", record.msg).message)

    log, notes = logging.getLogger("crew"), Notes()
    log.addHandler(notes)
    # Dask sets its loggers' levels as it loads, but leaves this alone.
    hidden = [logging.getLogger(f"distributed.{part}") for part in ("client", "batched", "core")]
    for logger in hidden:
        logger.disabled = True
    try:
        yield
    finally:
        log.removeHandler(notes)
        for logger in hidden:
            logger.disabled = False


def parse_tokens(given: Sequence[str] | None) -> list[str]:
    """What `--tokens` holds, however it is split and spelled."""
    words = ",".join(given or ()).lower().replace(",", " ").split()
    return ["omega" if word in words_for("omega", "ω") else word for word in words]


def parse_ranges(text: str, *, least: int, most: int, option: str) -> list[int]:
    """The numbers in a list such as `3,5-7`, rising and each once. Errors name the `option`."""
    name, whole = Verbatim(option), Verbatim(f"{least}-{most}")
    numbers: set[int] = set()
    for part in _DASH.sub("-", text).replace(",", " ").split() or [""]:
        if not (found := _RANGE.fullmatch(part)):
            raise Misuse(say("usage.not-a-range", option=name, given=quoted(part), example=whole))
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            meant = Verbatim(f"{last}-{first}")
            raise Misuse(say("usage.backwards", option=name, given=Verbatim(part), meant=meant))
        if first < least or last > most:
            given = Verbatim(part)
            raise Misuse(say("usage.out-of-range", option=name, given=given, low=least, high=most))
        numbers.update(range(first, last + 1))
    return sorted(numbers)


def _choice(name: str, values: Sequence[str]) -> object:
    return StrEnum(name, [(value, value) for value in values])


# typer offers the members of an enum as choices. Each member is also the plain string.
if TYPE_CHECKING:
    EngineName = Engine
    RuleName = str
    GameName = editions.GameName
else:
    EngineName = _choice("EngineName", get_args(Engine))
    RuleName = _choice("RuleName", list(READINGS))
    GameName = str

# A command's docstring says what FILE holds: with click 8.5, typer drops an argument's help.
File = Annotated[Path, typer.Argument(metavar="FILE", allow_dash=True, readable=False, hidden=True)]
OptionalFile = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", allow_dash=True, readable=False, hidden=True)
]
Attempt = Annotated[
    int | None,
    typer.Option("--attempt", metavar="N"),
]
EngineOption = Annotated[EngineName, typer.Option("--engine")]
TimeLimit = Annotated[
    float,
    typer.Option("--time-limit", metavar="SECONDS", callback=_check_time_limit),
]
Rules = Annotated[
    list[RuleName] | None,
    typer.Option("--rule", metavar="NAME"),
]
Game = Annotated[
    GameName,
    typer.Option(
        "--game",
        metavar="GAME",
        callback=_check_game,
        autocompletion=lambda: list(editions.EDITIONS),
    ),
]
Tokens = Annotated[
    list[str] | None,
    typer.Option("--tokens", metavar="LIST"),
]
Distress = Annotated[bool, typer.Option("--distress")]
Jobs = Annotated[
    int,
    typer.Option("--jobs", "-j", min=1, max=MOST_JOBS, metavar="N", callback=_check_jobs),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        callback=_use_scheduler,
        is_eager=True,  # so that --jobs sees it, in either order
    ),
]
Samples = Annotated[
    int | None,
    typer.Option("--samples", min=1, max=MOST_SAMPLES, metavar="N", show_default=str(SAMPLES)),
]
SampleSeed = Annotated[int, typer.Option("--seed", metavar="S")]
Html = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", readable=False),
]
Json = Annotated[bool, typer.Option("--json")]

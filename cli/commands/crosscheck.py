import io
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

import crew
from crew.cli.input import open_input
from crew.cli.options import Attempt, Json, OptionalFile, TimeLimit
from crew.cli.output import BAD_INPUT, FAULT, UNKNOWN, Misuse, complaint, print_json
from crew.cli.progress import Meter, progress
from crew.cli.questions import error_json, placed, read_record, warning_on
from crew.model.dealing import difficulty_warning
from crew.model.formats.bga.download import is_log
from crew.model.formats.files import is_json, whole_input
from crew.model.formats.json_reader import deal_warning
from crew.model.formats.streams import records
from crew.model.game import stated_game
from crew.model.language.message import say
from crew.solver.audit.sampling import varied_deals
from crew.solver.clock import TIME_LIMIT

COUNT = 100


def crosscheck(
    file: OptionalFile = None,
    count: Annotated[
        int | None,
        typer.Option("--count", metavar="N", min=1, show_default=str(COUNT)),
    ] = None,
    seed: Annotated[int | None, typer.Option("--seed", metavar="S", show_default="0")] = None,
    players: Annotated[
        int | None,
        typer.Option("--players", metavar="N", min=2, max=5),
    ] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    out: Annotated[Path, typer.Option("--out", metavar="DIR")] = Path(),
    attempt: Attempt = None,
    as_json: Json = False,
) -> None:
    """Examples:
    crew crosscheck fixtures/friday.crew
    crew crosscheck --count 20 --seed 7
    """
    if file and (count, seed, players) != (None, None, None):
        raise Misuse(say("usage.random-or-file"))
    bad: list[crew.DealError] = []
    with progress(say("progress.comparing"), lambda: None if file else count or COUNT) as meter:
        deals = (
            _read(file, attempt, meter, bad)
            if file
            else varied_deals(count or COUNT, seed or 0, players)
        )
        report = crew.crosscheck(_counted(deals, meter), time_limit=time_limit, out=out)
    if as_json:
        print_json(crew.to_json(report) | (error_json(bad[0]) if bad else {}))
    else:
        from crew.cli.terminal.audits import crosscheck_view
        from crew.cli.terminal.layout import show

        show(crosscheck_view(report))
    if report.disagreements:
        raise typer.Exit(FAULT)
    raise typer.Exit(BAD_INPUT if bad else UNKNOWN if report.unknown else 0)


def _counted(deals: Iterable[crew.Deal], meter: Meter) -> Iterator[crew.Deal]:
    for deal in deals:
        yield deal
        meter.advance()


def _read(
    file: Path, attempt: int | None, meter: Meter, bad: list[crew.DealError]
) -> Iterator[crew.Deal]:
    """The deals in `file`. A bad record is reported, and its error added to `bad`."""
    with open_input(file) as stream:
        data = whole_input(stream)
        # JSON opens in ASCII, so this tells in any encoding, even if a later line is damaged.
        lines = is_json(data.decode("ascii", "ignore").replace("\0", "")) and not is_log(data)
        if attempt is not None or not lines:
            deal = crew.parse(data, attempt=attempt)
            if warning := difficulty_warning(deal):
                meter.write(complaint(say("command.warning", warning=warning)), sys.stderr)
            yield deal
            return
        data += stream.read()
    line = 0
    for line, text in records(io.BufferedReader(io.BytesIO(data))):
        try:
            if isinstance(text, crew.DealError):
                raise text
            deal, _ = read_record(text)
            if deal.begun:
                stated_game(deal)
        except crew.DealError as error:
            bad.append(placed(error, line))
            meter.write(complaint(bad[-1].said), sys.stderr)
            continue
        if warning := deal_warning(deal):
            meter.write(complaint(warning_on(line, warning)), sys.stderr)
        yield deal
    if not line:
        raise crew.DealError(say("batch.empty"))

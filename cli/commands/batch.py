import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crew.cli.input import deal_records, is_regular, open_input
from crew.cli.languages import asked
from crew.cli.options import Attempt, EngineOption, File, Jobs, Rules, Scheduler, TimeLimit
from crew.cli.output import BAD_INPUT, UNKNOWN, complain, complaint
from crew.cli.progress import progress
from crew.cli.questions import QUESTIONS, Options
from crew.cli.runs.batch.run import Record, answer_record, spread
from crew.model.language.message import say
from crew.solver.clock import TIME_LIMIT

if TYPE_CHECKING:
    QuestionName = str
else:
    QuestionName = StrEnum("QuestionName", list(QUESTIONS))


def batch(
    file: File,
    ask: Annotated[QuestionName, typer.Option("--ask")] = "solve",
    fair: Annotated[bool, typer.Option("--fair")] = False,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    engine: EngineOption = "auto",
    time_limit: TimeLimit = TIME_LIMIT,
    rules: Rules = None,
    attempt: Attempt = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Examples:
    crew deal --mission 9 --players 4 --owners --json | crew batch - --ask moves
    crew deal --tasks 5 --players 4 --count 100 --json | crew batch - --jobs 2
    """
    lang = asked()
    # Several workers fill the cores by themselves.
    threads = 1 if jobs > 1 or scheduler else None
    defaults = Options(str(ask), engine, time_limit, rules or (), fair=fair, threads=threads)
    work = partial(answer_record, defaults=defaults._replace(lang=lang.code if lang else None))
    regular = is_regular(file)
    label = say("progress.solving" if ask == "solve" else "progress.answering")
    outcomes: Counter[str] = Counter()
    answers = spread(
        work, _records(file, attempt), jobs=jobs, scheduler=scheduler, may_stall=not regular
    )
    with (
        closing(answers),
        progress(
            label, lambda: sum(1 for _ in _records(file, attempt)) if regular else None
        ) as meter,
    ):
        for answer in answers:
            if answer.warning:
                meter.write(complaint(answer.warning), sys.stderr)
            meter.write(answer.text, sys.stdout)
            meter.advance()
            outcomes[answer.outcome] += 1
    if not outcomes:
        complain(say("batch.empty"))
    if bad := outcomes.pop("error", 0):
        complain(say("batch.bad-records", count=bad))
        if not outcomes:
            complain(say("batch.json-lines"))
    if outcomes and sys.stderr.isatty():
        counts = (say("batch.count", outcome=name, count=n) for name, n in outcomes.most_common())
        complain(say("batch.counts", counts=counts))
    raise typer.Exit(BAD_INPUT if bad else UNKNOWN if outcomes["unknown"] else 0)


def _records(file: Path, attempt: int | None) -> Iterator[Record]:
    with open_input(file) as stream:
        yield from deal_records(stream, attempt)

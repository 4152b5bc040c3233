"""Runs a survey: measures the deals that its folder lacks, then counts from the folder."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice, tee
from pathlib import Path
from typing import NamedTuple

from crew.cli.runs.batch.run import spread
from crew.cli.runs.survey.folder import Folder, open_folder, write_whole
from crew.cli.runs.survey.hidden import installed_bot
from crew.cli.runs.survey.measure import Row
from crew.cli.runs.survey.plan import DealKey, Plan
from crew.cli.runs.survey.tally import Cell, Share, to_csv
from crew.model.errors import DealError, InternalFault
from crew.model.language.message import say
from crew.model.missions.editions import GameName, edition_of
from crew.model.missions.logbooks import missions as logbook

DEALS = 100
TABLE = "survey.csv"


class _Gap(NamedTuple):
    """The deals that are missing from the chunk that starts at `first`."""

    first: DealKey
    numbers: range


def survey(
    *,
    out: str | os.PathLike[str],
    game: GameName = "planet-nine",
    missions: Iterable[int] | None = None,
    tasks: Iterable[int] | None = None,
    difficulties: Iterable[int] | None = None,
    task_ids: Iterable[str] | None = None,
    tokens: Sequence[str] = (),
    objectives: Sequence[str] = (),
    players: Iterable[int] = (2, 3, 4, 5),
    deals: int = DEALS,
    seed: int = 0,
    rules: Sequence[str] = (),
    distress: bool = True,
    hidden: bool = False,
    samples: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    plots: bool = True,
    on_progress: Callable[[int, int], object] | None = None,
) -> tuple[Cell, ...]:
    """Measure how often `deals` seeded deals can be won, for each row and player count.

    The rows are `missions`, or counts of `tasks` with `tokens`. In Mission Deep Sea they can also
    be total `difficulties`, or `task_ids` with each card alone. By default they are the whole
    logbook, or no task at all if there are `objectives`, which are sentences as in a deal file.
    With `hidden`, the adviser also plays each deal in every seat, on `samples` completions a
    choice (24 by default); without the kernel, that raises `EngineUnavailable`.
    The folder `out` gets the records, the CSV and, if matplotlib is installed, the `plots`.
    Deals that it already holds are not measured again. `on_progress` gets the number measured
    in this call and the number that were missing. Raises `DealError` for a request that makes no
    deals and for a folder that is not this survey's.
    """
    if any(isinstance(strings, str) for strings in (objectives, rules, task_ids)):
        raise TypeError("objectives, rules and task_ids are lists of strings, not one string")
    if jobs < 1:
        raise ValueError(f"jobs must be 1 or more, not {jobs}")
    if jobs > 1 and scheduler is not None:
        raise ValueError("give jobs or a scheduler, not both")
    if samples is not None and not hidden:
        raise DealError(say("survey.samples-need-hidden"))
    if objectives and all(rows is None for rows in (missions, tasks, difficulties, task_ids)):
        tasks = [0]
    plan = Plan(
        rows=_rows(game, missions, tasks, tuple(tokens), difficulties, task_ids),
        players=tuple(sorted(set(players))),
        seed=seed,
        rules=tuple(sorted(set(map(str, rules)))),
        objectives=tuple(sorted({" ".join(sentence.split()) for sentence in objectives})),
        distress=distress,
        bot=installed_bot(samples) if hidden else None,
    )
    if deals < 1 or not plan.cells():
        raise DealError(say("survey.empty"))
    for row, count in plan.cells():  # a bad request must show before a folder is made for it
        plan.deal(DealKey(row, count, 0))
    with open_folder(Path(out), plan) as folder:
        _fill(folder, deals, jobs, scheduler, on_progress or (lambda done, missing: None))
        cells = tuple(_count(folder, row, count, deals) for row, count in plan.cells())
        write_whole(folder.path / TABLE, to_csv(cells).encode())
        if plots:
            from crew.cli.runs.survey.plots import draw

            draw(cells, folder.path)
    return cells


def _rows(
    game: GameName,
    missions: Iterable[int] | None,
    tasks: Iterable[int] | None,
    tokens: tuple[str, ...],
    difficulties: Iterable[int] | None,
    task_ids: Iterable[str] | None,
) -> tuple[Row, ...]:
    kinds = {"mission": missions, "tasks": tasks, "difficulty": difficulties, "task": task_ids}
    given = [say("survey.rows", axis=axis) for axis, rows in kinds.items() if rows is not None]
    if len(given) > 1:
        raise DealError(say("survey.two-kinds", first=given[0], second=given[1]))
    edition = edition_of(game)
    if not edition.task_cards and (difficulties is not None or task_ids is not None):
        raise DealError(say("survey.needs-deep-sea", rows=given[0]))
    if tasks is not None:
        return tuple(Row(game=game, tasks=count, tokens=tokens) for count in sorted(set(tasks)))
    if tokens and edition.task_cards:
        raise DealError(say("survey.no-tokens"))
    if tokens:
        raise DealError(say("survey.tokens-need-tasks"))
    if difficulties is not None:
        return tuple(Row(game=game, difficulty=total) for total in sorted(set(difficulties)))
    if task_ids is not None:
        return tuple(Row(game=game, task=name) for name in sorted(set(task_ids)))
    numbers = range(1, len(logbook(game)) + 1) if missions is None else sorted(set(missions))
    return tuple(Row(game=game, mission=number) for number in numbers)


def _gaps(folder: Folder, deals: int) -> Iterator[_Gap]:
    # Round by round over the cells, so that the pace so far tells the time left.
    for start in range(0, deals, folder.chunk):
        for row, players in folder.plan.cells():
            first = DealKey(row, players, start)
            if numbers := range(start + len(folder.read(first)), min(start + folder.chunk, deals)):
                yield _Gap(first, numbers)


def _fill(
    folder: Folder,
    deals: int,
    jobs: int,
    scheduler: str | None,
    report: Callable[[int, int], object],
) -> None:
    done, missing = 0, sum(len(gap.numbers) for gap in _gaps(folder, deals))
    if missing and folder.closed:
        raise folder.closed
    report(done, missing)
    if not missing:
        return
    ahead, behind = tee(_gaps(folder, deals))
    spots = (gap.first._replace(number=number) for gap in ahead for number in gap.numbers)
    with closing(spread(folder.plan.record, spots, jobs=jobs, scheduler=scheduler)) as records:
        for first, numbers in behind:
            chunk = folder.read(first)
            try:
                for record in islice(records, len(numbers)):
                    chunk.append(record)
                    done += 1
                    report(done, missing)
            finally:  # Ctrl-C keeps the part of the chunk that is done
                if chunk:
                    folder.write(first, chunk)


def _count(folder: Folder, row: Row, players: int, deals: int) -> Cell:
    names = folder.plan.measures()
    counts: Counter[tuple[str, str]] = Counter()
    for start in range(0, deals, folder.chunk):
        for line in folder.read(DealKey(row, players, start))[: deals - start]:
            record = json.loads(line)
            counts.update((name, record[name]) for name in names)
    if counts.total() != deals * len(names):
        raise InternalFault(f"{folder.path} changed during the survey; run it again")
    shares = {
        name: Share(
            won=counts[name, "winnable"] + counts[name, "won"],
            lost=counts[name, "unwinnable"] + counts[name, "lost"],
            undecided=counts[name, "unknown"],
        )
        for name in names
    }
    return Cell(
        row=row,
        players=players,
        deals=deals,
        random=shares["random"],
        best=shares["best"],
        distress=shares.get("distress"),
        hidden=shares.get("hidden"),
    )

"""The answer of `crew bench`."""

from collections.abc import Sequence
from itertools import starmap

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.runs.bench.timings import BenchReport, Timing, TimingSummary
from crew.cli.terminal.audits import engine_answer
from crew.cli.terminal.layout import WideOrNarrow, grid, plain, prose, section
from crew.model.language.message import Argument, Figure, Message, Verbatim, say
from crew.model.missions.editions import DEFAULT

_FIGURES = ("deals", "median", "p99", "worst", "rate", "unknown")


def bench_view(report: BenchReport) -> RenderableType:
    overall = [summary for summary in report.summaries if summary.group == "all"]
    deals = say("bench.deals", game=report.game, count=report.deals)
    seed = Verbatim(str(report.seed))
    first = [prose(say("bench.about", deals=deals, seed=seed, distress=report.distress), "bold")]
    if report.disagreements or sum(summary.unknown < summary.deals for summary in overall) > 1:
        count = len(report.disagreements)
        style = "bold red" if count else "bold green"
        first.append(prose(say("crosscheck.disagreements", count=count), style))
    times = section(say("bench.times"), _table(report.summaries))
    parts: list[RenderableType] = [Text(" ").join(first), times]
    parts += [_engine(summary, report.peak_memory[summary.engine]) for summary in overall]
    for deal in report.disagreements:
        answers = (prose(engine_answer(timing.engine, timing.verdict)) for timing in deal)
        parts.append(section(say("bench.disagreement"), *answers, *_dealing(deal[0])))
    return Group(*parts)


def _figure(value: float) -> Figure:
    return Figure(value, 0 if value >= 100 else 1 if value >= 10 else 2)


def _table(summaries: Sequence[TimingSummary]) -> RenderableType:
    titles = [say("bench.column", column=name) for name in _FIGURES]
    rows, lines = [], []
    for s in summaries:
        times = (_figure(1000 * seconds) for seconds in (s.median, s.p99, s.worst.seconds))
        rate, group = _figure(s.deals_per_second), say("bench.group", group=s.group)
        cells: list[Argument] = [s.deals, *times, rate, s.unknown]
        label = prose(group) if s.engine == summaries[0].engine else Text()
        rows.append([label, plain(s.engine), *map(prose, cells)])
        named = (say("bench.figure", title=t, figure=c) for t, c in zip(titles, cells, strict=True))
        lines.append(prose(say("bench.row", group=group, engine=Verbatim(s.engine), figures=named)))
    table = grid(rows, [Verbatim(""), say("bench.column", column="engine"), *titles])
    for column in table.columns[2:]:
        column.justify = "right"
    return WideOrNarrow(table, Group(*lines))


def _engine(summary: TimingSummary, peak: int | None) -> RenderableType:
    def stage(name: str, count: int) -> Message:
        part = say("percent", number=Figure(100 * count / summary.deals, 1))
        return say("bench.stage", stage=name, engine=Verbatim(name), count=count, part=part)

    worst = summary.worst
    time, verdict = _figure(1000 * worst.seconds), worst.verdict
    lines = [
        say("bench.stages", stages=starmap(stage, summary.stages.items())),
        say("bench.no-memory") if peak is None else say("bench.memory", mb=round(peak / 1e6)),
        *[say("bench.nodes", count=summary.nodes)] * bool(summary.nodes),
        say("bench.worst", time=time, verdict=verdict),
    ]
    title = say("bench.engine", engine=Verbatim(summary.engine))
    return section(title, *map(prose, lines), *_dealing(worst))


def _dealing(timing: Timing) -> list[Text]:
    game = "" if timing.game == DEFAULT.name else f" --game {timing.game}"
    command = (
        f"crew deal{game} --mission {timing.mission} --players {timing.players}"
        f" --seed {timing.seed}{' --owners' * timing.owners} --count {timing.number + 1}"
    )
    return [prose(say("bench.dealt-by")), plain(command)]

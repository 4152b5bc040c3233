"""The answer of `crew bench`."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.terminal.layout import WideOrNarrow, grid, plain, section
from crew.model.english import count_of
from crew.model.missions.editions import DEFAULT, edition_of
from crew.solver.runs.bench.timings import BenchReport, Timing, TimingSummary

_HEADER = ("", "engine", "deals", "median", "p99", "worst", "deals/s", "unknown")


def bench_view(report: BenchReport) -> RenderableType:
    overall = [summary for summary in report.summaries if summary.group == "all"]
    signal = ", with the distress signal allowed" if report.distress else ""
    edition = edition_of(report.game)
    noun = "deal" if edition == DEFAULT else f"{edition.short_title} deal"
    headline = plain(f"{count_of(report.deals, noun)} of seed {report.seed}{signal}.", "bold")
    if report.disagreements:
        headline += plain(f" {count_of(len(report.disagreements), 'disagreement')}.", "bold red")
    elif sum(summary.unknown < summary.deals for summary in overall) > 1:
        headline += plain(" No disagreement.", "bold green")
    parts: list[RenderableType] = [headline, section("Times in ms", _table(report.summaries))]
    parts += [_engine(summary, report.peak_memory[summary.engine]) for summary in overall]
    for deal in report.disagreements:
        answers = ", ".join(f"{timing.engine}: {timing.verdict}" for timing in deal)
        parts.append(section("Disagreement", plain(answers), _dealing(deal[0])))
    return Group(*parts)


def _figure(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def _table(summaries: Sequence[TimingSummary]) -> RenderableType:
    rows, lines = [], []
    for s in summaries:
        times = (_figure(1000 * seconds) for seconds in (s.median, s.p99, s.worst.seconds))
        cells = [f"{s.deals:,}", *times, _figure(s.deals_per_second), f"{s.unknown:,}"]
        group = s.group if s.engine == summaries[0].engine else ""
        rows.append([plain(cell) for cell in (group, s.engine, *cells)])
        named = ", ".join(map(" ".join, zip(_HEADER[2:], cells, strict=True)))
        lines.append(plain(f"{s.group}, {s.engine}: {named}"))
    table = grid(rows, _HEADER)
    for column in table.columns[2:]:
        column.justify = "right"
    return WideOrNarrow(table, Group(*lines))


def _engine(summary: TimingSummary, peak: int | None) -> RenderableType:
    stages = (f"{stage} {n:,} ({n / summary.deals:.1%})" for stage, n in summary.stages.items())
    worst = summary.worst
    lines = [
        f"Decided by: {', '.join(stages)}",
        f"Peak memory: {'not known' if peak is None else f'{peak / 1e6:.0f} MB'}",
        *([f"Nodes: {summary.nodes:,}"] if summary.nodes else []),
        f"Worst deal: {_figure(1000 * worst.seconds)} ms, {worst.verdict}, the last one of",
    ]
    return section(f"Engine {summary.engine}", *map(plain, lines), _dealing(worst))


def _dealing(timing: Timing) -> Text:
    game = "" if timing.game == DEFAULT.name else f" --game {timing.game}"
    return plain(
        f"crew deal{game} --mission {timing.mission} --players {timing.players}"
        f" --seed {timing.seed}{' --owners' * timing.owners} --count {timing.number + 1}"
    )

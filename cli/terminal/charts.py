"""Draws the alternatives of a choice as bars."""

from collections.abc import Iterator

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from crew.cli.report.records import Chart, Charts
from crew.cli.terminal.layout import plain, prose, section

_LONGEST_BAR, _SHORTEST_BAR = 30, 10


def charts_view(charts: Charts) -> Iterator[RenderableType]:
    for chart in charts.charts:
        yield section(chart.title, _Bars(chart), prose(chart.why))
    yield Text()
    yield plain(charts.note, "dim")


class _Bars:
    """The bars take the room that is left. Labels that leave too little go above them."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns, bars = self.chart.columns, self.chart.bars
        full, empty = "#." if options.ascii_only else "\N{FULL BLOCK}\N{MIDDLE DOT}"
        header = "".join(f"  {title}" for title in columns)
        room = options.max_width - len(header)
        indent = max(len(bar.label) for bar in bars) + 4
        if stacked := room - indent < _SHORTEST_BAR:
            indent = 2
        width = max(1, min(_LONGEST_BAR, room - indent))
        yield plain(" " * (indent + width) + header, "dim")
        for number, bar in enumerate(bars):
            mark, style = (" ", "") if number else (">", "bold")
            label = prose(f"{mark} {bar.label}".ljust(indent), style)
            if stacked:
                yield label
                label = Text(" " * indent)
            filled = int(bar.length * width)
            figures = (f.rjust(len(c) + 2) for f, c in zip(bar.figures, columns, strict=True))
            yield Text.assemble(
                label,
                (full * filled, "" if number else "green"),
                (empty * (width - filled), "dim"),
                ("".join(figures), style),
            )

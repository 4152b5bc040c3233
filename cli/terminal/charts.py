"""Draws the alternatives of a choice as bars."""

from collections.abc import Iterator

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from crew.cli.report.records import Chart, Charts
from crew.cli.terminal.layout import prose, section

_LONGEST_BAR, _SHORTEST_BAR = 30, 10


def charts_view(charts: Charts) -> Iterator[RenderableType]:
    for chart in charts.charts:
        yield section(chart.title, _Bars(chart), prose(chart.why))
    yield Text()
    yield prose(charts.note, "dim")


class _Bars:
    """The bars take the room that is left. Labels that leave too little go above them."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        bars = self.chart.bars
        full, empty = "#." if options.ascii_only else "\N{FULL BLOCK}\N{MIDDLE DOT}"
        header, labels = Text("  ") + prose(self.chart.column), [prose(bar.label) for bar in bars]
        room = options.max_width - header.cell_len
        indent = max(label.cell_len for label in labels) + 4
        if stacked := room - indent < _SHORTEST_BAR:
            indent = 2
        width = max(1, min(_LONGEST_BAR, room - indent))
        yield Text.assemble(" " * (indent + width), header, style="dim")
        for number, (bar, label) in enumerate(zip(bars, labels, strict=True)):
            mark, style = ("  ", "") if number else ("> ", "bold")
            row = Text.assemble(mark, label)
            row.stylize(style)
            if stacked:
                yield row
                row = Text()
            row.pad_right(indent - row.cell_len)
            filled = int(bar.length * width)
            row.append(full * filled, "" if number else "green")
            row.append(empty * (width - filled), "dim")
            figure = prose(bar.figure, style)
            figure.align("right", header.cell_len)
            yield row.append(figure)

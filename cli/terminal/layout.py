"""What every view is made of. All text goes through `plain` or `prose`, never markup."""

from collections.abc import Iterable, Sequence

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.measure import Measurement
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from crew.cli.output import harmless
from crew.model.cards import Card
from crew.model.language.message import Argument
from crew.model.language.render import spoken

# Mid tones, which show on both light and dark backgrounds.
SUIT_STYLES = {"P": "hot_pink", "B": "dodger_blue1", "G": "green3", "Y": "gold3", "R": "bold"}
TONE_STYLES = {"good": "bold green", "bad": "bold red", "unsure": "bold yellow", "plain": "bold"}
LEAST_TEXT = 24  # a column of sentences is hard to read if narrower


def plain(text: str, style: str = "") -> Text:
    """What is in no language: a name, a number or a sign."""
    return Text.assemble((harmless(text), style))


def prose(said: Argument, style: str = "", strong: str = "bold") -> Text:
    """A message in the screen's language, with its cards in their colours."""
    shown = Text()
    for kind, text in spoken().spans(said):
        own = SUIT_STYLES[text[0]] if kind == "card" else strong * (kind == "strong")
        shown.append(harmless(f"`{text}`" if kind == "code" else text), f"{style} {own}".strip())
    return shown


def cards(held: Iterable[Card]) -> Text:
    return Text(" ").join(Text.assemble((card, SUIT_STYLES.get(card[0], ""))) for card in held)


def grid(rows: Iterable[Sequence[RenderableType]], header: Sequence[Argument] = ()) -> Table:
    """Aligned columns with no rules. A cell that is too wide wraps; nothing is cut off."""
    table = Table.grid(padding=(0, 2, 0, 0))
    if header:
        table.add_row(*(prose(title, "dim") for title in header))
    for row in rows:
        table.add_row(*row)
    for column in table.columns:
        column.overflow = "fold"
    return table


def wrapping(table: Table, only: int) -> Table:
    """`table`, in which `only` that column gives way."""
    for column in table.columns:
        column.no_wrap = column is not table.columns[only]
    return table


def indented(*parts: RenderableType) -> Padding:
    return Padding(Group(*parts), (0, 0, 0, 2), expand=False)


def section(title: Argument, *parts: RenderableType) -> Group:
    return Group(Text(), prose(title, "bold"), indented(*parts))


class WideOrNarrow:
    """Draws `wide` if it fits without wrapping, and otherwise `narrow`.

    With `least`, that is what must fit, and `wide` may wrap.
    """

    def __init__(
        self, wide: RenderableType, narrow: RenderableType, *, least: RenderableType | None = None
    ) -> None:
        self.wide, self.narrow, self.least = wide, narrow, least or wide

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        needed = Measurement.get(console, options.update_width(10_000), self.least).maximum
        yield self.wide if needed <= options.max_width else self.narrow


def described(
    rows: Iterable[tuple[Sequence[Text], Text]], header: Sequence[Argument] = ()
) -> RenderableType:
    """Rows of short cells and a description, which moves under them if it would be squeezed."""
    rows = list(rows)
    wide = wrapping(grid(([*cells, text] for cells, text in rows), header), -1)
    narrow: list[RenderableType] = []
    for cells, text in rows:
        narrow += [Text("  ").join(cells), indented(text)]
    least = grid([*cells, text[:LEAST_TEXT]] for cells, text in rows)
    return WideOrNarrow(wide, Group(*narrow), least=least)


def show(*parts: RenderableType) -> None:
    """Print to standard output, without the spaces that rich pads lines with."""
    console = Console(markup=False, emoji=False, highlight=False)
    segments = []
    for line in console.render_lines(Group(*parts), pad=False):
        while line and not line[-1].text.strip():
            line.pop()
        if line:
            line[-1] = Segment(line[-1].text.rstrip(), line[-1].style)
        segments += [*line, Segment.line()]
    console.print(Segments(segments), end="")

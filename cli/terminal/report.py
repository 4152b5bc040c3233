"""Draws a report in the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.report.records import (
    TONES,
    Argument,
    Crew,
    Frame,
    Headline,
    Owners,
    Play,
    Report,
    SetupStep,
    TaskLabel,
    Topic,
)
from crew.cli.terminal.charts import charts_view
from crew.cli.terminal.layout import (
    TONE_STYLES,
    WideOrNarrow,
    cards,
    described,
    grid,
    plain,
    prose,
    section,
)
from crew.cli.terminal.tricks import finished_tricks, legend, open_trick
from crew.model.cards import SUITS, UNKNOWN

_MARKS = {"winnable": "yes", "unwinnable": "-", "unknown": "?"}


def report_view(report: Report) -> Group:
    return Group(*_parts(report))


def _parts(report: Report) -> Iterator[RenderableType]:
    names = report.crew.names
    yield headline_view(report.headline)
    if report.clash:
        yield _bullets(report.clash)
    yield from map(prose, (*report.remarks, *report.warnings, *report.hints))
    if report.about:
        yield plain(f"{report.about} ({report.effort})" if report.effort else report.about, "dim")
    if (choices := report.choices) and choices.groups:
        rows = ([plain(g.label, TONE_STYLES[g.tone]), cards(g.cards)] for g in choices.groups)
        yield section(choices.title, grid(rows))
    if report.charts:
        yield from charts_view(report.charts)
    if report.dealt:
        yield from _hands("Hands", report.crew, report.dealt)
    if report.rules:
        yield section("Rules", *map(prose, report.rules))
    if report.tasks:
        yield section("Tasks", _tasks(names, report.tasks))
    if report.owners:
        yield _owners(names, report.owners)
    if report.passes:
        yield section("Cards passed", *(_step(names, step) for step in report.passes))
    if report.played:
        yield from _play(names, report.played)
    yield from map(_topic, report.notes)
    if report.held and any(report.held.hands):
        yield from _hands("Still held", report.crew, report.held)
    if report.argument:
        yield _argument(report.argument)
    elif report.miss:
        # The page has room for both.
        yield _miss(names, report.miss)
    if (setup := report.setup) and setup.steps:
        yield section(setup.title, _numbered(_step(names, step) for step in setup.steps))
    if report.win:
        yield from _play(names, report.win)
    yield from map(_topic, report.topics)
    if report.footnote:
        yield Group(Text(), plain(report.footnote))


def headline_view(headline: Headline) -> Text:
    return Text.assemble((headline.verdict, TONE_STYLES[headline.tone]), prose(headline.detail))


def _topic(topic: Topic) -> Group:
    return section(
        topic.title,
        *[prose(topic.text)] * bool(topic.text),
        *[_bullets(topic.points)] * bool(topic.points),
    )


def _bullets(points: Iterable[str]) -> RenderableType:
    return grid([plain("-", "dim"), prose(point)] for point in points)


def _numbered(items: Iterable[RenderableType]) -> RenderableType:
    return grid([plain(f"{number}.", "dim"), item] for number, item in enumerate(items, 1))


def _argument(argument: Argument) -> Group:
    steps = [prose(step.text) for step in argument.steps]
    return section(argument.title, _numbered(steps) if len(steps) > 1 else steps[0])


def _hands(title: str, crew: Crew, frame: Frame) -> Iterator[RenderableType]:
    """The hands, with a column for each suit if there is room."""
    hands = [(plain(name), hand) for name, hand in zip(crew.names, frame.hands, strict=True)]
    suits = [
        suit for suit in SUITS + UNKNOWN if any(c[0] == suit for hand in frame.hands for c in hand)
    ]
    by_suit = grid(
        [name, *(cards(card for card in hand if card[0] == suit) for suit in suits)]
        for name, hand in hands
    )
    yield section(title, WideOrNarrow(by_suit, grid([name, cards(hand)] for name, hand in hands)))
    if crew.dummy is not None:
        rows = (
            [plain(label, "dim"), cards((each[depth] or "--").ljust(2) for each in frame.columns)]
            for depth, label in enumerate(("face up", "under it"))
        )
        yield section(f"{crew.names[crew.dummy]}'s columns", grid(rows))


def _spelled_out(rows: Sequence[tuple[list[Text], str]]) -> RenderableType:
    if any(text for _, text in rows):
        return described((cells, prose(text)) for cells, text in rows)
    return grid(cells for cells, _ in rows)


def _tasks(names: Sequence[str], tasks: Sequence[TaskLabel]) -> RenderableType:
    def owner(seat: int | None) -> Text:
        return plain("open", "dim") if seat is None else plain(names[seat])

    judged = any(task.outcome for task in tasks)
    return _spelled_out(
        [([prose(t.name), owner(t.owner), *[plain(t.outcome)] * judged], t.text) for t in tasks]
    )


def _step(names: Sequence[str], step: SetupStep) -> RenderableType:
    rows = [([plain(names[seat]), prose(name)], text) for seat, name, text in step.shares]
    return Group(prose(step.text), _spelled_out(rows)) if rows else prose(step.text)


def _owners(names: Sequence[str], owners: Owners) -> Group:
    def mark(verdict: str) -> Text:
        style = "dim" if verdict == "unwinnable" else TONE_STYLES[TONES[verdict]]
        return Text(_MARKS[verdict], style)

    wide = grid(([prose(row.task), *map(mark, row.verdicts)] for row in owners.tasks), ["", *names])
    narrow = described(([prose(row.task)], plain(row.words)) for row in owners.tasks)
    return section(owners.title, WideOrNarrow(wide, narrow), plain(owners.note, "dim"))


def _play(names: Sequence[str], play: Play) -> Iterator[RenderableType]:
    if tricks := finished_tricks(names, play):
        yield section(play.title, *tricks, *legend(play))
    if table := open_trick(names, play):
        yield section(
            f"On the table, trick {len(play.tricks)}", table, *legend(play) * (not tricks)
        )


def _miss(names: Sequence[str], miss: Play) -> Group:
    parts: list[RenderableType] = [prose(miss.preface)] if miss.tricks else []
    if miss.setup:
        parts.append(grid([plain("-", "dim"), _step(names, step)] for step in miss.setup))
    parts += finished_tricks(names, miss)
    if table := open_trick(names, miss):
        parts += [plain(f"Trick {len(miss.tricks)}:", "dim"), table]
    return section(miss.title, *parts, *legend(miss), prose(miss.ending))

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
    Said,
    SetupStep,
    TaskLabel,
    Topic,
)
from crew.cli.terminal.charts import charts_view
from crew.cli.terminal.layout import (
    LEAST_TEXT,
    TONE_STYLES,
    WideOrNarrow,
    cards,
    described,
    grid,
    indented,
    plain,
    prose,
    section,
    wrapping,
)
from crew.cli.terminal.tricks import finished_tricks, legend, open_trick
from crew.model.cards import SUITS, UNKNOWN
from crew.model.language.message import Seat, say


def report_view(report: Report) -> Group:
    return Group(*_parts(report))


def _parts(report: Report) -> Iterator[RenderableType]:
    names = report.crew.names
    yield headline_view(report.headline)
    if report.clash:
        yield _bullets(report.clash)
    yield from map(prose, (*report.remarks, *report.warnings, *report.hints))
    if report.about:
        yield prose(_about(report.about, report.effort), "dim")
    if (choices := report.choices) and choices.groups:
        rows = ([prose(g.label, TONE_STYLES[g.tone]), cards(g.cards)] for g in choices.groups)
        yield section(choices.title, grid(rows))
    if report.charts:
        yield from charts_view(report.charts)
    if report.dealt:
        played = bool(report.played and report.played.tricks)
        yield from _hands(say("title.hands", played=played), report.crew, report.dealt)
    if report.rules:
        yield section(say("title.rules"), *map(prose, report.rules))
    if report.tasks:
        yield section(say("title.tasks"), _tasks(names, report.tasks))
    if report.owners:
        yield _owners(names, report.owners)
    if report.passes:
        yield section(say("title.passed"), *(_step(names, step) for step in report.passes))
    if report.played:
        yield from _play(names, report.played)
    yield from map(_topic, report.notes)
    if report.held and any(report.held.hands):
        yield from _hands(say("title.held"), report.crew, report.held)
    elif report.argument and report.argument.tricks and any(report.argument.table.hands):
        yield from _hands(say("title.held-then"), report.crew, report.argument.table)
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
        yield Group(Text(), prose(report.footnote))


def headline_view(headline: Headline) -> Text:
    return prose(headline.said, strong=TONE_STYLES[headline.tone])


def _about(about: Said, effort: Said | None) -> Said:
    return say("about.with-time", about=about, time=effort) if effort else about


def _topic(topic: Topic) -> Group:
    return section(
        topic.title,
        *([prose(topic.text)] if topic.text else []),
        *[_bullets(topic.points)] * bool(topic.points),
    )


def _bullets(points: Iterable[Said]) -> RenderableType:
    return grid([plain("-", "dim"), prose(point)] for point in points)


def _numbered(items: Iterable[RenderableType]) -> RenderableType:
    return grid([plain(f"{number}.", "dim"), item] for number, item in enumerate(items, 1))


def _argument(argument: Argument) -> Group:
    steps = [prose(step.text) for step in argument.steps]
    return section(argument.title, _numbered(steps) if len(steps) > 1 else steps[0])


def _hands(title: Said, crew: Crew, frame: Frame) -> Iterator[RenderableType]:
    """The hands, with a column for each suit if there is room."""
    hands = [(prose(name), hand) for name, hand in zip(crew.names, frame.hands, strict=True)]
    suits = [
        suit for suit in SUITS + UNKNOWN if any(c[0] == suit for hand in frame.hands for c in hand)
    ]
    by_suit = grid(
        [name, *(cards(card for card in hand if card[0] == suit) for suit in suits)]
        for name, hand in hands
    )
    # The cards' letters are English, which only the other languages need to explain.
    letters = prose(say("table.letters"), "dim")
    either = WideOrNarrow(by_suit, grid([name, cards(hand)] for name, hand in hands))
    yield section(title, either, *[letters] * bool(letters))
    if crew.dummy is not None:
        columns = [
            (top, under) if top or under in frame.face_down else (under, None)
            for top, under in frame.columns
        ]
        rows = (
            [prose(label, "dim"), cards((each[depth] or "--").ljust(2) for each in columns)]
            for depth, label in enumerate((say("table.face-up"), say("table.under")))
        )
        yield section(say("title.columns", dummy=crew.names[crew.dummy]), grid(rows))


def _tasks(names: Sequence[Seat], tasks: Sequence[TaskLabel]) -> RenderableType:
    def cells(task: TaskLabel) -> list[Text]:
        owner = (
            prose(say("table.no-owner"), "dim") if task.owner is None else prose(names[task.owner])
        )
        return [owner, *[prose(task.outcome or "")] * any(each.outcome for each in tasks)]

    if tasks[0].card:
        return grid([prose(task.name), *cells(task)] for task in tasks)
    return described((cells(task), prose(task.name)) for task in tasks)


def _step(names: Sequence[Seat], step: SetupStep) -> RenderableType:
    rows = [([prose(names[seat])], prose(what)) for seat, what in step.shares]
    return Group(prose(step.text), described(rows)) if rows else prose(step.text)


def _owners(names: Sequence[Seat], owners: Owners) -> Group:
    def mark(verdict: str) -> Text:
        style = "dim" if verdict == "unwinnable" else TONE_STYLES[TONES[verdict]]
        return prose(say("draft.cell", verdict=verdict), style)

    def table(most: int | None = None) -> RenderableType:
        rows = ([prose(row.task)[:most], *map(mark, row.verdicts)] for row in owners.tasks)
        return wrapping(grid(rows, ["", *names]), 0)

    narrow = (Group(prose(row.task), indented(prose(row.words))) for row in owners.tasks)
    either = WideOrNarrow(table(), Group(*narrow), least=table(LEAST_TEXT))
    return section(owners.title, either, prose(owners.note, "dim"))


def _play(names: Sequence[Seat], play: Play) -> Iterator[RenderableType]:
    if tricks := finished_tricks(names, play):
        yield section(play.title, *tricks, *legend(play))
    if table := open_trick(names, play):
        title = say("title.on-the-table", trick=len(play.tricks))
        yield section(title, table, *legend(play) * (not tricks))


def _miss(names: Sequence[Seat], miss: Play) -> Group:
    parts: list[RenderableType] = [prose(miss.preface)] if miss.tricks and miss.preface else []
    if miss.setup:
        parts.append(grid([plain("-", "dim"), _step(names, step)] for step in miss.setup))
    parts += finished_tricks(names, miss)
    if table := open_trick(names, miss):
        parts += [prose(say("stage.trick", trick=len(miss.tricks)), "dim"), table]
    return section(miss.title, *parts, *legend(miss), prose(miss.ending or ""))

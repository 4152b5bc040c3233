"""Draws a report in the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.report.records import (
    TONES,
    Crew,
    Frame,
    Headline,
    Owners,
    Play,
    Report,
    SetupStep,
    TaskLabel,
    Topic,
    TrickRow,
)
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
from crew.model.cards import SUITS, Card
from crew.model.english import count_of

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
    if report.dealt:
        yield from _dealt(report.crew, report.dealt)
    if report.rules:
        yield section("Rules", *map(prose, report.rules))
    if report.tasks:
        yield section("Tasks", _tasks(names, report.tasks))
    if report.owners:
        yield _owners(names, report.owners)
    if report.played:
        yield from _play(names, report.played)
    yield from map(_topic, report.notes)
    if report.held and any(report.held.hands):
        yield section("Still held", grid(_held(names, report.held)))
    if (setup := report.setup) and setup.steps:
        steps = ([plain(f"{n}.", "dim"), _step(names, s)] for n, s in enumerate(setup.steps, 1))
        yield section(setup.title, grid(steps))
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


def _dealt(crew: Crew, frame: Frame) -> Iterator[RenderableType]:
    """The hands, with a column for each suit if there is room."""
    hands = [(plain(name), hand) for name, hand in zip(crew.names, frame.hands, strict=True)]
    suits = [suit for suit in SUITS if any(c[0] == suit for hand in frame.hands for c in hand)]
    by_suit = grid(
        [name, *(cards(card for card in hand if card[0] == suit) for suit in suits)]
        for name, hand in hands
    )
    yield section("Hands", WideOrNarrow(by_suit, grid([name, cards(hand)] for name, hand in hands)))
    if crew.dummy is not None:
        rows = (
            [plain(label, "dim"), cards(column[depth] or "--" for column in frame.columns)]
            for depth, label in enumerate(("face up", "under it"))
        )
        yield section(f"{crew.names[crew.dummy]}'s columns", grid(rows))


def _held(names: Sequence[str], frame: Frame) -> Iterator[list[Text]]:
    for name, hand in zip(names, frame.hands, strict=True):
        if hand:
            yield [plain(name), cards(card for card in hand if card not in frame.face_down)]
        if hidden := [card for card in hand if card in frame.face_down]:
            yield [plain("face down", "dim"), cards(hidden)]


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
    """The finished tricks, with a column for each seat if there is room; then the open one."""

    def marked(card: Card) -> str:
        return f"({card})" if card in play.past else card

    def cell(trick: TrickRow, seat: int) -> Text:
        card, wins = trick.cards[(seat - trick.leader) % len(names)], seat == trick.winner
        shown = prose(marked(card) + "*" * wins, "bold" * wins)
        return Text.assemble(">" if seat == trick.leader else " ", shown)

    wide: list[list[RenderableType]] = []
    narrow: list[list[RenderableType]] = []
    for number, trick in enumerate(play.tricks, 1):
        if trick.winner is None:
            break
        label, winner = plain(f"{number:2}", "dim"), names[trick.winner]
        done = ", ".join(play.tasks[task].name for task in trick.done)
        seats = (cell(trick, seat) for seat in range(len(names)))
        wide.append([label, *seats, plain(winner), prose(done)])
        lead = Text.assemble(plain(names[trick.leader]), " leads ", cards(map(marked, trick.cards)))
        outcome = f"{winner} wins" + (f"; done: {done}" if done else "")
        narrow.append([label, Group(lead, prose(outcome))])
    if wide:
        header = ["", *(f" {name}" for name in names), "Winner", "Task done" if play.tasks else ""]
        table = Group(grid(wide, header), plain("> leads, * wins", "dim"))
        note = plain(f"{count_of(len(play.past), 'card')} had been played, shown in ( ).", "dim")
        yield section(play.title, WideOrNarrow(table, grid(narrow)), *[note] * bool(play.past))
    for trick in play.tricks[len(wide) :]:
        turns = enumerate(trick.cards, trick.leader)
        rows = ([plain(names[seat % len(names)]), prose(card)] for seat, card in turns)
        yield section(f"On the table, trick {len(play.tricks)}", grid(rows))

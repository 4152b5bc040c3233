"""A line of play, frame by frame: the deal, the set-up, and each card played or shown."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from crew.cli.report import story
from crew.cli.report.records import TONES, Frame, Marks, Play, Said, Shown, TaskLabel, TrickRow
from crew.model.answers import Ruling
from crew.model.cards import UNKNOWN, Card
from crew.model.deal import Deal
from crew.model.events import Drawn, Passed, Played
from crew.model.hidden.knowledge import Knowledge, knowledge_of
from crew.model.language.message import Message, say, together
from crew.model.missions.objectives import Demand
from crew.model.missions.task_cards import task_name
from crew.model.referee.setup import with_setup
from crew.model.scenes import Scene, scenes
from crew.model.setup import Communication, Setup, Task

if TYPE_CHECKING:
    from crew.solver.analysis.answers import Blunder


def dealt(deal: Deal) -> Frame:
    return played(deal, None).frames[0]._replace(labels=())


def played(
    deal: Deal, ruling: Ruling | None, blunder: Blunder | None = None, marks: Marks | None = None
) -> Play:
    """The game as far as `deal` states it. Without a `ruling`, no card has been played."""
    line = play(say("title.played"), deal, deal.setup, ruling, 0, blunder=blunder, marks=marks)
    faults = (number for number, frame in enumerate(line.frames) if frame.blunder)
    return line._replace(start=next(faults, len(line.frames) - 1))


def play(
    title: Said,
    deal: Deal,
    setup: Setup,
    ruling: Ruling | None,
    shown: int,
    *,
    blunder: Blunder | None = None,
    marks: Marks | None = None,
    waived: Collection[Demand] = (),
) -> Play:
    """The cards of `ruling`, played under `setup`. It opens when `shown` cards have fallen.

    `waived` are the demands that `ruling` does not judge.
    """
    marks = marks or Marks()
    first, *rest = _frames(_knowledge(deal, setup, ruling), ruling, blunder, marks)
    *setting_up, ready = (
        frame._replace(labels=_in_force(frame.labels, waived))
        for frame in story.setup_frames(deal, setup, first)
    )
    frames = [
        *setting_up,
        ready._replace(labels=()),
        *(f._replace(roles=ready.roles) for f in rest),
    ]
    frames[-1] = _last_frame(frames[-1], ruling)
    tricks = list(_trick_rows(deal, ruling, frames)) if ruling else []
    steps, start = list(story.setup_steps(deal, setup)), _frame_of(frames, shown)
    return Play(title, steps, ready.labels, tricks, frames, start, marks=marks)


def _knowledge(deal: Deal, setup: Setup, ruling: Ruling | None) -> Knowledge:
    """With every card known the play tells nothing more, and may be another than the deal's."""
    if deal.hidden:
        return knowledge_of(deal)
    draws = setup.draws if ruling and ruling.trick > 1 else ()
    fresh = replace(deal, played=(), communications=())
    return knowledge_of(with_setup(fresh, replace(setup, draws=draws)))


def _frames(
    fits: Knowledge, ruling: Ruling | None, blunder: Blunder | None, marks: Marks
) -> Iterator[Frame]:
    deal, fault = fits.known, None
    for scene in scenes(fits, ruling):
        frame = _frame(scene)
        match scene.event:
            case Played(cards) if ruling:
                now = blunder if blunder and blunder.card in cards else None
                frame, fault = _card_frame(deal, scene, frame, ruling, now, marks), fault or now
            case Communication() as shown:
                label = say("stage.before-trick", trick=shown.trick)
                frame = frame._replace(label=label, text=story.showing(deal, shown))
            case Passed() if deal.signal:
                signal = deal.signal
                frame = _passing(deal, frame, "signal", signal.cards, signal.step)
            case Drawn():
                frame = _passing(deal, frame, "draw", deal.draws, 1)
            case _:
                text = say("play.dealt", hidden=deal.hidden, leader=deal.player(deal.commander))
                frame = frame._replace(label=say("stage.deal"), text=text)
        yield frame._replace(blunder=fault.card) if fault else frame


def _frame(scene: Scene) -> Frame:
    return Frame(
        say("stage.trick", trick=scene.trick),
        None,
        scene.hands,
        scene.columns,
        scene.face_down,
        scene.won,
        scene.tasks,
        scene.table,
        seat=scene.seat,
        leader=scene.leader,
        winner=scene.winner,
        fallen=scene.fallen,
        shown=[Shown(each.seat, each.card, each.mark) for each in scene.shown],
    )


def _card_frame(
    deal: Deal, scene: Scene, frame: Frame, ruling: Ruling, blunder: Blunder | None, marks: Marks
) -> Frame:
    """For one card, or a whole pile."""
    assert isinstance(scene.event, Played)
    cards, seat, leader = scene.event.cards, scene.seat or 0, scene.leader or 0
    if scene.event.winner is not None:
        said: list[Said] = [say("play.pile", leader=deal.player(leader), cards=cards)]
        frame = frame._replace(pile=cards)
    else:
        player = deal.player(seat)
        said = [say("play.leads" if seat == leader else "play.plays", player=player, card=cards[0])]
    if blunder:
        said += [say("play.blunder", card=blunder.card), story.kept_winnable(blunder)]
        frame = frame._replace(tone="bad", instead=blunder.instead)
    else:
        said += [mark.words for mark in marks.cards if mark.card in cards]
    if scene.winner is not None:
        said.append(say("play.wins", player=deal.player(scene.winner)))
        said += _tasks_done(deal, [deal.tasks[task] for task in ruling.done[scene.trick - 1]])
    return frame._replace(text=together(*said))


def _tasks_done(deal: Deal, done: Sequence[Task]) -> Iterator[Message]:
    """A task can be done in a trick that its owner does not win."""
    for seat in dict.fromkeys(task.owner or 0 for task in done):
        tasks = [task_name(task) for task in done if task.owner == seat]
        yield say("play.done", player=deal.player(seat), tasks=tasks)


def _passing(deal: Deal, frame: Frame, stage: str, cards: Sequence[Card], step: int) -> Frame:
    players = story.crew_of(deal).names
    takers = [players[(seat + step) % deal.seats] for seat in range(deal.seats)]
    passes = (
        say(
            f"play.{stage}",
            giver=giver,
            card=say("name.a-card") if card == UNKNOWN else card,
            taker=taker,
        )
        for giver, card, taker in zip(players, cards, takers, strict=True)
    )
    return frame._replace(label=say(f"stage.{stage}"), text=together(*passes), moved=cards)


def _in_force(labels: Sequence[TaskLabel], waived: Collection[Demand]) -> list[TaskLabel]:
    """A line may give a waived task away, and its mark would still say "open"."""
    return [
        label._replace(
            judged=Demand("task", number) not in waived,
            token=None if Demand("token", number) in waived else label.token,
        )
        for number, label in enumerate(labels)
    ]


def _last_frame(end: Frame, ruling: Ruling | None) -> Frame:
    """`end`, with how the game was decided, if it was."""
    if not ruling or ruling.status == "open":
        return end
    return end._replace(
        text=together(end.text, ruling.reason),
        tone=TONES[ruling.status],
        tasks=[task.state for task in ruling.tasks] or end.tasks,
    )


def _trick_rows(deal: Deal, ruling: Ruling, frames: Sequence[Frame]) -> Iterator[TrickRow]:
    for number, (trick, done) in enumerate(zip(ruling.tricks, ruling.done, strict=True), 1):
        end, best = _frame_of(frames, number * deal.seats), trick.winning_card
        yield TrickRow(end, trick.leader, trick.cards, trick.winner, best, done, trick.pile)
    if ruling.on_table:
        leader = ruling.tricks[-1].winner if ruling.tricks else deal.commander
        yield TrickRow(_frame_of(frames, len(ruling.cards)), leader, ruling.on_table)


def _frame_of(frames: Sequence[Frame], fallen: int) -> int:
    """The first frame by which so many cards have been played, or all of them."""
    fallen = min(fallen, frames[-1].fallen)
    return next(number for number, frame in enumerate(frames) if frame.fallen >= fallen)


def under_way(line: Play) -> bool:
    """Whether a card has left the hand that it was dealt to."""
    return any(frame.fallen or frame.moved for frame in line.frames)


def past(deal: Deal, line: Play) -> Sequence[Card]:
    """The cards of `line` that the deal states as played."""
    return deal.played[: len(line.tricks) * deal.seats]


def with_former_owners(line: Play, tasks: Sequence[Task]) -> Play:
    """Marks each task that `line` gives to another owner than `tasks` do."""

    def marked(labels: Sequence[TaskLabel]) -> list[TaskLabel]:
        return [
            label._replace(former=task.owner)
            if None not in (label.owner, task.owner) and label.owner != task.owner
            else label
            for label, task in zip(labels, tasks, strict=False)
        ]

    frames = [frame._replace(labels=marked(frame.labels)) for frame in line.frames]
    return line._replace(tasks=marked(line.tasks), frames=frames)

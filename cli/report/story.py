"""The story of a game: who plays, the rules, the set-up, and the cards one by one."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from crew.cli.report.records import (
    TONES,
    Crew,
    Frame,
    Marks,
    Play,
    SetupStep,
    Share,
    TaskLabel,
    Topic,
    TrickRow,
)
from crew.cli.report.shown import showing, with_shown
from crew.model.answers import Ruling
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.english import count_of, listing, sentence
from crew.model.game import Game
from crew.model.goals import demands_of
from crew.model.missions.editions import DEFAULT, Edition
from crew.model.missions.objectives import Demand
from crew.model.missions.task_cards import cards_by_id
from crew.model.position import Position
from crew.model.referee.setup import with_setup
from crew.model.setup import READINGS, Setup, Signal, Task
from crew.model.wording import ASSUMED_HEADING, ASSUMED_NOTE, assumed_tricks, demand_words
from crew.solver.analysis.answers import Blunder

_CHOICE = "The choice"
_ALLOCATING = {
    "draft": "Draft the tasks:",
    "decision": "The commander gives all the tasks to one player:",
    "distribution": "The commander shares the tasks out:",
    "draft-with-passing": "Draft the tasks:",
    "hardest-first": "Draft the tasks; the captain begins with a hardest one:",
    "without-captain": "Draft the tasks, without the captain:",
    "one-seat": "One player takes all the tasks:",
    "two-seats": "Two players share the tasks:",
    "free": "Share the tasks out:",
}


def as_sentence(deal: Deal, clause: str) -> str:
    """A name at the start keeps its spelling."""
    return f"{clause}." if clause.startswith(deal.names) else sentence(clause)


def heading(edition: Edition, mission: str) -> str:
    return mission.capitalize() if edition == DEFAULT else f"{edition.short_title}, {mission}"


def about(deal: Deal) -> str:
    edition = deal.edition
    mission = f"mission {deal.mission}" if deal.mission else count_of(len(deal.tasks), "task")
    players = f"2 players and {edition.dummy}" if deal.covers else f"{deal.seats} players"
    commander = f"{edition.commander} {deal.name(deal.commander)}"
    return f"{heading(edition, mission)}, {players}, {commander}"


def terms_of(edition: Edition) -> dict[str, str]:
    return {"commander": edition.commander, "rocket": edition.rocket}


def crew_of(deal: Deal) -> Crew:
    names = [deal.name(seat) for seat in range(deal.seats)]
    return Crew(names, deal.commander, deal.jarvis, terms_of(deal.edition))


def decider(deal: Deal, seat: int) -> str:
    """Who chooses for `seat`: the commander plays JARVIS's cards."""
    return deal.name(deal.commander if seat == deal.jarvis else seat)


def rules(deal: Deal) -> list[str]:
    """The special rule, house rules and other readings that are in force."""
    demands = (d for d in demands_of(deal) if d.kind in ("special", "objective"))
    sentences = [as_sentence(deal, demand_words(deal, demand)) for demand in demands]
    return sentences + [f"{rule}: {READINGS[rule]}." for rule in deal.rules]


def task_label(task: Task) -> TaskLabel:
    mark = task.token or task.prediction
    name = task.name if mark is None else f"{task.name} [{mark}]"
    if not task.id:
        return TaskLabel(task.owner, name, task.card, task.token)
    guess = "" if task.prediction is None else f": {task.prediction}"
    return TaskLabel(task.owner, name, text=cards_by_id()[task.id].text + guess)


def task_labels(tasks: Sequence[Task]) -> list[TaskLabel]:
    return list(map(task_label, tasks))


def judged_tasks(deal: Deal, ruling: Ruling | None) -> list[TaskLabel]:
    labels = task_labels(deal.tasks)
    for number, task in enumerate(ruling.tasks if ruling else ()):
        if task.trick is not None:
            labels[number] = labels[number]._replace(outcome=f"{task.state} {when(task.trick)}")
    return labels


def when(trick: int) -> str:
    return f"in trick {trick}" if trick else "before the first card"


def notes(deal: Deal, ruling: Ruling | None) -> Iterator[Topic]:
    if ruling and ruling.communications:
        shown = [
            f"Before trick {each.trick}, {showing(deal, each)}" for each in ruling.communications
        ]
        yield Topic("Communication", points=shown)
    if tricks := assumed_tricks(deal):
        yield Topic(ASSUMED_HEADING.capitalize(), sentence(ASSUMED_NOTE), tricks)


def setup_steps(deal: Deal, setup: Setup) -> Iterator[SetupStep]:
    """In the order in which the table would do them."""
    yield from (step for _, step, _ in _setting_up(deal, setup))
    yield from passing_steps(deal, setup)


def _setting_up(deal: Deal, setup: Setup) -> Iterator[tuple[str, SetupStep, list[Task]]]:
    """Each step before the signal, with a label and the tasks as it leaves them."""
    pairs = list(zip(deal.tasks, setup.tasks, strict=True))
    tasks = [replace(stated, token=task.token) for stated, task in pairs]
    if changed := [stated for stated, task in pairs if stated.token != task.token]:
        source, target = task_labels(sorted(changed, key=lambda task: task.token is None))
        if target.token:
            text = f"Swap the tokens of {source.name} and {target.name}."
        else:
            text = f"Move token {source.token} from {source.card} to {target.card}."
        yield "The tokens", SetupStep(text), tasks[:]
    if setup.roles:
        chosen = [deal.name(seat) for seat in setup.roles]
        yield _CHOICE, SetupStep(as_sentence(deal, deal.special.words(chosen))), tasks[:]
    owners = [task.owner for task in setup.tasks]
    if handover := setup.handover:
        owners[handover.task] = handover.giver
    tasks = [replace(task, owner=owner) for task, owner in zip(tasks, owners, strict=True)]
    if (allocation := _allocation(deal, setup, owners)).shares:
        yield "The tasks", allocation, tasks[:]
    if handover:
        given, giver = task_label(setup.tasks[handover.task]), deal.name(handover.giver)
        tasks[handover.task] = replace(tasks[handover.task], owner=given.owner)
        text = f"{giver} hands {given.name} over to {deal.name(given.owner or 0)}."
        yield "The hand-over", SetupStep(text), tasks[:]
    for number, (stated, task) in enumerate(pairs):
        if task.prediction is not None and task.prediction != stated.prediction:
            tricks, tasks[number] = count_of(task.prediction, "trick"), task
            text = f"{deal.name(task.owner or 0)} predicts {tricks} for {task.id}."
            yield "A prediction", SetupStep(text), tasks[:]


def setup_frames(deal: Deal, setup: Setup, first: Frame) -> list[Frame]:
    """`first`, which is the deal, and a frame for each step that changes what is on the table."""
    frames = [first._replace(labels=task_labels(deal.tasks))]
    for label, step, tasks in _setting_up(deal, setup):
        before = frames[-1]
        labels, changed = list(before.labels), []
        for number, (old, new) in enumerate(zip(before.labels, task_labels(tasks), strict=True)):
            if new != old._replace(former=None):
                former = old.former if old.owner == new.owner else old.owner
                labels[number] = new._replace(former=former)
                changed.append(number)
        if changed or label == _CHOICE:
            roles = setup.roles if label == _CHOICE else before.roles
            text = _in_one_line(deal, step, labels)
            frames.append(
                first._replace(label=label, text=text, labels=labels, changed=changed, roles=roles)
            )
    return frames


def _in_one_line(deal: Deal, step: SetupStep, labels: Sequence[TaskLabel]) -> str:
    """The table shows what each task card asks, so its id is left out."""
    if not deal.edition.task_cards:
        takes = [f"{deal.name(share.seat)} takes {share.name}" for share in step.shares]
        return f"{step.text} {'; '.join(takes)}." if takes else step.text
    if counts := Counter(share.seat for share in step.shares):
        takes = [f"{deal.name(seat)} takes {count_of(n, 'task')}" for seat, n in counts.items()]
        return f"{step.text} {'; '.join(takes)}."
    text = step.text
    for task, label in zip(deal.tasks, labels, strict=True):
        words = f'"{cards_by_id()[task.id].text}"' if task.id else label.name
        text = text.replace(f" {label.name} over", f" {words} over")
        text = text.replace(f" for {task.name}.", f" for {words}.")
    return text


def finished_frames(
    deal: Deal, setting_up: Sequence[Frame], rest: Sequence[Frame], ruling: Ruling | None
) -> list[Frame]:
    """The frames of a line, with the chosen players, the cards shown and how it was decided."""
    ready = setting_up[-1]
    frames = [*setting_up[:-1], ready._replace(labels=())]
    frames += [frame._replace(roles=ready.roles) for frame in rest]
    frames = list(with_shown(deal, frames, ruling.communications if ruling else ()))
    return [*frames[:-1], _last_frame(deal, frames[-1], ruling)]


def frame_of(frames: Sequence[Frame], fallen: int) -> int:
    """The first frame by which so many cards have been played, or all of them."""
    fallen = min(fallen, frames[-1].fallen)
    return next(number for number, frame in enumerate(frames) if frame.fallen >= fallen)


def under_way(line: Play) -> bool:
    """Whether a card has left the hand that it was dealt to."""
    return any(frame.fallen or frame.moved for frame in line.frames)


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


def passing_steps(deal: Deal, setup: Setup) -> Iterator[SetupStep]:
    if signal := setup.distress:
        title = f"Distress signal, to the {signal.direction}:"
        yield SetupStep(title, _passes(deal, signal.cards, signal.step))
    if setup.draws:
        needed = "the draw" if setup.draws == deal.draws else "this line needs the draw"
        yield SetupStep(f"After trick 1, {needed}:", _passes(deal, setup.draws, 1))


def _allocation(deal: Deal, setup: Setup, owners: Sequence[int | None]) -> SetupStep:
    """The seats in the order of the draft. `owners` are those before any hand-over."""
    shares = []
    for turn in range(deal.seats):
        seat = (deal.commander + turn) % deal.seats
        taken = [task for task, owner in zip(setup.tasks, owners, strict=True) if owner == seat]
        if deal.edition.task_cards:
            shares += [Share(seat, task.id, task_label(task).text) for task in taken]
        elif taken:
            shares.append(Share(seat, ", ".join(label.name for label in task_labels(taken))))
    if owners == [task.owner for task in deal.tasks]:
        return SetupStep("The tasks, as stated:", shares)
    return SetupStep(_ALLOCATING[deal.logbook_page.allocation], shares)


def _passes(deal: Deal, cards: Sequence[Card], step: int) -> list[Share]:
    return [
        Share(seat, f"{card} to {deal.name((seat + step) % deal.seats)}")
        for seat, card in enumerate(cards)
    ]


def dealt(deal: Deal) -> Frame:
    text = f"The hands as dealt. {deal.name(deal.commander)} leads."
    return _frame("The deal", text, Position(deal, Setup()), ["open"] * len(deal.tasks))


def stated_so_far(deal: Deal) -> Setup:
    """As much of the set-up as `deal` states."""
    signal = deal.distress if isinstance(deal.distress, Signal) else None
    return Setup(deal.tasks, roles=deal.roles, distress=signal, draws=deal.draws)


def played(
    deal: Deal, ruling: Ruling | None, blunder: Blunder | None = None, marks: Marks | None = None
) -> Play:
    """The game as far as `deal` states it. Without a `ruling`, no card has been played."""
    shown = blunder.index + 1 if blunder else len(deal.played)
    line = play("Played", deal, stated_so_far(deal), ruling, shown, blunder=blunder, marks=marks)
    return line if blunder else line._replace(start=len(line.frames) - 1)


def past(deal: Deal, line: Play) -> Sequence[Card]:
    """The cards of `line` that the deal states as played."""
    return deal.played[: len(line.tricks) * deal.seats]


def play(
    title: str,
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
    setting_up, rest = setup_frames(deal, setup, dealt(deal)), []
    setting_up = [frame._replace(labels=_in_force(frame.labels, waived)) for frame in setting_up]
    if signal := setup.distress:
        passed = _frame("Distress signal", "", Position(deal, setup), setting_up[0].tasks)
        rest.append(passing_frame(deal, passed, signal.cards, signal.step))
    if ruling and ruling.cards:
        rest += _card_frames(deal, setup, ruling, blunder, marks, waived)
    frames = finished_frames(deal, setting_up, rest, ruling)
    tricks = list(_trick_rows(deal, ruling, frames)) if ruling else []
    steps, start = list(setup_steps(deal, setup)), frame_of(frames, shown)
    return Play(title, steps, setting_up[-1].labels, tricks, frames, start, marks=marks)


def _in_force(labels: Sequence[TaskLabel], waived: Collection[Demand]) -> list[TaskLabel]:
    """A line may give a waived task away, and its mark would still say "open"."""
    return [
        label._replace(
            judged=Demand("task", number) not in waived,
            token=None if Demand("token", number) in waived else label.token,
        )
        for number, label in enumerate(labels)
    ]


def _last_frame(deal: Deal, end: Frame, ruling: Ruling | None) -> Frame:
    """`end`, with how the game was decided, if it was."""
    if not ruling or ruling.status == "open":
        return end
    return end._replace(
        text=f"{end.text} {as_sentence(deal, ruling.reason)}",
        tone=TONES[ruling.status],
        tasks=[task.state for task in ruling.tasks] or end.tasks,
    )


def _trick_rows(deal: Deal, ruling: Ruling, frames: Sequence[Frame]) -> Iterator[TrickRow]:
    for number, (trick, done) in enumerate(zip(ruling.tricks, ruling.done, strict=True), 1):
        end = frame_of(frames, number * deal.seats)
        yield TrickRow(end, trick.leader, trick.cards, trick.winner, trick.winning_card, done)
    if ruling.on_table:
        leader = ruling.tricks[-1].winner if ruling.tricks else deal.commander
        yield TrickRow(frame_of(frames, len(ruling.cards)), leader, ruling.on_table)


def _card_frames(
    deal: Deal,
    setup: Setup,
    ruling: Ruling,
    blunder: Blunder | None,
    marks: Marks,
    waived: Collection[Demand],
) -> Iterator[Frame]:
    fresh = replace(deal, played=(), communications=())
    # A game draws the moment that trick 1 ends, but the draw gets a frame of its own.
    game = Game.opening(with_setup(fresh, replace(setup, draws=())), waived=waived)
    asides = {mark.card: f" {mark.words}" for mark in marks.cards}
    for index, card in enumerate(ruling.cards):
        fault = blunder if blunder and blunder.index == index else None
        frame = _play_card(game, card, ruling, fault, asides.get(card, ""))
        yield frame._replace(blunder=blunder.card) if blunder and index >= blunder.index else frame
        if setup.draws and index + 1 == deal.seats and ruling.trick > 1:
            game = Game.opening(with_setup(fresh, setup), waived=waived)
            game.play_all(ruling.cards[: deal.seats])
            drawn = _frame("The draw", "", game.position, [task.state for task in game.tasks])
            yield passing_frame(deal, drawn, setup.draws, 1)


def _play_card(
    game: Game, card: Card, ruling: Ruling, blunder: Blunder | None, aside: str
) -> Frame:
    deal, position = game.deal, game.position
    seat, leader, number = position.seat, position.leader, len(position.tricks) + 1
    table: list[Card | None] = [None] * deal.seats
    for turn, each in enumerate((*position.trick, card)):
        table[(leader + turn) % deal.seats] = each
    game.play(card)
    text = f"{deal.name(seat)} {'leads' if seat == leader else 'plays'} {card}"
    text += f": the blunder. {kept_winnable(blunder)}" if blunder else f".{aside}"
    winner = None if position.trick else position.leader
    if winner is not None:
        done = [game.setup.tasks[task] for task in ruling.done[number - 1]]
        text += f" {trick_won(deal, winner, done)}"
    frame = _frame(f"Trick {number}", text, position, [task.state for task in game.tasks])
    frame = frame._replace(table=table, seat=seat, leader=leader, winner=winner)
    return frame._replace(tone="bad", instead=blunder.instead) if blunder else frame


def kept_winnable(blunder: Blunder) -> str:
    if not blunder.instead:
        return "Which card would have kept it winnable depends on the unknown cards."
    return f"{listing(blunder.instead, 'or')} would have kept it winnable."


def trick_won(deal: Deal, winner: int, done: Sequence[Task]) -> str:
    """A task can be done in a trick that its owner does not win."""
    tasks: dict[int, list[str]] = {}
    for label in task_labels(done):
        tasks.setdefault(label.owner or 0, []).append(label.card or f'"{label.text}"')
    own = f" and completes {listing(tasks.pop(winner))}" if winner in tasks else ""
    others = (f" {deal.name(seat)} completes {listing(names)}." for seat, names in tasks.items())
    return f"{deal.name(winner)} wins the trick{own}.{''.join(others)}"


def passing_frame(deal: Deal, frame: Frame, cards: Sequence[Card], step: int) -> Frame:
    passes = (f"{deal.name(seat)} passes {what}" for seat, what, _ in _passes(deal, cards, step))
    return frame._replace(text=f"{listing(passes)}.", moved=cards)


def _frame(label: str, text: str, position: Position, tasks: Sequence[str]) -> Frame:
    seats = range(position.deal.seats)
    return Frame(
        label,
        text,
        hands=[position.hand(seat) for seat in seats],
        columns=position.columns,
        face_down=position.face_down,
        won=[sum(trick.winner == seat for trick in position.tricks) for seat in seats],
        tasks=tasks,
        table=[None for _ in seats],
        fallen=len(position.tricks) * len(seats) + len(position.trick),
    )

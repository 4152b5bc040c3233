"""The story of a game up to its first card: who plays, the rules and the set-up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from crew.cli.report.records import Crew, Frame, Portion, SetupStep, TaskLabel, Topic
from crew.model import terms
from crew.model.answers import Ruling
from crew.model.cards import CHALLENGE_DECK, UNKNOWN, Card, card_set
from crew.model.deal import Deal
from crew.model.demands import demanded
from crew.model.goals import demands_of
from crew.model.language.message import Message, Seat, say, together
from crew.model.missions.editions import Edition
from crew.model.missions.objectives import Demand
from crew.model.missions.task_cards import task_name, task_words
from crew.model.premises import ASSUMED_HEADING, ASSUMED_NOTE, PILE_NOTE, assumed_tricks
from crew.model.setup import READINGS, Communication, Setup, Task

if TYPE_CHECKING:
    from crew.solver.analysis.answers import Blunder


class _Stage(NamedTuple):
    """A step of the set-up, with the tasks as it leaves them."""

    label: Message
    step: SetupStep
    tasks: list[Task]
    roles: Sequence[int] = ()


def about(deal: Deal) -> Message:
    edition = deal.edition
    parts = [say("about.deep-sea")] * edition.task_cards
    if deal.mission:
        parts.append(say("about.mission", number=deal.mission, timed=deal.timed))
    else:
        parts.append(terms.tasks(len(deal.tasks)))
    if deal.covers:
        parts.append(say("about.two-players", dummy=edition.dummy_name))
    else:
        parts.append(say("about.players", count=deal.seats))
    parts += [say("about.challenge")] * (deal.deck == card_set(CHALLENGE_DECK))
    commander = deal.player(deal.commander)
    parts.append(say("about.commander", title=edition.commander_term, player=commander))
    return say("about.all", parts=parts)


def terms_of(edition: Edition) -> dict[str, str]:
    return {"commander": edition.commander, "rocket": edition.rocket}


def crew_of(deal: Deal) -> Crew:
    names = [deal.player(seat) for seat in range(deal.seats)]
    return Crew(names, deal.commander, deal.jarvis, terms_of(deal.edition), rules(deal))


def decider(deal: Deal, seat: int) -> Seat:
    """Who chooses for `seat`: the commander plays JARVIS's cards."""
    return deal.player(deal.commander if seat == deal.jarvis else seat)


def rules(deal: Deal, but: Collection[Demand] = ()) -> list[Message]:
    """The special rule, house rules and other readings that are in force."""
    demands = (d for d in demands_of(deal) if d.kind in ("special", "objective") and d not in but)
    readings = [say("about.reading", meaning=READINGS[rule]) for rule in deal.rules]
    return [*(demanded(deal, demand) for demand in demands), *readings]


def task_label(task: Task) -> TaskLabel:
    card = say("label.face-down") if task.card == UNKNOWN else task.card
    if task.token:
        name = say("label.token", card=card, token=terms.token(task.token))
    elif task.card:
        name = say("label.card", card=card)
    elif task.prediction is None:
        name = task_words(task.id)
    else:
        name = say("label.prediction", count=task.prediction)
    return TaskLabel(task.owner, name, task.card, task.token)


def task_labels(tasks: Sequence[Task]) -> list[TaskLabel]:
    return list(map(task_label, tasks))


def judged_tasks(deal: Deal, ruling: Ruling | None) -> list[TaskLabel]:
    labels = task_labels(deal.tasks)
    for number, task in enumerate(ruling.tasks if ruling else ()):
        if task.trick is not None:
            outcome = say(
                "label.done" if task.state == "done" else "label.failed", trick=task.trick
            )
            labels[number] = labels[number]._replace(outcome=outcome)
    return labels


def showing(deal: Deal, shown: Communication) -> Message:
    suit, mark = deal.edition.suit(shown.card[0]), shown.mark or ""
    return say("play.shows", player=deal.player(shown.seat), card=shown.card, mark=mark, suit=suit)


def notes(deal: Deal, ruling: Ruling | None) -> Iterator[Topic]:
    if ruling and ruling.communications:
        shown = [
            say("play.shown-before", trick=each.trick, showing=showing(deal, each))
            for each in ruling.communications
        ]
        yield Topic(say("title.communication"), points=shown)
    if tricks := assumed_tricks(deal):
        yield Topic(ASSUMED_HEADING, together(ASSUMED_NOTE, *[PILE_NOTE] * deal.hidden), tricks)


def setup_steps(deal: Deal, setup: Setup) -> Iterator[SetupStep]:
    """In the order in which the table would do them."""
    yield from (stage.step for stage in _stages(deal, setup))
    yield from passing_steps(deal, setup)


def _stages(deal: Deal, setup: Setup) -> Iterator[_Stage]:
    """Those before the signal."""
    pairs = list(zip(deal.tasks, setup.tasks, strict=True))
    tasks = [replace(stated, token=task.token) for stated, task in pairs]
    if changed := [stated for stated, task in pairs if stated.token != task.token]:
        source, target = sorted(changed, key=lambda task: task.token is None)
        text = say("setup.swap", first=source.card, second=target.card)
        if not target.token:
            token = terms.token(source.token or "")
            text = say("setup.move", token=token, source=source.card, target=target.card)
        yield _Stage(say("stage.tokens"), SetupStep(text), tasks[:])
    # Mission 11's player is past choosing once play has begun, and no line depends on who it is.
    if setup.roles and (deal.roles or not deal.begun):
        step = SetupStep(deal.special.said(*map(deal.player, setup.roles)))
        yield _Stage(say("stage.choice"), step, tasks[:], setup.roles)
    owners = [task.owner for task in setup.tasks]
    if handover := setup.handover:
        owners[handover.task] = handover.giver
    tasks = [replace(task, owner=owner) for task, owner in zip(tasks, owners, strict=True)]
    if (allocation := _allocation(deal, tasks)).shares:
        yield _Stage(say("stage.tasks"), allocation, tasks[:])
    if handover:
        given = setup.tasks[handover.task]
        tasks[handover.task] = replace(tasks[handover.task], owner=given.owner)
        giver, taker = deal.player(handover.giver), deal.player(given.owner or 0)
        text = say("setup.handover", giver=giver, task=task_name(given), taker=taker)
        yield _Stage(say("stage.handover"), SetupStep(text), tasks[:])
    for number, (stated, task) in enumerate(pairs):
        if task.prediction is not None and task.prediction != stated.prediction:
            tasks[number], owner = task, deal.player(task.owner or 0)
            text = say("setup.prediction", owner=owner, tricks=terms.tricks(task.prediction))
            yield _Stage(say("stage.prediction"), SetupStep(text), tasks[:])


def setup_frames(deal: Deal, setup: Setup, first: Frame) -> list[Frame]:
    """`first`, which is the deal, and a frame for each step that changes what is on the table."""
    frames = [first._replace(labels=task_labels(deal.tasks))]
    for label, step, tasks, roles in _stages(deal, setup):
        before = frames[-1]
        labels, changed = list(before.labels), []
        for number, (old, new) in enumerate(zip(before.labels, task_labels(tasks), strict=True)):
            if new != old._replace(former=None):
                former = old.former if old.owner == new.owner else old.owner
                labels[number] = new._replace(former=former)
                changed.append(number)
        if changed or roles:
            text = together(*_taking(deal, step, tasks)) if step.shares else step.text
            frame = first._replace(label=label, text=text, labels=labels, changed=changed)
            frames.append(frame._replace(roles=roles or before.roles))
    return frames


def _taking(deal: Deal, step: SetupStep, tasks: Sequence[Task]) -> Iterator[Message]:
    """The table shows what each task card asks, so those are only counted."""
    for seat, count in Counter(share.seat for share in step.shares).items():
        if cards := [task.card for task in tasks if task.owner == seat and task.card]:
            yield say("setup.takes", player=deal.player(seat), cards=cards)
        else:
            yield say("setup.takes-some", player=deal.player(seat), tasks=terms.tasks(count))


def passing_steps(deal: Deal, setup: Setup) -> Iterator[SetupStep]:
    def passes(cards: Sequence[Card], step: int) -> list[Portion]:
        return [
            Portion(
                seat, say("setup.pass", card=card, taker=deal.player((seat + step) % deal.seats))
            )
            for seat, card in enumerate(cards)
        ]

    if signal := setup.distress:
        title = say("setup.signal", direction=signal.direction)
        yield SetupStep(title, passes(signal.cards, signal.step))
    if setup.draws:
        title = say("setup.draw" if setup.draws == deal.draws else "setup.draw-needed")
        yield SetupStep(title, passes(setup.draws, 1))


def _allocation(deal: Deal, tasks: Sequence[Task]) -> SetupStep:
    """The seats in the order of the draft. `tasks` have their owners before any hand-over."""
    shares = []
    for turn in range(deal.seats):
        seat = (deal.commander + turn) % deal.seats
        taken = [task_label(task).name for task in tasks if task.owner == seat]
        if deal.edition.task_cards:
            shares += [Portion(seat, name) for name in taken]
        elif taken:
            shares.append(Portion(seat, say("label.several", labels=taken)))
    if [task.owner for task in tasks] == [task.owner for task in deal.tasks]:
        return SetupStep(say("setup.stated"), shares)
    return SetupStep(say("setup.tasks", allocation=deal.logbook_page.allocation), shares)


def kept_winnable(blunder: Blunder) -> Message:
    return say("review.instead", cards=blunder.instead)

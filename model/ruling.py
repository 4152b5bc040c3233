"""The ruling on the cards played: all that holds on every course that the game may have taken.

With every card known there is one course. A pile gives one for each order that makes a difference.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeVar

from crew.model.answers import Ruling, Status, TaskState
from crew.model.cards import BIT, Card, indices
from crew.model.deal import Deal
from crew.model.demands import demanded
from crew.model.errors import Failure, Foul, IllegalPlay
from crew.model.goals import duties, possible_owners
from crew.model.language.message import Message, say, together
from crew.model.language.render import Sentence
from crew.model.missions.objectives import Demand
from crew.model.missions.task_cards import lacks_prediction
from crew.model.position import Trick
from crew.model.premises import condition_words
from crew.model.referee.judge import Course, Loss, judge, judge_lead, opening
from crew.model.referee.setup import owners_warning
from crew.model.setup import Communication, Setup, Task

T = TypeVar("T")

_task_state = cache(TaskState)  # there are few, and every ruling lists them
_OPEN = _task_state(state="open")
_MOST_TOLD = 3  # of the ways in which the order of a pile may have lost the mission


class Progress(NamedTuple):
    """What the referee has seen. `blanks` are the tasks that lack an owner or a prediction."""

    deal: Deal
    setup: Setup
    blanks: tuple[int, ...]
    courses: Sequence[Course]
    tricks: Sequence[Trick]
    on_table: tuple[Card, ...]
    seat: int
    legal: Sequence[Card]
    shown: Sequence[Communication]


class _Ending(NamedTuple):
    """What a ruling would say if the game took one course."""

    status: Status
    finished: int  # tricks, up to that which decided the mission
    under_way: bool  # whether the trick after those counts
    told: Message  # the reason, or what happened to the demand that `failed`
    failed: Demand | None
    code: Failure | None
    tasks: tuple[TaskState, ...]


def ruling_of(play: Progress, objection: IllegalPlay | None = None) -> Ruling:
    """Where the mission stands; or, with the `objection` to the next card, why that is illegal."""
    endings = [_ending(play, course) for course in play.courses]
    shared = endings[0] if len(endings) == 1 else _shared(play, endings)
    status: Status = "illegal" if objection else shared.status
    trick = shared.finished + shared.under_way
    to_play = bool(objection) or (shared.under_way and status == "open")
    shown = [each for each in play.shown if each.trick <= trick]
    warnings = [*_doubts(play, endings)]
    if play.setup.tasks is play.deal.tasks and (owners := owners_warning(play.deal)):
        warnings.insert(0, owners)
    if play.deal.special.draw and not play.setup.draws and shared.finished and to_play:
        warnings.append(say("ruling.draw-unstated"))
    asked = demanded(play.deal, shared.failed, play.setup) if shared.failed else None
    return Ruling(
        status=status,
        trick=trick,
        reason=Sentence(objection.message if objection else together(asked, shared.told)),
        tricks=tuple(play.tricks[: shared.finished]),
        done=_tasks_done(shared.tasks, shared.finished),
        on_table=play.on_table if shared.under_way else (),
        tasks=shared.tasks,
        code=objection.code if objection else shared.code,
        failed=shared.failed,
        seat=play.seat if to_play else None,
        legal=tuple(play.legal) if to_play else (),
        communications=tuple(sorted(shown, key=lambda each: each.trick)),
        warnings=tuple(map(Sentence, warnings)),
    )


def before_play(deal: Deal, status: Status, reason: Message) -> Ruling:
    """The ruling on a set-up that is illegal, or not yet complete."""
    code: Foul | None = "set-up" if status == "illegal" else None
    tasks = (_OPEN,) * len(deal.tasks)
    return Ruling(status=status, trick=0, reason=Sentence(reason), code=code, tasks=tasks)


def with_stray(ruling: Ruling, trick: int, objection: Message) -> Ruling:
    """Adds a card of `trick` that cannot have been played, once the mission was decided."""
    stray = Sentence(together(say("ruling.stray", trick=trick), objection))
    return replace(ruling, warnings=(*ruling.warnings, stray))


def losses_of(course: Course, leader: int, on_table: Sequence[Card]) -> list[Loss]:
    last = course[-1]
    if last.status == "open" and on_table:
        return judge_lead(last, leader, on_table[0])
    return last.losses


def task_states(
    tasks: Sequence[Task], blanks: Sequence[int], course: Course, losses: Sequence[Loss]
) -> tuple[TaskState, ...]:
    """Where each task stands. One that is won out of order has failed, and no blank one is done."""
    states = [_OPEN] * len(tasks)
    for standing in course:
        for _, (kind, number) in standing.met:
            if kind == "task" and number not in blanks:
                states[number] = _task_state(state="done", trick=standing.sheet.number)
    for loss in losses:
        early, trick = loss.out_of_order(), loss.sheet.number + bool(loss.lead)
        for number, task in enumerate(tasks):
            if loss.goal.demand == Demand("task", number) or BIT.get(task.card, 0) & early:
                states[number] = _task_state(state="failed", trick=trick)
    return tuple(states)


def _tasks_done(tasks: Sequence[TaskState], tricks: int) -> tuple[tuple[int, ...], ...]:
    """For each trick, the indices of the tasks done in it."""
    done: list[tuple[int, ...]] = [()] * tricks
    for number, task in enumerate(tasks):
        if task.state == "done" and task.trick:
            done[task.trick - 1] += (number,)
    return tuple(done)


def _ending(play: Progress, course: Course) -> _Ending:
    deal, setup, last = play.deal, play.setup, course[-1]
    losses = losses_of(course, (play.seat - len(play.on_table)) % deal.seats, play.on_table)
    status: Status = "lost" if losses else "open" if play.blanks else last.status
    if losses:
        from crew.model.losses.telling import what_happened  # few games need it

        told = what_happened(deal, setup, losses[0])
    elif status == "won":
        told = say("ruling.won", tricks=last.sheet.number)
    else:
        told = _hanging(play, course) or _waiting(play, course)
    return _Ending(
        status,
        last.sheet.number,
        last.status == "open",
        told,
        losses[0].goal.demand if losses else None,
        losses[0].code() if losses else None,
        task_states(setup.tasks, play.blanks, course, losses),
    )


def _waiting(play: Progress, course: Course) -> Message:
    """Who is to play, and what is still to do. The tokens go without saying."""
    deal, tasks, sheet = play.deal, play.setup.tasks, course[-1].sheet
    cards: dict[int | None, list[Card]] = {}
    others = []
    for demand in dict.fromkeys(goal.demand for goal, *_ in course[-1].open):
        if demand.kind == "task" and (task := tasks[demand.number]).card:
            if BIT[task.card] & sheet.unplayed:
                cards.setdefault(task.owner, []).append(task.card)
        elif demand.kind != "token":
            others.append(demanded(deal, demand, play.setup))
    to_win = [
        say("ruling.to-win-unowned", cards=own)
        if seat is None
        else say("ruling.to-win", owner=deal.player(seat), cards=own)
        for seat, own in cards.items()
    ]
    return together(say("ruling.to-play", player=deal.player(play.seat)), *to_win, *others)


def _hanging(play: Progress, course: Course) -> Message | None:
    """If nothing but the blanks is left to decide the mission, with which of them it is won."""
    blanks = {Demand("task", number) for number in play.blanks}
    if not blanks or not blanks.issuperset(goal.demand for goal, *_ in course[-1].open):
        return None
    done = {number: list(_done_as(play, course, number)) for number in play.blanks}
    if not all(done.values()):
        return None
    conditions = (
        condition_words(play.deal, play.setup.tasks[number], ways) for number, ways in done.items()
    )
    return say("ruling.won-if", conditions=conditions)


def _done_as(play: Progress, course: Course, number: int) -> Iterator[Task]:
    """Each way to fill in a blank task with which it is done."""
    deal, stated, sheets = play.deal, play.setup.tasks[number], [each.sheet for each in course]
    for seat in indices(possible_owners(deal, play.setup.tasks)[number]):
        won = sum(trick.winner == seat for trick in play.tricks[: len(sheets) - 1])
        guess = won if lacks_prediction(stated) else stated.prediction
        task = replace(stated, owner=seat, prediction=guess)
        standing = opening(duties(deal, [task], [1 << seat]), sheets[0])
        for sheet in sheets[1:]:
            standing = judge(standing.open, sheet) if standing.status == "open" else standing
        if standing.status == "won":
            yield task


def _agreed(values: Iterable[T], otherwise: T) -> T:
    first, *others = set(values)
    return otherwise if others else first


def _shared(play: Progress, endings: Sequence[_Ending]) -> _Ending:
    status = _agreed((each.status for each in endings), None) or "open"
    finished = max(each.finished for each in endings)
    under_way = any(each.under_way for each in endings)
    failed = _agreed((each.failed for each in endings), None)
    ways = dict.fromkeys(each.told for each in endings)
    trick = finished + under_way
    if len(ways) == 1 and all(each.finished == finished for each in endings):
        told = endings[0].told
    elif status == "won":
        told = say("ruling.piles.won", trick=trick)
    elif failed and 1 < len(ways) <= _MOST_TOLD:
        either = [say("ruling.piles.one-way", told=way) for way in ways]
        told = say("ruling.piles.failed-either", ways=either)
    elif status == "lost":
        told = say("ruling.piles.failed" if failed else "ruling.piles.lost", trick=trick)
    elif all(each.status == "open" and each.under_way for each in endings):
        told = say("ruling.to-play", player=play.deal.player(play.seat))
    else:
        told = say("ruling.piles.in-doubt")
    states = zip(*(each.tasks for each in endings), strict=True)
    tasks = tuple(_agreed(each, _OPEN) for each in states)
    code = _agreed((each.code for each in endings), None)
    return _Ending(status, finished, under_way, told, failed, code, tasks)


def _doubts(play: Progress, endings: Sequence[_Ending]) -> Iterator[Message]:
    if len(endings) == 1:
        return
    piles = [number for number, trick in enumerate(play.tricks, 1) if trick.pile]
    order = say("ruling.piles.order", tricks=piles)
    if len(statuses := sorted({each.status for each in endings})) > 1:
        yield together(order, say("ruling.piles.may-be", statuses="-".join(statuses)))
    elif len({each.tasks for each in endings}) > 1:
        yield together(order, say("ruling.piles.tasks"))

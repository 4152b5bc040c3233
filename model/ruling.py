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
from crew.model.english import count_of, listing
from crew.model.errors import Failure, Foul, IllegalPlay
from crew.model.goals import duties, possible_owners
from crew.model.missions.objectives import Demand
from crew.model.missions.task_cards import lacks_prediction
from crew.model.position import Trick
from crew.model.premises import condition_words
from crew.model.referee.judge import Course, Loss, judge, judge_lead, opening
from crew.model.referee.setup import owners_warning
from crew.model.setup import Communication, Setup, Task
from crew.model.wording import demand_words, loss_words

T = TypeVar("T")

_task_state = cache(TaskState)  # there are few, and every ruling lists them
_OPEN = _task_state(state="open")
_DRAW_UNSTATED = "the legal cards are not known until the cards drawn are stated"


class Play(NamedTuple):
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
    reason: str
    failed: Demand | None
    code: Failure | None
    tasks: tuple[TaskState, ...]


def ruling_of(play: Play, objection: IllegalPlay | None = None) -> Ruling:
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
        warnings.append(_DRAW_UNSTATED)
    return Ruling(
        status=status,
        trick=trick,
        reason=str(objection) if objection else shared.reason,
        tricks=tuple(play.tricks[: shared.finished]),
        done=_tasks_done(shared.tasks, shared.finished),
        on_table=play.on_table if shared.under_way else (),
        tasks=shared.tasks,
        code=objection.code if objection else shared.code,
        seat=play.seat if to_play else None,
        legal=tuple(play.legal) if to_play else (),
        communications=tuple(sorted(shown, key=lambda each: each.trick)),
        warnings=tuple(warnings),
    )


def before_play(deal: Deal, status: Status, reason: str) -> Ruling:
    """The ruling on a set-up that is illegal, or not yet complete."""
    code: Foul | None = "set-up" if status == "illegal" else None
    return Ruling(
        status=status, trick=0, reason=reason, code=code, tasks=(_OPEN,) * len(deal.tasks)
    )


def with_stray(ruling: Ruling, trick: int, objection: str) -> Ruling:
    """Adds a card of `trick` that cannot have been played, once the mission was decided."""
    stray = f"after the end, a card of trick {trick} is illegal: {objection}"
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


def _ending(play: Play, course: Course) -> _Ending:
    deal, setup, last = play.deal, play.setup, course[-1]
    losses = losses_of(course, (play.seat - len(play.on_table)) % deal.seats, play.on_table)
    status: Status = "lost" if losses else "open" if play.blanks else last.status
    if losses:
        reason = loss_words(deal, setup, losses[0])
    elif status == "won":
        reason = f"the mission is complete after {count_of(last.sheet.number, 'trick')}"
    else:
        reason = _hanging(play, course) or _waiting(play, course)
    return _Ending(
        status,
        last.sheet.number,
        last.status == "open",
        reason,
        losses[0].goal.demand if losses else None,
        losses[0].code() if losses else None,
        task_states(setup.tasks, play.blanks, course, losses),
    )


def _waiting(play: Play, course: Course) -> str:
    demands = dict.fromkeys(g.demand for g, *_ in course[-1].open if g.demand.kind != "token")
    waiting = listing(demand_words(play.deal, demand, play.setup) for demand in demands)
    return f"{play.deal.name(play.seat)} is to play; {waiting}"


def _hanging(play: Play, course: Course) -> str:
    """If nothing but the blanks is left to decide the mission, with which of them it is won."""
    blanks = {Demand("task", number) for number in play.blanks}
    if not blanks or not blanks.issuperset(goal.demand for goal, *_ in course[-1].open):
        return ""
    done = {number: list(_done_as(play, course, number)) for number in play.blanks}
    if not all(done.values()):
        return ""
    conditions = (
        condition_words(play.deal, play.setup.tasks[number], ways) for number, ways in done.items()
    )
    return f"the mission is won if {listing(conditions)}, which is not stated"


def _done_as(play: Play, course: Course, number: int) -> Iterator[Task]:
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


def _shared(play: Play, endings: Sequence[_Ending]) -> _Ending:
    status = _agreed((each.status for each in endings), None) or "open"
    finished = max(each.finished for each in endings)
    under_way = any(each.under_way for each in endings)
    failed = _agreed((each.failed for each in endings), None)
    by_now = f"by trick {finished + under_way}, in whatever order the piles were played"
    if status == "won":
        general = f"the mission is complete {by_now}"
    elif failed:
        general = f"{demand_words(play.deal, failed, play.setup)}, but that failed {by_now}"
    elif status == "lost":
        general = f"it is lost {by_now}"
    elif all(each.status == "open" and each.under_way for each in endings):
        general = f"{play.deal.name(play.seat)} is to play"
    else:
        general = "where the mission stands may hang on the order within a pile"
    reason, _ = _agreed(((each.reason, each.finished) for each in endings), (general, 0))
    states = zip(*(each.tasks for each in endings), strict=True)
    tasks = tuple(_agreed(each, _OPEN) for each in states)
    code = _agreed((each.code for each in endings), None)
    return _Ending(status, finished, under_way, reason, failed, code, tasks)


def _doubts(play: Play, endings: Sequence[_Ending]) -> Iterator[str]:
    if len(endings) == 1:
        return
    piles = [str(number) for number, trick in enumerate(play.tricks, 1) if trick.pile]
    order = f"the order within trick{'s' * (len(piles) > 1)} {listing(piles)} is not known"
    if len(statuses := sorted({each.status for each in endings})) > 1:
        yield f"{order}, so the mission may be {listing(statuses, 'or')}"
    elif len({each.tasks for each in endings}) > 1:
        yield f"{order}, so a task that is given as open may be done or failed"

"""The ruling on a deal with unknown cards: all that its completions have in common."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from crew.model.answers import Ruling, Status, TaskState
from crew.model.cards import cards_in
from crew.model.deal import Deal
from crew.model.english import listing
from crew.model.errors import DealError, Failure
from crew.model.game import (
    DRAW_UNSTATED,
    reason_words,
    ruling_on,
    stray_words,
    task_states,
    tasks_done,
)
from crew.model.hidden.completions import Completions, NothingFits, before
from crew.model.hidden.standings import Course
from crew.model.position import Trick
from crew.model.referee.communication import breaches
from crew.model.referee.judge import judge_lead
from crew.model.referee.setup import owners_warning, stated_setup
from crew.model.wording import demand_words

T = TypeVar("T")
_OPEN = TaskState(state="open")


class _Ending(NamedTuple):
    """What a ruling would say if the game took one course."""

    status: Status
    finished: int  # tricks, up to that which decided the mission
    under_way: bool  # whether the trick after those counts
    reason: str
    demand: str  # the one that failed
    code: Failure | None
    tasks: tuple[TaskState, ...]


def hidden_ruling(deal: Deal) -> Ruling:
    stated_setup(deal)
    try:
        return shared_ruling(Completions(deal))
    except NothingFits as error:
        clash = error.clash
    if clash.foul == "set-up":
        tasks = (_OPEN,) * len(deal.tasks)
        return Ruling(status="illegal", trick=0, reason=clash.words, code="set-up", tasks=tasks)
    so_far = shared_ruling(Completions(before(deal, clash)))
    trick = clash.after // deal.seats + 1
    return replace(so_far, status="illegal", trick=trick, reason=clash.words, code=clash.foul)


def only_completion(deal: Deal) -> Deal:
    fits = Completions(deal)
    if fits.count > 1:
        raise DealError("a set-up or a line can be judged only if one deal fits what is known")
    return fits.deal(fits[0])


def shared_ruling(fits: Completions) -> Ruling:
    """Raises `DealError` if the set-up is still open."""
    ruling = ruling_on(fits.deal(fits[0])) if fits.count == 1 else _from_the_table(fits)
    if not fits.stray:
        return ruling
    stray = stray_words(fits.stray.after // fits.known.seats + 1, fits.stray.words)
    return replace(ruling, warnings=(*ruling.warnings, stray))


def _from_the_table(fits: Completions) -> Ruling:
    deal, setup = fits.known, stated_setup(fits.known)
    endings = [_ending(fits, course) for course in fits.courses()]
    status = _agreed((each.status for each in endings), None) or "open"
    finished = max(each.finished for each in endings)
    going_on = any(each.under_way for each in endings)
    to_play = going_on and status == "open"
    states = zip(*(each.tasks for each in endings), strict=True)
    tasks = tuple(_agreed(each, _OPEN) for each in states)
    shown = sorted(deal.communications, key=lambda each: each.trick)
    shown = [each for each in shown if each.trick <= finished + going_on]
    warnings = [owners_warning(deal), *breaches(deal, setup, shown), *_doubts(fits, endings)]
    if to_play and deal.draw_open and finished:
        warnings.append(DRAW_UNSTATED)
    return Ruling(
        status=status,
        trick=finished + going_on,
        reason=_reason(fits, endings, status, finished + going_on),
        tricks=tuple(_tricks(fits))[:finished],
        done=tasks_done(tasks, finished),
        on_table=fits.times.tricks[-1] if going_on else (),
        tasks=tasks,
        code=_agreed((each.code for each in endings), None),
        seat=fits.seat if to_play else None,
        legal=tuple(cards_in(fits.surely_legal())) if to_play else (),
        communications=tuple(shown),
        warnings=tuple(filter(None, warnings)),
    )


def _agreed(values: Iterable[T], otherwise: T) -> T:
    first, *others = set(values)
    return otherwise if others else first


def _ending(fits: Completions, course: Course) -> _Ending:
    deal, last, on_table = fits.known, course[-1], fits.times.tricks[-1]
    setup, losses = stated_setup(deal), last.losses
    if last.status == "open" and on_table:
        losses = judge_lead(last, fits.times.leaders[-1], on_table[0])
    return _Ending(
        "lost" if losses else last.status,
        last.sheet.number,
        last.status == "open",
        reason_words(deal, setup, last, losses, fits.seat),
        demand_words(deal, losses[0].goal.demand, setup) if losses else "",
        losses[0].code() if losses else None,
        task_states(setup.tasks, course, losses),
    )


def _reason(fits: Completions, endings: Sequence[_Ending], status: Status, trick: int) -> str:
    by_now = f"by trick {trick}, in whatever order the piles were played"
    if status == "won":
        general = f"the mission is complete {by_now}"
    elif status == "lost":
        demand = _agreed((each.demand for each in endings), "")
        general = f"{demand}, but that failed {by_now}" if demand else f"it is lost {by_now}"
    elif all(each.status == "open" for each in endings):
        general = f"{fits.known.name(fits.seat)} is to play"
    else:
        general = "where the mission stands may hang on the order within a pile"
    said = _agreed(((each.reason, each.finished) for each in endings), (general, 0))
    return said[0]


def _doubts(fits: Completions, endings: Sequence[_Ending]) -> Iterator[str]:
    piles = [str(number) for number, trick in enumerate(_tricks(fits), 1) if trick.pile]
    order = f"the order within trick{'s' * (len(piles) > 1)} {listing(piles)} is not known"
    if len(statuses := sorted({each.status for each in endings})) > 1:
        yield f"{order}, so the mission may be {listing(statuses, 'or')}"
    elif len({each.tasks for each in endings}) > 1:
        yield f"{order}, so a task that is given as open may be done or failed"


def _tricks(fits: Completions) -> Iterator[Trick]:
    times = fits.times
    for number, (first, *others) in enumerate(fits.orders()):
        leader, winner = times.leaders[number : number + 2]
        cards = times.tricks[number] if others else first
        yield Trick(leader=leader, cards=cards, winner=winner, pile=bool(others))

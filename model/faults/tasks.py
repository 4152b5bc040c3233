"""Faults in what the crew is asked to do: its tasks, their tokens, and house rules."""

from crew.model import terms
from crew.model.cards import BIT, UNKNOWN
from crew.model.errors import DealError, Place, literal, quoted
from crew.model.faults.values import check_card, check_dealt, check_seat
from crew.model.language.message import Message, say
from crew.model.missions.allocation import FACE_DOWN
from crew.model.missions.task_cards import cards_by_id, task_name
from crew.model.record import Record
from crew.model.setup import SOMEBODY, TOKENS, HouseRule, Task

MOST_OBJECTIVES = 100


def check_tasks(record: Record) -> None:
    check = _check_task_card if record.edition.task_cards else _check_card_task
    names: list[str | None] = []
    for number, task in enumerate(record.tasks):
        place = ("tasks", number)
        check(record, task, place)
        if (name := task.card or task.id) in names and name != UNKNOWN:
            raise DealError(say("fault.task-twice", task=task_name(task)), place)
        if task.token and task.token in names:
            raise DealError(say("fault.token-twice", token=terms.token(task.token)), place)
        names += name, task.token
    if record.mission:
        _check_against_mission(record)


def _check_card_task(record: Record, task: Task, place: Place) -> None:
    if task.id or task.prediction is not None:
        raise DealError(say("fault.task-needs-deep-sea"), place)
    if task.card == UNKNOWN:
        _check_face_down(record, task, place)
    elif type(task.card) is not str or not BIT.get(task.card, 0) & record.deck:
        check_dealt(record, task.card, place)
    if task.card[0] == "R":
        raise DealError(say("fault.task-rocket", card=task.card), place)
    if task.owner is not None:
        check_seat(len(record.hands), task.owner, "owner", place)
    if task.token is not None and task.token not in TOKENS:
        raise DealError(say("fault.no-such-token", given=quoted(task.token)), place)


def _check_face_down(record: Record, task: Task, place: Place) -> None:
    allocation = record.logbook_page.allocation
    if allocation not in FACE_DOWN:
        raise DealError(say("fault.task-face-up"), place)
    takers = record.tasks if allocation == "decision" else [task]
    if record.begun or record.signal or any(each.owner is not None for each in takers):
        raise DealError(say("fault.task-turned-up"), place)


def _check_task_card(record: Record, task: Task, place: Place) -> None:
    if task.card or task.token is not None:
        raise DealError(say("fault.task-needs-id"), place)
    if not isinstance(task.id, str) or not (card := cards_by_id().get(task.id)):
        from crew.model.missions.task_search import no_such_task  # slow to load

        raise no_such_task(task.id).at(place)
    if task.owner is not None:
        check_seat(len(record.hands), task.owner, "owner", place)
    if task.owner == record.commander and card.not_captain:
        raise DealError(
            say(
                "fault.task-not-captain",
                player=record.player(record.commander),
                task=task_name(task),
            ),
            place,
        )
    if (guess := task.prediction) is None:
        return
    if not card.predicts:
        raise DealError(say("fault.no-prediction", task=task_name(task)), place)
    if type(guess) is not int or not 0 <= guess <= record.tricks:
        raise DealError(
            say("fault.prediction", most=terms.tricks(record.tricks), given=quoted(guess)), place
        )


def _check_against_mission(record: Record) -> None:
    page, tasks, mission = record.logbook_page, record.tasks, record.mission or 0
    if record.edition.task_cards:
        if page.task_ids and {task.id for task in tasks} != set(page.task_ids):
            ids = map(literal, page.task_ids)
            raise DealError(say("fault.other-tasks", mission=mission, tasks=ids), ("mission",))
        return
    if len(tasks) != page.tasks:
        place = ("tasks", page.tasks) if len(tasks) > page.tasks else ("mission",)
        raise DealError(
            say(
                "fault.task-count",
                mission=mission,
                wanted=terms.tasks(page.tasks),
                count=len(tasks),
            ),
            place,
        )
    tokens = [task.token for task in tasks if task.token]
    if sorted(tokens) != sorted(page.tokens):
        strays = [i for i, task in enumerate(tasks) if task.token not in (None, *page.tokens)]
        wanted, found = terms.tokens(page.tokens), terms.tokens(tokens)
        message = say("fault.other-tokens", mission=mission, wanted=wanted, found=found)
        raise DealError(message, ("tasks", strays[0]) if strays else ("mission",))


def check_objectives(record: Record) -> None:
    if len(record.objectives) > MOST_OBJECTIVES:
        raise DealError(say("fault.house-rule-count", most=MOST_OBJECTIVES), ("objectives",))
    for number, rule in enumerate(record.objectives):
        _check_house_rule(record, rule, ("objectives", number))


def _check_house_rule(record: Record, rule: HouseRule, place: Place) -> None:
    def fault(message: Message) -> DealError:
        return DealError(message, place)

    if rule.count not in ("tricks", "leads", "cards"):
        raise fault(say("fault.house-rule-kind"))
    if rule.than not in (None, SOMEBODY):
        check_seat(len(record.hands), rule.than, "rival", place)
    if rule.than is not None and rule.seat in (None, rule.than):
        raise fault(say("fault.house-rule-rival"))
    if rule.seat not in (None, SOMEBODY):
        check_seat(len(record.hands), rule.seat, "rule", place)
    if rule.count == "cards" and (rule.seat is None or rule.tricks or not rule.cards):
        raise fault(say("fault.house-rule-cards"))
    for card in rule.cards:
        check_card(card, place)
    for trick in rule.tricks:
        if type(trick) is not int or not 1 <= abs(trick) <= record.tricks:
            raise fault(
                say("fault.no-such-trick", given=quoted(trick), tricks=terms.tricks(record.tricks))
            )
    bounds = [rule.at_least] if rule.at_most is None else [rule.at_least, rule.at_most]
    if any(type(bound) is not int or bound < 0 for bound in bounds) or bounds != sorted(bounds):
        raise fault(say("fault.house-rule-bounds"))

"""Faults in what the crew is asked to do: its tasks, their tokens, and house rules."""

from crew.model.cards import BIT
from crew.model.english import count_of, listing
from crew.model.errors import DealError, Place
from crew.model.faults.values import check_card, check_dealt, check_seat
from crew.model.missions.task_cards import cards_by_id
from crew.model.record import Record
from crew.model.setup import OMEGA, SOMEBODY, TOKENS, HouseRule, Task
from crew.model.terms import tokens as token_words

MOST_OBJECTIVES = 100


def check_tasks(record: Record) -> None:
    check = _check_task_card if record.edition.task_cards else _check_card_task
    names: list[str | None] = []
    for number, task in enumerate(record.tasks):
        place = ("tasks", number)
        check(record, task, place)
        if (name := task.card or task.id) in names:
            raise DealError(f"{name} is a task twice", place, "task-twice")
        if task.token and task.token in names:
            raise DealError(f"token {task.token} is used twice", place, "token-twice")
        names += name, task.token
    if record.mission:
        _check_against_mission(record)


def _check_card_task(record: Record, task: Task, place: Place) -> None:
    if task.id or task.prediction is not None:
        message = "a task with an id or a prediction needs the game deep-sea"
        raise DealError(message, place, "task-of-other-game")
    if type(task.card) is not str or not BIT.get(task.card, 0) & record.deck:
        check_dealt(record, task.card, place)
    if task.card[0] == "R":
        message = f"{task.card} is a rocket, and a rocket is never a task"
        raise DealError(message, place, "task-rocket")
    if task.owner is not None:
        check_seat(record, task.owner, "the task's owner", place)
    if task.token is not None and task.token not in TOKENS:
        known = f"tokens are 1 to 5, {OMEGA} and > to >>>>"
        raise DealError(f"{task.token!r:.40} is not a token; {known}", place, "no-such-token")


def _check_task_card(record: Record, task: Task, place: Place) -> None:
    if task.card or task.token is not None:
        message = "a Deep Sea task has an id such as win-p3, and no card or token"
        raise DealError(message, place, "task-of-other-game")
    if not isinstance(task.id, str) or not (card := cards_by_id().get(task.id)):
        from crew.model.missions.task_search import near_misses  # slow to load

        message = f"there is no task {task.id!r:.60}{near_misses(str(task.id))}"
        raise DealError(message, place, "no-such-task")
    if task.owner is not None:
        check_seat(record, task.owner, "the task's owner", place)
    if task.owner == record.commander and card.not_captain:
        message = f"{record.name(record.commander)} is the captain, so cannot take {task.id}"
        raise DealError(message, place, "task-not-captain")
    if (guess := task.prediction) is None:
        return
    if not card.predicts:
        raise DealError(f"{task.id} takes no prediction", place, "prediction")
    if type(guess) is not int or not 0 <= guess <= record.tricks:
        message = f"a prediction is 0 to {record.tricks} tricks, not {guess!r:.20}"
        raise DealError(message, place, "prediction")


def _check_against_mission(record: Record) -> None:
    page, tasks, has = record.logbook_page, record.tasks, f"mission {record.mission} has"
    if record.edition.task_cards:
        if page.task_ids and {task.id for task in tasks} != set(page.task_ids):
            raise DealError(f"{has} the tasks {listing(page.task_ids)}", ("mission",), "task-count")
        return
    if len(tasks) != page.tasks:
        place = ("tasks", page.tasks) if len(tasks) > page.tasks else ("mission",)
        message = f"{has} {count_of(page.tasks, 'task')}, not {len(tasks)}"
        raise DealError(message, place, "task-count")
    tokens = [task.token for task in tasks if task.token]
    if sorted(tokens) != sorted(page.tokens):
        strays = [i for i, task in enumerate(tasks) if task.token not in (None, *page.tokens)]
        message = f"{has} {token_words(page.tokens)}, but the tasks have {token_words(tokens)}"
        raise DealError(message, ("tasks", strays[0]) if strays else ("mission",), "other-tokens")


def check_objectives(record: Record) -> None:
    if len(record.objectives) > MOST_OBJECTIVES:
        message = f"a deal has at most {MOST_OBJECTIVES} objectives"
        raise DealError(message, ("objectives",), "objective")
    for number, rule in enumerate(record.objectives):
        _check_house_rule(record, rule, ("objectives", number))


def _check_house_rule(record: Record, rule: HouseRule, place: Place) -> None:
    def fault(message: str) -> DealError:
        return DealError(message, place, "objective")

    if rule.count not in ("tricks", "leads", "cards"):
        raise fault("an objective counts tricks, leads or cards")
    if rule.than not in (None, SOMEBODY):
        check_seat(record, rule.than, "the player to compare with", place)
    if rule.than is not None and rule.seat in (None, rule.than):
        raise fault("an objective that compares names two different players")
    if rule.seat not in (None, SOMEBODY):
        check_seat(record, rule.seat, "the objective's player", place)
    if rule.count == "cards" and (rule.seat is None or rule.tricks or not rule.cards):
        raise fault("an objective on captured cards names a player and the cards")
    for card in rule.cards:
        check_card(card, place)
    for trick in rule.tricks:
        if type(trick) is not int or not 1 <= abs(trick) <= record.tricks:
            raise fault(f"there is no trick {trick!r:.20}; the deal has {record.tricks}")
    bounds = [rule.at_least] if rule.at_most is None else [rule.at_least, rule.at_most]
    if any(type(bound) is not int or bound < 0 for bound in bounds) or bounds != sorted(bounds):
        raise fault("an objective's bounds are whole numbers from 0, the lower first")

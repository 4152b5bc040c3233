"""The mission, its tasks and their owners."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from crew.model.cards import (
    BIT,
)
from crew.model.errors import DealError
from crew.model.missions.allocation import splits
from crew.model.missions.logbooks import HOME_MADE, check_game, missions
from crew.model.missions.task_cards import cards_by_id
from crew.model.missions.task_search import near_misses
from crew.model.setup import OMEGA, TOKENS, Task
from crew.model.validation.fields import check_dealt, check_seat, set_field
from crew.model.words import allocation_words, count_of, listing, token_words

if TYPE_CHECKING:
    from crew.model.deal import Deal


def settle_mission(deal: Deal) -> None:
    check_game(deal.game)
    if deal.mission is None:
        set_field(deal, "brief", HOME_MADE[deal.game])
        return
    logbook = missions(deal.game)
    if type(deal.mission) is not int or not 1 <= deal.mission <= len(logbook):
        message = f"there is no mission {deal.mission!r:.20}; they run from 1 to {len(logbook)}"
        raise DealError(message, ("mission",))
    set_field(deal, "brief", logbook[deal.mission - 1])
    if deal.brief.special == "collect-all-pink" and not deal.deck & BIT["P9"]:
        raise DealError(f"mission {deal.mission} needs P9 to find its collector", ("mission",))
    if deal.brief.special == "random-pass" and deal.tricks < 2:
        raise DealError(f"mission {deal.mission} needs two tricks or more", ("mission",))


def settle_tasks(deal: Deal) -> None:
    set_field(deal, "tasks", tuple(deal.tasks))
    if deal.game == "deep-sea":
        _settle_task_cards(deal)
        return
    seen: set[str] = set()
    for number, task in enumerate(deal.tasks):
        place = ("tasks", number)
        if task.id or task.prediction is not None:
            raise DealError("a task with an id or a prediction needs the game deep-sea", place)
        check_dealt(deal, task.card, place)
        if task.card[0] == "R":
            raise DealError(f"{task.card} is a rocket, and a rocket is never a task", place)
        if task.card in seen:
            raise DealError(f"{task.card} is a task twice", place)
        seen.add(task.card)
        if task.owner is not None:
            check_seat(deal, task.owner, "the task's owner", place)
        if task.token is not None:
            if task.token not in TOKENS:
                known = f"tokens are 1 to 5, {OMEGA} and > to >>>>"
                raise DealError(f"{task.token!r:.40} is not a token; {known}", place)
            if task.token in seen:
                raise DealError(f"token {task.token} is used twice", place)
            seen.add(task.token)
    if deal.mission:
        _fit_tasks_to_mission(deal)


def _settle_task_cards(deal: Deal) -> None:
    known, named = cards_by_id(), deal.brief.task_ids
    if not deal.tasks:
        set_field(deal, "tasks", tuple(Task(id=name) for name in named))
    for number, task in enumerate(deal.tasks):
        place = ("tasks", number)
        if task.card or task.token is not None:
            raise DealError("a Deep Sea task has an id such as win-p3, and no card or token", place)
        if not isinstance(task.id, str) or task.id not in known:
            raise DealError(f"there is no task {task.id!r:.60}{near_misses(str(task.id))}", place)
        if any(task.id == earlier.id for earlier in deal.tasks[:number]):
            raise DealError(f"{task.id} is a task twice", place)
        if task.owner is not None:
            check_seat(deal, task.owner, "the task's owner", place)
        if task.owner == deal.commander and known[task.id].not_captain:
            raise DealError(
                f"{deal.name(deal.commander)} is the captain, so cannot take {task.id}", place
            )
        if task.prediction is not None and not known[task.id].predicts:
            raise DealError(f"{task.id} takes no prediction", place)
        guess = 0 if task.prediction is None else task.prediction
        if type(guess) is not int or not 0 <= guess <= deal.tricks:
            raise DealError(f"a prediction is 0 to {deal.tricks} tricks, not {guess!r:.20}", place)
    if named and {task.id for task in deal.tasks} != set(named):
        raise DealError(f"mission {deal.mission} has the tasks {listing(named)}", ("mission",))


def _fit_tasks_to_mission(deal: Deal) -> None:
    brief, tasks = deal.brief, deal.tasks
    if len(tasks) != brief.tasks:
        wanted = count_of(brief.tasks, "task")
        place = ("tasks", brief.tasks) if len(tasks) > brief.tasks else ("mission",)
        raise DealError(f"mission {deal.mission} has {wanted}, not {len(tasks)}", place)
    tokens = [task.token for task in tasks if task.token]
    if not tokens:
        marked = [replace(t, token=token) for t, token in zip(tasks, brief.tokens, strict=False)]
        set_field(deal, "tasks", (*marked, *tasks[len(marked) :]))
    elif sorted(tokens) != sorted(brief.tokens):
        strays = [i for i, task in enumerate(tasks) if task.token not in (None, *brief.tokens)]
        message = f"mission {deal.mission} has {token_words(brief.tokens)}, but the tasks have "
        place = ("tasks", strays[0]) if strays else ("mission",)
        raise DealError(message + token_words(tokens), place)


def check_owners(deal: Deal) -> None:
    if any(task.owner is None for task in deal.tasks) and not splits(deal):
        stated = [i for i, task in enumerate(deal.tasks) if task.owner is not None]
        last = max(stated, default=len(deal.tasks) - 1)
        fault = (
            "the stated owners cannot come about" if stated else "the tasks cannot be shared out"
        )
        raise DealError(
            f"{fault}: {allocation_words(deal)}; state every owner to solve another split",
            ("tasks", last),
        )

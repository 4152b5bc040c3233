"""The ways to fill in tasks that lie face down, and past choices that are not stated."""

from dataclasses import replace
from math import perm

from crew.model.cards import ROCKETS, cards_in, known_set
from crew.model.deal import Deal
from crew.model.missions.catalogue import Catalogue
from crew.model.missions.task_cards import lacks_prediction
from crew.model.setup import Task


class Blanks:
    """Numbers them. Any owners that the mission allows fit, and any number of tricks."""

    def __init__(self, deal: Deal, unstated: tuple[int, ...]) -> None:
        self._tasks, self._numbers = deal.tasks, deal.tricks + 1
        self.predictions = [n for n in unstated if lacks_prediction(deal.tasks[n])]
        unowned = any(deal.tasks[number].owner is None for number in unstated)
        self._owners = Catalogue(deal.splits, deal.seats) if unowned else None
        self.count: int = self._numbers ** len(self.predictions)
        self.count *= self._owners.size if self._owners else 1
        self._face_down = deal.face_down
        self._pile = cards_in(
            deal.deck & ~ROCKETS & ~known_set(t.card for t in deal.tasks if t.card)
        )
        self.count *= perm(len(self._pile), len(self._face_down))

    def __getitem__(self, index: int) -> tuple[Task, ...]:
        tasks, pile = list(self._tasks), self._pile[:]
        for number in self._face_down:
            index, drawn = divmod(index, len(pile))
            tasks[number] = replace(tasks[number], card=pile.pop(drawn))
        for number in self.predictions:
            index, tricks = divmod(index, self._numbers)
            tasks[number] = replace(tasks[number], prediction=tricks)
        if self._owners:
            owners = zip(tasks, self._owners[index], strict=True)
            tasks = [replace(task, owner=seat) for task, seat in owners]
        return tuple(tasks)

"""The ways to fill in owners and predictions that are past and not stated."""

from dataclasses import replace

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

    def __getitem__(self, index: int) -> tuple[Task, ...]:
        tasks = list(self._tasks)
        for number in self.predictions:
            index, tricks = divmod(index, self._numbers)
            tasks[number] = replace(tasks[number], prediction=tricks)
        if self._owners:
            owners = zip(tasks, self._owners[index], strict=True)
            tasks = [replace(task, owner=seat) for task, seat in owners]
        return tuple(tasks)

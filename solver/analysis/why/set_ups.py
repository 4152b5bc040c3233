"""Other set-ups of a lost deal that win, each as near to the stated one as a short search finds."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import combinations, islice

from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.game import Game
from crew.model.missions.catalogue import Catalogue
from crew.model.missions.objectives import ANY_SEAT, Demand
from crew.model.missions.task_cards import cards_by_id, printed_cards
from crew.model.setup import Task
from crew.solver.analysis.draft import reopened
from crew.solver.analysis.why.cores import GLANCE, OutOfTime
from crew.solver.clock import Clock
from crew.solver.solver import Solver

NEARER_TRIES = 40


def win_of(deal: Deal, clock: Clock) -> Game | None:
    """Raises `OutOfTime`."""
    return won(Solver(deal, clock))


def won(solver: Solver) -> Game | None:
    decision = solver.decide()
    if decision.verdict == "unknown" and not decision.win:
        raise OutOfTime
    return decision.win


def undrafted(deal: Deal) -> Deal | None:
    """With every owner open, and the tokens and the signal as stated. None if no draft is legal."""
    try:
        start = reopened(deal)
    except DealError:
        return None
    tokens = "unknown" if start.tokens_open else start.tokens
    return replace(start, tokens=tokens, roles=deal.roles, distress=deal.distress, draws=deal.draws)


def can_share(start: Deal | None, owners: dict[int, int]) -> bool:
    """Whether some allocation of the undrafted deal has these owners, by task."""
    if start is None:
        return False
    seats = [1 << owners[n] if n in owners else ANY_SEAT for n in range(len(start.tasks))]
    return Catalogue(start.splits, start.seats, seats).size > 0


def nearest_owners(deal: Deal, start: Deal, blamed: Collection[int], clock: Clock) -> Game | None:
    """A win of `start` that moves few of the tasks of `deal`. One of the `blamed` must change."""
    solver = Solver(start, clock)
    if not (best := won(solver)):
        return None
    stated = {n: task.owner for n, task in enumerate(deal.tasks) if task.owner is not None}
    moved = sum(best.setup.tasks[n].owner != seat for n, seat in stated.items())
    nearer = (
        {n: seat for n, seat in stated.items() if n not in freed}
        for size in range(1, moved)
        for freed in combinations(stated, size)
        if any(n in blamed for n in freed)
    )
    for owners in islice((each for each in nearer if can_share(start, each)), NEARER_TRIES):
        if win := solver.decide(owners=owners, effort=GLANCE).win:
            return win
    return best


def replacement(start: Deal, blamed: Collection[int], clock: Clock) -> tuple[int, Game] | None:
    """A task of the lost `start`, and a win with another as difficult in its place."""
    solver = Solver(start, clock)
    # The rulebook replaces the later of two tasks.
    for number in sorted(range(len(start.tasks)), key=lambda n: (n not in blamed, -n)):
        if solver.decide(waived={Demand("task", number)}, effort=GLANCE).win:
            for deal in _with_spares(start, number):
                if win := Solver(deal, clock).decide(effort=GLANCE).win:
                    return number, win
        if not clock.left:
            raise OutOfTime
    return None


def _with_spares(deal: Deal, number: int) -> Iterator[Deal]:
    points = cards_by_id()[deal.tasks[number].id].difficulty[deal.seats]
    for card in printed_cards():
        if card.difficulty[deal.seats] == points and all(t.id != card.id for t in deal.tasks):
            try:
                yield with_task(deal, number, Task(id=card.id))
            except DealError:
                continue  # no draft could give it out, or this deck lacks its cards


def with_task(deal: Deal, number: int, task: Task) -> Deal:
    tasks = (*deal.tasks[:number], task, *deal.tasks[number + 1 :])
    return replace(deal, tasks=tasks, handover=deal.draft.handover_open)

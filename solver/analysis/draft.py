"""Who can take which task?"""

from dataclasses import replace
from itertools import product

from crew.model.answers import Verdict
from crew.model.deal import Deal, expect_deal
from crew.model.missions.allocation import any_split
from crew.model.setup import Setup
from crew.model.translating import with_lang
from crew.solver.analysis.allocations import count_allocations
from crew.solver.analysis.answers import DraftTable
from crew.solver.clock import TIME_LIMIT, Clock
from crew.solver.solver import Solver
from crew.solver.verdict import answer


@with_lang
def draft(
    deal: Deal,
    *,
    time_limit: float | None = TIME_LIMIT,
    reopen: bool = False,
    lang: str | None = None,
) -> DraftTable:
    """Try every task with every seat, keeping the stated owners, and count the winning drafts.

    With `reopen`, the owners are forgotten, with all that was chosen or played after them. That
    raises `DealError` if the mission allows no allocation of these tasks.
    """
    if reopen:
        deal = reopened(expect_deal(deal))
    solver = Solver(deal, Clock(time_limit))
    result = answer(solver)
    tasks, seats = range(len(deal.tasks)), range(deal.seats)
    able = any_split(deal.splits) if tasks else ()
    cells: dict[tuple[int, int], Verdict] = {
        (task, seat): "unwinnable" for task in tasks for seat in seats if not able[task] >> seat & 1
    }
    if result.setup:
        cells.update(_won_cells(result.setup))
        for task, seat in product(tasks, seats):
            if (task, seat) in cells:
                continue
            # Asking this deal, and not one with the owner stated: that could be a deal whose
            # tokens are fixed, or whose owners need not fit the draft.
            decision = solver.decide(owners={task: seat})
            cells[task, seat] = decision.verdict
            if decision.win:
                cells.update(_won_cells(decision.win.setup))
    owners = tuple(
        tuple(cells.get((task, seat), result.verdict) for seat in seats) for task in tasks
    )
    counted = count_allocations(solver, owners) if tasks and result.verdict != "unknown" else None
    return DraftTable(verdict=result.verdict, owners=owners, result=result, allocations=counted)


def reopened(deal: Deal, *, keep_owners: bool = False) -> Deal:
    """The deal before any choice was made. Raises `DealError` if no allocation is legal.

    A signal that was given stays allowed, with any cards. The tokens stay as they lie, unless the
    deal says that the table has not used its one change.
    """
    tasks = tuple(
        replace(task, owner=task.owner if keep_owners else None, prediction=None)
        for task in deal.tasks
    )
    doubtful = deal.special.token_change and not deal.tokens and not deal.tokens_open
    return replace(
        deal,
        tasks=tasks,
        tokens="unknown" if doubtful else deal.tokens,
        roles=(),
        handover=deal.handover is True or bool(deal.handover and not deal.mission),
        distress=bool(deal.distress),
        draws=(),
        played=(),
        communications=(),
    )


def _won_cells(setup: Setup) -> dict[tuple[int, int], Verdict]:
    """One win settles a cell in every row."""
    return {(number, task.owner or 0): "winnable" for number, task in enumerate(setup.tasks)}

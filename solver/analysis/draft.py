"""Who can take which task?"""

from dataclasses import dataclass
from typing import Any

from crew.model.answers import Result, Verdict
from crew.model.deal import Deal
from crew.model.formats.json_writer import json_form, result_to_json
from crew.model.setup import Setup
from crew.solver.clock import Clock
from crew.solver.problem import Wide, make_problem
from crew.solver.solve import solve
from crew.solver.verdict import decide_problem


@dataclass(frozen=True, slots=True, kw_only=True)
class DraftTable:
    """`owners[task][seat]` says whether the deal can be won with that final owner."""

    verdict: Verdict
    owners: tuple[tuple[Verdict, ...], ...]
    result: Result  # one allocation that wins, if there is one


@json_form.register
def _(table: DraftTable) -> dict[str, Any]:
    return {**result_to_json(table.result), "owners": [list(row) for row in table.owners]}


def draft(deal: Deal, *, time_limit: float | None = 30) -> DraftTable:
    """Try every task with every seat, keeping the owners that the deal states."""
    clock = Clock(time_limit)
    result = solve(deal, time_limit=time_limit)
    cells: dict[tuple[int, int], Verdict] = {}
    if result.setup:
        cells = _won_cells(result.setup)
        problem = make_problem(deal)
        for task in range(len(deal.tasks)):
            for seat in range(deal.seats):
                if (task, seat) not in cells:
                    cells.update(_try_owner(deal, problem, task, seat, clock))
    owners = tuple(
        tuple(cells.get((task, seat), result.verdict) for seat in range(deal.seats))
        for task in range(len(deal.tasks))
    )
    return DraftTable(verdict=result.verdict, owners=owners, result=result)


def _try_owner(
    deal: Deal, problem: Wide, task: int, seat: int, clock: Clock
) -> dict[tuple[int, int], Verdict]:
    # Narrowing the problem, not the deal: a deal with one more owner stated can be a deal whose
    # tokens are fixed, or whose owners need not fit the draft.
    options = tuple(
        option._replace(owners=(*option.owners[:task], 1 << seat, *option.owners[task + 1 :]))
        for option in problem.options
        if option.owners[task] >> seat & 1
    )
    if not options:
        return {(task, seat): "unwinnable"}
    decision = decide_problem(deal, problem._replace(options=options), clock)
    return _won_cells(decision.setup) if decision.setup else {(task, seat): decision.verdict}


def _won_cells(setup: Setup) -> dict[tuple[int, int], Verdict]:
    """One win settles a cell in every row."""
    return {(number, task.owner or 0): "winnable" for number, task in enumerate(setup.tasks)}

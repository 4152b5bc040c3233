"""Can this deal be won, and how?"""

from crew.model.answers import Result
from crew.model.deal import Deal
from crew.model.game import Game
from crew.solver.clock import Clock
from crew.solver.engines.choice import Engine
from crew.solver.solver import as_deal, solver_for
from crew.solver.verdict import answer


def solve(
    deal: Deal | Game,
    *,
    engine: Engine = "auto",
    time_limit: float | None = 30,
    shortest: bool = False,
    explain: bool = False,
) -> Result:
    """Decide `deal`, or a game, going on from the cards played. `time_limit` is in seconds.

    With `shortest`, CP-SAT then looks for the win with the fewest tricks. With `explain`, a little
    more work goes to `only_way` or `argument`. Raises `DealError` if the cards played are illegal,
    and `EngineUnavailable` if the engine is not installed.
    """
    return _solve(deal, engine, time_limit, explain, shortest=shortest, ruled=True)


def solve_for_json(
    deal: Deal, *, engine: Engine, time_limit: float | None, explain: bool
) -> Result:
    """`solve` without the `ruling`, which takes time to write and is not in a result's JSON."""
    return _solve(deal, engine, time_limit, explain, shortest=False, ruled=False)


def _solve(
    deal: Deal | Game,
    engine: Engine,
    time_limit: float | None,
    explain: bool,
    *,
    shortest: bool,
    ruled: bool,
) -> Result:
    clock = Clock(time_limit)
    result = answer(solver_for(deal, clock, engine), shortest=shortest, ruled=ruled)
    if not explain:
        return result
    # Loading the arguer takes longer than most verdicts.
    from crew.solver.analysis.remarks import with_remarks

    return with_remarks(as_deal(deal), result, clock)

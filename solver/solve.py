"""Can this deal be won, and how?"""

from dataclasses import replace

from crew.model.answers import Result, check_samples
from crew.model.deal import Deal
from crew.model.game import Game
from crew.solver.analysis.remarks import with_remarks
from crew.solver.clock import TIME_LIMIT, Clock
from crew.solver.engines.choice import Engine
from crew.solver.solver import as_deal, solver_for
from crew.solver.verdict import answer


def solve(
    deal: Deal | Game,
    *,
    engine: Engine = "auto",
    time_limit: float | None = TIME_LIMIT,
    shortest: bool = False,
    explain: bool = False,
    samples: int | None = None,
    seed: int = 0,
) -> Result:
    """Decide `deal`, or a game, going on from the cards played. `time_limit` is in seconds.

    With `shortest`, CP-SAT then looks for the win with the fewest tricks. With `explain`, a little
    more work goes to `only_way` or `argument`. Raises `DealError` if the cards played are illegal,
    and `EngineUnavailable` if the engine is not installed.

    With unknown cards, the result has `odds` from `samples` of the deals that fit (200 by default),
    which `seed` picks. It has a line only if just one deal fits.
    """
    check_samples(samples)
    if isinstance(deal, Game) and deal.blanks:
        deal = deal.to_deal()
    if isinstance(deal, Deal) and (deal.hidden or deal.unstated):
        return _solve_hidden(deal, engine, Clock(time_limit), explain, shortest, samples, seed)
    return _solve(deal, engine, time_limit, explain, shortest=shortest, ruled=True)


def solve_for_json(
    deal: Deal,
    *,
    engine: Engine,
    time_limit: float | None,
    shortest: bool,
    explain: bool,
    samples: int | None,
    seed: int,
) -> Result:
    """`solve` without the `ruling`, which takes time to write and is not in a result's JSON."""
    if deal.hidden or deal.unstated:
        return _solve_hidden(deal, engine, Clock(time_limit), explain, shortest, samples, seed)
    return _solve(deal, engine, time_limit, explain, shortest=shortest, ruled=False)


def _solve_hidden(
    deal: Deal,
    engine: Engine,
    clock: Clock,
    explain: bool,
    shortest: bool,
    samples: int | None,
    seed: int,
) -> Result:
    from crew.model.hidden.knowledge import knowledge_of
    from crew.solver.odds import odds_of, sampled_result

    fits = knowledge_of(deal)
    if not fits.whole:
        return sampled_result(fits, samples, seed, clock, engine)
    result = _solve(fits.whole, engine, clock.left, explain, shortest=shortest, ruled=True)
    if result.wins_if:
        counted = sampled_result(fits, samples, seed, clock, engine)
        return replace(counted, wins_if=result.wins_if) if counted.verdict == "unknown" else counted
    won = None if result.verdict == "unknown" else result.verdict == "winnable"
    return result if fits.count > 1 else replace(result, odds=odds_of(fits, [won]))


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
    return with_remarks(as_deal(deal), result, clock) if explain else result

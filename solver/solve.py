"""Can this deal be won, and how?"""

from dataclasses import replace

from crew.model.answers import Result
from crew.model.deal import Deal
from crew.model.errors import EngineUnavailable
from crew.solver.clock import Clock
from crew.solver.draws import draw_odds
from crew.solver.engines import search
from crew.solver.engines.choice import Engine
from crew.solver.replay import finished_result, replay
from crew.solver.verdict import Decision, decide

__all__ = ["Engine", "handover_rescue", "kernel_present", "solve"]


def kernel_present() -> bool:
    """Whether this install has the compiled search."""
    return search.PRESENT


def solve(
    deal: Deal, *, engine: Engine = "auto", time_limit: float | None = 30, shortest: bool = False
) -> Result:
    """Decide `deal`, going on from the cards played. `time_limit` is in seconds.

    With `shortest`, CP-SAT then looks for the win with the fewest tricks. Raises `DealError` if
    the cards played are illegal, and `EngineUnavailable` if the engine is not installed.
    """
    clock = Clock(time_limit)
    if (deal.played or deal.communications) and (finished := finished_result(deal, clock)):
        return replace(finished, shortest=True) if shortest and finished.line else finished
    decision = decide(deal, clock, engine)
    proved = None
    if shortest and decision.line is not None:
        decision, proved = _shorten(deal, decision, clock)
    result = decision.result(deal, clock)
    if result.depends_on_draw and result.setup and result.line:
        # Sampling is many solves, and loading CP-SAT's model for each would take too long.
        sampler = "auto" if engine == "cpsat" else engine
        odds = draw_odds(deal, result.setup, result.line, sampler, clock)
        result = replace(result, draw_odds=odds, seconds=clock.elapsed)
    return result if proved is None else replace(result, shortest=proved)


def _shorten(deal: Deal, decision: Decision, clock: Clock) -> tuple[Decision, bool]:
    try:
        from crew.solver.engines.cpsat import shorter_win
    except ImportError as error:
        raise EngineUnavailable(f"the shortest win needs ortools: {error}") from error
    win, proved = shorter_win(decision.problem, len(decision.line or ()), clock)
    if win:
        setup, line = replay(deal, decision.problem, win)
        decision = decision._replace(setup=setup, line=line)
    return decision._replace(engine="cpsat"), proved


def handover_rescue(deal: Deal, *, time_limit: float | None = 30) -> Result | None:
    """For a lost deal whose owners are final: the win that the five-player hand-over allows."""
    drafted = all(task.owner is not None for task in deal.tasks)
    begun = deal.played or deal.communications
    if deal.seats != 5 or not deal.brief.handover or deal.handover or begun or not drafted:
        return None
    result = solve(replace(deal, handover=True), time_limit=time_limit)
    return result if result.verdict == "winnable" else None

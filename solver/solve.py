"""Can this deal be won, and how?"""

from dataclasses import replace
from typing import NamedTuple

from crew.model.answers import Result, check_samples
from crew.model.deal import Deal
from crew.model.game import Game
from crew.model.translating import with_lang
from crew.solver.analysis.remarks import with_remarks
from crew.solver.clock import TIME_LIMIT, Clock
from crew.solver.engines.choice import Engine
from crew.solver.solver import as_deal, solver_for
from crew.solver.verdict import answer


class _Asked(NamedTuple):
    engine: Engine
    clock: Clock
    shortest: bool
    explain: bool
    samples: int | None
    seed: int
    race: bool = True
    ruled: bool = True


@with_lang
def solve(
    deal: Deal | Game,
    *,
    engine: Engine = "auto",
    time_limit: float | None = TIME_LIMIT,
    shortest: bool = False,
    explain: bool = False,
    samples: int | None = None,
    seed: int = 0,
    lang: str | None = None,
) -> Result:
    """Decide `deal`, or a game, going on from the cards played. `time_limit` is in seconds.

    With `shortest`, CP-SAT then looks for the win with the fewest tricks. With `explain`, a little
    more work goes to `only_way` or `argument`. Raises `DealError` if the cards played are illegal,
    and `EngineUnavailable` if the engine is not installed.

    With unknown cards, the result has `odds` from `samples` of the deals that fit (200 by default),
    which `seed` picks. It has a line only if just one deal fits.
    """
    return _solve(deal, _Asked(engine, Clock(time_limit), shortest, explain, samples, seed))


@with_lang
def solve_in_bulk(
    deal: Deal | Game,
    *,
    engine: Engine,
    time_limit: float | None,
    shortest: bool = False,
    explain: bool = False,
    samples: int | None = None,
    seed: int = 0,
    ruled: bool = True,
    lang: str | None = None,
) -> Result:
    """`solve` on one core. Unless it is `ruled`, it lacks the `ruling`, as its JSON does."""
    asked = _Asked(engine, Clock(time_limit), shortest, explain, samples, seed, False, ruled)
    return _solve(deal, asked)


def _solve(deal: Deal | Game, asked: _Asked) -> Result:
    check_samples(asked.samples)
    if isinstance(deal, Game) and deal.blanks:
        deal = deal.to_deal()
    if isinstance(deal, Deal) and (deal.hidden or deal.unstated):
        return _solve_hidden(deal, asked)
    return _solve_open(deal, asked)


def _solve_hidden(deal: Deal, asked: _Asked) -> Result:
    from crew.model.hidden.knowledge import knowledge_of
    from crew.solver.odds import odds_of, sampled_result

    fits, sampling = knowledge_of(deal), (asked.samples, asked.seed, asked.clock, asked.engine)
    if not fits.whole:
        return sampled_result(fits, *sampling)
    result = _solve_open(fits.whole, asked._replace(ruled=True))
    if result.wins_if:
        counted = sampled_result(fits, *sampling)
        return replace(counted, wins_if=result.wins_if) if counted.verdict == "unknown" else counted
    won = None if result.verdict == "unknown" else result.verdict == "winnable"
    return result if fits.count > 1 else replace(result, odds=odds_of(fits, [won]))


def _solve_open(deal: Deal | Game, asked: _Asked) -> Result:
    solver = solver_for(deal, asked.clock, asked.engine, race=asked.race)
    result = answer(solver, shortest=asked.shortest, ruled=asked.ruled)
    return with_remarks(as_deal(deal), result, asked.clock) if asked.explain else result

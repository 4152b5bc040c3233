"""A deal with unknown cards: how many of the deals that fit it can be won?"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from crew.model.answers import SAMPLES, Odds, Result, Verdict
from crew.model.deal import Deal
from crew.model.hidden.completions import Completions
from crew.model.hidden.ruling import shared_ruling
from crew.solver.clock import Clock
from crew.solver.engines.choice import Engine
from crew.solver.solver import Solver

T = TypeVar("T")
# The most seconds for a completion's first try, so that a hard one cannot use up the others' time.
FIRST_TRY = 0.5
_DECIDED: dict[str, Verdict] = {"won": "winnable", "lost": "unwinnable"}


def ask_each(
    fits: Completions,
    samples: int | None,
    seed: int,
    clock: Clock,
    ask: Callable[[Deal, Clock], T | None],
) -> list[T | None]:
    """An answer for each sampled completion. None is one that the time limit left open."""
    chosen = fits.sample(samples or SAMPLES, seed)
    answers: list[T | None] = [None] * len(chosen)
    for most in (FIRST_TRY, float("inf")):
        for number, completion in enumerate(chosen):
            if answers[number] is None and clock.left:
                answers[number] = ask(fits.deal(completion), Clock(min(most, clock.left)))
    return answers


def odds_of(fits: Completions, wins: Sequence[bool | None]) -> Odds:
    undecided = wins.count(None)
    return Odds(
        won=wins.count(True),
        sampled=len(wins) - undecided,
        undecided=undecided,
        completions=fits.count,
    )


def sampled_result(
    fits: Completions, samples: int | None, seed: int, clock: Clock, engine: Engine
) -> Result:
    deal, engines = fits.known, Counter[str]()
    ruling = shared_ruling(fits) if deal.begun else None

    def winnable(full: Deal, clock: Clock) -> bool | None:
        decision = Solver(full, clock, engine).decide()
        engines[decision.engine] += 1
        return None if decision.verdict == "unknown" else bool(decision.win)

    odds = odds_of(fits, ask_each(fits, samples, seed, clock, winnable))
    decided = _DECIDED.get(ruling.status) if ruling else None
    verdict: Verdict = "unknown"
    if odds.exact and odds.won in (0, odds.sampled):
        verdict = "winnable" if odds.won else "unwinnable"
    # The referee settles a completion that is lost already, but not the deal.
    del engines["referee"]
    usual = max(engines, key=engines.__getitem__, default="search" if engine == "auto" else engine)
    return Result(
        verdict=decided or verdict,
        engine="referee" if decided else str(usual),
        seconds=clock.elapsed,
        id=deal.id,
        depends_on_draw=deal.draw_open and not decided,
        ruling=ruling,
        odds=odds,
    )

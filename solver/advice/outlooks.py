"""From the counts of the practice games to one figure for each alternative."""

from collections.abc import Iterable, Sequence
from math import log, sqrt
from typing import NamedTuple

from crew.solver.advice.playouts import Tallies

# A few hundred games are a rough measure. So a choice that the habits are e times less likely to
# make is marked down by this part of its standard error, up to so many of those.
DOUBT, MOST_DOUBT = 0.45, 2.5


class Outlook(NamedTuple):
    """How an alternative fared. The parts are of the weighted practice games."""

    chance: float  # the part that was won, less the doubt, in whole percent
    error: float  # the standard error of its gap to the habits' favourite
    tricks: float  # that a win took
    next_trick: Sequence[float]  # by the seat that wins it
    failed: Sequence[float]  # by duty


def outlooks_of(
    tallies: Sequence[Sequence[Tallies]], weights: Sequence[float], leanings: Sequence[float]
) -> list[Outlook]:
    """`tallies` are by alternative and completion. The completions' `weights` add up to 1."""
    top = max(leanings)
    favourite = tallies[leanings.index(top)]
    return [
        _outlook(own, favourite, weights, min(MOST_DOUBT, DOUBT * log(top / max(leaning, 1e-9))))
        for own, leaning in zip(tallies, leanings, strict=True)
    ]


def _outlook(
    own: Sequence[Tallies], favourite: Sequence[Tallies], weights: Sequence[float], doubt: float
) -> Outlook:
    parts = [weight / each.games for weight, each in zip(weights, own, strict=True)]

    def mean(counts: Iterable[float]) -> float:
        # Rounded, so that all of the games make exactly 1.
        return round(sum(map(float.__mul__, parts, map(float, counts))), 9)

    won = mean([each.wins.bit_count() for each in own])
    apart = mean([each.games * _apart(each, it) for each, it in zip(own, favourite, strict=True)])
    error = sqrt(min(apart, won * (1 - won)) * mean(weights))
    chance = round(max(0, won - doubt * error), 2)
    return Outlook(
        chance=min(max(chance, 0.01), 0.99) if 0 < won < 1 else won,  # the ends mean all and none
        error=error,
        tricks=mean([each.tricks for each in own]) / won if won else 0,
        next_trick=[*map(mean, zip(*[each.next_trick for each in own], strict=True))],
        failed=[*map(mean, zip(*[each.failed for each in own], strict=True))],
    )


def _apart(one: Tallies, other: Tallies) -> float:
    """The part of the games that both played in which just one of them won."""
    games = min(one.games, other.games)
    return ((one.wins ^ other.wins) & (1 << games) - 1).bit_count() / games


def contenders(outlooks: Sequence[Outlook]) -> list[bool]:
    """Those that more games could still put first."""
    best = max(outlooks, key=lambda each: each.chance)
    reach = [each.chance + 1.5 * max(each.error, best.error) + 0.02 for each in outlooks]
    return [each >= min(best.chance, sorted(reach)[-2:][0]) for each in reach]

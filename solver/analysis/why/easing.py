"""Goals that ask a little less: a count that may fall short, and a failure that must come late.

They only steer an engine towards a line. The referee judges it, so they need not be exact.
"""

from collections.abc import Iterator
from typing import NamedTuple

from crew.model.cards import indices
from crew.model.missions.objectives import (
    ANY_SEAT,
    NO_LIMIT,
    Between,
    Captured,
    Compare,
    Count,
    Goal,
    Objective,
    Order,
    Tricks,
    Way,
    supplies,
)
from crew.solver.problem import Problem


class Easing(NamedTuple):
    """Counts may miss by `slack`: in objective number `only` of each way, or in all of them."""

    slack: int
    only: int | None = None


WHOLLY = Easing(NO_LIMIT)


def easings(goals: list[Goal]) -> list[Easing]:
    """The mildest first."""
    ways = [way.objectives for goal in goals for way in goal.ways]
    longest = max(map(len, ways), default=0)
    single = [Easing(1, number) for number in reversed(range(longest))] if longest > 1 else []
    # A bound from above breaks at one too many, however far it is eased.
    lows = [each.low for way in ways for each in way if isinstance(each, Between)]
    racing = any(isinstance(each, Compare) for way in ways for each in way)
    most = 3 if racing else min(3, max(lows, default=0) - 1)
    return [*single[:4], *(Easing(slack) for slack in range(1, most + 1)), WHOLLY]


def eased(goal: Goal, easing: Easing, tricks: int, problem: Problem) -> Goal:
    """`goal` with that easing, and not to be broken in the first so many `tricks`."""

    def objectives(way: Way) -> Iterator[Objective]:
        for number, objective in enumerate(way.objectives):
            if easing.only in (None, number):
                yield from _nearly(objective, easing.slack)
                yield from _unbroken(objective, tricks, problem) if tricks else ()
            else:
                yield objective

    ways = (Way(way.seat, tuple(objectives(way))) for way in goal.ways)
    return Goal(tuple(dict.fromkeys(ways)), goal.demand)


def _nearly(objective: Objective, slack: int) -> Iterator[Objective]:
    if isinstance(objective, Between) and objective.low > slack:
        yield objective._replace(low=objective.low - slack)
    elif isinstance(objective, Compare) and slack < NO_LIMIT:
        yield objective._replace(margin=objective.margin - slack)


def _unbroken(objective: Objective, tricks: int, problem: Problem) -> Iterator[Objective]:
    early, deck = (1 << tricks) - 1, sum(problem.held)

    def at_most(count: int, cards: int, winners: int = ANY_SEAT) -> Between:
        return Between(Tricks(winners, early, contains=(cards,)), high=max(0, count))

    def so_far(what: Count) -> Tricks:
        if isinstance(what, Captured):
            return Tricks(1 << what.seat, early, contains=(what.cards,))
        return what._replace(among=what.among & early)

    if isinstance(objective, Between):
        what, low, high, _ = objective
        if isinstance(what, Captured):
            if high < NO_LIMIT:
                yield Between(so_far(what), high=high)
            if low:
                spare = (what.cards & deck).bit_count() - low
                yield at_most(spare, what.cards, ANY_SEAT & ~(1 << what.seat))
            return
        later = (what.among & (1 << problem.tricks) - 1 & ~early).bit_count()
        if low > later or high < NO_LIMIT:
            yield Between(so_far(what), max(0, low - later), high)
        for cards, seats in supplies(what) if low else ():
            # One of the cards that it needs is kept back.
            held = sum(hand for seat, hand in enumerate(problem.held) if seats >> seat & 1)
            if own := indices(cards & held):
                yield at_most(0, 1 << own[-1])
    elif isinstance(objective, Compare):
        left = 0 if objective.always else problem.tricks - tricks
        more, less = so_far(objective.more), so_far(objective.less)
        yield Compare(more, less, objective.margin - left, objective.always)
    else:
        yield at_most(0, objective.then if isinstance(objective, Order) else objective.card)

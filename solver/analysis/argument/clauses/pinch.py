"""What the two sides of a conflict compete for, and how much each side leaves of it."""

from crew.solver.analysis.argument.clauses.base import Cards, Kinds, Numbers, Seats, Suits
from crew.solver.analysis.argument.clauses.claims import Claim, Remark
from crew.solver.analysis.argument.clauses.supposed import Opening


class Contested(Claim, cost=16):
    """One of the kinds of `measures.py`."""

    kind: str
    who: Seats = 0
    suit: Suits = 0
    cards: Cards = 0
    tricks: Numbers = 0


class Bounds(Contested, cost=34):
    """It happens at "least" or at "most" so many times, or in "none" of the tricks."""

    mood: str = ""
    count: int = 0


class Pinch(Opening, cost=26):
    what: Contested


class Side(Opening, cost=20):
    """Before the demands of "both" sides, or those that "one" or the "other" has, or `adds`."""

    which: str
    adds: bool = False


class Quota(Claim, cost=26, listed="who"):
    """Each of them wins so many of the `tricks`, or else of the cards of `kinds`.

    The `mood` is "none", "exactly", "least", "most", or else from `low` to `high`.
    """

    who: Seats
    mood: str
    low: int
    high: int
    tricks: Numbers = 0
    kinds: Kinds = 0


class MayNotPrevail(Claim, cost=22, listed="cards"):
    cards: Cards


class Limit(Remark, cost=28):
    """In every game that meets the demands of its side, and those that are `common` to both."""

    bounds: Bounds
    before: Cards
    common: bool
    again: bool


class Searched(Remark, cost=90):
    """After the two limits, which no short reasoning shows."""


class Never(Remark, cost=60):
    """What only a search shows."""

    claim: Claim


class LeftOnly(Remark, cost=34):
    """Of the cards that could count towards the demand before it."""

    cards: Cards


class OnlyAble(Claim, cost=24):
    """To do the "task" before it, or to take the "first" or the "last" role."""

    who: Seats
    what: str


class NotShared(Remark, cost=80):
    """After those who are able."""

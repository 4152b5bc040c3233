"""What the two sides of a conflict compete for, and how much each side leaves of it."""

from crew.model.deal import Deal
from crew.model.demands import house_rule
from crew.model.language.message import Message
from crew.model.setup import HouseRule
from crew.solver.analysis.argument.clauses.base import Cards, Numbers, Seats, Suits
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


class Side(Opening, cost=18):
    first: bool


class Part(Remark, cost=60):
    """Of the demand before it."""

    rule: HouseRule

    def said(self, deal: Deal) -> Message:
        return house_rule(deal, self.rule)


class Limit(Remark, cost=28):
    """In every game that meets the demands before it, or in every game if it stands `alone`."""

    bounds: Bounds
    before: Cards
    alone: bool
    again: bool


class Searched(Remark, cost=90):
    """After the two limits, which no short reasoning shows."""

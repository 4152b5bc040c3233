"""A bare verdict, for questions that compare many."""

from crew.model.answers import Verdict
from crew.model.deal import Deal
from crew.solver.clock import Clock
from crew.solver.engines.choice import Engine
from crew.solver.replay import standing
from crew.solver.verdict import decide


def verdict_of(deal: Deal, clock: Clock, engine: Engine = "auto") -> Verdict:
    """Raises `DealError` if the cards played are illegal."""
    if (deal.played or deal.communications) and (status := standing(deal).status) != "open":
        return "winnable" if status == "won" else "unwinnable"
    return decide(deal, clock, engine).verdict

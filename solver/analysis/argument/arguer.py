"""Finds a short argument that a deal is lost, and has every step of it proved."""

from collections.abc import Collection

from crew.model.deal import Deal
from crew.model.missions.objectives import Demand
from crew.solver.analysis.argument.cases import by_cases, direct
from crew.solver.analysis.argument.clashes import clashes
from crew.solver.analysis.argument.demands import asked_of, learn_demands
from crew.solver.analysis.argument.facts import Fact
from crew.solver.analysis.argument.findings import Findings
from crew.solver.analysis.argument.hopes import few_possible, few_takers
from crew.solver.analysis.argument.pinch import pinch
from crew.solver.analysis.argument.prover import FalseStep, prove
from crew.solver.analysis.argument.sharing import narrowed
from crew.solver.analysis.argument.steps import Told
from crew.solver.analysis.argument.telling import tell
from crew.solver.analysis.argument.view import Exhausted, View
from crew.solver.clock import Clock
from crew.solver.problem import compile_deal

# In ways of a trick that are tried, so that a busy machine gives the same argument.
WORK = 5_000
QUICK_WORK = 1_500


def argue(
    deal: Deal, clock: Clock, waived: Collection[Demand] = (), *, quickly: bool = False
) -> list[Told]:
    """Why `deal` is lost from its cards played on, even without the `waived` demands.

    There are no steps if no short argument is found and proved in time. `quickly` tries no split
    into cases.
    """
    return _proved(deal, clock, waived, propose(deal, clock, waived, quickly=quickly))


def argue_by_search(deal: Deal, clock: Clock, waived: Collection[Demand] = ()) -> list[Told]:
    """The pinch, which says what the demands compete for, but cannot be checked by eye."""
    return _proved(deal, clock, waived, propose_pinch(deal, clock, waived))


def _proved(deal: Deal, clock: Clock, waived: Collection[Demand], end: Fact | None) -> list[Told]:
    if not end or deal.collector_open:  # the goals then differ from one signal to another
        return []
    try:
        steps = tell(View(deal, clock, 0), end)
        return steps if steps and prove(deal, compile_deal(deal, waived), end, clock) else []
    except FalseStep:
        return []  # the verdict does not rest on it, and no reason is better than a false one


def propose_pinch(deal: Deal, clock: Clock, waived: Collection[Demand] = ()) -> Fact | None:
    view, problem = View(deal, clock, 0), narrowed(compile_deal(deal, waived))
    asked = asked_of(view, problem, waived)
    try:
        ends = (find(view, problem, asked, clock) for find in (few_possible, few_takers, pinch))
        return next(filter(None, ends), None)
    except Exhausted:
        return None


def propose(
    deal: Deal, clock: Clock, waived: Collection[Demand] = (), *, quickly: bool = False
) -> Fact | None:
    """A contradiction, which nothing has checked yet."""
    known = Findings(View(deal, clock, QUICK_WORK if quickly else WORK))
    problem = narrowed(compile_deal(deal, waived))
    asked = asked_of(known.view, problem, waived)
    demands = {}
    for either, cases in clashes(deal, problem, asked):
        if not cases:
            return either
        known.learn(either)
        demands[either] = cases
    demands |= learn_demands(known, problem, asked)
    try:
        if (end := direct(known)) or quickly:
            return end
        return next(by_cases(known, demands), None)
    except Exhausted:
        return None

"""Why can this deal not be won?"""

from itertools import combinations

from crew.model.answers import Core, Explanation
from crew.model.deal import Deal
from crew.model.game import Game
from crew.model.missions.objectives import SPECIAL
from crew.model.wording import demand_words
from crew.solver.analysis.why.cores import Demands, OutOfTime, Relaxer
from crew.solver.analysis.why.repairs import find_repairs
from crew.solver.argument.old import find_argument
from crew.solver.clock import Clock
from crew.solver.engines.choice import kernel_present
from crew.solver.solver import Solver, as_deal


def why(deal: Deal | Game, *, time_limit: float | None = 30) -> Explanation:
    """Find what clashes in a lost deal, and the nearest changes that rescue it.

    Raises `DealError` if the cards played are illegal.
    """
    deal = as_deal(deal)
    solver = Solver(deal, Clock(time_limit))
    ruling = solver.game.ruling() if solver.game else None
    if ruling and ruling.status == "won":
        return Explanation(verdict="winnable")
    relaxer = Relaxer(solver)
    clash, minimal, complete, repairs = None, False, False, []
    try:
        clash = _small_clash(relaxer)
        if clash is None:
            return Explanation(verdict="winnable")
        for smaller in relaxer.shrink(clash):
            clash = smaller
        minimal = True
        for repair in find_repairs(relaxer, clash):
            repairs.append(repair)
        complete = True
    except OutOfTime:
        if clash is None:
            return Explanation(verdict="unknown", complete=False)
    if ruling and ruling.status == "lost":
        argument = [f"The mission was lost in trick {ruling.trick}: {ruling.reason}."]
    else:
        argument = find_argument(deal, set(relaxer.demands) - clash)
    return Explanation(
        verdict="unwinnable",
        core=_core(relaxer, clash, minimal),
        argument=tuple(argument),
        repairs=tuple(repairs),
        complete=complete,
    )


def _small_clash(relaxer: Relaxer) -> Demands | None:
    """A deal can have several cores, and one of one or two tasks is the easiest to believe."""
    clash = relaxer.clash(frozenset(relaxer.demands))
    if clash is not None and kernel_present():
        rules = [demand for demand in relaxer.demands if demand.kind != "token"]
        try:
            for size in (1, 2):
                for few in combinations(rules, size):
                    if (found := relaxer.clash(frozenset(few), quickly=True)) is not None:
                        return found
        except OutOfTime:
            pass  # the verdict stands
    return clash


def _core(relaxer: Relaxer, clash: Demands, minimal: bool) -> Core:
    members = [demand for demand in relaxer.demands if demand in clash]

    def numbers(kind: str) -> tuple[int, ...]:
        return tuple(demand.number for demand in members if demand.kind == kind)

    return Core(
        tasks=numbers("task"),
        tokens=numbers("token"),
        special=SPECIAL in clash,
        objectives=numbers("objective"),
        minimal=minimal,
        words=tuple(demand_words(relaxer.deal, demand, among=clash) for demand in members),
    )

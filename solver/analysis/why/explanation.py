"""Why can this deal not be won?"""

from contextlib import suppress

from crew.model.deal import Deal
from crew.model.demands import demanded
from crew.model.game import Game
from crew.model.language.render import Sentence
from crew.model.missions.objectives import SPECIAL
from crew.model.translating import with_lang
from crew.solver.analysis.answers import Core, Explanation
from crew.solver.analysis.why.cores import Demands, OutOfTime, Relaxer
from crew.solver.analysis.why.miss import nearest_miss
from crew.solver.analysis.why.reasons import argued_core, first_core
from crew.solver.analysis.why.repairs import find_repairs
from crew.solver.clock import TIME_LIMIT, Clock
from crew.solver.odds import winning_fillings
from crew.solver.solver import Solver, as_deal


@with_lang
def why(
    deal: Deal | Game, *, time_limit: float | None = TIME_LIMIT, lang: str | None = None
) -> Explanation:
    """Find what clashes in a lost deal and why, and the nearest changes that rescue it.

    Raises `DealError` if the cards played are illegal.
    """
    return explained(Solver(as_deal(deal), Clock(time_limit)))


def explained(solver: Solver) -> Explanation:
    ruling = solver.game.ruling() if solver.game else None
    if ruling and ruling.status == "won":
        return Explanation(verdict="winnable", ruling=ruling)
    relaxer = Relaxer(solver)
    try:
        first = first_core(relaxer)
    except OutOfTime:
        return Explanation(verdict="unknown", complete=False, ruling=ruling)
    if first is None and solver.deal.unstated:
        wins_if = winning_fillings(solver.deal, solver.clock)
        return Explanation(
            verdict="unknown", wins_if=wins_if, complete=bool(wins_if), ruling=ruling
        )
    if first is None:
        return Explanation(verdict="winnable", ruling=ruling)
    # The reason comes first, so that a time limit costs only what follows it.
    core, steps = argued_core(relaxer, first)
    miss = nearest_miss(relaxer, core, briefly=bool(steps))
    others, repairs, complete = [], [], False
    with suppress(OutOfTime):
        for repair in find_repairs(relaxer, core):
            repairs.append(repair)
        rest = relaxer.everything - core
        while other := relaxer.core(rest):
            others.append(other)
            rest -= other
        complete = bool(solver.clock.left)
    return Explanation(
        verdict="unwinnable",
        core=described(relaxer, core),
        argument=tuple(step.text for step in steps),
        argument_cards=tuple(step.cards for step in steps),
        nearest_miss=miss,
        other_cores=tuple(described(relaxer, other) for other in others),
        repairs=tuple(sorted(repairs, key=lambda repair: not repair.allowed)),
        complete=complete,
        ruling=ruling,
    )


def described(relaxer: Relaxer, clash: Demands) -> Core:
    members = [demand for demand in relaxer.demands if demand in clash]

    def numbers(kind: str) -> tuple[int, ...]:
        return tuple(demand.number for demand in members if demand.kind == kind)

    return Core(
        tasks=numbers("task"),
        tokens=numbers("token"),
        special=SPECIAL in clash,
        objectives=numbers("objective"),
        minimal=relaxer.minimal(clash),
        words=tuple(Sentence(demanded(relaxer.deal, each, among=clash)) for each in members),
    )

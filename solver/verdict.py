"""One deal, one checked verdict: the step that every question is built from."""

from collections.abc import Collection
from typing import NamedTuple

from crew.model.answers import Line, Result, Verdict
from crew.model.deal import Deal
from crew.model.dealing.drawing import redeal_tasks
from crew.model.missions.objectives import Demand
from crew.model.setup import Setup
from crew.solver.clock import Clock
from crew.solver.engines.choice import Engine, attempt
from crew.solver.problem import Wide, make_problem, wide_signal
from crew.solver.replay import replay


class Decision(NamedTuple):
    verdict: Verdict
    engine: str
    nodes: int
    problem: Wide  # the last one tried: with the distress signal, if it came to that
    setup: Setup | None = None
    line: Line | None = None

    def result(self, deal: Deal, clock: Clock) -> Result:
        return Result(
            verdict=self.verdict,
            engine=self.engine,
            seconds=clock.elapsed,
            setup=self.setup,
            line=self.line,
            id=deal.id,
            redeal=redeal_tasks(deal),
            depends_on_draw=bool(self.problem.drawable) and not deal.draws,
        )


# About a minute's work. Only drafts of 30 tasks or more are known to outlast it.
TURNS = 4


def decide_by_effort(deal: Deal, turns: int | None = TURNS) -> Decision:
    """Limited by work and not by time, so that a busy machine gives the same answer."""
    return decide(deal, Clock(None), turns=turns)


def decide(
    deal: Deal,
    clock: Clock,
    engine: Engine = "auto",
    *,
    waived: Collection[Demand] = (),
    turns: int | None = None,
) -> Decision:
    """Whether `deal` can be won without the `waived` demands. Its `played` must be legal."""
    return decide_problem(
        deal, make_problem(deal, waived), clock, engine, waived=waived, turns=turns
    )


def decide_problem(
    deal: Deal,
    problem: Wide,
    clock: Clock,
    engine: Engine = "auto",
    *,
    waived: Collection[Demand] = (),
    turns: int | None = None,
) -> Decision:
    """As `decide`, for a `problem` that was made from `deal` and may have been narrowed."""
    outcome, name, nodes = attempt(problem, engine, clock, turns)
    # The signal counts against the crew, so it is only for a deal that is proved lost without.
    if outcome is False and deal.distress is True:
        problem = wide_signal(problem)
        outcome, name, more = attempt(problem, engine, clock, turns)
        nodes += more
    if not outcome:
        return Decision("unknown" if outcome is None else "unwinnable", name, nodes, problem)
    return Decision("winnable", name, nodes, problem, *replay(deal, problem, outcome, waived))

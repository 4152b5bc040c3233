"""A verdict with all that goes with it: mission 12's odds, the shortest win, the hand-over."""

from dataclasses import replace
from itertools import islice

from crew.model.answers import DrawOdds, Result
from crew.model.cards import BIT, INDEX
from crew.model.deal import Deal
from crew.model.dealing import Dice, random_draws
from crew.model.game import Game
from crew.model.referee.setup import with_setup
from crew.solver.problem import stated_question
from crew.solver.solver import Solver

DRAWS = 40  # samples for mission 12's odds


def answer(solver: Solver, *, shortest: bool = False, ruled: bool = True) -> Result:
    """The verdict on the solver's deal, with all that goes with it."""
    decision, proved = solver.decide(), None
    if decision.win and decision.verdict == "unknown":
        from crew.solver.odds import winning_fillings

        result = solver.result(decision, ruled=ruled)
        return replace(result, wins_if=winning_fillings(solver.deal, solver.clock))
    if shortest and decision.win:
        proved = True
        if decision.engine != "referee":
            win, proved = solver.shorten(decision.win)
            decision = decision._replace(engine="cpsat", win=win)
    result = solver.result(decision, ruled=ruled)
    if result.depends_on_draw and decision.win:
        odds = _draw_odds(solver, decision.win)
        result = replace(result, draw_odds=odds, seconds=solver.clock.elapsed)
    if result.verdict == "unwinnable" and not solver.game and could_hand_over(solver.deal):
        result = replace(result, rescue=_rescue(solver, ruled), seconds=solver.clock.elapsed)
    return result if proved is None else replace(result, shortest=proved)


def _draw_odds(solver: Solver, win: Game) -> DrawOdds | None:
    """Mission 12: samples draws after the first trick of `win`, until the clock runs out."""
    deal = replace(with_setup(solver.deal, win.setup), draws=(), played=())
    # Loading CP-SAT's model for each sample would take too long.
    sampler = Solver(deal, solver.clock, "auto" if solver.engine == "cpsat" else solver.engine)
    first_trick, won, sampled = win.played[: deal.seats], 0, 0
    played = tuple([INDEX[card] for card in first_trick])
    start = stated_question(deal)._replace(played=played)
    for draws in islice(random_draws(deal, None, first_trick, Dice("draws", *deal.held)), DRAWS):
        # Only the count is shown, so the lines need no referee.
        outcome = sampler.claim(start._replace(drawable=tuple([BIT[card] for card in draws])))
        if outcome is None:
            break
        won += bool(outcome)
        sampled += 1
    return DrawOdds(won=won, sampled=sampled) if sampled else None


def could_hand_over(deal: Deal) -> bool:
    """Whether the mission has a hand-over that was not made, and the final owners rule out."""
    if not (draft := deal.draft).may_hand_over or deal.handover:
        return False
    return all(task.owner is not None for task in deal.tasks) and not draft.handed_over


def _rescue(solver: Solver, ruled: bool) -> Result | None:
    rescuer = Solver(replace(solver.deal, handover=True), solver.clock, solver.engine)
    decision = rescuer.decide()
    return rescuer.result(decision, ruled=ruled) if decision.win else None

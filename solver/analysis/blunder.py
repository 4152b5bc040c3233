"""Why a card lost the game: what it gave up, and why that could not be repaired."""

from dataclasses import replace

from crew.model.cards import card_set
from crew.model.deal import Deal
from crew.model.demands import demanded
from crew.model.game import Game
from crew.model.goals import goals_of
from crew.model.language.message import say, together
from crew.model.language.render import Sentence
from crew.model.missions.objectives import goal_sets
from crew.solver.analysis.answers import Blunder
from crew.solver.analysis.given_up import Brink, given_up
from crew.solver.analysis.why.cores import Demands, Relaxer
from crew.solver.analysis.why.miss import nearest_miss
from crew.solver.analysis.why.reasons import argued_core, first_core
from crew.solver.clock import Clock
from crew.solver.solver import Solver

AT_ONCE = 2  # demands in one step


def explain_blunder(before: Deal, blunder: Blunder, clock: Clock) -> tuple[Sentence, ...]:
    """`before` is the deal just before the card."""
    after = replace(before, played=(*before.played, blunder.card))
    relaxer = Relaxer(Solver(after, clock), lost=True)
    core, steps = argued_core(relaxer, first_core(relaxer, quickly=True) or relaxer.everything)
    reasons, spoken = [step.text for step in steps], [c for step in steps for c in step.cards]
    if not steps:
        reasons, miss = _clash(relaxer, core), nearest_miss(relaxer, core)
        if miss and miss.line:
            spoken = list(miss.line[-1])
    game = Game(before)
    goals = goals_of(before, game.setup, relaxer.everything - core)
    named = [cards for goal in goals for cards in goal_sets(goal)]
    first = given_up(Brink(game.position, blunder), named, card_set(spoken))
    return Sentence(first.said(before)), *reasons


def _clash(relaxer: Relaxer, core: Demands) -> list[Sentence]:
    deal = relaxer.deal
    clash = say("blunder.clash", card=deal.played[-1], count=len(core))
    said = [demanded(deal, demand, among=core) for demand in relaxer.demands if demand in core]
    rest = [said[at : at + AT_ONCE] for at in range(AT_ONCE, len(said), AT_ONCE)]
    return [Sentence(together(*step)) for step in ([clash, *said[:AT_ONCE]], *rest)]

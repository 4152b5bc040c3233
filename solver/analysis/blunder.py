"""Why a card lost the game: what it gave up, and why that could not be repaired."""

from dataclasses import replace

from crew.model.cards import card_set
from crew.model.deal import Deal
from crew.model.english import sentence
from crew.model.game import Game
from crew.model.goals import goals_of
from crew.model.missions.objectives import goal_sets
from crew.solver.analysis.answers import Blunder
from crew.solver.analysis.given_up import given_up
from crew.solver.analysis.why.cores import Relaxer
from crew.solver.analysis.why.explanation import described
from crew.solver.analysis.why.miss import nearest_miss
from crew.solver.analysis.why.reasons import argued_core, first_core
from crew.solver.clock import Clock
from crew.solver.solver import Solver


def explain_blunder(before: Deal, blunder: Blunder, clock: Clock) -> tuple[str, ...]:
    """`before` is the deal just before the card."""
    after = replace(before, played=(*before.played, blunder.card))
    relaxer = Relaxer(Solver(after, clock), lost=True)
    core, steps = argued_core(relaxer, first_core(relaxer, quickly=True) or relaxer.everything)
    reasons, spoken = [step.text for step in steps], [c for step in steps for c in step.cards]
    if not steps:
        words, miss = described(relaxer, core).words, nearest_miss(relaxer, core)
        which = {1: "this", 2: "both of these"}.get(len(words), "all of these")
        reasons = [f"After it, no line meets {which}: {'; '.join(words)}."]
        if miss and miss.line:
            reasons.append(f"The nearest miss fails in trick {len(miss.line)}: {miss.reason}.")
            spoken = list(miss.line[-1])
    game = Game(before)
    goals = goals_of(before, game.setup, relaxer.everything - core)
    named = [cards for goal in goals for cards in goal_sets(goal)]
    return sentence(given_up(game.position, blunder, named, card_set(spoken))), *reasons

"""Why a card lost the game: what it gave up, and why that could not be repaired."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from crew.model.cards import Card, card_set
from crew.model.deal import Deal
from crew.model.demands import demanded
from crew.model.game import Game
from crew.model.goals import goals_of
from crew.model.language.message import Message, say, together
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


class Reasons(NamedTuple):
    """The `first` sentence stands alone, but the `rest` is one argument."""

    first: tuple[Sentence, ...]  # none if it would be idle
    rest: tuple[Sentence, ...]


def explain_blunder(before: Deal, blunder: Blunder, clock: Clock) -> Reasons:
    """`before` is the deal just before the card."""
    after = replace(before, played=(*before.played, blunder.card))
    relaxer = Relaxer(Solver(after, clock), lost=True)
    core, steps = argued_core(relaxer, first_core(relaxer, quickly=True) or relaxer.everything)
    reasons, spoken = [step.text for step in steps], [c for step in steps for c in step.cards]
    if not steps:
        reasons, miss = _clash(relaxer, core), nearest_miss(relaxer, core)
        if miss and miss.line:
            spoken = list(miss.line[-1])
    first = what_it_gave_up(before, blunder, relaxer.everything - core, spoken)
    return Reasons((Sentence(first),) if first else (), tuple(reasons))


def what_it_gave_up(
    before: Deal, blunder: Blunder, waived: Demands, spoken: Iterable[Card] = ()
) -> Message | None:
    """Of use to the demands that are not `waived`, or to a reason that names the cards `spoken`."""
    game = Game(before)
    named = [cards for goal in goals_of(before, game.setup, waived) for cards in goal_sets(goal)]
    fact = given_up(Brink(game.position, blunder), named, card_set(spoken))
    return fact.said(before) if fact else None


def _clash(relaxer: Relaxer, core: Demands) -> list[Sentence]:
    deal = relaxer.deal
    clash = say("blunder.clash", card=deal.played[-1], count=len(core))
    said = [demanded(deal, demand, among=core) for demand in relaxer.demands if demand in core]
    rest = [said[at : at + AT_ONCE] for at in range(AT_ONCE, len(said), AT_ONCE)]
    return [Sentence(together(*step)) for step in ([clash, *said[:AT_ONCE]], *rest)]

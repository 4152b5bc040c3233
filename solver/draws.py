"""Mission 12: how much a win owes to the draw."""

from dataclasses import replace

from crew.model.answers import DrawOdds, Line
from crew.model.deal import Deal
from crew.model.dealing.dealer import Dice
from crew.model.position import Position
from crew.model.referee.setup import drawable, with_setup
from crew.model.setup import Setup
from crew.solver.clock import Clock
from crew.solver.engines.choice import Engine
from crew.solver.verdict import decide

SAMPLES = 40


def blind_draw(deal: Deal, dice: Dice) -> Deal:
    """`deal` with a random draw stated, made before any card is played."""
    start = Position(deal)
    return replace(deal, draws=tuple(dice.pick(drawable(start, s)) for s in range(deal.seats)))


def random_draw(deal: Deal, setup: Setup, first_trick: tuple[str, ...], dice: Dice) -> Deal:
    """The game after `first_trick` and a draw from the cards that are left."""
    start = Position(deal, setup)
    choices = ([c for c in drawable(start, s) if c not in first_trick] for s in range(deal.seats))
    draws = tuple(dice.pick(cards) for cards in choices)
    return replace(with_setup(deal, setup), draws=draws, played=first_trick)


def draw_odds(
    deal: Deal, setup: Setup, line: Line, engine: Engine, clock: Clock
) -> DrawOdds | None:
    """Samples draws after the line's first trick, until the clock runs out."""
    dice, won, sampled = Dice("draws", *deal.held), 0, 0
    while sampled < SAMPLES:
        verdict = decide(random_draw(deal, setup, line[0], dice), clock, engine).verdict
        if verdict == "unknown":
            break
        won += verdict == "winnable"
        sampled += 1
    return DrawOdds(won=won, sampled=sampled) if sampled else None

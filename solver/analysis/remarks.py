"""What a little more work adds to a verdict: the cards that had to be played, or the reason."""

from dataclasses import replace
from itertools import chain

from crew.model.answers import Line, Result
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.game import Game
from crew.model.language.render import Sentence
from crew.model.referee.setup import with_setup
from crew.model.setup import Setup
from crew.solver.clock import Clock
from crew.solver.engines.choice import Effort
from crew.solver.solver import Solver

PEEK = Effort(30_000)


def with_remarks(deal: Deal, result: Result, clock: Clock) -> Result:
    if result.setup and result.line:
        result = replace(result, only_way=_only_way(deal, result.setup, result.line, clock))
    elif result.verdict == "unwinnable":
        result = replace(result, argument=_quick_argument(deal, clock))
    return replace(result, seconds=clock.elapsed)


def _only_way(deal: Deal, setup: Setup, line: Line, clock: Clock) -> tuple[Card, ...]:
    stated, cards = with_setup(deal, setup), tuple(chain(*line))
    # The crew cannot choose mission 12's draw, so trick 1 is judged without one that is open.
    blind = replace(stated, draws=()) if deal.draw_open else stated
    solver, found = Solver(stated, clock), []
    # Backwards, since what the late positions refute speeds up the early ones.
    for index in reversed(range(len(deal.played), len(cards))):
        game = Game.opening(blind if index < deal.seats else stated)
        game.play_all(cards[:index])
        others = [card for card in game.legal_moves() if card != cards[index]]
        if others and all(_loses(solver, game, card) for card in others):
            found.append(cards[index])
    return tuple(reversed(found))


def _loses(solver: Solver, game: Game, card: Card) -> bool:
    after = game.copy()
    after.play(card)
    return bool(solver.clock.left) and solver.decide(after, effort=PEEK).verdict == "unwinnable"


def _quick_argument(deal: Deal, clock: Clock) -> tuple[Sentence, ...]:
    # Loading the arguer takes longer than most verdicts.
    from crew.solver.analysis.argument.arguer import argue
    from crew.solver.analysis.why.cores import Relaxer
    from crew.solver.analysis.why.reasons import ruled_lost, worth_arguing

    relaxer = Relaxer(Solver(deal, clock), lost=True, glance=PEEK)
    if steps := ruled_lost(relaxer.solver.game):
        return (steps[0].text,)
    core = relaxer.core(relaxer.everything, quickly=True)
    if not core or not worth_arguing(core):
        return ()
    return tuple(step.text for step in argue(deal, clock, relaxer.everything - core, quickly=True))

"""When the referee would call the mission won, for finding the shortest win."""

from typing import assert_never

from crew.model.cards import CardSet
from crew.model.missions.objectives import (
    NO_LIMIT,
    Between,
    Captured,
    Compare,
    Count,
    Order,
    Place,
    supplies,
)
from crew.solver.encoding.formula import FALSE, TRUE, Lit
from crew.solver.encoding.mission import Encoding


def won_after(encoding: Encoding, tricks: int) -> Lit:
    """A literal that can be true only if no objective can still fail after `tricks` tricks.

    An order or a place is settled with the cards that it names, which some count needs too.
    """
    f, counts = encoding.formula, encoding.counts
    won = f.new()
    for guard, objective in encoding.bound:
        if isinstance(objective, Between):
            f.between(
                [*guard, won], counts.literals(objective.what, tricks), objective.low, NO_LIMIT
            )
            if objective.high >= NO_LIMIT:
                continue
            more, less, margin = [], objective.what, -objective.high
        elif isinstance(objective, Compare):
            more = counts.literals(objective.more, tricks)
            less, margin = objective.less, objective.margin
        elif isinstance(objective, Order | Place):
            continue
        else:
            assert_never(objective)
        ceilings = _ceilings(encoding, less, tricks)
        picks = f.row(len(ceilings))
        f.require([*guard, won], *picks)
        for ceiling, picked in zip(ceilings, picks, strict=True):
            f.ahead([picked], more, [*counts.literals(less, tricks), *ceiling], margin)
    return won


def _ceilings(encoding: Encoding, what: Count, tricks: int) -> list[list[Lit]]:
    """Lists of literals: the count can grow by at most the number of true ones in any list."""
    play, f = encoding.play, encoding.formula

    def unplayed(cards: CardSet, seats: int = -1) -> list[Lit]:
        hands = [hand for seat, hand in enumerate(play.hands.later) if seats >> seat & 1]
        return [
            f.all_of(-play.gone[tricks][card], f.any_of([h.get(card, FALSE) for h in hands]))
            if tricks
            else TRUE
            for card in encoding.counts.cards(cards)
        ]

    if isinstance(what, Captured):
        return [unplayed(what.cards)]
    ahead = sum(what.among >> trick & 1 for trick in range(tricks, play.problem.tricks))
    ceilings = [unplayed(cards, seats) for cards, seats in supplies(what)]
    return [[f.any_of(unplayed(what.until))] * ahead, *ceilings]

"""Answers with reasons that are written out here, so that a screen's test needs no arguer."""

from dataclasses import replace

import crew
from crew.model.demands import demanded
from crew.model.language.message import say, together
from crew.model.language.render import Sentence
from crew.model.missions.objectives import Demand
from crew.solver.analysis.answers import Choice, Core, NearestMiss

HANDS = "deck: partial\nAda: P9 B1 G1 R4\nBen: P1 P2 B2 G2\nCy: P5 B7 B8 G3\n"
LOST = crew.parse(HANDS + "task: B7 Ada\ntask: P1 Ben")
BENS = say("demand.task", owner=LOST.player(1), card="P1")
# Any sentences will do that name these cards.
STEPS = (Sentence(BENS), Sentence(say("lost.played", cards=["P9", "P5"], trick=2)))
STEP_CARDS = (("P1",), ("P9", "P5"))
MISSED = Sentence(
    together(BENS, say("lost.won-cards", winner=LOST.player(0), cards=["P1"], trick=2))
)


def core(number):
    words = Sentence(demanded(LOST, Demand("task", number)))
    return Core(
        tasks=(number,), tokens=(), special=False, objectives=(), minimal=True, words=(words,)
    )


def explanation(deal=LOST, **changes):
    """Its nearest miss gives B7 away in trick 1, which the core does not mind."""
    game = crew.Game.opening(deal, waived=[Demand("task", 0)])
    game.play_all(["B1", "B2", "B7", "P5", "P9", "P1"])
    found = crew.Explanation(
        verdict="unwinnable",
        core=core(1),
        argument=STEPS,
        argument_cards=STEP_CARDS,
        nearest_miss=NearestMiss(
            setup=game.setup, line=game.line, reason=MISSED, ruling=game.ruling()
        ),
        ruling=crew.check(deal),
    )
    return replace(found, **changes)


def counted(review, *counts, why=()):
    decisions = (Choice(index=i, winning=w, legal=n) for i, (w, n) in enumerate(counts))
    blunder = review.blunder and replace(review.blunder, why=why)
    return replace(review, blunder=blunder, decisions=tuple(decisions))

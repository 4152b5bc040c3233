"""A deal that no engine decides in a test's time."""

from dataclasses import replace

import crew
from crew.model.cards import DECK
from crew.model.dealing import Dice
from crew.solver.problem import compile_deal

# Exact counts of large sets that overlap at random: no engine can do much but try the subsets.
ENDLESS = replace(
    crew.random_deal(players=4, seed=1, tasks=0),
    objectives=tuple(
        crew.HouseRule("cards", seat=n % 3, than=3, cards=Dice(n).sample(DECK, 20), at_most=0)
        for n in range(40)
    ),
)


def endless_problem():
    return compile_deal(ENDLESS)

"""A deal that no engine decides in a test's time."""

from dataclasses import replace

import crew
from crew.solver.problem import compile_deal

# No engine reasons about parity: tricks of four cards cannot give a seat the 17 that it asks for.
ENDLESS = replace(
    crew.random_deal(players=4, seed=1, tasks=0),
    objectives=tuple(
        crew.HouseRule("cards", seat=0, cards=cards, at_least=count, at_most=count)
        for cards, count in (
            (tuple(f"{s}{r}" for s in "PBGY" for r in (1, 3, 5, 7, 9)), 9),
            (tuple(f"{s}{r}" for s in "PBGYR" for r in (2, 4)), 4),
            ((*(f"{s}{r}" for s in "PBGY" for r in (6, 8)), "R1", "R3"), 4),
        )
    ),
)


def endless_problem():
    return compile_deal(ENDLESS)

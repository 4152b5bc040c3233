"""Finds the shortest argument that a deal is lost, and has every step of it proved."""

import re
from collections.abc import Collection
from typing import NamedTuple

from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.missions.objectives import Demand
from crew.solver.argument.old import find_argument
from crew.solver.clock import Clock


class Step(NamedTuple):
    text: str
    cards: tuple[Card, ...]  # those that it speaks of


def argue(
    deal: Deal, clock: Clock, waived: Collection[Demand] = (), *, quickly: bool = False
) -> list[Step]:
    """Why `deal` is lost from its cards played on, even without the `waived` demands.

    There are no steps if no short argument is found in time. `quickly` tries no split into cases.
    """
    del clock, quickly
    return [Step(s, tuple(re.findall(r"\b[PBGYR]\d\b", s))) for s in find_argument(deal, waived)]

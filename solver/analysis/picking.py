"""Random deals with a known verdict, for a fair night or a puzzle."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal, TypeAlias, get_args

from crew.model.deal import Deal, expect_deal
from crew.model.dealing import Dice, blind_draw
from crew.solver.solver import Solver

Wanted: TypeAlias = Literal["winnable", "unwinnable", "needs-distress"]


def pick_deals(deals: Iterable[Deal], wanted: Wanted, *, tries: int = 20_000) -> Iterator[Deal]:
    """Those of `deals` that are as `wanted`. It stops early after `tries` misses in a row.

    A deal that needs the distress signal comes with the signal allowed, and one of mission 12 with
    a random draw stated. A verdict is a fact about the deal, so every release picks the same ones.
    """
    if wanted not in get_args(Wanted):
        raise ValueError(f"wanted is one of {get_args(Wanted)}, not {wanted!r}")
    misses = 0
    for dealt in deals:
        deal = (
            blind_draw(dealt, Dice("draw", *dealt.held)) if expect_deal(dealt).draw_open else dealt
        )
        # No limit: skipping a hard deal would make the series depend on the engines.
        winnable = Solver(deal).decide().verdict == "winnable"
        fits = winnable == (wanted == "winnable")
        if fits and wanted == "needs-distress":
            deal = replace(deal, distress=True)
            fits = Solver(deal).decide().verdict == "winnable"
        misses = 0 if fits else misses + 1
        if fits:
            yield deal
        elif misses >= tries:
            return

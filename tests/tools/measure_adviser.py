"""Measures the adviser for docs/atlas.md, with four players.

python tests/tools/measure_adviser.py SEED DEALS [ROW ...]
"""

import argparse
from dataclasses import replace
from functools import partial
from statistics import mean

from loky import get_reusable_executor

import crew
from crew.solver.advice.match import Match, played, seated

ADVISER, EXPERT, NOVICE = map(crew.Bot, ("adviser", "expert", "novice"))
ONE, ALL = ([ADVISER, NOVICE], NOVICE), (ADVISER, EXPERT)
# What is dealt, and the two crews. A game alone goes through its missions.
ROWS = {
    "one-planet-nine": ({"game": "planet-nine"}, ONE),
    "one-deep-sea": ({"game": "deep-sea"}, ONE),
    "six-tasks": ({"tasks": 6}, ALL),
    "hard": ({"game": "deep-sea", "difficulty": 13}, ALL),
    "silent": ({"game": "deep-sea", "difficulty": 10}, ALL),
    "signal": ({"tasks": 5, "owners": True}, (ADVISER, ADVISER)),
}


def outcomes(row, seed, number):
    terms, crews = ROWS[row]
    if terms.keys() == {"game"}:
        terms = {**terms, "mission": 1 + number % len(crew.missions(terms["game"]))}
    deal = crew.random_deal(players=4, seed=seed, number=number, **terms)
    deals = replace(deal, distress=row == "signal"), deal
    seats = [seated(players, deal, number) for players in crews]
    return [played(*each, number, row != "silent").won for each in zip(deals, seats, strict=True)]


def measure(row, seed, deals):
    games = get_reusable_executor().map(partial(outcomes, row, seed), range(deals))
    first, second = zip(*games, strict=True)
    found = Match(first=first, second=second)
    low, high = (100 * end for end in found.interval)
    gain = f"{100 * found.gain:.1f} ({low:.1f} to {high:.1f})"
    return f"| {row} | {deals:,} | {mean(second):.1%} | {mean(first):.1%} | {gain} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seed", type=int)
    parser.add_argument("deals", type=int)
    parser.add_argument("rows", nargs="*", help=", ".join(ROWS), default=ROWS)
    args = parser.parse_args()
    for name in args.rows:
        print(measure(name, args.seed, args.deals), flush=True)

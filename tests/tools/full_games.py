"""Prints games that are played to the last trick: python full_games.py GAME COUNT SEED won|random

They cycle over the missions and two to five players. A won game follows the solver's line, so the
referee cannot stop judging at an early loss.
"""

import json
import random
import sys
from itertools import count, cycle, islice

import crew


def full_game(deal: crew.Deal, won: bool, rng: random.Random) -> crew.Deal | None:
    result = crew.solve(deal, time_limit=0.05)
    if not result.setup or not result.line:
        return None
    game = crew.Game(deal, result.setup)
    for trick in result.line if won else ():
        for card in trick:
            game.play(card)
    while legal := game.legal_moves():
        game.play(rng.choice(legal))
    return game.to_deal() if game.position.over else None


def main(name: str, games: str, seed: str, play: str) -> None:
    rng = random.Random(seed)
    logbook = crew.missions("deep-sea" if name == "deep-sea" else "planet-nine")
    rows = cycle([(page, players) for page in logbook for players in range(2, 6)])
    deals = (
        crew.random_deal(
            game=page.game, mission=page.number, players=players, seed=int(seed), number=number
        )
        for number, (page, players) in zip(count(), rows)
    )
    finished = filter(None, (full_game(deal, play == "won", rng) for deal in deals))
    for deal in islice(finished, int(games)):
        print(json.dumps(crew.to_json(deal)))


if __name__ == "__main__":
    main(*sys.argv[1:])

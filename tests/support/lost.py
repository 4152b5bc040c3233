"""Seeded positions that are lost, though the referee cannot tell yet."""

import random
from dataclasses import replace
from functools import lru_cache
from itertools import count

import crew
from crew.solver.engines.choice import Effort
from crew.solver.solver import Solver
from support import games
from support.sea_deals import predicted

GLANCE = Effort(20_000)


def _full_deal(rng, game):
    seed, players = rng.getrandbits(32), rng.randint(2, 5)
    if game == "deep-sea":
        choice = {"game": game, "difficulty": rng.randint(2, 10)}
    else:
        choice = rng.choice([{"tasks": rng.randint(1, 6)}, {"mission": rng.randint(1, 50)}])
    deal = crew.random_deal(players=players, seed=seed, owners=True, **choice)
    return replace(deal, tasks=tuple(predicted(task, rng.randrange(4)) for task in deal.tasks))


def _small_deal(rng, game):
    families = [name for name in games.FAMILIES if name.startswith("sea-") == (game == "deep-sea")]
    deal = games.random_game(rng.choice(families), rng.getrandbits(32))
    return replace(deal, played=(), communications=())


def _strayed(rng, deal, mid_trick):
    """Follows a way to win for a while, and then plays at random until it is lost."""
    if deal.open_choices():
        return None
    solver, game = Solver(deal), crew.Game(deal)
    win = solver.decide(game, effort=GLANCE).win
    if win and not game.draw_open:
        game.play_all(win.played[: rng.randrange(len(win.played) + 1)])
    while game.status == "open" and (legal := game.legal_moves()):
        wanted = bool(game.position.trick) == mid_trick and rng.random() < 0.7
        if wanted and solver.decide(game, effort=GLANCE).verdict == "unwinnable":
            return replace(deal, played=game.played)
        if game.draw_open and game.position.taken:
            break
        game.play(rng.choice(legal))
    return None


@lru_cache(maxsize=64)
def lost_position(number):
    """The games take turns, and every other pair is in mid-trick. One in ten is a small deal."""
    game, mid_trick = ("planet-nine", "deep-sea")[number % 2], number % 4 > 1
    make = _small_deal if number // 4 % 10 == 9 else _full_deal
    rngs = (random.Random(f"lost/{number}/{attempt}") for attempt in count())
    return next(filter(None, (_strayed(rng, make(rng, game), mid_trick) for rng in rngs)))


def chain(fact, seen):
    """`fact`, and all that it rests on."""
    if fact not in seen:
        seen.add(fact)
        for earlier in (*fact.premises, *(end for _, end in fact.cases)):
            chain(earlier, seen)
    return seen

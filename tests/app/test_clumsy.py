"""Seeded games of every kind, entered with slips, double taps, corrections and reloads."""

import os
import random

import pytest

from support.clumsy import Clumsy, meant_game
from support.tiers import tier
from support.whole_games import PAGES

pytestmark = pytest.mark.usefixtures("kernel")
SEED = os.environ.get("CREW_SEED", "")
# A seed of its own asks for all 200 games, which would take CI too long.
EVENINGS, GAMES = tier((1, 3), (20 if SEED else 8, 10))


@pytest.mark.parametrize("evening", range(EVENINGS))
def test_each_game_ends_as_it_was_meant_and_leaves_the_others_alone(phone, evening):
    for number in range(evening * GAMES, (evening + 1) * GAMES):
        rng, page = random.Random(f"{SEED}/{number}"), PAGES[number * 37 % len(PAGES)]
        aim, players = ("solve", "review", "advise")[number % 3], rng.randint(2, 5)
        challenge = page["game"] == "planet-nine" and players < 4 and rng.random() < 0.3
        # One player does not see which of the dummy's columns the draw changes.
        most = 2 if (aim, players, page["mission"]) == ("advise", 2, 12) else rng.randint(1, 8)
        game = meant_game(rng, page, players, challenge, most * (aim != "solve"))
        player, before = Clumsy(rng, aim, *game).enter(), phone.store
        with phone.holding('"ask":"advice"'):
            player.run(phone)
            phone.page.evaluate("location.hash = location.hash.replace(/[a-z]+$/, 'mission')")
        assert phone.deal == player.meant, (number, page)
        phone.go("#/")
        after = phone.store
        assert len(after) == len(before) + 1
        assert {key: after[key] for key in before} == before

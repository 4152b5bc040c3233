"""Games that the kernel plays out with hidden hands."""

import random
from dataclasses import replace

import pytest

import crew
from crew.model.cards import INDEX
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from crew.solver.advice import playouts
from crew.solver.advice.playouts import Job, Moment, flat_moment, leanings, play_out
from crew.solver.advice.talk import talk_of
from crew.solver.advice.trial import plain_problem
from crew.solver.engines.flat import flat_problem
from crew.solver.engines.search import listed
from crew.solver.problem import stated_question
from support import brute, games
from support.forgetting import full_game
from support.small_deals import FAMILIES, small_deal

pytestmark = pytest.mark.usefixtures("kernel")


def moment(deal, undecided=0b11111):
    shown = [(s.trick - 1, s.seat, INDEX[s.card]) for s in deal.communications]
    talk = talk_of(deal, deal.commander)
    return Moment(stated_question(deal), talk, tuple(shown), undecided, deal.commander)


def job(deal):
    return Job(plain_problem(deal), moment(deal), [moment(deal)], 1)


def wins(deal, games):
    return play_out([job(deal)], games, 1)[0].tallies[0].won


@pytest.mark.long
def test_a_finished_game_is_judged_as_the_referee_judges_it():
    seen = set()
    for family in games.FAMILIES:
        for seed in range(8):
            deal = games.random_game(family, seed, finish=True)
            if (status := crew.check(deal).status) != "open" and not deal.draw_open:
                assert wins(deal, 1) == (status == "won"), deal
                seen.add(status)
    assert seen == {"won", "lost"}


@pytest.mark.long
def test_a_playout_wins_only_what_brute_force_can():
    won = 0
    for family in FAMILIES:
        for seed in range(300, 303):
            deal = small_deal(family, seed)
            deal = replace(deal, distress=False, draws=()) if deal.distress is True else deal
            if not deal.handover and not deal.draws and wins(deal, 8):
                assert brute.winnable(deal), deal
                won += 1
    assert won > len(FAMILIES) / 2


@pytest.mark.parametrize(
    "kind",
    [
        *({"players": players, "tasks": 1} for players in (2, 3, 4, 5)),
        *({"players": players, "game": "deep-sea", "mission": 2} for players in (2, 4)),
        {"players": 3, "mission": 16},
    ],
    ids=str,
)
@pytest.mark.long(after=2)
def test_the_habits_see_no_other_hand(kind):
    compared = 0
    for seed in range(30):
        deal = full_game(seed, **kind)
        deal = replace(deal, played=deal.played[: seed % 9], communications=())
        if (game := crew.Game(deal)).status != "open":
            continue
        fitting = knowledge_of(view_of(deal, game.seat))
        for undecided in (0, 1 << game.seat):
            # A secret prediction is sampled too, and the habits go by it.
            same = (each._replace(tasks=deal.tasks) for each in fitting.sample(3, seed))
            first, *others = (
                leanings(plain_problem(each), moment(each, undecided))
                for each in map(fitting.deal, same)
            )
            assert others == [first] * len(others)
            compared += len(first) > 1
    assert compared > 10


def test_the_habits_fit_their_cues():
    """Random play wins 1% of these deals, and so would habits trained on other cues."""
    deals = (
        crew.random_deal(players=4, tasks=3, owners=True, seed=8, number=n) for n in range(200)
    )
    assert sum(played.tallies[0].won for played in play_out(map(job, deals), 1, 2)) > 130


def test_every_mission_is_played_to_its_end():
    deals = [
        crew.random_deal(game=game, mission=page.number, players=2 + page.number % 4, seed=8)
        for game in ("planet-nine", "deep-sea")
        for page in crew.missions(game)
    ]
    results = play_out(map(job, deals), 3, 1)
    assert results == play_out(map(job, deals), 3, 3)
    assert {sum(played.tallies[0].next_trick) for played in results} <= {0, 1, 2, 3}
    assert 20 < sum(bool(played.tallies[0].won) for played in results) < len(deals)


def test_a_surprise_falls_on_the_seat_that_throws_a_task_away():
    deal = crew.parse("deck: partial\nA: P9 B1 R4\nB: P1 P2 B2\nC: P3 B3 B4\ntask: P1 C")
    surprises = [
        play_out([job(replace(deal, played=("P9", card)))], 1, 1)[0].surprise[1]
        for card in ("P1", "P2")
    ]
    assert surprises[0] > surprises[1] + 1


def test_a_damaged_scene_is_refused_or_harmless():
    deal = full_game(3, players=2, mission=12)
    problem, refused, rng = flat_problem(plain_problem(deal)), 0, random.Random(1)
    for _ in range(300):
        question, scene = map(list, flat_moment(moment(deal)))
        damaged = rng.choice([question, scene])
        damaged[rng.randrange(len(damaged))] = rng.choice([-1, 0, 1, 2, 5, 13, 39, 40, 999])
        now = [*listed(question), *listed(scene)]
        try:
            playouts._habits(0).call("play", [1, *listed(problem), 2, *now, *now, 0, 1, 1])
            playouts._habits(0).call("leanings", [*listed(problem), *now])
        except ValueError:
            refused += 1
    assert 50 < refused < 300

"""Games that the kernel plays out with hidden hands."""

import random
from dataclasses import replace
from statistics import mean

import pytest

import crew
from crew.model.cards import BIT, INDEX
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from crew.model.picks import open_owners, stated_owners
from crew.solver.advice import playouts
from crew.solver.advice.match import played
from crew.solver.advice.playouts import Job, Moment, flat_moment, leanings, practice_problem
from crew.solver.advice.talk import talk_of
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
    question = stated_question(deal)._replace(owners=open_owners(deal, stated_owners(deal), 0))
    return Moment(question, talk, tuple(shown), undecided, deal.commander)


def job(deal, loose=()):
    problem = practice_problem(deal)
    return Job(problem, moment(deal), loose, [(problem, moment(deal))], 1)


def play_out(jobs, games, threads, deals=1):
    return playouts.play_out(list(jobs), 0, deals, [games], threads)


def wins(deal, games):
    return play_out([job(deal)], games, 1)[0].tallies[0].wins.bit_count()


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
                leanings(practice_problem(each), moment(each, undecided))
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
    assert sum(each.tallies[0].wins for each in play_out(map(job, deals), 1, 2)) > 130


def test_every_mission_is_played_to_its_end():
    deals = [
        crew.random_deal(game=game, mission=page.number, players=2 + page.number % 4, seed=8)
        for game in ("planet-nine", "deep-sea")
        for page in crew.missions(game)
    ]
    results = play_out(map(job, deals), 3, 1)
    assert results == play_out(map(job, deals), 3, 3)
    assert {sum(each.tallies[0].next_trick) for each in results} <= {0, 1, 2, 3}
    assert 20 < sum(bool(each.tallies[0].wins) for each in results) < len(deals)


LED = "deck: partial\nA: P9 B1 R4\nB: P1 P2 B2\nC: P3 B3 B4\ntask: P1 C\n"


def test_a_task_that_is_thrown_away_fits_badly_and_is_what_fails():
    deal = crew.parse(LED)
    bad, good = play_out([job(replace(deal, played=("P9", c))) for c in ("P1", "P2")], 4, 1)
    assert bad.fit < good.fit - 1
    assert (bad.tallies[0].wins, bad.tallies[0].failed) == (0, [4])


def test_the_partners_play_tells_what_kind_they_are():
    def expert(level):
        bot, found = crew.Bot(level), []
        for number in range(30):
            deal = crew.random_deal(players=4, mission=16, seed=4, number=number)
            game = played(deal, dict.fromkeys(range(4), bot), number).now()
            found += play_out([job(game.before(min(len(game.played) - 1, 24)))], 20, 1)
        return mean(each.expert for each in found)

    assert expert("expert") > expert("novice") + 0.3


def test_only_the_loose_cards_are_dealt_again():
    """Only with B4 in place of B2 can B win its task. B1 is never loose."""
    deal = crew.parse("deck: partial\nA: B1\nB: B2\nC: B4\nleader: A\ntask: B1 B")
    both = BIT["B2"] | BIT["B4"]
    fixed, loose = play_out([job(deal), job(deal, [0, both, both])], 40, 1, deals=40)
    assert fixed.tallies[0].wins == 0
    assert 8 < loose.tallies[0].wins.bit_count() < 32


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[22:], "no habits"),
        (lambda data: data[:14] + bytes(8) + data[22:], "other cues"),
        (lambda data: data[:-1], "not whole"),
    ],
)
def test_other_habits_are_refused(damage, cause):
    deal = crew.parse(LED)
    with pytest.raises(ValueError, match=cause):
        leanings(practice_problem(deal), moment(deal), damage(playouts.shipped_habits()))


def test_a_damaged_scene_is_refused_or_harmless():
    deal = full_game(3, players=2, mission=12)
    problem, refused, rng = listed(flat_problem(practice_problem(deal))), 0, random.Random(1)
    call = playouts._kernel(None, 0).call
    for _ in range(300):
        now = list(flat_moment(moment(deal)))
        now[rng.randrange(len(now))] = rng.choice([-1, 0, 1, 2, 5, 13, 39, 40, 999])
        loose = [rng.getrandbits(40) for _ in range(5)]
        try:
            call("play", [1, *problem, *now, *loose, 1, 0, *now, 2, 7, 0, 2, 2, 1])
            call("leanings", [*problem, *now, 0])
        except ValueError:
            refused += 1
    assert 50 < refused < 300

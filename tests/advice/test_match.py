"""Whole games of bots, and matches between them."""

import random
from dataclasses import replace

import pytest

import crew
from crew.solver.advice.match import played
from crew.solver.advice.playouts import shipped_habits
from support.whole_games import PAGES

pytestmark = pytest.mark.usefixtures("kernel")
EXPERT, NOVICE, RANDOM = map(crew.Bot, ("expert", "novice", "random"))


def deals(count, **kind):
    kind = {"players": 4, "tasks": 3} | kind
    return [crew.random_deal(seed=9, number=number, **kind) for number in range(count)]


def expect_fair_game(deal, bot):
    game = played(replace(deal, distress=True), dict.fromkeys(range(5), bot), 0)
    ruling = crew.check(crew.parse(crew.to_text(game.now())))
    assert ruling.status == ("won" if game.won else "lost"), deal
    assert (game.now().hands, ruling.warnings) == (deal.hands, ())


@pytest.mark.parametrize("bot", [RANDOM, EXPERT])
@pytest.mark.parametrize("turn", range(4))
@pytest.mark.long(after=1)
def test_a_game_keeps_every_rule_of_its_mission(bot, turn):
    for page in PAGES:
        players = 2 + (page["mission"] + turn) % 4
        expect_fair_game(crew.random_deal(players=players, seed=7, **page), bot)


@pytest.mark.parametrize(
    ("game", "mission", "players"),
    [
        *(("planet-nine", m, 2 + m % 4) for m in (6, 11, 12, 13, 19, 20, 23, 24, 27, 33, 46, 50)),
        ("planet-nine", 11, 2),
        *(("deep-sea", m, 2 + m % 4) for m in (3, 6, 10, 11, 17, 19, 23, 25, 26, 32)),
    ],
)
@pytest.mark.long(after=1)
def test_so_does_one_of_advisers(game, mission, players, monkeypatch):
    monkeypatch.setattr("crew.solver.advice.trial.LEAST_GAMES", 1)
    deal = crew.random_deal(game=game, mission=mission, players=players, seed=7)
    expect_fair_game(deal, crew.Bot(samples=1))


def test_the_better_crew_wins_by_more_than_the_interval():
    for first, second in [(EXPERT, NOVICE), (NOVICE, RANDOM)]:
        found = crew.match(deals(80), first, second)
        assert 0 < found.interval[0] < found.gain < found.interval[1]


def test_the_same_crew_has_the_same_luck(tmp_path):
    (file := tmp_path / "habits.bin").write_bytes(shipped_habits())
    found = crew.match(deals(20), NOVICE, crew.Bot("novice", habits=file))
    assert found.first == found.second
    assert found.interval[0] < found.gain == 0 < found.interval[1]


def test_the_interval_holds_the_true_gain_19_times_in_20():
    rng, held = random.Random(1), 0
    for _ in range(1000):
        pairs = rng.choices([(True, True), (True, False), (False, True)], [6, 3, 1], k=60)
        first, second = zip(*pairs, strict=True)
        low, high = crew.Match(first=first, second=second).interval
        held += low < 0.2 < high
    assert 930 < held < 975


@pytest.mark.parametrize(
    ("crew_", "error"), [([], ValueError), ([EXPERT] * 5, ValueError), ("expert", TypeError)]
)
def test_a_crew_that_does_not_fit_is_refused(crew_, error):
    with pytest.raises(error):
        crew.match(deals(1), crew_, EXPERT)

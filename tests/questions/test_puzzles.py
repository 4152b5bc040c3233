import random
from statistics import mean

import pytest

import crew
from crew.solver.analysis.ideas import idea
from support.command import run
from support.tiers import tier

pytestmark = pytest.mark.usefixtures("kernel")
GRADES = ("easy", "medium", "hard")


def puzzles(grade, count):
    return [crew.random_puzzle(grade, seed=3, number=number) for number in range(count)]


@pytest.mark.parametrize("grade", GRADES)
def test_a_puzzle_can_be_won_but_by_few_cards_and_not_by_chance(grade):
    rng, wins = random.Random(1), []
    for deal in puzzles(grade, tier(2, 12)):
        found = crew.moves(deal)
        assert deal.mission
        assert 0 < 2 * len(found.winning) <= len(found.losing)
        assert crew.parse(crew.to_text(deal)) == deal
        for _ in range(30):
            game = crew.Game(deal)
            while game.status == "open":
                game.play(rng.choice(game.legal_moves()))
            wins.append(game.status == "won")
    assert mean(wins) < 0.02


@pytest.mark.long
def test_the_habits_win_fewer_at_each_grade():
    expert = crew.Bot("expert")
    rates = [mean(crew.match(puzzles(g, 15) * 10, expert, expert).first) for g in GRADES]
    assert 0.6 > rates[0] > 2 * rates[1] > 4 * rates[2]


def test_a_seed_names_its_puzzles():
    first, second = puzzles("hard", 2)
    assert puzzles("hard", 1) == [first] != [second]
    asked = crew.random_puzzle("hard", seed=1, game="deep-sea", mission=9, players=2)
    assert (asked.game, asked.mission, asked.jarvis) == ("deep-sea", 9, 2)


def test_the_command_deals_them():
    done = run("deal", "--puzzle", "hard", "--seed", 3)
    assert crew.parse(done.stdout) == puzzles("hard", 1)[0]
    table = crew.Game(crew.parse(done.stdout)).position
    assert all(" ".join(table.hand(seat)) in done.stdout for seat in range(table.deal.seats))
    assert run("deal", "--puzzle", "hard", "--tasks", 3).returncode == 2
    assert run("deal", "--tasks", 3).returncode == 2
    none = run("deal", "--puzzle", "hard", "--mission", 1, "--tries", 1, "--seed", 1)
    assert (none.returncode, none.stdout) == (3, "")


HANDS = "deck: partial\nA: P1 P5 P9 B1 R4\nB: P2 P7 G1 G2 G3\nC: P3 B3 B4 G4 R1\ntask: B4 A\n"


@pytest.mark.parametrize(
    ("played", "winning", "losing", "name"),
    [
        ("", "R4", "P1 P5 P9 B1", "rocket"),
        ("", "B1", "P1 P5 P9 R4", "void"),
        ("", "P1 P5 P9", "B1 R4", "force"),
        ("P5", "P7", "P2", "take"),
        ("P5", "P2", "P7", "duck"),
        ("P9", "P7", "P2", "high"),
        ("P9", "P2", "P7", "low"),
        ("B1 G1", "B4", "B3", "task"),
        ("P9", "P2 P7", "", "any"),
    ],
)
def test_the_idea_is_true_of_every_card_that_wins(played, winning, losing, name):
    table = crew.Position(crew.parse(HANDS))
    table.play_all(played.split())
    assert idea(table, winning.split(), losing.split()).key == f"idea.{name}"

from dataclasses import replace
from itertools import combinations

import pytest

import crew
from crew.model.dealing import difficulty_warning
from crew.model.language.message import say
from support import deep_sea

# From mission 1 on; 0 draws nothing.
TOTALS = "1 2 3 4 5 5 6 0 7 4 8 0 5 6 6 6 9 9 9 10 0 11 0 12 12 12 0 14 15 16 17"
CARDS = {card.id: card for card in crew.task_cards()}
# The tasks in each group need the same trick or card.
RIVALS = [
    set(group.split())
    for group in (
        "first-trick first-2-tricks first-3-tricks first-and-last-trick only-first-trick",
        "last-trick first-and-last-trick only-last-trick win-g2-in-last-trick",
        "all-3s win-p3",
        "all-3s win-b1-b2-b3",
        "all-3s win-g3-y4-y5",
        "all-9s win-p9-y8",
        "all-9s win-y9-b7",
        "all-9s win-g9-with-sub",
    )
]
CONTRADICTIONS = [
    {"only-first-trick", "first-2-tricks"},
    {"only-first-trick", "first-3-tricks"},
    {"only-first-trick", "first-and-last-trick"},
    {"only-last-trick", "first-and-last-trick"},
]


def drawn(**asked):
    return crew.random_deal(game="deep-sea", seed=3, **asked)


def total(deal):
    return sum(CARDS[task.id].difficulty[deal.seats] for task in deal.tasks)


def assert_no_clash(deal):
    names = tuple(task.id for task in deal.tasks)
    pairs = list(map(set, combinations(names, 2)))
    assert not any(pair in CONTRADICTIONS for pair in pairs), names
    drafted = deal.mission not in (6, 10, 13, 14, 15, 16, 17, 26, 28, 29, 30, 31)
    if drafted and len(names) <= deal.seats - (deal.mission == 25):
        assert not any(pair <= group for pair in pairs for group in RIVALS), names


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("mission", range(1, 33))
@pytest.mark.long(after=66)
def test_a_mission_draws_its_total_and_legal_owners(mission, players):
    for number in range(8):
        deal = drawn(mission=mission, players=players, number=number, owners=True)
        names, owners = [t.id for t in deal.tasks], [t.owner for t in deal.tasks]
        if mission == 32:
            assert set(names) == {"no-tricks", "only-run-of-3", "run-of-2", "first-and-last-trick"}
        else:
            assert total(deal) == int(TOTALS.split()[mission - 1])
        assert difficulty_warning(deal) is None
        assert_no_clash(deal)
        assert deep_sea.may_own(mission, names, deal.seats, deal.leader, owners), (names, owners)


@pytest.mark.parametrize("players", [3, 5])
@pytest.mark.long
def test_no_plain_clash_remains_in_many_draws(players):
    for number in range(1500):
        deal = drawn(difficulty=5 + number % 8, players=players, number=number)
        assert total(deal) == 5 + number % 8
        assert_no_clash(deal)


def test_tasks_with_another_total_are_solved_with_a_warning():
    deal = replace(drawn(mission=5, players=4), tasks=(crew.Task(id="first-trick"),))
    assert difficulty_warning(deal) == say("caution.difficulty", mission=5, wanted=5, total=1)
    assert crew.solve(deal).verdict == "winnable"

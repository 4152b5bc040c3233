"""A seed gives the same deal in every release, so these values must never be regenerated."""

import json
from hashlib import sha256

import pytest

import crew
from crew import Task
from crew.model.language.message import say
from support import setups
from support.refusals import assert_says, refusal


def test_a_pinned_deal_for_four():
    deal = crew.random_deal(players=4, seed=1, mission=8, owners=True)
    assert [" ".join(hand) for hand in deal.hands] == [
        "P2 P7 B2 G6 G8 Y2 Y3 Y8 R2 R3",
        "P6 P9 B1 B3 B8 G1 G4 Y5 Y6 R1",
        "P1 P8 B4 B5 B9 G2 G3 G5 Y1 R4",
        "P3 P4 P5 B6 B7 G7 G9 Y4 Y7 Y9",
    ]
    assert deal.tasks == (Task("G8", 2, "1"), Task("B6", 0, "2"), Task("G7", 3, "3"))


def test_a_pinned_challenge_with_jarvis():
    deal = crew.random_deal(players=2, seed=7, number=3, tasks=2, challenge=True)
    assert " ".join(deal.hands[0]) == "P4 P5 P7 B3 B4 B5 B6 B7 Y4 R3"
    assert deal.covers == {"P8": "P2", "P6": "Y1", "P9": "Y7", "B2": "Y3", "Y8": "R2"}
    assert deal.tasks == (Task("P3"), Task("P2"))


def test_every_mission_is_pinned():
    digest = sha256()
    for mission in range(1, 51):
        for players in range(2, 6):
            deal = crew.random_deal(players=players, seed=mission, mission=mission, owners=True)
            tasks = [(task.card, task.owner, task.token) for task in deal.tasks]
            digest.update(json.dumps([deal.hands, tasks, sorted(deal.covers.items())]).encode())
    assert digest.hexdigest()[:16] == "2ad11408bf8297d2"


def test_any_seat_may_command_and_any_may_hold_the_extra_card():
    deals = [crew.random_deal(players=3, seed=0, number=n, tasks=1) for n in range(100)]
    pairs = {(deal.commander, [len(hand) for hand in deal.hands].index(14)) for deal in deals}
    assert len(pairs) == 9


@pytest.mark.parametrize(("mission", "method"), [(10, "draft"), (20, "decision")])
def test_dealt_owners_follow_the_allocation(mission, method):
    for seed in range(20):
        deal = crew.random_deal(players=3, seed=seed, mission=mission, owners=True)
        legal = setups.allocations(method, len(deal.tasks), 3, deal.commander)
        assert tuple(task.owner for task in deal.tasks) in legal


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"players": 6, "tasks": 1}, "dealing.players"),
        ({"players": 4, "tasks": 1, "challenge": True}, "dealing.challenge-players"),
        ({"players": 3}, "dealing.one-of"),
        ({"players": 3, "mission": 1, "tasks": 1}, "dealing.one-of"),
        ({"players": 3, "mission": 0}, say("fault.no-such-mission", given="0")),
        ({"players": 3, "mission": 3, "tokens": ["1"]}, "dealing.own-tokens"),
        ({"players": 3, "tasks": 37}, say("dealing.task-count", most=36)),
        ({"players": 3, "tasks": 1, "tokens": ["1", "2"]}, "dealing.token-count"),
    ],
)
def test_a_request_that_makes_no_deal(asked, cause):
    assert_says(refusal(crew.random_deal, seed=1, **asked), cause)

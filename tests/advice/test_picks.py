"""Advice on which task or role to take."""

from dataclasses import replace

import pytest

import crew

pytestmark = pytest.mark.usefixtures("kernel")


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr("crew.solver.advice.trial.LEAST_GAMES", 1)


def drafting(*turns, **kind):
    """The first tasks go to the seats that are so many places from the commander."""
    deal = crew.random_deal(players=4, seed=3, **kind)
    owners = [*((deal.commander + turn) % 4 for turn in turns), *[None] * 9]
    return replace(
        deal, tasks=[replace(t, owner=o) for t, o in zip(deal.tasks, owners, strict=False)]
    )


def choices(deal, turn=None):
    seat = None if turn is None else (deal.commander + turn) % 4
    advice = crew.advise(deal, seat=seat, samples=2)
    assert advice.play is advice.show is None
    found = advice.tasks or advice.roles
    assert (advice.take if deal.tasks else advice.role) == (found[0].choice if found else None)
    return (advice.seat - deal.commander) % 4, {each.choice for each in found}


def test_a_draft_goes_round_and_nobody_passes():
    assert choices(drafting(tasks=6)) == (0, {0, 1, 2, 3, 4, 5})
    assert choices(drafting(0, 1, 2, 3, 0, tasks=6)) == (1, {5})
    assert choices(drafting(0, tasks=3), 2) == (2, {1, 2})
    assert choices(drafting(0, tasks=3), 3) == (3, set())


def test_a_seat_may_pass_while_the_others_can_take_the_rest():
    deal = crew.random_deal(game="deep-sea", players=4, tasks=0, seed=3)
    deal = replace(deal, tasks=[crew.Task(id="win-p3"), crew.Task(id="no-5s")])
    assert choices(deal) == (0, {0, 1, None})
    assert choices(deal, 1) == (1, {0, 1, None})
    assert choices(deal, 2) == (2, {0, 1})
    passed = {deal.player((deal.commander + turn) % 4) for turn in range(2)}
    remark = crew.advise(deal, seat=(deal.commander + 2) % 4, samples=2).why[-1].message
    assert (remark.key, set(remark.argument("players"))) == ("advice.passed", passed)


def test_without_turns_nobody_is_taken_to_have_passed():
    free = drafting(game="deep-sea", mission=17)
    for turn in range(1, 4):
        assert choices(free, turn)[1] == {*range(len(free.tasks)), None}


def test_either_of_two_roles_may_be_taken_or_left():
    assert choices(drafting(mission=50)) == (0, {0, 1, None})


def test_it_takes_the_task_that_its_hand_can_do():
    deal = crew.parse("deck: partial\nA: P9 B1 R4\nB: P1 P2 B9\nC: P3 B3 B4\ntask: B1\ntask: P9")
    advice = crew.advise(deal)
    assert advice.take == 1
    assert advice.tasks[0].share > advice.tasks[1].share

"""Advice on the crew's and the commander's choices, and tasks that lie face down."""

import json
from dataclasses import replace

import pytest

import crew
from crew.model.hidden.view import view_of

pytestmark = pytest.mark.usefixtures("kernel")
STRONG, WEAK = "P8 P9 B8 B9 G8 G9 Y8 Y9 R2 R3", "P1 P2 B1 B2 B3 G1 G2 Y1 Y2 Y3"


def table(mine, *lines, commander=False):
    hands = f"Me: {mine}\nBen: {'?' if commander else 'R4 ?'}\nCy: ?\nDi: ?\n"
    return crew.parse(hands + "\n".join(lines))


def advise(deal, **options):
    return crew.advise(deal, **{"samples": 16} | options)


def options(prospects):
    return {each.choice for each in prospects}


LONE_ONE = "P2 P6 P7 B1 G2 G6 G9 Y1 Y5 R4"


def test_the_signal_passes_a_card_that_could_never_win_its_task():
    advice = advise(table(LONE_ONE, "task: B1 Me", "distress: open", commander=True))
    assert advice.distress.card == "B1"
    assert len(advice.signals) == 1 + 2 * 9


def test_a_game_that_is_safe_gets_no_signal():
    deal = table("P9 P8 B9 B8 G9 Y9 R1 R2 R3 R4", "task: P9 Me", "distress: open", commander=True)
    advice = advise(deal)
    assert (advice.distress, advice.signals[0].chance) == (None, 1)


def test_once_the_direction_is_stated_only_the_card_is_advised():
    advice = advise(table(LONE_ONE, "task: B1 Me", "distress: right", commander=True))
    assert advice.distress == crew.Passing(direction="right", card="B1")
    assert {each.direction for each in options(advice.signals)} == {"right"}
    assert (advice.cards, advice.shows) == ((), ())


def test_jarvis_passes_a_card_that_lies_face_up():
    deal = crew.random_deal(players=2, tasks=2, owners=True, seed=5)
    passing = replace(deal, distress=crew.Signal("left", ("?",) * 3))
    found = options(advise(passing, seat=deal.jarvis, samples=2).signals)
    assert {each.card for each in found} == {top for top in deal.covers if top[0] != "R"}
    with pytest.raises(crew.DealError) as caught:
        crew.solve(passing)
    assert caught.value.code == "fault.signal-unknown"


def test_a_task_that_its_owner_cannot_do_is_handed_over():
    hands = "Me: P9 P8 B1 G1 G2 Y1 Y2 Y3\nBen: R4 ?\nCy: ?\nDi: ?\nEva: ?\n"
    advice = advise(crew.parse(f"{hands}task: B1 Me\ntask: P9 Me\nhandover: open"))
    assert (advice.seat, advice.handover.task, len(advice.handovers)) == (0, 0, 9)
    assert not advise(crew.parse(f"{hands}task: B1 Me\ntask: P9 Me"), seat="Me").handovers


@pytest.mark.parametrize(("mission", "changes"), [(23, 10), (40, 15)])
def test_every_token_change_is_weighed_until_one_is_decided(mission, changes):
    deal = crew.random_deal(mission=mission, players=4, seed=2)
    advice = advise(deal, samples=2)
    assert len(options(advice.token_changes) - {None}) == changes
    assert advice.tokens == advice.token_changes[0].choice
    for said in ("changed", "unchanged"):
        assert not advise(replace(deal, tokens=said), samples=1).token_changes


@pytest.mark.parametrize(
    ("mission", "hand", "answer"),
    [(20, STRONG, True), (20, WEAK, False), (5, STRONG, False), (5, WEAK, True)],
)
def test_the_answer_goes_by_the_hand(mission, hand, answer):
    advice = advise(table(hand, f"mission: {mission}"))
    assert (advice.seat, advice.answer, advice.take, advice.role) == (0, answer, None, None)


@pytest.mark.parametrize(
    ("mission", "seats"), [(20, {1, 2, 3}), (24, {0, 1, 2, 3}), (33, {1, 2, 3})]
)
def test_the_commander_chooses_among_those_whom_the_mission_allows(mission, seats):
    advice = advise(table(LONE_ONE, f"mission: {mission}", commander=True), samples=2)
    assert (options(advice.players), advice.choose) == (seats, advice.players[0].choice)


def test_the_commander_keeps_a_task_that_the_hand_is_sure_of():
    lines = "mission: 24", "task: G9", *["task: ?"] * 5
    assert advise(table(LONE_ONE, *lines, commander=True), samples=48).choose == 0


def test_a_seat_that_has_its_share_must_say_no():
    lines = "mission: 24", "task: P9 Me", "task: P8 Me", "task: B9 Cy", "task: B8 Cy", "task: G9"
    advice = advise(table(STRONG, *lines, "task: ?"), samples=2)
    assert options(advice.answers) == {False}


def test_a_player_sees_only_the_tasks_that_are_turned_up():
    def seen(mission, owners):
        deal = crew.random_deal(mission=mission, players=4, seed=1)
        tasks = [replace(t, owner=deal.commander - 1 & 3) for t in deal.tasks[:owners]]
        view = view_of(replace(deal, tasks=[*tasks, *deal.tasks[owners:]]), 0)
        return sum(task.card != "?" for task in view.tasks)

    assert [seen(37, 0), seen(37, 1), seen(24, 0), seen(24, 2), seen(10, 0)] == [0, 4, 1, 3, 4]


def test_a_face_down_task_is_read_and_written():
    deal = table(
        WEAK, "mission: 36", "task: B9 [1]", "task: ? [2]", "task: ?, ?, ?", "task: ? ?, ?"
    )
    assert [(task.card, task.token) for task in deal.tasks[:3]] == [
        ("B9", "1"),
        ("?", "2"),
        ("?", None),
    ]
    assert crew.parse(crew.to_text(deal)) == deal == crew.parse(json.dumps(crew.to_json(deal)))
    assert crew.solve(deal, samples=3).odds.sampled == 3


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (["task: ?"], "fault.task-face-up"),
        (["mission: 2", "task: ?", "task: B1"], "fault.task-face-up"),
        (["mission: 20", "task: ? Cy", "task: ?"], "fault.task-turned-up"),
        (["mission: 20", "task: B1 Cy", "task: ?"], "fault.task-turned-up"),
    ],
)
def test_a_task_that_the_table_has_seen_must_be_stated(lines, code):
    with pytest.raises(crew.DealError) as caught:
        table(WEAK, *lines)
    assert caught.value.code == code

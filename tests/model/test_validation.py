from dataclasses import replace

import pytest

import crew
from crew import Communication, HouseRule, Signal, Task

HANDS = (("P1", "P2", "R4"), ("B1", "B2", "R1"), ("G1", "G2", "G3"))
FIVE = (*HANDS, ("Y1", "Y2", "Y3"), ("Y4", "Y5", "Y6"))


def tasks(count, owner=0):
    return tuple(Task(card, owner) for card in ("P1", "P2", "B1", "B2", "G1")[:count])


DRAW = {"mission": 12, "tasks": tasks(4)}
FAULTS = [
    ({"hands": HANDS[:2]}, "third hand for JARVIS", ("hands",)),
    ({"hands": (*HANDS[:2], ("G1", "G2", "R5"))}, "'R5' is not a card", ("hands", 2)),
    ({"hands": (*HANDS[:2], ("G1", "G2", "P1"))}, "P1 is dealt twice", ("hands", 2)),
    ({"hands": (*HANDS[:2], ("G1", "G2", "G2"))}, "G2 is dealt twice", ("hands", 2)),
    ({"hands": (*HANDS[:2], ("G1", "G2"))}, "uneven", ("hands", 2)),
    ({"hands": (*HANDS[:2], ())}, "Player 3 has no cards", ("hands", 2)),
    ({"hands": FIVE[1:]}, "nobody holds R4", ("leader",)),
    ({"leader": 3}, "seats are 0 to 2", ("leader",)),
    ({"names": ("Ada", "Ben")}, "2 names for 3 hands", ("names",)),
    ({"names": ("Ada", "Ben", "Ada")}, "two players are called Ada", ("names", 2)),
    ({"tasks": (Task("R1"),)}, "never a task", ("tasks", 0)),
    ({"tasks": (Task("Y9"),)}, "Y9 is in nobody's hand", ("tasks", 0)),
    ({"tasks": (Task("P1"), Task("P1"))}, "P1 is a task twice", ("tasks", 1)),
    ({"tasks": (Task("P1", True),)}, "seats are 0 to 2", ("tasks", 0)),
    ({"tasks": (Task("P1", 0, "6"),)}, "not a token", ("tasks", 0)),
    ({"tasks": (Task("P1", 0, ">"), Task("P2", 0, ">"))}, "> is used twice", ("tasks", 1)),
    ({"tasks": (Task("P1", 2), Task("P2"))}, "the draft gives", ("tasks", 0)),
    ({"mission": 51}, "no mission 51", ("mission",)),
    ({"mission": 8, "tasks": tasks(5)}, "mission 8 has 3 tasks, not 5", ("tasks", 3)),
    ({"mission": 8, "tasks": tasks(2)}, "mission 8 has 3 tasks, not 2", ("mission",)),
    ({"mission": 1, "tasks": (Task("P1", 0, "1"),)}, "has no tokens", ("tasks", 0)),
    ({"mission": 20, "tasks": (Task("P1", 0), Task("P2"))}, "one other player", ("tasks", 0)),
    ({"mission": 46}, "needs P9", ("mission",)),
    ({"mission": 5, "roles": (0,)}, "Player 1 is the commander", ("roles",)),
    ({"mission": 50, "roles": (1,)}, "2 chosen players, not 1", ("roles",)),
    ({"roles": (1,)}, "no chosen players", ("roles",)),
    ({"covers": {"P1": "R4"}}, "R4 is among JARVIS's cards", ("covers",)),
    ({"covers": {"G1": "B1"}}, "in one hand", ("covers",)),
    ({"covers": {"G1": "G2", "G2": "G3"}}, "columns twice", ("covers",)),
    ({"hands": FIVE, "covers": {"G1": "G2"}}, "three hands", ("covers",)),
    ({"distress": Signal("up", ("P1", "B1", "G1"))}, "left or right", ("distress",)),
    ({"distress": Signal("left", ("P1", "B1"))}, "one card a seat", ("distress",)),
    (
        {"distress": Signal("left", ("P1", "B1", "G2")), "covers": {"G1": "G2"}},
        "face down",
        ("distress",),
    ),
    ({"handover": True}, "only five players", ("handover",)),
    ({"hands": FIVE, "mission": 16, "handover": True}, "no hand-over", ("handover",)),
    ({"draws": ("P1", "B1", "G1")}, "only mission 12", ("draws",)),
    ({**DRAW, "draws": ("B1", "P1", "G1")}, "B1 cannot be drawn from Player 1", ("draws",)),
    ({**DRAW, "draws": ("P1", "B1", "G1"), "covers": {"G1": "G2"}}, "face-down", ("draws",)),
    ({**DRAW, "played": ("P1", "B1", "G1", "P2")}, "cards drawn after trick 1", ("played",)),
    ({"tasks": tasks(1, None), "played": ("P1",)}, "the owner of P1", ("played",)),
    ({"mission": 5, "played": ("P1",)}, "the chosen player", ("played",)),
    ({"distress": True, "played": ("P1",)}, "distress signal", ("played",)),
    ({"played": ("P1", "X1")}, "not a card", ("played", 1)),
    ({"communications": (Communication(0, "P1", "top"),)}, "marked", ("communications", 0)),
    ({"objectives": (HouseRule("cards"),)}, "names a player", ("objectives", 0)),
    ({"objectives": (HouseRule("tricks", tricks=(4,)),)}, "no trick 4", ("objectives", 0)),
    ({"objectives": (HouseRule("tricks", at_least=2, at_most=1),)}, "lower", ("objectives", 0)),
    ({"rules": ("strict-omga",)}, "did you mean strict-omega", ("rules", 0)),
]


@pytest.mark.parametrize(("fields", "message", "place"), FAULTS, ids=[f[1] for f in FAULTS])
def test_a_fault_is_named_with_its_place(fields, message, place):
    with pytest.raises(crew.DealError, match=message) as caught:
        crew.Deal(**{"hands": HANDS, **fields})
    assert caught.value.place == place


def test_a_whole_deck_gives_jarvis_seven_columns_and_no_command():
    deal = crew.random_deal(players=2, seed=1, tasks=1)
    with pytest.raises(crew.DealError, match="7 columns of two cards, not 6"):
        replace(deal, covers=dict(list(deal.covers.items())[1:]))
    with pytest.raises(crew.DealError, match="JARVIS cannot be the commander"):
        replace(deal, leader=deal.jarvis)


def test_the_missions_tokens_go_on_the_first_tasks():
    deal = crew.Deal(HANDS, tasks(3), mission=6)
    assert [task.token for task in deal.tasks] == [">", ">>", None]


def test_the_order_of_a_hand_does_not_matter():
    shuffled = crew.Deal([list(reversed(hand)) for hand in HANDS], list(tasks(1)))
    assert {shuffled} == {crew.Deal(HANDS, tasks(1), leader=0)}

"""The cases that fixtures/edge-cases.json does not have."""

import pytest

import crew
from crew import Communication as Shown

HANDS = (("P7", "P8", "P9", "R4"), ("B1", "B2", "B3", "B4"), ("G1", "G2", "G3", "G4"))
FIRST_TRICK = ("P9", "B4", "G4")


def ruling(*shown, mission=10, **fields):
    cards = ("B1", "B2", "G1", "G2")[: crew.missions()[mission - 1].tasks]
    tasks = tuple(crew.Task(card, 0) for card in cards)
    return crew.check(crew.Deal(HANDS, tasks, mission=mission, communications=shown, **fields))


@pytest.mark.parametrize(
    ("shown", "fields", "reason"),
    [
        ([Shown(1, "B1", "lowest"), Shown(1, "B4", "highest")], {}, "only once"),
        (
            [Shown(1, "B3", "highest", 2), Shown(1, "B1", "lowest")],
            {"played": FIRST_TRICK},
            "only once",
        ),
        ([Shown(1, "G1", "lowest")], {}, "not in that hand"),
        ([Shown(1, "B4", "highest", 2)], {"played": FIRST_TRICK}, "not in that hand"),
        ([Shown(1, "B1", "highest")], {}, "the lowest blue"),
        ([Shown(1, "B1")], {}, "the lowest blue"),
        ([Shown(1, "B1", "lowest")], {"mission": 14}, "without a mark"),
        ([Shown(1, "B1", "lowest")], {"mission": 11, "roles": (1,)}, "may not communicate"),
        (
            [Shown(0, "P7", "lowest"), Shown(1, "B1", "lowest"), Shown(2, "G1", "lowest")],
            {"mission": 11},
            "may not",
        ),
        ([Shown(2, "G1", "lowest")], {"covers": {"G1": "G2", "G3": "G4"}}, "JARVIS does not"),
    ],
)
def test_refused(shown, fields, reason):
    found = ruling(*shown, **fields)
    assert found.status == "illegal"
    assert reason in found.reason


def test_the_mark_goes_by_the_hand_at_that_moment():
    assert ruling(Shown(1, "B3", "highest", 2), played=FIRST_TRICK).status == "open"
    assert ruling(Shown(1, "B3", "highest", 1), played=FIRST_TRICK).status == "illegal"


def test_a_card_from_the_distress_signal_can_be_shown():
    signal = crew.Signal("right", ("P7", "B4", "G4"))
    assert ruling(Shown(0, "B4", "only"), distress=signal).status == "open"


@pytest.mark.parametrize("seat", [1, 2])
def test_an_unnamed_silent_player_is_one_who_kept_silent(seat):
    assert ruling(Shown(seat, HANDS[seat][0], "lowest"), mission=11).status == "open"

"""The cases that fixtures/edge-cases.json does not have."""

import pytest

import crew
from crew import Communication as Shown
from crew.model.language.message import say
from support.refusals import assert_says

HANDS = (("P7", "P8", "P9", "R4"), ("B1", "B2", "B3", "B4"), ("G1", "G2", "G3", "G4"))
FIRST_TRICK = ("P9", "B4", "G4")
LOWEST_BLUE = say("showing.other-mark", mark="lowest", suit="suit.blue")


def ruling(*shown, mission=10, **fields):
    cards = ("B1", "B2", "G1", "G2")[: crew.missions()[mission - 1].tasks]
    tasks = tuple(crew.Task(card, 0) for card in cards)
    return crew.check(crew.Deal(HANDS, tasks, mission=mission, communications=shown, **fields))


@pytest.mark.parametrize(
    ("shown", "fields", "reason"),
    [
        ([Shown(1, "B1", "lowest"), Shown(1, "B4", "highest")], {}, "showing.again"),
        (
            [Shown(1, "B3", "highest", 2), Shown(1, "B1", "lowest")],
            {"played": FIRST_TRICK},
            "showing.again",
        ),
        ([Shown(1, "G1", "lowest")], {}, "showing.not-held"),
        ([Shown(1, "B4", "highest", 2)], {"played": FIRST_TRICK}, "showing.not-held"),
        ([Shown(1, "B1", "highest")], {}, LOWEST_BLUE),
        ([Shown(1, "B1")], {}, LOWEST_BLUE),
        ([Shown(1, "B1", "lowest")], {"mission": 14}, "showing.dead-zone"),
        ([Shown(1, "B1", "lowest")], {"mission": 11, "roles": (1,)}, "showing.silent"),
        (
            [Shown(0, "P7", "lowest"), Shown(1, "B1", "lowest"), Shown(2, "G1", "lowest")],
            {"mission": 11},
            "showing.last-silent",
        ),
        ([Shown(2, "G1", "lowest")], {"covers": {"G1": "G2", "G3": "G4"}}, "showing.dummy"),
    ],
)
def test_refused(shown, fields, reason):
    found = ruling(*shown, **fields)
    assert found.status == "illegal"
    assert_says(found.reason, reason)


def test_the_mark_goes_by_the_hand_at_that_moment():
    assert ruling(Shown(1, "B3", "highest", 2), played=FIRST_TRICK).status == "open"
    assert ruling(Shown(1, "B3", "highest", 1), played=FIRST_TRICK).status == "illegal"


def test_a_card_from_the_distress_signal_can_be_shown():
    signal = crew.Signal("right", ("P7", "B4", "G4"))
    assert ruling(Shown(0, "B4", "only"), distress=signal).status == "open"


@pytest.mark.parametrize("seat", [1, 2])
def test_an_unnamed_silent_player_is_one_who_kept_silent(seat):
    assert ruling(Shown(seat, HANDS[seat][0], "lowest"), mission=11).status == "open"

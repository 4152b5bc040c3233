import pytest

import crew
from crew.model.language.message import say
from support.refusals import assert_refused

HANDS = "[1,3] [0,1]\n[1,1][2,9]\n[3,2] [ 4, 5 ]\n"
GAME = f"# Three seats\n\n3 1 5\n# Hands\n{HANDS}# Objectives\n[1,1]\n\n[2,9][4,5]\n"
DEAL = crew.Deal(
    (("P3", "R1"), ("P1", "B9"), ("G2", "Y5")),
    (crew.Task("P1", 0), crew.Task("B9", 2), crew.Task("Y5", 2)),
    leader=1,
)


def test_a_game_file():
    assert crew.parse(GAME) == DEAL
    assert crew.parse((GAME + "\n\n").replace("\n", "\r\n").encode("utf-16")) == DEAL


def test_values_from_zero_and_missing_objective_lines():
    deal = crew.parse("3 0 2\n[0,0]\n[1,8]\n[1,2]\n\n[1,8]")
    assert deal == crew.Deal((("R1",), ("P9",), ("P3",)), (crew.Task("P9", 1),), leader=0)


def test_three_numbers_may_be_a_title():
    assert crew.parse("24 12 2025\ndeck: partial\nAda: R4\nBen: P1\nCy: P2").names[0] == "Ada"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("2 0 2\n[1,1]\n[1,2]", 1, ["fault.hand-count", "leiden.no-dummy"]),
        (f"3 0 6\n{HANDS}", 1, "leiden.suit-count"),
        (f"3 0 4\n{HANDS}", 4, say("leiden.no-such-suit", pair="[4,5]", suits=4)),
        (f"3 3 5\n{HANDS}", 1, say("fault.no-such-seat", seat="3", who="seat-of.leader")),
        (f"4 0 5\n{HANDS}", 1, say("leiden.hands-missing", hands=3, players=4)),
        (f"3 0 5\n{HANDS}\n[0,1]", 6, say("fault.task-rocket", card="R1")),
        (f"3 0 5\n{HANDS}[1,7]", 5, say("fault.not-dealt", cards=("P7",))),
        (f"3 0 5\n{HANDS}\n\n\n[1,1]", 8, "leiden.too-many-tasks"),
        (f"3 0 5\n{HANDS}[1;1]", 5, "leiden.unreadable"),
        ("3 0 2\n[0,5]\n[1,1]\n[1,2]", 2, say("leiden.too-high", high=4)),
        ("3 0 2\n[0,0]\n[1,9]\n[1,2]", 3, say("leiden.too-high", high=8, low=0)),
    ],
)
def test_refusals(text, line, cause):
    assert_refused(text, line, cause)

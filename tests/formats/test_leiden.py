import pytest

import crew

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
    ("text", "message"),
    [
        ("2 0 2\n[1,1]\n[1,2]", "line 1: .* JARVIS"),
        (f"3 0 6\n{HANDS}", "line 1: The Crew has 5 suits"),
        (f"3 0 4\n{HANDS}", r"line 4: \[4,5\] is beyond"),
        (f"3 3 5\n{HANDS}", "line 1: the leader is seat 3"),
        (f"4 0 5\n{HANDS}", "4 players, but 3 hands"),
        (f"3 0 5\n{HANDS}\n[0,1]", "line 6: R1 is a rocket"),
        (f"3 0 5\n{HANDS}[1,7]", "line 5: P7 is in nobody's hand"),
        (f"3 0 5\n{HANDS}\n\n\n[1,1]", "line 8: more lines of objectives"),
        (f"3 0 5\n{HANDS}[1;1]", "line 5: cannot read"),
        ("3 0 2\n[0,5]\n[1,1]\n[1,2]", "line 2: .* 4 trumps"),
        ("3 0 2\n[0,0]\n[1,9]\n[1,2]", "line 3: .* here 0 to 8"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(crew.DealError, match=message):
        crew.parse(text)

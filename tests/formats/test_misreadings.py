"""What is typed is read as meant, or refused. Beside each refusal stand its harmless neighbours."""

import re

import pytest

import crew
from crew import DealError, Task

FULL = """\
Ada: P1 P4 P7 B2 B5 B8 G3 G6 Y9 R1
Ben: P258 B369 G17 Y1 R2
Cy:  P369 B1 G28 Y234 R4
Di:  *
"""
SMALL = "deck: partial\nAda: P1 P3 B4\nBen: P5 B1 B2\nCy: P9 G1 R4\n"
NUMBERED = FULL.replace("Ada", "P1").replace("Ben", "P2").replace("Cy", "P3").replace("Di", "P4")
HIDDEN = "Ada: P1 P4 P7 B2 B5 B8 G3 G6 Y9 R1\nCy: R4 ?\nDi: ?\n"
NOW = """\
hands: now
Ada: P1 P4 P7 B2 B5 G3 G6 Y9 R1
Ben: P258 B69 G17 Y1 R2
Cy:  P369 G28 Y234 R4
Di:  *
played: Cy B1, Di B4, Ada B8, Ben B3
"""
SEA = "game: deep-sea\n"


def assert_refused(text, line, cause):
    with pytest.raises(DealError, match=f"^line {line}: .*{re.escape(cause)}"):
        crew.parse(text)


@pytest.mark.parametrize(
    "trick",
    [
        "Ada leads P1, Ben P5, Cy P9",
        "Cy P9, Ada P1 led, Ben P5",
        "P1 led by Ada, P5 Ben, P9 Cy",
        "Cy P9, led Ada P1, Ben P5",
        "Ada leads P1, Ben P5, Cy P9, won by Cy",
    ],
)
def test_only_the_leader_leads(trick):
    assert_refused(f"{SMALL}played: {trick}", 5, "it is Cy who leads trick 1, so P1 is not led")
    assert crew.parse(f"{SMALL}leader: Ada\nplayed: {trick}").played == ("P1", "P5", "P9")


def test_a_later_trick_has_its_own_leader():
    text = f"{SMALL}played: P9 P1 P5\nplayed:\nAda B4\nBen leads B1\nCy G1"
    assert_refused(text, 8, "it is Cy who leads trick 2")


def test_beside_the_hands_still_held_a_leader_without_r4_is_unclear():
    assert_refused(f"{NOW}leader: Ada", 7, "who led trick 1, not who leads now")
    assert crew.parse(f"{NOW}commander: Ada").commander == 0
    assert crew.parse(f"{NOW}leader: Cy") == crew.parse(NOW)


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("Cy captures a pink and a blue", "its own objective"),
        ("Cy captures a 9 and a 1", "its own objective"),
        ("Cy captures a P1, B2", "its own objective"),
        ("Cy captures at least 2 pink and blue", "its own objective"),
        ("Cy captures at least 2 9s or a rocket", "one amount"),
        ("Cy captures no 9s and a rocket", "one amount"),
        ("Cy captures all 9s and a rocket", "one amount"),
        ("Cy never captures a pink and a blue", "its own objective"),
        ("Cy captures all pink or blue", "for both, write `and`"),
        ("R1, R2, R3 win a trick", "each card that must win"),
        ("the rockets win a trick", "each card that must win"),
        ("Cy captures all four rockets", "a rank or a count"),
        ("Cy captures all nine pink", "a rank or a count"),
        ("Cy captures any three pink cards", "a rank or a count"),
        ("Cy captures any 3 cards", "a rank or a count"),
        ("Cy captures exactly two 9s and one rocket", "a rank or a count"),
        ("Ada wins a trick with two pink cards", "a rank or a count"),
        ("Ada wins a trick with the 2 rockets", "a rank or a count"),
        ("2 rockets win a trick", "a rank or a count"),
        ("Cy captures no 1 or 2 blue", "a rank or a count"),
        ("Cy captures no blue 1, 2 or 3", "two readings"),
        ("Cy captures no R1 or 2", "two readings"),
        ("Cy captures a 9 pink or blue", "a rank or a count"),
        ("Ada leads the 9 pink or blue", "two readings"),
        ("Ada wins the first 2 tricks or the last 2 tricks", "two readings"),
        ("Ada wins the first 2 or 3 tricks", "say which tricks"),
        ("Ada wins the two tricks", "say which tricks"),
        ("Ada wins at least 2 tricks among 5 tricks", "say which tricks"),
        ("Ada wins the last trick and 2 tricks", "say which tricks"),
        ("Ada wins the second and third last trick", "two readings"),
        ("Ada wins the first and last 2 tricks", "two readings"),
        ("Ada wins exactly 1 trick among the first 2 or the last 2 tricks", "two readings"),
    ],
)
def test_an_objective_with_two_readings(sentence, cause):
    assert_refused(f"{FULL}objective: {sentence}", 5, cause)


@pytest.mark.parametrize(
    ("sentence", "plainly"),
    [
        ("Cy captures a pink or a blue", "Cy captures at least 1 pink or blue"),
        ("Cy captures all pink and blue", "Cy captures at least 18 pink or blue"),
        ("Cy captures no 8s and 9s", "Cy captures no 8s or 9s"),
        ("Cy never captures 8s and 9s", "Cy captures no 8s or 9s"),
        ("Cy captures at least 2 of P1, B2 and G3", "Cy captures at least 2 P1, B2 or G3"),
        ("Cy captures no 1, 2 or 3", "Cy captures no 1s, 2s or 3s"),
        ("Cy captures no blue 1 or 2s", "Cy captures no 2s or B1"),
        ("Ada wins a trick with the 7 blue", "Ada wins a trick with B7"),
        ("the rockets win no trick", "no rocket wins a trick"),
        ("R1, R2 or R3 wins a trick", "the crew wins a trick with R1, R2 or R3"),
        ("Ada wins tricks 1, 2 and 3", "Ada wins the first 3 tricks"),
        ("Ada wins the last and 2nd last trick", "Ada wins the last 2 tricks"),
        (
            "Ada wins the first or the last trick",
            "Ada wins a trick among trick 1 and the last trick",
        ),
    ],
)
def test_an_objective_with_one_reading(sentence, plainly):
    assert crew.parse(f"{FULL}objective: {sentence}") == crew.parse(f"{FULL}objective: {plainly}")


@pytest.mark.parametrize(
    ("tasks", "cause"),
    [
        ("B8 Cy -> G6 Ada", "an order or a range"),
        ("B8 Cy \u2192", "an order or a range"),
        ("B8 Cy > G6 Ada", "an order or a range"),
        ("Cy: B1 to B3", "an order or a range"),
        ("Cy: B1 - B3", "an order or a range"),
        (f"win-p3 Ada -> win-b4 Ben\n{SEA}", "an order or a range"),
        ("B8 Cy, 1 G6 Ada", "or to the next task"),
        ("B8 Cy, last: G6", "or to the next task"),
        ("B8 Cy; [1] G6", "or to the next task"),
        ("B8, Ada: G6", "or to the next task"),
        ("Cy: blue 1, 2", "a token or a rank"),
        ("Cy: B1 4", "a token or a rank"),
        ("blue 1 2 Cy", "a token or a rank"),
        (f"win the pink 3, redeal if all subs Ada, win the blue 4 Ben\n{SEA}", "a line of its own"),
        (f"win exactly one submarine, redeal if all four are with Ada\n{SEA}", "there is no task"),
        (f"win the pink 3 from Ada\n{SEA}", "there is no task"),
        (f"win more tricks than anyone but Ada\n{SEA}", "there is no task"),
    ],
)
def test_a_task_line_with_two_readings(tasks, cause):
    assert_refused(f"{FULL}task: {tasks}", 5, cause)


@pytest.mark.parametrize(
    ("line", "tasks"),
    [
        ("B8 -> Cy, G6 to Ada", [Task("B8", 2), Task("G6", 0)]),
        ("B8 Cy 1, G6 Ada 2", [Task("B8", 2, "1"), Task("G6", 0, "2")]),
        ("B8, Cy, 1; G6, Ada, 2", [Task("B8", 2, "1"), Task("G6", 0, "2")]),
        ("B8 Cy > G6 Ada >>", [Task("B8", 2, ">"), Task("G6", 0, ">>")]),
        ("Cy: B8 [1], G6", [Task("B8", 2, "1"), Task("G6", 2)]),
        ("B8 1", [Task("B8", None, "1")]),
        (
            f"win exactly one sub (redeal if one hand has all four) Ada\n{SEA}",
            [Task(id="exactly-1-sub", owner=0)],
        ),
    ],
)
def test_a_task_line_with_one_reading(line, tasks):
    assert list(crew.parse(f"{FULL}task: {line}").tasks) == tasks


@pytest.mark.parametrize(
    "line",
    [
        "task: P1: B7",
        "task: P1: P2",
        "task: P1 B7",
        "played: P3 B1, P4 B4",
        "played: B1 P3, B4 P4, B2 P1, B3 P2",
        "trick 1: P3 B1 P4 B4 P1 B2 P2 B3",
    ],
)
def test_a_player_who_is_called_like_a_card(line):
    assert_refused(NUMBERED + line, 5, "may be a card or a player")


def test_hands_may_be_labelled_like_cards():
    lines = 'task: B7 P1\ntask: P3 P2\ntask: "P4": B1\nplayed: P3 P4 P1 P2\nplayed: P6 P1'
    deal = crew.parse(NUMBERED + lines)
    assert deal.tasks == (Task("B7", 0), Task("P3", 1), Task("B1", 3))
    assert deal.played == ("P3", "P4", "P1", "P2", "P6", "P1")
    assert crew.parse(f'{NUMBERED}played: "P3" B1, "P4" B4').played == ("B1", "B4")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"Set 2, mission 5\n{FULL}", 1, "`mission: 5`"),
        (f"{FULL}Note that Ben starts", 5, "did you mean `note:`?"),
        (f"{SMALL}Set: G2 G3 G4", 5, "this reads as a hand"),
        (f"{FULL}tasks:\n#1 B8 Cy", 6, "leave the number out"),
        (f"{FULL}played:\n#1 B1 B4 B2 B3", 6, "leave the number out"),
        (f"{FULL}objectives:\n#1 Ben wins no trick", 6, "leave the number out"),
        (f"{SMALL}Last trick: G2 G3 G4", 5, "a trick's label is only its number"),
        (f"{SMALL}Already played: G2 G3 G4", 5, "a trick's label is only its number"),
        (f"{SMALL}Open tasks: G2 G3 G4", 5, "a task is `task: B7 Ada`"),
        (f"{SMALL}Trick 1: G2 G3 G4", 5, "`hands: now`"),
        (f"{SEA}hands: now\n{SMALL.replace('Ben', 'Tonoja')}", 5, "Tonoja's columns"),
        (f"{HIDDEN}Ben: ?\nnote: the first trick was\nB1 B3 B4", 6, "go on with the note"),
        (f"{HIDDEN}Ben: 2 rockets ?", 4, "a rank or a count"),
        (f"{HIDDEN}Ben: 3 blue, 2 pink, rest unknown", 4, "a rank or a count"),
        (f"{HIDDEN}Ben: B1, 9 ?", 4, "a number of unknown cards"),
        (f"{HIDDEN}Ben: blue 1 3, 8 ?", 4, "a number of unknown cards"),
    ],
)
def test_no_line_vanishes_or_becomes_another(text, line, cause):
    assert_refused(text, line, cause)


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        (f"Set 2\n{FULL}set: B1\nexpected: unknown", FULL),
        (f"{FULL}tasks:\n#1 was hard\n# 2 G6\nnote: x\nB8 Cy", f"{FULL}task: B8 Cy"),
        (SMALL.replace("Cy: P9", "Cy:\nP9\nnote: then\n"), SMALL),
        (FULL.replace("Ben", "Hat trick"), FULL.replace("Ben", '"Hat trick"')),
        (f"{HIDDEN}Ben: 1 3 blue, 2 pink ?", f"{HIDDEN}Ben: B1 B3 P2 ?"),
        (f"{HIDDEN}Ben: blue 1, 3, 4 ?", f"{HIDDEN}Ben: B1 B3 B4 ?"),
        (f"{HIDDEN}Ben: blue 1 pink 2 3 ?", f"{HIDDEN}Ben: B1 P2 P3 ?"),
    ],
)
def test_a_line_with_one_reading(text, plainly):
    assert crew.parse(text) == crew.parse(plainly)


@pytest.mark.parametrize(
    ("title", "statements", "cause"),
    [
        ("Level 17", "", "`mission: 17`"),
        ("M17", "", "`mission: 17`"),
        ("Sunday, mission five", "", "`mission: 5`"),
        ("Our 17th mission", "", "a mission"),
        ("Mission seventeen", "", "a mission"),
        ("Nobody takes a 9", "", "a house rule"),
        ("Never lead pink", "", "a house rule"),
        ("Cards passed left", "", "the distress signal"),
        ("Hands listed counter-clockwise", "", "list the hands clockwise"),
        ("Tokens changed", "", "`tokens: changed`"),
        ("Against the clock", f"{SEA}mission: 14", "`timed: yes`"),
        ("Not timed", f"{SEA}mission: 14\ntimed: yes", "the opposite"),
        ("Ada starts", "leader: Ben", "`leader: Ada`"),
        ("Ada is silent", "mission: 5\nroles: Ben", "`roles: Ada`"),
        ("No distress signal", "distress: open", "the opposite"),
        ("With distress", "distress: no", "`distress: open`"),
        ("Planet Nine", SEA, "`game: planet-nine`"),
    ],
)
def test_a_title_that_the_deal_does_not_bear_out(title, statements, cause):
    assert_refused(f"{title}\n{FULL}{statements}", 1, cause)


@pytest.mark.parametrize(
    ("title", "statements"),
    [
        ("Sunday, take 2", ""),
        ("Never give up", ""),
        ("Everyone gets pizza from Ada", ""),
        ("Everyone gets 9 cards", ""),
        ("Our first mission", ""),
        ("Well timed", ""),
        ("Our 2nd mission, level 16", "mission: 16"),
        ("Nobody takes a trick with a 9", "mission: 16"),
        ("Timed", f"{SEA}mission: 14\ntimed: yes"),
        ("Ben starts", "leader: Ben"),
    ],
)
def test_a_title_that_changes_nothing(title, statements):
    assert crew.parse(f"{title}\n{FULL}{statements}") == crew.parse(FULL + statements)

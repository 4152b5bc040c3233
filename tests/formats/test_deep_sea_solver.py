"""The other Deep Sea solver's `.crew` files."""

from dataclasses import replace
from io import BytesIO

import pytest

import crew
from crew import HouseRule, Task
from crew.model.cards import DECK
from crew.model.formats.streams import records
from crew.model.language.message import say
from support.refusals import assert_refused

HEAD = """\
crew 1
Player3: rest  # in any order
players: 3
Player1: P1 P2 P3 P4 P5 P6 P7 P8 P9 G1 G2 G3 S1
Player2: B1 B2 B3 B4 B5 B6 B7 B8 B9 G4 G5 G6 S4
title: a: b
"""
OURS = crew.parse(
    "game: deep-sea\nPlayer 1: P123456789 G123 R1\nPlayer 2: B123456789 G456 R4\nPlayer 3: *"
)


def with_tasks(*lines):
    return crew.parse(HEAD + "tasks:\n" + "\n".join(lines))


def test_a_game():
    played = "played:\ntrick1 Player2: G4 G9 G1\ntrick2 Player3: S2\n"
    assert crew.parse(f"{HEAD}{played}tasks:\nPlayer1: win  S3\n---\n") == replace(
        OURS, tasks=[Task(id="win-r3", owner=0)], played=("G4", "G9", "G1", "R2")
    )


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("win Y8 P9", "win-p9-y8"),
        ("win P3", "win-p3"),
        ("first 1", "first-trick"),
        ("only first 1", "only-first-trick"),
        ("first+last", "first-and-last-trick"),
        ("tricks =0", "no-tricks"),
        ("predict", "predict-open"),
        ("more than all others", "majority-of-tricks"),
        ("exactly row 2", "only-run-of-2"),
        ("no row", "never-run-of-2"),
        ("only S1", "only-sub-r1"),
        ("trick sum >23", "trick-sum-high"),
        ("trick yellow=green", "trick-green-equals-yellow"),
        ("exactly 1 green 1 pink", "exactly-1-pink-1-green"),
        ("at least four 9s", "all-9s"),
    ],
)
def test_a_task_that_means_a_card_is_that_card(theirs, ours):
    assert with_tasks(f"?: {theirs}").tasks == (Task(id=ours),)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("win P2", ["captures P2"]),
        ("win all 5s", ["captures all 5s"]),
        ("no blue 2s", ["captures no blue or 2s"]),
        ("exactly two 5s 1 sub", ["captures exactly 2 5s", "captures exactly 1 sub"]),
        ("only S3", ["captures R3", "captures no R1, R2 or R4"]),
        ("tricks =3", ["wins exactly 3 tricks"]),
        ("first 2+last", ["wins trick 1, trick 2 and the last trick"]),
        ("only first 2", ["wins the first 2 tricks", "wins at most 2 tricks"]),
        ("none of first 2", ["wins no trick among the first 2 tricks"]),
        ("win with 9", ["wins a trick with a 9"]),
        ("no-lead blue", ["never leads blue"]),
    ],
)
def test_a_home_made_task_is_a_house_rule(theirs, ours):
    lines = "".join(f"objective: Player 3 {sentence}\n" for sentence in ours)
    assert with_tasks(f"Player3: {theirs}") == crew.parse(crew.to_text(OURS) + lines)


def test_rule_cards_are_missions():
    assert with_tasks("crew: rule M20 balanced 1s").mission == 21
    both = with_tasks("crew: rule M12 no-lead pink sub", "crew: rule M27 Y5 last")
    assert both.mission == 27
    assert both.objectives == (HouseRule("leads", cards=DECK[:9] + DECK[36:], at_most=0),)


@pytest.mark.parametrize(
    ("label", "mission"), [(1, 1), (2, None), (6, None), (8, None), (32, None)]
)
def test_the_mission_is_only_a_label(label, mission):
    assert crew.parse(f"{HEAD}mission: {label}\ntasks:\n?: win Y1").mission == mission


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEAD.replace("crew 1", "crew 2"), 1, "sea-file.version"),
        (HEAD.replace("players: 3\n", ""), 1, "sea-file.no-players"),
        (
            HEAD.replace("players: 3", "players: 4"),
            3,
            say("sea-file.hand-missing", players=("Player4",)),
        ),
        (HEAD.replace("S1", "R1"), 4, say("sea-file.no-such-card", given="R1")),
        (HEAD.replace("S1", "B1"), 5, say("fault.dealt-twice", card="B1")),
        (HEAD + "tasks:\nmission: 3", 8, say("sea-file.not-in-header", keyword="mission")),
        (HEAD + "tasks:\n?: win P2", 8, say("sea-file.task-needs-owner", given="win P2")),
        (HEAD + "tasks:\n?: win Y1\nPlayer1: win P2", 9, "sea-file.draft"),
        (HEAD + "tasks:\nPlayer1: win 7 with 5", 8, "sea-file.task-beyond-rules"),
        (HEAD + "tasks:\nPlayer1: trick sum >28", 8, "sea-file.task-beyond-rules"),
        (
            HEAD + "tasks:\nPlayer1: no pnik",
            8,
            ["fault.no-such-task", say("hint.near-tasks", ids=("no-pink", "no-pink-blue"))],
        ),
        (HEAD + "tasks:\ncrew: win Y1", 8, "sea-file.rule-owner"),
        (
            HEAD + "tasks:\ncrew: rule M8 balanced 9s\ncrew: rule M27 Y5 last",
            9,
            "sea-file.two-missions",
        ),
        (HEAD + "played:\ntrick2 Player2: G4", 8, "sea-file.trick-label"),
        (
            HEAD + "played:\ntrick1 Player1: G1",
            8,
            say("sea-file.other-leader", leader="Player2", player="Player1", trick=1),
        ),
        (
            HEAD + "played:\ntrick1 Player2: G4\ntrick2 Player2: G5",
            8,
            say("input.trick-size", cards=1),
        ),
        (HEAD + "---\n" + HEAD, 8, "input.second-deal"),
    ],
)
def test_refusals(text, line, cause):
    assert_refused(text, line, cause)


def test_a_batch_reads_each_deal():
    data = "---\n".join([HEAD, HEAD.replace("S1", "S7"), HEAD]).encode()
    (_, first), (line, error), (_, last) = records(BytesIO(data))
    assert crew.parse(first) == crew.parse(last) == OURS
    assert (line, error.line, error.code) == (11, None, "sea-file.no-such-card")


def test_our_own_format_may_have_the_same_title():
    assert (
        crew.parse("crew 1\n" + crew.to_text(OURS).replace("Player ", "Player")).hands == OURS.hands
    )

"""The words with which bad input is refused."""

import json
import random
import re
from dataclasses import replace

import pytest

import crew
from crew.model.errors import quoted
from crew.model.language.render import ENGLISH
from support.command import run
from support.refusals import refusal
from support.words import KOREAN, english_left, keys

HANDS = "deck: partial\nAda: P1 P3 B4\nBen: P5 B1 B2\nCy: P9 G1 R4\n"
SEA = f"game: deep-sea\n{HANDS}"
HIDDEN = "Ada: P1 P4 P7 B2 B5 B8 G3 G6 Y9 R4\nBen: ?\nCy: B1 ? (10 cards)\nDi: ?\n"
TWO = "Ada: P123456789 B123 R4\nBen: ?\nJARVIS: G1/? G2/? G3/? G4/? G5/? G6/? G7/Y1\n"
DEALS = [
    f"Friday\n{HANDS}mission: 3\ntask: P1 Ada [1]\ntask: B1 Ben [2]\nrules: strict-omega\n",
    f"{HANDS}distress: left P1 B1 G1\ntrick 1: Cy P9, Ada P3, Ben P5\ncommunication: Ada B4\n",
    f"{HANDS}objective: Ada wins more tricks than Ben\nobjective: Cy captures no 9s or pink\n",
    f"{HANDS}mission: 33\nroles: Ben\nobjective: everyone wins trick 1 or trick 2\n",
    f"{SEA}task: win-p3 Ada\ntask: predict-open Ben [2]\ntask: Cy: win the blue 4\n",
    f"{HIDDEN}trick 1: B2 B3 B1 B9 won by Di\nlacks: Ben green after 4 cards\n",
    f"{TWO}mission: 12\ntasks: P1 Ada, P2 Ada, P3 Ada, P4 Ada\ndraws: P5 ? Y1\n",
    "hands: now\ndeck: partial\nAda: P3\nBen: B2\nCy: R4\nplayed: P9 P1 P5\nplayed: G1 B4 B1\n",
    "deck: partial\nA: P1\nB: P2\nC: P3\nD: P4\nE: R4\ntask: P1 B\nhandover: P1 from A to B\n",
]
OTHER_PROGRAMS = [
    "3 1 5\n[1,3] [0,1]\n[1,1] [2,9]\n[3,2] [4,5]\n[1,1]\n",
    "crew 1\nplayers: 3\nPlayer1: P1 P2 P3 P4 P5 P6 P7 P8 P9 G1 G2 G3 S1\nPlayer3: rest\n"
    "Player2: B1 B2 B3 B4 B5 B6 B7 B8 B9 G4 G5 G6 S4\ntasks:\nPlayer1: win P2\n"
    "crew: rule M8 balanced 9s\nplayed:\ntrick1 Player2: G4 G9 G1\n",
]


def damaged(rng, texts):
    """One of `texts`, with words and lines of the others in it."""
    words = re.findall(r"[\w-]+|\W", rng.choice(texts))
    for _ in range(rng.randint(1, 2)):
        other, at = rng.choice(texts), rng.randrange(len(words))
        if rng.random() < 0.3:
            words.append(f"{rng.choice(other.splitlines())}\n")
        else:
            spare = [*re.findall(r"[\w-]+|\S", other), "*", "?", "0", "R5"]
            words[at : at + rng.randint(0, 1)] = rng.choices(spare, k=rng.randint(0, 1))
    return "".join(words)


@pytest.mark.long
def test_no_refusal_has_english_outside_the_catalogue():
    rng, refused = random.Random(1), []
    records = [json.dumps(crew.to_json(crew.parse(text))) for text in DEALS]
    for texts in [DEALS, DEALS, records, records, OTHER_PROGRAMS] * 600:
        text = damaged(rng, texts)
        try:
            crew.parse(text)
        except crew.DealError as error:
            refused.append((text, error))
    for text, error in refused:
        # What is quoted, suggested or the path of a field is the input's own.
        meant = [m.argument("word").text for m in error.notes if m.key == "error.did-you-mean"]
        screen = re.sub(r"'.*'", "", KOREAN.text(error.said))
        assert not english_left(screen, text, error.field, *meant), text
    assert len(keys([error for _, error in refused])) > 110


def test_no_warning_has_english_outside_the_catalogue():
    record = crew.to_json(crew.parse(f"{SEA}mission: 5\ntask: win-p3")) | {"ask": "why"}
    for text in (json.dumps(record), f"{HIDDEN}trick 1: B2 B9 B1 B3 won by Di"):
        done = run("check", "-", "--json", stdin=text, language=KOREAN)
        assert done.stderr
        assert not english_left(done.stderr, text, "crew")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{HANDS}task: P1 Ada Ben", "line 5: The P1 task has two owners. Write a task as in"),
        (f"{SEA}task: win-p3 [1]", "line 6: The task “win the pink 3” takes no prediction."),
        (f"{HANDS}mission: 1\ntasks: P1, P3", "line 6: Mission 1 has 1 task, not 2."),
        (f"{HANDS}mission: 16\nroles: Ada", "line 6: Mission 16 has no chosen player."),
        (
            f"{HANDS}distress: left P1 B1 R4",
            "line 5: R4 is a rocket, and rockets cannot be passed.",
        ),
        (HANDS.replace("B4", "P1"), "line 2: P1 is in Ada's hand twice."),
        ('{"hands": [["P1"],\n 7]}', "line 2: hands[1]: This must be a list, not `7`."),
        ("\n" * 1200 + "mission:\nAda: P1", "line 1201: `mission:` has nothing after it."),
    ],
    ids=range(8),
)
def test_a_refusal_has_its_line_then_its_field_then_its_sentences(text, said):
    assert str(refusal(crew.parse, text)).startswith(said)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("P1", "R7"),
        ("P1", "P1/"),
        ("Ada", "JARVIS"),
        ("Ada", "hands: now\nJARVIS"),
        ("P1 P3 B4\nBen: P5 B1 B2", "P1/P3\nBen: B1/B2"),
        ("Cy: P9 G1 R4", "players: 2"),
        ("deck", "distress: left P1 B1 R4\ndeck"),
    ],
)
def test_no_refusal_has_the_other_games_words(old, new):
    error = refusal(crew.parse, SEA.replace(old, new))
    assert not re.search("rocket|JARVIS|commander", str(error))


def test_what_a_terminal_would_obey_is_spelled_out():
    error = refusal(replace, crew.parse(HANDS), names=("\x1b", "\x1b", "C"))
    assert str(error) == "Two players are called \\x1b."
    shown = [ENGLISH.text(quoted(value, 4)) for value in ("a\u202e", "abcde", 123456, None)]
    assert shown == ["'a\\u202e'", "'abcd...'", "1234...", "None"]

"""Deals and results as JSON."""

import json
import re

import pytest

import crew
from crew import DealError, DrawOdds, Handover, Result, Setup, Signal, Task
from crew.model.formats.json_reader import deal_from_json, deck_warning, parse_json, record_id

SMALL = {"hands": [["P1"], ["P2"], ["R4"]], "tasks": [{"card": "P1", "owner": 1}]}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hands": None}, 'no "hands"'),
        ({"hands": "P1"}, "hands: expected a list"),
        ({"hands": [["P1"], [["P2"]], ["R4"]]}, "hands[1][0]: expected a card"),
        ({"hands": [["P1"], ["R5"], ["R4"]]}, "hands[1][0]: there is no R5"),
        ({"hands": [["P1"], ["P1"], ["R4"]]}, "hands[1]: P1 is dealt twice"),
        ({"tasks": [{"card": "P1", "owner": True}]}, "tasks[0].owner: expected a seat"),
        ({"tasks": [{"card": "P1", "owner": 1.5}]}, "tasks[0].owner: expected a seat"),
        ({"tasks": [{"card": "P1", "owner": 3}]}, "tasks[0]: the task's owner is seat 3"),
        ({"tasks": [{"card": "P1", "ownr": 1}]}, "did you mean owner?"),
        ({"tasks": [{"owner": 1}]}, 'tasks[0]: "card" is missing'),
        ({"tasks": [["card"]]}, "tasks[0]: expected an object"),
        ({"tasks": {}}, "tasks: expected a list"),
        ({"misson": 1}, "did you mean mission?"),
        ({"mission": 10**50}, "over 40 digits"),
        ({"id": float("nan")}, ": NaN is not a number"),
        ({"id": "\ud800"}, "surrogate"),
        ({"handover": 1}, "handover: expected true, false or an object"),
        ({"distress": {"direction": "up", "cards": []}}, "left or right"),
        ({"names": ["\x1b", "\x1b", "C"]}, "two players are called \\x1b"),
        ({"game": "chess"}, "planet-nine"),
        ({"objectives": [{"count": "tricks", "at_most": "1"}]}, "objectives[0].at_most"),
    ],
)
def test_a_fault_names_its_field(fields, message):
    deal_from_json(SMALL)  # a task that was read before must not excuse a wrong one
    with pytest.raises(DealError, match=re.escape(message)):
        parse_json(json.dumps(SMALL | fields))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"hands": [], "hands": []}', "'hands' appears twice"),
        ('{"tasks": [{"card": "P1", "card": "P2"}]}', "'card' appears twice"),
        ('{"hands": [', "line 1, column 12: not valid JSON: it stops"),
        ("{\n'hands': []}", "line 2, column 1: not valid JSON: strings take"),
        ('{"id": ' + "9" * 5000 + "}", "digits"),
        ("[" * 500_000, "nested"),
        ("{}\n{}\n", "crew batch"),
        ("[{}, {}]", "crew batch"),
        ('{"hands": [["P1"],\n["P2"],\n["X"]],\n"id": 1}', "line 3: hands[2][0]"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_json(text, message):
    with pytest.raises(DealError, match=re.escape(message)):
        crew.parse(text)


def test_nulls_and_notes_change_nothing():
    extras = {"names": None, "distress": None, "note": {"a": "b: c"}, "game": "planet-nine"}
    assert parse_json(json.dumps(SMALL | extras)) == deal_from_json(SMALL)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('{"id": "a", "hands": [', "a"),
        ('{"tasks": [{"id": "x"}], "id": 7}', 7),
        ('{"id": true}', None),
        ("id", None),
    ],
)
def test_the_id_of_a_broken_record(text, found):
    assert record_id(text) == found


def test_only_a_nearly_whole_deck_gets_a_warning():
    whole = crew.random_deal(players=4, seed=1, tasks=0)
    warning = deck_warning(crew.Deal([hand[1:] for hand in whole.hands]))
    assert all(hand[0] in warning for hand in whole.hands)
    challenge = crew.random_deal(players=3, seed=1, tasks=0, challenge=True)
    assert [deck_warning(deal) for deal in (whole, challenge, deal_from_json(SMALL))] == [None] * 3


def test_results():
    plain = Result(verdict="unknown", engine="sat", seconds=1.5)
    assert crew.to_json(plain) == {"verdict": "unknown", "engine": "sat", "seconds": 1.5}
    signal = Signal("left", ("P1",))
    setup = Setup((Task("P1", 1),), distress=signal, draws=("P2",), handover=Handover(0, 2))
    extras = {"depends_on_draw": True, "draw_odds": DrawOdds(won=1, sampled=4), "shortest": False}
    full = Result(
        verdict="winnable", engine="sat", seconds=0, id=0, setup=setup, line=(("P1",),), **extras
    )
    assert crew.to_json(full) == {
        "id": 0,
        "verdict": "winnable",
        "engine": "sat",
        "seconds": 0,
        "setup": {
            "tasks": [{"card": "P1", "owner": 1, "token": None}],
            "roles": [],
            "distress": {"direction": "left", "cards": ["P1"]},
            "draws": ["P2"],
            "handover": {"task": 0, "from": 2},
        },
        "line": [["P1"]],
        "depends_on_draw": True,
        "draw_odds": {"won": 1, "sampled": 4, "share": 0.25},
        "shortest": False,
    }


@pytest.mark.parametrize(
    ("game", "task"), [("planet-nine", {"card": "P1"}), ("deep-sea", {"id": "win-p3"})]
)
def test_a_task_that_was_read_before_does_not_let_a_bad_one_through(game, task):
    record = crew.to_json(crew.random_deal(game=game, tasks=1, players=4, seed=1))
    deal = crew.parse(json.dumps(record | {"tasks": [task | {"owner": 1}]}))
    assert deal.tasks[0].owner == 1
    for bad in ({"owner": True}, {"owner": [1]}, {"owner": 1, "seats": 4}):
        with pytest.raises(crew.DealError) as caught:
            crew.parse(json.dumps(record | {"tasks": [task | bad]}))
        assert caught.value.place == ("tasks", 0, list(bad)[-1])

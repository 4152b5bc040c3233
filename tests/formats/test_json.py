"""Deals and results as JSON."""

import json

import pytest

import crew
from crew import DrawOdds, Handover, Result, Setup, Signal, Task
from crew.model.formats.json_reader import deal_from_json, deck_warning, parse_json, record_id
from crew.model.language.message import cards_named, say
from support.refusals import assert_refused, assert_says, refusal

SMALL = {"hands": [["P1"], ["P2"], ["R4"]], "tasks": [{"card": "P1", "owner": 1}]}


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"hands": None}, "", "json.no-hands"),
        ({"hands": "P1"}, "hands", say("json.expected", wanted="shape.list")),
        (
            {"hands": [["P1"], [["P2"]], ["R4"]]},
            "hands[1][0]",
            say("json.expected", wanted="shape.card"),
        ),
        ({"hands": [["P1"], ["R5"], ["R4"]]}, "hands[1][0]", "input.no-such-trump"),
        ({"hands": [["P1"], ["P1"], ["R4"]]}, "hands[1]", say("fault.dealt-twice", card="P1")),
        (
            {"tasks": [{"card": "P1", "owner": True}]},
            "tasks[0].owner",
            say("json.expected", wanted="shape.seat"),
        ),
        (
            {"tasks": [{"card": "P1", "owner": 1.5}]},
            "tasks[0].owner",
            say("json.expected", wanted="shape.seat"),
        ),
        (
            {"tasks": [{"card": "P1", "owner": 3}]},
            "tasks[0]",
            say("fault.no-such-seat", seat="3", who="seat-of.owner"),
        ),
        (
            {"tasks": [{"card": "P1", "ownr": 1}]},
            "tasks[0].ownr",
            ["input.no-such-key", say("error.did-you-mean", word="owner")],
        ),
        ({"tasks": [{"owner": 1}]}, "tasks[0]", say("json.key-missing", key=('"card"',))),
        ({"tasks": [["card"]]}, "tasks[0]", "shape.object-with"),
        ({"tasks": {}}, "tasks", say("json.expected", wanted="shape.list")),
        ({"misson": 1}, "misson", ["input.no-such-key", say("error.did-you-mean", word="mission")]),
        ({"mission": 10**50}, "mission", say("shape.huge", digits=40)),
        ({"id": float("nan")}, "", say("json.constant", name="NaN")),
        ({"id": "\ud800"}, "id", "json.surrogate"),
        ({"handover": 1}, "handover", "shape.flag-or-object"),
        ({"distress": {"direction": "up", "cards": []}}, "distress", "fault.signal-direction"),
        ({"names": ["\x1b", "\x1b", "C"]}, "names[1]", "fault.name-twice"),
        ({"game": "chess"}, "game", say("fault.no-such-game", games=("planet-nine", "deep-sea"))),
        (
            {"objectives": [{"count": "tricks", "at_most": "1"}]},
            "objectives[0].at_most",
            "json.expected",
        ),
    ],
)
def test_a_fault_names_its_field(fields, field, cause):
    deal_from_json(SMALL)  # a task that was read before must not excuse a wrong one
    error = refusal(parse_json, json.dumps(SMALL | fields))
    assert error.field == field
    assert_says(error, cause)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('{"hands": [], "hands": []}', None, say("json.key-twice", given="hands")),
        ('{"tasks": [{"card": "P1", "card": "P2"}]}', None, say("json.key-twice", given="card")),
        ('{"hands": [', 1, say("json-syntax.incomplete", column=12)),
        ("{\n'hands': []}", 2, say("json-syntax.quotes", column=1)),
        ('{"id": ' + "9" * 5000 + "}", None, "json.too-many-digits"),
        ('{"id" 1}', 1, say("json-syntax.colon", column=7)),
        ('{"id": 1 "a": 2}', 1, say("json-syntax.comma", column=10)),
        ('{"id": x}', 1, "json-syntax.value"),
        ("{id: 1}", 1, "json-syntax.key"),
        ('{"id": 1,}', 1, "json-syntax.last-comma"),
        ('{"id": "a\nb"}', 1, "json-syntax.open-string"),
        ('{"id": "\\q"}', 1, "json-syntax.escape"),
        ("{} x", 1, "json-syntax.extra"),
        ("[" * 500_000, None, "json.too-deep"),
        ("{}\n{}\n", 2, ["json.second-object", "hint.several-deals"]),
        ("[{}, {}]", None, ["json.list-of-deals", "hint.several-deals"]),
        ('{"hands": [["P1"],\n["P2"],\n["X"]],\n"id": 1}', 3, "fault.no-such-card"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_broken_json(text, line, cause):
    assert_refused(text, line, cause)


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
    assert set(cards_named(warning)) == {hand[0] for hand in whole.hands}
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

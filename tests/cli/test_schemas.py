"""The published schemas, held against real answers and against the JSON reader."""

import json
import re
from dataclasses import replace
from typing import get_args

import pytest
from jsonschema import Draft202012Validator

import crew
from crew.cli.main import COMMANDS
from crew.cli.questions import QUESTIONS, RECORD_OPTIONS, Options, answer_question
from crew.cli.schemas import NAMES, schema_of
from crew.model.errors import Failure, Foul
from crew.model.formats.json_reader import RECORD_KEYS, deal_from_json
from crew.model.setup import READINGS
from support.command import FRIDAY, ROOT, run
from support.edge_cases import CASES
from support.games import FAMILIES, random_game
from support.schemas import published, strict
from support.small_deals import small_deal

RECORD = schema_of("record")["$defs"]
FIXTURES = ROOT / "fixtures"
EDGE_CASES = [game["deal"] for case in CASES for game in case["games"] if "refused" not in game]
DEAL = {"hands": [["P9", "R4"], ["P1", "B2"], ["P5", "B7"]], "tasks": [{"card": "P1", "owner": 0}]}
SEA = {"game": "deep-sea", "tasks": [{"id": "predict-open", "owner": 0, "prediction": 1}]}


def answer(ask, deal):
    return json.loads(answer_question(json.dumps(deal), Options(ask)).text)


@pytest.mark.long
def test_every_command_that_prints_json_has_a_schema():
    for name in NAMES:
        Draft202012Validator.check_schema(schema_of(name))
    assert set(COMMANDS) - set(NAMES) == {"app", "batch", "export", "schema"}
    told = run("schema", "--help").stdout
    assert [name for name in NAMES if name not in re.sub(r"-\s+", "-", told)] == []
    refused = run("schema", "card")
    assert refused.returncode == 2
    assert [name.text for name in refused.said[0].argument("names")] == list(NAMES)


def test_the_lists_of_choices_are_the_programs_own():
    record, deal = (RECORD[name]["properties"] for name in ("record", "deal-fields"))
    assert list(record) == list(RECORD_OPTIONS) == list(RECORD_KEYS)
    assert record["ask"]["enum"] == [*QUESTIONS, None]
    assert deal["rules"]["items"]["enum"] == list(READINGS)
    codes = [*get_args(Foul), *get_args(Failure)]
    assert [
        code
        for kind in schema_of("check")["$defs"]["check"]["properties"]["code"]["anyOf"]
        for code in kind.get("examples", ())
    ] == codes
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `([\w-]+)` \| `(?:illegal|lost)` \|", manual, re.M) == codes


@pytest.mark.parametrize("ask", QUESTIONS)
@pytest.mark.long
def test_answers_on_seeded_games(ask):
    deals = [random_game(family, n, finish=n % 2) for n, family in enumerate(FAMILIES * 2)]
    if ask in ("solve", "why", "draft"):
        deals[::2] = [small_deal(family, 1) for family in FAMILIES]
    outcomes = set()
    options = {"samples": 2} if ask == "advise" else {}
    for number, deal in enumerate(deals):
        found = answer(
            ask, crew.to_json(replace(deal, id=number if number % 2 else None)) | options
        )
        strict("error" if "error" in found else ask).validate(found)
        outcomes.add(
            next(filter(None, map(found.get, ("verdict", "status", "outcome", "play"))), None)
        )
    assert len(outcomes - {None}) >= 2


def test_rulings_on_the_edge_cases():
    rulings = [found for deal in EDGE_CASES if "error" not in (found := answer("check", deal))]
    for ruling in rulings:
        strict("check").validate(ruling)
    assert {ruling["status"] for ruling in rulings} == {"open", "won", "lost", "illegal"}


@pytest.mark.parametrize(
    ("name", "command", "shows"),
    [
        ("solve", "solve deep-sea.crew --shortest", '"shortest"'),
        (
            "solve",
            "deal --tasks 9 --players 5 --owners --unwinnable --seed 1 | solve - --proof TMP",
            '"drat"',
        ),
        ("solve", "solve friday.crew --proof TMP --engine sat --time-limit 0", '"unknown"'),
        ("solve", "deal --mission 12 --players 4 --seed 1 | solve -", '"draw_odds"'),
        (
            "solve",
            "deal --mission 49 --players 5 --owners --unwinnable --seed 1 | solve -",
            "with_",
        ),
        ("solve", "solve short-blue.crew --explain", '"argument"'),
        ("solve", "solve lost-game-rewound.crew --explain", '"only_way"'),
        ("why", "why short-blue.crew", '"give-task"'),
        ("draft", "draft lost-game.crew --reopen", '"owners"'),
        ("review", "review lost-game.crew", '"instead"'),
        ("deal", "deal --mission 11 --players 2 --seed 1", '"covers"'),
        ("deal", "rules --find strict-omega", '"omega"'),
        ("missions", "missions", '"decision"'),
        ("missions", "missions --game deep-sea", '"free"'),
        ("missions", "missions 33", '"special"'),
        ("tasks", "tasks", '"not_captain"'),
        ("rules", "rules friday.json", '"readings"'),
        ("crosscheck", "missions 1 | crosscheck -", '"error"'),
        ("survey", "survey --missions 3 --players 4 --deals 2 --out TMP", '"interval"'),
        ("bench", "bench --deals 2 --missions 1 --engine auto", '"worst"'),
        ("submarine-show", "submarine show submarine/endgame.json", '"cells"'),
        ("submarine-solve", "submarine solve submarine/endgame.json --turns 3", '"sail"'),
        ("error", "solve absent.crew", '"place"'),
    ],
)
@pytest.mark.long(after=1)
def test_what_a_command_prints(name, command, shows, tmp_path, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    printed = ""
    for step in command.split(" | "):
        args = [tmp_path if word == "TMP" else word for word in step.split()]
        printed = run(*args, "--json", stdin=printed).stdout
    assert shows in printed
    strict(name).validate(json.loads(printed))


@pytest.mark.long
def test_a_survey_with_hidden_hands(tmp_path, kernel):
    options = ("--missions", 1, "--players", 3, "--deals", 1, "--hidden", "--samples", 2)
    printed = json.loads(run("survey", *options, "--out", tmp_path, "--json").stdout)
    assert "hidden" in printed["cells"][0]
    strict("survey").validate(printed)


def test_a_disagreement():
    deal = deal_from_json(DEAL)
    found = crew.Disagreement(deal=deal, smallest=deal, answers={"sat": "winnable"})
    counts = dict.fromkeys(("winnable", "unwinnable", "unknown"), 0)
    report = crew.CrosscheckReport(engines=("sat",), deals=1, disagreements=(found,), **counts)
    strict("crosscheck").validate(crew.to_json(report))


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects_in(inner)


@pytest.mark.parametrize("ask", QUESTIONS)
@pytest.mark.long(after=4)
def test_a_new_field_breaks_no_client_but_fails_these_tests(ask):
    lost = crew.to_json(crew.load(FIXTURES / "lost-game.crew"))
    found = answer(ask, crew.to_json(crew.load(FRIDAY)) if ask in ("solve", "draft") else lost)
    assert "error" not in found
    for part in list(objects_in(found))[:12]:
        part["new"] = 1
        assert published(ask).is_valid(found)
        assert not strict(ask).is_valid(found)
        del part["new"]
    del found[next(key for key in found if key != "id")]
    assert not published(ask).is_valid(found)


@pytest.mark.long
def test_the_deal_schema_takes_the_fixtures():
    lines = (FIXTURES / "deals.jsonl").read_bytes().splitlines()
    lines += (FIXTURES / "corpus.jsonl").read_bytes().splitlines()[::8]
    written = [crew.to_json(crew.load(path)) for path in FIXTURES.glob("*.crew")]
    written += [crew.to_json(random_game(family, 0)) for family in FAMILIES]
    friday = json.loads((FIXTURES / "friday.json").read_bytes())
    for deal in (*map(json.loads, lines), *EDGE_CASES, *written, friday):
        deal_from_json(deal)
        published("deal").validate(deal)


def test_the_deal_schema_has_the_readers_keys():
    with pytest.raises(crew.DealError) as refused:
        deal_from_json({"###": 1})
    keys = {key.argument("text").text for key in refused.value.notes[0].argument("keys")}
    assert keys - set(RECORD_OPTIONS) == set(RECORD["deal-fields"]["properties"])


GOOD = [
    dict.fromkeys(("id", "game", "held", "leader", "tasks", "distress", "played", "covers")),
    {"hands": None, "held": DEAL["hands"], "note": {"any": "thing"}, "leader": 0.0},
    {"tasks": [{"card": "P1", "token": 1}, {"card": "B2", "token": "omega", "owner": None}]},
    {"distress": {"direction": "left", "cards": ["P9", "P1", "P5"]}},
    {"communications": [{"seat": 1, "card": "B2", "mark": "only"}]},
    {"objectives": [{"count": "tricks", "seat": 0, "tricks": [-1], "at_least": 1}]},
    SEA,
    {"ask": "draft", "reopen": True},
    {"ask": None, "reopen": False},
    {"ask": "solve", "explain": True},
    {"ask": "review", "fair": True, "samples": 2},
    {"ask": "advise", "as": 1, "samples": 2, "seed": 1},
    {"ask": "advise", "as": "Player 2", "terrain": None},
]
BAD = [
    {"hands": None},
    {"held": DEAL["hands"]},
    {"hands": DEAL["hands"][:2]},
    {"hands": [["R5"], ["P1"], ["P2"]]},
    {"task": []},
    {"id": 1.5},
    {"game": "chess"},
    {"mission": 51},
    {"leader": True},
    {"names": ["Ada", "Ben", 3]},
    {"tasks": [{"card": "R4"}]},
    {"tasks": [{"card": "P1", "owner": -1}]},
    {"tasks": [{"card": "P1", "token": "6"}]},
    {"tasks": [{"card": "P1", "seat": 0}]},
    {"tasks": SEA["tasks"]},
    {"game": "deep-sea"},
    {"distress": {"direction": "up", "cards": ["P9", "P1", "P5"]}},
    {"distress": {"direction": "left", "cards": ["P9", "P1", "P5"], "seat": 0}},
    {"played": "P9"},
    {"covers": {"P0": "P1"}},
    {"communications": [{"seat": 1}]},
    {"objectives": [{"count": "rockets"}]},
    {"rules": ["lenient"]},
    {"ask": "guess"},
    {"ask": "check", "reopen": True},
    {"ask": "moves", "explain": True},
    {"ask": "draft", "reopen": "yes"},
    {"ask": "check", "fair": True},
    {"ask": "review", "as": 0},
    {"ask": "advise", "as": 5},
    {"ask": "advise", "terrain": 10},
]


@pytest.mark.parametrize("change", GOOD + BAD, ids=json.dumps)
def test_the_schemas_agree_with_the_reader(change):
    record, good = DEAL | change, change in GOOD
    assert ("error" not in answer("solve", record)) == good
    assert published("record").is_valid(record) == good
    assert published("deal").is_valid(record) == (good and "ask" not in change)

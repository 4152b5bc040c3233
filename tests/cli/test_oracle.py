"""What another program relies on: any question in a batch, errors as JSON, and the docs' client."""

import json
import os
import re
import subprocess
import sys
import sysconfig
from dataclasses import replace

import pytest

import crew
from crew.cli.questions import QUESTIONS
from crew.model.formats.json_values import json_keys
from crew.model.language.message import say
from support.command import FRIDAY, ROOT, environment, run
from support.words import Listener, keys

CLIENT = ROOT / "tests" / "tools" / "oracle.py"
GAME = crew.to_json(crew.load(ROOT / "fixtures" / "lost-game-rewound.crew")) | {"id": 0}
DEAL = {"hands": [["R4"], ["P1"], ["P2"]], "tasks": [{"card": "P1", "owner": 0}]}


def untimed(output):
    return [json.loads(line) | {"seconds": 0} for line in output.splitlines()]


def batch(records, *args):
    done = run("batch", "-", *args, stdin="\n".join(map(json.dumps, records)))
    return done.returncode, untimed(done.stdout)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.long
def test_an_answer_is_the_commands_own_with_the_id(jobs):
    printed = "".join(run(ask, "-", "--json", stdin=json.dumps(GAME)).stdout for ask in QUESTIONS)
    expected = [answer | {"id": 0} for answer in untimed(printed)]
    records = [GAME | {"ask": ask} for ask in QUESTIONS]
    assert batch(records, "--jobs", jobs) == (0, expected)


def test_solve_explains_only_if_asked():
    lost = crew.to_json(crew.load(ROOT / "fixtures" / "short-blue.crew"))
    answers = batch([lost, lost | {"explain": True}])[1]
    assert ["argument" in answer for answer in answers] == [False, True]


def test_ask_sets_the_default_and_a_loss_is_no_failure():
    lost = DEAL | {"tasks": [{"card": "P1", "owner": 1}], "played": ["R4", "P1", "P2"]}
    status, (first, second) = batch([lost, lost | {"ask": "solve"}], "--ask", "check")
    assert (status, first["status"], second["verdict"]) == (0, "lost", "unwinnable")
    assert "id" not in first


def test_rules_reach_every_question():
    tasks = [{"card": "P1", "owner": 0, "token": "omega"}, {"card": "P2", "owner": 0}]
    over = DEAL | {"tasks": tasks, "played": ["R4", "P1", "P2"]}
    records = [over | {"ask": question} for question in QUESTIONS]
    for rules, wanted in (([], {"winnable", "won"}), (["--rule", "strict-omega"], set())):
        answers = batch(records, *rules)[1]
        said = {a.get("verdict") or a.get("status") or a.get("outcome") for a in answers}
        assert said & {"winnable", "won"} == wanted
        ended = crew.advise(replace(crew.parse(json.dumps(over)), rules=tuple(rules[1:])))
        assert ended.ruling.status == ("won" if wanted else "lost")
        assert answers[-1]["why"] == list(ended.why)


@pytest.mark.parametrize("ask", sorted(set(QUESTIONS) - {"check", "advise"}))
def test_the_time_limit_reaches_every_search(ask, monkeypatch):
    monkeypatch.setattr("crew.solver.engines.search.PRESENT", False)  # it would be done too soon
    assert batch([GAME], "--ask", ask, "--time-limit", 0)[0] == 3


@pytest.mark.parametrize(
    ("change", "place", "key"),
    [
        ({"ask": "move"}, ["ask"], "error.did-you-mean"),
        ({"ask": ["check"]}, ["ask"], "shape.string"),
        ({"reopen": True}, ["reopen"], "batch.other-question"),
        ({"tasks": [{"card": "P1"}, {"card": "P0"}]}, ["tasks", 1, "card"], "fault.no-such-card"),
        ({"ask": "moves", "played": ["P1"]}, ["played"], "foul.not-held"),
        ({"ask": "check", "tasks": [{"card": "P1"}]}, None, "open-choice.owners"),
    ],
)
def test_a_bad_record_has_its_line_and_place(change, place, key, monkeypatch):
    listener = Listener()
    monkeypatch.setattr("crew.model.language.render.ENGLISH", listener)  # JSON's language
    status, (_, bad, after) = batch([DEAL, DEAL | change | {"id": "x"}, DEAL], "--json")
    assert (status, bad["id"], bad["line"], bad["place"]) == (2, "x", 2, place)
    assert {"error.on-line", key} <= keys(listener.heard)
    assert bad["error"] in map(listener.text, listener.heard[:])
    assert after["verdict"] == "winnable"


def test_other_commands_read_the_deal_of_a_record():
    record = DEAL | {"ask": "draft", "reopen": True}
    done = run("check", "-", "--json", stdin=json.dumps(record))
    assert (done.returncode, json.loads(done.stdout)["status"]) == (0, "open")
    assert say("caution.batch-keys", keys=json_keys("ask", "reopen")) in done.said
    done = run("check", "-", "--json", stdin=json.dumps({"ask": "why", "mission": "x"}, indent=1))
    assert json.loads(done.stdout)["line"] == 3
    done = run("crosscheck", "-", "--json", stdin=json.dumps(record))
    assert (done.returncode, json.loads(done.stdout)["winnable"]) == (0, 1)


@pytest.mark.parametrize(
    ("args", "stdin", "line", "place"),
    [
        (
            "solve -",
            f'{{"hands": {json.dumps(DEAL["hands"])},\n"tasks": [{{"card": "B1"}}]}}',
            2,
            ["tasks", 0],
        ),
        ("review -", "Ada: P1\nBen: P0\n", 2, None),
        ("crosscheck -", f'{json.dumps(DEAL)}\n{{"mission": "x"}}', 2, ["mission"]),
        ("submarine show -", "[]", None, None),
        ("missions 99", "", None, ["mission"]),
        ("batch absent.jsonl", "", None, None),
        ("solve", "", None, None),
        ("moves - --time-limit soon", "", None, None),
        ("deal --players 4 --tasks 1 --winnable --unwinnable", "", None, None),
        ("submarine solve - --colour", "", None, None),
        ("slove -", "", None, None),
    ],
)
def test_bad_input_is_json_too(args, stdin, line, place):
    done = run(*args.split(), "--json", stdin=stdin)
    found = json.loads(done.stdout)
    assert (done.returncode, found["line"], found["place"]) == (2, line, place)
    assert found["error"]
    assert found["error"] in done.stderr


def test_a_file_named_like_the_option_asks_for_no_json():
    done = run("solve", "--", "--json")
    assert (done.returncode, done.stdout) == (2, "")


def test_an_absent_engine_is_json_too(monkeypatch):
    monkeypatch.setattr("crew.solver.engines.search.PRESENT", False)
    done = run("solve", FRIDAY, "--engine", "search", "--json")
    assert (done.returncode, done.keys) == (2, {"engine.no-kernel"})
    assert json.loads(done.stdout)["error"] in done.stderr


def run_client(script):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = [sys.executable, script, "30"]
    return subprocess.run(command, env=environment(PATH=path), capture_output=True, text=True)


@pytest.mark.long
def test_the_client_agrees_with_crew():
    done = run_client(CLIENT)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(r"30 games agree: [1-9]\d* won, [1-9]\d* lost\n", done.stdout)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("card[0] == self.trick[0][0]]", 'card[0] in (self.trick[0][0], "R")]'),
        ('(card[0] == "R", ', "("),
        ("owner != self.seat for", "False for"),
    ],
    ids=["rockets at any time", "rockets are no trumps", "anybody may do a task"],
)
@pytest.mark.long(after=1)
def test_the_client_catches_a_planted_fault(right, wrong, tmp_path):
    source = CLIENT.read_text()
    assert source.count(right) == 1
    (script := tmp_path / "faulty.py").write_text(source.replace(right, wrong))
    done = run_client(script)
    assert (done.returncode, re.findall(r"^\w+:", done.stderr, re.M)) == (1, ["ours:", "crew:"])
    assert crew.check(crew.parse(done.stdout)).reason in done.stderr


def test_the_pages_example():
    page = (ROOT / "docs" / "batches.md").read_text(encoding="utf-8")
    question, shown = re.findall(r"^```json\n(.*?)^```", page, re.M | re.S)
    assert batch([json.loads(question)])[1] == [json.loads(shown) | {"seconds": 0}]

import json
import re

import pytest

import crew
from crew.cli.main import COMMANDS
from crew.model.language.message import Verbatim, say
from support.command import run


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.long(after=3)
def test_help_has_an_example(command):
    done = run(command, "--help")
    assert done.returncode == 0
    assert re.search(rf"Examples?\n(.*\n)*? +(.*\| )?crew {command}\b", done.stdout)
    assert "\\[" not in done.stdout
    assert f"  {command} " in run("--help").stdout


@pytest.mark.parametrize("present", [True, False])
def test_version_names_the_kernel(monkeypatch, present):
    monkeypatch.setattr("crew.solver.engines.choice.kernel_present", lambda: present)
    release = Verbatim(f"crew {crew.__version__}")
    assert run("--version").said == [say("command.version", release=release, kernel=present)]


def test_a_mistyped_command_is_a_usage_error():
    assert run("slove").returncode == 2


@pytest.mark.parametrize(
    ("words", "offered"), [("crew mis", "missions"), ("crew solve --engine cp", "cpsat")]
)
def test_completion(words, offered):
    place = str(words.count(" "))
    done = run(_CREW_COMPLETE="complete_bash", COMP_WORDS=words, COMP_CWORD=place)
    assert done.stdout.split() == [offered]


def test_a_seed_is_pinned():
    assert run("deal", "--mission", 11, "--players", 4, "--seed", 7).stdout == (
        "id: 7-0\n"
        "mission: 11\n"
        "Player 1: B2 B3 B5 B7 B9 Y4 Y6 Y7 Y8 R3\n"
        "Player 2: P1 P4 P5 P6 P9 G1 Y2 Y5 R2 R4\n"
        "Player 3: B6 B8 G2 G4 G5 G6 G7 G8 Y1 R1\n"
        "Player 4: P2 P3 P7 P8 B1 B4 G3 G9 Y3 Y9\n"
        "task: Y7 ? [1]\n"
        "task: P8 ?\n"
        "task: Y9 ?\n"
        "task: Y3 ?\n"
    )


def test_the_picked_seed_repeats_the_deal():
    args = ("deal", "--tasks", 3, "--players", 3)
    first = run(*args)
    assert run(*args, "--seed", first.stderr.split()[-1]).stdout == first.stdout
    assert run(*args).stdout != first.stdout


def test_deal_options():
    args = ("deal", "--tasks", 3, "--players", 2, "--seed", 1, "--challenge", "--owners")
    lines = run(*args, "--tokens", "1,Omega", "--count", 3, "--json").stdout.splitlines()
    deals = list(map(crew.parse, lines))
    assert len({deal.hands for deal in deals}) == 3
    assert [task.token for task in deals[0].tasks] == ["1", "omega", None]
    assert sorted(task.owner for task in deals[0].tasks) == [0, 1, 2]
    assert deals[0].tricks == 10
    assert crew.parse(run(*args, "--tokens", "1 omega").stdout).tasks == deals[0].tasks


@pytest.mark.parametrize(
    "args",
    [
        "deal --players 4",
        "deal --players 6 --tasks 1",
        "deal --players 4 --tasks 1 --mission 1",
        "deal --players 4 --tasks 2 --tokens 1,x",
        "missions 0",
        "missions 51",
    ],
)
def test_bad_requests(args):
    done = run(*args.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_missions():
    assert re.findall(r"^ ?(\d+) ", run("missions").stdout, re.M) == list(map(str, range(1, 51)))
    for mission in crew.missions():
        title = say("logbook.title", game="planet-nine", number=mission.number)
        assert title in run("missions", mission.number).said
    assert "special.exactly-one-trick" in run("missions", 33).keys
    logbook = json.loads(run("missions", "--json").stdout)
    assert logbook[27] == json.loads(run("missions", 28, "--json").stdout)
    assert logbook[27]["tokens"] == ["1", "omega"]

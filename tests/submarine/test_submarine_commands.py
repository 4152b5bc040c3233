import json
from hashlib import sha256

import pytest

from crew.model.language.message import Seat, say
from crew.submarine import parse, random_position, to_json
from support.command import run
from support.submarine import ENDGAME, example, example_text

BROWN = Seat(0, "brown")


@pytest.mark.parametrize("command", ["", "new", "show", "solve"])
def test_help_has_an_example(command):
    done = run("submarine", *command.split(), "-h")
    assert f"crew submarine {command}" in done.stdout.partition("Example:\n")[2]


def test_new_is_pinned():
    text = run("submarine", "new", "--players", 3, "--seed", 1).stdout
    assert parse(text) == random_position(players=3, seed=1)
    assert sha256(text.encode()).hexdigest()[:16] == "042c7e165d5968ce"
    assert run("submarine", "new", "--players", 6).returncode == 2


@pytest.mark.parametrize("width", [30, 100])
def test_show_names_every_piece_without_colour(width):
    text = run("submarine", "new", "--players", 5, "--seed", 2).stdout
    shown = run("submarine", "show", "-", stdin=text, COLUMNS=str(width), NO_COLOR="1").stdout
    position = parse(text)
    assert {token for _, token in position.board} <= set(shown.split())
    assert all(f"<{player.name}>" in shown for player in position.players)
    assert max(map(len, shown.splitlines())) <= width


def test_names_stay_text():
    shown = run("submarine", "show", "-", stdin=example_text(white={"name": "[red]\x1b[2J"})).stdout
    assert "[red]\\x1b[2J" in shown


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_people_save_them(encoding):
    text = example_text().replace("\n", "\r\n").replace("green:5", "Green: 5")
    done = run("submarine", "show", "-", "--json", stdin=text.encode(encoding))
    assert json.loads(done.stdout) == to_json(example())


@pytest.mark.parametrize(
    ("flags", "status", "verdict", "said"),
    [
        ((), 0, "win", say("submarine.win", who=BROWN, turns=3)),
        (("--turns", 2), 1, "no-win", say("submarine.no-win-within", who=BROWN, turns=2)),
        (("--time-limit", 0), 3, "unknown", say("submarine.best-move")),
    ],
)
def test_solve(flags, status, verdict, said):
    done = run("submarine", "solve", ENDGAME, *flags)
    assert (done.returncode, done.stderr) == (status, "")
    assert said in done.said
    answer = json.loads(run("submarine", "solve", ENDGAME, *flags, "--json").stdout)
    assert (answer["verdict"], bool(answer["line"])) == (verdict, status == 0)


ALL = [{"tokens": [f"{colour}:{kind}" for kind in (2, 5, 8)]} for colour in ("pink", "grey")]
BAD = {
    "a position is a JSON object": "",
    "not valid JSON": "{",
    "a second position starts": "{} {}",
    "columns is missing": "{}",
    "no field 'tie'": example_text(tie="none"),
    "line 2: columns: must be a whole number": example_text(columns=True),
    "ties: must be shared or none": example_text(ties="all"),
    "to_move: must be brown or white": example_text(to_move="grey"),
    "direction: ships sail left only": example_text(direction="left"),
    "types: a type is listed twice": example_text(types=[1, 1]),
    "cells[0].tokens[1]: the type of blue:8": example_text(types=[2, 5]),
    "cells[1].at: the cell": example_text(cells=[{"at": [1, 1], "tokens": []}] * 2),
    "players: must have 2 to 5": example_text(players=[]),
    "players[0].ship: must be": example_text({"ship": 8}),
    "players[0].subs[0][1]: must be": example_text({"subs": [[1, 0]]}),
    "players[0].hand: holds 4 cards": example_text({"hand": ["red"] * 4}),
    "players[0].pile[0]: must be a colour": example_text({"pile": ["red:1"]}),
    "players[0].tokens[0]: red:2 appears twice": example_text({"tokens": ["red:2"]}),
    "players[1]: two players have the name": example_text({"name": "White"}),
    "players: every ship": example_text({"ship": 7}, {"ship": 7}),
    "players: two players own every type": example_text(*ALL, types=[2, 5, 8]),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_position_is_refused_with_its_cause(cause):
    done = run("submarine", "solve", "-", stdin=BAD[cause])
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr

import json
from hashlib import sha256

import pytest

from crew import DealError
from crew.model.language.message import Seat, Verbatim, say
from crew.submarine import parse, random_position, to_json
from support.command import run
from support.submarine import ENDGAME, example, example_text

BROWN = Seat(0, "brown")


@pytest.mark.parametrize("command", ["", "new", "show", "solve"])
def test_help_has_an_example(command):
    done = run("submarine", *command.split(), "-h")
    assert f"crew submarine {command}" in done.stdout.partition("\nExample\n")[2]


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
@pytest.mark.long
def test_solve(flags, status, verdict, said):
    done = run("submarine", "solve", ENDGAME, *flags)
    assert (done.returncode, done.stderr) == (status, "")
    assert said in done.said
    answer = json.loads(run("submarine", "solve", ENDGAME, *flags, "--json").stdout)
    assert (answer["verdict"], bool(answer["line"])) == (verdict, status == 0)


ALL = [{"tokens": [f"{colour}:{kind}" for kind in (2, 5, 8)]} for colour in ("pink", "grey")]
# Each with its fault, and the place of that.
BAD = [
    ("submarine.fault.not-json", (), ""),
    ("json-syntax.incomplete", (), "{"),
    ("json.second-object", (), "{} {}"),
    ("submarine.fault.missing", (), "{}"),
    ("submarine.fault.no-such-field", (), example_text(tie="none")),
    ("json.expected", ("columns",), example_text(columns=True)),
    ("json.expected", ("ties",), example_text(ties="all")),
    ("json.expected", ("to_move",), example_text(to_move="grey")),
    ("submarine.fault.direction", ("direction",), example_text(direction="left")),
    ("submarine.fault.type-twice", ("types",), example_text(types=[1, 1])),
    ("submarine.fault.no-such-type", ("cells", 0, "tokens", 1), example_text(types=[2, 5])),
    (
        "submarine.fault.cell-twice",
        ("cells", 1, "at"),
        example_text(cells=[{"at": [1, 1], "tokens": []}] * 2),
    ),
    ("submarine.fault.length", ("players",), example_text(players=[])),
    ("json.expected", ("players", 0, "ship"), example_text({"ship": 8})),
    ("json.expected", ("players", 0, "subs", 0, 1), example_text({"subs": [[1, 0]]})),
    ("submarine.fault.hand-size", ("players", 0, "hand"), example_text({"hand": ["red"] * 4})),
    ("json.expected", ("players", 0, "pile", 0), example_text({"pile": ["red:1"]})),
    (
        "submarine.fault.token-twice",
        ("players", 0, "tokens", 0),
        example_text({"tokens": ["red:2"]}),
    ),
    ("submarine.fault.name-twice", ("players", 1), example_text({"name": "White"})),
    ("submarine.fault.all-waiting", ("players",), example_text({"ship": 7}, {"ship": 7})),
    ("submarine.fault.two-winners", ("players",), example_text(*ALL, types=[2, 5, 8])),
]


@pytest.mark.parametrize(("fault", "place", "text"), BAD, ids=[fault for fault, *_ in BAD])
def test_a_bad_position_is_refused_with_its_cause(fault, place, text):
    done = run("submarine", "solve", "-", stdin=text)
    assert (done.returncode, done.stdout) == (2, "")
    with pytest.raises(DealError) as refused:
        parse(text)
    error = refused.value
    assert (error.code, error.place) == (fault, place)
    assert error.said in done.said


def test_a_fault_has_its_line_and_field():
    with pytest.raises(DealError) as refused:
        parse(example_text({"subs": [[1, 0]]}))
    error = refused.value
    assert (error.field, error.line) == ("players[0].subs[0][1]", 51)
    wanted = say("submarine.a-number", least=1, most=4)
    assert error.message == say("json.expected", wanted=wanted, found=Verbatim("0"))

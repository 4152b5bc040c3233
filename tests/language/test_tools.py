"""What the commands and tools print: all of it from the catalogue, and its trickier English."""

import json
import shlex
import shutil

import pytest

import crew
from crew.cli.app.hosts.server import Application
from crew.cli.questions import QUESTIONS
from crew.cli.report.logbook import summary, topics
from crew.cli.schemas import NAMES as SCHEMAS
from crew.model.language.message import Seat, Verbatim, say
from crew.model.language.render import ENGLISH
from crew.model.missions.logbooks import logbook_page
from crew.model.setup import READINGS
from crew.model.submarine.position import OPTIONS
from support.command import FRIDAY, ROOT, run
from support.submarine import ENDGAME, example_text
from support.words import KOREAN, english_left

DEAL = {"hands": [["R4"], ["P1"], ["P2"]], "tasks": [{"card": "P1", "owner": 0}]}
SEA = DEAL | {"game": "deep-sea", "mission": 5, "tasks": [{"id": "win-p3"}]}
SMALL = "--players 4 --deals 1 --no-distress --out new"
# In no language: the program's and the engines' names, the readings, and SubMarine's settings.
NAMES = ("crew auto search sat cpsat", *READINGS, *QUESTIONS, OPTIONS)
DEALING = "deal game mission players seed owners count"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("crew.cli.runs.survey.plots.draw", lambda *_: None)
    shutil.copy(FRIDAY, "friday.crew")
    shutil.copytree(ROOT / "fixtures" / "survey-v1", "old")


def left(command, *typed, stdin="", stream=None, **env):
    done = run(*shlex.split(command), stdin=stdin, language=KOREAN, **{"COLUMNS": "200"} | env)
    assert done.returncode != 70
    screen = getattr(done, stream) if stream else done.stdout + done.stderr
    assert screen
    return english_left(screen, command, stdin, *NAMES, *typed)


@pytest.mark.parametrize("game", ["planet-nine", "deep-sea"])
@pytest.mark.long
def test_the_logbook_has_no_english_of_its_own(game):
    assert not left(f"missions --game {game}")
    for mission in crew.missions(game):
        assert not left(f"missions --game {game} {mission.number}")


@pytest.mark.parametrize("columns", ["200", "44"])
@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("--version", ""),
        ("tasks", [card.id for card in crew.task_cards()]),
        ("tasks pnik 3", [card.id for card in crew.task_cards()]),
        ("rules friday.crew", crew.load(FRIDAY).names),
        ("rules friday.crew --time-limit 0", crew.load(FRIDAY).names),
        ("rules --find strict-omega --time-limit 0", ""),
        ("crosscheck friday.crew", ""),
        ("crosscheck friday.crew --time-limit 0", ""),
        ("bench --deals 2 --missions 1,8 --players 5 --distress", DEALING),
        ("bench --deals 1 --game deep-sea --engine sat --time-limit 0", DEALING),
        (f"survey --missions 12 {SMALL}", "csv"),
        (f"survey --tasks 0-2 {SMALL}", "csv"),
        (f"survey --game deep-sea --difficulty 2 {SMALL}", "csv"),
        (f"survey --game deep-sea --task no-9s {SMALL}", "csv"),
    ],
)
@pytest.mark.long(after=4)
def test_an_answer_has_no_english_of_its_own(command, typed, columns):
    assert not left(command, typed, COLUMNS=columns)


@pytest.mark.usefixtures("kernel")
def test_nor_has_a_survey_with_hidden_hands():
    assert not left(f"survey --missions 1 --hidden --samples 1 {SMALL}", "csv")


def test_nor_have_the_comments_on_a_dispute():
    found = run("rules", "--find", "strict-omega", language=KOREAN).stdout
    assert not english_left("".join(found.splitlines()[:2]), "strict-omega")
    assert not left("rules -", stdin=f"{found}rules: strict-omega\n")


@pytest.mark.parametrize(
    "command",
    [
        "slove",
        "solve",
        "solve friday.crew friday.crew",
        "solve --jsn",
        "solve --json=1",
        "solve --seed",
        "solve - --seed x",
        "solve - --engine x",
        "solve - --samples 0",
        "friday.crew",
        "deal --players 4",
        "deal --players 4 --tasks 1",
        "deal --players 4 --tasks 1 --winnable --unwinnable",
        "deal --players 4 --tasks 0 --unwinnable --tries 2",
        "solve friday.crew --time-limit -1",
        "solve friday.crew --html -",
        "solve friday.crew --html old",
        "solve friday.crew --html absent/page",
        "solve friday.crew --html friday.crew",
        "solve friday.crew --proof new --json",
        "export friday.crew --out friday.crew",
        "rules",
        "crosscheck friday.crew --count 1",
        "crosscheck -",
        "bench --times -",
        "bench --players x",
        "bench --players 5-2",
        "bench --players 9",
        "batch -",
        "batch - --scheduler x",
        "batch - --scheduler x --jobs 2",
        "app --build old",
        "app --build friday.crew",
        "app --build new --port 1",
        "survey --out friday.crew",
        "survey --out .",
        "survey --out new --tokens 1",
        "survey --out new --tokens 1 --game deep-sea",
        "survey --out new --task all",
        "survey --out new --missions 1 --tasks 1",
        "survey --out new --samples 2",
        "survey --out new --objective 'Player 5 wins no trick'",
        "submarine new --players 6",
        "submarine new --players 2",
    ],
)
@pytest.mark.long(after=29)
def test_a_complaint_has_no_english_of_its_own(command):
    assert not left(command, "seed", stream="stderr")


def test_nor_has_one_about_a_folder_or_a_schema():
    manifest = (ROOT / "fixtures" / "survey-v1" / "survey.json").read_text()
    assert not left("survey --out old --no-distress", manifest, "false")
    assert not left("schema x", *SCHEMAS)


@pytest.mark.parametrize("command", ["batch -", "batch - --jobs 2", "crosscheck -"])
@pytest.mark.long(after=1)
def test_a_warning_is_in_the_screens_language_and_json_in_english(command):
    records = [SEA, DEAL | {"ask": "move"}, DEAL | {"reopen": True}, DEAL | {"samples": 0}, {}]
    text = "\n".join(map(json.dumps, records))
    assert not left(command, stdin=text, stream="stderr")
    english, other = (
        run(*command.split(), "--json", stdin=text, language=each).stdout
        for each in (ENGLISH, KOREAN)
    )
    assert other.splitlines()[-1] == english.splitlines()[-1]


def test_so_is_a_usage_error():
    done = run("solve", FRIDAY, "--time-limit", -1, "--json", language=KOREAN)
    assert json.loads(done.stdout)["error"] == "`--time-limit` must be 0 seconds or more, not -1."


def test_the_server_refuses_in_the_language_of_the_page():
    application = Application({}, {"ask": None}, 80)
    ask = {"HTTP_HOST": "localhost", "REQUEST_METHOD": "POST", "PATH_INFO": "/ask"}
    ask["HTTP_ACCEPT_LANGUAGE"] = "fr, ko-KR;q=0.9, en;q=0.8"
    for change in ({}, {"HTTP_HOST": ""}, {"PATH_INFO": "/x"}, {"HTTP_ORIGIN": "http://localhost"}):
        [body] = application(ask | change, lambda *_: None)
        assert body
        assert not english_left(body.decode(), application.url)


@pytest.mark.parametrize("columns", ["200", "30"])
@pytest.mark.parametrize("command", ["show", "solve", "solve --turns 1", "solve --time-limit 0"])
@pytest.mark.long
def test_submarine_has_no_english_of_its_own(command, columns):
    fields = "name ship subs hand pile tokens cells at"
    for text in (
        ENDGAME.read_text(),
        example_text(turns_left=2),
        example_text({"ship": 7}, turns_left=1),
        example_text(turns_left=0),
        example_text({"hand": ["blu"]}, turns_left=1),
        example_text(tie="none"),
        example_text(types={}),
        example_text(players=[]),
        "{} {}",
    ):
        assert not left(f"submarine {command} -", fields, stdin=text, COLUMNS=columns)


BROWN, WHITE = Seat(0, "brown"), Seat(1, "white")


@pytest.mark.parametrize(
    ("message", "english"),
    [
        (summary(logbook_page("planet-nine", 1)), "1 task."),
        (
            summary(logbook_page("planet-nine", 28)),
            "6 tasks. Tokens 1 and omega. No communication until trick 3.",
        ),
        (
            dict(topics(logbook_page("planet-nine", 7)))[say("logbook.topic.order")],
            "Lay the token omega on the first task drawn. The omega task must be done last. "
            "Tasks that are done in the same trick count in whichever order suits the crew.",
        ),
        (
            say("command.gave-up", tries=20_000, wanted="winnable"),
            "Gave up: none of 20,000 deals in a row can be won.",
        ),
        (say("survey.row", axis="tasks", value=0, players=3, printed=[]), "No tasks, 3 players"),
        (
            say("submarine.over", winners=[BROWN, WHITE], scores=[Verbatim("x")]),
            "The game is over, and brown and white share the win. Types owned: x.",
        ),
    ],
)
def test_english(message, english):
    assert ENGLISH.text(message) == english


def test_deep_seas_logbook_speaks_of_no_commander_or_rocket():
    pages = [run("missions", "--game", "deep-sea", *n).stdout for n in [(), *zip(range(1, 34))]]
    assert not [page for page in pages if "commander" in page.lower() or "rocket" in page]


def test_why_speaks_of_submarines_and_leaves_names_alone():
    hands = "game: deep-sea\ndeck: partial\nrocket fan: P1 B1 R4\nBen: P2 B9 G1\nCy: P3 B2 G2\n"
    shown = " ".join(run("why", "-", stdin=f"{hands}task: first-2-tricks Ben").stdout.split())
    assert "submarine" in shown
    assert shown.count("rocket") == shown.count("rocket fan") > 0
    assert "submarine fan" not in shown

"""`crew check`, `crew moves`, `crew review`, and the guide that uses them."""

import json
import re
from dataclasses import replace

import pytest

import crew
from crew.solver.engines.choice import Attempt, Engines
from support.command import FRIDAY, ROOT, run
from support.games import FAMILIES, random_game

GUIDE = (ROOT / "docs" / "guide.md").read_text(encoding="utf-8")
LOST_FILE = ROOT / "fixtures" / "lost-game.crew"
LOST = crew.load(LOST_FILE)
REWOUND = crew.load(ROOT / "fixtures" / "lost-game-rewound.crew")
WON = replace(REWOUND, played=sum(crew.solve(REWOUND).line, ()))
ILLEGAL = replace(LOST, played=("P5", "B8"))


def ask(command, deal, *options, **env):
    return run(command, "-", *options, stdin=json.dumps(crew.to_json(deal)), **env)


@pytest.mark.parametrize("command", ["check", "review", "moves"])
def test_the_guide_shows_real_output(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    pattern = rf"^```console\n\$ crew {command} (\S+)\n(.*?)^```"
    ((file, shown),) = re.findall(pattern, GUIDE, re.M | re.S)
    # Which of the winning lines is shown depends on the engines that are installed.
    printed = run(command, file).stdout
    assert printed.split("What would have won")[0] == shown.split("What would have won")[0]


def test_the_guide_shows_the_bundled_game():
    assert LOST_FILE.read_text(encoding="utf-8") in GUIDE
    assert replace(LOST, played=LOST.played[:10]) == REWOUND


@pytest.mark.parametrize(
    ("deal", "status", "trick", "reason", "code"),
    [
        (REWOUND, "open", 3, "Mira is to play", 0),
        (WON, "won", len(WON.played) // 4, "the mission is complete", 0),
        (LOST, "lost", 5, "Omar must win G8", 1),
        (ILLEGAL, "illegal", 1, "must follow pink", 1),
    ],
)
def test_check(deal, status, trick, reason, code):
    done, shown = ask("check", deal, "--json"), ask("check", deal)
    answer = json.loads(done.stdout)
    assert reason in answer.pop("reason")
    assert (answer["status"], answer["trick"], answer["warnings"]) == (status, trick, [])
    assert done.returncode == shown.returncode == code
    assert shown.stdout.startswith(status.capitalize())
    assert reason in shown.stdout


def test_moves_as_json():
    done = ask("moves", REWOUND, "--json")
    assert done.returncode == 0
    assert json.loads(done.stdout) == {
        "verdict": "winnable",
        "seat": 0,
        "winning": ["B6", "G2", "G9", "Y5", "Y6", "Y8", "R2"],
        "losing": ["Y1"],
        "unknown": [],
    }


def test_draft_as_json():
    answer = json.loads(run("draft", FRIDAY, "--json").stdout)
    assert answer["allocations"] == {"won": 2, "tried": 2, "exact": True}


def test_review_as_json():
    done = ask("review", LOST, "--json")
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["outcome"]) == (1, "blunder")
    instead = list(crew.moves(REWOUND).winning)
    assert answer["blunder"] == {
        "index": 10,
        "card": "Y1",
        "seat": 0,
        "trick": 3,
        "instead": instead,
        "why": list(crew.review(LOST).blunder.why),
    }
    assert answer["decisions"][10] == {"index": 10, "winning": 7, "legal": 8}
    assert crew.check(REWOUND, line=answer["line"]).status == "won"


@pytest.mark.parametrize("command", ["moves", "review"])
def test_exit_statuses(command, monkeypatch):
    assert [ask(command, deal).returncode for deal in (WON, REWOUND, LOST)] == [0, 0, 1]
    done = ask(command, ILLEGAL)
    assert (done.returncode, done.stdout) == (2, "")
    assert "must follow pink" in done.stderr
    monkeypatch.setattr(Engines, "attempt", lambda *_, **__: Attempt(None, "search"))
    done = ask(command, REWOUND)
    assert (done.returncode, done.stdout[:7]) == (3, "Unknown")


@pytest.mark.parametrize("command", ["check", "moves", "review"])
def test_an_open_set_up_is_bad_input(command):
    done = run(command, FRIDAY)
    assert done.returncode == 2
    assert "must state the owner of P8 and B3" in done.stderr


@pytest.mark.parametrize("columns", ["100", "36"])
def test_solve_marks_the_cards_played(columns):
    shown = ask("solve", REWOUND, COLUMNS=columns).stdout
    assert sorted(re.findall(r"\((\w\d)\)", shown)) == sorted(REWOUND.played)


def test_solve_gives_the_reason_for_a_lost_game():
    done = ask("solve", LOST)
    assert done.returncode == 1
    assert "lost in trick 5: Omar must win G8, but Mira won G8" in done.stdout


@pytest.mark.parametrize("command", ["check", "moves", "review"])
def test_names_stay_text(command):
    deal = replace(REWOUND, names=("[bold]", ":smile:", "\x1b[2J", "Omar"))
    shown = ask(command, deal).stdout
    assert "[bold]" in shown
    assert ":smile:" in shown
    assert "\x1b" not in shown


def test_every_outcome_is_drawn():
    openings = {
        "blunder": "Lost in trick",
        "won": "Won",
        "winnable": "Winnable",
        "draft": "Lost at the set-up",
        "deal": "Lost at the deal",
        "draw": "Lost to the draw",
    }
    for family in FAMILIES:
        for seed in range(16):
            deal = random_game(family, seed, finish=seed % 4 > 0)
            if opening := openings.pop(crew.review(deal, explain=False).outcome, None):
                assert ask("review", deal).stdout.startswith(opening)
    assert not openings


HELD = "deck: partial\nhands: now\nAda: P3\nBen: B2\nCy: R4\ntask: P1 Ada\n"
ASSUMED = "ho is taken to have played what"


@pytest.mark.parametrize(
    ("played", "assumed"), [("P9 P1 P5", True), ("Ada P9, Ben P1, Cy P5", False)]
)
def test_a_review_shows_whose_cards_it_assumed(tmp_path, played, assumed):
    page = tmp_path / "page.html"
    shown = run("review", "-", "--html", page, stdin=f"{HELD}played: {played}").stdout
    assert shown
    for screen in (shown, page.read_text()):
        assert (ASSUMED in screen) == ("Cy P9, Ada P1, Ben P5" in screen) == assumed


@pytest.mark.parametrize("command", ["solve", "why", "moves", "review"])
def test_so_does_the_error_for_an_illegal_card(command):
    done = run(command, "-", stdin=HELD + "played: P9 G1 P1")
    assert done.returncode == 2
    assert f"cannot play G1; w{ASSUMED}: Cy P9, Ada G1, Ben P1; " in done.stderr
    done = run(command, "-", stdin=HELD + "played: Cy P9, Ada G1, Ben P1")
    assert done.stderr.endswith("cannot play G1\n")


def test_a_draw_that_leaves_no_legal_card():
    deal = random_game("jarvis-draw", 2)
    words = (
        "Player 3 has no legal card: they must follow blue with B6, "
        "but B6 is to be drawn after trick 1"
    )
    ruling, miss = crew.check(deal), crew.why(deal).nearest_miss
    assert (ruling.status, ruling.legal, ruling.warnings) == ("open", (), (words,))
    assert ruling.reason == miss.reason == miss.ruling.reason == words
    assert not crew.check(replace(deal, played=())).warnings
    for command in ("check", "moves", "review", "solve"):
        assert " ".join(ask(command, deal).stdout.split()).count(words) == 1, command

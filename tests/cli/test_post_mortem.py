"""`crew check`, `crew moves`, `crew review`, and the guide that uses them."""

import json
import re
from dataclasses import replace

import pytest

import crew
from crew.cli.output import worded
from crew.model.language.message import say, together
from crew.solver.engines.choice import Attempt, Engines
from support.command import FRIDAY, ROOT, report_in, run
from support.games import FAMILIES, random_game
from support.words import keys, text_of, told

GUIDE = (ROOT / "docs" / "guide.md").read_text(encoding="utf-8")
LOST_FILE = ROOT / "fixtures" / "lost-game.crew"
LOST = crew.load(LOST_FILE)
REWOUND = crew.load(ROOT / "fixtures" / "lost-game-rewound.crew")
WON = replace(REWOUND, played=sum(crew.solve(REWOUND).line, ()))
ILLEGAL = replace(LOST, played=("P5", "B8"))
OMARS = say("demand.task", owner=LOST.player(3), card="G8")
PINKS = ("P1", "P2", "P3", "P8")
FOUL = say("foul.follow", player=LOST.player(2), card="B8", suit=say("suit.pink"), cards=PINKS)


def ask(command, deal, *options, **env):
    return run(command, "-", *options, stdin=json.dumps(crew.to_json(deal)), **env)


def test_the_guide_shows_real_output():
    shown = GUIDE.partition("$ crew review fixtures/lost-game.crew\n")[2].partition("```")[0]
    # Which of the winning lines is shown depends on the engines that are installed.
    printed = run("review", LOST_FILE).stdout
    win = told("title.win-after", outcome="blunder")
    assert printed.split(win)[0] == shown.split(win)[0]


def test_the_guide_shows_the_bundled_game():
    assert LOST_FILE.read_text(encoding="utf-8") in GUIDE
    assert replace(LOST, played=LOST.played[:10]) == REWOUND


@pytest.mark.parametrize(
    ("deal", "status", "trick", "reason", "code"),
    [
        (REWOUND, "open", 3, say("ruling.to-play", player=LOST.player(0)), 0),
        (WON, "won", len(WON.played) // 4, say("ruling.won", tricks=len(WON.played) // 4), 0),
        (LOST, "lost", 5, OMARS, 1),
        (ILLEGAL, "illegal", 1, FOUL, 1),
    ],
)
def test_check(deal, status, trick, reason, code):
    done, shown = ask("check", deal, "--json"), ask("check", deal)
    answer = json.loads(done.stdout)
    assert worded(reason) in answer.pop("reason")
    assert (answer["status"], answer["trick"], answer["warnings"]) == (status, trick, [])
    assert done.returncode == shown.returncode == code
    assert shown.stdout.startswith(told(f"status.{status}", trick=trick))
    assert reason in shown.said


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
@pytest.mark.long(after=1)
def test_exit_statuses(command, monkeypatch):
    assert [ask(command, deal).returncode for deal in (WON, REWOUND, LOST)] == [0, 0, 1]
    done = ask(command, ILLEGAL)
    assert (done.returncode, done.stdout) == (2, "")
    assert FOUL in done.said
    monkeypatch.setattr(Engines, "attempt", lambda *_, **__: Attempt(None, "search"))
    done = ask(command, REWOUND)
    assert (done.returncode, done.said[0]) == (
        3,
        say(f"{'moves' if command == 'moves' else 'verdict'}.no-time"),
    )


@pytest.mark.parametrize("command", ["check", "moves", "review"])
def test_an_open_set_up_is_bad_input(command):
    done = run(command, FRIDAY)
    assert done.returncode == 2
    assert (
        say("open-choice.owners", tasks=[say("name.task", card=c) for c in ("P8", "B3")])
        in done.said
    )


@pytest.mark.parametrize("columns", ["100", "36"])
def test_solve_marks_the_cards_played(columns):
    shown = ask("solve", REWOUND, COLUMNS=columns).stdout
    assert sorted(re.findall(r"\((\w\d)\)", shown)) == sorted(REWOUND.played)


def test_solve_gives_the_reason_for_a_lost_game():
    done = ask("solve", LOST)
    assert done.returncode == 1
    assert done.said[0] == together(say("status.lost", trick=5), crew.check(LOST).reason)
    assert OMARS in done.said


@pytest.mark.parametrize("command", ["check", "moves", "review"])
def test_names_stay_text(command):
    deal = replace(REWOUND, names=("[bold]", ":smile:", "\x1b[2J", "Omar"))
    shown = ask(command, deal).stdout
    assert "[bold]" in shown
    assert ":smile:" in shown
    assert "\x1b" not in shown


@pytest.mark.long
def test_every_outcome_is_drawn():
    openings = {
        "blunder": "review.blunder",
        "won": "status.won",
        "winnable": "review.winnable",
        "draft": "review.lost-by.draft",
        "deal": "review.lost-by.deal",
        "draw": "review.lost-by.draw",
    }
    for family in FAMILIES:
        for seed in range(16):
            deal = random_game(family, seed, finish=seed % 4 > 0)
            if opening := openings.pop(crew.review(deal, explain=False).outcome, None):
                assert opening in keys(ask("review", deal).said[0])
    assert not openings


HELD = "deck: partial\nhands: now\nAda: P3\nBen: B2\nCy: R4\ntask: P1 Ada\n"


@pytest.mark.parametrize(
    ("played", "assumed"), [("P9 P1 P5", True), ("Ada P9, Ben P1, Cy P5", False)]
)
def test_a_review_shows_whose_cards_it_assumed(tmp_path, played, assumed):
    page = tmp_path / "page.html"
    done = run("review", "-", "--html", page, stdin=f"{HELD}played: {played}")
    trick = "Cy P9, Ada P1, Ben P5"
    assert ("assumed.heading" in done.keys) == (trick in done.stdout) == assumed
    notes = report_in(page.read_text())["notes"]
    assert [text_of(point) for note in notes for point in note["points"]] == [trick] * assumed


@pytest.mark.parametrize("command", ["solve", "why", "moves", "review"])
def test_so_does_the_error_for_an_illegal_card(command):
    done = run(command, "-", stdin=HELD + "played: P9 G1 P1")
    assert done.returncode == 2
    assert {"foul.follow", "assumed.lead"} <= done.keys
    assert "Cy P9, Ada G1, Ben P1" in done.stderr
    done = run(command, "-", stdin=HELD + "played: Cy P9, Ada G1, Ben P1")
    assert {"foul.follow", "assumed.lead"} & done.keys == {"foul.follow"}


def test_a_draw_that_leaves_no_legal_card():
    deal = random_game("jarvis-draw", 2)
    words = told("ruling.blocked", player=deal.player(2), card="B6")
    ruling, miss = crew.check(deal), crew.why(deal).nearest_miss
    assert (ruling.status, ruling.legal, ruling.warnings) == ("open", (), (words,))
    assert ruling.reason == miss.reason == miss.ruling.reason == words
    assert not crew.check(replace(deal, played=())).warnings
    for command in ("check", "moves", "review", "solve"):
        assert " ".join(ask(command, deal).stdout.split()).count(words) == 1, command

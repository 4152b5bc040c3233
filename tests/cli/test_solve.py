import json
import re
from dataclasses import replace

import pytest

import crew
from crew.cli.report.story import setup_steps
from crew.model import terms
from crew.model.language.message import Seat, Verbatim, say
from support.command import FRIDAY, run
from support.words import told


def record(hands, tasks, **fields):
    tasks = [dict(zip(("card", "owner", "token"), task, strict=False)) for task in tasks]
    return json.dumps({"hands": [h.split() for h in hands], "tasks": tasks, "leader": 0, **fields})


ONE_TRICK = ["P1", "P9", "P5"]
WON, LOST = record(ONE_TRICK, [("P1", 1)]), record(ONE_TRICK, [("P1", 2)])


def test_the_verdict_comes_first_and_sets_the_status():
    won, lost = told("verdict.won", tricks=1, how=""), told("verdict.lost", signal=False)
    for deal, status, verdict in ((WON, 0, won), (LOST, 1, lost)):
        done = run("solve", "-", stdin=deal)
        assert (done.returncode, done.stderr) == (status, "")
        assert done.stdout.startswith(verdict)


def test_a_limit_gives_unknown():
    done = run("solve", FRIDAY, "--engine", "sat", "--time-limit", 0)
    assert done.returncode == 3
    assert done.said[0] == say("verdict.no-time")


def test_a_game_that_is_over_is_called_won():
    done = run("solve", "-", stdin=record(ONE_TRICK, [("P1", 1)], played=ONE_TRICK))
    assert done.returncode == 0
    assert done.stdout.startswith(told("status.won", trick=1))


def test_a_draft_without_time_still_knows_who_cannot_have_a_task():
    assert crew.draft(crew.parse(WON), time_limit=0).owners == (
        ("unwinnable", "unknown", "unwinnable"),
    )
    assert say("hint.time") in run("draft", "-", "--time-limit", 0, stdin=WON).said


def test_a_row_shows_who_leads_who_wins_and_the_task():
    deal = record(ONE_TRICK, [("P1", 1, "1")], names=["Ann", "Bo", "Cat"], leader=2)
    rows = [line.split() for line in run("solve", "-", stdin=deal).stdout.splitlines()]
    assert ["1", "P1", "P9*", ">P5", "Bo", "P1", "[1]"] in rows
    narrow = run("solve", "-", stdin=deal, COLUMNS="30").stdout
    assert f"{told('table.leads', player=Seat(2, 'Cat'), pile=False)} P5 P1 P9" in narrow
    assert told("table.wins", player=Seat(1, "Bo"), done=[Verbatim("P1 [1]")]) in narrow


@pytest.mark.parametrize(("mission", "players"), [(23, 5), (11, 2), (50, 3), (9, 4)])
def test_a_narrow_terminal_loses_no_card(mission, players):
    deal = crew.random_deal(mission=mission, players=players, seed=1)
    done = run("solve", "-", stdin=json.dumps(crew.to_json(deal)), COLUMNS="40")
    assert done.returncode in (0, 1)
    assert max(map(len, done.stdout.splitlines())) <= 40
    hands = done.stdout.split("\n\n")[1]
    assert re.findall(r"\b[PBGYR]\d\b", hands) == [card for hand in deal.hands for card in hand]


def test_the_columns_of_jarvis_line_up():
    deal = crew.random_deal(mission=1, players=2, seed=1)
    shown = run("solve", "-", stdin=json.dumps(crew.to_json(deal))).stdout
    rows = told("table.face-up"), told("table.under")
    tops, under = (re.search(f"{row} +(.*)", shown)[1].split() for row in rows)
    assert dict(zip(tops, under, strict=True)) == deal.covers


def test_colour_only_where_it_is_wanted():
    colour = re.compile(r"\x1b\[[\d;]*(3\d|9\d)[\d;]*m")
    assert colour.search(run("solve", FRIDAY, FORCE_COLOR="1").stdout)
    assert not colour.search(run("solve", FRIDAY, FORCE_COLOR="1", NO_COLOR="1").stdout)
    assert "\x1b" not in run("solve", FRIDAY).stdout


@pytest.mark.parametrize("command", ["solve", "draft"])
def test_names_stay_text(command):
    deal = record(ONE_TRICK, [("P1",)], names=["[/x]", ":rocket:", "\x1b[2Jc"], leader=1)
    shown = run(command, "-", stdin=deal).stdout
    assert all(name in shown for name in ("[/x]", ":rocket:", "[2Jc"))
    assert "\x1b" not in shown


def test_the_setup_is_in_the_order_of_the_table():
    deal = crew.random_deal(mission=40, players=5, seed=1)
    first, *middle, last = (replace(t, owner=i % 5) for i, t in enumerate(deal.tasks))
    tasks = (replace(first, token=None), *middle, replace(last, token="1"))
    signal = crew.Signal("right", tuple(hand[0] for hand in deal.hands))
    setup = crew.Setup(tasks, handover=crew.Handover(0, 3), distress=signal)
    task = say("name.task", card=first.card)
    assert [step.text for step in setup_steps(deal, setup)] == [
        say("setup.move", token=terms.token("1"), source=first.card, target=last.card),
        say("setup.tasks", allocation="draft"),
        say("setup.handover", giver=deal.player(3), task=task, taker=deal.player(0)),
        say("setup.signal", direction="right"),
    ]


def test_rule_and_distress_change_the_question():
    shared = record(ONE_TRICK, [("P1", 1, "omega"), ("P5", 1)])
    assert run("solve", "-", stdin=shared).returncode == 0
    assert run("solve", "-", "--rule", "strict-omega", stdin=shared).returncode == 1
    done = run("solve", "-", "--distress", stdin=LOST)
    assert done.returncode == 0
    assert say("setup.pass", card="P9", taker=crew.parse(LOST).player(2)) in done.said


def test_a_handover_that_would_win_is_mentioned():
    deal = record(["P9", "P1", "P2", "P3", "P4"], [("P1", 0), ("P2", 0), ("P3", 1)], mission=27)
    done = run("solve", "-", "--json", stdin=deal)
    assert done.returncode == 1
    assert json.loads(done.stdout)["winnable_with_handover"] is True
    taker, giver = map(crew.parse(deal).player, (0, 1))
    handover = say("setup.handover", giver=giver, task=say("name.task", card="P3"), taker=taker)
    assert handover in run("solve", "-", stdin=deal).said
    assert "winnable_with_handover" not in run("solve", "-", "--json", stdin=LOST).stdout


def test_mission_12_depends_on_the_draw():
    hands = ["P9 B9 G9", "P1 B1 G1", "P2 B2 G2"]
    deal = record(hands, [("P1", 0), ("P2", 0), ("B1", 0), ("B2", 0)], mission=12)
    odds = json.loads(run("solve", "-", "--json", stdin=deal).stdout)["draw_odds"]
    said, won, tried = run("solve", "-", stdin=deal).said, odds["won"], odds["sampled"]
    assert say("verdict.needs-draw") in said
    assert say("remark.draws", won=won, tried=tried, part=won / tried) in said


@pytest.mark.usefixtures("ortools")
def test_shortest_says_that_it_is():
    assert "remark.shortest" in run("solve", "-", "--shortest", stdin=WON).keys


@pytest.mark.parametrize(
    ("args", "stdin", "cause"),
    [
        (["absent.crew"], "", "absent.crew"),
        (["-"], "", "input.empty"),
        (["-"], b"\x00\x01\xff\xfe\x00", "input.binary"),
        (["-"], "A: P1\nB: P1\nC: P2\ndeck: partial", "error.on-line"),
        ([FRIDAY, "--time-limit", "nan"], "", "--time-limit"),
        ([FRIDAY, "--time-limit", "-1"], "", "--time-limit"),
        ([FRIDAY, "--rule", "lax"], "", "strict-omega"),
        ([FRIDAY, "--engine", "dice"], "", "cpsat"),
    ],
)
def test_bad_input(args, stdin, cause):
    done = run("solve", *args, stdin=stdin)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.keys or cause in done.stderr
    assert "Traceback" not in done.stderr


def test_json_warns_of_forgotten_cards():
    deal = crew.to_json(crew.random_deal(tasks=0, players=4, seed=1))
    absent = [hand.pop(0) for hand in deal["hands"]]
    for command in (("solve", "--json"), ("batch",)):
        done = run(*command, "-", stdin=json.dumps(deal))
        assert (done.returncode, json.loads(done.stdout)["deck_size"]) == (0, 36)
        assert all(card in done.stderr for card in absent)
    opening = " ".join(run("solve", "-", stdin=json.dumps(deal)).stdout.splitlines()[:4])
    assert all(card in opening for card in absent)


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (ZeroDivisionError(), 70),
        (EOFError(), 70),
        (crew.InternalFault("a refused line"), 70),
        (crew.EngineUnavailable("no kernel"), 2),
        (KeyboardInterrupt(), 130),
    ],
)
def test_a_failure_is_never_a_verdict(monkeypatch, error, status):
    def fail(*args, **options):
        raise error

    monkeypatch.setattr("crew.solve", fail)
    done = run("solve", FRIDAY)
    assert (done.returncode, done.stdout) == (status, "")


def test_draft_table():
    deal = record(["P9 B1", "P1 B9", "P2 B2"], [("P2",), ("B2",)])
    answer = json.loads(run("draft", "-", "--json", stdin=deal).stdout)
    yes, no = "winnable", "unwinnable"
    assert answer["owners"] == [[yes, no, no], [no, yes, no]]
    assert [task["owner"] for task in answer["setup"]["tasks"]] == [0, 1]
    rows = [line.split() for line in run("draft", "-", stdin=deal).stdout.splitlines()]
    assert ["B2", *(told("draft.cell", verdict=each) for each in (no, yes, no))] in rows
    assert run("draft", "-", stdin=LOST).returncode == 1


def test_why_says_when_the_time_ran_out(monkeypatch):
    found = replace(crew.why(crew.parse(LOST)), complete=False)
    monkeypatch.setattr("crew.why", lambda *_, **__: found)
    shown = run("why", "-", stdin=LOST).stdout
    assert shown.endswith(f"\n\n{told('why.no-time', minimal=True)}\n")

import json
import re

import pytest

import crew
from crew.cli.report.answers import report_of
from crew.model.errors import literal
from crew.model.language.message import Seat, say, within
from support.command import ROOT, run

SAMPLE = ROOT / "fixtures" / "deep-sea.crew"
SMALL = "game: deep-sea\ndeck: partial\nrocket fan: P1 B1 R4\nBen: P2 B9 G1\nCy: P3 B2 G2\n"
BAD_LEAD = f"{SMALL}task: never-lead-pink-green rocket fan\nplayed: P1"


def said(*args, stdin=""):
    return " ".join(run(*args, stdin=stdin).stdout.split())


def test_a_seed_always_gives_the_same_deal():
    done = run("deal", "--game", "deep-sea", "--mission", 17, "--players", 4, "--seed", 1)
    assert done.stdout.splitlines() == [
        "id: 1-0",
        "game: deep-sea",
        "mission: 17",
        "Player 1: P2 P3 P5 B3 B9 G2 G3 G4 Y5 R3",
        "Player 2: P8 P9 B2 B6 G1 Y1 Y2 Y7 Y9 R1",
        "Player 3: P1 P4 P7 G6 G7 G8 Y3 Y4 Y6 R4",
        "Player 4: P6 B1 B4 B5 B7 B8 G5 G9 Y8 R2",
        "task: no-5s ?                      # win no 5s",
        "task: win-5-with-7 ?               # win a 5 with a 7",
        "task: none-of-first-4 ?            # win none of the first four tricks",
        "task: trick-green-equals-yellow ?  # win a trick that has as many green cards as yellow, "
        "and not none",
    ]


def test_dealing_to_a_difficulty():
    done = run("deal", "--game", "Deep Sea", "--difficulty", 9, "--players", 5, "--seed", 2)
    points = {card.id: card.difficulty[5] for card in crew.task_cards()}
    assert sum(points[task.id] for task in crew.parse(done.stdout).tasks) == 9
    assert run("deal", "--difficulty", 9, "--players", 5).returncode == 2


def test_missions():
    assert len(json.loads(said("missions", "--game", "deep-sea", "--json"))) == 32
    pages = [run("missions", "--game", "deep-sea", number).said for number in range(1, 33)]
    assert say("logbook.draw-to", total=9) in pages[18]
    assert say("task.only-run-of-3") in pages[31]
    for number, page in enumerate(pages, 1):
        assert say("logbook.title", game="deep-sea", number=number) in page
    assert run("missions", "--game", "deep-sea", 66).returncode == 2


def test_tasks():
    assert len(json.loads(said("tasks", "--json"))) == 96
    found = run("tasks", "five", "with", "7")
    assert re.search("^win-5-with-7 +1/2/2 ", found.stdout, re.M)
    assert "task.win-5-with-7" in found.keys
    done = run("tasks", "pnik", "3")
    assert (done.returncode, done.stdout) == (1, "")
    assert literal("win-p3") in done.said


def test_solve_gives_the_tasks_text_and_the_prediction():
    done = run("solve", SAMPLE, "--json")
    task = json.loads(done.stdout)["setup"]["tasks"][2]
    assert (done.returncode, done.stderr, task["id"]) == (0, "", "predict-open")
    shown = run("solve", SAMPLE)
    assert say("about.commander", player=Seat(0, "Mira"), title=say("term.captain")) in shown.said
    assert ("task.win-p3" in shown.keys, "win-p3" in shown.stdout) == (True, False)
    [step] = [message for message in shown.said if message.key == "setup.prediction"]
    assert crew.load(SAMPLE).player(task["owner"]) in within(step)
    assert task["prediction"] in within(step)


@pytest.mark.parametrize("command", ["solve", "draft", "batch", "crosscheck"])
def test_a_wrong_total_is_a_warning(command):
    text = f"{SMALL}mission: 5\ntask: win-p3"
    done = run(
        command,
        "-",
        stdin=json.dumps(crew.to_json(crew.parse(text))) if command == "batch" else text,
    )
    assert done.returncode in (0, 1)
    assert say("caution.difficulty", mission=5, wanted=5, total=1) in done.said


def test_a_redeal_is_mentioned():
    deal = "game: deep-sea\ndeck: partial\nA: R1234\nB: P1234\nC: B1234\ntask: exactly-1-sub A"
    assert json.loads(said("solve", "-", "--json", stdin=deal))["redeal"] == [0]
    assert "remark.redeal" in run("solve", "-", stdin=deal).keys
    assert "redeal" not in said("solve", SAMPLE, "--json")


def test_another_owner_is_a_rescue():
    repairs = crew.why(crew.parse(f"{SMALL}task: no-tricks rocket fan")).repairs
    assert {r.setup.tasks[0].owner for r in repairs if r.kind == "give-task"} == {1, 2}


def test_another_prediction_is_a_rescue():
    deal = crew.parse(f"{SMALL}task: predict-open Ben [3]")
    (repair,) = [r for r in crew.why(deal).repairs if r.kind == "other-prediction"]
    assert repair.setup.tasks[0].prediction < 3
    assert crew.review(deal).outcome == "draft"


def test_a_forbidden_lead_is_the_blunder_and_stays_on_the_table():
    assert say("title.on-the-table", trick=1) in run("check", "-", stdin=BAD_LEAD).said
    assert " 1 rocket fan P1" in said("check", "-", stdin=BAD_LEAD)
    deal = crew.parse(BAD_LEAD)
    review = crew.review(deal)
    assert (review.blunder.index, review.blunder.card) == (0, "P1")
    last = report_of(deal, review).played.frames[-1]
    assert (last.table[0], last.tasks, last.tone) == ("P1", ["failed"], "bad")


def test_the_page_ticks_off_every_task():
    deal = crew.load(SAMPLE)
    report = report_of(deal, crew.solve(deal))
    line = report.win
    assert report.crew.terms == {"commander": "captain", "rocket": "submarine"}
    assert line.tasks[0].name == say("task.win-p3")
    assert (line.frames[0].tasks, line.frames[-1].tasks) == (["open"] * 4, ["done"] * 4)


def test_export_names_the_tasks():
    assert "owns 1 win-p3" in said("export", SAMPLE)

import csv
import json
from dataclasses import replace

import pytest

import crew
from crew.cli.runs.survey.plots import draw
from support.command import run

SEA = ("survey", "--game", "deep-sea", "--no-distress")


@pytest.fixture(autouse=True)
def _no_plots(monkeypatch):
    monkeypatch.setattr("crew.cli.runs.survey.plots.draw", lambda *args: [])


def table(folder):
    return list(csv.DictReader((folder / "survey.csv").read_text().splitlines()))


@pytest.mark.parametrize(
    ("option", "column"),
    [("--missions", "mission"), ("--difficulty", "difficulty"), ("--tasks", "tasks")],
)
def test_a_record_deals_again(tmp_path, option, column):
    done = run(*SEA, option, "2-3", "--players", "2,4", "--deals", 2, "--out", tmp_path)
    assert done.returncode == 0
    assert [(line["game"], line[column]) for line in table(tmp_path)] == [
        ("deep-sea", number) for number in "2233"
    ]
    lines = [line for f in tmp_path.glob("deals/*/*") for line in f.read_text().splitlines()]
    assert len(lines) == 8
    for record in map(json.loads, lines):
        place = {key: record[key] for key in ("game", column, "players", "seed", "number")}
        assert crew.solve(crew.random_deal(**place)).verdict == record["best"]


def test_a_task_alone_beside_its_printed_difficulty(tmp_path):
    asked = (*SEA, "--task", "No-Subs, all-9s", "--players", "2,5", "--deals", 20)
    cells = json.loads(run(*asked, "--out", tmp_path, "--json").stdout)["cells"]
    printed = [("all-9s", 4), ("all-9s", 6), ("no-subs", 1), ("no-subs", 1)]
    assert [(cell["task"], cell["printed_difficulty"]) for cell in cells] == printed
    assert [(row["task"], int(row["printed_difficulty"])) for row in table(tmp_path)] == printed
    # The captain always wins R4, so chance loses deals that a choice of owner does not.
    assert cells[3]["random"]["won"] < cells[3]["best"]["won"] == 20
    record = json.loads(next(tmp_path.glob("deals/*no-subs*-5/*")).read_text().splitlines()[0])
    hands = crew.random_deal(game="deep-sea", tasks=0, players=5, seed=0)
    owned = crew.Task(id="no-subs", owner=record["setup"]["tasks"][0]["owner"])
    assert crew.check(replace(hands, tasks=(owned,)), line=record["line"]).status == "won"
    for columns in ("100", "40"):
        assert (
            "printed"
            in run(*asked, "--out", tmp_path, COLUMNS=columns).stdout.split("all-9s")[
                columns == "40"
            ]
        )


@pytest.mark.long
def test_all_gives_a_row_to_each_card(tmp_path):
    run(*SEA, "--task", "all", "--players", 5, "--deals", 1, "--out", tmp_path)
    assert [row["task"] for row in table(tmp_path)] == sorted(c.id for c in crew.task_cards())


@pytest.mark.long
def test_task_rows_get_a_chart_of_their_own(tmp_path):
    names = ["no-subs", "first-trick", "all-9s"]
    cells = crew.survey(out=tmp_path, game="deep-sea", task_ids=names, players=[3, 5], deals=1)
    [path] = draw(cells, tmp_path)
    assert (path.name, path.read_bytes()[:4]) == ("tasks.png", b"\x89PNG")


def test_mission_12_is_no_matter_of_chance_and_the_games_do_not_share_a_folder(tmp_path):
    asked = ("--missions", 12, "--players", 4, "--deals", 1, "--out", tmp_path)
    done = run(*SEA, *asked)
    assert (done.returncode, "survey.draw" in done.keys) == (0, False)
    done = run("survey", "--no-distress", *asked)
    assert (done.returncode, "survey.change" in done.keys, "deep-sea" in done.stderr) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("args", "key"),
    [
        (("survey", "--difficulty", "3"), "survey.needs-deep-sea"),
        (("survey", "--task", "all"), "survey.needs-deep-sea"),
        ((*SEA, "--task", "no-sub"), "hint.near-tasks"),
        ((*SEA, "--task", "all", "--difficulty", "3"), "survey.two-kinds"),
        ((*SEA, "--missions", "66"), "usage.out-of-range"),
        ((*SEA, "--tokens", "1"), "survey.no-tokens"),
    ],
)
def test_a_bad_request_makes_no_folder(tmp_path, args, key):
    done = run(*args, "--out", tmp_path / "out")
    assert (done.returncode, key in done.keys, list(tmp_path.iterdir())) == (2, True, [])

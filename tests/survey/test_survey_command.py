import csv
import json
from dataclasses import replace

import pytest

import crew
from crew.model.language.message import Verbatim, say
from crew.solver.runs.survey.measure import measure
from support.command import run

SMALL = ("--missions", "3", "--players", "4", "--deals", "3")


@pytest.fixture(autouse=True)
def plotted(monkeypatch):
    """Plots are slow, and have their own tests."""
    calls = []
    monkeypatch.setattr("crew.solver.runs.survey.plots.draw", lambda *args: calls.append(args))
    return calls


def records(folder):
    chunks = sorted(folder.glob("deals/*/*.jsonl"))
    return [json.loads(line) for chunk in chunks for line in chunk.read_text().splitlines()]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_json_csv_and_records_agree(tmp_path, plotted):
    asked = ("--tasks", "7-8", "--tokens", "1,Ω", "--players", "5", "--deals", "12")
    done = run("survey", *asked, "--out", tmp_path, "--json")
    cells = json.loads(done.stdout)["cells"]
    lines = list(csv.DictReader((tmp_path / "survey.csv").read_text().splitlines()))
    assert (done.returncode, [cell["tasks"] for cell in cells]) == (0, [7, 8])
    assert 0 < cells[1]["random"]["won"] < 12
    for cell, line in zip(cells, lines, strict=True):
        own = [record for record in records(tmp_path) if record["tasks"] == cell["tasks"]]
        for name in ("random", "best", "distress"):
            won = sum(record[name] == "winnable" for record in own)
            assert won == cell[name]["won"] == int(line[f"{name}_won"]) == 12 - cell[name]["lost"]
    [(drawn, folder)] = plotted
    assert ([crew.to_json(cell) for cell in drawn], folder) == (cells, tmp_path)


def test_a_record_deals_again_and_its_line_wins(tmp_path):
    crew.survey(out=tmp_path, missions=[9], players=[2, 4], deals=3, seed=8)
    assert len(records(tmp_path)) == 6
    for record in records(tmp_path):
        place = {key: record[key] for key in ("mission", "players", "seed", "number")}
        deal = crew.random_deal(**place)
        assert crew.solve(deal).verdict == record["best"] == "winnable"
        played = tuple(card for trick in record["line"] for card in trick)
        tasks = tuple(crew.Task(*task.values()) for task in record["setup"]["tasks"])
        assert crew.check(replace(deal, tasks=tasks, played=played)).status == "won"


def test_an_objective_follows_the_commander(tmp_path):
    """The commander holds the highest rocket, and so must win a trick."""
    asked = {"players": [4], "deals": 8, "distress": False}
    [never] = crew.survey(out=tmp_path / "a", objectives=["The commander wins no trick"], **asked)
    assert (never.row, never.best, never.distress) == (
        crew.Row(tasks=0),
        crew.Share(won=0, lost=8, undecided=0),
        None,
    )
    [seat] = crew.survey(out=tmp_path / "b", objectives=["Player 2 wins no trick"], **asked)
    assert seat.best.won


@pytest.mark.parametrize("columns", ["100", "40"])
def test_the_table(tmp_path, columns):
    out = tmp_path / "[red]x"
    done = run("survey", *SMALL, "--no-distress", "--out", out, COLUMNS=columns)
    assert done.stdout.count("100.0 (43.9-100.0)") == 2
    assert say("survey.column", column="distress") not in done.said
    assert "[red]x" in done.stdout.replace("\n", "")


def test_undecided_deals_are_shown_apart(tmp_path, monkeypatch):
    def give_up(deal, *args, **options):
        found = measure(deal, *args, **options)
        return found._replace(random="unknown") if deal.id == "0-1" else found

    monkeypatch.setattr("crew.solver.runs.survey.plan.measure", give_up)
    done = run("survey", *SMALL, "--out", tmp_path)
    assert (done.returncode, done.stdout.count("100.0 (34.2-100.0) +1?")) == (3, 1)


def test_without_matplotlib_it_says_how_to_get_plots(tmp_path, monkeypatch):
    monkeypatch.setattr("crew.cli.commands.survey.find_spec", lambda name: None)
    done = run("survey", *SMALL, "--out", tmp_path)
    assert (done.returncode, "survey.no-plots" in done.keys) == (0, True)


def refusal(folder, *args):
    before = contents(folder)
    done = run("survey", *args)
    assert (done.returncode, done.stdout, contents(folder)) == (2, "", before)
    return done


def values(*items):
    return say("survey.values", values=[Verbatim(i) if isinstance(i, str) else i for i in items])


ROWS = [json.dumps({"mission": number}) for number in range(51)]


@pytest.mark.parametrize(
    ("change", "name", "there", "here"),
    [
        (["--seed", "2"], "seed", Verbatim("0"), Verbatim("2")),
        (
            ["--missions", "1-50"],
            "rows",
            values(ROWS[3]),
            values(*ROWS[1:4], say("survey.more", count=46), ROWS[50]),
        ),
        (["--players", "3-4"], "players", values("4"), values("3", "4")),
        (["--no-distress"], "distress", Verbatim("true"), Verbatim("false")),
        (["--objective", "a 1 wins a trick"], "objectives", values(), values('"a 1 wins a trick"')),
        (["--rule", "strict-omega"], "rules", values(), values('"strict-omega"')),
    ],
)
def test_other_parameters_are_refused(tmp_path, change, name, there, here):
    run("survey", *SMALL, "--out", tmp_path)
    said = refusal(tmp_path, *SMALL, *change, "--out", tmp_path).said
    assert say("survey.change", name=Verbatim(name), there=there, here=here) in said


@pytest.mark.parametrize(
    ("name", "text", "key"),
    [
        ("survey.csv", "mine", "survey.not-empty"),
        ("survey.json", '{"format": "crew survey", "version": 2}', "survey.newer"),
        ("survey.json", '{"format": "crew survey", "version": 1}', "survey.damaged"),
        ("survey.json", '{"format', "survey.damaged"),
    ],
)
def test_a_folder_that_is_not_this_surveys_is_refused(tmp_path, name, text, key):
    (tmp_path / name).write_text(text)
    assert key in refusal(tmp_path, *SMALL, "--out", tmp_path).keys
    assert "survey.is-a-file" in refusal(tmp_path, *SMALL, "--out", tmp_path / name).keys


@pytest.mark.parametrize(
    ("args", "key"),
    [
        (["--missions", "1", "--tasks", "2"], "survey.two-kinds"),
        (["--tokens", "1"], "survey.tokens-need-tasks"),
        (["--tasks", "1-4", "--tokens", "1,2"], "dealing.token-count"),
        (["--tasks", "3", "--tokens", "first"], "fault.no-such-token"),
        (["--tasks", "37"], "usage.out-of-range"),
        (["--objective", "Player 5 wins no trick"], "survey.bad-objective"),
        (["--objective", "have fun"], "objective.unreadable"),
        (["--objective", ""], "objective.unreadable"),
    ],
)
def test_a_bad_request_makes_no_folder(tmp_path, args, key):
    assert key in refusal(tmp_path, *args, "--out", tmp_path / "new").keys
    assert not (tmp_path / "new").exists()

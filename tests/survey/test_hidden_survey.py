"""No test here asks who wins a game, since that depends on the adviser's weights."""

import csv
import json

import pytest

import crew
from crew.cli.runs.survey import hidden
from crew.model.language.message import say
from support.command import run

pytestmark = pytest.mark.usefixtures("kernel")

OPEN = ("--missions", "1", "--players", "4", "--deals", "2")
HIDDEN = (*OPEN, "--hidden", "--samples", "2")
ASKED = {"missions": [1], "players": [3], "hidden": True, "samples": 2}


@pytest.fixture(autouse=True)
def no_plots(monkeypatch):
    monkeypatch.setattr("crew.cli.runs.survey.plots.draw", lambda *args: [])


def records(folder):
    chunks = sorted(folder.glob("deals/*/*.jsonl"))
    return [json.loads(line) for chunk in chunks for line in chunk.read_text().splitlines()]


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    ("game", "mission", "players"),
    [("planet-nine", 2, 5), ("planet-nine", 12, 2), ("deep-sea", 1, 3)],
)
@pytest.mark.long(after=1)
def test_a_record_replays_to_its_outcome(tmp_path, game, mission, players):
    asked = ASKED | {"game": game, "missions": [mission], "players": [players]}
    [cell] = crew.survey(out=tmp_path, deals=1, seed=3, **asked)
    [record] = records(tmp_path)
    played = crew.parse(json.dumps(record["hidden_game"]))
    dealt = crew.random_deal(game=game, mission=mission, players=players, seed=3)
    assert (played.hands, played.distress, played.handover) == (dealt.hands, False, False)
    assert crew.check(played).status == record["hidden"]
    assert getattr(cell.hidden, record["hidden"]) == 1


@pytest.mark.long
def test_a_deal_that_cannot_be_won_is_lost(tmp_path):
    asked = ASKED | {"missions": None, "objectives": ["The commander wins no trick"]}
    [cell] = crew.survey(out=tmp_path, deals=1, **asked)
    assert cell.hidden == crew.Share(won=0, lost=1, undecided=0)


@pytest.mark.long
def test_it_only_adds_to_a_survey_with_open_hands(tmp_path):
    def written(name, options):
        printed = json.loads(run("survey", *options, "--out", tmp_path / name, "--json").stdout)
        [cell] = printed.pop("cells")
        [line] = csv.DictReader((tmp_path / name / "survey.csv").read_text().splitlines())
        manifest = json.loads((tmp_path / name / "survey.json").read_text())
        record = records(tmp_path / name)[0] | {"crc": None}
        return printed, cell, line, manifest["parameters"], record

    plain, more = written("open", OPEN), written("hidden", HIDDEN)
    assert all(old.items() <= new.items() for old, new in zip(plain, more, strict=True))
    columns = {f"hidden_{part}" for part in ("won", "lost", "undecided", "share", "low", "high")}
    added = [new.keys() - old.keys() for old, new in zip(plain, more, strict=True)]
    assert added == [{"samples"}, {"hidden"}, columns, {"adviser"}, {"hidden", "hidden_game"}]
    won = sum(record["hidden"] == "won" for record in records(tmp_path / "hidden"))
    _, cell, line, _, _ = more
    assert won == cell["hidden"]["won"] == int(line["hidden_won"]) == 2 - cell["hidden"]["lost"]


@pytest.mark.long
def test_resuming_and_jobs_change_no_game(tmp_path):
    crew.survey(out=tmp_path / "a", deals=3, **ASKED)
    crew.survey(out=tmp_path / "b", deals=1, **ASKED)
    missing = set()
    crew.survey(
        out=tmp_path / "b", deals=3, jobs=2, on_progress=lambda _, n: missing.add(n), **ASKED
    )
    assert (files(tmp_path / "b"), missing) == (files(tmp_path / "a"), {2})


@pytest.mark.long
def test_the_table_says_what_self_play_measures(tmp_path):
    assert set(run("survey", *HIDDEN, "--out", tmp_path).said) >= {
        say("survey.column", column="distress"),
        say("survey.column", column="hidden"),
        say("survey.hidden", samples=2),
        say("survey.self-play"),
    }


@pytest.mark.parametrize(
    ("options", "weights", "key", "here"),
    [
        (OPEN, None, "survey.change", "null"),
        ((*OPEN, "--hidden"), None, "survey.change", '{"samples": 24,'),
        ((*HIDDEN, "--deals", "3"), "retrained", "survey.other-adviser", '"retrained"'),
    ],
)
@pytest.mark.long
def test_a_folder_keeps_to_one_adviser(tmp_path, monkeypatch, options, weights, key, here):
    run("survey", *HIDDEN, "--out", tmp_path)
    before = files(tmp_path)
    if weights:
        monkeypatch.setattr(hidden, "_weights", lambda: weights)
    done = run("survey", *options, "--out", tmp_path)
    assert (done.returncode, files(tmp_path)) == (2, before)
    [refusal] = [message for message in done.said if message.key == key]
    assert refusal.argument("here").text.startswith(here)


def test_a_finished_survey_of_other_habits_still_opens(tmp_path, monkeypatch):
    cells, before = crew.survey(out=tmp_path, deals=1, **ASKED), files(tmp_path)
    monkeypatch.setattr(hidden, "_weights", lambda: "retrained")
    assert (crew.survey(out=tmp_path, deals=1, **ASKED), files(tmp_path)) == (cells, before)


def test_a_worker_with_other_weights_plays_no_game():
    deal = crew.random_deal(mission=1, players=3, seed=1)
    with pytest.raises(crew.EngineUnavailable) as refused:
        hidden.Bot(2, "retrained").play(deal, 0)
    assert refused.value.message.key == "survey.other-worker"


@pytest.mark.parametrize(
    ("options", "key"),
    [(HIDDEN, "engine.no-kernel"), ((*OPEN, "--samples", "2"), "survey.samples-need-hidden")],
)
def test_a_request_that_cannot_be_met_makes_no_folder(tmp_path, monkeypatch, options, key):
    monkeypatch.setattr("crew.solver.engines.search.PRESENT", False)
    done = run("survey", *options, "--out", tmp_path / "new")
    assert (done.returncode, (tmp_path / "new").exists()) == (2, False)
    assert key in done.keys

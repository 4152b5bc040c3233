import csv
import json
import os
import shlex
import statistics
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

import crew
from crew.cli.options import parse_ranges
from crew.cli.output import Misuse
from crew.cli.runs.bench import run as running
from crew.cli.runs.bench import worker
from crew.cli.runs.bench.timings import Series, kind_of, summarise
from crew.cli.runs.bench.worker import time_deal
from crew.model.language.message import Figure, say
from crew.solver.engines import choice
from crew.solver.engines.choice import kernel_present
from crew.solver.solver import Solver
from support.command import run

SMALL = ("bench", "--deals", 8, "--missions", "2,8", "--players", "4-5", "--seed", 3)
needs_kernel = pytest.mark.skipif(not kernel_present(), reason="no search kernel")


def dealt(timing):
    names = ("game", "mission", "players", "seed", "number", "owners")
    return crew.random_deal(**{name: getattr(timing, name) for name in names})


@pytest.mark.parametrize("missions", [range(1, 51), [7], [1, 2, 3, 4]])
def test_the_series_is_even_and_never_repeats(missions):
    series = Series(16 * len(missions), 0, missions, [2, 3, 4, 5], False)
    places = [series.coordinates(index) for index in range(series.deals)]
    assert set(Counter((p.mission, p.players, p.owners) for p in places).values()) == {2}
    assert len({(p.mission, p.players, p.number) for p in places}) == series.deals


def test_statistics():
    one = time_deal(Series(1, 0, [1], [4], False), 0, "auto", None)
    timings = [replace(one, seconds=n, nodes=2, players=3 + n % 2) for n in range(200, 0, -1)]
    everything, three, _, few = summarise([timings])
    assert (everything.median, everything.p99, everything.worst.seconds) == (100.5, 198, 200)
    assert (everything.nodes, everything.deals_per_second) == (400, 200 / 20100)
    assert (three.group, three.deals, few.group) == ("3 players", 100, "few tasks")


@pytest.mark.long
def test_json_and_csv_tell_the_same_run(tmp_path):
    done = run(*SMALL, "--json", "--times", tmp_path / "times.csv")
    report = json.loads(done.stdout)
    rows = list(csv.DictReader((tmp_path / "times.csv").read_text().splitlines()))
    assert (done.returncode, report["disagreements"], len(rows)) == (0, [], 16)
    assert list(report["peak_memory"]) == ["auto", "sat"]
    for summary in report["summaries"][:2]:
        seconds = [float(row["seconds"]) for row in rows if row["engine"] == summary["engine"]]
        assert summary["median"] == statistics.median(seconds)
        assert sum(summary["stages"].values()) == 8


@needs_kernel
@pytest.mark.parametrize("distress", [False, True])
def test_verdicts_and_nodes_are_those_of_the_deals(distress):
    timings = []
    report = crew.bench(
        deals=24, missions=[8, 15], engines=["auto"], distress=distress, on_timing=timings.append
    )
    again = [Solver(replace(dealt(t), distress=distress)).decide() for t in timings]
    assert [t.verdict for t in timings] == [decision.verdict for decision in again]
    assert report.summaries[0].nodes == sum(decision.nodes for decision in again) > 0


@needs_kernel
@pytest.mark.long
def test_stages(monkeypatch):
    series = Series(6, 0, [47], [4], False)
    assert "short search" in {time_deal(series, n, "auto", None).stage for n in range(6)}
    monkeypatch.setattr(worker, "FIRST_TURN", choice.Effort(1))
    assert {"sat", "later search"} & {time_deal(series, n, "auto", None).stage for n in range(6)}


def test_the_kinds_of_deep_sea():
    kinds = defaultdict(list)
    for mission in range(1, 34):
        kinds[kind_of("deep-sea", mission)].append(mission)
    assert kinds == {
        "low difficulty": [1, 2, 3, 4, 5, 7, 9],
        "high difficulty": [11, 18, 19, 20, 22, 24, 25, 32],
        "one or two owners": [6, 10, 13, 14, 15, 16, 26],
        "free choice": [17, 28, 29, 30, 31, 33],
        "special rule": [8, 12, 21, 23, 27],
    }


@needs_kernel
def test_deep_sea_has_its_own_missions_and_groups():
    timings = []
    report = crew.bench(
        game="deep-sea",
        deals=32,
        players=[4],
        engines=["auto"],
        time_limit=0,
        on_timing=timings.append,
    )
    assert [(t.game, t.mission) for t in timings] == [("deep-sea", n) for n in range(1, 33)]
    assert (report.game, report.summaries[0].deals) == ("deep-sea", 32)
    assert [summary.deals for summary in report.summaries[2:]] == [7, 8, 7, 5, 5]


@pytest.mark.parametrize(("game", "status"), [("planet-nine", 2), ("deep-sea", 0)])
def test_only_deep_sea_has_an_epilogue(game, status):
    args = ("--game", game, "--missions", "1,51", "--deals", 1, "--engine", "auto")
    assert run("bench", *args).returncode == status


@needs_kernel
@pytest.mark.parametrize(("game", "mission"), [("planet-nine", 22), ("deep-sea", 11)])
@pytest.mark.long
def test_the_signal_is_tried_on_the_deals_that_are_lost_without_it(game, mission):
    asked = {"game": game, "missions": [mission], "players": [5], "deals": 16, "engines": ["auto"]}
    plain, allowed = [], []
    without = crew.bench(**asked, on_timing=plain.append)
    group = crew.bench(**asked, distress=True, on_timing=allowed.append).summaries[-1]
    lost = [crew.solve(dealt(timing)).verdict == "unwinnable" for timing in plain]
    assert [timing.signal_tried for timing in allowed] == lost
    assert (group.group, group.deals) == ("signal tried", sum(lost))
    assert 0 < group.winnable <= group.deals < 16
    assert "signal tried" not in [summary.group for summary in without.summaries]


@pytest.mark.parametrize("game", ["planet-nine", "deep-sea"])
@pytest.mark.long
def test_a_disagreement_is_a_fault_and_names_its_deal(monkeypatch, game):
    compare, forged = running.disagreements, []

    def lying(runs):
        timings = runs[1]
        other = "winnable" if timings[5].verdict == "unwinnable" else "unwinnable"
        timings[5] = replace(timings[5], verdict=other)
        forged.append(timings[5])
        return compare(runs)

    monkeypatch.setattr(running, "disagreements", lying)
    done = run(*SMALL, "--game", game)
    assert done.returncode == 70
    assert say("crosscheck.disagreements", count=1) in done.said
    deals = run(*shlex.split(done.stdout.splitlines()[-1])[1:], "--json").stdout
    assert crew.parse(deals.splitlines()[-1]) == dealt(forged[0])


@pytest.mark.long
def test_a_limit_gives_unknown():
    done = run(*SMALL, "--engine", "sat", "--time-limit", 0, COLUMNS="40")
    assert done.returncode == 3
    [stage] = [message for message in done.said if message.key == "bench.stage"]
    assert [stage.argument(n) for n in ("stage", "count", "part")] == [
        "none",
        8,
        say("percent", number=Figure(100.0, 1)),
    ]


def test_a_dead_worker_is_a_fault(monkeypatch):
    monkeypatch.setattr(running, "time_deals", lambda *_: os._exit(1))
    with pytest.raises(crew.InternalFault, match="died"):
        crew.bench(deals=2)


@pytest.mark.parametrize(
    "bad",
    [
        {"deals": 0},
        {"missions": [51]},
        {"players": [1, 3]},
        {"engines": []},
        {"engines": ["x"]},
        {"game": "x"},
        {"game": "deep-sea", "missions": [66]},
    ],
)
def test_a_bad_request_leaves_the_file_alone(tmp_path, bad):
    file = tmp_path / "times.csv"
    file.write_text("kept")
    with pytest.raises(ValueError, match="auto" if "engines" in bad else None) as refused:
        crew.bench(**bad, times=file)
    assert isinstance(refused.value, crew.DealError) == ("engines" not in bad)
    assert file.read_text() == "kept"


@pytest.mark.parametrize("text", ["3,5-7", "7, 5 - 6, 3,3,", "3 5\N{EN DASH}7"])
def test_ranges(text):
    assert parse_ranges(text, least=1, most=50, option="--missions") == [3, 5, 6, 7]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not-a-range"), ("3-", "not-a-range"), ("7-5", "backwards"), ("1-51", "out-of-range")],
)
def test_bad_ranges(text, cause):
    with pytest.raises(Misuse) as refused:
        parse_ranges(text, least=1, most=50, option="--missions")
    assert refused.value.said.key == f"usage.{cause}"

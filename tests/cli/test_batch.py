import itertools
import json
import multiprocessing
import os
import time

import pytest

import crew
from crew.cli.runs.batch.pool import LARGEST_CHUNK, LEAD, ordered_map
from crew.model.language.message import say
from support.command import dawdle, run

DEALS = [crew.random_deal(tasks=2, players=4, seed=1, number=n, owners=True) for n in range(12)]
LINES = [json.dumps(crew.to_json(deal)) for deal in DEALS]


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.long(after=1)
def test_a_bad_record_keeps_its_place(jobs, tmp_path):
    file = tmp_path / "deals.jsonl"
    file.write_text("\n".join([*LINES[:5], '{"id": "x", "hands": 3}', "", "{", *LINES[5:]]))
    done = run("batch", file, "--jobs", jobs)
    results = list(map(json.loads, done.stdout.splitlines()))
    assert done.returncode == 2
    bad = [results.pop(5), results.pop(5)]
    assert [(r["id"], r["line"]) for r in bad] == [("x", 6), (None, 8)]
    assert say("batch.bad-records", count=2) in done.said
    assert [(r["id"], r["verdict"]) for r in results] == [
        (deal.id, crew.solve(deal).verdict) for deal in DEALS
    ]


def test_statuses():
    lost = '{"hands": [["R4"], ["P1"], ["P2"]], "tasks": [{"card": "P1", "owner": 1}]}'
    assert run("batch", "-", stdin=lost).returncode == 0
    assert run("batch", "-", "--jobs", 2).returncode == 0
    assert run("batch", "absent.jsonl", "--jobs", 2).returncode == 2
    assert run("batch", "-", "--engine", "sat", "--time-limit", 0, stdin=LINES[0]).returncode == 3


@pytest.mark.long
def test_rules_reach_the_workers():
    tasks = [{"card": "P1", "owner": 0, "token": "omega"}, {"card": "P2", "owner": 0}]
    deal = json.dumps({"hands": [["R4"], ["P1"], ["P2"]], "tasks": tasks})
    for rules, verdict in (([], "winnable"), (["--rule", "strict-omega"], "unwinnable")):
        done = run("batch", "-", "--jobs", 2, "--engine", "sat", *rules, stdin=deal)
        assert json.loads(done.stdout)["verdict"] == verdict


@pytest.mark.long
def test_solve_many():
    expected = [(result.id, result.line) for result in map(crew.solve, DEALS)]
    for jobs in (1, 2):
        assert [(r.id, r.line) for r in crew.solve_many(iter(DEALS), jobs=jobs)] == expected
    with pytest.raises(ValueError, match="jobs"):
        crew.solve_many(DEALS, jobs=0)


@pytest.mark.long
def test_slow_items_keep_the_order():
    # Each slow one makes its worker hand back the rest of a chunk.
    assert list(ordered_map(dawdle, range(5000), jobs=3)) == list(range(5000))


@pytest.mark.parametrize("may_stall", [False, True])
@pytest.mark.long
def test_a_slow_first_item_does_not_drain_an_endless_input(may_stall):
    read = itertools.count()
    delays = (0 if n else 1 for n in read)
    results = ordered_map(time.sleep, delays, jobs=2, may_stall=may_stall)
    next(results)
    results.close()
    assert next(read) < 2 * LEAD + 6 * LARGEST_CHUNK
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("may_stall", [False, True])
@pytest.mark.parametrize("in_worker", [False, True])
@pytest.mark.long(after=1)
def test_an_error_comes_in_its_turn(in_worker, may_stall):
    items = [*map(str, range(500)), "x", "1"]
    results = ordered_map(int, items if in_worker else map(int, items), jobs=2, may_stall=may_stall)
    assert list(itertools.islice(results, 500)) == list(range(500))
    with pytest.raises(ValueError, match="'x'"):
        next(results)


@pytest.mark.long
def test_an_error_keeps_its_message_on_the_way_from_a_worker():
    text = "Ada: P1\nBen: P0\n"
    with pytest.raises(crew.DealError) as here:
        crew.parse(text)
    with pytest.raises(crew.DealError) as there:
        list(ordered_map(crew.parse, [text], jobs=2))
    assert (there.value.said, there.value.line) == (here.value.said, 2)


def test_a_dead_worker_is_a_fault():
    with pytest.raises(crew.InternalFault, match="died"):
        list(ordered_map(os._exit, [1], jobs=2))
    assert not multiprocessing.active_children()


def test_an_empty_input_is_pointed_out():
    done = run("batch", "-", stdin="\n")
    assert (done.returncode, done.stdout, done.said) == (0, "", [say("batch.empty")])

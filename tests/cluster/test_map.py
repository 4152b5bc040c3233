import itertools
import json
import signal
import time
from contextlib import closing

import pytest

import crew
from crew.cli.runs.batch.cluster import LARGEST_CHUNK, LEAD, SLICE
from crew.cli.runs.batch.run import spread
from support.cluster import running_cluster, signed, until
from support.command import run, start

DEALS = [crew.random_deal(tasks=3, players=4, seed=1, number=n, owners=True) for n in range(60)]
LINES = [json.dumps(crew.to_json(deal)) for deal in DEALS]

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


def untimed(output):
    results = list(map(json.loads, output.splitlines()))
    for result in results:
        result.pop("stats", None)
        result.pop("seconds", None)
    return results


def test_batch_gives_the_local_result(cluster):
    asked = json.dumps(crew.to_json(DEALS[5]) | {"ask": "moves"})
    deals = "\n".join([*LINES[:5], "{", asked, *LINES[6:]])
    args = "batch", "-", "--rule", "strict-omega", "--engine", "auto"
    here, there = run(*args, stdin=deals), run(*args, "--scheduler", cluster.address, stdin=deals)
    assert len(untimed(there.stdout)) == len(LINES) + 1
    assert untimed(there.stdout) == untimed(here.stdout)
    assert (there.returncode, there.stderr) == (2, here.stderr)


def test_solve_many(cluster):
    results = crew.solve_many(DEALS, scheduler=cluster.address.removeprefix("tcp://"))
    assert [(r.id, r.line) for r in results] == [(r.id, r.line) for r in map(crew.solve, DEALS)]


@pytest.mark.parametrize("in_worker", [False, True])
def test_an_error_comes_in_its_turn(cluster, in_worker):
    items = [*map(str, range(500)), "x", "1"]
    results = spread(int, items if in_worker else map(int, items), scheduler=cluster.address)
    assert list(itertools.islice(results, 500)) == list(range(500))
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_a_slow_item_neither_loses_its_chunk_nor_drains_an_endless_input(cluster):
    read = itertools.count()
    # The slow item overruns the slice, so its worker hands back the rest of the chunk.
    items = (f"__import__('time').sleep({SLICE}) or 100" if n == 100 else str(n) for n in read)
    with closing(spread(eval, items, scheduler=cluster.address)) as results:
        assert list(itertools.islice(results, 3000)) == list(range(3000))
    assert next(read) <= 3000 + 2 * LEAD + LARGEST_CHUNK


def test_ctrl_c_while_the_input_waits(cluster):
    with start("batch", "-", "--scheduler", cluster.address) as process:
        try:
            process.stdin.write(f"{LINES[0]}\n".encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == DEALS[0].id
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stderr.read()) == (130, b"")
        finally:
            process.kill()


def test_an_interrupt_cancels_the_tasks(cluster):
    def tasks():
        return client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    with cluster.client() as client:
        results = spread(time.sleep, itertools.repeat(0.1), scheduler=cluster.address)
        next(results)
        assert tasks() > 0
        with pytest.raises(KeyboardInterrupt):
            results.throw(KeyboardInterrupt)
        until(lambda: tasks() == 0)


def test_workers_may_join_and_die(cluster):
    doomed = cluster.add_worker()
    with closing(spread(signed, itertools.count(), scheduler=cluster.address)) as results:
        numbers = []
        for number, process in itertools.islice(results, 50_000):
            numbers.append(number)
            if process == doomed.pid:
                break
        assert process == doomed.pid
        doomed.kill()
        numbers += [number for number, _ in itertools.islice(results, 2000)]
    assert numbers == list(range(len(numbers)))

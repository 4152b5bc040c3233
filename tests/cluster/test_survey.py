import os
import signal
import time

import pytest

import crew
from support.cluster import running_cluster
from support.command import run

DEALS = 300

pytestmark = pytest.mark.long


def test_a_survey_that_loses_a_worker_gives_the_same_csv(tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    args = "--missions", "3,9", "--players", "3-4", "--deals", DEALS, "--seed", 1
    assert run("survey", *args, "--jobs", 1, "--out", here).returncode == 0
    killed = []

    def kill_a_busy_worker(done, total):
        if killed or done < 20:
            return
        # Stop the worker first, so that the tasks seen on it are still there when it dies.
        victim.send_signal(signal.SIGSTOP)
        time.sleep(0.05)
        if client.processing()[address]:
            victim.kill()
            killed.append((done, total))
        else:
            victim.send_signal(signal.SIGCONT)

    with running_cluster(tmp_path) as cluster, cluster.client() as client:
        victim = cluster.workers[0]
        address = {pid: worker for worker, pid in client.run(os.getpid).items()}[victim.pid]
        crew.survey(
            out=there,
            missions=[3, 9],
            players=[3, 4],
            deals=DEALS,
            seed=1,
            scheduler=cluster.address,
            on_progress=kill_a_busy_worker,
        )
        [(done, total)] = killed
        assert 0 < done < total == 4 * DEALS
        assert victim.wait(30) == -signal.SIGKILL
        assert (there / "survey.csv").read_bytes() == (here / "survey.csv").read_bytes()

        # The command too, on the worker that is left.
        again = tmp_path / "again"
        assert run("survey", *args, "--scheduler", cluster.address, "--out", again).returncode == 0
        assert (again / "survey.csv").read_bytes() == (here / "survey.csv").read_bytes()


def test_workers_play_the_same_hidden_games(tmp_path, kernel):
    asked = {"missions": [1], "players": [3], "deals": 3, "hidden": True, "samples": 2}
    crew.survey(out=tmp_path / "here", plots=False, **asked)
    with running_cluster(tmp_path) as cluster:
        crew.survey(out=tmp_path / "there", plots=False, scheduler=cluster.address, **asked)
    here, there = (next(tmp_path.glob(f"{name}/deals/*/*.jsonl")) for name in ("here", "there"))
    assert there.read_bytes() == here.read_bytes()

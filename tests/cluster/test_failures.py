import socket
import subprocess
import sys

import pytest

import crew
from crew.cli.output import complaint
from crew.model.language.message import Verbatim, say
from support.cluster import NO_CREW, running_cluster, until
from support.command import run, start

DEAL = '{"hands": [["R4"], ["P1"], ["P2"]], "tasks": [{"card": "P1", "owner": 0}]}\n'

pytestmark = pytest.mark.long


@pytest.fixture
def silent():
    """A port of our own, on which nothing answers."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        yield port, f"tcp://127.0.0.1:{port.getsockname()[1]}"


def refusal(*args):
    done = run("batch", "-", *args, stdin=DEAL)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
    return next(message for message in done.said if message.key != "cluster.waiting")


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1", "tcp://", "tcp://127.0.0.1:x", "127.0.0.1:99999", "a b:c"]
)
def test_a_malformed_address(address):
    assert refusal("--scheduler", address) == say(
        "cluster.bad-address", given=Verbatim(repr(address))
    )


def test_jobs_and_a_scheduler_exclude_each_other(silent):
    _, address = silent
    assert refusal("--jobs", 1, "--scheduler", address) == say("usage.jobs-and-scheduler")
    assert refusal("--scheduler", address, "-j", 2) == say("usage.jobs-and-scheduler")
    with pytest.raises(ValueError, match="not both"):
        crew.solve_many([], jobs=2, scheduler=address)


def test_without_the_extra(silent, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert refusal("--scheduler", silent[1]) == say("cluster.no-dask")


@pytest.mark.parametrize("listening", [False, True])
def test_a_scheduler_that_does_not_answer(silent, listening, monkeypatch):
    port, address = silent
    if listening:
        port.listen()
    monkeypatch.setattr("crew.cli.runs.batch.cluster.CONNECT", 0.3)
    silence = say("cluster.no-answer", address=Verbatim(address), seconds=Verbatim("0.3"))
    assert refusal("--scheduler", address) == silence


def test_a_local_batch_does_not_load_dask():
    code = (
        "import sys; from crew.cli.main import main; status = main(['batch', '-', '-j', '2']);"
        "sys.exit(status or 'dask' in sys.modules or 'distributed' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], input=DEAL, text=True, check=True)


def test_unfit_workers(tmp_path):
    with running_cluster(tmp_path, workers=0) as cluster, cluster.client() as client:
        for prelude, fault, found in [
            (NO_CREW, "absent", ""),
            ("import crew; crew.__version__ = '0.1'", "version", "0.1"),
        ]:
            worker = cluster.add_worker(prelude)
            unfit, _ = refusal("--scheduler", cluster.address).argument("all")
            assert (unfit.argument("fault"), unfit.argument("found").text) == (fault, found)
            worker.kill()
            until(lambda: not client.nthreads())


def test_waiting_for_workers_and_then_losing_the_scheduler(tmp_path):
    with (
        running_cluster(tmp_path, workers=0) as cluster,
        start("batch", "-", "--scheduler", cluster.address, text=True) as process,
    ):
        try:
            process.stdin.write(DEAL)
            process.stdin.flush()
            address = Verbatim(cluster.address)
            waiting, lost = (say(f"cluster.{key}", address=address) for key in ("waiting", "lost"))
            assert process.stderr.readline() == f"{complaint(waiting)}\n"
            cluster.add_worker()
            assert '"winnable"' in process.stdout.readline()
            cluster.scheduler.kill()
            assert process.wait(60) == 2
            assert process.stderr.read() == f"{complaint(lost)}\n"
        finally:
            process.kill()

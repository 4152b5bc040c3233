"""A real Dask scheduler and its workers, as processes that listen on 127.0.0.1 only."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from support.command import ROOT, environment

# Without a dashboard there is still an HTTP server, by default on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
NO_CREW = "sys.modules['crew'] = None"


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = Path(folder), []

    def start_scheduler(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self._dask(NO_CREW, "scheduler", "--port", 0, "--scheduler-file", file)
        until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, prelude="pass"):
        """`prelude` is Python to run first. With no nanny, a killed worker stays dead."""
        return self._dask(prelude, "worker", self.address, "--nthreads", 1, "--no-nanny")

    def client(self):
        from distributed import Client

        return Client(self.address, set_as_default=False)

    def _dask(self, prelude, command, *args):
        code = f"import sys; {prelude}; from distributed.cli.dask_{command} import main; main()"
        with (self.folder / f"{command}-{len(self.processes)}.log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-c", code, *map(str, args), *LOOPBACK],
                env=environment(
                    PYTHONPATH=str(ROOT / "tests"), DASK_TEMPORARY_DIRECTORY=str(self.folder)
                ),
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process


@contextmanager
def running_cluster(folder, workers=2):
    cluster = Cluster(folder)
    try:
        cluster.start_scheduler()
        cluster.workers = [cluster.add_worker() for _ in range(workers)]
        if workers:
            with cluster.client() as client:
                client.wait_for_workers(workers, timeout=60)
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
        for process in cluster.processes:
            process.wait()


def signed(number):
    """Work that takes a moment and says which process did it."""
    time.sleep(0.002)
    return number, os.getpid()

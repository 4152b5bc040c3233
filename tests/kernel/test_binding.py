"""The kernel among Python's threads, signals and clocks."""

import signal
import subprocess
import sys
import threading

import pytest

import crew
from crew.solver.clock import Clock
from crew.solver.engines.search import Search
from crew.solver.problem import Question, compile_deal
from support.endless import endless_problem
from support.threads import refusals_during

pytestmark = pytest.mark.usefixtures("kernel")
FIRSTS = pytest.mark.parametrize("first", ["dive", "learner"])


def endless(first="dive"):
    search = Search(endless_problem(), first=first)
    search.ask(Question())
    return search


@FIRSTS
def test_the_time_limit_stops_a_search(first):
    search, clock = endless(first), Clock(0.1)
    assert search.run(clock) is None
    assert 0.1 <= clock.elapsed < 5
    assert search.nodes > 1000


@FIRSTS
def test_ctrl_c_stops_a_search_which_can_then_go_on(first):
    search, clock = endless(first), Clock(30)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            search.run(clock)
    finally:
        signal.signal(signal.SIGINT, before)
    assert clock.elapsed < 10
    nodes = search.nodes
    assert search.run(Clock(None), 5000) is None
    assert search.nodes >= nodes + 5000


@pytest.mark.long
def test_a_running_search_refuses_a_second_thread():
    search = endless()
    uses = {
        "nodes": lambda: search.nodes,
        "run": lambda: search.run(Clock(0)),
        "ask": lambda: search.ask(Question()),
    }
    refused = refusals_during(search.run, uses)
    assert refused == dict.fromkeys(uses, "the search is already running")
    assert search.nodes > 1000


def test_searches_in_threads_repeat_a_lone_search_node_for_node():
    def work():
        run = []
        for number in range(8):
            deal = crew.random_deal(players=3, seed=5, number=number, tasks=12, owners=True)
            search = Search(compile_deal(deal))
            search.ask(Question())
            run.append((search.run(Clock(None), 50_000), search.nodes))
        runs.append(run)

    runs = []
    work()
    threads = [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert runs == [runs[0]] * 4
    assert sum(nodes for _, nodes in runs[0]) > 50_000


# The exit lingers, so that the thread asks for the GIL while Python is being taken down.
DAEMON = """
import runpy, sys, threading, time
from pathlib import Path
from crew.solver.clock import Clock

sys.path.insert(0, str(Path(sys.argv[1]).parents[1]))
search, nodes = runpy.run_path(sys.argv[1])["endless"](), eval(sys.argv[2])

def work():
    while search.run(Clock(None), nodes) is None:
        pass

class Linger:
    def __del__(self, sleep=time.sleep, finalizing=sys.is_finalizing):
        sleep(0.2 * finalizing())

sys.modules["linger"] = Linger()
thread = threading.Thread(target=work, daemon=True)
thread.start()
time.sleep(0.1)
print(thread.is_alive())
"""


@pytest.mark.parametrize("nodes", [None, 20_000], ids=["within a run", "at the end of a run"])
@pytest.mark.long
def test_python_exits_cleanly_while_a_daemon_thread_searches(nodes):
    command = [sys.executable, "-c", DAEMON, __file__, str(nodes)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "True\n", "")

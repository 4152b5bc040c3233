"""Ctrl-C at awkward moments, and an exit during a search. Each script is a process of its own."""

import inspect
import signal
import subprocess
import sys
from textwrap import dedent

import pytest

import crew
from crew import submarine
from support.command import FRIDAY

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def python(tmp_path):
    def run(source, *args):
        (tmp_path / "script.py").write_text(dedent(source))
        done = subprocess.run(
            [sys.executable, "script.py", *map(str, args)],
            cwd=tmp_path,
            input="",
            capture_output=True,
            text=True,
            timeout=120,
            start_new_session=True,
            # A shell makes background jobs ignore SIGINT, and children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.long
def test_an_exit_while_a_daemon_thread_solves(python, engine):
    source = """
        import sys, threading, time
        import crew

        deal = crew.random_deal(
            players=3, game="deep-sea", difficulty=16, owners=True, seed=1, number=33
        )
        begun = threading.Event()

        def solve():
            while True:
                crew.solve(deal, engine=sys.argv[1], time_limit=0.1)
                begun.set()

        class Slow:  # the search ends while Python is shutting down
            def __del__(self, sleep=time.sleep):
                sleep(0.3)

        threading.Thread(target=solve, daemon=True).start()
        begun.wait()
        while sys.argv[1].endswith("sat") and threading.active_count() < 3:
            time.sleep(0.001)
        time.slow = Slow()
    """
    assert python(source, engine) == (0, "", "")


@pytest.mark.long
def test_an_exit_handler_can_solve_and_join_a_solving_thread(python):
    source = """
        import atexit, sys, threading

        @atexit.register
        def last():
            thread.join()
            print(crew.solve(deal, engine="sat").verdict, set(heard) - {"winnable"})

        import crew

        def solve():
            while True:
                heard.append(crew.solve(deal, engine="sat").verdict)
                begun.set()

        deal, heard, begun = crew.load(sys.argv[1]), [], threading.Event()
        thread = threading.Thread(target=solve, daemon=True)
        thread.start()
        begun.wait()
    """
    assert python(source, FRIDAY) == (0, "winnable set()\n", "")


@pytest.mark.parametrize("args", ["batch - --jobs 2", "survey --out out --jobs 2", "bench"])
@pytest.mark.long
def test_ctrl_c_while_a_worker_starts(python, tmp_path, args):
    (tmp_path / "sitecustomize.py").write_text(
        dedent("""
        import os, signal, sys

        if "--process-name" in sys.orig_argv:
            signal.raise_signal(signal.SIGINT)  # first here, or the parent might kill it in time
            if sys.orig_argv[sys.orig_argv.index("--process-name") + 1].endswith("-1"):
                os.killpg(0, signal.SIGINT)
        """)
    )
    source = """
        import os, sys
        from crew.cli.entry import run

        os.environ["PYTHONPATH"] = "."
        reader, writer = os.pipe()
        os.dup2(reader, 0)  # an input that waits
        sys.exit(run())
    """
    assert python(source, *args.split()) == (130, "", "")


@pytest.mark.long
def test_workers_need_no_guard_and_import_nothing_from_the_users_folder(python, tmp_path):
    (tmp_path / "deals").mkdir()
    (tmp_path / "deals" / "pickle.py").write_text("raise SystemExit")
    source = """
        import os, sys
        import crew

        os.chdir("deals")
        print(*(result.verdict for result in crew.solve_many([crew.load(sys.argv[1])], jobs=2)))
    """
    assert python(source, FRIDAY) == (0, "winnable\n", "")


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
@pytest.mark.long
def test_later_children_hear_ctrl_c(python, method):
    source = """
        import multiprocessing, signal, sys

        def report():
            heard = signal.getsignal(signal.SIGINT) is signal.default_int_handler
            print(signal.pthread_sigmask(signal.SIG_BLOCK, []), heard)

        if __name__ == "__main__":
            from crew.cli.runs.batch.pool import ordered_map

            multiprocessing.set_start_method(sys.argv[1])
            list(ordered_map(abs, [1], jobs=1))
            child = multiprocessing.Process(target=report)
            child.start()
            child.join()
    """
    assert python(source, method) == (0, "set() True\n", "")


@pytest.mark.parametrize("module", ["typer", "pysat"])
@pytest.mark.long(after=1)
def test_ctrl_c_during_an_import(python, module):
    source = """
        import signal, sys
        from crew.cli.entry import run

        class Finder:
            def find_spec(self, name, *_):
                if name == module:
                    try:
                        signal.raise_signal(signal.SIGINT)
                    except KeyboardInterrupt:
                        raise ImportError("as a compiled module reports it") from None

        module = sys.argv.pop(1)
        sys.meta_path.insert(0, Finder())
        sys.exit(run())
    """
    assert python(source, module, "solve", FRIDAY, "--engine", "sat") == (130, "", "")


def test_submarine_has_the_usual_time_limit():
    ours, usual = (inspect.signature(f).parameters for f in (submarine.solve, crew.solve))
    assert ours["time_limit"].default == usual["time_limit"].default == 30

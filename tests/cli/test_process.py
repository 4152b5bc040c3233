"""What only a real process shows: signals, pipes, encodings, terminals and imports."""

import json
import os
import re
import signal
import sys

import pytest

from crew.cli.output import worded
from crew.model.language.message import say
from support.command import FRIDAY, start

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")

DEAL = {"hands": [["R4"], ["P1"], ["P2"]], "tasks": [{"card": "P1", "owner": 0}]}
RECORD = json.dumps(DEAL).encode() + b"\n"


def ask(process):
    process.stdin.write(RECORD)
    process.stdin.flush()
    return json.loads(process.stdout.readline())["verdict"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_batch_answers_while_the_input_waits_and_stops_on_ctrl_c(jobs):
    # A shell makes background jobs ignore SIGINT, and children inherit that.
    def listen():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start("batch", "-", "--jobs", jobs, start_new_session=True, preexec_fn=listen) as process:
        assert [ask(process), ask(process)] == ["winnable"] * 2
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read() == b""


def test_workers_end_with_a_killed_parent():
    with start("batch", "-", "--jobs", 3) as process:
        ask(process)
        process.kill()
        # The pipes stay open for as long as any worker lives.
        assert process.communicate(timeout=60)[0] == b""


@pytest.mark.parametrize("args", ["solve -", "solve - --json", "batch - --jobs 2"])
@pytest.mark.long
def test_a_broken_pipe_is_quiet(args):
    reader, writer = os.pipe()
    os.close(reader)
    with start(*args.split(), stdout=writer) as process:
        os.close(writer)
        assert process.communicate(RECORD, timeout=60)[1] == b""
        assert process.returncode == 141


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.long
def test_a_name_that_the_output_cannot_encode(encoding):
    deal = json.dumps(DEAL | {"names": ["Ωmega", "민준", "Zoë"]}).encode()
    with start("solve", "-", env={"PYTHONIOENCODING": encoding}) as process:
        shown, errors = process.communicate(deal, timeout=60)
    assert (process.returncode, errors) == (0, b"")
    assert "\\u03a9mega" in shown.decode(encoding)


@pytest.mark.parametrize(
    ("args", "unwanted"),
    [
        (["solve", FRIDAY], ["ortools", "multiprocessing", "rich.progress"]),
        (["solve", FRIDAY, "--json"], ["rich.console", "crew.cli.report", "crew.cli.web"]),
        (["batch", "-"], ["ortools", "multiprocessing", "rich.console"]),
    ],
)
@pytest.mark.long
def test_a_run_imports_only_what_it_needs(args, unwanted):
    with start(*args, env={"PYTHONVERBOSE": "1"}) as process:
        log = process.communicate(RECORD, timeout=60)[1].decode()
    assert process.returncode == 0
    assert re.findall(r"import 'crew\.cli\.commands\.(\w+)'", log) == [args[0]]
    assert [name for name in unwanted if f"import '{name}'" in log] == []


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = os.openpty()
    with start("batch", "-", stderr=terminal) as process:
        os.close(terminal)
        ask(process)
        shown = b""
        while b"1/?" not in shown:
            shown += os.read(screen, 4096)
        assert process.communicate(timeout=60)[0] == b""
    os.close(screen)
    assert worded(say("progress.solving")).encode() in shown
    assert process.returncode == 0

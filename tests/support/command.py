"""Runs the `crew` command, in this process for speed or as a process of its own."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

from crew.cli.main import main
from crew.cli.runs.batch.pool import SLICE
from crew.model.language.render import speaking
from support.words import Listener

ROOT = Path(__file__).parents[2]
FRIDAY = str(ROOT / "fixtures" / "friday.crew")
CREW = [sys.executable, "-c", "import sys; from crew.cli.entry import run; sys.exit(run())"]
_TERMINAL_SETTINGS = ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE")


def environment(**changes):
    kept = {key: value for key, value in os.environ.items() if key not in _TERMINAL_SETTINGS}
    return {**kept, "COLUMNS": "100", "TERM": "xterm-256color", **changes}


def run(*args, stdin="", language=None, **env):
    """Its `said` has each message that reached a screen, at any depth, and `keys` their keys."""
    listener = Listener()
    args, out, err = list(map(str, args)), io.StringIO(), io.StringIO()
    with tempfile.TemporaryFile() as source:
        source.write(stdin.encode() if isinstance(stdin, str) else stdin)
        source.seek(0)
        with (
            mock.patch.dict(os.environ, environment(**env), clear=True),
            mock.patch("sys.stdin", source),
            mock.patch("sys.excepthook"),
            redirect_stdout(out),
            redirect_stderr(err),
            speaking(language or listener),
        ):
            status = main(args)
    done = subprocess.CompletedProcess(args, status, out.getvalue(), err.getvalue())
    done.said, done.keys = listener.heard, {message.key for message in listener.heard}
    return done


def start(*args, env=None, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    if os.name == "posix":  # a shell's background job ignores SIGINT, and children inherit that
        pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(
        [*CREW, *map(str, args)], env=environment(**env or {}), **(pipes | options)
    )


def dawdle(number):
    """Work that is sometimes slow. It is here because a worker must be able to import it."""
    if number % 1000 in (700, 701):
        time.sleep(SLICE)
    return number


def report_in(page):
    """The data of the page that --html wrote."""
    return json.loads(re.search(r'id="report" type="application/json">(.*)</script>', page)[1])

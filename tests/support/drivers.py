"""Firefox and WebKit as the system has them, which Playwright cannot drive.

Each is given as a function that takes a WebDriver command. Selenium would need geckodriver, which
Debian lacks, so Firefox is spoken to in its own protocol, Marionette.
"""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager

from support.browser import absent
from support.hosting import PATIENCE

SECONDS = PATIENCE / 1000
_CAPABILITIES = {"timeouts": {"script": PATIENCE}}


@contextmanager
def firefox(home):
    binary = _tool("firefox-esr", "firefox")
    # Without names, it reaches none of its maker's services.
    settings = 'user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);'
    (home / "user.js").write_text(settings)
    with _running(home, binary, "--headless", "--marionette", "--no-remote", "--profile", home):
        line = _connected(lambda: int((home / "MarionetteActivePort").read_text()))
        with line, line.makefile("rb") as replies:

            def receive():
                return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1), b":")))))

            def call(command, **parameters):
                text = json.dumps([0, 0, f"WebDriver:{command}", parameters])
                line.sendall(f"{len(text)}:{text}".encode())
                *_, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()  # its greeting
            call("NewSession", **_CAPABILITIES)
            yield call


@contextmanager
def webkit(home):
    tools = _tool("xvfb-run"), "-a", _tool("dbus-run-session"), _tool("WebKitWebDriver")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def post(path, body):
        with closing(http.client.HTTPConnection("127.0.0.1", port, 2 * SECONDS)) as line:
            line.request("POST", path, json.dumps(body))
            reply = line.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    with _running(home, *tools, f"--port={port}"):
        _connected(lambda: port).close()
        session = post("/session", {"capabilities": {"alwaysMatch": _CAPABILITIES}})["sessionId"]
        paths = {"Navigate": "url", "ExecuteScript": "execute/sync"}
        yield lambda command, **parameters: post(f"/session/{session}/{paths[command]}", parameters)


def _tool(*names):
    return next(filter(None, map(shutil.which, names)), None) or absent(f"there is no {names[0]}")


@contextmanager
def _running(home, *command):
    own = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    own |= {"HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=own, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _connected(port):
    """Waits for a program to name its port, and to listen there."""
    deadline = time.monotonic() + SECONDS
    while True:
        try:
            return socket.create_connection(("127.0.0.1", port()), 2 * SECONDS)
        except (OSError, ValueError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)

"""`crew app`: whom it answers, its limits, and how it ends."""

import http.client
import json
import os
import signal
import socket
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest

from crew.cli.app.hosts import server
from support import probe
from support.command import run
from support.hosting import crew_app

PID = "import os; result = os.getpid()"
ENDLESS = "import threading; threading.Event().wait()"


@pytest.fixture(scope="module")
def url():
    files = {"index.html": b"<p>", "app/main.js": b"main"}
    with server.serving(server.listen(0), files, probe.answer) as address:
        yield address


def send(url, body=None, path="/ask", **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
    usual = {"Origin": url.rstrip("/"), "Content-Type": "application/json"}
    headers = usual | {name.replace("_", "-"): value for name, value in headers.items()}
    stated = {name: value for name, value in headers.items() if value}
    connection.request("GET" if body is None else "POST", path, body, stated)
    return connection


def fetch(*args, **headers):
    with closing(send(*args, **headers)) as connection:
        response = connection.getresponse()
        assert not any(name.lower().startswith("access-control") for name in response.headers)
        return response.status, response.read().decode()


def ask(url, code):
    return fetch(url, json.dumps({"code": code}))


def test_it_serves_the_apps_files_and_no_others(url):
    assert url.startswith("http://127.0.0.1:")
    assert fetch(url, path="/") == (200, "<p>")
    assert fetch(url, path="/app/main.js?x") == (200, "main")
    assert fetch(url, path="/", Host=f"localhost:{urlsplit(url).port}")[0] == 200
    assert fetch(url, path="/", Host="crew.example")[0] == 403
    assert {fetch(url, path=path)[0] for path in ("/ask", "/app", "/../server.py")} == {404}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": None}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://crew.example"}, 403),
        ({"Origin": "http://crew.example", "Host": "crew.example"}, 403),
        ({"Content_Type": "text/plain"}, 415),
        ({"Content_Length": str(server.MOST_BYTES + 1)}, 413),
    ],
)
def test_it_answers_only_its_own_page(url, headers, status):
    assert fetch(url, "{}", **headers)[0] == status


def test_a_question_is_utf_8(url):
    assert ask(url, "result = 'Zoë'") == (200, json.dumps("Zoë"))
    assert fetch(url, b"\xff")[0] == 400


def test_the_worker_is_kept_until_a_question_takes_too_long(url, monkeypatch):
    first = ask(url, PID)
    assert first == ask(url, PID) != (200, str(os.getpid()))
    with monkeypatch.context() as patch:
        patch.setattr(server, "MOST_SECONDS", 0)
        assert ask(url, ENDLESS)[0] == 504
    assert first != ask(url, PID) == ask(url, PID)


def test_a_worker_that_dies_is_reported_and_replaced(url):
    status, message = ask(url, "import os; os._exit(1)")
    assert (status, "Try again" in message) == (500, True)
    assert ask(url, "result = 1") == (200, "1")


def test_the_worker_ends_when_the_asker_goes_away(url, monkeypatch):
    monkeypatch.setattr(server, "MOST_SECONDS", 3600)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        call = f"import socket; line = socket.create_connection({listener.getsockname()})"
        asker = send(url, json.dumps({"code": f"{call}; {ENDLESS}"}))
        with listener.accept()[0] as line:
            asker.close()
            line.settimeout(60)
            assert line.recv(1) == b""
    assert ask(url, "result = 1") == (200, "1")


def test_the_worker_for_advice_starts_on_need():
    before = set(psutil.Process().children())

    def workers():
        new = set(psutil.Process().children()) - before
        return {child.pid for child in new if "resource_tracker" not in str(child.cmdline())}

    with server.serving(server.listen(0), {}, probe.answer) as url:
        main = int(ask(url, PID)[1])
        assert workers() == {main}
        advice = int(fetch(url, json.dumps({"code": PID}), "/advise")[1])
        assert workers() - {main} == {advice}
    assert workers() == set()


@pytest.mark.skipif(os.name != "posix", reason="it sends signals to a process group")
@pytest.mark.parametrize("ctrl_c", [True, False])
@pytest.mark.long
def test_it_leaves_no_process_behind(ctrl_c):
    with crew_app(start_new_session=True) as (process, url):
        assert fetch(url, '{"ask": "ping"}') == (200, '{"answer":null}')
        assert 'name="crew-host" content="server"' in fetch(url, path="/")[1]
        if ctrl_c:
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        # The pipes close only when the children, which share them, have gone too.
        assert process.communicate(timeout=60) == (b"", b"")
        assert process.returncode == (130 if ctrl_c else -signal.SIGKILL)


def test_a_port_in_use_is_explained():
    with server.listen(0) as taken:
        done = run("app", "--port", taken.getsockname()[1])
    assert (done.returncode, done.stdout) == (2, "")
    assert done.keys == {"server.port-in-use"}

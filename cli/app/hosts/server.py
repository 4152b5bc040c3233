"""Serves the app to a browser on this machine."""

import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from waitress.server import create_server

from crew.cli.app.hosts.worker import TooSlow, Worker
from crew.model.formats.bga.download import MOST_LOG
from crew.model.language.choice import first_known
from crew.model.language.message import Message, Verbatim, say
from crew.model.language.render import ENGLISH, speaking, spoken

ADDRESS = "127.0.0.1"
MOST_BYTES = MOST_LOG * 3 // 2  # the largest file, in base64
MOST_SECONDS = 40  # a question limits itself to half of this

# The system's own table can be wrong, and a browser runs no module of the wrong type.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_HEADERS = (
    ("Cache-Control", "no-store"),
    ("Content-Security-Policy", "frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
)


class _Reply(NamedTuple):
    status: int
    body: bytes
    kind: str = "text/plain"


def _refusal(status: int, message: Message) -> _Reply:
    """The page shows `message` to the player."""
    return _Reply(status, spoken().text(message).encode())


class Application:
    """The app's files, and its questions at each worker's path, as a WSGI application."""

    def __init__(self, files: dict[str, bytes], workers: dict[str, Worker], port: int) -> None:
        self._files, self._workers = files, workers
        suffix = "" if port == 80 else f":{port}"
        self._hosts = (ADDRESS + suffix, "localhost" + suffix)
        self.url = f"http://{self._hosts[0]}/"

    def __call__(self, request: WSGIEnvironment, respond: StartResponse) -> list[bytes]:
        with speaking(first_known(request.get("HTTP_ACCEPT_LANGUAGE", "").split(",")) or ENGLISH):
            status, body, kind = self._reply(request)
        about = [("Content-Type", f"{kind}; charset=utf-8"), ("Content-Length", str(len(body)))]
        respond(f"{status} {HTTPStatus(status).phrase}", [*about, *_HEADERS])
        return [] if request["REQUEST_METHOD"] == "HEAD" else [body]

    def _reply(self, request: WSGIEnvironment) -> _Reply:
        # Another site can point a name of its own at this address.
        if request.get("HTTP_HOST") not in self._hosts:
            return _refusal(403, say("server.other-host", url=Verbatim(self.url)))
        method, name = request["REQUEST_METHOD"], request["PATH_INFO"][1:] or "index.html"
        if method == "POST" and name in self._workers:
            return self._answer(request, self._workers[name])
        if method in ("GET", "HEAD") and name in self._files:
            kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            return _Reply(200, self._files[name], kind)
        return _refusal(404, say("server.no-page", url=Verbatim(self.url)))

    def _answer(self, request: WSGIEnvironment, worker: Worker) -> _Reply:
        if request.get("HTTP_ORIGIN") != f"http://{request['HTTP_HOST']}":
            return _refusal(403, say("server.other-origin", url=Verbatim(self.url)))
        if request.get("CONTENT_TYPE", "").partition(";")[0].strip() != "application/json":
            return _refusal(415, say("server.not-json"))
        try:
            text = request["wsgi.input"].read().decode()
            answer = worker.ask(text, MOST_SECONDS, request["waitress.client_disconnected"])
        except UnicodeDecodeError:
            return _refusal(400, say("server.not-utf-8"))
        except TooSlow:
            return _refusal(504, say("server.too-slow"))
        except RuntimeError:  # the worker died, or the server is closing
            return _refusal(500, say("server.died"))
        return _Reply(200, answer.encode(), "application/json")


def listen(port: int) -> socket.socket:
    """Port 0 takes any that is free."""
    return socket.create_server((ADDRESS, port))


@contextmanager
def serving(
    listener: socket.socket, files: dict[str, bytes], answer: Callable[[str], str]
) -> Iterator[str]:
    """Gives the app's address. The workers end with the block, the server with the process."""
    # A page asks for many files at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with closing(Worker(answer)) as main, closing(Worker(answer, on_need=True)) as advice:
        application = Application(files, {"ask": main, "advise": advice}, listener.getsockname()[1])
        server = create_server(
            application,
            sockets=[listener],
            threads=8,
            max_request_body_size=MOST_BYTES,
            channel_request_lookahead=1,  # to notice an asker who has gone
        )
        # In the main thread it would swallow Ctrl-C, and then wait for the question under way.
        threading.Thread(target=server.run, daemon=True).start()
        yield application.url

"""Runs the app's two hosts: `crew app`, and a plain file server for the built site."""

import re
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from support.command import start

SUB_FOLDER = "/some/folder/"
# A page is controlled only once the whole site is on the device.
KEPT_OFFLINE = "navigator.serviceWorker.controller?.state === 'activated'"
PATIENCE = 120_000  # milliseconds for Python to start in a browser, on a busy machine


@contextmanager
def crew_app(**options):
    """The process and its address."""
    with start("app", "--port", 0, **options) as process:
        try:
            found = re.search(r"http://\S+", process.stdout.readline().decode())
            assert found, process.stderr.read().decode()
            yield process, found[0]
        finally:
            process.kill()


@contextmanager
def file_server(folder):
    """The address of `folder`, which is not the root."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            inside = path.startswith(SUB_FOLDER)
            return super().translate_path(path.removeprefix(SUB_FOLDER) if inside else "absent")

        def send_head(self):
            # Whole seconds cannot tell apart the versions that a test writes.
            del self.headers["If-Modified-Since"]
            return super().send_head()

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), lambda *args: Handler(*args, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_FOLDER}"
        finally:
            server.shutdown()


def until(page, condition):
    """`wait_for_function` takes a bare expression only where the page allows `eval`."""
    page.wait_for_function(f"() => {condition}", timeout=PATIENCE)

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from support.browser import chromium
from support.hosting import KEPT_OFFLINE, crew_app, file_server, until
from support.phone import PHONE, App, Phone


@pytest.fixture(scope="session")
def site():
    """The folder that `crew app --build` wrote."""
    if not os.environ.get("CREW_SITE"):
        pytest.skip("CREW_SITE does not name a built site")
    folder = Path(os.environ["CREW_SITE"]).resolve()
    assert (folder / "index.html").exists(), f"CREW_SITE: there is no site in {folder}"
    return folder


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def app(request):
    """The app on a phone. The pages are the same on every host, so few tests take `on_hosts`."""
    kind = getattr(request, "param", "server")
    folder = None if kind == "server" else request.getfixturevalue("site")
    phone = request.getfixturevalue("browser").new_context(**PHONE, reduced_motion="reduce")
    with phone as context, ExitStack() as host:
        if folder:
            url = host.enter_context(file_server(folder))
        else:
            _, url = host.enter_context(crew_app())
        if kind == "offline":
            with context.new_page() as page:
                page.goto(url)
                until(page, KEPT_OFFLINE)
                page.evaluate("localStorage.clear()")
                # Only the service worker's copy is to be left.
                context.new_cdp_session(page).send("Network.clearBrowserCache")
            host.close()
            context.set_offline(True)
        yield App(url, kind, context)


@pytest.fixture(scope="module")
def shared_phone(app):
    """One page for a module, since Python is slow to start in it."""
    with Phone(app) as phone:
        yield phone


@pytest.fixture
def phone(shared_phone):
    """At the home screen, without games. A console error or a request elsewhere fails the test."""
    shared_phone.start_afresh()
    yield shared_phone
    assert shared_phone.faults == []

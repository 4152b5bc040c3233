import os
import shutil

import pytest

import crew


@pytest.fixture(scope="module")
def browser():
    """One Chromium for all tests. CI sets CREW_REQUIRE_BROWSER."""
    absent = pytest.fail if os.environ.get("CREW_REQUIRE_BROWSER") else pytest.skip
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        absent("there is no chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        absent("playwright is not installed")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )
        yield chromium.new_context(offline=True, reduced_motion="reduce")
        chromium.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page from a file, and afterwards checks that it asked for nothing and ran clean."""
    page = browser.new_page()
    opened, requests, errors = [], [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))

    def visit(deal=None, answer=None, *, html=None, width=1280, height=800):
        file = tmp_path / f"{len(opened)}.html"
        file.write_text(html or crew.to_html(deal, answer or crew.solve(deal)), encoding="ascii")
        opened.append(file.as_uri())
        page.set_viewport_size({"width": width, "height": height})
        page.goto(opened[-1])
        return page

    yield visit
    page.close()
    assert ({url.split("#")[0] for url in requests}, errors) == (set(opened), [])

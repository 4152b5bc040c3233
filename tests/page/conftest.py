import pytest

import crew
from support.browser import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched.new_context(offline=True, reduced_motion="reduce")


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

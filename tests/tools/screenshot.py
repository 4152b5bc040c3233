"""Retakes page.png and app.png from the real pages: python tests/tools/screenshot.py

Needs the test extra, and crew and chromium on PATH.
"""

import re
import shutil
import subprocess
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import crew

IMAGES = Path(__file__).parents[2] / "docs" / "images"
FIXTURES = IMAGES.parents[1] / "fixtures"
FRAME = "width: 390px; margin: 8px; border: 7px solid #10131c; border-radius: 28px"


def phone_screens(page: Page, url: str) -> Iterator[bytes]:
    friday = crew.load(FIXTURES / "friday.crew")
    page.goto(url)
    page.get_by_role("button", name="Could we have won?").click()
    for seat, name in enumerate(friday.names, 1):
        page.get_by_label(f"Name of Player {seat}").fill(name)
    page.locator("a.big").click()
    for card in [card for hand in friday.hands for card in hand][:16]:
        page.locator(f"[data-tile={card}]").click()
    page.mouse.move(0, 0)
    yield page.screenshot()
    for name, shown in [("lost-game", ".replay"), ("mid-game", ".chart")]:
        page.goto(f"{url}#/")
        page.set_input_files("input[type=file]", FIXTURES / f"{name}.crew")
        page.wait_for_selector(shown)
        yield page.screenshot()


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
    )
    deal = crew.load(FIXTURES / "lost-game.crew")
    page = browser.new_page(viewport={"width": 1240, "height": 720}, reduced_motion="reduce")
    page.set_content(crew.to_html(deal, crew.review(deal)))
    page.screenshot(path=IMAGES / "page.png")

    phone = browser.new_page(viewport={"width": 390, "height": 790}, reduced_motion="reduce")
    with subprocess.Popen(["crew", "app", "--port", "0"], stdout=subprocess.PIPE, text=True) as app:
        try:
            screens = list(
                phone_screens(phone, re.findall(r"http://\S+", app.stdout.readline())[0])
            )
        finally:
            app.terminate()
    sources = (f"data:image/png;base64,{b64encode(screen).decode()}" for screen in screens)
    images = "".join(f'<img src="{source}" style="{FRAME}">' for source in sources)
    page.set_viewport_size({"width": 1300, "height": 840})
    page.set_content(f'<main style="display: inline-flex">{images}</main>')
    page.locator("main").screenshot(path=IMAGES / "app.png", omit_background=True)

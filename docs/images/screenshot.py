"""Retakes page.png from the real page of `crew review`: python docs/images/screenshot.py

Needs the test extra, and chromium on PATH.
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import crew

HERE = Path(__file__).parent

if __name__ == "__main__":
    deal = crew.load(HERE.parents[1] / "fixtures" / "lost-game.crew")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1240, "height": 720}, reduced_motion="reduce")
        page.set_content(crew.to_html(deal, crew.review(deal)))
        page.screenshot(path=HERE / "page.png")

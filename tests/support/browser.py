"""Chromium, and axe-core to run in it. CI sets CREW_REQUIRE_BROWSER."""

import os
import shutil
from contextlib import contextmanager
from functools import cache

import pytest

from crew.cli.app.site.pins import Pin, unpacked

AXE = Pin(
    "npm", "axe-core", "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
)


def absent(reason):
    (pytest.fail if os.environ.get("CREW_REQUIRE_BROWSER") else pytest.skip)(reason)


@contextmanager
def chromium():
    """Playwright allows one at a time, so a fixture must not hold it for longer than a module."""
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        absent("there is no chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        absent("playwright is not installed")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )
        yield launched
        launched.close()


@cache
def axe_source():
    """For `page.evaluate`, which a page's Content-Security-Policy does not stop."""
    if not shutil.which("npm"):
        absent("there is no npm on PATH")
    return unpacked(AXE, print)["axe.min.js"].decode()

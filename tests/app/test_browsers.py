"""Python starts in Firefox and WebKit, and again without the network. The rest use Chromium."""

import pytest

import crew
from crew.cli.app.api.games import game_of
from support.command import ROOT
from support.drivers import firefox, webkit
from support.hosting import KEPT_OFFLINE, file_server
from support.phone import fragment_of, named


def awaited(browser, expression):
    """Its value, once that is true."""
    script = f"""return new Promise((done) => {{
        setInterval(() => ({expression}) && done({expression}), 50);
    }})"""
    return browser("ExecuteScript", script=script, args=[])


def verdict(browser, url, name):
    """Only the example's answer is part of the site, so this one comes from Python."""
    deal = crew.parse((ROOT / f"fixtures/{name}.crew").read_text())
    browser("Navigate", url="about:blank")
    browser("Navigate", url=url + fragment_of(game_of(named(deal))))
    tones = awaited(browser, "document.querySelector('.replay h1:is(.good, .bad)')?.className")
    return "winnable" if "good" in tones.split() else "unwinnable"


@pytest.mark.hosts
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_python_answers_online_and_then_offline(site, launch, tmp_path):
    with launch(tmp_path) as browser:
        with file_server(site) as url:
            assert verdict(browser, url, "friday") == "winnable"
            assert awaited(browser, KEPT_OFFLINE)
        assert verdict(browser, url, "two-pinks") == "unwinnable"

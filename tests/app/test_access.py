"""The app for everybody: by keyboard, to a screen reader, and on the narrowest phone."""

from dataclasses import replace
from itertools import pairwise

import pytest

import crew
from crew.model.language.message import say
from crew.model.record import unnamed
from support.browser import axe_source
from support.phone import named, spoken_card, words
from support.tour import screens

pytestmark = pytest.mark.usefixtures("kernel")
# The two differ in nothing but their colours.
SCHEMES = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}
_FOCUSED = "document.activeElement.ariaLabel ?? document.activeElement.textContent"
_AXE = """async (only) => (await axe.run({ resultTypes: ["violations"], ...only })).violations
    .flatMap(({ id, nodes }) => nodes.map((at) => `${id}: ${at.target} ${at.failureSummary}`))"""
_TOO_WIDE = """[document.documentElement, document.querySelector("dialog")]
    .some((node) => node.scrollWidth > Math.min(320, node.clientWidth))"""


def press(phone, name, key="Enter"):
    """Tabs on to the control whose name starts so."""
    phone.rest()
    assert phone.page.evaluate("document.activeElement.localName") != "body", "the focus is lost"
    for _ in range(100):
        if phone.page.evaluate(_FOCUSED).startswith(words(name, aloud=True)):
            return phone.page.keyboard.press(key)
        phone.page.keyboard.press("Tab")
    pytest.fail(f"the keyboard does not reach {name}")


def press_cards(phone, cards):
    """From the deck's first card, by the arrow keys."""
    for here, card in pairwise(("P1", *cards)):
        down, right = "PBGYR".index(card[0]) - "PBGYR".index(here[0]), int(card[1]) - int(here[1])
        across = ["ArrowRight"] * right + ["ArrowLeft"] * -right
        along = ["ArrowDown"] * down + ["ArrowUp"] * -down
        for key in across + along if card[0] == "R" else along + across:
            phone.page.keyboard.press(key)
        phone.page.keyboard.press("Space")


def test_a_whole_entry_by_keyboard(phone):
    deal = named(crew.random_deal(mission=1, players=4, seed=2, owners=True))
    press(phone, say("app.home.aim", aim="solve"))
    press(phone, say("app.mission.name", player=unnamed(0)), "A")
    press(phone, "app.step.cards")
    press(phone, spoken_card("P1"), "Shift")
    press_cards(phone, [card for hand in deal.hands[:3] for card in hand])
    press(phone, "app.step.tasks")
    press(phone, spoken_card(deal.tasks[0].card))
    deal = replace(deal, names=("A", *deal.names[1:]))
    press(phone, deal.name(deal.commander))
    press(phone, "app.tasks.solve")
    assert phone.deal == deal
    assert phone.verdict == crew.solve(deal).verdict
    assert phone.page.evaluate("document.activeElement.localName") == "h1"
    phone.page.keyboard.press("Control+z")
    assert (phone.screen, phone.deal.tasks[0].owner) == ("tasks", None)


def test_a_sheet_gives_the_focus_back_to_a_screen_that_has_changed(phone):
    phone.open(replace(crew.load("fixtures/deep-sea.crew"), tasks=()), step="tasks")
    press(phone, "app.tasks.add")
    phone.page.keyboard.press("Tab")
    phone.page.keyboard.press("Enter")
    phone.rest()
    phone.page.keyboard.press("Escape")
    phone.page.wait_for_selector("[data-key=find]:focus")
    assert len(phone.deal.tasks) == 1


@pytest.mark.long
def test_every_screen_passes_axe_in_light_and_dark_and_fits_320_px(phone):
    page, found = phone.page, []
    page.set_viewport_size({"width": 320, "height": 553})
    page.evaluate(axe_source())
    for name in screens(phone):
        phone.rest()
        found += [f"{name}: scrolls sideways"] * page.evaluate(_TOO_WIDE)
        for scheme, rules in SCHEMES.items():
            page.emulate_media(color_scheme=scheme)
            found += [f"{name}, {scheme}: {fault}" for fault in page.evaluate(_AXE, rules)]
    assert not found, "\n".join(found)

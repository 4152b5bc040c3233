"""The app for everybody: by keyboard, to a screen reader, and on the narrowest phone."""

from dataclasses import replace
from itertools import pairwise

import pytest

import crew
from support.browser import axe_source
from support.phone import named, spoken

pytestmark = [
    pytest.mark.usefixtures("kernel"),
    pytest.mark.parametrize("app", ["server"], indirect=True),  # the pages are the same
]
LOST = crew.load("fixtures/lost-game.crew")
# The two differ in nothing but their colours.
SCHEMES = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}
_FOCUSED = "document.activeElement.ariaLabel ?? document.activeElement.textContent"
_AXE = """async (only) => (await axe.run({ resultTypes: ["violations"], ...only })).violations
    .flatMap(({ id, nodes }) => nodes.map((at) => `${id}: ${at.target} ${at.failureSummary}`))"""
_TOO_WIDE = """[document.documentElement, document.querySelector("dialog")]
    .some((node) => node.scrollWidth > Math.min(320, node.clientWidth))"""
# A change that wants the page drawn anew, and events that come before any timer can run.
_UNDO_AMID = """(events) => {
    dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
    for (const [type, key] of events.map((event) => event.split(":")))
        dispatchEvent(new KeyboardEvent(type, { key }));
    return new Promise((done) => setTimeout(done));
}"""


def press(phone, name, key="Enter"):
    """Tabs on to the control whose name starts so."""
    phone.rest()
    assert phone.page.evaluate("document.activeElement.localName") != "body", "the focus is lost"
    for _ in range(100):
        if phone.page.evaluate(_FOCUSED).startswith(name):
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
    press(phone, "Could we have won?")
    press(phone, "Name of Player 1", "A")
    press(phone, "Cards")
    press(phone, "pink 1", "Shift")
    press_cards(phone, [card for hand in deal.hands[:3] for card in hand])
    press(phone, "Tasks")
    press(phone, spoken(deal.tasks[0].card))
    deal = replace(deal, names=("A", *deal.names[1:]))
    press(phone, deal.name(deal.commander))
    press(phone, "Can it be won?")
    assert phone.deal == deal
    assert phone.page.evaluate(_FOCUSED).startswith(crew.solve(deal).verdict.title())
    phone.page.keyboard.press("Control+z")
    assert phone.deal.tasks[0].owner is None


@pytest.mark.parametrize(
    "events",
    [["keyup:ArrowRight"], ["keyup: ", "keydown: "], ["pointerup", "pointerdown"]],
    ids=["another key", "the press before", "the tap before"],
)
def test_a_press_is_not_lost_to_the_release_of_an_earlier_one(phone, events):
    phone.begin("solve")
    phone.onward()
    phone.cards("P1")
    phone.rest()
    phone.page.focus("[data-tile=P2]")
    phone.page.keyboard.down("Space")
    phone.page.evaluate(_UNDO_AMID, events)
    phone.page.keyboard.up("Space")
    assert [card for card in phone.game["deal"]["hands"][0] if card != "?"] == ["P2"]


def test_a_sheet_gives_the_focus_back_to_a_screen_that_has_changed(phone):
    phone.open(replace(crew.load("fixtures/deep-sea.crew"), tasks=()), step="Tasks")
    press(phone, "Add a task card")
    phone.page.keyboard.press("Tab")
    phone.page.keyboard.press("Enter")
    phone.rest()
    phone.page.keyboard.press("Escape")
    phone.page.wait_for_selector("[data-key=find]:focus")
    assert len(phone.deal.tasks) == 1


def tour(phone):
    """Stops at every screen and sheet, and gives its name."""
    yield "first visit"
    phone.begin("solve")
    phone.tap(2, "Players")
    phone.tap(46, "Mission")
    yield "mission"
    phone.onward()
    phone.cards("P1")
    yield "cards"
    phone.step("Answer")
    yield "no answer yet"
    long = replace(LOST, names=("Wolfeschlegelsteinhausenbergerdorff", *LOST.names[1:]))
    phone.open(long)
    yield "review"
    phone.tap("Try another card")
    phone.page.wait_for_selector(".tray")
    yield "another card"
    phone.tap("Share")
    phone.page.wait_for_selector("dialog[open]")
    yield "share"
    phone.tap("Close")
    phone.step("Tasks")
    phone.tap("To the left")
    phone.tap(f"Remove {spoken('Y7')}")
    yield "tasks to pick"
    phone.tap("Undo")
    yield "tasks"
    phone.tap("Token on green 8: >")
    yield "token"
    phone.open(crew.load("fixtures/two-pinks.crew"))
    yield "reason"
    phone.tap("Who takes what")
    yield "who takes what"
    phone.open(crew.load("fixtures/deep-sea.crew"), step="Tasks")
    yield "Deep Sea's tasks"
    phone.tap("Add a task card")
    phone.page.keyboard.type("pink 3")
    yield "search"
    phone.open(crew.load("fixtures/mid-game.crew"))
    yield "advice"
    phone.open(crew.load("fixtures/half-remembered.crew").before(4), "review", "Tricks")
    yield "tricks"
    phone.tap("Only the pile")
    phone.cards("Y7")
    yield "pile"
    phone.tap("Close")
    phone.tap("Show a card")
    yield "who shows"
    phone.tap("Omar", "Player")
    yield "card shown"
    phone.go("#/absent/cards")
    yield "games, and a message"


def test_every_screen_passes_axe_in_light_and_dark_and_fits_320_px(phone):
    page, found = phone.page, []
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate(axe_source())
    for name in tour(phone):
        phone.rest()
        found += [f"{name}: scrolls sideways"] * page.evaluate(_TOO_WIDE)
        for scheme, rules in SCHEMES.items():
            page.emulate_media(color_scheme=scheme)
            found += [f"{name}, {scheme}: {fault}" for fault in page.evaluate(_AXE, rules)]
    assert not found, "\n".join(found)

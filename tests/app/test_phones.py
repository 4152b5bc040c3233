"""Small phones, on their side too, and browsers that are old or ask questions."""

from dataclasses import replace

import pytest

import crew
from crew.model.hidden.view import view_of
from crew.model.language.message import say
from support.phone import PHONE, Phone, words
from support.tour import LONG_NAMES, fixture

pytestmark = [pytest.mark.usefixtures("kernel"), pytest.mark.long]
_PLACES = """(nodes) => nodes.map((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    const inside = x >= 0 && y >= 0 && x + width <= innerWidth && y + height <= innerHeight;
    const free = node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return inside && free && [x, y, width, height].map(Math.round);
})"""


@pytest.fixture
def resize(phone):
    yield lambda width, height: phone.page.set_viewport_size({"width": width, "height": height})
    phone.page.set_viewport_size(PHONE["viewport"])


def places(phone, selector):
    """Where they are. Each must be in sight, and free to tap."""
    phone.rest()
    found = phone.page.locator(selector).evaluate_all(_PLACES)
    assert found
    assert all(found), selector
    return found


@pytest.mark.parametrize("size", [(320, 553), (375, 553), (568, 320), (844, 340)], ids=str)
def test_the_cards_to_tap_are_in_reach_and_stay_in_one_place(phone, resize, size):
    resize(*size)
    deal = replace(crew.random_deal(mission=9, players=5, seed=2, owners=True), names=LONG_NAMES)
    line = [card for trick in crew.solve(deal).line for card in trick][:6]
    for aim, seen in (("advise", view_of(deal, 0)), ("review", deal), ("puzzle", deal)):
        phone.open(seen, aim, "play")
        still = ".dock .tools button, " + (".held" if aim == "puzzle" else ".tile")
        first = places(phone, still)
        for card in line:
            places(phone, ".tile, h1")
            phone.cards(card)
            assert places(phone, still) == first
    phone.open(deal, step="cards")
    first = places(phone, ".tile")
    phone.cards(deal.hands[4][0], deal.hands[0][0])
    assert places(phone, ".tile") == first


def test_the_steps_of_an_answer_and_the_advice_on_ten_tasks_are_in_sight(phone, resize):
    resize(360, 640)
    deal = replace(crew.random_deal(mission=47, players=5, seed=2), names=LONG_NAMES)
    phone.open(deal)
    assert len(places(phone, ".controls button")) == 4
    phone.open(view_of(deal, deal.commander), "advise")
    assert len(places(phone, ".help button")) == 1


def test_no_name_is_broken_in_who_takes_what(phone, resize):
    resize(320, 553)
    deal = crew.random_deal(game="deep-sea", mission=18, players=5, seed=3)
    phone.open(replace(deal, names=LONG_NAMES))
    phone.tap("door.view.owners")
    phone.rest()
    script = """(names) => names.map((name) => {
        const range = document.createRange();
        range.selectNodeContents(name);
        return range.getClientRects().length;
    })"""
    assert phone.page.locator(".owners thead bdi").evaluate_all(script) == [1] * 5


def test_the_names_come_before_the_way_on_and_a_token_is_a_full_button(phone):
    phone.begin("solve")
    phone.tap(2, "app.mission.players")
    dummy = words(say("app.mission.dummy-after", dummy=say("name.jarvis")))
    assert len(places(phone, f'.names input, [aria-label="{dummy}"] button')) == 4
    phone.open(fixture("lost-game"), step="tasks")
    assert all(min(width, height) >= 44 for _, _, width, height in places(phone, ".token-pick"))


def test_no_card_lies_under_a_notch(app):
    with Phone(app) as phone:
        phone.page.set_viewport_size({"width": 844, "height": 390})
        insets = {"insets": {"left": 47, "right": 47, "bottom": 21}}
        app.context.new_cdp_session(phone.page).send("Emulation.setSafeAreaInsetsOverride", insets)
        for step in ("cards", "play"):
            phone.open(fixture("lost-game").before(2), step=step)
            for x, y, width, height in places(phone, ".tile, .dock button"):
                assert (x + width <= 844 - 47, y + height <= 390 - 21) == (True, True)


def test_no_permission_is_asked_for_until_all_games_are_saved(app):
    with Phone(app, "navigator.storage.persist = () => { window.asked = true }") as phone:
        phone.tap("app.home.example")
        assert phone.verdict == "unwinnable"
        assert not phone.page.evaluate("window.asked")
        phone.go("#/")
        phone.tap("app.home.save-all")
        assert phone.page.evaluate("window.asked")


@pytest.mark.parametrize("lack", ["delete window.CompressionStream", "CSS.supports = () => false"])
def test_a_browser_that_is_too_old_is_told_so(app, lack):
    with app.context.new_page() as page:
        page.add_init_script(lack)
        page.goto(app.url)
        assert page.inner_text("main").strip() == words("app.too-old")

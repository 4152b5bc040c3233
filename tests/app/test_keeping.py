"""Nothing is lost: games on the device, links, files, and what happens when something fails."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import crew
from crew.cli.app.api.games import VERSION, game_of
from crew.model.language.message import Verbatim, say
from support.phone import Phone, fragment_of

pytestmark = pytest.mark.usefixtures("kernel")
only_server = pytest.mark.parametrize("app", ["server"], indirect=True)
FROZEN = Path("fixtures/app-v1")
FRIDAY, LOST = crew.load("fixtures/friday.crew"), crew.load("fixtures/lost-game.crew")


def store(phone, text):
    phone.page.evaluate("(text) => localStorage.setItem('crew:game:kept', text)", text)
    phone.go("#/")


def test_a_game_and_its_step_outlast_a_reload_and_a_closed_tab(phone, app):
    with Phone(app) as tab:
        tab.open(crew.load("fixtures/two-pinks.crew"))
        tab.touch(tab.page.locator(".rescues button").first)
        tab.tap(say("page.move", to="next-trick"))
        shown = tab.text("#replay")
        tab.reload()
        assert tab.text("#replay") == shown
    phone.touch(phone.page.locator(".games a"))
    assert phone.text("#replay") == shown
    assert phone.says("h1", "door.rescue.won")


def test_a_deleted_game_can_be_brought_back(phone):
    phone.open(FRIDAY)
    phone.tap("app.all-games", role="link")
    phone.touch(phone.page.locator(".games button"))
    assert phone.all(".games a", "href") == []
    phone.tap("app.undo")
    phone.touch(phone.page.locator(".games a"))
    assert phone.deal == FRIDAY


def test_a_saved_game_of_version_1_opens_at_its_step(phone):
    store(phone, (FROZEN / "saved.json").read_text())
    phone.touch(phone.page.locator(".games a"))
    assert phone.deal == LOST
    assert sorted(phone.all(".trick .card", "data-card")) == sorted(LOST.played[4:6])


def test_a_link_of_version_1_opens(phone):
    phone.go((FROZEN / "link.txt").read_text().strip())
    assert (phone.screen, phone.deal) == ("answer", crew.load("fixtures/half-remembered.crew"))


def test_a_link_holds_a_whole_game(phone):
    phone.open(FRIDAY, step="tasks")
    phone.give("P8", "Omar")
    game = phone.game
    phone.tap("app.share.button")
    link = phone.control("app.share.link", role="textbox").input_value()
    assert link.startswith(phone.app.url + "#")
    phone.start_afresh()
    phone.go(link.removeprefix(phone.app.url) + ").")  # as a message may end it
    assert phone.game == game


def test_a_damaged_link_says_what_to_do(phone):
    game = game_of(FRIDAY)
    broken = [
        {"hands": 3},
        {"mission": {}},
        {"names": ["A"]},
        {"tasks": [None]},
        {"x": "0" * 10**6},
    ]
    links = [fragment_of(game | {"deal": game["deal"] | change}) for change in broken]
    for link in (fragment_of(game)[:-20], "#game=", "#game=%", fragment_of([]), *links):
        phone.start_afresh()
        phone.go(link)
        assert phone.says("#toast", "app.saved.not-whole")
        assert (phone.screen, phone.page.evaluate("localStorage.length")) == ("home", 0)


def test_a_link_to_a_game_that_cannot_be_has_a_way_on(phone):
    game = game_of(LOST)
    game["deal"]["played"].reverse()
    phone.go(fragment_of(game))
    assert phone.says(".notice", say("app.impossible.game", fault=()))
    phone.tap("app.impossible.clear")
    assert phone.verdict == "winnable"


def test_a_game_of_a_newer_version_is_left_as_it_is(phone):
    game = game_of(FRIDAY) | {"version": VERSION + 1}
    store(phone, text := json.dumps({"game": game}))
    assert phone.says(".games", "app.home.unreadable")
    for fragment in ("#/kept/cards", fragment_of(game)):
        phone.go(fragment)
        assert phone.says("#toast", "app.saved.too-new")
    assert phone.page.evaluate("({ ...localStorage })") == {"crew:game:kept": text}


@pytest.mark.parametrize(
    "text",
    [
        Path("fixtures/deep-sea.crew").read_text(),
        "deck: partial\nAda: P1 P3\nBen: P5 B1\nCy: P9 R4\nobjective: Ben wins no trick\n",
    ],
    ids=["deep-sea", "house-rule"],
)
def test_a_file_goes_in_and_out(phone, text):
    deal = crew.parse(text)
    phone.open_file(text)
    phone.step("tasks")
    phone.onward()
    assert phone.verdict == crew.solve(deal).verdict
    phone.tap("app.share.button")
    with phone.page.expect_download() as download:
        phone.tap("app.share.save")
    assert download.value.suggested_filename.endswith(".crew")
    assert crew.load(download.value.path()) == deal


def test_a_file_from_a_korean_windows_keeps_its_names(phone):
    deal = replace(LOST, names=("미라", "준호", "태희", "오마"))
    phone.open_file(crew.to_text(deal), encoding="cp949")
    phone.rest()
    assert phone.deal == deal


def test_a_bad_file_is_named_with_its_line(phone):
    phone.open_file(text := "A: P1 X9\nB: P2 P3\nC: P4 R4", "<b>.crew")
    with pytest.raises(crew.DealError) as refused:
        crew.parse(text)
    assert refused.value.line == 1
    said = say("app.home.bad-file", file=Verbatim("<b>.crew"), fault=refused.value.said)
    assert phone.says("#toast", said)


def test_names_are_only_ever_text(phone):
    names = ("<img src=x onerror=alert(1)>", "B2", "\u202eא $& (.*", "__proto__")
    phone.open(LOST, step="mission")
    for seat, name in enumerate(names):
        phone.name_field(seat).fill(name)
    assert phone.deal == replace(LOST, names=names)
    for step in ("cards", "tasks", "play", "answer"):
        phone.step(step)
        phone.rest()
        assert {*names} <= {*phone.page.locator("bdi").all_text_contents()}
        assert phone.page.locator("img, bdi *").count() == 0


@only_server
@pytest.mark.long
def test_two_tabs_share_a_game(phone, app):
    phone.open(FRIDAY, step="tasks")
    with Phone(app) as other:
        other.touch(other.page.locator(".games a"))
        other.give("P8", "Omar")
        other.rest()
    pressed = phone.page.get_by_role("button", name="Omar", pressed=True)
    pressed.wait_for()
    phone.give("B3", "Mira")
    assert [task.owner for task in phone.deal.tasks] == [2, 1, 3, 0]


@only_server
@pytest.mark.parametrize(
    "script",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('') } })",
    ],
    ids=["full", "forbidden"],
)
@pytest.mark.long
def test_the_app_works_without_storage_and_says_so(app, script):
    with Phone(app, script) as phone:
        phone.open(FRIDAY, step="tasks")
        assert phone.says("#toast", "app.saved.not-stored")
        phone.give("P8", "Omar")
        assert phone.text("#toast") == ""  # not at every tap
        phone.onward()
        assert phone.verdict == "winnable"


@only_server
@pytest.mark.long
def test_a_solver_that_has_gone_can_be_tried_again(phone):
    deal = replace(FRIDAY, names=("Gone", *FRIDAY.names[1:]))  # of which no answer is kept
    for text in ('"state"', '"verdict"'):

        def route(asked, _, text=text):
            (asked.abort if text in asked.request.post_data else asked.continue_)()

        phone.page.route("**/ask", route)
        phone.open(deal) if text == '"state"' else phone.tap("app.try-again")
        assert phone.says(".notice", "app.host.server")
        phone.page.unroute("**/ask")
    phone.tap("app.try-again")
    assert phone.verdict == "winnable"
    phone.faults[:] = [fault for fault in phone.faults if "ERR_FAILED" not in fault]

"""Nothing is lost: games on the device, links, files, and what happens when something fails."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

import crew
from crew.cli.app.api.games import deal_of, game_of
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from crew.model.language.message import Verbatim, say
from support.hosting import KEPT_OFFLINE, file_server, until
from support.phone import PHONE, App, Phone, fragment_of, named, on_hosts, task_of, words
from support.whole_games import PAGES, deals_to_the_end, half_remembered, opening

pytestmark = [pytest.mark.usefixtures("kernel"), pytest.mark.long]
LATER = 3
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
    phone.offer()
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


def test_every_kind_of_game_of_version_1_opens_whole(phone):
    """`game_of` writes version 1."""
    deals = [crew.load(path) for path in sorted(Path("fixtures").glob("*.crew"))]
    for number, page in enumerate(PAGES[::2]):
        rng = random.Random(number)
        *_, last = deals_to_the_end(rng, game := opening(rng, page, 2 + number % 4), skill=0)
        deals += [game.to_deal().before(0), half_remembered(rng, last), view_of(last, 0)]
    script = """async (games) => {
        const [{ gameFrom }, { statedOf }] = await Promise.all(
            ["versions", "stated"].map((name) => import(`./app/ui/${name}.js`)));
        return games.map((game) => statedOf(gameFrom(JSON.parse(JSON.stringify(gameFrom(game))))));
    }"""
    games = [game_of(named(deal)) for deal in deals]
    for game, stated in zip(games, phone.page.evaluate(script, games), strict=True):
        assert stated, game
        found, wanted = deal_of(stated), crew.parse(json.dumps(game["deal"]))
        # A last hand fills itself.
        assert (
            found == wanted or knowledge_of(found).whole == knowledge_of(wanted).whole is not None
        )


def test_a_half_entered_game_of_version_1_goes_on_where_it_was(phone):
    game = game_of(deal := named(crew.load("fixtures/slips/jarvis-10.crew")))
    tops = [*deal.covers][:2]
    game["deal"] |= {
        "hands": [list(deal.hands[0]), ["?"] * 13, [*tops, *"?" * 12]],
        "covers": dict.fromkeys(tops, "?"),
        "tasks": [],
    }
    phone.go(fragment_of(game))
    phone.cards(*[*deal.covers][2:], *deal.covers.values())
    phone.onward()
    phone.cards(*(task.card for task in deal.tasks))
    assert phone.deal == replace(deal, tasks=[replace(task, owner=None) for task in deal.tasks])


def test_a_saved_game_of_version_2_opens(phone):
    store(phone, Path("fixtures/app-v2/saved.json").read_text())
    phone.touch(phone.page.locator(".games a"))
    assert phone.deal == crew.load("fixtures/half-remembered.crew")


@on_hosts("site")
def test_a_link_holds_a_whole_game(phone):
    phone.open(FRIDAY, step="tasks")
    phone.give("P8", "Omar")
    phone.tap(say("app.tasks.remove", task=task_of("Y4")))
    game = phone.game
    phone.tap("app.share.button")
    assert phone.says("dialog", say("app.share.note", here=phone.app.kind == "server"))
    link = phone.control("app.share.link", role="textbox").input_value()
    assert link.startswith(phone.app.url + "#")
    phone.start_afresh()
    phone.go(link.removeprefix(phone.app.url) + ").")  # as a message may end it
    assert (phone.screen, phone.game) == ("tasks", game)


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
    phone.tap(say("app.go-to", screen="play"), role="link")
    phone.tap("app.impossible.drop")
    phone.step("answer")
    assert phone.verdict == "winnable"


def test_a_game_of_a_newer_version_is_left_as_it_is(phone):
    game = game_of(FRIDAY) | {"version": LATER}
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


@on_hosts("site")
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


@pytest.mark.parametrize(
    "script",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('') } })",
    ],
    ids=["full", "forbidden"],
)
def test_the_app_works_without_storage_and_says_so(app, script):
    with Phone(app, script) as phone:
        phone.open(FRIDAY, step="tasks")
        assert phone.says("#toast", "app.saved.not-stored")
        phone.give("P8", "Omar")
        assert phone.text("#toast") == ""  # not at every tap
        phone.onward()
        assert phone.verdict == "winnable"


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


def test_a_fault_in_the_program_is_reported_as_one(phone):
    phone.page.route("**/ask", lambda asked: asked.fulfill(json={"answer": {"views": 1}}))
    phone.open(replace(FRIDAY, names=("Bug", *FRIDAY.names[1:])))
    phone.page.unroute("**/ask")
    details = phone.text(".notice code")
    assert details.startswith("TypeError")
    assert phone.says(".notice", say("app.trouble.bug", details=Verbatim(details)))
    phone.faults[:] = [fault for fault in phone.faults if "TypeError" not in fault]


@pytest.mark.hosts
def test_the_site_says_whether_it_is_ready_to_work_offline(site, browser):
    hold = """const { register } = ServiceWorkerContainer.prototype;
    ServiceWorkerContainer.prototype.register = function (...all) {
        return new Promise((go) => { window.go = go }).then(() => register.apply(this, all));
    }"""
    with file_server(site) as url, browser.new_context(**PHONE) as context:
        phone = Phone(App(url, "site", context), hold)
        phone.begin("solve")
        phone.onward()
        assert phone.says("#offline", say("app.offline", state="unready"))
        until(phone.page, "window.go")
        phone.page.evaluate("go()")
        phone.page.get_by_text(words(say("app.offline", state="ready"))).wait_for()
        assert phone.page.evaluate(KEPT_OFFLINE)

"""The app in a player's hand. A control or a text is named by its message, or by its key."""

import json
import zlib
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pytest

import crew
from crew.cli.app.api.games import deal_of, game_of
from crew.model.language.message import say
from crew.model.language.render import Sentence, spoken
from crew.model.missions.editions import DEFAULT
from crew.model.missions.task_cards import task_name
from crew.model.record import unnamed
from support.hosting import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
SERVER_PATIENCE = 20_000  # milliseconds
# Holds back the questions that contain `gate.words`, on their way to either host.
_GATE = """{
    window.gate = { words: null, held: [] };
    const hold = () => new Promise((go) => gate.held.push(go));
    const pass = (text, send) =>
        gate.words && text?.includes(gate.words) ? hold().then(send) : send();
    const [{ fetch }, { postMessage }] = [window, Worker.prototype];
    window.fetch = (url, options) => pass(options?.body, () => fetch(url, options));
    Worker.prototype.postMessage = function (data) {
        pass(data.text, () => postMessage.call(this, data));
    };
}"""
# A test taps faster than a finger. The app is told that each tap comes `pace` ms after the last.
_PACE = """{
    let clock = 0;
    window.pace = 1000;
    const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: (clock += pace) });
    addEventListener("click", stamp, true);
}"""
_SAVED = """async () => {
    const [{ load }, { statedOf }] = await Promise.all(
        ["saved", "stated"].map((name) => import(`./app/ui/${name}.js`)));
    const saved = load(location.hash.split("/")[1]);
    return { ...saved, stated: statedOf(saved.game) };
}"""
_AT_REST = """() =>
    document.body.dataset.screen === (location.hash.split("/").slice(1, 3).at(-1) || "home")
    && !location.hash.startsWith("#game=")
    && !document.querySelector("#screen[aria-busy=true], .busy")"""


def on_hosts(*kinds):
    """Runs a test on the server, and on the built site in these ways."""
    built = [pytest.param(kind, marks=pytest.mark.hosts) for kind in kinds]
    server = pytest.param("server", marks=pytest.mark.long)
    return pytest.mark.parametrize("app", [server, *built], indirect=True)


class App(NamedTuple):
    url: str
    kind: str  # "server", "site" or "offline"
    context: Any  # a module's tests share it, and so its localStorage


def spoken_card(card):
    return say("page.card", suit=DEFAULT.suit(card[0]), rank=int(card[1]))


def task_of(card):
    return task_name(crew.Task(card))


def words(said, aloud=False):
    """A message, or the key of one, as the page has it. A name or a number is as it is."""
    if isinstance(said, str) and "." in said and not isinstance(said, Sentence):
        said = say(said)
    return "".join(
        words(spoken_card(text)) if aloud and kind == "card" else text
        for kind, text in spoken().spans(said)
    )


def named(deal):
    """As the app keeps it."""
    return replace(deal, names=tuple(words(deal.player(s)) for s in range(deal.seats)), id=None)


def fragment_of(game):
    packed = urlsafe_b64encode(zlib.compress(json.dumps(game).encode()))
    return "#game=" + packed.decode().rstrip("=")


class Phone:
    """One tab. Whatever reads the page first waits for the app to come to rest."""

    def __init__(self, app, script=""):
        self.app, self.faults, self.taps = app, [], 0
        page = self.page = app.context.new_page()
        page.set_default_timeout(SERVER_PATIENCE if app.kind == "server" else PATIENCE)
        page.add_init_script(_GATE + _PACE + script)
        own = app.url, "blob:"
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(own) or self.faults.append(sent.url))
        page.goto(app.url)
        self.rest()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.close()
        assert self.faults == []

    def rest(self):
        # A tap has been drawn once a timer has run.
        if not self.page.evaluate(f"new Promise((done) => setTimeout(done)).then({_AT_REST})"):
            self.page.wait_for_function(_AT_REST)

    def go(self, fragment):
        self.page.evaluate(
            """(hash) => new Promise((done) => {
                history.replaceState(null, "", "#elsewhere");
                addEventListener("hashchange", done, { once: true });
                location.hash = hash;
            })""",
            fragment,
        )
        self.rest()

    def start_afresh(self):
        self.faults.clear()
        self.page.evaluate("localStorage.clear(), document.querySelector('#toast .icon')?.click()")
        self.go("#/")

    def reload(self):
        self.page.reload()
        self.rest()

    @contextmanager
    def holding(self, text):
        """Holds back a question with this text, and the later ones of its lane."""
        self.page.evaluate("(words) => { gate.words = words }", text)
        try:
            yield
        finally:
            self.page.evaluate("gate.words = null, gate.held.splice(0).forEach((go) => go())")

    def control(self, name, group=None, role="button"):
        within = self.control(group, role="group") if group else self.page
        seen, heard = (words(name, aloud) for aloud in (False, True))
        return within.get_by_role(role, name=seen, exact=True).or_(
            within.get_by_role(role, name=heard, exact=True)
        )

    def name_field(self, seat):
        return self.control(say("app.mission.name", player=unnamed(seat)), role="textbox")

    def touch(self, locator):
        self.taps += 1
        locator.tap()

    def tap(self, name, group=None, role="button"):
        self.touch(self.control(name, group, role))

    def twice(self, locator, pause=200):
        """A double tap, whose second half lands on whatever is there by then."""
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        for pace in (1000, pause):
            self.page.evaluate("(ms) => { pace = ms }", pace)
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.rest()
        self.page.evaluate("pace = 1000")

    def tile(self, card):
        """In the open sheet, if there is one."""
        within = "dialog" if self.page.locator("dialog[open]").count() else "#screen"
        return self.page.locator(f"{within} [data-tile={card}]")

    def cards(self, *cards):
        for card in cards:
            self.touch(self.tile(card))

    def hand(self, number):
        self.touch(self.page.locator(".hand-row").nth(number))

    def step(self, screen):
        self.touch(self.page.locator("#bar").get_by_role("link", name=words(f"app.step.{screen}")))

    def onward(self):
        self.touch(self.page.locator(".dock a.big"))

    def begin(self, aim):
        self.touch(self.page.get_by_role("button", name=words(say("app.home.aim", aim=aim))))

    def give(self, card, name):
        self.tap(name, say("app.tasks.owner", task=task_of(card)))

    def pick(self, title):
        """Opens the sheet of a choice among cards."""
        self.touch(self.page.locator(".pick", has_text=words(title)))

    def undo(self):
        self.touch(self.page.locator("#bar").get_by_role("button", name=words("app.undo")))

    def offer(self):
        """Takes what the passing message offers."""
        self.touch(self.page.locator("#toast .offer"))

    @staticmethod
    def link(deal, aim=None):
        return fragment_of(game_of(named(deal), aim))

    def open(self, deal, aim=None, step=None):
        """By a link, which spares a test the taps that it is not about."""
        self.go(self.link(deal, aim))
        if step:
            self.step(step)

    def open_file(self, content, name="game.crew", encoding="utf-8"):
        with self.page.expect_file_chooser() as chooser:
            self.tap("app.home.open")
        content = content.read_bytes() if isinstance(content, Path) else content.encode(encoding)
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
        self.page.wait_for_selector("#bar nav, #toast p, dialog[open]")

    def text(self, selector):
        self.rest()
        return self.page.locator(selector).inner_text()

    def says(self, selector, said):
        self.rest()
        return words(said) in self.page.locator(selector).text_content()

    def all(self, selector, attribute):
        self.rest()
        script = "(nodes, name) => nodes.map((node) => node.getAttribute(name))"
        return self.page.locator(selector).evaluate_all(script, attribute)

    def puzzle(self, name):
        self.touch(self.page.locator(".aim", has_text=words(name)).last)
        self.page.wait_for_selector(".tray, .evening")

    def own_turn(self):
        """Waits until the partners have moved."""
        self.page.wait_for_selector(".dock[aria-busy=false]")

    def sit(self, mission, seed, players=4, box="planet-nine"):
        """Among advisers, with this deal."""
        self.go("#/")
        self.begin("seat")
        terms = {
            "mission": mission,
            "players": players,
            "box": box,
            "sitting": {"seed": seed, "choices": []},
        }
        self.go(fragment_of(self.game | terms))
        self.step("play")
        self.own_turn()

    def take_turn(self):
        """With the first thing that is offered. False once the game is over."""
        offered = self.page.locator(".tray button")
        if not offered.count():
            return False
        before = self.game["sitting"]
        offered.first.tap()
        assert self.game["sitting"] != before
        self.own_turn()
        return True

    def marked(self, mark):
        """The cards to play that are marked "advised", "would-win" or "would-lose"."""
        return self.all(f".tray .{mark}", "data-card")

    @property
    def screen(self):
        return self.all("body", "data-screen")[0]

    @property
    def verdict(self):
        """What the colour of an answer's headline says."""
        (tone,) = self.all(".replay h1", "class")
        return {"good": "winnable", "bad": "unwinnable"}.get(tone)

    @property
    def saved(self):
        self.rest()
        return self.page.evaluate(_SAVED)

    @property
    def game(self):
        return self.saved["game"]

    @property
    def deal(self):
        return deal_of(self.saved["stated"])

    @property
    def hands(self):
        """As the screen shows them, with None for a gap."""
        self.rest()
        script = (
            "(rows) => rows.map((row) => [...row.children].map((at) => at.dataset.card ?? null))"
        )
        return self.page.locator(".row-cards").evaluate_all(script)

    @property
    def store(self):
        """The saved games, by their keys."""
        self.rest()
        found = self.page.evaluate("({ ...localStorage })")
        return {key: json.loads(found[key]) for key in found if key.startswith("crew:game:")}

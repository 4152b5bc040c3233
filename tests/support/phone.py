"""The app in a player's hand."""

import json
import zlib
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import crew
from crew.cli.app.games import game_of
from support.hosting import PATIENCE

SERVER_PATIENCE = 20_000  # milliseconds
COLOURS = {"P": "pink", "B": "blue", "G": "green", "Y": "yellow", "R": "rocket"}
AIMS = {
    "solve": "Could we have won?",
    "review": "Where did we lose it?",
    "advise": "What should I play?",
    "puzzle": "Play a puzzle",
}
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
_AT_REST = """() => document.body.dataset.screen === (location.hash.split("/")[2] ?? "home")
    && !location.hash.startsWith("#game=")
    && !document.querySelector("#screen[aria-busy=true], .busy")"""


def spoken(card):
    return f"{COLOURS[card[0]]} {card[1]}"


def named(deal):
    """As the app keeps it."""
    return replace(deal, names=tuple(map(deal.name, range(deal.seats))), id=None)


def fragment_of(game):
    packed = urlsafe_b64encode(zlib.compress(json.dumps(game).encode()))
    return "#game=" + packed.decode().rstrip("=")


class Phone:
    """One tab. Whatever reads the page first waits for the app to come to rest."""

    def __init__(self, app, script=""):
        self.app, self.faults, self.taps = app, [], 0
        page = self.page = app.context.new_page()
        page.set_default_timeout(SERVER_PATIENCE if app.kind == "server" else PATIENCE)
        page.add_init_script(_GATE + script)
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
    def holding(self, words):
        """Python gets no question with these words, nor any later one, until the block ends."""
        self.page.evaluate("(words) => { gate.words = words }", words)
        try:
            yield
        finally:
            self.page.evaluate("gate.words = null, gate.held.splice(0).forEach((go) => go())")

    def control(self, name, group=None, role="button"):
        within = self.page.get_by_role("group", name=group, exact=True) if group else self.page
        return within.get_by_role(role, name=name, exact=True)

    def touch(self, locator):
        self.taps += 1
        locator.tap()

    def tap(self, name, group=None, role="button"):
        self.touch(self.control(str(name), group, role))

    def cards(self, *cards):
        """In the open sheet, if there is one."""
        within = "dialog" if self.page.locator("dialog[open]").count() else "#screen"
        for card in cards:
            self.touch(self.page.locator(f"{within} [data-tile={card}]:not([aria-disabled=true])"))

    def step(self, name):
        self.touch(self.page.locator("#bar").get_by_role("link", name=name))

    def onward(self):
        self.touch(self.page.locator(".dock a.big"))

    def begin(self, aim):
        self.touch(self.page.get_by_role("button", name=AIMS[aim]))

    def give(self, card, name):
        self.tap(name, f"Owner of {spoken(card)}")

    def open(self, deal, aim=None, step=None):
        """By a link, which spares a test the taps that it is not about."""
        self.go(fragment_of(game_of(named(deal), aim)))
        if step:
            self.step(step)

    def open_file(self, content, name="game.crew", encoding="utf-8"):
        with self.page.expect_file_chooser() as chooser:
            self.tap("Open a .crew file")
        content = content.read_bytes() if isinstance(content, Path) else content.encode(encoding)
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
        self.page.wait_for_selector("#bar nav, #toast p")

    def text(self, selector):
        self.rest()
        return self.page.locator(selector).inner_text()

    def all(self, selector, attribute):
        self.rest()
        script = "(nodes, name) => nodes.map((node) => node.getAttribute(name))"
        return self.page.locator(selector).evaluate_all(script, attribute)

    def marked(self, mark):
        """The cards to play that are marked "would-win" or "would-lose"."""
        return self.all(f".tray .{mark}", "data-card")

    @property
    def screen(self):
        return self.all("body", "data-screen")[0]

    @property
    def game(self):
        self.rest()
        stored = "localStorage[`crew:game:${location.hash.split('/')[1]}`]"
        return json.loads(self.page.evaluate(stored))["game"]

    @property
    def deal(self):
        return crew.parse(json.dumps(self.game["deal"]))

"""The app in another language: every screen in `PSEUDO`, and the scripts' renderer."""

import json
import re
from itertools import groupby, product
from urllib.parse import quote

import pytest

from crew.cli.app.api import door
from crew.cli.app.hosts import server
from crew.cli.app.hosts.files import APP_WORDS, app_files
from crew.cli.report.records import as_json
from crew.cli.web.page import entries_for
from crew.model.cards import BIT
from crew.model.language.message import Seat, Verbatim, say, together
from crew.model.language.render import ENGLISH, PARTS, speaking
from support.command import ROOT
from support.phone import PHONE, App, Phone, words
from support.tour import LONG_NAME, LONG_NAMES, notices, screens
from support.words import PSEUDO, english_left, templates

# Notes each entry that a script looks up, and all that the page shows at any moment.
_WATCH = """{
    window.watched = { keys: new Set(), texts: new Set(), bare: new Set() };
    const { parse } = JSON;
    const get = (entries, key) => (watched.keys.add(key), entries[key]);
    JSON.parse = (text) =>
        text.includes('"app.name"') ? new Proxy(parse(text), { get }) : parse(text);
    const read = () => {
        for (const node of document.querySelectorAll(":not(script, noscript, code)")) {
            const own = [...node.childNodes].map((n) => (n instanceof Text ? n.data : " "));
            const names = ["aria-label", "aria-valuetext", "title", "placeholder", "data-sign"];
            for (const text of [own.join(""), ...names.map((name) => node.getAttribute(name))])
                if (text) watched.texts.add(text);
            if (/[PBGYR][1-9]/.test(own.join("")) && !node.closest(".named, #announcer, .caption"))
                watched.bare.add(node.outerHTML);
        }
    };
    new MutationObserver(read).observe(document, { subtree: true, childList: true });
}"""
# What the page has from the start, and what only the static site says.
_NOT_SAID = {
    *("app.description", "app.no-script", "app.too-old", "app.home.licences", "app.offline"),
    *("app.host.download", "app.host.browser", "app.host.memory", "app.host.fault"),
    "app.share.send",
}


@pytest.fixture
def pseudo_app(browser, kernel):
    with (
        speaking(PSEUDO),
        server.serving(server.listen(0), app_files("server"), door.answer) as url,
        # A date is in the browser's own language.
        browser.new_context(**PHONE, locale="ru", reduced_motion="reduce") as context,
    ):
        yield App(url, "server", context)


def watched(page):
    return {name: set(page.evaluate(f"[...watched.{name}]")) for name in ("keys", "texts", "bare")}


@pytest.mark.long
def test_no_english_is_left_on_any_screen_and_every_card_has_its_icon(pseudo_app):
    phone = Phone(pseudo_app, _WATCH)
    for _ in screens(phone):
        phone.rest()
    assert phone.faults == []
    for _ in notices(phone):
        phone.rest()
    seen = watched(phone.page)
    phone.page.route("**/catalogue.json", lambda asked: asked.abort())
    phone.page.reload()
    phone.page.get_by_text(words("app.trouble.start")).wait_for()
    seen = {name: found | watched(phone.page)[name] for name, found in seen.items()}

    names = "Mira Joon Tess Omar Ann Bob Cleo Dev Eva", LONG_NAME, *LONG_NAMES
    assert {text for text in seen["texts"] if english_left(text, *names)} == set()
    assert seen["bare"] == set()
    assert {key for key in ENGLISH.entries if key.startswith("app.")} - seen["keys"] == _NOT_SAID


def test_the_page_as_it_is_served_has_no_english():
    with speaking(PSEUDO):
        page = app_files("browser")["index.html"].decode()
    page = re.sub(r"(?s)<(script|svg)\b.*?</\1>", "", page)
    description = re.search(r'name="description" content="(.*?)"', page)[1]
    assert english_left(re.sub(r"(?s)<.*?>", " ", page) + description) == set()
    assert '<html lang="pseudo">' in page


def fillings(entry):
    """For each form of `entry`: values that pick it."""
    if isinstance(entry, str):
        return [{}]
    ((name, cases),) = entry.items()
    values = {"yes": True, "no": False, "one": 1, "other": 7}
    return [
        {name: int(case) if case.isdigit() else values.get(case, case), **more}
        for case, inner in cases.items()
        for more in fillings(inner)
    ]


def plain(spans):
    """With neighbours of plain text joined, which only Python does."""
    runs = groupby(spans, lambda span: isinstance(span, str))
    return [span for text, run in runs for span in (["".join(run)] if text else run)]


@pytest.mark.parametrize("language", [ENGLISH, PSEUDO], ids=lambda language: language.code)
@pytest.mark.long
def test_the_scripts_render_each_of_their_entries_as_python_does(browser, language):
    nested = say("name.task", card="B7")
    kinds = ["P3", Seat(0, "{Mira} **"), 12, Verbatim("`x`"), nested]
    with speaking(language), browser.new_page() as page:
        entries, messages = entries_for(APP_WORDS), []
        for key, entry in json.loads(entries).items():
            parts = [part for each in templates(entry) for part in re.findall(PARTS, each)]
            slots = {part[1:-1].split(":")[0].lower() for part in parts if part[0] == "{"}
            for picks, value in product(fillings(entry), kinds):
                if "form" not in picks:  # only a slot asks for one
                    messages.append(say(key, **dict.fromkeys(slots, value) | picks))
        messages += [say(key) for key in json.loads(entries) if key.startswith("suit.")]

        def given(value):
            if isinstance(value, Seat):
                return [["name", value.name]]
            return [["card", value]] if value in BIT else as_json(value)

        page.set_content(f'<script id="words" type="application/json">{entries}</script>')
        module = "data:text/javascript," + quote((ROOT / "cli/web/words.js").read_text())
        page.evaluate("async (url) => void (window.words = await import(url))", module)
        asked = [[m.key, {name: given(value) for name, value in m.arguments}] for m in messages]
        found = page.evaluate("(all) => all.map((each) => words.say(...each))", asked)
        assert len(messages) > 1000
        for message, spans in zip(messages, found, strict=True):
            assert plain(spans) == as_json(message), message

        join = "([joint, parts]) => words.joined(joint, parts)"
        for parts in ([nested] * count for count in (1, 2, 3)):
            for joint, whole in (("space", together(*parts)), ("and", tuple(parts))):
                spans = [s.text if s.kind == "text" else list(s) for s in language.spans(whole)]
                assert plain(page.evaluate(join, [joint, as_json(parts)])) == spans

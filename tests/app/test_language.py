"""The app in the other languages: every screen, the choice of one, and the scripts' renderer."""

import json
import re
from contextlib import contextmanager
from itertools import groupby, product
from urllib.parse import quote

import pytest

from crew.cli.app.hosts.files import APP_WORDS
from crew.cli.report.records import as_json
from crew.cli.web.page import entries_for
from crew.model.cards import BIT
from crew.model.language.message import Seat, Verbatim, say, together
from crew.model.language.render import ENGLISH, PARTS, speaking
from support.command import ROOT
from support.hosting import crew_app
from support.phone import PHONE, App, Phone, on_hosts, words
from support.tour import LONG_NAME, LONG_NAMES, notices, screens
from support.words import KOREAN, OTHERS, english_left, in_each_language, templates

# Notes each entry that a script looks up, and all that the page shows at any moment.
_WATCH = """{
    window.watched = { keys: new Set(), texts: new Set(), bare: new Set() };
    const { parse } = JSON;
    const get = (entries, key) => (watched.keys.add(key), entries[key]);
    const watch = (all) =>
        Object.fromEntries(Object.keys(all).map((code) => [code, new Proxy(all[code], { get })]));
    JSON.parse = (text) =>
        text.includes('"app.name"') ? watch(parse(text)) : parse(text);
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
# The labels that stick out of their control or the screen, or that break inside a word.
_OVERFLOWS = """() => {
    const found = [];
    for (const node of document.querySelectorAll("button, a, h1, h2, th")) {
        const box = node.getBoundingClientRect();
        if (box.width < 2 || node.closest(".unseen, .tile, .tricks")) continue;
        const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
        for (let text; (text = texts.nextNode()); ) {
            if (text.parentNode.closest("bdi, .unseen")) continue;
            for (const word of text.data.matchAll(/\\p{L}{2,}/gu)) {
                const range = new Range();
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                const parts = [...range.getClientRects()];
                const out = ({ left, right }) => left < box.left - 1 || right > box.right + 1;
                if (parts.length > 1 || parts.some(out)) found.push(word[0]);
            }
        }
    }
    return document.documentElement.scrollWidth > innerWidth ? [...found, location.hash] : found;
}"""
# What the page has from the start, and what only the static site says.
_NOT_SAID = {
    *("app.description", "app.no-script", "app.too-old", "app.home.licences", "app.offline"),
    *("app.host.download", "app.host.browser", "app.host.memory", "app.host.fault"),
    "app.share.send",
}


@pytest.fixture(scope="module")
def url():
    with crew_app() as (_, address):
        yield address


@contextmanager
def phone_in(browser, url, locale, script="", **screen):
    with browser.new_context(**PHONE | screen, locale=locale, reduced_motion="reduce") as context:
        yield Phone(App(url, "server", context), script)


def watched(page):
    return {name: set(page.evaluate(f"[...watched.{name}]")) for name in ("keys", "texts", "bare")}


@in_each_language
@pytest.mark.usefixtures("kernel")
@pytest.mark.long
def test_on_a_small_phone_no_screen_has_english_or_overflows(browser, url, language):
    small = {"viewport": {"width": 360, "height": 640}}
    with speaking(language), phone_in(browser, url, language.code, _WATCH, **small) as phone:
        walk(phone, language)


def walk(phone, language):
    overflows = set()
    for _ in screens(phone):
        phone.rest()
        overflows.update(phone.page.evaluate(_OVERFLOWS))
    assert phone.faults == []
    for _ in notices(phone):
        phone.rest()
    seen = watched(phone.page)
    phone.page.route("**/catalogue-*.json", lambda asked: asked.abort())
    phone.page.reload()
    phone.page.get_by_text(words("app.trouble.start")).wait_for()
    seen = {name: found | watched(phone.page)[name] for name, found in seen.items()}

    names = "Mira Joon Tess Omar Ann Bob Cleo Dev Eva", LONG_NAME, *LONG_NAMES, "English Deutsch"
    assert overflows == set()
    assert {
        text for text in seen["texts"] if english_left(text, *names, language=language)
    } == set()
    assert seen["bare"] == set()
    assert {key for key in ENGLISH.entries if key.startswith("app.")} - seen["keys"] == _NOT_SAID


@pytest.mark.usefixtures("kernel")
@pytest.mark.long
def test_the_language_is_the_browsers_until_one_is_picked_and_a_link_has_none(browser, url):
    def shown(phone):
        phone.rest()
        return phone.page.evaluate("document.documentElement.lang")

    with phone_in(browser, url, "fr-FR") as phone:
        assert shown(phone) == "en"
    with phone_in(browser, url, "de-AT") as phone:
        assert shown(phone) == "de"
        with phone.page.expect_navigation():
            phone.page.get_by_role("link", name="한국어").click()
        assert shown(phone) == "ko"
        with speaking(KOREAN):
            phone.tap("app.home.example")
            phone.tap("app.share.button")
        assert phone.page.input_value("#link").startswith(f"{url}#game=")
        phone.page.goto(url)
        assert shown(phone) == "ko"


@on_hosts("offline")
def test_each_language_is_there_without_a_connection(app):
    with Phone(app) as phone:
        for language in (*OTHERS, ENGLISH):
            with phone.page.expect_navigation():
                phone.page.goto(f"{app.url}?lang={language.code}#/")
            phone.rest()
            phone.page.set_input_files("#chooser", ROOT / "fixtures" / "two-pinks.crew")
            with speaking(language):
                phone.page.get_by_text(words(say("why.minimal", count=2))).wait_for()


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


@pytest.mark.parametrize("language", [ENGLISH, *OTHERS], ids=lambda language: language.code)
@pytest.mark.long
def test_the_scripts_render_each_of_their_entries_as_python_does(browser, language):
    nested = say("name.task", card="B7")
    kinds = ["P3", Seat(0, "{Mira} **"), 12, Verbatim("`x`"), nested]
    with speaking(language), browser.new_page() as page:
        entries, messages = entries_for(APP_WORDS, [language]), []
        own = {k: e for k, e in json.loads(entries)[language.code].items() if k in ENGLISH.entries}
        for key, entry in own.items():
            parts = [part for each in templates(entry) for part in re.findall(PARTS, each)]
            slots = {part[1:-1].split(":")[0].lower() for part in parts if part[0] == "{"}
            if key.startswith("list."):  # a joint may start with a particle
                continue
            for picks, value in product(fillings(entry), kinds):
                if "form" not in picks:  # only a slot asks for one
                    messages.append(say(key, **dict.fromkeys(slots, value) | picks))
        messages += [say(key) for key in own if key.startswith("suit.")]

        def given(value):
            if isinstance(value, Seat):
                return [["name", value.name]]
            return [["card", value]] if value in BIT else as_json(value)

        page.set_content(
            f'<html lang="{language.code}">'
            f'<script id="words" type="application/json">{entries}</script>'
        )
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

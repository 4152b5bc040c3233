"""Every kind of report, in the terminal and as a page: all its words are the catalogue's."""

import re
from unittest import mock

import pytest
from rich.console import Console

import crew
from crew.cli.report.answers import report_of
from crew.cli.report.records import as_json
from crew.cli.terminal.report import report_view
from crew.cli.web.page import page_of
from crew.model.language.message import Message, Seat, say
from crew.model.language.render import ENGLISH, speaking
from crew.solver.analysis.argument import arguer
from crew.solver.engines.choice import kernel_present
from support.browser import chromium
from support.command import ROOT, run
from support.gallery import HANDS, gallery
from support.words import KOREAN, Listener, english_left, in_each_language, keys, templates

NAMES = "crew Ada Ben Cy Di Mira Joon Tess Omar"
SOURCES = [
    *(path for path in (ROOT / "cli" / "report").glob("*.py") if path.stem != "logbook"),
    *(ROOT / "cli" / "terminal" / f"{name}.py" for name in ("report", "tricks", "charts")),
    ROOT / "solver" / "advice" / "why.py",
]
KEYS = {key for path in SOURCES for key in re.findall(r'"([a-z.-]+)"', path.read_text())}
KEYS &= set(ENGLISH.entries)
CODES = ("tone", "terms", "token", "mark", "verdicts")
SPANS = (["card"], ["name"], ["strong"])
JARGON = (
    r"solver|playout|upper bound|allocation|demand|all-seeing|deals that fit|cut short|blunder"
    r"|\bshares?\b(?! the tasks| out)|\blines?\b|\bsound\b|\d/\d"
)
# All that a page shows or gives a screen reader, in each frame of each tab.
EVERY_FRAME = """() => {
    const seen = new Set([document.title]);
    const note = () => {
        for (const node of document.querySelectorAll("main *:not(noscript, code)")) {
            for (const name of ["aria-label", "aria-valuetext", "title"])
                seen.add(node.getAttribute(name));
            for (const each of node.childNodes) seen.add(each.data);
        }
    };
    for (const tab of [null, ...document.querySelectorAll(".lines button")]) {
        tab?.click();
        const slider = document.querySelector(".slider");
        for (let at = 0; at <= Number(slider.max); at++) {
            slider.value = at;
            slider.dispatchEvent(new Event("input"));
            note();
        }
    }
    return [...seen].join(" ");
}"""


def drawn(report, columns):
    console = Console(width=columns, color_system=None)
    with console.capture() as capture:
        console.print(report_view(report))
    return capture.get()


def words_in(data):
    """The text of every message in a page's data. Outside the messages, it has only codes."""
    if isinstance(data, dict):
        return " ".join(words_in(value) for name, value in data.items() if name not in CODES)
    if isinstance(data, list):
        return "" if data[:1] == ["code"] else " ".join(map(words_in, data[data[:1] in SPANS :]))
    return data if isinstance(data, str) and data not in ("open", "done", "failed") else ""


def sentences_in(data):
    """The strings of an answer's JSON that are no codes."""
    if isinstance(data, dict | list):
        return [
            s
            for each in (data.values() if isinstance(data, dict) else data)
            for s in sentences_in(each)
        ]
    return [data] if isinstance(data, str) and " " in data else []


def parts_of(record):
    """Which fields are in use, at any depth."""
    if isinstance(record, Message | str) or not isinstance(record, list | tuple):
        return set()
    fields = zip(getattr(record, "_fields", ()), record, strict=False)
    return {(type(record), name) for name, value in fields if value}.union(*map(parts_of, record))


@pytest.fixture(scope="module")
def reports():
    """Those that say something which no earlier one does, or are the first of their kind."""
    if not kernel_present():
        pytest.skip("advice needs the compiled kernel")
    found, seen = [], set()
    with (
        mock.patch("crew.solver.advice.trial.LEAST_GAMES", 1),
        mock.patch.object(arguer, "WORK", arguer.QUICK_WORK),
    ):
        for deal, answer in gallery():
            report = report_of(deal, answer)
            said = {(type(answer), deal.game, deal.hidden), *keys_in(report) & KEYS}
            found += [(answer, report)] * bool(said - seen)
            seen |= said
    return found


def keys_in(record):
    if isinstance(record, Message | str):
        return keys(record)
    return set().union(*map(keys_in, record)) if isinstance(record, list | tuple) else set()


@in_each_language
@pytest.mark.long
def test_no_report_has_english_or_an_id_or_a_heading_over_nothing(reports, language):
    listener = Listener(language)
    with speaking(listener):
        for answer, report in reports:
            wide, narrow, page = drawn(report, 200), drawn(report, 28), words_in(as_json(report))
            screens = " ".join([wide, narrow * (language is KOREAN), page])  # long words are cut
            assert not english_left(screens, NAMES, language=language), report.headline
            prose = " ".join(sentences_in(crew.to_json(answer, lang=language.code)))
            assert not english_left(prose, NAMES, language=language)
            titled = [part for part in wide.split("\n\n")[1:] if not part.strip().endswith(".")]
            assert all(re.match(r".+\n  .*\S", part) for part in titled), wide
    assert sorted(KEYS - {message.key for message in listener.heard}) == []


@pytest.mark.long
def test_nor_has_a_page_and_a_card_with_a_particle_keeps_its_icon(reports):
    seen, paged = set(), crew.Result | crew.Review | crew.Explanation
    with chromium() as browser, speaking(KOREAN):
        page = browser.new_context(offline=True, reduced_motion="reduce").new_page()
        for answer, report in reports:
            if isinstance(answer, paged) and (parts := parts_of(report)) - seen:
                page.set_content(page_of(report))
                assert not english_left(page.evaluate(EVERY_FRAME), NAMES), report.headline
                seen |= parts
        deal = crew.parse(f"{HANDS}task: P1 Cy\nplayed: P9 P1 P5")
        page.set_content(crew.to_html(deal, found := crew.review(deal)))
        icon = page.locator("h1 .named").first
        assert (icon.inner_text(), icon.locator("svg").count()) == (found.blunder.card, 1)
        assert icon.evaluate("icon => icon.nextSibling.data[0]") in "이가"


@pytest.mark.parametrize(
    "command",
    [
        "solve -",
        "solve - --distress",
        *(f"{question} -" for question in ("check", "moves", "review", "why", "draft")),
        "review - --fair",
        "advise -",
        "advise - --as Zed",
        "advise - --as Cyy",
        "advise - --terrain 0",
        "advise - --terrain 4",
    ],
)
def test_a_command_adds_no_english(command, request):
    if "advise" in command or "fair" in command:
        request.getfixturevalue("kernel")
    done = run(*command.split(), stdin=f"{HANDS}task: P9 Ben", language=KOREAN)
    assert done.returncode in (0, 1, 2)
    assert not english_left(done.stdout + done.stderr, NAMES, command)


def test_the_screens_have_none_of_the_words_that_players_did_not_understand():
    for key in KEYS:
        for template in templates(ENGLISH.entries[key]):
            assert not re.search(JARGON, re.sub(r"\{.*?\}|`.*?`", "", template).lower()), key


ADA, WAYS = Seat(0, "Ada"), say("doubt.ways-to-lie")


@pytest.mark.parametrize(
    ("message", "english"),
    [
        (say("verdict.won", tricks=1, how=""), "Winnable in 1 trick."),
        (say("status.lost", trick=0), "Lost before the first card."),
        (say("moves.some", player=ADA, cards=["P1", "B2"]), "Winnable if Ada plays P1 or B2."),
        (say("advice.you-hold", suit=say("suit.blue"), cards=[]), "You hold no blues."),
        (say("advice.you-hold", suit=say("suit.blue"), cards=["B1"]), "Your only blue is B1."),
        (
            say("advice.show", card="B9", mark="only", suit=say("suit.blue")),
            "Show B9 as your only blue.",
        ),
        (
            say("doubt.verdict", won=False, count=2, ways=WAYS),
            "Unwinnable in both ways that the unknown cards could lie.",
        ),
        (
            say("doubt.odds", part=0.999, won=999, count=1000, exact=True, ways=WAYS),
            "99% winnable. It can be won in 999 of the 1,000 "
            "ways that the unknown cards could lie.",
        ),
    ],
)
def test_english(message, english):
    assert ENGLISH.text(message) == english

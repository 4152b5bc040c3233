"""The examples and links of the README and the docs."""

import re
import shlex
from dataclasses import replace

import pytest

import crew
from support.command import FRIDAY, ROOT, run

README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", ROOT / "fixtures" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
GUIDE, COMMANDS, BATCHES = (
    (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    for name in ("guide", "commands", "batches")
)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)


EXAMPLES = [
    step
    for block in blocks(README + GUIDE + COMMANDS + BATCHES, "sh")
    for line in block.splitlines()
    for step in line.split(" && ")
    if step.startswith("crew ")
]


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("example", dict.fromkeys(EXAMPLES))
@pytest.mark.long(after=6)
def test_command_example(example):
    piped = ""
    for command in example.split(" | "):
        done = run(*shlex.split(command, comments=True)[1:], stdin=piped)
        doubtful = re.match(r"crew (solve|review) fixtures/(one-hand|half-remembered)", command)
        lost = command.startswith("crew why")
        status = 3 if doubtful else int(lost)
        assert (done.returncode, done.stderr) == (status, "")
        piped = done.stdout
    assert piped


def test_the_argument_shown_is_the_real_one():
    (block,) = blocks(README, "console")
    command, *shown = block.splitlines()
    assert run(*command.split()[2:], COLUMNS="100").stdout.splitlines() == shown
    assert "  1.  " in block


def test_the_deal_shown_is_the_bundled_one():
    assert crew.parse(blocks(GUIDE, "text")[0]) == crew.load(FRIDAY)


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https:)(.*?)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in README] == []


@pytest.mark.parametrize("code", ["de", "ko"])
def test_a_starter_page_shows_the_format_page_s_deal_and_lines_that_are_read(code):
    page, english = ((ROOT / "docs" / f"{name}.md").read_text("utf-8") for name in (code, "format"))
    (text,) = blocks(page, "text")
    deal = crew.parse(text)
    assert replace(deal, names=()) == replace(crew.parse(blocks(english, "text")[0]), names=())
    typed = page.split("```")[-1].split("`")[1::2]
    trick, token, shown, rule, game, card = (each for each in typed if ": " in each)
    hands = "\n".join(text.splitlines()[1:5])
    more = crew.parse("\n".join([hands, token, trick, shown, rule]))
    assert (more.tasks[0].token, len(more.played), more.communications[0].trick) == ("1", 4, 2)
    assert more.objectives[0].at_most == 0
    assert crew.parse("\n".join([game, hands, card])).tasks[0].id == "first-trick"

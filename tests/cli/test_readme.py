"""The examples in the README and in the page on commands."""

import re
import shlex
from pathlib import Path

import pytest

import crew
from support.command import FRIDAY, ROOT, run

README = (ROOT / "README.md").read_text(encoding="utf-8")
MANUAL = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)


EXAMPLES = [
    step
    for block in blocks(README + MANUAL, "sh")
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
        lost = command.startswith(("crew why", "crew review fixtures/lost-game.crew"))
        status = 3 if doubtful else int(lost)
        assert (done.returncode, done.stderr) == (status, "")
        piped = done.stdout
    assert piped


def test_the_argument_shown_is_the_real_one():
    (block,) = blocks(README, "console")
    command, *shown = block.splitlines()
    assert run(*command.split()[2:], COLUMNS="100").stdout.splitlines() == shown
    assert "  1.  " in block


def test_library_example(capsys):
    exec(blocks(README, "python")[0], {})
    assert capsys.readouterr().out.startswith("winnable\nTess takes G6\n")


def test_the_deal_shown_is_the_bundled_one():
    assert crew.parse(blocks(README, "text")[0]) == crew.load(FRIDAY)


def test_links_lead_somewhere():
    targets = re.findall(r"\]\(([\w/.-]+)\)", README)
    assert targets
    assert [target for target in targets if not Path(target).exists()] == []

"""What a new user meets: slips in a command, and a narrow terminal."""

import pytest

import crew
from crew.cli.output import worded
from crew.model.language.message import Verbatim, say
from support.command import FRIDAY, ROOT, run

DEEP_SEA = str(ROOT / "fixtures" / "deep-sea.crew")


def no_command(name, *meant):
    words = {"name": Verbatim(name), "meant": map(Verbatim, meant), "command": Verbatim("crew")}
    return say("usage.no-command", **words)


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        (["slove"], no_command("'slove'", "solve")),
        (["friday.crew"], no_command("'friday.crew'")),
        (["deal", "--players", "4"], say("usage.what-to-deal", task_cards=False)),
        (["batch", str(FRIDAY)], say("batch.json-lines")),
    ],
)
def test_a_slip_gets_advice(args, advice):
    done = run(*args)
    assert done.returncode == 2
    assert advice in done.said


def test_help_is_also_a_word():
    assert run("help", "why").stdout == run("why", "--help").stdout
    listing = run("help").stdout.partition("\nCommands\n")[2]
    assert "solve" in listing
    assert "..." not in listing


def test_a_draft_without_tasks_says_so():
    deal = crew.to_text(crew.random_deal(mission=33, players=4, seed=1))
    assert "draft.no-tasks" in run("draft", "-", stdin=deal).keys


@pytest.mark.parametrize("command", [["tasks"], ["solve", DEEP_SEA], ["draft", DEEP_SEA]])
def test_task_texts_stay_readable_in_40_columns(command):
    shown = run(*command, COLUMNS="40").stdout
    assert worded(say("task.win-5-with-7")) in shown
    assert max(map(len, shown.splitlines())) <= 40

import json
from dataclasses import replace

import pytest

import crew
from crew.cli.runs.survey.measure import Row, make_deal, measure
from crew.model.language.message import say
from support import brute
from support.command import run
from support.small_deals import small_deal


@pytest.mark.parametrize("family", ["draft", "decision", "swap-tokens", "exactly-one-trick"])
@pytest.mark.long
def test_the_three_ways_match_brute_force(family):
    seen = set()
    for seed in range(40):
        dealt = small_deal(family, seed)
        tasks = tuple(replace(task, owner=None) for task in dealt.tasks)
        deal = replace(dealt, tasks=tasks, roles=())
        found = measure(deal, seed)
        assert (found.best == "winnable") == brute.winnable(deal)
        assert (found.distress == "winnable") == brute.winnable(replace(deal, distress=True))
        if found.win:
            assert (
                crew.check(replace(deal, distress=True), found.win.setup, found.win.line).status
                == "won"
            )
        seen.add((found.random, found.best))
    assert ("unwinnable", "winnable") in seen
    assert ("winnable", "unwinnable") not in seen


@pytest.mark.long
def test_mission_12_is_a_chance_and_not_the_luckiest_draw():
    deals = [make_deal(Row(mission=12), 5, 1, number) for number in range(60)]
    won = sum(measure(deal, 1).random == "winnable" for deal in deals)
    assert 30 < won < 60


@pytest.mark.parametrize(
    ("flag", "plain", "signalled"),
    [
        ("--winnable", "winnable", "winnable"),
        ("--unwinnable", "unwinnable", None),
        ("--needs-distress", "unwinnable", "winnable"),
    ],
)
def test_deals_can_be_picked_by_verdict(flag, plain, signalled):
    options = ("--tasks", 9, "--players", 5, "--owners", "--seed", 3, "--count", 4, "--json")
    deals = [crew.parse(line) for line in run("deal", *options, flag).stdout.splitlines()]
    assert len({deal.id for deal in deals}) == 4
    for deal in deals:
        assert crew.solve(replace(deal, distress=False)).verdict == plain
        assert signalled in (None, crew.solve(deal).verdict)


def test_a_winnable_deal_of_mission_12_states_its_draw():
    done = run("deal", "--mission", 12, "--players", 2, "--seed", 1, "--winnable", "--json")
    assert len(json.loads(done.stdout)["draws"]) == 3


def test_a_request_that_cannot_be_met_gives_up():
    done = run("deal", "--tasks", 0, "--players", 4, "--seed", 1, "--unwinnable", "--tries", 50)
    assert (done.returncode, done.stdout) == (3, "")
    assert say("command.gave-up", tries=50, wanted="unwinnable") in done.said
    assert run("deal", "--tasks", 1, "--players", 4, "--winnable", "--unwinnable").returncode == 2

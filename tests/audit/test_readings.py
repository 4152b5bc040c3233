import json
from dataclasses import replace

import pytest

import crew
from crew.model.language.message import Verbatim, say
from crew.model.setup import READINGS
from support.command import FRIDAY, run


@pytest.mark.parametrize("name", READINGS)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.long
def test_a_found_deal_hangs_on_its_reading_alone(name, seed):
    found = run("rules", "--find", name, "--seed", seed)
    deal = crew.parse(found.stdout)
    assert deal == crew.find_dispute(name, seed=seed)
    assert deal.tricks <= (6 if name == "share-middle-tricks" else 3)
    usual, other = (crew.solve(replace(deal, rules=r), engine="sat").verdict for r in ((), (name,)))
    assert {usual, other} == {"winnable", "unwinnable"}
    assert say("readings.found", name=Verbatim(name), winnable=usual == "winnable") in found.said
    table = json.loads(run("rules", "-", "--json", stdin=found.stdout).stdout)
    assert [(r["name"], r["verdict"]) for r in table["readings"] if r["changes"]] == [(name, other)]


def test_the_deals_own_rules_set_the_status_but_not_the_default():
    deal = replace(crew.find_dispute("strict-omega"), rules=("strict-omega",))
    table = crew.compare_readings(deal)
    assert (table.verdict, table.default) == ("unwinnable", "winnable")
    shown = run("rules", "-", stdin=crew.to_text(deal))
    assert shown.returncode == 1
    assert say("readings.hangs-on", names=[Verbatim("strict-omega")]) in shown.said
    assert shown.said.count(say("readings.changes")) == 1


def test_two_readings_can_decide_only_together():
    tasks = (crew.Task("P1", 0, "1"), crew.Task("P2", 0), crew.Task("B1", 0, "omega"))
    hands = (("G9", "Y9"), ("P1", "B1"), ("P2", "B2"))
    deal = crew.Deal(hands, tasks, leader=0)
    table = crew.compare_readings(deal)
    assert (table.default, table.together) == ("winnable", "unwinnable")
    assert not any(reading.changes for reading in table.readings)
    assert "readings.only-together" in run("rules", "-", stdin=crew.to_text(deal)).keys


def test_a_limit_is_no_change():
    shown = run("rules", FRIDAY, "--time-limit", 0)
    assert shown.returncode == 3
    assert shown.keys & {"readings.changes", "readings.no-change", "readings.out-of-time"} == {
        "readings.out-of-time"
    }
    assert run("rules", "--find", "strict-omega", "--time-limit", 0).returncode == 3


@pytest.mark.parametrize(
    "args", [(), ("--find", "omega"), (FRIDAY, "--find", "strict-omega"), (FRIDAY, "--seed", 1)]
)
def test_bad_usage(args):
    assert run("rules", *args).returncode == 2

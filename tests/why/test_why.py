import json
from dataclasses import replace
from itertools import combinations

import pytest

import crew
from crew.model.goals import demands_of
from crew.model.language.message import say
from crew.model.missions.objectives import SPECIAL, Demand
from crew.solver.engines import search
from crew.solver.solver import Solver
from support import brute
from support.command import ROOT, run
from support.small_deals import FAMILIES, small_deal

SHORT_BLUE = ROOT / "fixtures" / "short-blue.crew"


def members(core):
    return {
        *(Demand("task", number) for number in core.tasks),
        *(Demand("token", number) for number in core.tokens),
        *(Demand("objective", number) for number in core.objectives),
        *[SPECIAL] * core.special,
    }


def can_meet(deal, kept):
    waived = set(demands_of(deal)) - kept
    return Solver(deal, engine="sat").decide(waived=waived).verdict == "winnable"


@pytest.fixture(params=["with the kernel", "by assumptions alone"])
def either_way(request, monkeypatch):
    if request.param == "by assumptions alone":
        monkeypatch.setattr(search, "PRESENT", False)


@pytest.mark.usefixtures("either_way", "no_arguer")
@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.long(after=1)
def test_a_core_clashes_and_none_of_it_is_spare(family):
    for seed in range(4):
        deal = small_deal(family, seed)
        explanation = crew.why(deal)
        assert (explanation.verdict == "winnable") == brute.winnable(deal), seed
        if explanation.core:
            core = members(explanation.core)
            assert explanation.core.minimal
            assert not can_meet(deal, core), seed
            assert all(can_meet(deal, core - {member}) for member in core), seed


@pytest.mark.usefixtures("no_arguer")
@pytest.mark.long
def test_cores_and_repairs_of_plain_tasks_match_brute_force():
    def winnable(tasks):
        return not tasks or brute.winnable(replace(deal, tasks=tuple(tasks)))

    lost = 0
    for seed in range(80):
        deal = small_deal("tasks", seed)
        explanation = crew.why(deal)
        if not explanation.core:
            continue
        lost += 1
        core = [deal.tasks[number] for number in explanation.core.tasks]
        assert not winnable(core)
        assert all(winnable(rest) for rest in combinations(core, len(core) - 1))
        sizes = range(len(deal.tasks))
        most = max(k for k in sizes if any(map(winnable, combinations(deal.tasks, k))))
        repairs = explanation.repairs
        assert [len(r.tasks) for r in repairs if r.kind == "most-tasks"] == [most] * bool(most)
        assert {(*r.tasks, r.owner) for r in repairs if r.kind == "give-task"} == {
            (number, seat)
            for number, task in enumerate(deal.tasks)
            for seat in range(deal.seats)
            if winnable([replace(t, owner=seat) if t is task else t for t in deal.tasks])
        }
        rescued = brute.winnable(replace(deal, distress=True))
        assert any(repair.kind == "distress" for repair in repairs) == rescued
    assert lost > 20


def test_dropping_token_one_does_not_promote_token_two():
    deal = crew.parse(
        """deck: partial
        Ada: P9 B1
        Ben: P1 B9
        Cy: P2 B2
        leader: Ada
        task: B2 Ben [1]
        task: P1 Ada [2]
        played: P9 P1 P2"""
    )
    explanation = crew.why(deal)
    assert (explanation.core.tasks, explanation.core.tokens) == ((0, 1), (0,))
    said = explanation.argument[0].message
    assert (said.key, said.argument("trick")) == ("argument.ruled-lost", 1)


@pytest.mark.long
def test_the_command_gives_the_argument_and_the_rescues():
    shown = run("why", SHORT_BLUE, COLUMNS="400")
    assert shown.returncode == 1
    mira, joon, tess = map(crew.load(SHORT_BLUE).player, range(3))
    task = say("name.task", card="B1")
    for message in (
        say("demand.task", owner=tess, card="B1"),
        say("clause.would-shed", who=[mira], cards=["B3", "B5", "B8"]),
        say("repair.give-task", task=task, owners=[mira, joon]),
        say("repair.most-tasks", done=2, all=3, missed=[task]),
    ):
        assert message in shown.said
    answer = json.loads(run("why", SHORT_BLUE, "--json").stdout)
    assert (answer["core"]["tasks"], answer["core"]["tokens"]) == ([0], [])
    at_once = run("solve", SHORT_BLUE, COLUMNS="400")
    assert ("crew why" in at_once.stdout, "clause.would-shed" in at_once.keys) == (True, True)


def test_a_winnable_deal_and_a_limit_have_no_core():
    assert run("why", ROOT / "fixtures" / "friday.crew").returncode == 0
    explanation = crew.why(crew.load(SHORT_BLUE), time_limit=0)
    assert (explanation.verdict, explanation.core) == ("unknown", None)

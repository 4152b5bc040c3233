"""The kernel's verdicts. CI runs this folder again under the sanitizers."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import crew
from crew.solver.clock import Clock
from crew.solver.engines.search import Search
from crew.solver.problem import compile_deal, stated_question
from support import brute
from support.small_deals import FAMILIES, small_deal

pytestmark = pytest.mark.usefixtures("kernel")


def verdict(deal, engine):
    return crew.solve(deal, engine=engine).verdict


def asked(deal, **settings):
    search = Search(compile_deal(deal), **settings)
    search.ask(stated_question(deal))
    return search


def crowded(number):
    return crew.random_deal(players=3 + number % 3, seed=5, number=number, tasks=12, owners=True)


@pytest.mark.long
def test_no_bound_cuts_off_a_win_in_longer_deals():
    """A win is refereed, so only a loss needs a second opinion."""
    deals = [small_deal(f, seed, tricks=5 + seed % 2) for f in FAMILIES for seed in range(6)]
    lost = [deal for deal in deals if verdict(deal, "search") == "unwinnable"]
    assert len(deals) / 10 < len(lost) < len(deals) * 9 / 10
    assert [deal.id for deal in lost if verdict(deal, "sat") != "unwinnable"] == []


@pytest.mark.parametrize("mission", [9, 13, 16, 26, 44, 48])
@pytest.mark.long(after=3)
def test_the_loose_game_keeps_the_wins_of_special_missions(mission):
    reached = 0
    for number in range(20):
        deal = crew.random_deal(players=2 + number % 4, seed=8, number=number, mission=mission)
        loose, real = asked(deal, first="easier-games"), asked(deal, without=["loose-game"])
        won = bool(real.run(Clock(None)))
        assert bool(loose.run(Clock(None))) == won, number
        reached += won and loose.nodes != real.nodes
    assert reached >= 10


@pytest.mark.parametrize(
    ("family", "seed"), [("colour-one-wins", 30366), ("omega-in-last-trick", 41148)]
)
def test_a_loose_trick_counts_when_the_first_seat_throws_a_card(family, seed):
    deal = small_deal(family, seed, tricks=3 + seed % 5)
    assert asked(deal, first="easier-games").run(Clock(None))


@pytest.mark.long
def test_crowded_full_deals_agree_with_sat():
    """Several tasks a suit are what the bound on single suits needs."""
    verdicts = [verdict(crowded(number), "search") for number in range(100, 130)]
    assert verdicts == [verdict(crowded(number), "sat") for number in range(100, 130)]
    assert set(verdicts) == {"winnable", "unwinnable"}


@pytest.mark.long
def test_a_draft_of_nearly_every_card_agrees_with_brute_force():
    """Here the tasks may not fit into the tricks, whoever wins them."""
    verdicts = []
    for seed in range(150):
        dealt = small_deal("tasks", seed, tricks=2 + seed % 2)
        colours = [card for hand in dealt.hands for card in hand if card[0] != "R"]
        if 3 < len(colours) <= 9:
            deal = replace(dealt, tasks=tuple(map(crew.Task, colours[seed % 4 :])))
            verdicts.append(brute.winnable(deal))
            assert (verdict(deal, "search") == "winnable") == verdicts[-1], seed
    assert 5 < sum(verdicts) < len(verdicts) - 5


def test_one_trick_can_shed_a_suit_and_turn_a_card_up():
    deal = crew.parse(
        """mission: 12
        deck: partial
        JARVIS: Y4/R2 B4/Y2
        Ada: P5 B7 Y1 Y5
        Ben: P3 P4 B6 Y8
        leader: Ben
        task: P4 JARVIS
        task: Y8 Ben [omega]
        task: P3 Ada
        task: Y5 Ben"""
    )
    assert verdict(deal, "search") == "winnable"


def test_jarvis_can_shed_another_suit_while_a_card_of_the_led_one_is_face_down():
    deal = crew.parse(
        """mission: 46
        deck: partial
        Ada: P3 B8 G2 Y4 Y5 Y7
        Ben: P1 P2 P5 B4 B9 Y8
        JARVIS: G8/P8 P9/B2 Y2/Y9 P6
        leader: Ada"""
    )
    assert verdict(deal, "search") == "winnable"


def test_a_search_that_is_stopped_and_resumed_reaches_the_same_verdict():
    stops = 0
    for number in range(12):
        search = asked(crowded(number))
        while (outcome := search.run(Clock(None), 2000)) is None:
            stops += 1
        assert bool(outcome) == bool(asked(crowded(number)).run(Clock(None)))
        assert search.run(Clock(None)) == outcome
    assert stops


def test_the_costs_of_many_goals_do_not_add_up_to_a_refutation():
    dealt = crew.random_deal(players=3, seed=1, tasks=1, owners=True)
    rule = crew.HouseRule("tricks", seat=dealt.tasks[0].owner, at_least=8)
    problem = compile_deal(replace(dealt, objectives=(rule,)))
    search = Search(problem._replace(goals=problem.goals * 12_000))
    search.ask(stated_question(dealt))
    assert search.run(Clock(None))


def test_the_worked_examples_are_won_by_the_lines_that_the_docs_give():
    page = (Path(__file__).parents[2] / "docs" / "methods.md").read_text(encoding="utf-8")
    examples = re.findall(r"```text\n(.*?)```.*?real line is\s`(.*?)`", page, re.DOTALL)
    assert len(examples) == 2
    for text, line in examples:
        found = crew.solve(crew.parse(text), engine="search").line
        assert " / ".join(map(" ".join, found)) == line

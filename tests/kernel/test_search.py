"""The kernel on its own. CI runs this folder again under the sanitizers."""

import threading
from dataclasses import replace

import pytest

import crew
from crew.solver.clock import Clock
from crew.solver.engines.search import Search
from crew.solver.problem import make_problem
from crew.solver.verdict import decide
from support import brute
from support.small_deals import FAMILIES, small_deal

pytestmark = pytest.mark.usefixtures("kernel")


def verdict(deal, engine):
    return decide(deal, Clock(None), engine).verdict


def crowded(number):
    return crew.random_deal(players=3 + number % 3, seed=5, number=number, tasks=12, owners=True)


@pytest.mark.parametrize("family", FAMILIES)
def test_small_deals_agree_with_brute_force(family):
    for seed in range(5000, 5005):
        deal = small_deal(family, seed)
        assert (verdict(deal, "search") == "winnable") == brute.winnable(deal), seed


@pytest.mark.parametrize("family", FAMILIES)
def test_no_bound_cuts_off_a_win_in_longer_deals(family):
    """A win is refereed, so only a loss needs a second opinion."""
    for seed in range(12):
        deal = small_deal(family, seed, tricks=5 + seed % 2)
        if verdict(deal, "search") == "unwinnable":
            assert verdict(deal, "sat") == "unwinnable", seed


@pytest.mark.parametrize("family", FAMILIES)
def test_the_loose_game_refutes_only_lost_deals(family):
    for seed in range(5100, 5110):
        deal = small_deal(family, seed)
        if deal.distress is True:
            continue
        outcome = Search(make_problem(deal), loose_first=True).run(Clock(None))
        assert bool(outcome) == brute.winnable(deal), seed


@pytest.mark.parametrize("mission", [9, 13, 16, 26, 44, 48])
def test_the_loose_game_keeps_the_wins_of_special_missions(mission):
    for number in range(20):
        deal = crew.random_deal(players=2 + number % 4, seed=8, number=number, mission=mission)
        outcome = Search(make_problem(deal), loose_first=True).run(Clock(None))
        assert bool(outcome) == (verdict(deal, "auto") == "winnable"), number


@pytest.mark.parametrize(
    ("family", "seed"), [("colour-one-wins", 30366), ("omega-in-last-trick", 41148)]
)
def test_a_loose_trick_counts_when_the_first_seat_throws_a_card(family, seed):
    deal = small_deal(family, seed, tricks=3 + seed % 5)
    assert Search(make_problem(deal), loose_first=True).run(Clock(None))


def test_crowded_full_deals_agree_with_sat():
    """Several tasks a suit are what the bound on single suits needs."""
    verdicts = [verdict(crowded(number), "search") for number in range(100, 130)]
    assert verdicts == [verdict(crowded(number), "sat") for number in range(100, 130)]
    assert set(verdicts) == {"winnable", "unwinnable"}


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
        problem = make_problem(crowded(number))
        search = Search(problem)
        while (outcome := search.run(Clock(None), 2000)) is None:
            stops += 1
        assert bool(outcome) == bool(Search(problem).run(Clock(None)))
    assert stops


def test_searches_in_threads_repeat_a_lone_search_node_for_node():
    def work():
        searches = [Search(make_problem(crowded(number))) for number in range(8)]
        runs.append([(search.run(Clock(None), 50_000), search.nodes) for search in searches])

    runs = []
    work()
    threads = [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert runs == [runs[0]] * 4


def test_a_malformed_problem_is_an_error():
    problem = make_problem(crowded(0))
    with pytest.raises(ValueError, match="larger than any deal"):
        Search(problem._replace(tricks=14))
    with pytest.raises(IndexError):
        Search(problem[:5])

"""The kernel's clause learner, without the search."""

from itertools import product

import pytest

import crew
from crew.solver.clock import Clock
from crew.solver.engines.cadical import Cadical
from crew.solver.engines.search import Search
from crew.solver.problem import compile_deal, stated_question, with_signal
from crew.solver.solver import solver_for
from support import brute
from support.planted import KINDS, planted
from support.small_deals import FAMILIES, small_deal

pytestmark = pytest.mark.usefixtures("kernel")


def questions(deal, problem):
    question = stated_question(deal)
    return [question, with_signal(problem, question)] if deal.distress is True else [question]


def learner(problem, question):
    # Without the counts, no limit can answer in the learner's place.
    search = Search(problem, first="learner", without=["counts"])
    search.ask(question)
    return search


def replay(deal, win):
    assert solver_for(deal, Clock(None)).referee(win, None).status == "won", deal.id


@pytest.mark.long
def test_the_learner_agrees_with_brute_force_and_the_referee():
    verdicts = []
    for deal in (small_deal(family, seed) for family in FAMILIES for seed in range(6000, 6003)):
        if deal.collector_open:  # it takes several problems
            continue
        problem = compile_deal(deal)
        outcomes = [learner(problem, each).run(Clock(None)) for each in questions(deal, problem)]
        assert None not in outcomes, deal.id
        for win in filter(None, outcomes):
            replay(deal, win)
        verdicts.append(any(outcomes))
        assert verdicts[-1] is brute.winnable(deal), deal.id
    assert len(verdicts) / 4 < sum(verdicts) < len(verdicts) * 3 / 4


@pytest.mark.parametrize("game", ["planet-nine", "deep-sea"])
def test_the_learner_denies_no_planted_win(game):
    wins = 0
    for seed in range(20):
        deal = planted(game, 2 + seed % 4, KINDS[seed % 5], seed, crowded=True)
        search = Search(problem := compile_deal(deal), first="learner")
        search.ask(questions(deal, problem)[-1])
        outcome = search.run(Clock(None), 100_000)
        assert outcome is not False, seed
        if outcome:
            replay(deal, outcome)
            wins += 1
    assert wins >= 5


def test_the_learner_goes_on_where_it_was_stopped():
    resumed = []
    for family in ("numbers", "draft", "jarvis", "sea-mixed", "sea-draft", "sea-card-count"):
        for seed in range(10):
            deal = small_deal(family, seed, tricks=6)
            problem, question = compile_deal(deal), stated_question(deal)
            whole = learner(problem, question)
            truth = whole.run(Clock(None))
            search = learner(problem, question)
            steps = (search.run(Clock(None), 1 + whole.nodes // 20) for _ in range(1000))
            stops, outcome = next(step for step in enumerate(steps) if step[1] is not None)
            assert bool(outcome) is bool(truth), deal.id
            if outcome:
                replay(deal, outcome)
            if stops > 1:
                resumed.append(bool(outcome))
    assert min(resumed.count(True), resumed.count(False)) >= 3


def test_the_learner_forgets_the_question_before():
    changed = 0
    for seed in range(40):
        deal = small_deal("distress", seed)
        problem = compile_deal(deal)
        plain, signalled = questions(deal, problem)
        search, verdicts = learner(problem, plain), []
        for question in (plain, signalled, plain):
            search.ask(question)
            verdicts.append(bool(search.run(Clock(None))))
            assert verdicts[-1] is bool(learner(problem, question).run(Clock(None))), deal.id
        changed += len(set(verdicts)) > 1
    assert changed >= 3


def longer_deals(seeds):
    """Long enough for equals in every role, and for the suits to be added up in mid-game."""
    for family, seed in product(FAMILIES, seeds):
        if (
            not (deal := small_deal(family, seed, tricks=7)).collector_open
            and not deal.special.draw
        ):
            yield deal


@pytest.mark.long
def test_the_learner_agrees_with_the_search_on_longer_deals():
    verdicts = []
    for deal in longer_deals(range(4)):
        for question in questions(deal, problem := compile_deal(deal)):
            search = Search(problem, without=["learner"])
            search.ask(question)
            if (truth := search.run(Clock(None), 200_000)) is not None:
                verdicts.append(bool(learner(problem, question).run(Clock(None))))
                assert verdicts[-1] is bool(truth), deal.id
    assert min(verdicts.count(True), verdicts.count(False)) > 30


@pytest.mark.long
def test_the_clauses_decide_what_the_search_has_left_open():
    verdicts = []
    for deal in longer_deals(range(4, 8)):
        for question in questions(deal, problem := compile_deal(deal)):
            truth = learner(problem, question).run(Clock(None))
            for first, nodes in (("dive", 100), ("learner", 5000)):
                search = Search(problem, first=first)
                search.ask(question)
                if search.run(Clock(None), nodes) is not None:
                    continue
                cadical = Cadical()
                cadical.add(search.clauses())
                solution = cadical.solve(Clock(None), None)
                verdicts.append(bool(solution))
                assert verdicts[-1] is bool(truth), deal.id
                if solution:
                    replay(deal, search.accept(solution))
    assert min(verdicts.count(True), verdicts.count(False)) > 15


@pytest.mark.parametrize("damage", [lambda s: [-lit for lit in s], lambda s: s[:3], lambda s: [0]])
def test_only_a_solution_is_accepted(damage):
    deal = crew.random_deal(players=4, seed=2, tasks=4, owners=True)
    search = learner(compile_deal(deal), stated_question(deal))
    cadical = Cadical()
    cadical.add(search.clauses())
    solution = cadical.solve(Clock(None), None)
    with pytest.raises(ValueError, match="does not satisfy"):
        search.accept(damage(solution))
    replay(deal, search.accept(solution))

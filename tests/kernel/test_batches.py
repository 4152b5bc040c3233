"""Many deals in one call to the kernel."""

import signal
import threading
from functools import cache

import pytest

import crew
from crew.solver.clock import Clock
from crew.solver.engines.search import Search, decide_all
from crew.solver.problem import Question, compile_deal, stated_question, with_signal
from support.endless import endless_problem
from support.small_deals import FAMILIES, small_deal

pytestmark = pytest.mark.usefixtures("kernel")
THREADS = pytest.mark.parametrize("threads", [1, 3])


@cache
def jobs():
    small = [small_deal(family, 7000) for family in FAMILIES]
    whole = [crew.random_deal(players=4, seed=7, number=n, tasks=6, owners=True) for n in range(12)]
    made = []
    for deal in small + whole:
        problem, question = compile_deal(deal), stated_question(deal)
        signalled = [with_signal(problem, question)] if deal.distress is True else []
        made.append((problem, [question, *signalled]))
    return made


def searched(problem, questions, nodes):
    search, outcomes = Search(problem), []
    for question in questions:
        search.ask(question)
        outcomes.append(search.run(Clock(None), nodes))
    return outcomes


def endless_job():
    return endless_problem(), [Question()]


@THREADS
@pytest.mark.parametrize("nodes", [None, 100])
def test_a_batch_repeats_the_search_line_for_line(nodes, threads):
    outcomes = decide_all(jobs(), Clock(None), nodes, threads)
    assert outcomes == [searched(*job, nodes) for job in jobs()]
    kinds = {outcome and True for job in outcomes for outcome in job}
    assert kinds == ({True, False, None} if nodes else {True, False})


@THREADS
def test_each_question_has_a_node_budget_of_its_own(threads):
    first, *others = decide_all([endless_job(), *jobs()[:5]], Clock(None), 50_000, threads)
    assert first == [None]
    assert all(None not in job for job in others)


@THREADS
def test_the_time_limit_stops_a_batch(threads):
    clock = Clock(0.1)
    assert decide_all([jobs()[0], *[endless_job()] * 4], clock, None, threads)[1:] == [[None]] * 4
    assert not clock.left


@THREADS
def test_a_batch_may_be_empty(threads):
    assert decide_all([], Clock(None), None, threads) == []
    assert decide_all([(jobs()[0][0], [])], Clock(None), None, threads) == [[]]


@THREADS
@pytest.mark.parametrize("fault", ["problem", "question"])
def test_a_batch_refuses_what_a_search_does(fault, threads):
    problem, questions = jobs()[0]
    bad = (problem._replace(tricks=14), questions)
    if fault == "question":
        bad = (problem, [Question(played=(40,))])
    with pytest.raises(ValueError, match=r"\w") as refusal:
        searched(*bad, None)
    with pytest.raises(ValueError, match=r"\w") as same:
        decide_all([*jobs()[:5], bad, *jobs()[5:10]], Clock(None), None, threads)
    assert str(same.value) == str(refusal.value)


@THREADS
def test_ctrl_c_stops_a_batch(threads):
    clock = Clock(30)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            decide_all([endless_job()] * 4, clock, None, threads)
    finally:
        signal.signal(signal.SIGINT, before)
    assert clock.left

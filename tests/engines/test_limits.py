"""Limits, Ctrl-C, missing engines, and lines that the referee refuses."""

import os
import signal
import sys
import threading
from dataclasses import replace
from itertools import islice

import pytest

import crew
from crew.model.dealing import Dice, random_draws
from crew.model.language.message import say
from crew.solver import verdict
from crew.solver.clock import Clock
from crew.solver.engines import choice, search
from crew.solver.engines.choice import FULL, Attempt, Engines
from crew.solver.problem import Question, compile_deal
from support.endless import ENDLESS

LOST = crew.parse(
    """Ada: P2358 B478 G358 Y238 R1
    Ben: P7 B23569 G47 Y149 R23
    Cy: P1469 B1 G1269 Y567 R4
    task: B1 Cy"""
)
WON = crew.random_deal(players=4, seed=2, tasks=4, owners=True)


@pytest.mark.parametrize("deal", [LOST, WON])
def test_no_time_gives_unknown(engine, deal):
    assert crew.solve(deal, engine=engine, time_limit=0).verdict == "unknown"


@pytest.mark.long(after=1)
def test_a_limit_that_runs_out_gives_unknown(engine):
    assert crew.solve(ENDLESS, engine=engine, time_limit=0.2).verdict == "unknown"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.long
def test_ctrl_c_interrupts_and_leaves_the_engine_usable(engine):
    crew.solve(WON, engine=engine)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            crew.solve(ENDLESS, engine=engine, time_limit=60)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert crew.solve(WON, engine=engine).verdict == "winnable"


def test_without_the_kernel_auto_uses_sat(monkeypatch):
    monkeypatch.setattr(search, "PRESENT", False)
    result = crew.solve(WON)
    assert (result.verdict, result.engine) == ("winnable", "sat")
    with pytest.raises(crew.EngineUnavailable) as refused:
        crew.solve(WON, engine="search")
    assert refused.value.message == say("engine.no-kernel", need="verdict")


@pytest.mark.usefixtures("kernel")
def test_without_sat_auto_searches_on(monkeypatch):
    monkeypatch.setattr(choice, "FIRST_NODES", 1)
    monkeypatch.setattr(choice, "TURN_NODES", 1)
    assert crew.solve(WON).engine == "sat"
    monkeypatch.setitem(sys.modules, "crew.solver.engines.turns", None)
    result = crew.solve(WON)
    assert (result.verdict, result.engine) == ("winnable", "search")


@pytest.mark.parametrize("fault", ["reversed", "another task"])
def test_a_line_that_fails_is_a_fault_and_never_an_answer(monkeypatch, fault):
    problem = compile_deal(replace(LOST, tasks=(crew.Task("B1", 1),)))
    win = Engines(problem, "auto").attempt(problem, Question(), Clock(None), FULL).outcome
    if fault == "reversed":
        win = win._replace(cards=win.cards[::-1])
    monkeypatch.setattr(Engines, "attempt", lambda *_: Attempt(win, "search"))
    with pytest.raises(crew.InternalFault):
        crew.solve(LOST)


def test_an_open_draw_is_flagged_and_sampled(monkeypatch):
    monkeypatch.setattr(verdict, "DRAWS", 12)
    deal = crew.random_deal(players=4, seed=3, mission=12, owners=True)
    result = crew.solve(deal)
    assert result.depends_on_draw
    assert 0 < result.draw_odds.won <= result.draw_odds.sampled == 12
    stated = crew.solve(replace(deal, draws=result.setup.draws))
    assert (stated.verdict, stated.depends_on_draw, stated.draw_odds) == ("winnable", False, None)


@pytest.mark.parametrize("players", [2, 5])
def test_the_draw_odds_count_the_draws_that_a_refereed_line_wins(monkeypatch, players):
    monkeypatch.setattr(verdict, "DRAWS", 12)
    shares = set()
    for number in range(8):
        deal = crew.random_deal(players=players, seed=3, number=number, mission=12, owners=True)
        result = crew.solve(deal)
        if result.verdict == "unwinnable":
            continue
        first = result.line[0]
        samples = islice(random_draws(deal, None, first, Dice("draws", *deal.held)), 12)
        verdicts = [crew.solve(replace(deal, draws=d, played=first)).verdict for d in samples]
        assert result.draw_odds == crew.DrawOdds(won=verdicts.count("winnable"), sampled=12)
        shares.add(result.draw_odds.share)
    assert min(shares) < 1

"""What a hard deal gets: CaDiCaL beside the kernel, and a reinforced constraint model."""

from dataclasses import replace
from itertools import product

import pytest

import crew
from crew.solver.clock import Clock
from crew.solver.encoding.formula import Formula
from crew.solver.encoding.mission import Encoding
from crew.solver.engines import choice, sat
from crew.solver.problem import compile_deal, stated_question, with_signal
from crew.solver.solver import Solver
from support import brute
from support.planted import KINDS, planted
from support.small_deals import FAMILIES, small_deal


@pytest.mark.usefixtures("kernel")
@pytest.mark.long
def test_a_second_core_changes_no_answer(monkeypatch):
    monkeypatch.setattr(choice, "FIRST_NODES", 1)
    monkeypatch.setattr(choice, "TURN_NODES", 400)
    seen = set()
    for number in range(40):
        deal = crew.random_deal(players=4, seed=8, number=number, tasks=9, owners=True)
        deal = replace(deal, distress=number % 2 == 0)
        alone, raced = (Solver(deal, race=race).decide() for race in (False, True))
        assert alone._replace(win=alone.win and alone.win.line) == raced._replace(
            win=raced.win and raced.win.line
        )
        assert alone.verdict == Solver(deal, engine="search").decide().verdict
        seen.add((alone.verdict, alone.engine))
    assert seen == set(product(("winnable", "unwinnable"), ("search", "sat")))


def reinforced_win(deal, question):
    encoding = Encoding(Formula(), compile_deal(deal), question)
    for reinforce in encoding.reinforcements():
        reinforce()
    win = sat.Sat(encoding, ()).run(Clock(None))
    if win:
        assert Solver(deal).referee(win, None).status == "won"
    return bool(win)


def wins_when_reinforced(deal):
    questions = [stated_question(deal)]
    if deal.distress is True:
        questions.append(with_signal(compile_deal(deal), questions[0]))
    return any(reinforced_win(deal, question) for question in questions)


@pytest.mark.long
def test_the_reinforced_model_agrees_with_brute_force():
    verdicts = []
    for deal in (small_deal(family, seed) for family in FAMILIES for seed in range(7000, 7003)):
        if not deal.collector_open:  # it takes several problems
            verdicts.append(wins_when_reinforced(deal))
            assert verdicts[-1] is brute.winnable(deal), deal.id
    assert len(verdicts) / 4 < sum(verdicts) < len(verdicts) * 3 / 4


@pytest.mark.long
def test_reinforcing_changes_no_verdict_of_a_longer_deal(monkeypatch):
    monkeypatch.setattr(sat, "PATIENCE", ())
    verdicts = []
    for deal in (small_deal(family, seed, tricks=7) for family in FAMILIES for seed in range(2)):
        if not deal.collector_open:
            verdicts.append(wins_when_reinforced(deal))
            assert verdicts[-1] is bool(Solver(deal, engine="sat").decide().win), deal.id
    assert min(verdicts.count(True), verdicts.count(False)) > 15


@pytest.mark.parametrize("game", ["planet-nine", "deep-sea"])
@pytest.mark.long
def test_the_reinforced_model_denies_no_planted_win(game):
    for seed in range(6):
        assert wins_when_reinforced(planted(game, 2 + seed % 4, KINDS[seed % 5], seed)), seed


@pytest.mark.long
def test_a_reinforced_board_still_answers_from_any_cards(monkeypatch):
    """Its equals are sorted before it knows which of them a question has played."""
    monkeypatch.setattr(sat, "PATIENCE", (0, 0))
    judged = 0
    for seed in range(25):
        deal = small_deal("tasks", seed, tricks=4)
        solver, game = Solver(deal, engine="sat"), crew.Game(deal)
        while game.status == "open":
            assert bool(solver.decide(game).win) is brute.winnable(game.to_deal()), seed
            game.play(game.legal_moves()[-1])
            judged += 1
    assert judged > 100

"""One solver, asked many questions in any order, against brute force on each."""

import random
from dataclasses import replace
from typing import NamedTuple

import pytest

import crew
from crew.model.game import Game
from crew.model.missions.objectives import SPECIAL, Demand, plain_goal
from crew.solver.clock import Clock
from crew.solver.engines.choice import FULL, Engines
from crew.solver.problem import Question, compile_deal
from crew.solver.solver import Solver
from support import brute, games, setups
from support.small_deals import small_deal


@pytest.fixture(params=["search", "sat"])
def keeper(request):
    """The engines that keep what they have learnt."""
    if request.param == "search":
        request.getfixturevalue("kernel")
    return request.param


@pytest.mark.long
def test_games_that_wander_back_and_forth(keeper):
    verdicts = []
    for family in games.FAMILIES:
        for seed in range(3):
            rng = random.Random(seed)
            deal = replace(games.random_game(family, seed), played=(), communications=())
            solver, game = Solver(deal, engine=keeper), Game(deal)
            for _ in range(8):
                for _ in range(rng.randint(0, min(3, len(game.played)))):
                    game.undo()
                for _ in range(rng.randint(1, 3)):
                    waiting = game.draw_open and game.position.tricks
                    if not waiting and (legal := game.position.legal_moves()):
                        game.play(rng.choice(legal))
                verdicts.append(solver.decide(game).verdict == "winnable")
                assert verdicts[-1] == brute.winnable(replace(deal, played=game.played)), deal
    assert 100 < sum(verdicts) < len(verdicts) - 100


@pytest.mark.parametrize("family", ["draft", "sea-draft", "distress"])
@pytest.mark.long(after=1)
def test_owners_in_turn(keeper, family):
    verdicts = set()
    for seed in range(12):
        deal = small_deal(family, seed)
        solver = Solver(deal, engine=keeper)
        for owners in setups.owner_choices(deal)[:6]:
            tasks = [replace(t, owner=seat) for t, seat in zip(deal.tasks, owners, strict=True)]
            won = solver.decide(owners=dict(enumerate(owners))).verdict == "winnable"
            assert won == brute.winnable(replace(deal, tasks=tasks)), (seed, owners)
            verdicts.add(won)
    assert verdicts == {True, False}


@pytest.mark.long(after=1)
def test_waived_tasks_and_then_the_whole_deal(keeper):
    verdicts = set()
    for seed in range(25):
        deal = small_deal("tasks", seed)
        solver = Solver(deal, engine=keeper)
        for left_out in [*range(len(deal.tasks)), None, None]:
            waived = [] if left_out is None else [Demand("task", left_out)]
            kept = [task for number, task in enumerate(deal.tasks) if number != left_out]
            won = solver.decide(waived=waived).verdict == "winnable"
            assert won == brute.winnable(replace(deal, tasks=kept)), (seed, left_out)
            verdicts.add(won)
    assert verdicts == {True, False}


class Novel(NamedTuple):
    cards: int = 1
    kind: str = "novel"


def test_an_objective_of_an_unknown_kind_is_an_error(engine):
    problem = compile_deal(crew.random_deal(players=4, seed=1, tasks=1))
    problem = problem._replace(goals=(plain_goal(SPECIAL, Novel()),))
    with pytest.raises(AssertionError, match=r"(?i)novel"):
        Engines(problem, engine).attempt(problem, Question(), Clock(None), FULL)

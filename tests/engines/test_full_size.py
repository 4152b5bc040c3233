"""Whole deals are beyond brute force: they have stored verdicts, and related ones must agree."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

import crew
from support.command import ROOT

CORPUS = (ROOT / "fixtures" / "corpus.jsonl").read_text().splitlines()
TOKENS = ((), ("1", "2", "3"), (">", ">>", ">>>"), ("1", "omega"))


@cache
def examples(players, won):
    """The first five deals with this verdict."""
    deals = (
        crew.random_deal(
            players=players, seed=seed, tasks=4 + seed % 3, tokens=TOKENS[seed % 4], owners=True
        )
        for seed in range(200)
    )
    found = list(islice((deal for deal in deals if winnable(deal) == won), 5))
    assert len(found) == 5
    return found


def winnable(deal):
    verdict = crew.solve(deal, time_limit=None).verdict
    assert verdict != "unknown"
    return verdict == "winnable"


def recoloured(deal, colours):
    table = str.maketrans("PBGY", colours)
    return replace(
        deal,
        hands=[[card.translate(table) for card in hand] for hand in deal.hands],
        tasks=[replace(task, card=task.card.translate(table)) for task in deal.tasks],
        covers={top.translate(table): under.translate(table) for top, under in deal.covers.items()},
    )


def rotated(deal, steps):
    tasks = [replace(task, owner=(task.owner - steps) % deal.seats) for task in deal.tasks]
    return replace(deal, hands=deal.hands[steps:] + deal.hands[:steps], tasks=tasks, leader=None)


def without(deal, dropped):
    tasks = [task for task in deal.tasks if task != dropped]
    numbers = sorted(task.token for task in tasks if (task.token or "").isdigit())
    closed = {token: str(place) for place, token in enumerate(numbers, 1)}
    return replace(deal, tasks=[replace(t, token=closed.get(t.token, t.token)) for t in tasks])


@pytest.mark.parametrize("won", [True, False])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_colours_and_seats_do_not_matter(players, won):
    rng = random.Random(players)
    for deal in examples(players, won):
        assert winnable(recoloured(deal, "".join(rng.sample("PBGY", 4)))) == won, deal.id
        assert winnable(rotated(deal, rng.randrange(1, deal.seats))) == won, deal.id


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_dropping_a_task_never_loses_a_deal(players):
    for deal in examples(players, True):
        for task in deal.tasks:
            assert winnable(without(deal, task)), (deal.id, task)


@cache
def stored(game, players):
    pairs = [(crew.parse(line), json.loads(line)["expected"]) for line in CORPUS]
    return [(d, v) for d, v in pairs if (d.game, 2 if d.covers else d.seats) == (game, players)]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("game", ["planet-nine", "deep-sea"])
class TestTheCorpus:
    @pytest.mark.long(after=2)
    def test_it_has_every_mission_and_both_verdicts(self, game, players):
        deals, verdicts = zip(*stored(game, players), strict=True)
        assert {deal.mission for deal in deals} == {m.number for m in crew.missions(game)}
        assert min(verdicts.count("winnable"), verdicts.count("unwinnable")) >= 12

    @pytest.mark.parametrize(("engine", "every"), [("auto", 1), ("sat", 5)])
    @pytest.mark.long(after=6)
    def test_verdicts(self, game, players, engine, every):
        for deal, expected in stored(game, players)[::every]:
            result = crew.solve(deal, engine=engine, time_limit=None)
            assert result.verdict == expected, deal.id
            if expected == "winnable":
                ruling = crew.check(deal, result.setup, result.line)
                assert (ruling.status, ruling.trick) == ("won", len(result.line)), deal.id

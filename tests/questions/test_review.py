from dataclasses import replace
from functools import cache
from itertools import count

import pytest

import crew
from crew.solver.engines.choice import Attempt, Engines
from support import brute
from support.command import ROOT
from support.games import FAMILIES, random_game

LOST = crew.load(ROOT / "fixtures" / "lost-game.crew")


@cache
def reviews(family):
    games = [random_game(family, seed, finish=seed % 4 > 0) for seed in range(16)]
    return [(deal, crew.review(deal, explain=False)) for deal in games]


def reopened(deal, distress):
    tasks = tuple(replace(task, owner=None, prediction=None) for task in deal.tasks)
    past = {"roles": (), "draws": (), "played": (), "communications": ()}
    tokens = "unknown" if deal.special.token_change else None
    return replace(deal, tasks=tasks, distress=distress, tokens=tokens, **past)


def expected(deal):
    """Walks through the game from its start, with no bisection."""
    if brute.winnable(deal):
        return "won" if crew.check(deal).status == "won" else "winnable", None
    game = replace(deal, played=(), draws=())
    if not brute.winnable(replace(game, communications=())):
        return "draft" if brute.winnable(reopened(deal, bool(deal.distress))) else "deal", None
    for index, card in enumerate(deal.played):
        game = replace(game, draws=deal.draws if index >= deal.seats else ())
        winning = brute.winning_moves(game)
        if not winning:
            break
        if card not in winning:
            return "blunder", (index, card, winning)
        game = replace(game, played=(*game.played, card))
    return "draw", None


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.long(after=1)
def test_agrees_with_brute_force(family):
    for deal, found in reviews(family):
        blunder = found.blunder and (
            found.blunder.index,
            found.blunder.card,
            set(found.blunder.instead),
        )
        assert (found.outcome, blunder) == expected(deal), deal
        if found.outcome == "deal" and deal.seats * deal.tricks < 10:
            saved = brute.winnable(reopened(deal, True))
            assert found.result.verdict == ("winnable" if saved else "unwinnable")


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.long(after=3)
def test_the_line_wins_from_where_it_should(family):
    for deal, found in reviews(family):
        if found.outcome == "deal" and not found.result.line:
            continue
        start, win = found.start, found.result
        assert crew.check(start, win.setup, win.line).status == "won"
        if blunder := found.blunder:
            cards = sum(win.line, ())
            assert cards[: blunder.index] == deal.played[: blunder.index]
            assert cards[blunder.index] in blunder.instead
            tricks = crew.check(start, win.setup, win.line).tricks
            assert blunder.seat == (tricks[blunder.trick - 1].leader + blunder.index) % deal.seats


def test_the_games_reach_every_outcome():
    outcomes = {found.outcome for family in FAMILIES for _, found in reviews(family)}
    assert outcomes == {"blunder", "won", "winnable", "draft", "deal", "draw"}


def test_cards_after_the_end_change_nothing():
    longer = replace(LOST, played=(*LOST.played, LOST.played[0]))
    assert crew.review(longer).blunder == crew.review(LOST).blunder


def test_a_limit_at_any_step_gives_unknown(monkeypatch):
    attempt = Engines.attempt
    for allowed in count():
        calls = count()

        def limited(*args, allowed=allowed, calls=calls):
            return attempt(*args) if next(calls) < allowed else Attempt(None, "search")

        monkeypatch.setattr(Engines, "attempt", limited)
        found = crew.review(LOST, explain=False)
        if next(calls) <= allowed:
            break
        assert (found.outcome, found.blunder, found.result) == ("unknown", None, None)
    assert allowed > 2
    assert found.outcome == "blunder"

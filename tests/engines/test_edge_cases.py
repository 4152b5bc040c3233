from dataclasses import replace

import pytest

import crew
from crew.model.formats.json_reader import deal_from_json
from support import brute
from support.edge_cases import games
from support.words import messages


def is_legal_play(game):
    return game.get("status") in ("open", "won", "lost") and "setup" not in game


def verdict_of(game):
    return {"won": "winnable", "lost": "unwinnable"}.get(game["status"], game.get("verdict"))


def is_short(game):
    """Whether brute force can finish it from a trick before its end."""
    deal = deal_from_json(game["deal"])
    return deal.seats * deal.tricks - max(0, len(deal.played) - deal.seats) <= 12


def earlier(game):
    """The referee answers for a finished game, so take cards back to make the engine work."""
    deal = deal_from_json(game["deal"])
    return [replace(deal, played=deal.played[:-cut], communications=()) for cut in (1, deal.seats)]


@pytest.mark.parametrize("game", games(lambda game: is_legal_play(game) and verdict_of(game)))
@pytest.mark.long(after=104)
def test_every_engine_gives_the_stated_verdict(game, engine):
    assert crew.solve(deal_from_json(game["deal"]), engine=engine).verdict == verdict_of(game)


@pytest.mark.parametrize("game", games(lambda game: is_legal_play(game) and is_short(game)))
@pytest.mark.long(after=82)
def test_every_engine_agrees_with_brute_force_before_the_end(game, engine):
    for deal in earlier(game):
        expected = "winnable" if brute.winnable(deal) else "unwinnable"
        assert crew.solve(deal, engine=engine).verdict == expected


@pytest.mark.parametrize(
    "game",
    games(lambda game: is_legal_play(game) and game["status"] == "won" and not is_short(game)),
)
def test_every_engine_finishes_a_game_that_was_won(game, engine):
    assert [crew.solve(deal, engine=engine).verdict for deal in earlier(game)] == ["winnable"] * 2


@pytest.mark.parametrize(
    "game", games(lambda game: game.get("trick") and game["status"] == "illegal")
)
def test_solving_reports_the_foul_that_the_referee_found(game):
    deal = deal_from_json(game["deal"])
    with pytest.raises(crew.DealError) as refused:
        crew.solve(deal)
    assert crew.check(deal).reason.message in messages(refused.value)

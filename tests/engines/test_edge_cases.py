from dataclasses import replace

import pytest

import crew
from crew.model.formats.json_reader import deal_from_json
from support import brute
from support.edge_cases import games
from support.words import messages


def is_legal_play(game):
    return game.get("status") in ("open", "won", "lost") and "setup" not in game


@pytest.mark.parametrize("game", games(is_legal_play))
def test_every_engine_agrees(game, engine):
    deal = deal_from_json(game["deal"])
    expected = {"won": "winnable", "lost": "unwinnable"}.get(game["status"], game.get("verdict"))
    if expected:
        assert crew.solve(deal, engine=engine).verdict == expected

    # The referee answers for a finished game, so take cards back to make the engine work.
    for cut in (1, deal.seats):
        earlier = replace(deal, played=deal.played[:-cut], communications=())
        if deal.seats * deal.tricks - len(earlier.played) <= 12:
            expected = "winnable" if brute.winnable(earlier) else "unwinnable"
            assert crew.solve(earlier, engine=engine).verdict == expected, cut
        elif game["status"] == "won":
            assert crew.solve(earlier, engine=engine).verdict == "winnable", cut


@pytest.mark.parametrize(
    "game", games(lambda game: game.get("trick") and game["status"] in ("illegal", "lost"))
)
def test_solving_reports_what_the_referee_found(game):
    deal = deal_from_json(game["deal"])
    if game["status"] == "illegal":
        with pytest.raises(crew.DealError) as refused:
            crew.solve(deal)
        assert crew.check(deal).reason.message in messages(refused.value)
    else:
        assert crew.solve(deal).verdict == "unwinnable"

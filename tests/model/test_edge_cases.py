import pytest

import crew
from crew.model.formats.json_reader import deal_from_json
from crew.model.language.message import cards_named
from support import brute
from support.edge_cases import CASES, games
from support.refusals import refusal
from support.words import messages


def stated_setup(game):
    if "setup" not in game:
        return None
    handover = game["setup"].get("handover")
    return crew.Setup(
        tuple(crew.Task(**task) for task in game["setup"]["tasks"]),
        handover=handover and crew.Handover(handover["task"], handover["from"]),
    )


def test_all_forty_cases_are_there():
    assert [case["case"] for case in CASES if case["games"]] == list(range(1, 41))


@pytest.mark.parametrize("game", games(lambda game: "refused" not in game))
def test_the_referee_rules_as_stated(game):
    ruling = crew.check(deal_from_json(game["deal"]), stated_setup(game))
    assert (ruling.status, ruling.trick) == (game["status"], game["trick"]), ruling.reason
    if "says" in game:
        key, *cards = game["says"].split()
        assert set(cards) <= set(cards_named({m.key: m for m in messages(ruling.reason)}[key]))
    if "winners" in game:
        assert [trick.winner for trick in ruling.tricks] == game["winners"]


@pytest.mark.parametrize("game", games(lambda game: "legal" in game))
def test_the_legal_cards_are_as_stated(game):
    deal = deal_from_json(game["deal"])
    position = crew.Position(deal)
    for card in deal.played:
        position.play(card)
    assert position.legal_moves() == game["legal"]
    if "holds" in game:
        assert [position.hand(seat) for seat in range(deal.seats)] == game["holds"]


@pytest.mark.parametrize("game", games(lambda game: "refused" in game))
def test_an_impossible_game_is_refused(game):
    assert refusal(deal_from_json, game["deal"]).code == game["refused"]


def is_short_and_decided(game):
    decided = "verdict" in game or game.get("status") in ("won", "lost")
    hands, played = game["deal"]["hands"], game["deal"].get("played", ())
    return decided and sum(map(len, hands)) - len(played) < 12


@pytest.mark.parametrize("game", games(is_short_and_decided))
def test_brute_force_agrees(game):
    expected = game["status"] == "won" or game.get("verdict") == "winnable"
    assert brute.winnable(deal_from_json(game["deal"])) == expected

"""A game in progress: playing, taking back, and the state of each task."""

import random
from dataclasses import replace

import pytest

import crew
from crew import Game
from support.games import FAMILIES, random_game
from support.words import keys

MISSION_6 = """mission: 6
Mira: P6 B6 G2 G9 Y1 Y5 Y6 Y7 Y8 R2
Joon: P5 B1 B4 B5 B7 G1 G4 G6 R3 R4
Tess: P1 P2 P3 P8 B8 B9 G7 G8 Y9 R1
Omar: P4 P7 P9 B2 B3 G3 G5 Y2 Y3 Y4
task: G8 Omar [>]
task: P2 Joon [>>]
task: Y7 Tess
"""


def seen(game):
    position = game.position
    hands = [position.hand(seat) for seat in range(game.deal.seats)]
    table = position.seat, position.leader, position.trick[:], position.legal_moves()
    return game.ruling(), game.played, hands, table, position.face_down, position.columns


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.long(after=2)
def test_each_card_taken_back_restores_the_game(family):
    undone = 0
    for seed in range(8):
        deal = random_game(family, seed, finish=True)
        game, states = Game.opening(deal), []
        for count, card in enumerate(deal.played):
            states.append(seen(game))
            shorter = [deal.played[:count]]
            assert game.ruling() == crew.check(replace(deal, communications=()), line=shorter)
            game.play(card)
        twin, end = game.copy(), seen(game)
        for card, state in zip(deal.played[::-1], states[::-1], strict=True):
            assert (game.undo(), seen(game)) == (card, state)
            undone += 1
        assert seen(twin) == end
        with pytest.raises(crew.IllegalPlay) as caught:
            game.undo()
        assert keys(caught.value) == {"game.nothing-to-undo"}
    assert undone > 8


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_refused_card_changes_nothing_and_play_may_go_on_after_the_end(players):
    rng, deal = (
        random.Random(players),
        crew.random_deal(players=players, seed=2, tasks=6, owners=True),
    )
    game, decided = Game(deal), None
    while legal := game.position.legal_moves():
        before = seen(game)
        with pytest.raises(crew.IllegalPlay):
            game.play(rng.choice([c for hand in deal.hands for c in hand if c not in legal]))
        assert seen(game) == before
        game.play(rng.choice(legal))
        decided = decided or (game.status != "open" and game.ruling())
    assert game.position.over
    assert decided.trick < deal.tricks
    assert game.ruling() == decided


def states(text):
    return [(task.state, task.trick) for task in crew.check(crew.parse(text)).tasks]


def test_a_task_won_out_of_order_has_failed():
    text = MISSION_6 + "played: R4 R1 B2 R2\nplayed: R3 P2 B3 Y1"
    assert states(text) == [("open", None), ("failed", 2), ("open", None)]
    assert crew.check(crew.parse(text)).done == ((), ())


@pytest.mark.parametrize(
    ("first", "second", "more", "expected"),
    [
        ("[2]", "[1]", "", ["failed", "open"]),
        ("", "[1]", "", ["failed", "open"]),
        ("[omega]", "", "", ["failed", "open"]),
        ("[2]", "", "", ["failed", "open"]),
        ("[1]", "[2]", "", ["done", "open"]),
        ("", "[3]", "task: P2 Ada", ["done", "open", "done"]),
        ("[1]", "[2]", "task: P2 Ada", ["done", "open", "failed"]),
        ("[1]", "", "task: P2 Ada\nrules: strict-numbers", ["done", "open", "failed"]),
        ("[omega]", "", "task: P2 Ada\nmission: 48", ["failed", "open", "done"]),
        ("", "", "task: P2 Ben", ["done", "open", "failed"]),
    ],
)
def test_which_task_a_token_fails(first, second, more, expected):
    hands = "deck: partial\nleader: Ada\nAda: P9 B9 G9\nBen: P1 B1 G1\nCy: P2 B2 G2\n"
    text = f"{hands}task: P1 Ada {first}\ntask: B1 Ada {second}\n{more}\nplayed: P9 P1 P2"
    assert [state for state, _ in states(text)] == expected


def test_a_forbidden_lead_fails_its_task_at_once_and_can_be_taken_back():
    hands = "deck: partial\nleader: Ada\nAda: P9 B9\nBen: P1 B1\nCy: P2 B2\n"
    game = Game(crew.parse(f"game: deep-sea\n{hands}task: never-lead-pink-green Ada\nplayed: P9"))
    assert (game.status, game.tasks) == ("lost", (crew.TaskState(state="failed", trick=1),))
    game.undo()
    assert (game.status, game.tasks) == ("open", (crew.TaskState(state="open"),))


@pytest.mark.usefixtures("no_arguer")
@pytest.mark.parametrize("family", ["tasks", "jarvis", "open-draw", "distress", "sea-draft"])
@pytest.mark.long
def test_a_question_about_a_game_is_that_about_its_deal(family):
    verdicts = set()
    for seed in range(25):
        game = Game(random_game(family, seed))
        while game.played:
            deal = game.to_deal()
            verdicts.add(verdict := crew.solve(game).verdict)
            assert verdict == crew.solve(deal).verdict == crew.why(game).verdict
            assert crew.review(game).blunder == crew.review(deal).blunder
            if game.legal_moves():
                assert crew.moves(game) == crew.moves(deal)
            game.undo()
    assert verdicts == {"winnable", "unwinnable"}


def test_a_game_under_the_set_up_of_a_win():
    deal = replace(crew.random_deal(players=4, seed=3, mission=23), distress=True)
    game = Game(deal, crew.solve(deal).setup)
    while game.status == "open":
        game.play(crew.moves(game).winning[-1])
    assert (game.status, crew.solve(game).line) == ("won", game.line)


def test_a_card_is_shown_between_tricks_and_taken_back_with_the_card_before():
    game = Game(crew.parse(MISSION_6 + "played: P5 P3 P4"))
    with pytest.raises(crew.IllegalPlay) as caught:
        game.communicate(2, "G8")
    assert "showing.mid-trick" in keys(caught.value)
    game.play("P6")
    game.communicate(2, "G8")
    assert game.communications == (crew.Communication(2, "G8", None, 2),)
    game.undo()
    assert game.communications == ()

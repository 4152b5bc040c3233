import json
from collections import Counter

import pytest

from crew import IllegalPlay
from crew.model.language.message import say
from crew.model.submarine.position import colour_of
from crew.model.submarine.reader import read_position
from crew.model.submarine.turn import winners
from crew.submarine import Move, parse, play, random_position, to_json
from support.submarine import example, random_move, variants

BOTH = Move(sail=2, salvage=("green:5", "blue:8"))


def test_two_treasures_under_two_rivals_cost_two_cards_and_four_in_tribute():
    before = example()
    after = play(before, BOTH)
    brown, white = after.players
    assert set(brown.tokens) == {"green:5", "blue:8"}
    assert after.board == (((5, 1), "red:2"),)
    assert [p.subs for p in after.players] == [p.subs for p in before.players]
    assert white.pile == ("yellow", "purple", "red", "green", "blue")
    assert white.hand == before.players[1].hand
    assert (brown.hand, brown.pile) == (("red", "yellow", "purple"), ("green",))
    assert (after.mover.name, after.turns_left) == ("white", 9)


@pytest.mark.parametrize(
    ("subs", "rule", "paid"),
    [
        ([[2, 1], [2, 3]], "per_sub", 4),
        ([[2, 1], [2, 4]], "per_sub", 2),
        ([[2, 1], [2, 2]], "per_owner", 2),
    ],
)
def test_tribute_variations(subs, rule, paid):
    assert len(play(example(white={"subs": subs}, tribute=rule), BOTH).players[1].pile) == 1 + paid


def test_a_short_pile():
    short = {"pile": ["red"] * 3}
    assert play(example(short), Move(sail=2, salvage=("blue:8",))).players[0].score == 1
    with pytest.raises(IllegalPlay) as refused:
        play(example(short), BOTH)
    assert refused.value.message == say("submarine.foul.tribute", count=4)
    brown, white = play(example(short, short_pile="pay_all"), BOTH).players
    assert (brown.hand, brown.pile, len(white.pile)) == (("red",), (), 4)


def test_rivals_are_paid_clockwise_from_the_payer():
    record = to_json(example())
    record["players"].insert(0, record["players"][1] | {"name": "grey", "subs": [[2, 1]]})
    grey, _, white = play(read_position(json.dumps(record)), BOTH).players
    assert white.pile[1:] == ("purple", "red", "green", "blue")
    assert grey.pile[1:] == ("yellow", "purple")


def test_swaps_are_free_and_leave_their_token_in_the_cell():
    before = example({"tokens": ["red:J", "blue:5"]})
    after = play(before, Move(sail=2, swaps=(("red:J", "green:5"), ("blue:5", "blue:8"))))
    assert after.players[0].tokens == ("blue:8", "green:5")
    assert after.board[:2] == (((2, 3), "blue:5"), ((2, 3), "red:J"))
    assert [(p.hand, p.pile) for p in after.players] == [(p.hand, p.pile) for p in before.players]


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (Move(), "must-sail"),
        (Move(sail=0), "must-sail"),
        (Move(sail=3), "stop"),
        (Move(sail=7, salvage=("blue:8",)), "out-of-reach"),
        (Move(sail=2, exchange="red"), "exchange"),
        (Move(sail=2, subs=(((2, 3), (3, 4)),)), "too-far"),
        (Move(sail=2, subs=(((2, 3), (2, 2)), ((2, 2), (2, 1)))), "not-under-ship"),
        (Move(sail=2, subs=(((2, 3), (2, 2)),), salvage=("blue:8",)), "move-or-collect"),
        (Move(sail=2, swaps=(("blue:5", "blue:8"),)), "no-duplicate"),
        (Move(sail=2, swaps=(("red:1", "blue:8"),)), "own-colour"),
        (Move(sail=2, swaps=(("red:J", "blue:8"),)), "not-owned"),
        (Move(sail=2, salvage=("green:5",), swaps=(("green:5", "blue:8"),)), "twice"),
    ],
)
def test_illegal_moves(move, rule):
    with pytest.raises(IllegalPlay) as refused:
        play(example({"tokens": ["blue:5", "red:1", "green:1"]}), move)
    assert refused.value.message.key == f"submarine.foul.{rule}"


@pytest.mark.parametrize(("sweep", "ship", "way"), [("restart", 0, "right"), ("bounce", 7, "left")])
def test_waiting_and_the_new_sweep(sweep, ship, way):
    waited = play(example({"ship": 7}, sweep=sweep), Move(exchange="blue"))
    brown = waited.players[0]
    assert (brown.hand, brown.pile[-1]) == (("green", "red", "purple"), "blue")
    after = play(waited, Move(sail=7))
    assert ([p.ship for p in after.players], after.direction, after.to_move) == ([ship] * 2, way, 0)


def test_endings():
    assert winners(example()) is None
    assert winners(play(example({"tokens": ["blue:2"]}, types=[2, 5, 8]), BOTH)) == (0,)
    assert winners(example({"tokens": ["blue:2", "red:5", "red:J"]}, types=[2, 5, 8])) is None
    assert winners(example(turns_left=0)) == (0, 1)
    assert winners(example(turns_left=0, ties="none")) == ()
    assert winners(example(white={"tokens": ["red:1"]}, cells=[])) == (1,)
    spent = {"hand": [], "pile": []}
    assert winners(example(spent | {"tokens": ["red:1"]}, spent)) == (0,)
    for spare in ("red:J", "blue:1"):
        assert winners(example(spent | {"tokens": ["red:1", spare]}, spent)) is None


def pieces(position):
    held = [piece for p in position.players for piece in (*p.hand, *p.pile, *p.tokens)]
    return Counter(held + [token for _, token in position.board])


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.long(after=1)
def test_cards_and_tokens_are_conserved(seed):
    position = variants(random_position(players=2 + seed % 4, seed=seed))[seed * 9 % 32]
    start, spent = pieces(position), Counter()
    while winners(position) is None:
        move = random_move(position, seed)
        position = play(position, move)
        spent.update(map(colour_of, move.salvage))
        assert pieces(position) + spent == start
        assert parse(json.dumps(to_json(position))) == position
    assert spent

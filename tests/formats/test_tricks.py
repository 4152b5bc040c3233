"""Tricks that are numbered or name their players, and the cards shown between them."""

import json
import random
from dataclasses import replace

import pytest

import crew
from crew import Communication
from crew.model.language.message import say
from support.refusals import assert_refused

HANDS = "deck: partial\nAda: P1 P3 B4\nBen: P5 B1 B2\nCy: P9 G1 R4\n"
PLAYED = ("P9", "P1", "P5", "G1", "B4", "B1")
NOW = "deck: partial\nhands: now\nAda: P3\nBen: B2\nCy: R4\n"


@pytest.mark.parametrize("hands", [HANDS, NOW])
@pytest.mark.parametrize(
    "tricks",
    [
        "Trick 1: P9 P1 P5\ntrick 2: G1 B4 B1",
        "trick1: P9 P1 P5\nTRICK #2:\n  G1 B4\n  B1",
        "1st trick: P9 P1 P5\n2nd trick: Ben B1 / Ada B4 and Cy G1.",
        "Tricks:\nP9 P1 P5\nG1 B4 B1",
        "played:\ntrick 1: P9 P1 P5\ntrick 2: G1 B4 B1",
        "played: P9 P1 P5\ntrick 2: Ben B1, Ada B4, Cy G1",
        "played: Ada P1, Ben P5, Cy P9, Ben B1, Cy G1, Ada B4",
        "played: Ada: pink 1; Ben: pink 5; Cy: pink 9\nplayed: B1 (Ben), G1 (Cy), B4 (Ada)",
        "played:\nAda: P1\nBen: P5\nCy: P9\nBen plays B1, Cy G1, Ada B4",
    ],
)
def test_spellings(hands, tricks):
    assert crew.parse(hands + tricks) == replace(crew.parse(HANDS), played=PLAYED)


def test_only_a_rebuilt_deal_rests_on_the_typed_order():
    named = "played: Ada P1, Ben P5, Cy P9\n"
    assert not crew.parse(NOW + named + "played: Ada B4, Ben B1, Cy G1").order_assumed
    assert crew.parse(NOW + named + "played: G1 B4 B1").order_assumed
    assert not crew.parse(HANDS + "played: P9 P1 P5").order_assumed


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.long(after=28)
def test_named_cards_in_any_order_give_the_game(players, seed):
    rng, deal = random.Random(seed), crew.random_deal(players=players, tasks=0, seed=seed)
    position, turns = crew.Position(deal), []
    for _ in range(rng.randint(1, deal.tricks * deal.seats)):
        turns.append((position.seat, rng.choice(position.legal_moves())))
        position.play(turns[-1][1])
    tricks = [turns[at : at + deal.seats] for at in range(0, len(turns), deal.seats)]
    tricks = [rng.sample(trick, len(trick)) for trick in tricks]
    lines = [", ".join(f"{deal.name(seat)} {card}" for seat, card in trick) for trick in tricks]
    text = crew.to_text(deal) + "".join(f"played: {line}\n" for line in lines)
    record = crew.to_json(deal) | {"played": [{"seat": s, "card": c} for t in tricks for s, c in t]}
    held = {"hands": None, "held": [position.hand(seat) for seat in range(deal.seats)]}
    for data in (text, json.dumps(record), json.dumps(record | held)):
        assert crew.parse(data) == replace(deal, played=position.played)


def test_a_passed_card_is_named_with_its_new_holder():
    text = HANDS + "distress: left P1 B1 G1\nplayed: Ben P1, Ada P3, Cy P9"
    assert crew.parse(text).played == ("P9", "P3", "P1")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HANDS + "trick 1 (Cy): P9 P1 P5", 5, "hand.or-trick-label"),
        (HANDS + "trick 2: P9 P1 P5", 5, say("played.other-number", given="2", trick=1)),
        (
            HANDS + "trick 1: P9 P1 P5\ntrick 1: G1",
            6,
            say("played.other-number", given="1", trick=2),
        ),
        (HANDS + "trick 1: P9 P1 P5 G1", 5, say("played.line-size", cards=4, hands=3, trick=1)),
        (HANDS + "trick 1: P9 P1\ntrick 2: G1", 5, say("played.unfinished", cards=2)),
        (
            HANDS + "played: Ada P5, Ben P1, Cy P9",
            5,
            say("rebuild.held-by-other", card="P5", holder="Ben", player="Ada"),
        ),
        (
            HANDS + "played: Ada P1, Ada P3, Cy P9",
            5,
            say("rebuild.plays-twice", player="Ada", trick=1),
        ),
        (
            HANDS + "played: Ben P5, Cy P9",
            5,
            say("rebuild.card-missing", leader="Cy", player="Ada", trick=1),
        ),
        (HANDS + "played: Cy P9, P1, P5", 5, "played.some-unnamed"),
        (
            HANDS + "played: Cy P9, Adda P1",
            5,
            ["text.no-such-player", say("error.did-you-mean", word="Ada")],
        ),
        (NOW.replace("R4", "G2") + "played: P1 R4 P2", 6, ["rebuild.r4-not-leaders", "hint.order"]),
        (HANDS + "played: P9\ncommunication: Ada P3", 6, "played.shown-in-trick"),
        (
            HANDS + "played: P9 P1 P5\ncommunication: Ada P1",
            6,
            say("played.shown-after-played", card="P1"),
        ),
    ],
)
def test_refusals(text, line, cause):
    assert_refused(text, line, cause)


def test_a_communication_is_dated_by_its_place_and_gets_its_mark():
    lines = "communication: Ben B1\ntrick 1: P9 P1 P5\ncommunication: Ada P3\ntrick 2: G1 B4 B1"
    deal = crew.parse(HANDS + lines)
    assert deal.communications == (
        Communication(1, "B1", "lowest", 1),
        Communication(0, "P3", "only", 2),
    )


@pytest.mark.parametrize(
    ("lines", "mark"),
    [
        ("communication: Ada P3 lowest", "lowest"),
        ("communication: Ada P3 unmarked", None),
        ("communication: Cy R4", None),
        ("communication: Ada P3\ngame: deep-sea\nmission: 9", None),
        ("communication: Ada P3\ngame: deep-sea\nmission: 22", None),
    ],
)
def test_a_mark_is_only_filled_in_where_one_is_due(lines, mark):
    deal = crew.parse(HANDS + lines)
    assert deal.communications[0].mark == mark
    assert crew.parse(crew.to_text(deal)) == crew.parse(json.dumps(crew.to_json(deal))) == deal

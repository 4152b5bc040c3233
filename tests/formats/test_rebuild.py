import json
import random
import re
from dataclasses import replace

import pytest

import crew
from crew.model.language.message import say
from support.refusals import assert_refused
from support.setups import has_draw
from support.small_deals import FAMILIES, small_deal


def played_out(deal, rng):
    """The deal with a random stretch of a random game, and the position after it."""
    if deal.distress is True:
        deal = replace(deal, distress=False, draws=(), communications=())
    deal = replace(deal, handover=False, communications=())
    spare = int(deal.game == "deep-sea" and deal.leader == 0)  # some tasks bar the captain
    tasks = [replace(t, owner=spare if t.owner is None else t.owner) for t in deal.tasks]
    roles = [seat for seat in range(deal.seats) if seat != deal.leader][: deal.logbook_page.roles]
    deal = replace(deal, tasks=tasks, roles=roles, played=())
    most = deal.seats - 1 if has_draw(deal) and not deal.draws else deal.seats * deal.tricks
    position, played = crew.Position(deal), []
    for _ in range(rng.choice((most, rng.randint(0, most), rng.randint(0, most)))):
        if moves := position.legal_moves():
            played.append(rng.choice(moves))
            position.play(played[-1])
    return replace(deal, played=played), position


def as_json(deal, position, leader):
    record = crew.to_json(deal) | {"hands": None, "leader": deal.leader if leader else None}
    return json.dumps(record | {"held": [position.hand(seat) for seat in range(deal.seats)]})


def as_text(deal, position, leader):
    text = re.sub(r"(?m)^(leader|captain):.*\n", "", crew.to_text(deal))
    for seat in range(deal.seats):
        if seat != deal.jarvis:
            name = deal.name(seat)
            text = re.sub(f"(?m)^{name}:.*", f"{name}: {' '.join(position.hand(seat))}", text)
    return f"hands: now\n{text}" + (f"leader: {deal.name(deal.leader)}\n" if leader else "")


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.long(after=3)
def test_rebuilding_gives_the_deal(family):
    found = 0
    for seed in range(8):
        tricks = 13 if seed % 4 == 0 else None
        deal, position = played_out(small_deal(family, seed, tricks=tricks), random.Random(seed))
        for write in (as_json, as_text):
            assert crew.parse(write(deal, position, True)) == deal
            try:
                rebuilt = crew.parse(write(deal, position, False))
            except crew.DealError as error:
                rebuilt = error.code
            if rebuilt == deal:
                found += 1
            else:
                assert rebuilt == "rebuild.leader-unclear"
                assert "R4" not in position.hand(deal.leader)
    assert found


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.long(after=1)
def test_full_deals(players):
    for seed in range(25):
        deal = crew.random_deal(players=players, tasks=3, seed=seed)
        deal, position = played_out(deal, random.Random(seed))
        assert crew.parse(as_json(deal, position, True)) == deal
        assert crew.parse(as_text(deal, position, True)) == deal


NOW = "deck: partial\nhands: now\n"


def test_following_suit_tells_the_leader():
    deal = crew.parse(NOW + "Ada: P2\nBen: G1\nCy: P3\nplayed: P1 P4 B1")
    assert deal.hands == (("P2", "P4"), ("B1", "G1"), ("P1", "P3"))
    assert deal.leader == 2


def test_empty_hands_and_the_rest():
    deal = crew.parse(NOW + "Tash:\nBen: -\nCy: none\nleader: Ben\nplayed: P1 P4 B1")
    assert deal.hands == (("B1",), ("P1",), ("P4",))
    text = "hands: now\nA: P23456789 R4\nBo: B123456789\nCy: G123456789\nDi: *\nplayed: P1 R1 R2 R3"
    assert crew.parse(text).hands[3] == (*(f"Y{rank}" for rank in range(1, 10)), "R3")


def test_an_illegal_card_is_left_for_the_referee():
    deal = crew.parse(NOW + "Ada: R4\nBen: P2\nCy: P3\nplayed: P1 B1 P4")
    assert deal.hands[1] == ("P2", "B1")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (
            NOW + "Ada:\nBen:\nCy:\nplayed: R4 P1 P2",
            6,
            [
                say("rebuild.leader-unclear", players=("Ada", "Ben", "Cy")),
                say("hint.leader", json=False),
            ],
        ),
        (
            NOW + "Ada: P2\nBen: P3\nCy: P4\nplayed: P1 B1 B2",
            6,
            ["rebuild.no-legal-leader", say("hint.leader", json=False)],
        ),
        (NOW + "Ada:\nBen:\nCy:\nplayed: P1 R4 P2", 6, "rebuild.r4-not-leaders"),
        (
            NOW + "Ada: R4\nBen: P1\nCy: P3\nplayed: P1 B1 B2",
            6,
            say("rebuild.still-held", card="P1", player="Ben"),
        ),
        (
            NOW + "Ada: R4\nBen: P2\nCy: P3\nplayed: P1 B1 B1",
            6,
            say("rebuild.played-twice", card="B1"),
        ),
        (
            NOW + "Ada: R4\nBen: P2 P5 P6\nCy: P3\nplayed: P1 B1 B2",
            4,
            ["fault.hands-uneven", "hint.put-back"],
        ),
        (
            NOW + "Ada: R4\nBen: P2\nCy: P3\nplayed: P1 B1 B2\nmission: 12",
            6,
            "rebuild.draws-unstated",
        ),
        (
            NOW + "Ada: R4\nBen: P2\nCy: P3\ndistress: left P3 P2 P1",
            6,
            say("rebuild.never-arrived", card="P3", giver="Ada", taker="Ben"),
        ),
        (
            NOW + "Ada: R4\nBen: P2\nJARVIS: P3\nplayed: P1 B1 B2",
            5,
            ["hand.needs-columns", "hint.columns-as-dealt"],
        ),
        (
            NOW + "Ada: R4 G1\nBen: P2 G2\nJARVIS: P3/G3\nplayed: B1 B2 B3",
            5,
            ["hand.columns-misfit", "hint.columns-as-dealt"],
        ),
        ("hands: now\nAda: R4\nBen: P2\nCy: P3\nplayed: P1 B1 B2", 2, "fault.not-dealt"),
        (
            "hands: now\ndeck: challenge\nAda: R4\nBen: P2\nCy: *\nplayed: G1",
            6,
            say("hand.not-in-challenge", card="G1"),
        ),
        ("hands: later\nAda: R4\nBen: P2\nCy: P3", 1, "text.hands"),
        (
            "Ada: R4\nBen: P2\nCy: P3\nplayed: P1 B1 B2",
            1,
            ["fault.not-dealt", say("hint.held", json=False)],
        ),
        (
            "Ada: R4\nBen: P2\nCy: *\nplayed: P1 B1 B2",
            3,
            ["fault.hands-uneven", say("hint.held", json=False)],
        ),
        (
            "deck: partial\nAda: R4\nBen: P2\nCy: P3\nplayed: P1 B1 B2",
            5,
            ["rebuild.none-dealt", say("hint.held", json=False)],
        ),
        (
            '{"hands": [["R4"], ["P2"], ["P3"]], "played": ["P1", "B1", "B2"]}',
            None,
            ["rebuild.none-dealt", say("hint.held", json=True)],
        ),
        (
            '{"hands": [[], [], []], "played": ["R4", "B1", "B2"]}',
            None,
            ["fault.hand-empty", say("hint.held", json=True)],
        ),
        (
            '{"held": [[], [], []], "played": ["R4", "B1", "B2"]}',
            None,
            ["rebuild.leader-unclear", say("hint.leader", json=True)],
        ),
        ('{"held": [[], [], []], "hands": [[], [], []]}', None, "json.hands-and-held"),
    ],
)
def test_refusals(text, line, cause):
    assert_refused(text, line, cause)

"""`crew.check` with unknown cards, held against the rulings on every completion."""

import random
from dataclasses import replace

import pytest

import crew
from crew.model.language.message import say
from support.forgetting import enumerated, forgotten, played_out, small_game
from support.games import random_game
from support.refusals import assert_says, refusal

FAMILIES = ("tasks", "colour-one-wins", "house-rules-on-leads-and-rivals", "exactly-one-trick")
SEA = ("sea-trick-count", "sea-draft")


def blind(played, **fields):
    """Ada leads. The other six cards are B7 B9 G1 G2 G3 P5."""
    fields = {"tasks": (crew.Task("P5", 2),), **fields}
    return crew.Deal(
        (("B1", "B2", "R4"), "???", "???"),
        names=("Ada", "Ben", "Cy"),
        unseen=("B7", "B9", "G1", "G2", "G3", "P5"),
        played=tuple(played.split()),
        **fields,
    )


@pytest.mark.parametrize("few", [0, 500])
@pytest.mark.parametrize("family", FAMILIES + SEA)
@pytest.mark.long(after=2)
def test_a_ruling_claims_only_what_all_completions_share(family, few, monkeypatch):
    monkeypatch.setattr("crew.model.hidden.knowledge._FEW", few)
    for seed in range(12):
        rng = random.Random(seed)
        deal = replace(random_game(family, seed), played=(), communications=())
        deal = played_out(rng, deal, rng.randint(1, deal.seats * deal.tricks), talk=0)
        hidden = forgotten(rng, deal, most=4, piles=0.7)
        ruling = crew.check(hidden)
        for full in map(crew.check, enumerated(hidden)):
            assert ruling.status in ("open", full.status), seed
            assert full.status != "open" or set(ruling.legal) <= set(full.legal), seed
            for ours, theirs in zip(ruling.tricks, full.tricks, strict=False):
                assert ours == theirs or (ours.pile and ours.winner == theirs.winner), seed
            if full.trick == ruling.trick and full.status == ruling.status:
                for ours, theirs in zip(ruling.tasks, full.tasks, strict=True):
                    assert ours.state == "open" or ours == theirs, seed


@pytest.mark.parametrize("features", ["", "jarvis", "draw"])
@pytest.mark.long(after=2)
def test_an_illegal_card_is_illegal_in_every_completion_of_the_play_before_it(features):
    codes = set()
    for seed in range(40):
        rng = random.Random(seed)
        deal = small_game(rng, features)
        hidden = forgotten(rng, deal, most=2)
        card = rng.choice([card for hand in deal.hands for card in hand])
        ruling = crew.check(replace(hidden, played=(*deal.played, card)))
        if crew.check(hidden).status == "open":
            possible = any(card in crew.Game(full).legal_moves() for full in enumerated(hidden))
            assert (ruling.status != "illegal") == possible, seed
            codes.add(ruling.code)
    assert {"not-held", None} <= codes


@pytest.mark.parametrize(
    ("deal", "code", "trick", "cards"),
    [
        (blind("B1 B2"), "not-held", 1, 1),
        (blind("B1 G1 G2"), "must-follow", 1, 2),
        (blind("", communications=[crew.Communication(1, "B7", "highest")]), "communication", 1, 0),
    ],
)
def test_illegal_play_has_its_code(deal, code, trick, cards):
    ruling = crew.check(deal)
    assert (ruling.status, ruling.code, ruling.trick) == ("illegal", code, trick)
    assert (len(ruling.cards), ruling.communications) == (cards, ())


def test_a_mission_that_hangs_on_a_pile_is_left_open():
    rule = crew.HouseRule("tricks", cards=("B1",), at_least=1)
    deal = crew.Deal(
        ("??", "??", "??"),
        leader=0,
        objectives=(rule,),
        unseen=("B1", "G1", "G2", "P1", "P2", "Y1"),
        played=("B1", "P1", "Y1"),
        piles=(crew.Pile(1, 0),),
    )
    ruling = crew.check(deal)
    assert (ruling.status, ruling.code, ruling.tricks[0].winning_card) == ("open", None, "?")
    (warning,) = ruling.warnings
    order = say("ruling.piles.order", tricks=[1])
    assert_says(warning, [order, say("ruling.piles.may-be", statuses="lost-won")])


def test_a_stray_card_after_the_end_is_a_warning():
    ruling = crew.check(blind("R4 P5 G1 B1 B2"))
    assert (ruling.status, ruling.trick) == ("lost", 1)
    assert_says(ruling.warnings[0], say("ruling.stray", trick=2))


def test_a_line_needs_a_single_completion():
    assert refusal(crew.check, blind(""), line=[["B1"]]).code == "several-fit"

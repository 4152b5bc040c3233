"""The first sentence on a blunder."""

from dataclasses import replace
from itertools import product

import pytest

import crew
from crew.model.language.message import Seat, say, together
from crew.model.language.render import Sentence
from crew.solver.analysis.argument.steps import Told
from crew.solver.analysis.why import reasons
from support import games
from support.hands import judged, seats

pytestmark = pytest.mark.usefixtures("no_arguer")
ADA, BEN = Seat(0, "Ada"), Seat(1, "Ben")


def why(hands, rest):
    names = ("Ada", "Ben", "Cy")
    dealt = "".join(f"{name}: {hand}\n" for name, hand in zip(names, hands, strict=True))
    return crew.review(crew.parse(f"deck: partial\n{dealt}leader: Ada\n{rest}")).blunder.why


def test_a_trick_that_another_needed():
    first, clash = why(("G5 P1", "G2 G9", "G1 P2"), "task: G1 Ada\nplayed: G5 G9")
    assert first.message == say(
        "clause.wrong-taker", card=["G9"], needed=[ADA], takers=[BEN], own=True
    )
    assert clash.message == together(
        say("blunder.clash", card="G9", count=1), say("demand.task", owner=ADA, card="G1")
    )


def test_a_card_that_loses_at_once_gets_the_referees_reason():
    first, reason = why(("G5 B1", "G2 B9", "P1 P2"), "task: P1 Ben\nplayed: G5 G2 P1")
    assert first.message == say("clause.task-thrown-in", card=["P1"], owner=[BEN])
    assert (reason.message.key, reason.message.argument("trick")) == ("argument.ruled-lost", 1)


def test_the_argument_chooses_the_fact_and_follows_it(monkeypatch):
    step = Sentence(say("clause.must-play-now", who=[BEN], card=["Y8"]))
    monkeypatch.setattr(reasons, "argue", lambda *_, **__: [Told(step, ("Y8",))])
    hands = ("Y9 Y5 Y4", "Y1 Y7 Y8", "Y2 Y3 B1")
    first, then = why(hands, "task: Y5 Ada\ntask: Y9 Ada\nplayed: Y9 Y1")
    assert first.message.key == "clause.one-side-left"
    assert (first.message.argument("rest"), then) == (("Y7", "Y8"), step)


def takers(deal, card):
    """Who can win the trick after `card`, by trying every way to finish it."""
    found, positions = set(), [games.position_after(replace(deal, played=(*deal.played, card)))]
    for position in positions:
        if not position.trick:
            found.add(position.leader)
            continue
        for following in position.legal_moves():
            positions.append(position.copy())
            positions[-1].play(following)
    return found


@pytest.mark.long
def test_what_is_said_of_the_trick_and_the_hand_is_true():
    seen = set()
    for family, seed in product(games.FAMILIES, range(5)):
        found = crew.review(games.random_game(family, seed, finish=True))
        if not (blunder := found.blunder):
            continue
        deal, said = found.start, blunder.why[0].message
        if said.key == "clause.wrong-taker":
            needed = set().union(*(takers(deal, card) for card in blunder.instead))
            assert seats(deal, said.argument("needed")) == needed, said
            assert seats(deal, said.argument("takers")) == takers(deal, blunder.card) - needed, said
            assert not needed & takers(deal, blunder.card), said
        elif said.key == "clause.task-thrown-in":
            assert not seats(deal, said.argument("owner")) & takers(deal, blunder.card), said
        assert all(true for _, true in judged(deal, said)), said
        seen.add(said.key.removeprefix("clause."))
    assert seen > {"wrong-taker", "task-thrown-in", "one-side-left"}

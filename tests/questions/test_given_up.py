"""The first sentence on a blunder."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

import crew
from crew.solver.analysis.why import reasons
from crew.solver.argument.arguer import Step
from support import games

pytestmark = pytest.mark.usefixtures("no_arguer")


def why(hands, rest):
    names = ("Ada", "Ben", "Cy")
    dealt = "".join(f"{name}: {hand}\n" for name, hand in zip(names, hands, strict=True))
    return crew.review(crew.parse(f"deck: partial\n{dealt}leader: Ada\n{rest}")).blunder.why


def test_a_trick_that_another_needed():
    assert why(("G5 P1", "G2 G9", "G1 P2"), "task: G1 Ada\nplayed: G5 G9") == (
        "G9 took a trick that Ada had to win.",
        "After it, no line meets this: Ada must win G1.",
        "The nearest miss fails in trick 1: Ada must win G1, but Ben won G1.",
    )


def test_a_card_that_loses_at_once_gets_the_referees_reason():
    assert why(("G5 B1", "G2 B9", "P1 P2"), "task: P1 Ben\nplayed: G5 G2 P1") == (
        "P1, Ben's task, went into a trick that Ben could not win.",
        "The mission was lost in trick 1: Ben must win P1, but Ada won P1.",
    )


def test_the_argument_chooses_the_fact_and_follows_it(monkeypatch):
    monkeypatch.setattr(reasons, "argue", lambda *_, **__: [Step("Ben must play Y8.", ("Y8",))])
    hands = ("Y9 Y5 Y4", "Y1 Y7 Y8", "Y2 Y3 B1")
    assert why(hands, "task: Y5 Ada\ntask: Y9 Ada\nplayed: Y9 Y1") == (
        "Y1 left Ben with only higher yellows: Y7 and Y8.",
        "Ben must play Y8.",
    )


def takers(deal, card):
    """Who can win the trick after `card`, by trying every way to finish it."""
    found, positions = set(), [games.position_after(replace(deal, played=(*deal.played, card)))]
    for position in positions:
        if not position.trick:
            found.add(deal.name(position.leader))
            continue
        for following in position.legal_moves():
            positions.append(position.copy())
            positions[-1].play(following)
    return found


def test_what_is_said_of_the_trick_and_the_hand_is_true():
    seen = Counter()
    for family, seed in product(games.FAMILIES, range(5)):
        found = crew.review(games.random_game(family, seed, finish=True))
        if not (blunder := found.blunder):
            continue
        deal, text = found.start, blunder.why[0]
        names = re.findall(r"Player \d|JARVIS", text)
        hand = games.position_after(deal).hand(blunder.seat)
        suit = [card for card in hand if card[0] == blunder.card[0] and card != blunder.card]
        if "had to win" in text:
            needed = set().union(*(takers(deal, card) for card in blunder.instead))
            assert set(names[" left " in text :]) == needed, text
            assert not needed & takers(deal, blunder.card), text
            seen["trick"] += 1
        elif "could not win" in text:
            assert names[0] not in takers(deal, blunder.card), text
            seen["task"] += 1
        elif side := re.search("higher|lower", text):
            assert re.findall(r"[PBGYR]\d", text)[1:] == suit, text
            assert {card > blunder.card for card in suit} == {side[0] == "higher"}, text
            seen["hand"] += 1
    assert len(seen) == 3

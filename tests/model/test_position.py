import random
from dataclasses import replace
from math import factorial

import pytest

import crew
from support import brute, setups
from support.small_deals import small_deal


def deal_of(hands, **fields):
    return crew.Deal(tuple(tuple(hand.split()) for hand in hands.split("/")), leader=0, **fields)


def perft(position):
    """The number of ways to play to the end."""
    total = int(position.over)
    for card in position.legal_moves():
        following = position.copy()
        following.play(card)
        total += perft(following)
    return total


def brute_perft(deal, table, number=0):
    if number == deal.tricks:
        return 1
    tricks = brute.next_tricks(deal, table, number)
    return sum(brute_perft(deal, rest, number + 1) for _, rest in tricks)


@pytest.mark.parametrize(
    ("hands", "covers", "lines"),
    [
        ("P1 P2 P3/P4 P5 P6/P7 P8 P9", {}, factorial(3) ** 3),  # everybody always follows
        ("P1 P2 P3/B1 B2 B3/G1 G2 G3", {}, factorial(3) ** 3),  # nobody ever does
        ("P1 B1 G1/P2 B2 G2/P3 B3 G3", {}, factorial(3)),  # only the leader chooses
        ("P1 P2/B1 B2 B3/G1 G2", {}, 2 * (3 * 2) * 2),  # any blue card may be left over
        ("P1 P2 P3/B1 B2 B3 B4/G1 G2 G3", {"B1": "B2", "B3": "B4"}, 6 * 6 * 6),
        ("P1 P2/B1 B2/G1 G2", {"B1": "B2"}, 2 * 1 * 2),
    ],
)
def test_line_counts_that_can_be_worked_out(hands, covers, lines):
    assert perft(crew.Position(deal_of(hands, covers=covers))) == lines


@pytest.mark.parametrize("family", ["left-over", "jarvis", "signal-given", "played-draw"])
@pytest.mark.long
def test_line_counts_match_brute_force(family):
    deals = [small_deal(family, seed, tricks=3) for seed in range(30)]
    deals = [d for d in deals if d.seats < 5 and (d.draws or d.mission != 12)]
    assert len(deals) >= 10
    for deal in deals:
        (table,) = setups.starting_tables(deal)
        assert perft(crew.Position(deal)) == brute_perft(deal, table), deal.id


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.long(after=1)
def test_exactly_the_legal_cards_can_be_played(players):
    rng, deal = random.Random(players), crew.random_deal(players=players, seed=1, tasks=1)
    position = crew.Position(deal)
    while not position.over:
        legal = position.legal_moves()
        for card in {card for hand in deal.hands for card in hand} - set(legal):
            with pytest.raises(crew.IllegalPlay, match=card):
                position.play(card)
        assert position.legal_moves() == legal
        position.play(rng.choice(legal))
    assert len(position.tricks) == {2: 13, 3: 13, 4: 10, 5: 8}[players]
    assert position.legal_moves() == []


def test_a_drawn_card_counts_for_following_but_cannot_be_played():
    tasks = tuple(crew.Task(card, 0) for card in ("P1", "P2", "B1", "B2"))
    deal = deal_of("P9 B9/P1 B1/P2 B2", tasks=tasks, mission=12, draws=("B9", "P1", "B2"))
    position = crew.Position(deal)
    assert position.legal_moves() == ["P9"]
    position.play("P9")
    assert position.legal_moves() == []
    assert crew.check(replace(deal, played=("P9", "B1"))).status == "illegal"


def test_a_card_passed_to_jarvis_covers_the_same_card():
    signal = crew.Signal("left", ("P1", "B1", "G1"))
    position = crew.Position(deal_of("P1 P2/B1 B2/G1 G2", covers={"B1": "B2"}, distress=signal))
    position.play("G1")
    assert (position.legal_moves(), position.face_down) == (["P1"], ["B2"])

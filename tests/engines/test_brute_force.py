"""The brute force itself, on deals that can be worked out on paper."""

from dataclasses import replace

import pytest

import crew
from support import brute
from support.small_deals import FAMILIES, small_deal

# Seat 1 can throw G1 on the second pink trick. If it ever leads G1, it wins the card itself.
HANDS = (("P8", "P9", "B1"), ("P1", "B9", "G1"), ("P2", "B2", "Y1"))
DEAL = crew.Deal(HANDS, (crew.Task("G1", 0),), leader=0)


def test_winning_moves():
    assert brute.winning_moves(DEAL) == {"P8", "P9", "B1"}
    assert brute.winning_moves(replace(DEAL, played=("B1", "B9", "B2"))) == {"P1"}
    assert brute.winning_moves(replace(DEAL, played=("B1", "B9", "B2", "G1"))) == set()


def test_fewest_tricks():
    assert brute.fewest_tricks(DEAL) == 2
    assert brute.fewest_tricks(replace(DEAL, played=("B1",))) == 3
    assert brute.fewest_tricks(replace(DEAL, tasks=(crew.Task("P1", 1),))) is None


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.long(after=24)
def test_a_family_is_seeded_and_comes_in_any_size(family):
    assert small_deal(family, 1) == small_deal(family, 1) != small_deal(family, 2)
    assert [small_deal(family, size, tricks=size).tricks for size in (4, 6, 8)] == [4, 6, 8]

from dataclasses import replace

import pytest

import crew
from support import brute, setups
from support.small_deals import small_deal


# Brute force takes seconds on an odd seed.
@pytest.mark.parametrize("seed", [*range(0, 40, 2), 1, 3, 5, 11, 13, 15])
@pytest.mark.long(after=21)
def test_the_table_holds_exactly_the_owners_of_winning_allocations(seed):
    deal = small_deal("distribution-of-four" if seed % 2 else "draft", seed)
    expected = [["unwinnable"] * deal.seats for _ in deal.tasks]
    for owners in setups.owner_choices(deal):
        tasks = tuple(replace(t, owner=o) for t, o in zip(deal.tasks, owners, strict=True))
        news = any(expected[task][seat] != "winnable" for task, seat in enumerate(owners))
        if news and brute.winnable(replace(deal, tasks=tasks)):
            for task, seat in enumerate(owners):
                expected[task][seat] = "winnable"
    assert crew.to_json(crew.draft(deal))["owners"] == expected

import random
from collections import Counter
from dataclasses import replace
from math import comb, factorial

import pytest

import crew
from crew.model.cards import card_set
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from support.dealing import random_signal
from support.forgetting import enumerated, forgotten, played_out, small_game

FEATURES = [
    *("", "unmarked", "jarvis", "signal", "draw", "jarvis signal", "jarvis draw"),
    *("signal draw", "jarvis signal draw", "signal unmarked"),
]


def small_case(features, seed):
    rng = random.Random(f"{features}/{seed}")
    most = 3 if "draw" in features or "signal" in features else 6
    return forgotten(rng, small_game(rng, features), most, piles=seed % 2 * 0.7)


def face_up(deal, seat):
    position = crew.Position(deal)
    position.play_all(deal.played)
    return set(position.hand(seat)) - set(position.face_down)


@pytest.mark.parametrize("features", FEATURES)
@pytest.mark.long
def test_completions_are_those_of_plain_enumeration(features):
    for seed in range(24):
        deal = small_case(features, seed)
        fits, expected = knowledge_of(deal), enumerated(deal)
        assert Counter(fits.deal(fits[i]) for i in range(fits.count)) == Counter(expected), seed
        for seat in range(deal.seats):
            hands = [face_up(full, seat) for full in expected]
            assert fits.surely_held(seat) == card_set(set.intersection(*hands)), seed
            assert fits.maybe_held(seat) == card_set(set.union(*hands)), seed
        legal = set.intersection(*(set(crew.Game(full).legal_moves()) for full in expected))
        assert fits.surely_legal() == card_set(legal), seed


@pytest.mark.parametrize("features", FEATURES[:5])
@pytest.mark.long
def test_false_statements_are_refused_exactly_when_nothing_fits(features):
    refused = 0
    for seed in range(30):
        deal, rng = small_case(features, seed), random.Random(seed)
        played = rng.sample(deal.played, len(deal.played))
        deal = replace(deal, played=tuple(played))
        try:
            fits = knowledge_of(deal)
        except crew.DealError:
            refused += 1
            assert not enumerated(deal), seed
        else:
            assert fits.count == len(enumerated(fits.known)), seed
            assert fits.known == deal or not enumerated(deal), seed
    assert refused


def test_an_opening_hand_leaves_a_multinomial():
    deal = crew.random_deal(players=4, seed=1, tasks=3)
    assert knowledge_of(view_of(deal, deal.commander)).count == factorial(30) // factorial(10) ** 3
    assert knowledge_of(view_of(deal, deal.commander - 1 & 3)).count == comb(29, 9) * comb(20, 10)


def test_draws_are_uniform():
    cases = (knowledge_of(small_case("signal", seed)) for seed in range(100))
    fits = next(each for each in cases if 20 <= each.count <= 40)
    seen = Counter(each for seed in range(1500) for each in fits.sample(2, seed))
    mean = 3000 / fits.count
    assert len(seen) == fits.count
    # With at most 39 degrees of freedom, chance exceeds 72 once in a thousand times.
    assert sum((times - mean) ** 2 / mean for times in seen.values()) < 72


def test_a_sample_depends_on_the_cards_and_the_seed_alone():
    view = view_of(crew.random_deal(players=2, seed=3, tasks=2), 0)
    twin = replace(view, id=7, names=("A", "B", "C"), covers=dict(reversed(view.covers.items())))
    sample, same, other = (
        list(knowledge_of(deal).sample(50, seed))
        for deal, seed in ((view, 1), (twin, 1), (view, 2))
    )
    assert len(set(sample)) == 50
    assert sample == same != other


def test_a_full_deal_is_its_own_completion():
    deal = crew.random_deal(players=3, seed=2, tasks=2)
    fits = knowledge_of(deal)
    assert [fits.deal(each) for each in fits.sample(10, 0)] == [deal]
    with pytest.raises(IndexError):
        fits[1]


def test_a_real_table_is_always_counted():
    """Five players, a signal and every card that may be shown: from each seat, and from none."""
    for seed, mission in enumerate([None, 12, 29, None]):
        rng, tasks = random.Random(seed), None if mission else 1
        deal = crew.random_deal(players=5, seed=seed, mission=mission, tasks=tasks, owners=True)
        deal = played_out(rng, replace(deal, distress=random_signal(rng, deal)), 3, talk=1)
        assert len(deal.communications) == 5
        views = [view_of(deal, seat) for seat in range(5)]
        for view in (*views, forgotten(rng, deal, most=40, moves=1)):
            assert knowledge_of(view).count > 1

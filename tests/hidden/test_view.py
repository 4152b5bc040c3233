import random
from dataclasses import replace

import pytest

import crew
from crew.model.cards import card_set
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from support.forgetting import forgotten, full_game, small_game

KINDS = [
    *({"players": players, "tasks": 2} for players in (2, 3, 4, 5)),
    *({"players": players, "game": "deep-sea", "mission": 9} for players in (2, 3, 4, 5)),
    *({"players": players, "mission": 12} for players in (2, 3, 4)),
    {"players": 3, "mission": 46},
    {"players": 2, "mission": 46},
    {"players": 4, "mission": 29},
    {"players": 2, "tasks": 2, "challenge": True},
]


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.long(after=2)
def test_shuffling_the_unseen_cards_does_not_change_a_view(kind):
    for seed in range(4):
        deal = full_game(seed, **kind)
        position = crew.Game(deal).position
        for seat in range(deal.seats):
            view = view_of(deal, seat)
            fits = knowledge_of(view)
            assert view_of(view, seat) == view
            for other in range(deal.seats) if view.draws or not deal.draws else ():
                hand = card_set(position.hand(other)) & ~card_set(position.face_down)
                assert fits.surely_held(other) & ~hand == hand & ~fits.maybe_held(other) == 0
            for completion in fits.sample(3, seed):
                shuffled = fits.deal(completion)
                assert crew.Game(shuffled).played == deal.played
                assert view_of(shuffled, seat) == view


@pytest.mark.parametrize("features", ["", "jarvis draw", "signal draw", "jarvis signal draw"])
@pytest.mark.long
def test_the_true_deal_is_among_the_completions_of_each_view(features):
    for seed in range(25):
        deal = small_game(random.Random(seed), features)
        if len(deal.played) < deal.seats:
            deal = replace(deal, draws=())
        for seat in range(deal.seats):
            view = view_of(deal, seat)
            fits = knowledge_of(view)
            found = [fits.deal(each) for each in fits.sample(fits.count, 0)]
            assert deal in found
            assert {view_of(each, seat) for each in found[:10]} == {view}


def test_a_view_does_not_depend_on_which_played_cards_are_listed():
    for seed in range(20):
        deal = full_game(seed, players=4, tasks=2)
        if deal.distress:
            continue
        gone = set(deal.played) - {"R4"}
        hands = [["?" if card in gone else card for card in hand] for hand in deal.hands]
        assert view_of(replace(deal, hands=hands), seed % 4) == view_of(deal, seed % 4)


def test_a_view_keeps_piles():
    deal = forgotten(random.Random(1), full_game(5, players=4, tasks=2), piles=1)
    assert view_of(deal, 0).piles == deal.piles != ()


def test_jarvis_sees_what_the_commander_sees():
    deal = full_game(1, players=2, tasks=2)
    assert view_of(deal, deal.jarvis) == view_of(deal, deal.commander)


def test_only_its_owner_knows_a_secret_prediction():
    tasks = [
        crew.Task(id=name, owner=1, prediction=2) for name in ("predict-secret", "predict-open")
    ]
    deal = replace(crew.random_deal(players=4, seed=1, game="deep-sea", tasks=1), tasks=tasks)
    assert [task.prediction for task in view_of(deal, 0).tasks] == [None, 2]
    assert [task.prediction for task in view_of(deal, 1).tasks] == [2, 2]

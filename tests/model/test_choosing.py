"""The set-up as moves of a `Game`, and the record that they leave."""

import json
import random
from dataclasses import replace

import pytest

import crew
from crew.model.builder import Builder
from crew.model.events import events_of
from support import setups
from support.small_deals import small_deal
from support.whole_games import PAGES, deals_to_the_end, moves_to_the_end, opening


def state(game):
    return game.deal, game.played, game.status, game.legal_moves(), game.setup_moves()


def kinds(game):
    return {type(move) for move in game.setup_moves()}


def drafted(deal):
    game = crew.Game(deal)
    while not game.legal_moves():
        game.play(next(move for move in game.setup_moves() if isinstance(move, crew.TaskTaken)))
    return game


@pytest.mark.long
def test_every_move_can_be_taken_back():
    made = set()
    for number, page in enumerate(PAGES):
        rng = random.Random(number)
        game = opening(rng, page, players=5 - number % 4)
        states, moves = [state(game)], []
        for move in moves_to_the_end(rng, game, skill=0, talk=0):
            states.append(state(game))
            moves.append(move)
        made |= {type(move).__name__ for move in moves}
        for before, move in zip(states[-2::-1], moves[::-1], strict=True):
            assert (game.undo(), state(game)) == (move, before), page
    choices = "TokensChanged RolesChosen TaskTaken HandedOver Predicted Passed Drawn str"
    assert made == set(choices.split())


@pytest.mark.long
def test_each_moment_is_written_and_read_back_whole():
    for number, page in enumerate(PAGES):
        rng = random.Random(number)
        deals = list(deals_to_the_end(rng, opening(rng, page, players=5 - number % 4), skill=0))
        for deal in deals[::2]:
            assert crew.parse(crew.to_text(deal)) == deal
            assert crew.parse(json.dumps(crew.to_json(deal))) == deal
            terms = Builder(deal.game, deal.mission, deal.timed, id=deal.id, tokens=deal.tokens)
            terms.distress, terms.handover = deal.distress is True, deal.handover is True
            assert terms.add(*events_of(deal)).deal() == deal


@pytest.mark.parametrize(
    "family",
    [
        "draft",
        "decision",
        "distribution",
        "swap-tokens",
        "move-token",
        "implied-handover",
        "sea-draft",
        "sea-one-seat",
        "sea-free",
        "sea-hardest-first",
        "sea-without-captain",
        "sea-two-seats",
    ],
)
@pytest.mark.long(after=2)
def test_the_moves_reach_just_the_set_ups_that_the_rules_allow(family):
    deals = (small_deal(family, seed) for seed in range(60))
    deal = next(d for d in deals if 1 < len(d.tasks) == [t.owner for t in d.tasks].count(None))
    deal = replace(deal, tasks=deal.tasks[:3], mission=None) if family == "draft" else deal
    owners, layouts, seen, games = set(), set(), set(), [crew.Game(deal)]
    while games:
        game = games.pop()
        if game.legal_moves():
            owners.add(tuple(task.owner for task in game.deal.tasks))
            layouts.add(tuple(task.token for task in game.deal.tasks))
        moves = [move for move in game.setup_moves() if not isinstance(move, crew.Predicted)]
        # Any draft will do for the other layouts of the tokens.
        for move in moves[:1] if game.deal.tokens == "changed" else moves:
            (after := game.copy()).play(move)
            if after.deal not in seen and (len(deal.tasks) < 6 or len(owners) < 20):
                seen.add(after.deal)
                games.append(after)
        if len(owners) == 20 and len(deal.tasks) >= 6:
            assert owners <= set(setups.owner_choices(deal))
            return
    assert owners == set(setups.owner_choices(deal))
    assert layouts == set(setups.token_choices(deal))


def test_there_is_one_hand_over_and_one_change_of_tokens():
    game = crew.Game(crew.random_deal(players=5, mission=40, seed=1))
    assert kinds(game) == {crew.TokensChanged, crew.TaskTaken}
    game.play(game.setup_moves()[0])
    assert (kinds(game), game.deal.tokens) == ({crew.TaskTaken}, "changed")
    game = drafted(game.to_deal())
    assert kinds(game) == {crew.HandedOver}
    game.play(game.setup_moves()[0])
    assert (kinds(game), game.deal.handover.task) == (set(), 0)


def test_the_first_card_ends_the_set_up():
    game = drafted(replace(crew.random_deal(players=5, mission=27, seed=1), distress=True))
    assert kinds(game) == {crew.HandedOver, crew.Passed}
    assert crew.moves(game) == crew.moves(replace(game.deal, distress=False, handover=False))
    game.play(game.legal_moves()[0])
    assert (kinds(game), game.to_deal().distress, game.to_deal().handover) == (set(), False, False)


def test_a_move_out_of_turn_changes_nothing():
    game = crew.Game(deal := crew.random_deal(players=4, mission=4, seed=1))
    before = state(game)
    for move in (crew.TaskTaken(0, (deal.commander + 1) % 4), crew.Predicted(0, 1), "R4"):
        with pytest.raises(crew.IllegalPlay) as caught:
            game.play(move)
        assert (caught.value.code, state(game)) == ("set-up", before)


def test_a_variation_works_its_commander_out_anew():
    deal = crew.random_deal(players=4, tasks=2, seed=1)
    turned = deal.hands[1:] + deal.hands[:1]
    assert replace(deal, hands=turned).commander == (deal.commander - 1) % 4
    other = (deal.commander + 2) % 4
    assert replace(replace(deal, leader=other), hands=turned).commander == other

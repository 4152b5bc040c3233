"""The referee against the brute force's test on a finished game."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

import crew
from support import brute, deep_sea, planet_nine, setups
from support.sea_deals import predicted, tricks_won
from support.small_deals import FAMILIES, small_deal
from support.table import random_game


def settled(rng, deal):
    """`deal` with a random set-up stated and nothing played, and a random game of it."""
    signal = deal.distress if isinstance(deal.distress, crew.Signal) else False
    deal = replace(deal, distress=signal, draws=(), played=(), communications=())
    (table,) = setups.starting_tables(deal)
    game = None
    while not game:
        draws = tuple(map(rng.choice, setups.drawable(table))) if setups.has_draw(deal) else ()
        game = random_game(rng, table, deal.tricks, draws)
    if deal.game == "deep-sea":
        owners = zip(deal.tasks, rng.choice(setups.owner_choices(deal)), strict=True)
        tasks = [predicted(replace(t, owner=seat), tricks_won(game, seat)) for t, seat in owners]
        return replace(deal, tasks=tasks), game
    # Owners who fit the game leave the tokens and the special rule to decide it.
    winners = {card: trick.winner for trick in game for card in trick.cards if rng.random() < 0.97}
    tasks = tuple(replace(task, owner=winners.get(task.card, 0)) for task in deal.tasks)
    roles = rng.choice(setups.role_choices(deal))
    return replace(deal, tasks=tasks, roles=roles, draws=draws, handover=False), game


def accomplished(deal, game):
    owners, tokens = [t.owner for t in deal.tasks], tuple(t.token for t in deal.tasks)
    if deal.game == "deep-sea":
        return deep_sea.accomplished(deal, game, [owners])
    (start,) = setups.starting_tables(deal)
    roles = planet_nine.collector(deal, start) if deal.mission == 46 else deal.roles
    return planet_nine.accomplished(deal, game, owners, tokens, roles)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.long(after=3)
def test_a_ruling_holds_however_play_goes_on(family):
    rng, rulings = random.Random(family), Counter()
    for seed in range(40):
        deal, game = settled(rng, small_deal(family, seed))
        ruling = crew.check(deal, line=[trick.cards for trick in game])
        assert ruling.status == ("won" if accomplished(deal, game) else "lost"), deal.id
        seen = game[: ruling.trick]
        assert [(t.cards, t.winner, t.winning_card) for t in ruling.tricks] == seen, deal.id
        rulings[ruling.status] += 1

        if (deal.tricks - ruling.trick) * deal.seats <= 10:
            (table,) = setups.starting_tables(deal)
            played = [card for trick in seen for card in trick.cards]
            outcomes = {accomplished(deal, end) for end in brute.endings(deal, table, (), played)}
            assert outcomes == {ruling.status == "won"}, deal.id
    assert rulings["lost"]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.long(after=2)
def test_a_line_that_brute_force_wins_is_won(family):
    """Random games seldom win the harder missions, so these are searched for."""
    rng, won = random.Random(family), 0
    for seed in range(200):
        deal, _ = settled(rng, small_deal(family, seed))
        if not brute.winnable(deal):
            continue
        while crew.check(deal).status == "open":
            position = crew.Position(deal)
            for card in deal.played:
                position.play(card)
            longer = (replace(deal, played=(*deal.played, c)) for c in position.legal_moves())
            deal = next(filter(brute.winnable, longer))
        assert crew.check(deal).status == "won", deal.id
        won += 1
        if won == 3:
            break
    assert won == 3


@pytest.mark.parametrize("rules", [(), ("strict-numbers",), ("strict-omega",)])
@pytest.mark.parametrize(
    "tokens",
    ["1 2 - -", "1 2 3 4", "1 3 - -", "2 4 omega -", "2 > >> -", "1 omega - -", "> >>> - omega"],
)
@pytest.mark.long(after=1)
def test_tokens_under_every_timing_of_four_tasks(tokens, rules):
    tokens = tuple(None if token == "-" else token for token in tokens.split())
    cards, leads = ("P1", "P2", "P3", "P4"), ("R1", "R2", "R3", "R4")
    tasks = tuple(crew.Task(card, 0, token) for card, token in zip(cards, tokens, strict=True))
    for times in product(range(4), repeat=4):
        # Seat 0 wins every trick, and each other seat throws one task card.
        hands = [
            [card if trick == time else f"{suit}{trick + 5}" for trick in range(4)]
            for card, time, suit in zip(cards, times, "PBGY", strict=True)
        ]
        deal = crew.Deal((leads, *hands), tasks, rules=rules)
        status = crew.check(deal, line=zip(leads, *hands, strict=True)).status
        assert status == ("won" if planet_nine.tokens_met(times, tokens, rules) else "lost"), times


def test_the_ruling_lists_the_tasks_done_in_each_trick():
    hands = (("P9", "B9", "G9"), ("P1", "B1", "G1"), ("P2", "B2", "G2"))
    tasks = tuple(crew.Task(card, 0) for card in ("G1", "P1", "P2"))
    ruling = crew.check(crew.Deal(hands, tasks, leader=0), line=zip(*hands, strict=True))
    assert (ruling.status, ruling.done) == ("won", ((1, 2), (), (0,)))


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.long(after=4)
def test_a_whole_line_is_confirmed_as_it_is_judged_trick_by_trick(family):
    for seed in range(30):
        deal, tricks = settled(random.Random(seed), small_deal(family, seed))
        cards = [card for trick in tricks for card in trick.cards]
        for length in range(len(cards) + 1):
            quick, slow = (crew.Game.opening(deal) for _ in range(2))
            quick.play_all(cards[:length])
            slow.play_all(cards[:length])
            assert quick.confirm_win() is (slow.status == "won"), (deal.id, length)
            assert quick.line == slow.line

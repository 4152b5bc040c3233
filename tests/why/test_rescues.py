"""What the rules allow comes first, and the referee takes it as a set-up of the mission."""

from collections import Counter
from dataclasses import replace
from itertools import count, islice

import pytest

import crew
from crew.model.dealing import difficulty_warning
from crew.model.referee.setup import owners_warning, with_setup
from support import brute, setups
from support.small_deals import small_deal
from support.tour import fixture
from support.words import messages

pytestmark = pytest.mark.usefixtures("no_arguer")
TABLES = {
    "draft": {"mission": 10, "players": 4},
    "one taker": {"mission": 20, "players": 4},
    "hand-over": {"mission": 47, "players": 5},
    "tokens": {"mission": 23, "players": 5},
    "JARVIS": {"mission": 22, "players": 2},
    "roles": {"mission": 50, "players": 4},
    "one seat": {"game": "deep-sea", "mission": 14, "players": 3},
    "no captain": {"game": "deep-sea", "mission": 25, "players": 4},
}


def lost(kind, number):
    deals = (crew.random_deal(seed=seed, owners=True, **kind) for seed in count())
    if kind["mission"] == 50:
        deals = (replace(deal, roles=(0, 1)) for deal in deals)
    if kind["mission"] == 23:
        deals = (replace(deal, tokens="unchanged") for deal in deals)
    return islice((deal for deal in deals if crew.solve(deal).verdict == "unwinnable"), number)


@pytest.mark.long
def test_the_referee_accepts_every_allowed_rescue(kernel):
    kinds = Counter()
    for deal in (deal for kind in TABLES.values() for deal in lost(kind, 3)):
        repairs = crew.why(deal).repairs
        assert list(repairs) == sorted(repairs, key=lambda repair: not repair.allowed)
        for repair in (each for each in repairs if each.allowed):
            kinds[repair.kind] += 1
            cards = tuple(card for trick in repair.line for card in trick)
            won = with_setup(replace(deal, tokens=deal.tokens and "unknown"), repair.setup)
            assert (owners_warning(won), difficulty_warning(won)) == (None, None), repair.text
            ruling = crew.check(replace(won, played=cards))
            assert (ruling.status, ruling.warnings) == ("won", ()), repair.text
    assert kinds.keys() >= {"handover", "other-owners", "replace-task", "other-roles", "distress"}


@pytest.mark.long
def test_brute_force_finds_no_nearer_allocation_and_agrees_on_what_is_allowed(kernel):
    found = 0
    for deal in (small_deal("tasks", seed) for seed in range(60)):
        if not (repairs := crew.why(deal).repairs):
            continue
        undrafted = replace(deal, tasks=[replace(task, owner=None) for task in deal.tasks])
        allowed, moves = setups.owner_choices(undrafted), []
        for owners in allowed:
            tasks = [replace(t, owner=seat) for t, seat in zip(deal.tasks, owners, strict=True)]
            if brute.winnable(replace(deal, tasks=tasks)):
                moves.append(sum(new != old for new, old in zip(tasks, deal.tasks, strict=True)))
        nearest = [len(repair.tasks) for repair in repairs if repair.kind == "other-owners"]
        assert nearest == sorted(moves)[:1]
        found += len(nearest)
        for repair in (each for each in repairs if each.kind == "give-task"):
            assert repair.allowed == (tuple(t.owner for t in repair.setup.tasks) in allowed)
    assert found > 2


def test_the_pass_that_matters_has_just_those_cards(kernel):
    deal = fixture("two-pinks")
    [repair] = [each for each in crew.why(deal).repairs if each.kind == "distress"]
    [said] = [each for each in messages([repair.text]) if each.key == "repair.pass-matters"]
    seat, signal = said.argument("player").number, repair.setup.distress
    for card in (card for card in deal.hands[seat] if card[0] != "R"):
        other = replace(signal, cards=(*signal.cards[:seat], card, *signal.cards[seat + 1 :]))
        wins = crew.solve(replace(deal, distress=other)).verdict == "winnable"
        assert wins == ((card in said.argument("cards")) == said.argument("must"))


def test_a_review_keeps_the_rescues_that_play_has_ruled_out():
    deal = fixture("slips/lost-at-the-set-up")
    review = crew.review(deal)
    assert review.repairs == crew.why(deal.before(0)).repairs
    assert review.repairs[0].allowed
    assert review.setup.tasks == review.repairs[0].setup.tasks
    assert not any(repair.allowed for repair in crew.why(deal.before(1)).repairs)

"""Every mission, at every moment: no answer claims more than holds in all the games that fit."""

import os
import random
from dataclasses import replace

import pytest

import crew
from crew.model.hidden.knowledge import knowledge_of
from support.whole_games import PAGES, all_that_fit, deals_to_the_end, half_remembered, opening

pytestmark = pytest.mark.usefixtures("kernel")
SEED = int(os.environ.get("CREW_SEED", "0"))
MOST_FITTING = 60  # more take too long to list and to solve


def table(deal):
    return deal.hands, sorted(deal.covers.items()), deal.signal, deal.draws, deal.played, deal.tasks


def assert_ruling_holds(vague, fitting):
    ruling = crew.check(vague)
    assert ruling.status != "illegal"
    for full in map(crew.check, fitting):
        assert ruling.status in ("open", full.status)
        if full.status == "open":
            assert (ruling.seat, set(ruling.legal) - set(full.legal)) == (full.seat, set())
        if full.trick == ruling.trick:
            for ours, theirs in zip(ruling.tasks, full.tasks, strict=True):
                assert ours.state in ("open", theirs.state)


def assert_verdict_holds(vague, fitting):
    result, verdicts = crew.solve(vague), [crew.solve(full).verdict for full in fitting]
    assert result.verdict == "unknown" or {result.verdict} == set(verdicts)
    if result.odds and result.odds.exact:
        assert (result.odds.won, result.odds.sampled) == (verdicts.count("winnable"), len(fitting))
    winning = {
        f.tasks for f, verdict in zip(fitting, verdicts, strict=True) if verdict == "winnable"
    }
    assert winning.issuperset(result.wins_if)


def assert_review_holds(vague, fitting):
    found, *reviews = (crew.review(deal, explain=False) for deal in (vague, *fitting))
    assert found.outcome == "unknown" or {found.outcome} == {each.outcome for each in reviews}
    blunders = [each.blunder for each in reviews if each.blunder]
    assert set(found.suspects) == {each.card for each in blunders}
    for each in blunders if found.blunder else ():
        assert (found.blunder.card, found.blunder.seat) == (each.card, each.seat)
        assert set(found.blunder.instead) <= set(each.instead)


def in_play(deal):
    """`deal` once it is too late for a signal or a hand-over."""
    return replace(deal, distress=deal.signal or False, handover=deal.setup.handover or False)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: "-".join(map(str, page.values())))
@pytest.mark.long(after=1)
def test_the_true_game_fits_and_no_answer_claims_more(page):
    rng = random.Random(f"{page}/{SEED}")
    game = opening(rng, page, players=2 + (page["mission"] + SEED) % 4)
    compared = []
    for truth in deals_to_the_end(rng, game):
        vague = half_remembered(rng, truth)
        fits = knowledge_of(vague)
        if fits.count > MOST_FITTING:
            continue
        fitting = all_that_fit(vague)
        assert table(truth) in map(table, fitting)
        assert sorted(map(repr, map(table, fitting))) == sorted(
            repr(table(fits.deal(fits[index]))) for index in range(fits.count)
        )
        if game.legal_moves() or game.status != "open":
            assert_ruling_holds(in_play(vague), map(in_play, fitting))
        if rng.random() < 0.15:
            assert_verdict_holds(vague, fitting)
        compared.append((vague, fitting))
    assert game.status != "open"
    assert_verdict_holds(*compared[-1])
    assert_review_holds(*compared[-1])

"""`solve` and `review` with unknown cards, held against their answers on every completion."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

import crew
from crew.model.language.message import say
from support.command import ROOT, run
from support.forgetting import enumerated, forgotten, small_game
from support.refusals import assert_says
from support.schemas import published, strict

ONE_HAND, HALF = (ROOT / "fixtures" / f"{name}.crew" for name in ("one-hand", "half-remembered"))
LOST = crew.load(ROOT / "fixtures" / "lost-game.crew")


def without(deal, *cards):
    return replace(deal, hands=[["?" if c in cards else c for c in hand] for hand in deal.hands])


def cases(features):
    for seed in range(16):
        rng = random.Random(f"odds/{features}/{seed}")
        deal = forgotten(rng, small_game(rng, features), most=3 + (not features), piles=0.5)
        if deal.hidden:
            yield deal, enumerated(deal)


@pytest.mark.parametrize("features", ["", "jarvis", "signal", "draw"])
@pytest.mark.long(after=1)
def test_odds_count_the_completions_that_can_be_won(features):
    for deal, completions in cases(features):
        verdicts = Counter(crew.solve(full).verdict for full in completions)
        result = crew.solve(deal, samples=5000)
        odds = result.odds
        assert (odds.won, odds.sampled, odds.exact) == (
            verdicts["winnable"],
            len(completions),
            True,
        )
        assert result.verdict == (min(verdicts) if len(verdicts) == 1 else "unknown")
        assert (result.line is not None) == (odds.won == len(completions) == 1)
        strict("solve").validate(crew.to_json(result))
        assert crew.to_html(deal, result)


@pytest.mark.parametrize("features", ["", "jarvis", "signal", "draw"])
@pytest.mark.long
def test_a_review_is_sure_only_where_the_completions_agree(features):
    for deal, completions in cases(features):
        reviews = [crew.review(full) for full in completions]
        ends = Counter((each.outcome, each.blunder and each.blunder.card) for each in reviews)
        found = crew.review(deal, samples=5000)
        if found.outcome == "unknown":
            shares = {(each.outcome, each.card): each.share for each in found.candidates}
            assert shares == {end: times / len(reviews) for end, times in ends.items()}
        else:
            assert list(ends) == [(found.outcome, found.blunder and found.blunder.card)]
        for each in reviews if found.blunder else ():
            assert found.blunder.seat == each.blunder.seat
            assert set(found.blunder.instead) <= set(each.blunder.instead)
            assert set(found.blunder.why) <= set(each.blunder.why)
        strict("review").validate(crew.to_json(found))
        assert crew.to_html(deal, found)


def test_a_sample_proves_nothing():
    deal = replace(crew.load(ONE_HAND), played=(), tasks=(), mission=None)
    result = crew.solve(deal, samples=5)
    assert (result.odds.share, result.odds.exact, result.verdict) == (1, False, "unknown")


def test_the_seed_picks_the_sample():
    deal = crew.load(ONE_HAND)
    odds = [crew.solve(deal, samples=40, seed=seed).odds for seed in (0, 0, 1, 2, 3)]
    assert odds[0] == odds[1] == next(crew.solve_many([deal], samples=40)).odds
    assert len(set(odds)) > 1


def test_a_game_that_is_lost_needs_no_time():
    result = crew.solve(crew.load(HALF), time_limit=0)
    assert (result.verdict, result.engine, result.odds.share) == ("unwinnable", "referee", None)


def test_too_few_samples_are_refused():
    with pytest.raises(ValueError, match="samples"):
        crew.review(crew.load(HALF), samples=0)


@pytest.mark.long
def test_the_blunder_is_found_with_two_cards_forgotten():
    deal = without(LOST, "B4", "B9")
    found = crew.review(deal)
    assert (found.outcome, found.blunder.card, found.odds.completions) == ("blunder", "Y1", 2)
    assert_says(run("review", "-", stdin=crew.to_text(deal)).said, say("doubt.in-all", count=2))


@pytest.mark.long
def test_one_completion_gets_the_usual_answer():
    deal = without(LOST, "B5", "P8")
    assert crew.review(deal).blunder == crew.review(LOST).blunder
    assert "doubt.only-one" in run("review", "-", stdin=crew.to_text(deal)).keys


def test_the_screens_say_what_is_not_known():
    solved = run("solve", ONE_HAND, "--samples", 20)
    assert solved.returncode == 3
    assert_says(solved.said, [say("doubt.odds", count=20, exact=False), "doubt.open-hands"])
    assert "R4  ? ? ? ? ? ? ?" in run("check", ONE_HAND).stdout
    reviewed = run("review", HALF, "--samples", 20).said
    assert_says(reviewed, ["table.pile", say("gap.piles", tricks=[1, 4])])


def test_a_clash_is_illegal_to_check_and_bad_input_to_solve():
    text = ONE_HAND.read_text().replace("P1 P9", "P1 P9 Y5 Y6")
    checked, solved = (run(command, "-", stdin=text) for command in ("check", "solve"))
    assert (checked.returncode, solved.returncode) == (1, 2)
    dealt = say("known.dealt", player="Mira", cards=["Y6"])
    assert_says(checked.said, [dealt, say("known.played", player="Joon", card="Y6")])
    assert "nothing-fits" in solved.keys


def test_a_batch_tells_doubt_from_a_time_limit():
    record = crew.to_json(crew.load(ONE_HAND)) | {"samples": 3, "seed": 2}
    published("record").validate(record)
    answered = run("batch", "-", stdin=json.dumps(record))
    assert (answered.returncode, json.loads(answered.stdout)["odds"]["sampled"]) == (0, 3)
    assert run("batch", "-", "--time-limit", 0, stdin=json.dumps(record)).returncode == 3
    for bad in ({"samples": 0}, {"ask": "check"}):
        assert run("batch", "-", stdin=json.dumps(record | bad)).returncode == 2
        assert not published("record").is_valid(record | bad)

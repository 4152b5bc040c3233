"""The referee's reading of each task card and special rule, against `support.deep_sea`."""

import random
from dataclasses import replace
from itertools import chain

import pytest

import crew
from crew.model.language.message import say
from support import brute, deep_sea, setups
from support.dealing import dealt
from support.refusals import assert_says, refusal
from support.sea_deals import deck_about
from support.small_deals import small_deal
from support.table import as_dealt, random_game

HANDS = (("P9", "B9", "R4"), ("P1", "B1", "G1"), ("P2", "B2", "G2"))


def sea(*tasks, hands=HANDS, **fields):
    return crew.Deal(hands, tasks, game="deep-sea", **fields)


def random_games(rng, subject, seats):
    while True:
        tricks = rng.choice((2, 3, 4, 6, 40 // seats))
        size = min(40, seats * tricks + rng.randrange(2))
        bare = dealt(rng, deck_about(rng, size, [subject] * 2), seats, False, rng.random() < 0.3)
        yield replace(bare, game="deep-sea"), random_game(rng, as_dealt(bare), tricks)


def status(deal, game):
    return crew.check(deal, line=[trick.cards for trick in game]).status


def test_every_card_has_a_test_of_its_own():
    assert sorted(card.id for card in crew.task_cards()) == sorted(deep_sea.TASKS)
    assert len(deep_sea.TASKS) == 96


@pytest.mark.parametrize("name", deep_sea.TASKS)
@pytest.mark.long(after=11)
def test_lines_that_meet_a_task_and_lines_that_break_it(name):
    rng = random.Random(name)
    for seats in (3, 4, 5):
        wanted = {"won": 3, "lost": 8}
        games = random_games(rng, deep_sea.TASKS[name][0], seats)
        for _, (bare, game) in zip(range(5000), games, strict=False):
            guess = rng.randrange(3) if name.startswith("predict") else None
            for (seat,) in deep_sea.allocations(None, (name,), seats, bare.leader):
                met = deep_sea.task_met(name, game, seat, bare.leader, guess)
                if wanted[expected := "won" if met else "lost"]:
                    wanted[expected] -= 1
                    deal = replace(bare, tasks=(crew.Task(id=name, owner=seat, prediction=guess),))
                    assert status(deal, game) == expected, (deal, game)
            if not any(wanted.values()):
                break
        assert wanted == {"won": 0, "lost": 0}, seats


@pytest.mark.parametrize("mission", [8, 12, 21, 23, 27])
@pytest.mark.long
def test_lines_that_meet_a_special_rule_and_lines_that_break_it(mission):
    seen = set()
    for seats in (3, 4, 5):
        games = random_games(random.Random(mission), deep_sea.SUBJECTS.get(mission, ""), seats)
        for _ in range(60):
            bare, game = next(games)
            seen.add(expected := "won" if deep_sea.special_met(mission, game) else "lost")
            assert status(replace(bare, mission=mission), game) == expected, (bare, game)
    assert seen == {"won", "lost"}


@pytest.mark.parametrize("family", ["sea-card-count", "sea-trick-at", "sea-won-trick", "sea-draft"])
@pytest.mark.usefixtures("ortools")
@pytest.mark.long(after=1)
def test_the_shortest_win_is_the_earliest_that_the_referee_grants(family):
    deals = (small_deal(family, seed, tricks=3) for seed in range(30))
    lengths = []
    for deal in [deal for deal in deals if deal.seats == 3 and brute.winnable(deal)][:5]:
        rulings = (
            crew.check(
                replace(
                    deal, tasks=list(map(lambda t, s: replace(t, owner=s), deal.tasks, owners))
                ),
                line=[trick.cards for trick in game],
            )
            for game in brute.endings(deal, as_dealt(deal))
            for owners in setups.owner_choices(deal)
            if deep_sea.accomplished(deal, game, [owners])
        )
        lengths.append(min(ruling.trick for ruling in rulings))
        result = crew.solve(deal, shortest=True)
        assert (len(result.line), result.shortest) == (lengths[-1], True), deal.id
    assert min(lengths) < 3


@pytest.mark.parametrize(
    "deal", [sea(crew.Task(id="never-lead-pink-green", owner=0)), sea(mission=12)]
)
def test_a_forbidden_lead_loses_at_the_lead(deal):
    ruling = crew.check(replace(deal, played=("P9",)))
    assert (ruling.status, ruling.trick) == ("lost", 1)
    assert_says(ruling.reason, say("lost.led", cards=["P9"]))
    assert crew.check(replace(deal, played=("B9",))).status == "open"
    assert crew.solve(replace(deal, played=("P9",))).verdict == "unwinnable"


@pytest.mark.parametrize("name", ["predict-open", "predict-secret"])
def test_a_stated_prediction_binds_and_an_open_one_is_reported(name, engine):
    def solved(guess):
        return crew.solve(sea(crew.Task(id=name, owner=0, prediction=guess)), engine=engine)

    assert [solved(guess).verdict for guess in (2, 3)] == ["unwinnable", "winnable"]
    result = solved(None)
    assert (result.setup.tasks[0].prediction, len(list(chain(*result.line)))) == (3, 9)


@pytest.mark.parametrize(
    ("task", "says"),
    [
        (crew.Task(id="predict-open", prediction=4), say("fault.prediction", most=3)),
        (crew.Task(id="predict-open", prediction=-1), say("fault.prediction", most=3)),
        (crew.Task(id="first-trick", prediction=1), "fault.no-prediction"),
    ],
)
def test_an_impossible_prediction_is_refused(task, says):
    assert_says(refusal(sea, task), says)


@pytest.mark.parametrize("name", deep_sea.NOT_FOR_THE_CAPTAIN)
@pytest.mark.parametrize("mission", [None, 6, 17, 19])
def test_the_captain_never_owns_a_barred_task(name, mission):
    error = refusal(sea, crew.Task(id=name, owner=0), mission=mission)
    assert error.code == "fault.task-not-captain"
    setup = crew.Setup((crew.Task(id=name, owner=0),))
    assert crew.check(sea(crew.Task(id=name), mission=mission), setup, ()).status == "illegal"


@pytest.mark.parametrize(
    ("name", "held", "allowed"),
    [
        ("exactly-1-sub", "R1 R2 R3 R4", True),
        ("exactly-1-sub", "R2 R3 R4", False),
        ("exactly-2-subs", "R2 R3 R4", True),
        ("exactly-2-subs", "R1 R3 R4", False),
        ("exactly-3-subs", "R1 R2 R3 R4", True),
        ("only-sub-r1", "R1 R4", True),
        ("only-sub-r1", "R2 R4", False),
        ("only-sub-r2", "R2 R4", True),
        ("only-sub-r2", "R1 R2 R3", True),
        ("win-p7-with-sub", "R1 R2 R3 R4 P7", True),
        ("win-g9-with-sub", "R1 R2 R3 R4 G9", True),
        ("win-g9-with-sub", "R1 R2 R3 R4 P7", False),
    ],
)
def test_a_redeal_is_reported_and_the_deal_is_still_solved(name, held, allowed):
    own = held.split()
    others = ([f"{suit}{value}" for value in range(1, len(own) + 1)] for suit in "BY")
    tasks = crew.Task(id="first-trick"), crew.Task(id=name)
    deal = sea(*tasks, hands=(own, *others), leader=0)
    result = crew.solve(deal)
    assert result.redeal == (1,) * allowed
    assert result.verdict == crew.solve(deal, engine="sat").verdict != "unknown"

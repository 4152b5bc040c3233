"""What is past and not stated is unknown, and what has happened is no choice."""

import json
from dataclasses import replace
from itertools import islice

import pytest

import crew
from crew.model.language.message import say
from crew.solver.solver import Solver
from support import brute, setups
from support.command import run
from support.refusals import assert_says, refusal
from support.sea_deals import predicted
from support.small_deals import small_deal

SEA = "game: deep-sea\ndeck: partial\nAda: R4 P1 P6\nBen: P2 P3 P7\nCy: P5 B2 B3\n"
PREDICTING = f"{SEA}task: predict-open Ada\n"
WHOLE_GAME = "played: R4 P2 P5\nplayed: P1 P3 B2\nplayed: P7 B3 P6\n"


def said(*args, deal):
    return run(*args, "-", stdin=deal).said


def test_a_game_is_not_won_on_a_prediction_that_nobody_stated():
    deal = crew.parse(PREDICTING + WHOLE_GAME)
    ruling = crew.check(deal)
    assert (ruling.status, ruling.tasks[0].state) == ("open", "open")
    assert_says(
        ruling.reason, ["ruling.won-if", say("condition.predicted", owner="Ada", tricks=[1])]
    )
    stated = (replace(deal, tasks=[predicted(deal.tasks[0], n)]) for n in range(4))
    assert [crew.check(each).status for each in stated] == ["lost", "won", "lost", "lost"]


@pytest.mark.parametrize("played", ["played: R4\n", WHOLE_GAME])
def test_every_answer_says_on_which_number_it_hangs(played):
    deal = crew.parse(PREDICTING + played)
    winning = [
        n for n in range(4) if brute.winnable(replace(deal, tasks=[predicted(deal.tasks[0], n)]))
    ]
    for answer in (crew.solve(deal), crew.moves(deal), crew.review(deal), crew.why(deal)):
        assert (getattr(answer, "verdict", None) or answer.outcome) == "unknown"
        assert [tasks[0].prediction for tasks in answer.wins_if] == winning
    assert crew.moves(deal).winning == ()
    for command in ("solve", "moves", "review", "why"):
        numbers = say("condition.predicted", owner="Ada", tricks=winning)
        assert_says(said(command, deal=PREDICTING + played), ["unstated.depends", numbers])


def test_before_the_first_card_a_prediction_is_a_choice():
    result = crew.solve(deal := crew.parse(PREDICTING))
    assert crew.check(deal, result.setup, result.line).status == "won"
    assert result.setup.tasks[0].prediction == [t.winner for t in result.ruling.tricks].count(0)


def test_what_is_lost_with_every_prediction_is_lost():
    deal = crew.parse(f"{PREDICTING}task: no-tricks Ada\nplayed: R4")
    assert (crew.solve(deal).verdict, crew.review(deal).outcome) == ("unwinnable", "draft")


def test_a_prediction_is_no_free_task_in_the_draft():
    deal = crew.random_deal(game="deep-sea", players=4, seed=1, difficulty=1)
    advice = crew.advise(replace(deal, tasks=(crew.Task(id="predict-open"),)), samples=40)
    assert all(0 < each.chance < 1 for each in advice.tasks)


def test_an_owner_that_nobody_stated_is_unknown_once_a_card_is_played():
    hands = "deck: partial\nAda: R4 P1\nBen: P2 P3\nCy: B1 B2\ntask: P2 ?\ntask: B2 ?\n"
    deal = crew.parse(f"{hands}played: R4 P2 B1\nplayed: P1 P3 B2")
    assert (crew.check(deal).status, crew.solve(deal).verdict) == ("open", "unknown")
    assert [[task.owner for task in tasks] for tasks in crew.solve(deal).wins_if] == [[0, 1]]
    assert_says(
        refusal(crew.advise, deal.before(1)), say("advice.needs-owners", tasks=["P2", "B2"])
    )


def test_an_owner_that_the_draft_leaves_no_doubt_of_is_known():
    game = "deck: partial\nAda: R4 P1\nBen: P2 P3\nCy: B1 B2\ntask: P2 Ada\nplayed: R4\ntask: B2 "
    assert crew.parse(f"{game}?") == crew.parse(f"{game}Ben")


@pytest.mark.parametrize("command", ["rules", "crosscheck", "export"])
def test_an_audit_says_what_it_needs_to_know(command):
    done = run(command, "-", stdin=f"{PREDICTING}played: R4")
    assert done.returncode == 2
    assert_says(done.said, say("unstated.prediction", owner="Ada"))


def test_a_time_limit_leaves_no_part_of_the_numbers(monkeypatch):
    deal, decide, asked = crew.parse(f"{PREDICTING}played: R4"), Solver.decide, []

    def limited(solver, *args, **options):
        asked.append(decision := decide(solver, *args, **options))
        return decision._replace(verdict="unknown", win=None) if len(asked) == 4 else decision

    assert crew.why(deal).wins_if
    monkeypatch.setattr(Solver, "decide", limited)
    assert crew.why(deal).wins_if == ()


def test_a_chance_leaves_out_the_predictions_that_have_failed():
    deal = crew.random_deal(game="deep-sea", players=4, seed=2, difficulty=1)
    owner = (deal.commander + 1) % 4
    game = crew.Game(replace(deal, tasks=(crew.Task(id="predict-secret", owner=owner),)))
    while len(game.played) < 24:
        game.play(game.legal_moves()[-1])
    best = crew.advise(game, samples=100).cards[0]
    assert best.share <= 5 / 11 + 0.15
    assert best.chance > 0.25


def handed_over():
    """Lost deals whose owners come of a hand-over, and that a second one would win."""
    for seed in range(400):
        deal = small_deal("implied-handover", seed)
        if deal.mission != 27:
            continue
        game = crew.Game(replace(deal, tasks=[replace(t, owner=None) for t in deal.tasks]))
        while moves := game.setup_moves():
            game.play(moves[seed % len(moves)])
        deal = game.to_deal()
        free = replace(deal, handover=True, mission=None)
        if crew.solve(deal).verdict != crew.solve(free).verdict:
            yield deal


@pytest.mark.usefixtures("no_arguer")
def test_no_answer_offers_a_second_hand_over():
    deals = list(islice(handed_over(), 8))
    assert len(deals) == 8
    for stated in deals:
        implied = [replace(stated, handover=flag) for flag in (False, True)]
        for deal in (stated, *(each for each in implied if each.draft.handed_over)):
            result = crew.solve(deal)
            assert (result.verdict, result.rescue) == ("unwinnable", None)
            undrafted = [replace(task, owner=None) for task in deal.tasks]
            allowed = setups.owner_choices(replace(deal, tasks=undrafted, handover=False))
            for repair in crew.why(deal).repairs:
                assert tuple(task.owner for task in repair.setup.tasks) in allowed


def needing_a_change(mission):
    """Drafted deals that only a change of tokens could have won."""
    for seed in range(200):
        deal = small_deal("swap-tokens" if mission == 23 else "move-token", seed)
        deal = replace(deal, tasks=[replace(task, owner=None) for task in deal.tasks])
        if crew.solve(deal).verdict != crew.solve(replace(deal, tokens="changed")).verdict:
            game = crew.Game(deal)
            while not game.legal_moves():
                game.play(game.setup_moves()[-1])
            return game.to_deal()
    raise AssertionError


@pytest.mark.parametrize("mission", [23, 40])
@pytest.mark.parametrize("tokens", ["unchanged", "changed", "unknown", None])
@pytest.mark.long(after=2)
def test_tokens_change_again_only_if_the_table_left_them(mission, tokens):
    deal = replace(needing_a_change(mission), tokens=tokens)
    free = tokens == "unchanged"
    assert crew.review(deal).outcome == ("draft" if free else "deal")
    assert crew.draft(deal, reopen=True).verdict == ("winnable" if free else "unwinnable")
    for command in (("review",), ("draft", "--reopen")):
        stay = say("remark.tokens-stay") in said(*command, deal=crew.to_text(deal))
        assert stay == (tokens in ("unknown", None))


def test_the_json_has_what_it_hangs_on():
    found = json.loads(run("solve", "-", "--json", stdin=PREDICTING + WHOLE_GAME).stdout)
    assert found["wins_if"] == [[{"id": "predict-open", "owner": 0, "prediction": 1}]]

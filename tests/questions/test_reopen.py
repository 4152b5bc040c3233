import json
from dataclasses import replace

import pytest

import crew
from support.command import ROOT, run
from support.games import FAMILIES, random_game
from support.refusals import assert_says, refusal

LOST = ROOT / "fixtures" / "lost-game.crew"


@pytest.mark.parametrize("family", FAMILIES)
def test_a_reopened_game_is_the_deal_before_any_choice(family):
    game = random_game(family, 3, finish=True)
    fields = crew.to_json(game)
    kept = ("game", "mission", "hands", "covers", "leader", "objectives", "rules")
    fresh = {key: fields[key] for key in kept if key in fields}
    fresh["tasks"] = [
        {key: task[key] for key in ("card", "token", "id") if key in task}
        for task in fields["tasks"]
    ]
    fresh |= {"tokens": "unknown"} if game.special.token_change else {}
    expected = crew.draft(crew.parse(json.dumps(fresh | {"distress": bool(game.distress)})))
    found = crew.draft(game, reopen=True)
    assert (found.owners, found.result.setup) == (expected.owners, expected.result.setup)


def test_a_prediction_and_illegal_cards_go_with_the_owners():
    task = crew.Task(id="predict-open", owner=1, prediction=1)
    deal = crew.Deal((("R4",), ("P1",), ("P2",)), (task,), game="deep-sea", played=("P2",))
    assert crew.draft(deal, reopen=True).owners == (("winnable",) * 3,)


def test_owners_that_no_draft_can_replace_are_not_kept_in_silence():
    names = ("more-than-captain", "fewer-than-captain", "same-as-captain")
    tasks = tuple(crew.Task(id=name, owner=1) for name in names)
    deal = crew.Deal((("R4",), ("P1",), ("P2",)), tasks, game="deep-sea")
    assert_says(refusal(crew.draft, deal, reopen=True), "fault.tasks-undraftable")
    assert crew.review(deal).outcome == "deal"


def test_the_screen_shows_the_deal_that_was_asked():
    deal = crew.load(LOST)
    bare = replace(deal, played=(), tasks=tuple(replace(t, owner=None) for t in deal.tasks))
    stated, reopened = run("draft", LOST), run("draft", LOST, "--reopen")
    assert (stated.returncode, "hint.reopen" in stated.keys) == (1, True)
    assert (reopened.returncode, "hint.reopen" in reopened.keys) == (0, False)
    assert reopened.stdout == run("draft", "-", stdin=crew.to_text(bare)).stdout


def test_a_record_can_reopen():
    deal = crew.load(LOST)
    record = json.dumps({"reopen": True, **crew.to_json(deal), "ask": "draft"})
    found = json.loads(run("batch", "-", stdin=record).stdout)
    assert found["owners"] == crew.to_json(crew.draft(deal, reopen=True))["owners"]

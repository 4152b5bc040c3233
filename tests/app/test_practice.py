"""Puzzles, a seat among the crew and a log of Board Game Arena, on a phone."""

import json
from itertools import chain

import pytest

import crew
from crew.model.language.message import say
from support.bga import log_of, zipped
from support.phone import words

pytestmark = [pytest.mark.usefixtures("kernel"), pytest.mark.long]


def test_todays_puzzle_is_solved_with_hints_in_steps_and_is_kept(phone):
    phone.begin("puzzle")
    phone.puzzle("app.puzzle.today")
    deal = phone.deal
    assert phone.control("app.play.take-back").get_attribute("aria-disabled") == "true"
    for label in ("hint", "more-hint", "more-hint"):
        assert phone.marked("would-win") == []
        phone.tap(f"app.play.{label}")
    assert phone.marked("would-win") == list(crew.moves(deal).winning)
    phone.cards(*(line := [*chain(*crew.solve(deal).line)][len(deal.played) :]))
    assert line[0] in phone.text(".help")
    phone.go("#/")
    phone.begin("puzzle")
    assert words(say("app.puzzle.solved", count=1)) in phone.text("#screen")
    phone.puzzle("app.puzzle.today")
    assert phone.deal.hands == deal.hands


@pytest.mark.parametrize("strict", [True, False])
def test_a_wrong_card_is_answered_at_once_only_if_that_is_wanted(phone, strict):
    phone.begin("puzzle")
    phone.tap("app.yes" if strict else "app.no", "app.puzzle.strict")
    phone.puzzle(say("app.puzzle.grade", grade="hard"))
    phone.cards(card := crew.moves(deal := phone.deal).losing[0])
    if strict:
        phone.tap("app.play.why")
        assert phone.all("dialog .note", "class")
        phone.tap("app.close")
        phone.tap(say("door.help.rewind", card=card))
        assert phone.deal == deal
    elif crew.check(phone.deal).status == "open":
        assert phone.all(".help", "class") == []


def test_a_game_among_advisers_is_reviewed_tried_again_and_counted_apart(phone):
    phone.sit(47, 2)
    phone.take_turn()
    phone.reload()
    phone.own_turn()
    assert phone.game["dealt"] == []
    while phone.take_turn():
        pass
    choices = phone.game["sitting"]["choices"]
    assert crew.check(phone.deal).status == "lost"
    phone.tap("app.play.fair", role="link")
    phone.touch(phone.page.locator(".rescues button").first)
    phone.own_turn()
    again = phone.game["sitting"]["choices"]
    assert (again, choices[len(again)][0]) == (choices[: len(again)], "play")
    phone.go("#/logbook")
    assert phone.says(".logbook h2", say("app.home.with-advisers", count=3))
    assert phone.all(".marks .cell", "class") == ["cell lost"]


def test_a_dealt_game_is_listed_and_its_mission_cannot_be_undone(phone):
    phone.begin("seat")
    phone.tap("5", "app.mission.numbers")
    phone.tap("app.mission.deal", role="link")
    phone.own_turn()
    assert phone.control("app.undo").get_attribute("aria-disabled") == "true"
    phone.go("#/")
    assert phone.says(".games .standing", say("app.home.state", state="under-way"))


def test_a_change_of_the_tokens_is_picked_on_a_sheet(phone):
    phone.sit(23, 1)
    phone.tap("app.play.yes")
    phone.touch(phone.page.locator("dialog .pills button").first)
    assert phone.game["sitting"]["choices"][0] == ["tokens", [0, 1]]


def test_a_log_lists_its_attempts_and_opens_the_one_that_is_picked(phone, tmp_path):
    games = [crew.random_deal(mission=m, players=4, seed=m, owners=True) for m in (2, 3)]
    log = log_of(*games)
    (file := tmp_path / "bgaa_1_9.zip").write_bytes(zipped(log))
    phone.open_file(file, file.name)
    phone.touch(phone.page.locator("dialog li button").last)
    assert phone.deal == crew.parse(json.dumps(log), attempt=1)

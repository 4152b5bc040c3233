"""One mission after another: no game is lost, and the list and the logbook say how each ended."""

import json
from dataclasses import replace

import pytest

import crew
from crew.model.language.message import say
from crew.model.missions.editions import DEEP_SEA
from support.phone import named, words
from support.tour import fixture

pytestmark = [pytest.mark.usefixtures("kernel"), pytest.mark.long]
LOST = fixture("lost-game")


def games(phone):
    return [saved["game"] for saved in phone.store.values()]


def hopeless(**kind):
    deals = (crew.random_deal(players=4, seed=seed, **kind) for seed in range(999))
    return next(deal for deal in deals if crew.solve(deal).verdict == "unwinnable")


def logbook(phone):
    phone.go("#/logbook")
    rows = phone.page.locator(".logbook tbody tr").all()
    marks = "(cells) => cells.map((cell) => cell.classList[1])"
    return {
        int(row.locator("th").inner_text()): (
            row.locator(".cell").evaluate_all(marks),
            row.locator("td").last.inner_text(),
        )
        for row in rows
    }


def test_another_mission_is_another_game(phone):
    phone.open(LOST.before(0), "solve", "mission")
    before = phone.game
    phone.tap(14, "app.mission.numbers")
    phone.reload()
    assert (phone.game["mission"], phone.game["dealt"]) == (14, [])
    assert phone.game["names"] == before["names"]
    assert games(phone).count(before) == 1


def test_a_wrong_mission_is_corrected_in_the_same_game(phone):
    phone.open(LOST.before(0), step="mission")
    phone.tap(3, "app.mission.numbers")
    phone.reload()
    phone.tap(2, "app.mission.numbers")
    phone.tap("app.mission.correct")
    left_out = say("app.mission.entered", what="tasks", count=1)
    assert phone.says("#toast", say("app.mission.set-aside", things=[left_out]))
    assert (len(games(phone)), phone.deal.hands, len(phone.deal.tasks)) == (1, LOST.hands, 2)
    phone.undo()
    assert phone.deal == LOST.before(0)


def test_the_logbook_counts_attempts_and_one_more_for_the_signal(phone):
    second = crew.random_deal(mission=6, players=4, seed=1, owners=True)
    signal = crew.Signal("left", tuple(hand[0] for hand in second.hands))
    for deal in (LOST, replace(second, names=LOST.names, distress=signal)):
        phone.open(deal)
        phone.tap("app.evening.again")
        assert (phone.screen, phone.game["mission"], phone.game["dealt"]) == ("cards", 6, [])
    phone.step("mission")
    assert phone.says(".briefing", say("app.logbook.attempt", count=3))
    phone.tap(say("app.evening.result", result="won"))
    phone.tap("app.evening.next")
    assert (phone.game["mission"], phone.game["names"]) == (7, [*LOST.names])
    attempts = words(say("app.logbook.signal", count=4))
    assert logbook(phone) == {6: (["lost", "lost", "won"], attempts)}
    assert phone.says(".logbook", say("app.logbook.done", count=1))


@pytest.mark.parametrize(
    ("kind", "attempts"), [({"mission": 46}, "1"), ({"game": DEEP_SEA.name, "mission": 14}, "0")]
)
def test_a_loss_that_nobody_could_have_avoided_is_marked(phone, kind, attempts):
    phone.open(hopeless(**kind))
    assert logbook(phone) == {kind["mission"]: (["unavoidable"], attempts)}


@pytest.mark.parametrize("cards", [0, 4])
def test_a_loss_in_the_set_up_could_have_been_avoided(phone, cards):
    phone.open(fixture("slips/lost-at-the-set-up").before(cards))
    assert phone.page.locator(".rescues li").count() > 1
    assert logbook(phone) == {4: (["lost"], "1")}


def test_a_link_to_a_game_that_is_here_is_no_further_attempt(phone):
    phone.open(LOST.before(0))
    phone.tap(say("app.evening.result", result="won"))
    phone.open(LOST.before(0))
    assert len(games(phone)) == 1
    phone.open(LOST)
    assert logbook(phone) == {6: (["won"], "1")}


def test_the_way_back_does_not_undo_a_deletion_and_a_result_keeps_the_date(phone):
    phone.open(LOST.before(0))
    changed, address = phone.saved["changed"], phone.page.evaluate("location.hash")
    phone.tap(say("app.evening.result", result="won"))
    phone.go("#/")
    phone.touch(phone.page.locator(".games .icon"))
    phone.go(address)
    assert phone.says("#toast", say("app.saved.deleted"))
    [saved] = phone.store.values()
    assert (saved["changed"], "deleted" in saved) == (changed, True)


def test_the_list_says_who_played_and_how_it_ended_or_what_is_missing(phone):
    phone.open(LOST)
    phone.open(LOST.before(0))
    for aim in ("review", "advise", "solve"):  # a look at a first screen is no game
        phone.go("#/")
        phone.begin(aim)
    phone.onward()
    phone.cards("R4")
    phone.go("#/")
    states = [say("app.home.state", state=state) for state in ("winnable", "blunder")]
    missing = say("app.home.unfinished", gap=say("app.gap.tasks", count=3))
    assert phone.page.locator(".standing").all_inner_texts() == [*map(words, (missing, *states))]
    assert all(name in phone.text(".games li >> nth=2") for name in LOST.names)


def test_undo_and_a_deleted_game_outlast_a_reload(phone):
    phone.open(LOST, step="play")
    phone.tap("app.play.take-back")
    phone.step("mission")
    phone.reload()
    phone.undo()
    assert (phone.screen, phone.deal) == ("play", LOST)
    phone.offer()
    assert phone.deal == LOST.before(19)
    phone.go("#/")
    phone.touch(phone.page.locator(".games .icon"))
    phone.reload()
    phone.touch(phone.page.locator("summary"))
    phone.tap("app.home.restore")
    phone.touch(phone.page.locator(".games a"))
    assert phone.deal == LOST.before(19)


def test_all_games_go_out_and_in_as_one_file(phone):
    for deal in (LOST, named(fixture("deep-sea"))):
        phone.open(deal)
    newer = json.dumps({"game": {"version": 99}})
    phone.page.evaluate("(text) => localStorage.setItem('crew:game:newer', text)", newer)
    phone.go("#/")
    before = sorted(map(json.dumps, phone.store.values()))
    with phone.page.expect_download() as download:
        phone.tap("app.home.save-all")
    text = download.value.path().read_text()
    phone.start_afresh()
    for count in (3, 0):
        phone.open_file(text, "games.json")
        phone.page.get_by_text(words(say("app.home.taken-in", count=count))).wait_for()
        assert sorted(map(json.dumps, phone.store.values())) == before

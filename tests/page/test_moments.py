"""What the table shows besides the cards played, with open hands and with unknown cards."""

from dataclasses import replace

import pytest

import crew
from crew.model.language.message import Seat, say
from support.words import card_label, told

OPEN = "deck: partial\nAda: P9 B1 R4\nBen: P1 P2 B2\nCy: P5 B7 B8\n"
UNKNOWN = "Ada: P1 P2 P3 P4 P9 B1 G1 Y1 R1 R4\nBen: ?\nCy: ?\nDi: ?\n"
ADA, BEN, CY = Seat(0, "Ada"), Seat(1, "Ben"), Seat(2, "Cy")
BOTH = pytest.mark.parametrize("hands", [OPEN, UNKNOWN], ids=["open", "unknown"])


def page_of(visit, deal):
    return visit(deal, crew.review(deal, samples=2))


def step_to(page, stage, **arguments):
    while page.inner_text(".label") != told(f"stage.{stage}", **arguments):
        assert page.get_attribute(".next-card", "aria-disabled") == "false"
        page.keyboard.press("ArrowRight")
    return page.inner_text(".caption")


def seat(page, name):
    return page.get_by_role("group", name=name, exact=True)


@pytest.mark.long
def test_the_tokens_and_the_draft_are_steps(visit):
    deal = crew.random_deal(players=4, mission=23, seed=1)
    first, second, *rest = deal.tasks
    swapped = (replace(first, token=second.token), replace(second, token=first.token), *rest)
    page = visit(deal, crew.solve(replace(deal, tasks=swapped)))
    assert page.locator(".token").all_inner_texts() == [task.token for task in deal.tasks]
    assert told("setup.swap", first=first.card, second=second.card) in step_to(page, "tokens")
    assert page.locator(".token").all_inner_texts() == [task.token for task in swapped]
    assert page.locator(".chip.in-this-step").count() == 2

    page = visit(crew.parse(OPEN + "task: P1 ?"))
    assert page.locator(".unowned .chip").count() == 1
    assert step_to(page, "tasks").endswith(told("setup.takes", player=ADA, cards=["P1"]))
    assert (seat(page, "Ada").locator(".chip").count(), page.locator(".unowned").count()) == (1, 0)


@pytest.mark.long
def test_a_prediction_is_a_step(visit):
    deal = crew.parse("game: deep-sea\n" + OPEN + "task: predict-open Ben")
    result = crew.solve(deal)
    page, count = visit(deal, result), result.setup.tasks[0].prediction
    assert page.inner_text(".chip .words") == told("task.predict-open")
    predicts = told("setup.prediction", owner=BEN, tricks=say("count.tricks", count=count))
    assert step_to(page, "prediction").endswith(predicts)
    assert page.inner_text(".chip .words") == told("label.prediction", count=count)


@BOTH
@pytest.mark.long
def test_the_chosen_player_is_a_step_and_stays_marked(visit, hands):
    page = page_of(visit, crew.parse(f"mission: 5\n{hands}roles: Cy\nplayed: P9"))
    page.keyboard.press("Home")
    assert told("page.chosen") not in page.inner_text(".table")
    assert "Cy" in step_to(page, "choice")
    page.keyboard.press("End")
    assert told("page.chosen") in seat(page, "Cy").inner_text()


@pytest.mark.long
def test_a_better_draft_marks_the_owner_who_changed(visit):
    page = page_of(visit, crew.parse(OPEN + "task: P9 Ben\nplayed: P9 P1 P5"))
    page.get_by_role("button", name=told("title.win-after", outcome="draft")).click()
    step_to(page, "tasks")
    assert seat(page, "Ada").locator(".former").inner_text() == told("page.former", player=BEN)


@BOTH
@pytest.mark.long
def test_a_card_shown_is_a_step_and_is_marked_until_it_is_played(visit, hands):
    said = "communication: Cy P5 only before trick 1\n"
    played = "played: P9 P1 P5" if hands == OPEN else "played: P9 P6 P5"
    page = page_of(visit, crew.parse(f"{hands}task: B2 Cy\n{said}{played}"))
    page.keyboard.press("Home")
    assert page.locator(".shows").count() == 0
    shown = {"card": "P5", "mark": "only"}
    shows = told("play.shows", player=CY, suit=say("suit.pink"), **shown)
    assert step_to(page, "before-trick", trick=1).endswith(shows)
    for _ in range(3):
        assert seat(page, "Cy").locator(".shows").inner_text() == told("page.shows", **shown)
        assert page.get_by_role("img", name=card_label("P5", "shown-as-only")).count() == 1
        page.keyboard.press("ArrowRight")
    assert page.locator(".shows, .shown-as-only").count() == 0


@BOTH
@pytest.mark.long
def test_a_leader_who_wins_has_both_notes_and_a_reload_keeps_the_step(visit, hands):
    played = "played: P9 P1 P5" if hands == OPEN else "played: P9 P6 P5 P7"
    page = page_of(visit, crew.parse(f"{hands}task: B2 Cy\n{played}"))
    page.keyboard.press("End")
    notes = seat(page, told("page.played-by", player=ADA)).locator(".note").all_inner_texts()
    assert notes == [told("page.led"), told("page.wins")]
    page.keyboard.press("ArrowLeft")
    caption = page.inner_text(".caption")
    page.reload()
    assert page.inner_text(".caption") == caption


@BOTH
@pytest.mark.parametrize("name", ["R2-D2", "B2", "\u05e9\u05e8\u05d4 (a+"])
@pytest.mark.long
def test_a_name_is_no_card_and_keeps_its_direction(visit, hands, name):
    deal = crew.parse(f"{hands}task: P2 Ada\nplayed: P9")
    page = page_of(visit, replace(deal, names=(name, *deal.names[1:])))
    page.locator(".tricks button").first.click()
    assert page.locator(".caption bdi").first.inner_text() == name
    assert page.locator(".caption .named").first.inner_text() == "P9"

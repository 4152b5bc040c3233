"""The page in a real Chromium."""

from dataclasses import replace

import pytest

import crew
from crew.cli.report.answers import report_of
from crew.cli.report.records import TaskLabel
from crew.cli.web.page import page_of
from crew.model.language.message import Verbatim, say
from crew.model.language.render import Sentence
from support import explained
from support.command import FRIDAY, run
from support.words import card_label, keys, told

HANDS = "deck: partial\nAda: P9 B1 R4\nBen: P1 P2 B2\nCy: P5 B7 B8\n"
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
SPILLING = "all => all.filter(seat => seat.scrollWidth > seat.clientWidth).length"
OVERLAPPING = """all => {
    const boxes = all.map(node => node.getBoundingClientRect());
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter(a => boxes.some(b => a !== b && meet(a, b))).length;
}"""


def cards(page, where):
    return page.locator(f"{where} .card").evaluate_all("all => all.map(c => c.dataset.card)")


def chips(scope, card, state, *notes):
    """How many of a task's chips are in that state."""
    task = say("label.several", labels=[Verbatim(card_label(card)), *notes])
    return scope.get_by_role("img", name=told("page.task", task=task, state=state)).count()


def press(page, move):
    page.get_by_role("button", name=told("page.move", to=move)).click()


@pytest.mark.long
def test_a_win_card_by_card(visit):
    deal = crew.load(FRIDAY)
    result = crew.solve(deal)
    ruling, page = crew.check(deal, result.setup, result.line), visit(deal, result)
    assert page.inner_text("h1") == told("verdict.won", tricks=len(result.line), how="")
    assert told(
        "special.silent-player", chosen=deal.player(result.setup.roles[0])
    ) in page.inner_text(".setup")
    for label in (told("stage.choice"), told("stage.tasks")):
        page.keyboard.press("ArrowRight")
        assert page.inner_text(".label") == label
    held, done = [card for hand in deal.hands for card in hand], 0
    for trick, tasks in zip(ruling.tricks, ruling.done, strict=True):
        for card in trick.cards:
            assert page.locator(".chip.done").count() == done
            page.keyboard.press("ArrowRight")
            held.remove(card)
            assert (cards(page, ".fresh"), cards(page, ".hand")) == ([card], held)
        done += len(tasks)
        assert page.get_attribute(".trick .winning", "data-card") == trick.winning_card
        assert page.inner_text(".winner .name") == deal.name(trick.winner)
    assert page.locator(".chip.done").count() == len(deal.tasks)
    assert ruling.reason in page.inner_text(".caption")
    assert page.get_attribute(".next-card", "aria-disabled") == "true"


@pytest.mark.long
def test_buttons_keys_slider_and_list(visit):
    page = visit(crew.load(FRIDAY))
    for name, step in [("next-card", 1), ("next-trick", 6), ("next-trick", 10)]:
        press(page, name)
        assert page.input_value(".slider") == str(step)
    for name, step in [("previous-card", 9), ("previous-trick", 6)]:
        press(page, name)
        assert page.input_value(".slider") == str(step)
    page.focus(".slider")
    for key, step in [("ArrowLeft", 5), ("ArrowDown", 6), ("ArrowUp", 0), ("ArrowLeft", 0)]:
        page.keyboard.press(key)
        assert page.input_value(".slider") == str(step)
    page.locator(".tricks button").nth(1).click()
    assert set(cards(page, ".trick")) == set(cards(page, "[aria-current=true]"))
    assert page.inner_text(".label") == told("stage.trick", trick=2)
    page.fill(".slider", "3")
    assert len(cards(page, ".trick")) == 1


@pytest.mark.long
def test_a_review_opens_at_the_blunder_and_switches_to_the_win(visit):
    deal = crew.parse(HANDS + "task: P1 Cy\nplayed: P9 P1 P5")
    found = crew.review(deal)
    page = visit(deal, found)
    lost = told("review.blunder", trick=1, player=deal.player(1), card=found.blunder.card)
    assert page.inner_text("h1").startswith(lost)
    assert page.get_attribute(".trick .blunder.card", "data-card") == found.blunder.card
    for card in found.blunder.instead:
        assert page.locator(f".hand .would-win[data-card={card}]").count() == 1
    page.keyboard.press("End")
    assert chips(page, "P1", "failed") == 1
    page.get_by_role("button", name=told("title.win-after", outcome="blunder")).click()
    assert cards(page, ".fresh")[0] in found.blunder.instead
    page.keyboard.press("End")
    assert chips(page, "P1", "done") == 1
    assert page.locator(".blunder").count() == 0


def test_an_unwinnable_deal_shows_hands_and_tasks(visit):
    page = visit(crew.parse(HANDS + "task: P9 Ben\ntask: B1 ?"))
    assert page.inner_text("h1") == told("verdict.lost", signal=False)
    assert len(cards(page, ".hand")) == 9
    assert page.locator(".unowned .chip").count() == 1
    assert not page.is_visible(".controls")


@pytest.mark.long
def test_a_lost_deal_shows_its_win_by_hand_over(visit):
    hands = tuple((card,) for card in ("P9", "P1", "P2", "P3", "P4"))
    tasks = (crew.Task("P1", 0), crew.Task("P2", 0), crew.Task("P3", 1))
    deal = crew.Deal(hands, tasks, mission=27, leader=0)
    page, giver, task = visit(deal), deal.player(1), say("name.task", card="P3")
    handover = told("setup.handover", giver=giver, task=task, taker=deal.player(0))
    assert page.inner_text("h1") == told("verdict.needs-handover")
    assert handover in page.inner_text(".setup")
    taker = page.get_by_role("group", name=told("name.player", number=1), exact=True)
    assert taker.locator(".chip").count() == 2
    page.keyboard.press("ArrowRight")
    assert page.inner_text(".caption") == f"{told('stage.handover')} {handover}"
    assert taker.locator(".chip.in-this-step .former").inner_text() == told(
        "page.former", player=giver
    )
    page.keyboard.press("End")
    assert taker.locator(".chip.done").count() == 3
    assert chips(taker, "P3", "done", say("page.former", player=giver)) == 1


def test_a_task_is_credited_to_its_owner_and_called_by_its_text(visit):
    deal = crew.parse("game: deep-sea\n" + HANDS + "task: no-9s Ben\nplayed: P9 P1 P5")
    page, ben, words = visit(deal), deal.player(1), say("task.no-9s")
    done = told("play.done", player=ben, tasks=[say("name.task-card", words=words)])
    assert f"{told('play.wins', player=deal.player(0))} {done}" in page.inner_text(".caption")
    assert page.inner_text(".credit").endswith(told("page.owner", player=ben, what=words))
    assert "no-9s" not in page.inner_text(".stage") + page.inner_text(".tricks")


def test_a_task_taken_out_of_order_has_failed(visit):
    text = HANDS + "task: B2 Cy [1]\ntask: P1 Ada [2]\nplayed: P9 P1 P5"
    deal = crew.parse(text)
    page = visit(deal)
    assert chips(page, "P1", "failed", say("page.token", token=2)) == 1
    assert page.locator(".chip.done, .credit").count() == 0
    assert "play.done" not in keys(report_of(deal, crew.solve(deal)).played.frames[-1].text)
    rows = [line.split() for line in run("check", "-", stdin=text).stdout.splitlines()]
    assert ["1", ">P9*", "P1", "P5", "Ada"] in rows


@pytest.mark.long
def test_jarvis_turns_a_card_up_when_the_trick_ends(visit):
    deal = crew.parse(
        "deck: partial\nAda: B9 R4\nJARVIS: B3/P7\nBen: B2 P2\ntask: P7 Ada\nplayed: B9 B3"
    )
    page = visit(deal)
    assert page.get_by_role("img", name=card_label("P7", "face-down")).count() == 1
    assert told("page.hatching") in page.inner_text(".table")
    page.keyboard.press("ArrowRight")
    assert (cards(page, ".column"), page.locator(".face-down").count()) == (["P7"], 0)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.long
def test_nothing_sticks_out(visit, players):
    deal = crew.random_deal(players=players, mission=47, seed=1, owners=True)
    deal = replace(deal, names=tuple(f"{'W' * 30}{seat}" for seat in range(deal.seats)))
    position = crew.Position(deal)
    while not position.tricks:
        position.play(position.legal_moves()[0])
    deal = replace(deal, played=position.tricks[0].cards)
    page = visit(deal, crew.solve(deal, time_limit=0))
    for width in (320, 860, 1160):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(SIDEWAYS) == 0
        assert page.locator(".seat, .name, .who").evaluate_all(SPILLING) == 0
        assert page.locator(".trick .card, .seat").evaluate_all(OVERLAPPING) == 0
    assert len(cards(page, ".trick")) == deal.seats


def test_names_stay_text(visit):
    names = ("</script><b id=x>", "<!-- {{script}} &amp;", "민준 \"'\\")
    deal = replace(crew.parse(HANDS + "task: P1 Cy\nplayed: P9 P1 P5"), names=names)
    page = visit(deal, crew.review(deal))
    assert page.locator(".name").all_text_contents() == list(names)
    assert any(name in page.title() for name in names)
    assert page.locator("#x").count() == 0


@pytest.mark.long
def test_a_task_may_be_a_sentence(visit):
    deal, words = crew.load(FRIDAY), "Win <exactly> two tricks in a row, and no other trick at all"
    report = report_of(deal, crew.solve(deal))
    tricks = [trick._replace(done=()) for trick in report.win.tricks]
    win = report.win._replace(tasks=[TaskLabel(0, Verbatim(words))], tricks=tricks)
    page = visit(html=page_of(report._replace(win=win)), width=360)
    page.keyboard.press("End")
    assert page.inner_text(".chip .words") == words
    assert page.evaluate(SIDEWAYS) == 0


@pytest.mark.long
def test_suits_have_shapes_and_the_page_has_a_dark_scheme(visit):
    page = visit(crew.load(FRIDAY))
    drawing = "use => document.querySelector(use.getAttribute('href')).innerHTML"
    assert (
        len({page.locator(f".hand .{suit} use").first.evaluate(drawing) for suit in "PBGYR"}) == 5
    )
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def lit(page, where=".table"):
    return page.locator(f"{where} .card.in-this-step").evaluate_all(
        "all => all.map(c => c.dataset.card)"
    )


@pytest.mark.long
def test_each_step_of_an_argument_lights_up_its_cards(visit):
    page = visit(explained.LOST, explained.explanation())
    assert page.inner_text(".clash") == explained.STEPS[0]
    assert (lit(page), page.locator(".chip.in-this-step").count()) == (["P1"], 1)
    assert page.get_by_role("img", name=card_label("P1", "in-this-step")).count() == 1
    press(page, "next-step")
    assert lit(page) == ["P9", "P5"]
    place = told("page.step-of", number=2, count=2)
    assert page.get_by_role("status").inner_text() == f"{place} {explained.STEPS[1]}"
    assert explained.STEPS[1] in page.inner_text("[aria-current=step]")
    for key, shown in [("ArrowUp", ["P1"]), ("ArrowLeft", []), ("End", ["P9", "P5"])]:
        page.keyboard.press(key)
        assert lit(page) == shown

    page.get_by_role("button", name=told("title.nearest-miss")).click()
    press(page, "next-trick")
    assert (lit(page), cards(page, ".trick")) == ([], ["B1", "B2", "B7"])
    page.keyboard.press("End")
    assert page.inner_text(".caption").endswith(explained.MISSED)
    assert page.locator(".seat .chip").count() == page.locator(".chip.failed").count() == 1
    assert page.locator(".aside .chip").count() == 1


@pytest.mark.long
def test_on_a_phone_a_tap_on_a_step_brings_the_table_into_sight(visit):
    long = Verbatim(f"<b id=x>{'Long words. ' * 28}")
    steps = tuple(Sentence(say("sentences", all=[long, card])) for card in ["P1"] * 7 + ["G3"])
    found = explained.explanation(argument=steps, argument_cards=())
    page = visit(explained.LOST, found, width=360)
    page.locator(".steps button").last.click()
    card, desk = (page.locator(each).bounding_box() for each in (".card.in-this-step", ".caption"))
    assert 0 < card["y"] < card["y"] + card["height"] < desk["y"] < 800
    assert (lit(page), page.evaluate(SIDEWAYS), page.locator("#x").count()) == (["G3"], 0, 0)


@pytest.mark.long
def test_a_review_counts_the_choices_and_argues_from_the_blunder(visit):
    deal = crew.parse(HANDS + "task: P1 Cy\nplayed: P9 P1 P5")
    page = visit(deal, explained.counted(crew.review(deal), (1, 3), why=explained.STEPS[1:]))
    assert page.inner_text(".trick .sign") == told("mark.choices.sign", winning=1, legal=3)
    assert page.get_by_role("img", name=told("mark.choices", winning=1, legal=3)).count() == 2
    page.locator(".steps button").click()
    assert (lit(page, ".trick"), lit(page, ".hand")) == (["P9"], ["P5"])
    assert cards(page, ".tricks") == ["P9", "P1"]  # as far as the blunder
    page.locator(".tricks button").press("Enter")
    assert page.inner_text("[aria-pressed=true]") == told("title.played")
    assert page.locator(".tricks button:focus").count() == 1

"""A slip and its correction change nothing else, and a double tap is one tap."""

from dataclasses import replace

import pytest

import crew
from crew.model.cards import DECK
from crew.model.hidden.view import view_of
from crew.model.language.message import Seat, say
from crew.model.record import unnamed
from support.phone import Phone, named, task_of, words
from support.tour import fixture

pytestmark = [pytest.mark.usefixtures("kernel"), pytest.mark.long]
FRIDAY, LOST = fixture("friday"), fixture("lost-game")
TOKENS, PAIR = named(fixture("slips/tokens-22")), named(fixture("slips/jarvis-10"))
WHO_HAS_14 = say("app.cards.who-has-more", count=14)


def start(phone, players=4, mission=1, aim="solve"):
    phone.begin(aim)
    phone.tap(players, "app.mission.players")
    phone.tap(mission, "app.mission.numbers")
    phone.onward()


def finish(phone, deal):
    for task in deal.tasks:
        phone.give(task.card, deal.name(task.owner))
    phone.onward()
    assert (phone.deal, phone.verdict) == (deal, "unwinnable")


@pytest.mark.parametrize(
    "taps",
    [
        "P6 P7 P6 Y8 P8 B6 G3",
        "P6 Y8 P8 B6 G3 P6 P7",
        "P6 Y8 P6 no P7 P8 B6 G3",
        "P7 Y9 Y8 P8 Y9 no B6 G3",
        "P7 Y8 P8 B6 G2 G2 G3",
    ],
)
def test_a_wrong_task_moves_no_token(phone, taps):
    start(phone, mission=22)
    phone.cards(*(card for hand in TOKENS.hands[:3] for card in hand))
    phone.onward()
    for tap in taps.split():
        phone.offer() if tap == "no" else phone.cards(tap)
    finish(phone, TOKENS)


def test_two_tasks_that_are_put_in_order_keep_their_owners(phone):
    deal = named(crew.random_deal(mission=8, players=4, seed=1, owners=True))
    first, second, third = deal.tasks
    mixed = replace(second, token="1"), replace(first, token="2"), third
    phone.open(replace(deal, tasks=mixed), step="tasks")
    for task in (second, first):
        phone.touch(phone.page.locator(f".task-row:has([data-card={task.card}]) .icon"))
    phone.cards(first.card, second.card)
    assert phone.deal == deal

    for task in (first, second):
        phone.touch(phone.page.locator(f".task-row:has([data-card={task.card}]) .icon"))
    spare = next(card for card in DECK if card not in {task.card for task in deal.tasks})
    phone.cards(spare, first.card)
    assert [task.owner for task in phone.deal.tasks] == [None, None, third.owner]


def test_tokens_lie_as_drawn_again_once_all_tasks_are_removed(phone):
    deal = crew.random_deal(mission=3, players=4, seed=1)
    first, second = deal.tasks
    swapped = replace(first, token="2"), replace(second, token="1")
    phone.open(replace(deal, tasks=swapped), step="tasks")
    for task in (second, first):
        phone.touch(phone.page.locator(f".task-row:has([data-card={task.card}]) .icon"))
    phone.cards(first.card, second.card)
    assert phone.deal.tasks == deal.tasks


@pytest.mark.parametrize("taps", ["G9 B8 R2 B2 G5 P2 B8 B9 P1", "G9 B8 B9 B8 R2 B2 G5 P2 P1"])
def test_a_wrong_card_of_jarvis_moves_no_column(phone, taps):
    start(phone, players=2, mission=10)
    phone.cards(*PAIR.hands[0], *taps.split(), *PAIR.covers.values())
    phone.onward()
    phone.cards(*(task.card for task in PAIR.tasks))
    finish(phone, PAIR)


def test_a_card_of_another_hand_goes_back_and_a_wrong_last_card_goes_out(phone):
    start(phone)
    phone.cards(*DECK[:9], "Y1", "Y1")
    assert phone.hands[:2] == [[*DECK[:9], None], [None] * 10]
    phone.cards(*DECK[9:12])
    before = phone.hands
    phone.cards("P3")
    about = {"card": "P3", "former": unnamed(0), "place": unnamed(1)}
    assert phone.says(
        "#toast", say("app.cards.moved", moved=say("app.cards.changed-hands", **about))
    )
    phone.cards("P3")
    assert phone.hands == before


def test_two_cards_change_hands_in_two_taps(phone):
    phone.open(FRIDAY, step="cards")
    phone.hand(0)
    ours, theirs = FRIDAY.hands[0][0], FRIDAY.hands[2][0]
    phone.cards(ours)
    assert phone.says("#toast", say("app.cards.only-one", card=ours))
    phone.cards(theirs)
    assert (phone.deal.holder(theirs), phone.deal.holder(ours)) == (0, 2)


def test_the_14th_card_is_asked_for_and_no_other_answer_drops_one(phone):
    start(phone, players=3)
    phone.cards(*DECK[:14])
    phone.touch(phone.page.locator("dialog").get_by_text(words(unnamed(0))))
    phone.cards(*DECK[14:27])
    hands = phone.hands
    assert hands == [list(DECK[:14]), list(DECK[14:27]), list(DECK[27:])]
    phone.tap(unnamed(1), WHO_HAS_14)
    assert phone.hands == [hands[0], [*hands[1], None], hands[2]]
    assert phone.says(".notice", say("app.gap.too-many", place=unnamed(0), count=14, size=13))
    phone.hand(1)
    phone.cards(DECK[13])
    assert phone.hands == [list(DECK[:13]), list(DECK[13:27]), hands[2]]


def test_an_owner_changes_alone_and_owners_that_cannot_be_are_named(phone):
    deal = named(crew.random_deal(mission=4, players=4, seed=1, owners=True))
    first, second, third = (task.owner for task in deal.tasks)
    phone.open(deal, step="tasks")
    phone.give(deal.tasks[0].card, deal.name(second))
    assert [task.owner for task in phone.deal.tasks] == [second, second, third]
    assert phone.says(".notice", say("set-up.odd-owners", mission=4))
    phone.give(deal.tasks[1].card, deal.name(first))
    assert [task.owner for task in phone.deal.tasks] == [second, first, third]
    assert phone.all(".notice", "class") == []


def test_a_card_that_jarvis_turned_up_is_taken_back_with_its_trick(phone):
    deal = crew.random_deal(mission=1, players=2, seed=5, owners=True)
    seen = replace(view_of(deal, deal.commander), played=("P2", "P1"))
    phone.open(seen, "advise")
    for under in ("Y3", deal.covers["P4"]):
        phone.cards("P4")
        phone.pick(say("door.turn.turned-up", dummy=say("name.jarvis"), card="P4"))
        phone.cards(under)
        assert phone.deal.covers["P4"] == under
        phone.tap("app.play.take-back")
        assert phone.deal == named(seen)
        assert phone.says("#toast", say("app.play.taken-back", cards=["P4"], more=True))


def test_a_card_of_an_earlier_trick_is_corrected_and_the_later_ones_stay(phone):
    mixed = (*LOST.played[:1], "P1", *LOST.played[2:8])
    phone.open(replace(LOST, played=mixed), step="play")
    phone.tap("app.play.correct")
    phone.cards("P1", "P3")
    assert phone.deal == LOST.before(8)


def test_tricks_that_no_longer_fit_are_kept_until_the_hands_are_right(phone):
    phone.open(LOST, step="cards")
    for ours, theirs, fits in (("R2", "P5", False), ("P5", "R2", True)):  # Joon led P5
        phone.hand(0)
        phone.cards(ours, theirs)
        assert len(phone.game["events"]) == len(LOST.played)
        assert phone.all(".notice", "class") == ["notice"] * (not fits)
    assert phone.deal == LOST
    phone.hand(0)
    phone.cards("Y5", "Y3")  # so Omar cannot have played Y3
    phone.step("play")
    phone.tap("app.impossible.drop")
    assert phone.deal.played == LOST.played[:7]


@pytest.mark.parametrize("pause", [120, 300])
def test_a_double_tap_is_one_action(phone, pause):
    for aim in ("review", "puzzle"):
        phone.open(LOST.before(0), aim, "play")
        phone.twice(phone.tile("P5"), pause)
        assert phone.deal.played == ("P5",)
    phone.open(replace(FRIDAY, mission=None), step="tasks")
    phone.twice(phone.control(say("app.tasks.remove", task=task_of("Y4"))), pause)
    assert len(phone.deal.tasks) == len(FRIDAY.tasks) - 1
    phone.open(replace(fixture("deep-sea"), tasks=()), step="tasks")
    phone.tap("app.tasks.add")
    phone.twice(phone.page.locator(".results button").first, pause)
    assert len(phone.deal.tasks) == 1
    phone.go("#/")
    phone.twice(phone.page.locator(".games .icon").first, pause)
    assert sum("deleted" in saved for saved in phone.store.values()) == 1


def test_real_double_taps_are_timed_by_the_browser(app):
    with app.context.new_page() as page:
        page.goto(app.url)
        page.locator(".aim.solve").dblclick()
        page.locator(".dock a.big").click()
        page.locator("[data-tile=P5]").dblclick()
        assert page.locator(".row-cards .card").count() == 1


def test_an_offer_goes_with_its_screen(phone):
    start(phone)
    phone.cards(*DECK[:32:2])
    phone.step("mission")
    phone.tap(2, "app.mission.players")
    phone.tap(say("app.mission.deck", challenge=True, count=30))
    assert phone.text("#toast .offer")
    phone.tap("app.all-games", role="link")
    assert phone.text("#toast") == ""


def test_a_name_can_be_composed_and_outlasts_a_namesake_and_fewer_players(app):
    with Phone(app) as phone:
        phone.begin("solve")
        phone.tap(2, "app.mission.players")
        phone.name_field(0).fill("")
        keyboard = app.context.new_cdp_session(phone.page)
        for text in ("M", "Mi", "Mir", "Mira"):
            place = {"selectionStart": len(text), "selectionEnd": len(text)}
            keyboard.send("Input.imeSetComposition", {"text": text, **place})
        keyboard.send("Input.insertText", {"text": "Mira"})
        phone.tap(4, "app.mission.players")
        for seat, name in enumerate(("Chris", "Chris", "Dev"), 1):
            phone.name_field(seat).fill("")
            phone.name_field(seat).press_sequentially(name)
        for players in (3, 4):
            phone.tap(players, "app.mission.players")
        assert phone.game["names"] == ["Mira", "Chris", "Chris", "Dev"]
        phone.onward()
        second = words(say("app.mission.namesake", name=Seat(0, "Chris"), number=2))
        assert phone.page.locator(".row-head .name").all_inner_texts()[1:3] == ["Chris", second]


def test_a_press_outlasts_a_redraw(phone):
    start(phone)
    phone.cards("P1")
    phone.page.focus("[data-tile=P2]")
    phone.page.keyboard.down("Space")
    phone.page.evaluate('dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }))')
    phone.page.keyboard.up("Space")
    assert phone.hands[0][:2] == ["P2", None]


def test_cards_that_are_tapped_before_their_turn_is_drawn_keep_their_order(phone):
    phone.open(replace(LOST.before(0), names=("Slow", *LOST.names[1:])), "review", "play")
    phone.rest()
    with phone.holding('"state"'):
        phone.cards(*LOST.played[:5])
        phone.undo()
    assert phone.deal.played == LOST.played[:4]
    phone.cards("B9")  # which is not Mira's
    assert phone.text("#toast")
    assert phone.deal.played == LOST.played[:4]

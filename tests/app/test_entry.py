"""Entering a deal by tapping: the mission, the cards, the tasks and the rest of the set-up."""

from dataclasses import replace

import pytest

import crew
from crew.cli.app.catalogue import catalogue
from crew.model.hidden.view import view_of
from support.phone import named, spoken

pytestmark = pytest.mark.usefixtures("kernel")
FRIDAY, LOST = crew.load("fixtures/friday.crew"), crew.load("fixtures/lost-game.crew")


def owners(phone):
    return [task["owner"] for task in phone.game["deal"]["tasks"]]


def test_the_briefing_says_what_the_mission_asks(phone):
    phone.begin("solve")
    for box, number in zip(catalogue(), (46, 32), strict=True):
        phone.tap(box.title)
        phone.tap(number, "Mission")
        briefing = phone.text(".briefing")
        assert f"Mission {number}" in briefing
        assert [text for _, text in box.pages[number].topics if text not in briefing] == []
    assert [task["id"] for task in phone.game["deal"]["tasks"]] == [*box.pages[32].task_ids]
    phone.touch(phone.page.get_by_text("The epilogue"))
    phone.tap(3, "Players")  # which must not fold the epilogue up again
    phone.tap(33, "Epilogue")
    assert (phone.game["deal"]["mission"], len(phone.game["deal"]["hands"])) == (33, 3)


def test_four_hands_with_tasks_take_45_taps_and_each_can_be_undone(phone):
    deal = named(crew.random_deal(mission=6, players=4, seed=1, owners=True))
    phone.taps = 0
    phone.begin("solve")
    games = [phone.game]

    def change(tap, *arguments):
        tap(*arguments)
        games.append(phone.game)

    change(phone.tap, 6, "Mission")
    phone.onward()
    for card in (*deal.hands[0], *deal.hands[1], *deal.hands[2]):
        change(phone.cards, card)
    assert sorted(games[-1]["deal"]["hands"][3]) == sorted(deal.hands[3])
    phone.onward()
    for task in deal.tasks:
        change(phone.cards, task.card)
    for task in deal.tasks:
        change(phone.give, task.card, deal.name(task.owner))
    phone.onward()
    assert phone.text("h1").startswith(crew.solve(deal).verdict.title())
    assert phone.deal == deal
    assert phone.taps <= 45

    phone.step("Mission")
    for earlier in reversed(games[:-1]):
        phone.tap("Undo")
        assert phone.game == earlier
    assert phone.control("Undo").is_disabled()


def test_undo_puts_back_a_name_and_the_hand_that_was_being_entered(phone):
    phone.begin("review")
    field = phone.page.get_by_label("Name of Player 1")
    field.press_sequentially("Al B")
    assert phone.game["deal"]["names"][0] == "Al B"
    phone.tap("Undo")
    assert (phone.game["deal"]["names"][0], field.input_value()) == ("Player 1", "")
    phone.onward()
    phone.touch(phone.page.locator(".hand-row").nth(2))
    phone.cards("P1")
    phone.tap("Undo")
    phone.cards("P2")
    assert [hand[0] for hand in phone.game["deal"]["hands"]] == ["?", "?", "P2", "?"]


def test_any_of_three_players_may_have_the_14th_card(phone):
    phone.begin("advise")
    phone.tap(3, "Players")
    phone.onward()
    phone.tap("Player 1", "Who was dealt 14 cards?")
    assert [len(hand) for hand in phone.game["deal"]["hands"]] == [14, 13, 13]
    phone.step("Mission")
    phone.tap("Challenge for Three: 30 cards")
    phone.onward()
    deck = crew.random_deal(players=3, challenge=True, mission=1, seed=0).hands
    assert sorted(phone.all(".tile", "data-tile")) == sorted(card for h in deck for card in h)


def test_jarvis_has_columns_and_may_sit_on_either_side(phone):
    deal = crew.random_deal(players=2, challenge=True, mission=1, seed=1)
    phone.begin("solve")
    phone.tap(2, "Players")
    phone.tap("Challenge for Three: 30 cards")
    phone.tap("Player 1", "JARVIS plays after")
    phone.onward()
    phone.cards(*deal.hands[0], *deal.covers)
    assert phone.page.locator("[data-tile=R4]").is_disabled()
    phone.cards(*deal.covers.values())
    phone.onward()
    phone.cards(deal.tasks[0].card)
    phone.onward()
    entered = phone.deal
    assert entered.hands == (deal.hands[0], deal.hands[2], deal.hands[1])
    assert (entered.covers, entered.name(1)) == (deal.covers, "JARVIS")
    assert phone.text("h1").startswith(crew.solve(entered).verdict.title())


def test_tokens_change_places_and_an_own_mission_takes_any(phone):
    phone.open(FRIDAY, step="Tasks")
    phone.tap("Token on yellow 4: none")
    phone.tap(1, "Token")
    assert [task.token for task in phone.deal.tasks] == [None, "1", None, None]
    phone.step("Mission")
    phone.tap("Our own")
    assert "The tasks and owners are cleared" in phone.text("#toast")
    phone.step("Tasks")
    phone.cards("B1", "B2")
    phone.tap("Token on blue 1: none")
    phone.tap("Ω", "Token")
    tasks = (crew.Task("B1", token="omega"), crew.Task("B2"))
    assert phone.deal == replace(FRIDAY, mission=None, tasks=tasks)


def test_deep_sea_tasks_are_found_by_a_word_and_take_a_prediction(phone):
    deal = crew.load("fixtures/deep-sea.crew")
    phone.open(replace(deal, tasks=()), step="Tasks")
    phone.tap("Add a task card")
    for task, words in zip(deal.tasks, ["pink 3", "5 with 7", "predict", "no 5"], strict=True):
        phone.page.get_by_role("searchbox").fill(words)
        phone.touch(phone.page.locator(f".results [data-key={task.id}]"))
    assert not phone.page.locator("dialog").is_visible()  # the mission's difficulty is reached
    texts = {card.id: card.text for card in crew.task_cards()}
    phone.tap("Joon", f"Owner of {texts['win-p3']}")
    assert phone.deal == deal
    phone.tap(3, f"Prediction of {texts['predict-open']}")
    assert [task.prediction for task in phone.deal.tasks] == [None, None, 3, None]
    phone.tap("Add a task card")
    for words, note in ("pink 3", "in the game already"), ("purple", "No card says that"):
        phone.page.get_by_role("searchbox").fill(words)
        assert note in phone.text(".results")


def test_chosen_players(phone):
    deal = named(crew.random_deal(mission=33, players=4, seed=1))
    phone.open(deal, step="Tasks")
    phone.tap(deal.name(deal.commander), "The chosen player")
    assert "the commander chooses another player" in phone.text("#toast")
    phone.tap(deal.name(deal.commander - 1), "The chosen player")
    assert (phone.deal.roles, phone.text("#toast")) == (((deal.commander - 1) % 4,), "")
    phone.open(replace(deal, mission=50), step="Tasks")
    phone.tap("Player 3", "Who wins the first tricks")
    phone.tap("Player 2", "Who wins the last trick")
    assert phone.deal.roles == (2, 1)


def test_the_distress_signal(phone):
    phone.open(FRIDAY, step="Tasks")
    phone.tap("If it helps", "Distress signal")
    assert phone.deal.distress is True
    phone.tap("To the right", "Distress signal")
    passed = tuple(hand[0] for hand in FRIDAY.hands)
    for seat, card in enumerate(passed):
        title = f"{FRIDAY.name(seat)} passes to {FRIDAY.name(seat - 1)}"
        phone.touch(phone.page.get_by_role("button", name=title))
        offered = phone.all("dialog .tile:not([aria-disabled])", "data-tile")
        assert offered == [each for each in FRIDAY.hands[seat] if each[0] != "R"]
        phone.cards(card)
    assert phone.deal == replace(FRIDAY, distress=crew.Signal("right", passed))


def test_five_players_may_hand_over_one_of_the_tasks_that_one_took(phone):
    deal = named(crew.random_deal(mission=27, players=5, seed=5))
    taker, other = (deal.commander + 1) % 5, (deal.commander + 2) % 5
    phone.open(deal, step="Tasks")
    phone.give(deal.tasks[0].card, deal.name(taker))
    assert owners(phone) == [taker] * 3
    phone.give(deal.tasks[1].card, deal.name(other))
    assert owners(phone) == [taker, other, taker]
    phone.give(deal.tasks[2].card, deal.name(other))
    phone.give(deal.tasks[0].card, deal.name(other))
    phone.tap("If it helps", "Hand one task over")
    assert (owners(phone), phone.deal.handover) == ([other] * 3, True)


def test_a_card_is_shown_with_its_true_mark_or_the_one_that_was_seen(phone):
    deal = replace(LOST.before(0), mission=None)  # mission 6 allows no marks
    phone.open(deal, "review", "Tricks")
    phone.tap("Show a card")
    phone.tap("Mira", "Player")
    assert phone.page.locator("dialog [data-tile=Y5]").is_disabled()  # neither highest nor lowest
    phone.cards("Y8")
    assert phone.deal.communications == (crew.Communication(0, "Y8", "highest", 1),)
    assert "shows Y8, highest" in " ".join(phone.text(".table").split())
    phone.open(view_of(deal, 0), "advise", "Tricks")
    phone.tap("Show a card")
    phone.tap("Omar", "Player")
    phone.cards("G3")
    phone.tap("lowest", "Mark")
    assert phone.deal.communications == (crew.Communication(3, "G3", "lowest", 1),)


def test_an_impossible_edit_is_refused_and_spares_the_edits_before_it(phone):
    phone.open(LOST, step="Cards")
    phone.rest()
    with phone.holding('"state"'):
        phone.cards("R2", "P5")  # Mira's R2 for the card that Joon led
    assert phone.text("#toast").startswith("That cannot be.")
    assert "Played[" not in phone.text("#toast")
    assert phone.game["deal"]["hands"][0] == [*LOST.hands[0][:-1], "?"]
    phone.tap("Do it, and clear the owners and tricks")
    assert (phone.deal.holder("P5"), phone.deal.holder("R2"), phone.deal.played) == (0, 1, ())


def test_a_task_is_put_right_without_losing_the_tricks(phone):
    phone.open(LOST, step="Tasks")
    phone.tap(f"Remove {spoken('Y7')}")
    phone.cards("Y9")
    phone.step("Answer")
    assert "settle the owner of Y9" in phone.text(".notice")
    phone.tap("Go to the tasks", role="link")
    phone.give("Y9", "Tess")
    assert phone.deal == replace(LOST, tasks=(*LOST.tasks[:2], crew.Task("Y9", 2)))


def test_taps_keep_their_order_while_the_solver_is_slow(phone):
    phone.open(FRIDAY, step="Tasks")
    phone.rest()
    with phone.holding('"act"'):
        phone.give("P8", "Mira")
        phone.give("B3", "Omar")
        phone.tap("Undo")
        phone.tap(f"Remove {spoken('Y4')}")
    assert owners(phone) == [2, 0, None]

"""Entering a deal by tapping: the mission, the cards, the tasks and the rest of the set-up."""

from dataclasses import replace

import pytest

import crew
from crew.cli.app.api.catalogue import catalogue
from crew.model.hidden.view import view_of
from crew.model.language.message import say
from crew.model.missions.task_cards import task_name
from crew.model.record import unnamed
from support.phone import named, task_of

pytestmark = [pytest.mark.usefixtures("kernel"), pytest.mark.long]
FRIDAY, LOST = crew.load("fixtures/friday.crew"), crew.load("fixtures/lost-game.crew")


def test_the_briefing_says_what_the_mission_asks(phone):
    phone.begin("solve")
    for box, number in zip(catalogue(), (46, 32), strict=True):
        phone.tap(box.title)
        phone.tap(number, "app.mission.numbers")
        assert phone.says(".briefing h2", say("app.mission.briefing", mission=number))
        assert all(phone.says(".briefing", text) for _, text in box.pages[number].topics)
    phone.touch(phone.page.locator("summary"))
    phone.tap(3, "app.mission.players")  # which must not fold the epilogue up again
    phone.tap(33, "app.mission.epilogue")
    assert (phone.game["mission"], phone.game["players"]) == (33, 3)


def test_four_hands_with_tasks_take_45_taps_and_each_can_be_undone(phone):
    deal = named(crew.random_deal(mission=6, players=4, seed=1, owners=True))
    phone.taps = 0
    phone.begin("solve")
    games = [phone.game]

    def change(tap, *arguments):
        tap(*arguments)
        games.append(phone.game)

    change(phone.tap, 6, "app.mission.numbers")
    phone.onward()
    for card in (*deal.hands[0], *deal.hands[1], *deal.hands[2]):
        change(phone.cards, card)
    assert phone.hands[3] == list(deal.hands[3])
    phone.onward()
    for task in deal.tasks:
        change(phone.cards, task.card)
    for task in deal.tasks:
        change(phone.give, task.card, deal.name(task.owner))
    phone.onward()
    assert phone.verdict == crew.solve(deal).verdict
    assert phone.deal == deal
    assert phone.taps <= 45

    phone.step("mission")
    for earlier in reversed(games[:-1]):
        phone.undo()
        assert phone.game == earlier
    assert phone.control("app.undo").is_disabled()


def test_undo_puts_back_a_name_and_the_hand_that_was_being_entered(phone):
    phone.begin("review")
    field = phone.name_field(0)
    field.press_sequentially("Al B")
    assert phone.game["names"] == ["Al B"]
    phone.undo()
    assert (phone.game["names"], field.input_value()) == ([], "")
    phone.onward()
    phone.hand(2)
    phone.cards("P1")
    phone.undo()
    phone.cards("P2")
    assert [hand[0] for hand in phone.hands] == [None, None, "P2", None]


def test_any_of_three_players_may_have_the_14th_card(phone):
    phone.begin("advise")
    phone.tap(3, "app.mission.players")
    phone.onward()
    phone.tap("app.you", say("app.cards.who-has-more", count=14))
    assert phone.hands == [[None] * 14]
    phone.step("mission")
    phone.tap(say("app.mission.deck", challenge=True, count=30))
    phone.onward()
    deck = crew.random_deal(players=3, challenge=True, mission=1, seed=0).hands
    assert sorted(phone.all(".tile", "data-tile")) == sorted(card for h in deck for card in h)


def test_jarvis_has_columns_and_may_sit_on_either_side(phone):
    deal = crew.random_deal(players=2, challenge=True, mission=1, seed=1)
    phone.begin("solve")
    phone.tap(2, "app.mission.players")
    phone.tap(say("app.mission.deck", challenge=True, count=30))
    phone.tap(unnamed(0), say("app.mission.dummy-after", dummy=say("name.jarvis")))
    phone.onward()
    phone.cards(*deal.hands[0], *deal.covers)
    phone.cards("R4")
    assert phone.says("#toast", say("app.cards.never-dummy", dummy=say("name.jarvis")))
    phone.cards(*deal.covers.values())
    phone.onward()
    phone.cards(deal.tasks[0].card)
    phone.onward()
    entered = phone.deal
    assert entered.hands == (deal.hands[0], deal.hands[2], deal.hands[1])
    assert (entered.covers, entered.name(1)) == (deal.covers, "JARVIS")
    assert phone.verdict == crew.solve(entered).verdict


def test_tokens_change_places_and_an_own_mission_takes_any(phone):
    phone.open(FRIDAY, step="tasks")
    phone.tap(say("app.tasks.token", token="none", task=task_of("Y4")))
    phone.tap(1, "app.tasks.tokens")
    assert [task.token for task in phone.deal.tasks] == [None, "1", None, None]
    phone.step("mission")
    phone.tap("app.mission.own")
    phone.tap("app.mission.correct")
    phone.step("tasks")
    phone.tap("app.tasks.add")
    phone.cards(*(task.card for task in FRIDAY.tasks), "B1", "B2")
    phone.tap(say("app.tasks.token", token="none", task=task_of("B1")))
    phone.tap("Ω", "app.tasks.tokens")
    tasks = (crew.Task("B1", token="omega"), crew.Task("B2"))
    assert phone.deal == replace(FRIDAY, mission=None, tasks=tasks)


def test_deep_sea_tasks_are_found_by_a_word_and_take_a_prediction(phone):
    deal = crew.load("fixtures/deep-sea.crew")
    phone.open(replace(deal, tasks=()), step="tasks")
    phone.tap("app.tasks.add")
    for task, typed in zip(deal.tasks, ["pink 3", "5 with 7", "predict", "no 5"], strict=True):
        phone.page.get_by_role("searchbox").fill(typed)
        phone.touch(phone.page.locator(f".results [data-key={task.id}] button"))
    assert not phone.page.locator("dialog").is_visible()  # the mission's difficulty is reached
    phone.tap("Joon", say("app.tasks.owner", task=task_name(deal.tasks[0])))
    assert phone.deal == deal
    phone.tap(3, say("app.tasks.prediction", task=task_name(deal.tasks[2])))
    assert [task.prediction for task in phone.deal.tasks] == [None, None, 3, None]
    phone.tap("app.tasks.add")
    for typed, note in ("pink 3", "app.search.none-left"), ("purple", "app.search.none"):
        phone.page.get_by_role("searchbox").fill(typed)
        assert phone.says(".results", note)


def test_chosen_players(phone):
    deal = named(crew.random_deal(mission=33, players=4, seed=1))
    phone.open(deal, step="tasks")
    phone.tap(deal.name(deal.commander), say("app.choices.role", role=""))
    assert phone.says(
        ".notice", say("door.set-up.not-commander", player=deal.player(deal.commander))
    )
    phone.tap(deal.name(deal.commander - 1), say("app.choices.role", role=""))
    assert (phone.deal.roles, phone.all(".notice", "class")) == (((deal.commander - 1) % 4,), [])
    phone.open(replace(deal, mission=50), step="tasks")
    phone.tap(unnamed(2), say("app.choices.role", role="first"))
    phone.tap(unnamed(1), say("app.choices.role", role="last"))
    assert phone.deal.roles == (2, 1)


def test_the_distress_signal(phone):
    phone.open(FRIDAY, step="tasks")
    phone.tap("app.find-out", "app.choices.signal")
    assert phone.deal.distress is True
    phone.tap(say("app.choices.signal-way", way="right"))
    passed = tuple(hand[0] for hand in FRIDAY.hands)
    for seat, card in enumerate(passed):
        giver, taker = FRIDAY.player(seat), FRIDAY.player(seat - 1)
        phone.pick(say("app.choices.passed", giver=giver, taker=taker))
        offered = phone.all("dialog .tile:not(.off)", "data-tile")
        assert offered == [each for each in FRIDAY.hands[seat] if each[0] != "R"]
        phone.cards(card)
    assert phone.deal == replace(FRIDAY, distress=crew.Signal("right", passed))


def test_one_player_takes_all_tasks_and_a_hand_over_may_be_left_open(phone):
    deal = named(crew.random_deal(mission=27, players=5, seed=5))
    taker = (deal.commander + 1) % 5
    phone.open(deal, step="tasks")
    phone.tap(deal.name(taker), "app.tasks.taker")
    phone.tap("app.find-out", "app.choices.handover")
    assert ([task.owner for task in phone.deal.tasks], phone.deal.handover) == ([taker] * 3, True)


def test_a_card_is_shown_with_its_true_mark_or_the_one_that_was_seen(phone):
    deal = replace(LOST.before(0), mission=None)  # mission 6 allows no marks
    phone.open(deal, "review", "play")
    phone.tap("app.play.show")
    phone.tap("Mira", "app.show.players")
    assert "Y5" in phone.all("dialog .tile.off", "data-tile")  # neither highest nor lowest
    phone.cards("Y8")
    assert phone.deal.communications == (crew.Communication(0, "Y8", "highest", 1),)
    assert phone.says(".table", say("page.shows", card="Y8", mark="highest"))
    phone.open(view_of(deal, 0), "advise", "play")
    phone.tap("app.play.show")
    phone.tap("Omar", "app.show.players")
    phone.cards("G3")
    phone.tap(say("door.turn.mark", mark="lowest"), "app.show.marks")
    assert phone.deal.communications == (crew.Communication(3, "G3", "lowest", 1),)


def test_a_task_is_put_right_without_losing_its_owner_or_the_tricks(phone):
    phone.open(LOST, step="tasks")
    phone.tap(say("app.tasks.remove", task=task_of("Y7")))
    phone.step("answer")
    phone.tap(say("app.go-to", screen="tasks"), role="link")
    phone.cards("Y9")
    assert phone.deal == replace(LOST, tasks=(*LOST.tasks[:2], crew.Task("Y9", 2)))

"""The app's answers by tapping, each held against the library's."""

from dataclasses import replace

import pytest

import crew
from crew.cli.app.api.games import example
from crew.cli.app.api.views import SAMPLES
from crew.cli.report.answers import report_of
from crew.model.hidden.view import view_of
from crew.model.language.message import say, together
from crew.model.record import unnamed
from crew.solver.analysis.why.repairs import rescues as listed_rescues
from support.phone import named, on_hosts, words

pytestmark = [pytest.mark.usefixtures("kernel"), on_hosts("offline")]
LOST, TWO_PINKS = crew.load("fixtures/lost-game.crew"), crew.load("fixtures/two-pinks.crew")


def listed_cards(phone):
    return tuple(phone.all(".tricks .card", "data-card"))


def step_to_the_end(phone):
    while phone.control(say("page.move", to="next-trick")).is_enabled():
        phone.tap(say("page.move", to="next-trick"))


def advised_card(phone, game):
    """Which card it is depends on the time allowed, so test_door.py checks that."""
    (card,) = phone.marked("advised")
    assert phone.says(".help", say("advice.play", card=card))
    assert card in game.legal_moves()
    assert phone.all(".tray .tile:not(.off)", "data-tile") == list(game.legal_moves())
    return card


def test_a_win_is_stepped_through(phone):
    deal = LOST.before(0)
    phone.open(deal)
    assert phone.verdict == "winnable"
    line = listed_cards(phone)
    assert crew.check(replace(deal, played=line)).status == "won"
    for count in (1, 2):
        phone.tap(say("page.move", to="next-card"))
        assert sorted(phone.all(".trick .card", "data-card")) == sorted(line[:count])
    phone.tap(say("page.move", to="previous-card"))
    assert phone.all(".trick .card", "data-card") == [line[0]]
    step_to_the_end(phone)
    assert phone.page.locator(".table .chip.done").count() == len(deal.tasks)


def test_a_loss_has_its_reason_and_its_rescues(phone):
    why = crew.why(TWO_PINKS)
    phone.open(TWO_PINKS)
    assert phone.verdict == "unwinnable"
    steps = phone.page.locator(".steps button > :last-child").all_text_contents()
    assert steps == list(map(words, why.argument))
    phone.tap(say("page.move", to="next-step"))
    assert steps[1] in phone.page.locator(".caption").text_content()
    rescues = phone.page.locator(".rescues button")
    assert rescues.all_text_contents() == [
        words(said) for said, _ in listed_rescues(TWO_PINKS, why.repairs)
    ]
    phone.touch(rescues.first)
    assert phone.says("h1", together(say("door.rescue.won"), why.repairs[0].text))
    rescued = replace(TWO_PINKS, tasks=why.repairs[0].setup.tasks, played=listed_cards(phone))
    assert crew.check(rescued).status == "won"
    step_to_the_end(phone)
    assert phone.page.locator(".table .chip.done").count() == len(TWO_PINKS.tasks)
    phone.tap("app.answer.back", role="link")
    assert phone.verdict == "unwinnable"


def test_who_can_take_which_task(phone):
    phone.open(LOST.before(0))
    phone.open(TWO_PINKS)  # whose tabs look the same, but must not change the game before
    phone.tap("door.view.owners")
    expected = []
    for number in range(2):
        for seat in range(4):
            tasks = [crew.Task(task.card) for task in TWO_PINKS.tasks]
            tasks[number] = replace(tasks[number], owner=seat)
            try:
                verdict = crew.solve(replace(TWO_PINKS, tasks=tasks)).verdict
            except crew.DealError:  # the draft does not reach this seat
                verdict = "barred"
            expected.append(words(say("app.answer.can-take", verdict=verdict)))
    assert phone.all(".owners td .cell", "aria-label") == expected
    assert len({*expected}) == 3


def test_a_lost_game_is_entered_from_memory_and_reviewed(phone):
    left = [[card for card in hand if card not in LOST.played] for hand in LOST.hands]
    phone.begin("review")
    phone.tap(6, "app.mission.numbers")
    phone.onward()
    for seat, cards in enumerate(left):
        phone.hand(seat)
        phone.cards(*cards)
    phone.onward()
    phone.cards(*(task.card for task in LOST.tasks))
    for task in LOST.tasks:
        phone.give(task.card, unnamed(task.owner))
    phone.onward()
    phone.cards(*LOST.played[:12])
    phone.rest()
    phone.tap("app.play.pile")
    phone.cards(*sorted(LOST.played[12:16]))
    phone.tap(unnamed(2), "app.pile.winner")
    phone.cards(*LOST.played[16:])
    assert phone.says("h1", say("status.lost", trick=5))
    deal = phone.deal
    assert (deal.piles, sorted(deal.played)) == ((crew.Pile(4, 2),), sorted(LOST.played))
    phone.onward()
    review = crew.review(deal, samples=SAMPLES)
    assert phone.says("h1", report_of(deal, review).headline.said)
    assert phone.says("h1", review.candidates[0].card)


def test_the_fair_review_shows_progress_and_can_be_cancelled(phone):
    deal = LOST.before(6)
    phone.open(deal)
    with phone.holding('"fair"'):
        phone.tap("door.view.fair")
        phone.control("app.doing.fair", role="progressbar").wait_for()
        phone.tap("app.cancel")
    assert phone.says(".notice", "app.cancelled")
    phone.tap("app.go-on")
    signs = phone.all(".tricks .sign", "aria-label")
    fair = crew.review(deal, fair=True, samples=SAMPLES).fair
    assert len(signs) == len(fair) > 0
    for said, card in zip(signs, fair, strict=True):
        assert (
            words(say("fair.figure", card=deal.played[card.index], part=float(card.share))) in said
        )


def test_the_example_takes_one_tap_and_another_card_can_be_tried_in_it(phone):
    deal, blunder = example(), crew.review(example()).blunder
    phone.tap("app.home.example")
    lost = say("review.blunder", trick=blunder.trick, player=deal.player(0), card=blunder.card)
    assert phone.says("h1", lost)
    phone.tap("app.answer.try")
    phone.page.wait_for_selector(".tray")
    trial = deal.before(blunder.index)
    for _ in range(3):
        moves = crew.moves(trial)
        assert phone.marked("would-win") == list(moves.winning)
        assert phone.marked("would-lose") == list(moves.losing)
        phone.cards(moves.winning[0])
        trial = replace(trial, played=(*trial.played, moves.winning[0]))
    phone.tap("app.play.back", role="link")
    assert (phone.deal, listed_cards(phone)) == (deal, deal.played)


def test_advice_from_one_hand_follows_the_game(phone):
    me = LOST.commander
    phone.begin("advise")
    phone.onward()
    phone.cards(*LOST.hands[me])
    phone.onward()
    phone.cards("G8")
    phone.tap("door.help.take")
    phone.onward()
    hands = (*LOST.hands[me:], *LOST.hands[:me])
    game = crew.Game(crew.Deal(hands, (crew.Task("G8", 0),), mission=1))
    advised = 0
    while advised < 2 and game.status == "open":
        card = game.legal_moves()[0]
        if card in hands[0]:
            card = advised_card(phone, game)
            advised += 1
        phone.cards(card)
        game.play(card)
    assert advised == 2
    assert phone.deal.hands[1:] == (("?",) * 10,) * 3


def test_advice_waits_for_the_card_that_jarvis_turns_up(phone):
    deal = crew.random_deal(mission=1, players=2, seed=5, owners=True)
    deal = replace(deal, played=("P2", "P1", "P4"))
    seen = view_of(deal.before(0), deal.commander)
    phone.open(replace(seen, played=deal.played), "advise")
    assert phone.says(".help", say("door.help.turn-up", dummy=say("name.jarvis")))
    phone.pick(say("door.turn.turned-up", dummy=say("name.jarvis"), card="P4"))
    phone.cards(deal.covers["P4"])
    assert phone.deal == named(view_of(deal, deal.commander))
    advised_card(phone, crew.Game(deal))


def test_the_terrain_is_forgotten_with_its_mission(phone):
    deal = crew.random_deal(game="deep-sea", mission=20, players=4, seed=1, owners=True)
    phone.open(view_of(deal, 0), "advise")
    phone.tap(say("app.choices.terrain-rank", rank=4))
    assert phone.game["terrain"] == 4
    phone.step("mission")
    phone.tap(9, "app.mission.numbers")
    phone.tap("app.mission.correct")
    phone.step("play")
    assert (phone.saved["stated"]["terrain"], phone.all(".notice", "class")) == (None, [])

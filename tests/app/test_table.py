"""The app says what happened at the table and no more, and whose turn it is."""

from dataclasses import replace
from random import Random

import pytest

import crew
from crew.model.hidden.view import view_of
from crew.model.language.message import Seat, say
from crew.model.language.render import ENGLISH, speaking
from crew.model.missions.task_cards import task_name
from support.phone import named, task_of, words
from support.tour import fixture
from support.words import keys

pytestmark = [pytest.mark.usefixtures("kernel"), pytest.mark.long]
YOU = Seat(9, "you")


def to_you(key, **arguments):
    with speaking(ENGLISH.addressing(YOU.number)):
        return words(say(key, **arguments))


def test_a_secret_prediction_is_asked_for_at_the_end(phone):
    deal = crew.random_deal(game="deep-sea", players=4, tasks=0, seed=1)
    other = (deal.commander + 1) % 4
    game = crew.Game(replace(deal, tasks=(crew.Task(id="predict-secret", owner=other),)))
    while cards := game.legal_moves():
        game.play(Random(len(game.played)).choice(cards))
    played, won = (
        game.to_deal(),
        sum(trick.winner == other for trick in crew.check(game.to_deal()).tricks),
    )
    phone.open(view_of(played, deal.commander), "advise")
    assert phone.says("h1", "door.turn.secret")
    assert phone.all(".chip.done", "class") == []
    phone.tap(won, say("door.turn.predicted", player=deal.player(other)))
    assert phone.says("h1", "status.won")


def test_the_draft_says_whose_pick_it_is_and_advises_that_seat(phone):
    deals = (crew.random_deal(mission=4, players=2, seed=seed) for seed in range(9))
    deal = next(deal for deal in deals if (deal.commander, deal.jarvis) == (0, 2))
    phone.open(view_of(deal, 0), "advise")
    assert to_you("door.set-up.picks", player=YOU) in phone.text(".prompt")
    phone.tap("door.help.take")
    assert phone.says(".prompt", say("door.set-up.picks", player=deal.player(1)))
    assert phone.all(".help", "class") == []
    phone.give(next(task.card for task in phone.deal.tasks if task.owner is None), deal.name(1))
    assert phone.says(".help", say("door.help.for-dummy", dummy=deal.player(2)))
    phone.tap("door.help.take")
    assert sorted(task.owner for task in phone.deal.tasks) == [0, 1, 2]


def test_the_signal_is_advised_and_then_waits_for_the_card_that_came(phone):
    hands = "Me: P2 P6 P7 B1 G2 G6 G9 Y1 Y5 R4\nBen: ?\nCy: ?\nDi: ?\n"
    phone.open(crew.parse(f"{hands}task: B1 Me"), "advise", "tasks")
    phone.tap("app.advise", "app.choices.signal")
    assert phone.says(".chart", say("title.which-signal", given=False))
    phone.tap("door.help.agreed")
    assert phone.deal.signal.cards == ("B1", "?", "?", "?")
    assert phone.says(".prompt", "door.gap.passing")


def test_the_commander_passes_for_jarvis_too(phone):
    deal = crew.random_deal(mission=2, players=2, seed=5, owners=True)
    phone.open(view_of(deal, deal.commander), "advise", "tasks")
    phone.tap(say("app.choices.signal-way", way="left"), "app.choices.signal")
    phone.tap("door.help.do")
    assert phone.says(".help", say("door.help.for-dummy", dummy=deal.player(deal.jarvis)))
    phone.tap("door.help.do")
    assert phone.deal.signal.cards.count("?") == 1


def test_the_tokens_and_the_hand_over_are_advised_once(phone):
    deal = crew.random_deal(mission=40, players=5, seed=2)
    phone.open(view_of(deal, deal.commander), "advise")
    phone.tap("door.help.agreed")
    assert phone.deal.tokens
    assert phone.says(".chart", "title.which-task")
    deal = crew.random_deal(mission=27, players=5, seed=2, owners=True)
    phone.open(view_of(deal, 0), "advise", "tasks")
    phone.tap("app.advise", "app.choices.handover")
    phone.tap("door.help.agreed")
    assert not phone.deal.open_choices()


def test_the_commander_gives_out_one_task_at_a_time(phone):
    deal = crew.random_deal(mission=24, players=4, seed=2)
    phone.open(view_of(deal, deal.commander), "advise")
    for task in deal.tasks[1:3]:
        phone.tap("door.help.do")
        assert phone.all(".help", "class") == []
        phone.cards(task.card)
    assert [task.owner is None for task in phone.deal.tasks] == [False] * 2 + [True] * 4
    assert phone.says(".chart", "title.which-player")


def test_a_pass_in_the_draft_brings_the_next_seat(phone):
    deal = crew.random_deal(game="deep-sea", mission=1, players=4, seed=1)
    phone.open(view_of(deal, (deal.commander + 1) % 4), "advise")
    assert phone.all(".help", "class") == []
    phone.tap(say("door.set-up.passes", player=deal.player(deal.commander)))
    assert to_you("door.set-up.picks", player=YOU) in phone.text(".prompt")
    assert phone.all(".help", "class") == ["help"]


def test_the_hand_over_as_a_rescue_shows_who_hands_what_to_whom(phone):
    deal = fixture("slips/hand-over-47")
    phone.open(deal)
    assert phone.all(".replay h1", "class") == ["unsure"]
    phone.touch(phone.page.locator(".rescues button").first)
    made = crew.solve(deal).rescue.setup
    task = made.tasks[made.handover.task]
    about = {"giver": deal.player(made.handover.giver), "taker": deal.player(task.owner)}
    assert phone.says(".setup >> nth=0", say("setup.handover", task=task_name(task), **about))
    phone.page.go_back()
    assert (phone.screen, phone.all(".replay h1", "class")) == ("answer", ["unsure"])


def test_a_hand_over_that_was_made_is_not_made_again(phone):
    deal = fixture("slips/hand-over-47")
    phone.open(deal, step="tasks")
    phone.tap("app.yes", "app.choices.handover")
    assert phone.says(".prompt", "app.gap.handover")
    phone.tap(task_of("G2"), "app.choices.handed")
    phone.tap("Bob", "app.choices.handed-to")
    said = say("app.gap.handover-self", player=deal.player(1), task=task_of("G2"))
    assert phone.says(".prompt", said)
    phone.tap("Ann", "app.choices.handed-to")
    tasks = (replace(deal.tasks[0], owner=0), *deal.tasks[1:])
    assert phone.deal == replace(deal, tasks=tasks, handover=crew.Handover(0, 1))


@pytest.mark.parametrize("change", [True, False])
def test_a_token_that_moves_is_the_one_change_or_a_correction(phone, change):
    phone.open(crew.random_deal(mission=40, players=4, seed=1), step="tasks")
    phone.touch(phone.page.locator(".token-pick").last)
    phone.tap(1, "app.tasks.tokens")
    phone.tap(say("app.tasks.moved", change=change))
    assert (phone.deal.tasks[-1].token, phone.deal.tokens_open) == ("1", not change)
    assert phone.says(".prompt", say("app.open.thing", what="tokens")) != change
    phone.onward()
    assert phone.page.locator("#replay code").count() == 0  # nothing to type into a file


def test_what_is_open_or_unknown_is_said_before_the_answer(phone):
    deal = fixture("lost-game").before(0)
    phone.open(deal, step="tasks")
    assert phone.says(".prompt", "app.open.nothing")
    phone.give("Y7", "Tess")
    phone.tap("app.find-out", "app.choices.signal")
    things = (
        say("app.open.owners", count=1, task=task_of("Y7")),
        say("app.open.thing", what="signal"),
    )
    phone.onward()
    assert phone.text(".premises") == words(say("app.open.choices", things=things))
    hands = [("?", *hand[1:]) for hand in deal.hands[:2]] + list(deal.hands[2:])
    phone.open(replace(deal, hands=hands))
    unknown = say("app.open.unknown", things=[say("app.open.cards", count=2)])
    assert phone.text(".premises") == words(unknown)


def test_the_clock_is_asked_for_and_changes_the_difficulty(phone):
    deal = named(crew.random_deal(game="deep-sea", mission=26, players=4, seed=1, timed=True))
    phone.open(replace(deal, timed=False), step="tasks")
    total, wanted = (replace(deal, timed=t).logbook_page.difficulty for t in (True, False))
    assert phone.says(".prompt", say("app.open.difficulty", total=total, wanted=wanted))
    phone.tap("app.yes", "app.choices.clock")
    assert phone.deal == deal
    assert phone.says(".adding", say("app.tasks.tally", total=total, wanted=total))


def test_a_review_in_doubt_opens_at_the_card_that_its_headline_names(phone):
    phone.open(fixture("half-remembered"))
    first = phone.page.locator(".replay h1 .named").first.inner_text()
    assert first in phone.all(".trick .card", "data-card")
    phone.tap("door.view.fair")
    assert phone.says(".replay h1", first)
    assert not phone.says(".replay h1", "doubt.likeliest")


def test_who_takes_what_tells_a_loss_from_an_owner_that_cannot_be(phone):
    deal = fixture("slips/lost-at-the-set-up")
    phone.open(deal)
    phone.tap("door.view.owners")
    cells = [name.split()[1] for name in phone.all(".owners td .cell", "class")]
    idle = (deal.commander + 3) % 4
    assert [n % 4 for n, name in enumerate(cells) if name == "barred"] == [idle] * 3
    why = crew.why(deal.before(0))
    for repair in why.repairs:
        if repair.owner == idle:
            assert "repair.what-if" in keys(repair.text)
    assert idle in {repair.owner for repair in why.repairs}


def test_advice_in_mission_12_waits_for_a_draw_that_is_entered_late(phone):
    deal = crew.random_deal(mission=12, players=4, seed=3, owners=True)
    game = crew.Game(deal)
    for _ in range(4):
        game.play(crew.moves(game).winning[0])
    while moves := game.setup_moves():
        game.play(moves[0])
    me, lead = (game.position.seat + 1) % 4, game.legal_moves()[0]
    drawn = game.to_deal()
    phone.open(replace(view_of(drawn, me), draws=("?",) * 4), "advise")
    phone.cards(lead)
    assert phone.says(".help", "door.help.draw")
    for seat in (me, me - 1):
        phone.touch(
            phone.page.locator(
                ".pick",
                has_text=to_you(
                    "door.turn.drawn", player=YOU if seat == me else deal.player(seat % 4)
                ),
            )
        )
        phone.cards(drawn.draws[seat])
    assert len(phone.marked("advised")) == 1


@pytest.mark.parametrize("kind", [{"mission": 46}, {"game": "deep-sea", "mission": 12}], ids=str)
def test_a_puzzle_shows_its_goal_and_says_when_it_is_lost(phone, kind):
    deals = (crew.random_deal(players=4, seed=seed, owners=True, **kind) for seed in range(99))
    deal = next(deal for deal in deals if crew.moves(deal).winning and crew.moves(deal).losing)
    phone.open(deal, "puzzle")
    assert phone.says(".dock", say("app.play.puzzle", composed=False))
    assert phone.text(".table .goal")
    assert phone.all(".help", "class") == []
    card = crew.moves(deal).losing[0]
    phone.cards(card)
    phone.tap(say("door.help.rewind", card=card))
    assert phone.deal.played == ()


def test_the_closest_try_is_labelled_and_keeps_the_other_tasks_in_sight(phone):
    deal = fixture("slips/tokens-22")
    phone.open(deal)
    phone.tap("title.nearest-miss")
    assert phone.says(".stage .preface", say("why.miss", waived=True))
    assert 0 < phone.page.locator(".table .aside .chip").count() < len(deal.tasks)
    assert phone.page.locator(".table .chip").count() == len(deal.tasks)


def test_advice_speaks_to_you_and_shows_who_is_out_of_a_suit(phone):
    phone.open(fixture("mid-game"))
    assert phone.text("h1") == to_you("door.turn.prompt", player=YOU, trick=5, lead=True)
    assert to_you("play.wins", player=YOU) in phone.text(".dock header")
    out = say("page.out", suits=[say("suit.pink"), say("suit.yellow")])
    assert phone.says('.seat[aria-label="Joon"]', out)
    for chart in phone.page.locator(".chart").all():
        script = "(bars) => bars.map((bar) => Number(bar.style.getPropertyValue('--length')))"
        lengths = chart.locator(".bar").evaluate_all(script)
        assert lengths == sorted(lengths, reverse=True)


def test_a_tap_does_not_wait_for_advice(phone):
    deal = replace(fixture("mid-game"), names=("Held", "Joon", "Tess", "Omar"))
    with phone.holding('"ask":"advice"'):
        phone.page.evaluate("(hash) => { location.hash = hash }", phone.link(deal))
        phone.cards("G7")
        phone.page.wait_for_selector(".trick [data-card=G7]")
    assert phone.deal.played[-1] == "G7"

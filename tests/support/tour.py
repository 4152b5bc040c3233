"""Walks through the app, in the language that is `spoken`. Each stop gives its name."""

import json
from dataclasses import replace
from itertools import chain

import crew
from crew.cli.app.api.games import game_of
from crew.model.cards import DECK
from crew.model.hidden.view import view_of
from crew.model.language.message import Verbatim, say
from crew.model.record import unnamed
from support.bga import log_of
from support.phone import task_of, words

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff"
LONG_NAMES = ("Christopher", "Alexandra", "Sebastian", "Miriam", "Jonathan")


def fixture(name):
    return crew.load(f"fixtures/{name}.crew")


def screens(phone):
    """Every screen and sheet."""
    for part in (_entry, _answers, _deep_sea, _play, _puzzles, _seat, _evening):
        yield from part(phone)
    phone.go("#/absent/cards")
    yield "games, and a message"


def _entry(phone):
    yield "first visit"
    phone.begin("solve")
    phone.tap(2, "app.mission.players")
    phone.tap(46, "app.mission.numbers")
    yield "mission"
    phone.onward()
    phone.cards("P1")
    yield "cards"
    phone.step("answer")
    yield "no answer yet"
    phone.go("#/")
    phone.begin("advise")
    phone.tap(3, "app.mission.players")
    phone.onward()
    yield "own cards"
    phone.cards(*DECK[:14])
    yield "who has one more"
    phone.open(crew.random_deal(mission=50, players=4, seed=1), step="tasks")
    yield "chosen players"
    phone.open(crew.random_deal(mission=27, players=5, seed=5), step="tasks")
    phone.tap("app.yes", "app.choices.handover")
    yield "hand-over"
    phone.open(crew.random_deal(mission=40, players=4, seed=5), step="tasks")
    phone.touch(phone.page.locator(".token-pick").last)
    phone.tap(1, "app.tasks.tokens")
    yield "a token that moves"


def _answers(phone):
    lost = fixture("lost-game")
    phone.open(replace(lost, names=(LONG_NAME, *lost.names[1:])))
    yield "review"
    phone.tap("app.answer.try")
    phone.page.wait_for_selector(".tray")
    yield "another card"
    phone.tap("app.share.button")
    phone.page.wait_for_selector("dialog[open]")
    yield "share"
    phone.tap("app.close")
    phone.step("tasks")
    phone.tap(say("app.choices.signal-way", way="left"))
    phone.tap(say("app.tasks.remove", task=task_of("Y7")))
    yield "tasks to pick"
    phone.undo()
    yield "tasks"
    phone.tap(say("app.tasks.token", token=Verbatim(">"), task=task_of("G8")))
    yield "token"
    phone.tap("app.close")
    phone.touch(phone.page.locator(".pick").last)
    yield "passed card"
    phone.open(lost.before(3))
    phone.tap("door.view.fair")
    yield "fair review"
    phone.open(fixture("two-pinks"))
    yield "reason"
    for rescue in ("first", "last"):
        phone.touch(getattr(phone.page.locator(".rescues button"), rescue))
        yield f"{rescue} rescue"
        phone.tap("app.answer.back", role="link")
    phone.tap("door.view.owners")
    yield "who takes what"
    five = crew.random_deal(game="deep-sea", mission=18, players=5, seed=3)
    phone.open(replace(five, names=LONG_NAMES))
    yield "five players"
    phone.tap("door.view.owners")
    yield "who of five takes what"


def _deep_sea(phone):
    phone.open(fixture("deep-sea"), step="tasks")
    yield "Deep Sea's tasks"
    phone.tap("app.tasks.add")
    phone.page.keyboard.type("3")
    yield "search"
    deal = crew.random_deal(game="deep-sea", mission=20, players=4, seed=1)
    phone.open(view_of(deal, deal.commander), "advise")
    yield "advice on the tasks"
    deal = crew.random_deal(mission=20, players=4, seed=1)
    phone.open(view_of(deal, deal.commander), "advise")
    yield "tasks that lie face down"
    phone.open(crew.random_deal(game="deep-sea", mission=14, players=3, seed=1), step="tasks")
    yield "the clock"


def _play(phone):
    phone.open(fixture("mid-game"))
    yield "advice"
    phone.open(replace(fixture("half-remembered").before(4), mission=None), "review", "play")
    yield "tricks"
    phone.tap("app.play.pile")
    phone.cards("Y7")
    yield "pile"
    phone.cards("B1", "Y9", "Y3")
    yield "pile's winner"
    phone.tap("app.close")
    phone.tap("app.play.show")
    yield "who shows"
    phone.tap("Omar", "app.show.players")
    yield "card shown"
    phone.cards("B3")
    yield "its mark"
    phone.tap(say("door.turn.mark", mark="highest"), "app.show.marks")
    phone.rest()
    phone.tap("app.play.pile")
    phone.cards("Y7", "B1", "Y9", "Y3")
    phone.tap("Tess", "app.pile.winner")
    phone.rest()
    phone.tap("app.play.correct")
    yield "corrections"
    phone.cards("P5")
    yield "the right card"
    pair = crew.random_deal(mission=1, players=2, seed=5, owners=True)
    phone.open(replace(view_of(pair, pair.commander), played=("P2", "P1", "P4")), "advise")
    yield "a card to turn up"
    phone.pick(say("door.turn.turned-up", dummy=say("name.jarvis"), card="P4"))
    phone.cards(pair.covers["P4"])
    phone.rest()
    phone.tap("app.play.correct")
    yield "a card that was turned up"
    phone.tap("app.close")
    phone.tap("app.play.take-back")
    yield "taken back"
    phone.open(fixture("lost-game"), step="play")
    yield "the end"


def _puzzles(phone):
    phone.go("#/")
    phone.begin("puzzle")
    yield "puzzles"
    phone.puzzle(say("app.puzzle.grade", grade="easy"))
    phone.tap("app.play.hint")
    yield "puzzle"
    deal = phone.deal
    while (ruling := crew.check(phone.deal)).status == "open":
        moves = crew.moves(phone.deal)
        phone.cards((moves.losing or moves.winning)[0])
    assert ruling.status == "lost"
    yield "a lost puzzle"
    phone.tap("app.puzzle.restart")
    phone.cards(*[*chain(*crew.solve(deal).line)][len(deal.played) :])
    yield "a puzzle's key"
    phone.go("#/")
    phone.begin("puzzle")
    phone.puzzle("app.puzzle.today")
    phone.go("#/")
    phone.begin("puzzle")
    yield "a solved puzzle"


def _seat(phone):
    phone.go("#/")
    phone.begin("seat")
    yield "a mission with advisers"
    phone.sit(23, 1)
    phone.tap("app.play.yes")
    yield "a change of the tokens, from a seat"
    phone.tap("app.close")
    phone.sit(47, 2)
    phone.tap("app.play.hint")
    yield "a seat in the set-up"
    phone.step("answer")
    yield "a seat, and no answer yet"
    phone.step("play")
    phone.own_turn()
    while not phone.page.locator(".tray [data-tile]").count():
        phone.take_turn()
    yield "a seat"
    while phone.take_turn():
        pass
    yield "a seat at the end"
    phone.tap("app.play.fair", role="link")
    yield "mistakes to try again"
    phone.touch(phone.page.locator(".rescues button").first)
    phone.own_turn()
    phone.take_turn()
    yield "a mistake, tried again"
    phone.go("#/")
    deals = [crew.random_deal(mission=m, players=4, seed=m, owners=True) for m in (2, 3)]
    phone.open_file(json.dumps(log_of(*deals)), "raw_data.json")
    yield "a log's attempts"
    phone.tap("app.close")


def _evening(phone):
    phone.open(
        replace(
            fixture("lost-game"), distress=crew.Signal("left", ("G2", "G4", "G7", "G5")), played=()
        )
    )
    phone.tap("app.evening.again")
    yield "another attempt"
    phone.step("mission")
    phone.tap(say("app.evening.result", result="won"))
    phone.tap("app.evening.next")
    yield "next mission"
    phone.tap("app.all-games", role="link")
    phone.touch(phone.page.locator(".games button").last)
    phone.touch(phone.page.locator("summary"))
    yield "a deleted game"
    phone.tap("app.logbook.title", role="link")
    yield "logbook"


def notices(phone):
    """All that is said in passing, or when something goes wrong."""
    for part in (_slips, _edits, _keeping, _failures):
        phone.start_afresh()
        yield from part(phone)


def _slips(phone):
    deal = crew.random_deal(players=2, challenge=True, mission=1, seed=1)
    phone.begin("solve")
    phone.tap(2, "app.mission.players")
    phone.tap(say("app.mission.deck", challenge=True, count=30))
    for seat in range(2):
        phone.name_field(seat).fill("Mira")
    phone.name_field(1).blur()
    yield "one name twice"
    phone.onward()
    phone.cards("P1", "P1", *deal.hands[0], "R4", *deal.covers, *deal.covers.values())
    phone.cards(deal.hands[0][0], deal.hands[0][0])
    phone.hand(1)
    phone.cards(deal.hands[0][0], *[*deal.covers][::3])
    phone.cards("R4")
    yield "a full hand, and gaps"
    phone.tap("app.share.button")
    phone.tap("app.share.save")
    phone.page.wait_for_selector("#toast p")
    yield "half a file"
    phone.step("mission")
    phone.tap(5, "app.mission.players")
    yield "cards left out"
    phone.tap("app.dismiss")
    phone.tap(say("door.game", game="deep-sea"))
    phone.step("tasks")
    phone.tap("app.tasks.add")
    phone.page.get_by_role("searchbox").fill("win-p3")
    phone.touch(phone.page.locator(".results button").first)
    phone.tap("app.tasks.add")
    for typed in ("win-p3", "zzz"):
        phone.page.get_by_role("searchbox").fill(typed)
        yield "no task found"


def _edits(phone):
    lost = fixture("lost-game")
    phone.open(replace(lost, mission=None), step="tasks")
    phone.tap("app.tasks.add")
    phone.cards("Y9")
    phone.tap(say("app.tasks.token", token="none", task=task_of("Y9")))
    yield "any token"
    phone.open(
        replace(lost, played=(), tasks=[replace(t, owner=None) for t in lost.tasks]), step="tasks"
    )
    phone.tap(say("app.tasks.remove", task=task_of("Y7")))
    phone.cards("G8", "G8", "B1", "B2")
    yield "too many tasks"
    phone.step("mission")
    phone.tap(9, "app.mission.numbers")
    yield "another game"
    phone.open(lost, step="play")
    phone.cards("R2")
    phone.rest()
    phone.tap("app.play.take-back")
    phone.cards("P5")
    yield "a card that cannot be played"
    phone.step("cards")
    phone.hand(0)
    phone.cards("R2", "P5")
    phone.step("play")
    yield "tricks that do not fit"
    phone.open(fixture("slips/hand-over-47"), step="tasks")
    phone.tap("app.yes", "app.choices.handover")
    phone.tap(task_of("G2"), "app.choices.handed")
    phone.tap("Bob", "app.choices.handed-to")
    yield "a hand-over to oneself"
    phone.open(crew.random_deal(players=2, mission=1, seed=1), step="tasks")
    phone.tap(say("app.choices.signal-way", way="left"))
    yield "passes that lie face up"
    phone.open(crew.random_deal(players=3, mission=1, seed=1), step="cards")
    phone.tap(unnamed(2), say("app.cards.who-has-more", count=14))
    yield "too many cards"
    phone.open(replace(fixture("deep-sea"), mission=20), step="tasks")
    yield "another difficulty"
    ruled = crew.parse("deck: partial\nA: P1 B4\nB: P5 B1\nC: P9 R4\nobjective: B wins no trick")
    phone.open(ruled, "puzzle")
    phone.cards("P9", "P1", "P5", "R4", "B4", "B1")
    yield "a puzzle that is won"
    phone.open(ruled, step="tasks")
    yield "house rules"
    phone.open(deal := crew.random_deal(mission=33, players=4, seed=1), step="tasks")
    phone.tap(unnamed(deal.commander))
    yield "a choice that cannot be"


def _keeping(phone):
    phone.open_file("A: P1 X9\nB: P2 P3\nC: P4 R4", "1")
    yield "a bad file"
    phone.go("#game=")
    yield "a bad link"
    newer = json.dumps({"game": game_of(fixture("friday")) | {"version": 99}})
    phone.page.evaluate("(text) => localStorage.setItem('crew:game:kept', text)", newer)
    phone.go("#/kept/cards")
    yield "a newer game"
    phone.open(fixture("friday"))
    phone.tap("app.share.button")
    for outcome in ("resolve", "reject"):
        phone.page.evaluate(f"navigator.clipboard.writeText = () => Promise.{outcome}(), null")
        phone.tap("app.share.copy")
        yield "a link to copy"
    with phone.page.expect_download():
        phone.tap("app.share.save")
    phone.go("#/")
    with phone.page.expect_download() as download:
        phone.tap("app.home.save-all")
    phone.open_file(download.value.path())
    yield "all games"
    phone.touch(phone.page.locator(".games a").first)
    address = phone.page.evaluate("location.hash")
    phone.tap(say("app.evening.result", result="lost"))
    phone.go("#/")
    yield "a loss that was winnable"
    phone.touch(phone.page.locator(".games .icon").first)
    phone.go(address)
    yield "a deleted game"
    phone.go("#/logbook")
    yield "an empty logbook"
    phone.page.evaluate("localStorage.__proto__.setItem = () => { throw new Error() }, null")
    phone.open(fixture("two-pinks"))
    yield "no storage"


def _failures(phone):
    phone.open(crew.random_deal(mission=2, players=4, seed=1), step="tasks")
    with phone.holding('"owners"'):
        phone.onward()
        phone.tap("door.view.owners")
        phone.page.get_by_role("progressbar", name=words("app.doing.owners")).wait_for()
        phone.tap("app.cancel")
    yield "cancelled"
    phone.page.route("**/ask", lambda asked: asked.abort())
    phone.tap("app.go-on")
    yield "no server"
    phone.page.route("**/ask", lambda asked: asked.fulfill(status=413))
    phone.tap("app.try-again")
    yield "too large"
    phone.page.unroute("**/ask")
    phone.page.route("**/ask", lambda asked: asked.fulfill(body="{"))
    phone.tap("app.try-again")
    yield "a fault"
    phone.page.unroute("**/ask")
    phone.page.route("**/ask", lambda asked: asked.fulfill(json={"answer": {"report": {}}}))
    phone.tap("app.try-again")
    yield "a screen that cannot be drawn"
    phone.page.unroute("**/ask")

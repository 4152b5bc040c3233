"""The app's side in Python, asked as the page asks it."""

import json
import random
from base64 import b64encode
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pytest

import crew
from crew.cli.app.api.catalogue import catalogue
from crew.cli.app.api.door import answer
from crew.cli.app.api.games import deal_of, game_of
from crew.cli.report.records import as_json
from crew.cli.report.story import task_label
from crew.model.hidden.view import view_of
from crew.model.language.message import say
from crew.model.language.render import ENGLISH, speaking
from crew.model.missions.task_cards import task_name
from crew.solver.analysis.why.repairs import rescues
from support.words import Listener, keys

pytestmark = pytest.mark.usefixtures("kernel")
KINDS = [
    *({"mission": m, "players": p} for m, p in [(1, 3), (5, 4), (6, 2), (11, 4), (12, 4), (12, 2)]),
    *({"mission": m, "players": p} for m, p in [(18, 3), (20, 4), (27, 5), (46, 2), (50, 4)]),
    *({"game": "deep-sea", "mission": m, "players": p} for m, p in [(3, 2), (11, 4), (20, 3)]),
]


def reply(ask, **arguments):
    return json.loads(answer(json.dumps({"ask": ask, **arguments})))


def ask(name, **arguments):
    return reply(name, **arguments)["answer"]


def refusal(name, **arguments):
    """The keys of the error."""
    with speaking(listener := Listener()):
        assert "error" in reply(name, **arguments)
    return keys(listener.heard)


def whole(name, **arguments):
    """The last part of an answer that has a report."""
    parts = [ask(name, **arguments)]
    while parts[-1]["next"]:
        parts.append(json.loads(answer(json.dumps(parts[-1]["next"]["question"])))["answer"])
    return [part for part in parts if part["report"]][-1]


def opened(name):
    return ask("open", file=b64encode(Path(f"fixtures/{name}.crew").read_bytes()).decode())[0][
        "game"
    ]


def after(game, *events):
    """A card stands for the event that plays it."""
    events = [{"play": each} if isinstance(each, str) else each for each in events]
    return game | {"events": [*game.get("events", ()), *events]}


def cut(game, count):
    return game | {"deal": game["deal"] | {"played": game["deal"]["played"][:count]}}


def offered(turn):
    """Every event that the screen would offer, by kind."""
    shows = [o["act"][1] for t in turn["talkers"] for c in t["cards"] for o in c["marks"]]
    asides = [[o["act"][1] for o in menu["options"]] for menu in turn["asides"] if menu["due"]]
    return [events for events in (*[turn["cards"]] * 4, shows, *asides) if events]


@pytest.mark.parametrize("one_hand", [False, True])
@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.long
def test_what_is_offered_is_legal_unless_unknown_cards_forbid_it(kind, one_hand):
    dice, deal = random.Random(str(kind)), crew.random_deal(seed=3, owners=True, **kind)
    chosen = [(deal.commander + n) % deal.seats for n in (1, 2)][: deal.special.roles]
    deal = replace(deal, roles=chosen)
    game = game_of(view_of(deal, 0), "advise") if one_hand else game_of(deal, "review")
    state, taken = ask("state", game=game), 0
    while taken < 8 and (events := offered(state["turn"])):
        following = after(game, dice.choice(dice.choice(events)))
        if fault := (found := ask("state", game=following))["fault"]:
            assert deal_of(game).hidden, following
            assert (fault["event"], found["turn"]) == (taken, state["turn"])
            continue
        game, state, taken = following, found, taken + 1
        assert crew.check(deal_of(game)).status != "illegal"
    assert taken >= 3


def test_every_seating_has_room_for_its_deck():
    for seating in chain(*(box.seatings for box in catalogue())):
        people = seating.players * seating.size + seating.long
        assert people + 2 * seating.columns == len(seating.deck)


@pytest.mark.parametrize(
    ("terrain", "marks", "again"),
    [
        (1, {"highest", "lowest", "only"}, False),
        (4, {None}, False),
        (7, {"highest", "lowest", "only"}, True),
    ],
)
def test_only_what_the_terrain_allows_can_be_shown(terrain, marks, again):
    deal = crew.random_deal(game="deep-sea", mission=20, players=5, seed=1, owners=True)
    game = game_of(view_of(deal, 0), "advise") | {"terrain": terrain}

    def shows(game):
        return offered(ask("state", game=game)["turn"])[-1]

    assert {each["mark"] for each in shows(game)} == marks
    extremes = {("9", "lowest"), ("1", "highest")}
    assert extremes.isdisjoint((each["show"][1], each["mark"]) for each in shows(game))
    first = shows(game)[0]
    assert (first["seat"] in {each["seat"] for each in shows(after(game, first))}) == again


def test_a_drawn_card_that_was_entered_as_left_in_hand_goes_back_to_its_first_hand():
    hands = [["R4", "B1", *"????????"], *[["?"] * 10] * 3]
    tasks = [crew.Task(f"Y{seat + 1}", seat) for seat in range(4)]
    game = game_of(
        crew.Deal(
            hands,
            tasks,
            mission=12,
        ),
        "review",
    )
    game = after(game, "P1", "P2", "P3", "P4")
    game = after(game, {"drawn": "B1", "seat": 3, "after": 4})
    assert (deal_of(game).holder("B1"), deal_of(game).draws[3]) == (3, "B1")


def test_a_hand_that_makes_a_card_played_illegal_is_a_fault():
    game = opened("one-hand")
    game["deal"]["hands"][3][0] = "P5"  # which Joon led
    assert ["card", "P5"] in ask("state", game=game)["fault"]["text"]


def test_a_game_can_be_played_to_its_last_card():
    deal = crew.parse("deck: partial\nA: P1 P3 B4\nB: P5 B1\nC: P9 R4\nobjective: B wins no trick")
    state = ask("state", game=after(game_of(deal), "P9", "P1", "P5", "R4", "P3", "B1"))
    assert (state["turn"]["ending"]["tone"], state["turn"]["cards"]) == ("good", [])


def test_a_card_that_the_rules_forbid_is_a_fault_with_the_reason():
    game = cut(opened("lost-game"), 0)
    with speaking(listener := Listener()):
        state = ask("state", game=after(game, "P5", "B9", "P4"))
        ask("state", game=after(game, "P6"))
    assert any("follow" in key for key in keys(listener.heard))
    assert "door.turn.not-held" in keys(listener.heard)
    assert state["fault"]["event"] == 1
    assert state["turn"]["cards"] == [c for c in deal_of(game).hands[2] if c[0] == "P"]


@pytest.mark.long
def test_a_hint_leads_back_to_before_the_card_that_lost():
    game = whole("review", game=opened("lost-game"))["games"]["played"]
    blunder = crew.review(deal_of(game)).blunder
    assert ask("hint", game=cut(game, blunder.index))["good"] == list(blunder.instead)
    lost = cut(game, blunder.index + 2)
    assert ask("hint", game=lost)["follow"][0]["act"] == ["rewind", blunder.index]


@pytest.mark.parametrize("name", ["two-pinks", "short-blue"])
@pytest.mark.long(after=1)
def test_every_rescue_can_be_stepped_through_to_a_win(name):
    part = whole("verdict", game=opened(name))
    deal = crew.load(f"fixtures/{name}.crew")
    repairs = [repair for _, repair in rescues(deal, crew.why(deal).repairs)]
    assert repairs
    for link, repair in zip(part["rescues"], repairs, strict=True):
        report = json.loads(answer(json.dumps(link["question"])))["answer"]["report"]
        end = report["win"]["frames"][-1]
        labels = end["labels"] or report["win"]["tasks"]
        states = {s for s, label in zip(end["tasks"], labels, strict=True) if label["judged"]}
        assert (end["tone"], states) == ("good", {"done"})
        in_part = repair.kind == "most-tasks"
        assert report["headline"]["tone"] == ("unsure" if in_part else "good")
        assert end["text"][-1].endswith(*as_json(say("door.rescue.rest-done"))) == in_part


@pytest.mark.long
def test_a_rescue_shows_the_tasks_that_its_line_does():
    deal = crew.random_deal(game="deep-sea", mission=10, players=3, seed=1)
    tasks = [crew.Task(id=name, owner=2) for name in ("none-of-first-3", "first-2-tricks")]
    links = ask("why", game=game_of(replace(deal, tasks=tasks)))["rescues"]
    assert len(links) > 2
    for link in links:
        win = json.loads(answer(json.dumps(link["question"])))["answer"]["report"]["win"]
        shown = [(label["name"], label["owner"]) for label in win["tasks"]]
        done = crew.parse(json.dumps(link["question"]["changed"])).tasks
        assert shown == [(as_json(task_label(task).name), task.owner) for task in done]


@pytest.mark.long
def test_the_hand_over_as_a_rescue_says_who_hands_which_task_to_whom():
    deals = (crew.random_deal(mission=47, players=5, seed=s, owners=True) for s in range(99))
    deal, win = next((deal, win) for deal in deals if (win := crew.solve(deal).rescue))
    number, giver = win.setup.handover.task, win.setup.handover.giver
    task = win.setup.tasks[number]
    giver, taker = deal.player(giver), deal.player(task.owner)
    said = say("repair.handover", giver=giver, task=task_name(task), taker=taker)
    part = ask("why", game=game_of(deal))
    assert part["rescues"][0]["text"] == as_json(said)
    said = say("door.rescue.needs-handover", count=len(part["report"]["clash"]))
    assert part["report"]["headline"] == {"said": as_json(said), "tone": "unsure"}


def test_a_player_who_wants_advice_is_told_which_seat_is_theirs():
    game = opened("mid-game")
    deal, me = deal_of(game), game["me"]
    labels = [deal.name(seat) for seat in range(deal.seats)]
    assert ask("state", game=game | {"aim": "review"})["turn"]["crew"]["names"] == labels
    labels[me] = ENGLISH.text(say("name.you", player=deal.player(me)))
    assert ask("state", game=game)["turn"]["crew"]["names"] == labels


def test_a_fair_review_in_parts_is_the_whole_one(monkeypatch):
    monkeypatch.setattr("crew.cli.app.api.views.SAMPLES", 4)
    monkeypatch.setattr("crew.cli.app.api.views.PART_SECONDS", 0)
    game = cut(opened("lost-game"), 3)
    assert ask("fair", game=game)["next"]["done"] == 1 / 3
    marks = whole("fair", game=game)["report"]["played"]["marks"]["cards"]
    fair = crew.review(deal_of(game), fair=True, samples=4).fair
    assert len(marks) == len(fair) == 3
    for mark, card in zip(marks, fair, strict=True):
        figure = say("fair.figure", card=mark["card"], part=float(card.share))
        assert ENGLISH.text(figure) in "".join(
            s if isinstance(s, str) else s[1] for s in mark["words"]
        )


@pytest.mark.parametrize("grade", ["hard", "easy"])
@pytest.mark.long(after=1)
def test_a_puzzle_is_won_by_following_the_hints(grade):
    game = ask("puzzle", grade=grade, seed=7, box=None)
    start = len(deal_of(game).played)
    first = [ask("hint", game=game, step=step) for step in range(4)]
    assert [each and bool(each["good"]) for each in first] == [None, False, False, True]
    wrong = ask("hint", game=after(game, first[3]["bad"][0]), step=0)
    assert (wrong["follow"][0]["act"], bool(wrong["remarks"])) == (["rewind", start], True)
    while good := ask("hint", game=game)["good"]:
        game = after(game, good[0])
    assert crew.check(deal_of(game)).status == "won"
    assert ["card", first[3]["good"][0]] in ask("key", game=game, start=start)["headline"]["said"]


def test_advice_can_be_followed_with_the_taps_that_it_gives(monkeypatch):
    monkeypatch.setattr("crew.cli.app.api.help.SAMPLES", 4)
    deal = crew.random_deal(mission=1, players=2, seed=5)
    game = game_of(view_of(deal, deal.commander), "advise")
    (take,) = ask("advice", game=game)["follow"]
    assert take["act"] == ["owner", 0, deal.commander]
    game["deal"]["tasks"][0]["owner"] = deal.commander
    for _ in range(3):
        state = ask("state", game=game)
        if state["turn"]["seat"] == 1 - deal.commander:
            assert ask("advice", game=game) is None
            card = crew.Game(replace(deal_of(game), hands=deal.hands, covers=deal.covers))
            card = card.legal_moves()[0]
        else:  # the commander plays for JARVIS too
            (card,) = ask("advice", game=game)["good"]
            assert card == crew.advise(deal_of(game), samples=4).play
        game = after(game, card)


@pytest.mark.parametrize("path", sorted(Path("fixtures").glob("*.crew")), ids=str)
def test_a_file_goes_in_and_out_unchanged(path):
    deal = crew.load(path)
    names = tuple(map(deal.name, range(deal.seats)))
    assert crew.parse(ask("save", game=opened(path.stem))) == replace(deal, names=names)


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{}", '{"ask": "state"}', '{"ask": "state", "game": {"deal": 1}}', "[" * 10**5],
    ids=range(6),
)
def test_a_question_that_the_page_should_not_send_is_a_fault_in_the_program(text):
    with speaking(listener := Listener()):
        assert "error" in json.loads(answer(text))
    assert keys(listener.heard) == {"app.trouble.bug"}


def test_a_bad_file_names_its_line():
    file = b64encode(b"A: P1 X9\nB: P2 P3\nC: P4 R4").decode()
    assert "error.on-line" in refusal("open", file=file)

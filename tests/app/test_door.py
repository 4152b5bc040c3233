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
from crew.cli.app.api.games import game_of
from crew.cli.report.records import as_json
from crew.model.hidden.view import view_of
from crew.model.language.message import say
from crew.model.language.render import ENGLISH, speaking
from crew.model.missions.task_cards import task_name
from support.words import Listener, keys

pytestmark = pytest.mark.usefixtures("kernel")
UNUSABLE = as_json(say("door.unusable"))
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
    return ask("open", file=b64encode(Path(f"fixtures/{name}.crew").read_bytes()).decode())


def after(game, *acts, trial=False):
    for act in acts:
        state = ask("state", game=game, act=act, trial=trial)
        game = state["game"]
    return state


def deal_in(game):
    return crew.parse(json.dumps(game["deal"]))


def offered(state):
    """Every act that the screens would offer, by kind."""
    set_up, turn = state["set_up"], state["turn"]
    choices = [*chain(*set_up["tasks"]), *set_up["others"]]
    if state["unsettled"]:
        return [[o["act"] for o in c["options"] if not (o["off"] or o["chosen"])] for c in choices]
    shows = [o["act"] for t in turn["talkers"] for c in t["cards"] for o in c["marks"]]
    asides = [[o["act"] for o in c["options"]] for c in turn["asides"]]
    return [*[[["play", card] for card in turn["cards"]]] * 4, shows, *asides]


@pytest.mark.parametrize("one_hand", [False, True])
@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.long
def test_random_taps_never_make_a_game_that_cannot_be(kind, one_hand):
    dice, deal = random.Random(str(kind)), crew.random_deal(seed=3, **kind)
    game = game_of(view_of(deal, 0), "advise") if one_hand else game_of(deal, "review")
    state, taken = ask("state", game=game), 0
    for _ in range(30):
        acts = [acts for acts in offered(state) if acts]
        if not acts or len(state["game"]["deal"]["played"]) > deal.seats + 1:
            break
        act = dice.choice(dice.choice(acts))
        if act[0] == "signal" and one_hand:
            continue  # slow to count
        found = reply("state", game=state["game"], act=act)
        if "error" in found:
            # Only unknown cards can make an offer turn out to be impossible.
            assert deal_in(state["game"]).hidden, (act, found)
            assert found["error"] != UNUSABLE, act
            continue
        state, taken = found["answer"], taken + 1
        assert ask("state", game=state["game"]) == state
        if not state["unsettled"]:
            assert crew.check(deal_in(state["game"])).status != "illegal"
    assert taken >= 4


def test_every_seating_has_room_for_its_deck_and_asks_for_cards_first():
    for box in catalogue():
        for seating in box.seatings:
            deal = seating.game["deal"]
            assert list(chain(*deal["hands"])) == ["?"] * len(deal["deck"])
            assert ask("state", game=seating.game)["gap"]["screen"] == "cards"


def test_a_full_hand_gives_its_other_task_in_exchange():
    game = game_of(crew.random_deal(mission=4, players=4, seed=1, owners=True))
    first, second, third = (task["owner"] for task in game["deal"]["tasks"])
    tasks = after(game, ["owner", 0, second])["game"]["deal"]["tasks"]
    assert [task["owner"] for task in tasks] == [second, first, third]
    idle = ({0, 1, 2, 3} - {first, second, third}).pop()
    assert "set-up.odd-owners" in refusal("state", game=game, act=["owner", 0, idle])


def test_a_drawn_card_that_was_entered_as_left_in_hand_goes_back_to_its_first_hand():
    hands = [["R4", "B1", *"????????"], *[["?"] * 10] * 3]
    tasks = [crew.Task(f"Y{seat + 1}", seat) for seat in range(4)]
    game = game_of(crew.Deal(hands, tasks, mission=12, played=("P1", "P2", "P3", "P4")), "review")
    game = after(game, ["take-back"], ["play", "P4"], ["draw", 3, "B1"])["game"]
    assert (deal_in(game).holder("B1"), deal_in(game).draws[3]) == (3, "B1")


def test_a_hand_that_makes_a_card_played_illegal_is_a_fault():
    game = opened("one-hand")
    game["deal"]["hands"][3][0] = "P5"  # which Joon led
    assert ["card", "P5"] in ask("state", game=game)["fault"]


def test_a_game_can_be_played_to_its_last_card():
    deal = crew.parse("deck: partial\nA: P1 P3 B4\nB: P5 B1\nC: P9 R4\nobjective: B wins no trick")
    state = after(game_of(deal), *(["play", card] for card in ["P9", "P1", "P5", "R4", "P3", "B1"]))
    assert (state["turn"]["ending"]["tone"], state["turn"]["cards"]) == ("good", [])


def test_a_card_that_the_rules_forbid_is_refused_with_the_reason():
    game = opened("lost-game")
    state = after(game, ["rewind", 1])
    assert any("follow" in key for key in refusal("state", game=state["game"], act=["play", "B9"]))
    assert state["turn"]["cards"] == [c for c in deal_in(game).hands[2] if c[0] == "P"]


def test_taking_back_undoes_a_card_shown_a_card_played_and_a_whole_pile():
    game = game_of(view_of(replace(crew.load("fixtures/lost-game.crew"), played=()), 0), "review")
    pile = after(game, ["pile", ["P3", "P4", "P5", "P6"], 0])["game"]
    shown = after(pile, ["show", 1, "G6", None])["game"]
    played = after(shown, ["play", "Y7"])["game"]
    for later, earlier in [(played, shown), (shown, pile), (pile, game)]:
        assert after(later, ["take-back"])["game"] == earlier


@pytest.mark.long
def test_a_card_tried_aside_leaves_the_game_alone():
    game = opened("lost-game")
    blunder = crew.review(deal_in(game)).blunder
    deals = whole("review", game=game)["deals"]
    state = after(game, ["try", deals["played"], blunder.index], trial=True)
    assert state["game"]["deal"] == game["deal"]
    assert ask("hint", game=state["game"], trial=True)["good"] == list(blunder.instead)
    lost = after(state["game"], ["play", blunder.card], trial=True)["game"]
    assert ask("hint", game=lost, trial=True)["follow"][0]["act"] == ["rewind", blunder.index]


@pytest.mark.parametrize("name", ["two-pinks", "short-blue"])
@pytest.mark.long(after=1)
def test_every_rescue_can_be_stepped_through_to_a_win(name):
    part = whole("verdict", game=opened(name))
    repairs = crew.why(crew.load(f"fixtures/{name}.crew")).repairs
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
def test_the_hand_over_as_a_rescue_says_who_hands_which_task_to_whom():
    deals = (crew.random_deal(mission=47, players=5, seed=s, owners=True) for s in range(99))
    deal, win = next((deal, win) for deal in deals if (win := crew.solve(deal).rescue))
    number, giver = win.setup.handover.task, win.setup.handover.giver
    task = win.setup.tasks[number]
    giver, taker = deal.player(giver), deal.player(task.owner)
    said = say("door.rescue.handover", giver=giver, task=task_name(task), taker=taker)
    part = ask("why", game=game_of(deal))
    assert part["rescues"][0]["text"] == as_json(said)
    said = say("door.rescue.needs-handover", count=len(part["report"]["clash"]))
    assert part["report"]["headline"] == {"said": as_json(said), "tone": "unsure"}


def test_a_player_who_wants_advice_is_told_which_seat_is_theirs():
    game = opened("mid-game")
    deal, me = deal_in(game), game["me"]
    labels = [deal.name(seat) for seat in range(deal.seats)]
    assert ask("state", game=game | {"aim": "review"})["turn"]["crew"]["names"] == labels
    labels[me] = ENGLISH.text(say("app.you", player=deal.player(me)))
    state = ask("state", game=game)
    assert state["turn"]["crew"]["names"] == labels
    assert [option["label"] for option in state["set_up"]["tasks"][0][0]["options"]] == labels
    assert state["game"] == game


def test_a_fair_review_in_parts_is_the_whole_one(monkeypatch):
    monkeypatch.setattr("crew.cli.app.api.views.SAMPLES", 4)
    monkeypatch.setattr("crew.cli.app.api.views.PART_SECONDS", 0)
    game = after(opened("lost-game"), ["rewind", 3])["game"]
    assert ask("fair", game=game)["next"]["done"] == 1 / 3
    marks = whole("fair", game=game)["report"]["played"]["marks"]["cards"]
    fair = crew.review(deal_in(game), fair=True, samples=4).fair
    assert len(marks) == len(fair) == 3
    for mark, card in zip(marks, fair, strict=True):
        figure = say("fair.figure", card=mark["card"], part=float(card.share))
        assert ENGLISH.text(figure) in "".join(
            s if isinstance(s, str) else s[1] for s in mark["words"]
        )


@pytest.mark.parametrize("kind", KINDS[::3], ids=str)
@pytest.mark.long
def test_a_puzzle_is_won_by_following_the_hints(kind):
    game = ask("puzzle", game=game_of(crew.random_deal(seed=0, **kind)), seed=7)
    assert (game["aim"], game["deal"]["mission"]) == ("puzzle", kind["mission"])
    assert crew.solve(deal_in(game)).verdict == "winnable"
    while good := ask("hint", game=game)["good"]:
        game = after(game, ["play", good[0]])["game"]
    assert crew.check(deal_in(game)).status == "won"


def test_advice_can_be_followed_with_the_taps_that_it_gives(monkeypatch):
    monkeypatch.setattr("crew.cli.app.api.help.SAMPLES", 4)
    deal = crew.random_deal(mission=1, players=2, seed=5)
    game = game_of(view_of(deal, deal.commander), "advise")
    (take,) = ask("advice", game=game)["follow"]
    game = after(game, take["act"])["game"]
    for _ in range(3):
        state = ask("state", game=game)
        if state["turn"]["seat"] == 1 - deal.commander:
            assert ask("advice", game=game) is None
            card = crew.Game(replace(deal_in(game), hands=deal.hands, covers=deal.covers))
            card = card.legal_moves()[0]
        else:  # the commander plays for JARVIS too
            (card,) = ask("advice", game=game)["good"]
            assert card == crew.advise(deal_in(game), samples=4).play
        game = after(game, ["play", card])["game"]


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
def test_a_question_that_the_page_would_not_send_gets_an_error(text):
    assert json.loads(answer(text)) == {"error": UNUSABLE}


def test_a_bad_file_names_its_line():
    file = b64encode(b"A: P1 X9\nB: P2 P3\nC: P4 R4").decode()
    assert "error.on-line" in refusal("open", file=file)

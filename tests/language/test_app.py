"""What the app's side in Python says. tests/app/test_language.py walks the screens."""

import json
import random
from dataclasses import replace

import pytest

import crew
from crew.cli.app.api.door import QUESTIONS, answer
from crew.cli.app.api.games import game_of
from crew.cli.app.hosts.files import app_files
from crew.model.errors import InternalFault
from crew.model.hidden.view import view_of
from crew.model.language.message import say
from crew.model.language.render import ENGLISH, speaking
from crew.model.missions.editions import DEEP_SEA
from support.words import KOREAN, OTHERS, Listener, english_left, keys

pytestmark = pytest.mark.usefixtures("kernel")
KINDS = [
    *({"mission": m, "players": p} for m, p in [(6, 2), (12, 4), (27, 5), (46, 3), (50, 4)]),
    *({"game": "deep-sea", "mission": m, "players": p} for m, p in [(3, 4), (20, 3)]),
]
# The fields whose strings are for the scripts, and not for a player.
_DATA = {
    *(
        "game",
        "deal",
        "games",
        "follows",
        "status",
        "finding",
        "question",
        "act",
        "ask",
        "screen",
        "terms",
        "tone",
        "verdicts",
    ),
    *("id", "task_ids", "token", "tokens", "mark"),
}


def shown(value, field=""):
    """Each string of an answer that may come onto the screen."""
    if isinstance(value, str):
        return [] if field in ("tasks", "name") and value.islower() else [value]
    if isinstance(value, dict):
        return [text for k, v in value.items() if k not in _DATA for text in shown(v, k)]
    if not isinstance(value, list) or value[:1] == ["code"]:
        return []
    span = value[:1] in (["card"], ["name"], ["strong"])
    return [text for item in value[span:] for text in shown(item, field)]


def ask(name, **arguments):
    reply = json.loads(answer(json.dumps({"ask": name, **arguments})))
    assert english_left(" ".join(shown(reply))) == set(), (name, arguments)
    return reply.get("answer")


def test_the_missions_and_task_cards_have_no_english_left():
    files = app_files("server")
    for language in OTHERS:
        boxes = json.loads(files[f"catalogue-{language.code}.json"])["boxes"]
        assert english_left(" ".join(shown(boxes)), language=language) == set()


@pytest.mark.parametrize("aim", ["solve", "advise"])
@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.long(after=2)
def test_random_taps_leave_no_english(kind, aim, monkeypatch):
    monkeypatch.setattr("crew.cli.app.api.help.SAMPLES", 2)
    dice, deal = random.Random(str(kind)), crew.random_deal(seed=1, **kind)
    with speaking(KOREAN):
        owned = crew.random_deal(seed=1, owners=True, **kind)
        for each in (deal, replace(owned, roles=(0, 1)[: deal.special.roles])):
            game = game_of(view_of(each, deal.commander) if aim == "advise" else each, aim)
            game["events"], state = [], ask("state", game=game)
        for _ in range(8):
            game["events"].append({"play": dice.choice([*state["turn"]["cards"], "R1"])})
            if (state := ask("state", game=game))["fault"]:
                game["events"].pop()
        ask("advice" if aim == "advise" else "hint", game=game)


def failing():
    raise InternalFault("x")


def refusals():
    """Questions, each with the key of what stands in their way."""
    deal = crew.random_deal(mission=33, players=4, seed=1)
    chosen = game_of(deal)
    chosen["deal"]["roles"] = [deal.commander]
    piled = game_of(crew.load("fixtures/friday.crew")) | {"events": [{"pile": ["P1"], "seat": 0}]}
    table = {"box": "planet-nine", "mission": 47, "players": 5, "challenge": False, "seed": 1}
    sat = table | {"aim": "seat", "me": 0, "choices": [["play", "P1"]]}
    return {
        "app.trouble.bug": {"ask": "fail"},
        "door.set-up.not-commander": {"ask": "state", "game": chosen},
        "door.turn.not-a-trick": {"ask": "state", "game": piled},
        "door.help.no-puzzle": {"ask": "puzzle", "grade": "easy", "seed": 1, "box": None},
        "door.seat.broken": {"ask": "seat", "game": sat},
    }


def test_no_refusal_has_english_left(monkeypatch):
    monkeypatch.setitem(QUESTIONS, "fail", failing)
    monkeypatch.setattr("crew.random_puzzle", lambda *_, **__: None)
    with speaking(KOREAN):  # a game keeps the names that it was made with
        questions = refusals()
    for key, question in questions.items():
        with speaking(listener := Listener()):
            answer(json.dumps(question))
        assert key in keys(listener.heard)
        with speaking(KOREAN):
            ask(question.pop("ask"), **question)


def test_the_top_card_has_its_games_name():
    said = say("door.gap.commander", title=DEEP_SEA.commander_term, suit=DEEP_SEA.suit("R"))
    assert ENGLISH.text(said) == "Who is the captain, with the 4 of submarines?"

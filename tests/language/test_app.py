"""What the app's side in Python says. tests/app/test_language.py walks the screens."""

import json
import random
from itertools import chain

import pytest

import crew
from crew.cli.app.door import answer
from crew.cli.app.files import app_files
from crew.cli.app.games import game_of
from crew.model.hidden.view import view_of
from crew.model.language.message import say
from crew.model.language.render import ENGLISH, speaking
from crew.model.missions.editions import DEEP_SEA
from support.words import PSEUDO, english_left

pytestmark = pytest.mark.usefixtures("kernel")
KINDS = [
    *({"mission": m, "players": p} for m, p in [(6, 2), (12, 4), (27, 5), (46, 3), (50, 4)]),
    *({"game": "deep-sea", "mission": m, "players": p} for m, p in [(3, 4), (20, 3)]),
]
# The fields whose strings are for the scripts, and not for a player.
_DATA = {
    *("game", "deal", "deals", "question", "act", "ask", "screen", "terms", "tone", "verdicts"),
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
    with speaking(PSEUDO):
        boxes = json.loads(app_files("server")["catalogue.json"])["boxes"]
    assert english_left(" ".join(shown(boxes))) == set()


@pytest.mark.parametrize("aim", ["solve", "advise"])
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_random_taps_leave_no_english(kind, aim, monkeypatch):
    monkeypatch.setattr("crew.cli.app.help.SAMPLES", 2)
    dice, deal = random.Random(str(kind)), crew.random_deal(seed=1, **kind)
    with speaking(PSEUDO):
        game = game_of(view_of(deal, deal.commander) if aim == "advise" else deal, aim)
        assert ask("state", game=game | {"deal": game["deal"] | {"tasks": []}})
        state = ask("state", game=game)
        for _ in range(16):
            choices = [*chain(*state["set_up"]["tasks"]), *state["set_up"]["others"]]
            acts = [o["act"] for c in choices for o in c["options"] if not o["chosen"]]
            acts = [act for act in acts if act[0] != "signal" or aim == "solve"]
            if turn := state["turn"]:
                acts = [["play", card] for card in (*turn["cards"], "R1")]
            state = ask("state", game=state["game"], act=dice.choice(acts)) or state
        ask("advice" if aim == "advise" else "hint", game=state["game"])


def test_the_top_card_has_its_games_name():
    said = say("door.gap.commander", title=DEEP_SEA.commander_term, suit=DEEP_SEA.suit("R"))
    assert ENGLISH.text(said) == "Who is the captain, with the 4 of submarines?"

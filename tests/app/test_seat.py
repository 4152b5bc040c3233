"""A seat among the crew, asked as the page asks."""

import json
import random
from dataclasses import replace
from itertools import chain, takewhile

import pytest

import crew
from crew.cli.app.api import seat
from crew.cli.app.api.door import answer
from crew.cli.app.api.games import deal_of
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from crew.solver.advice.sitting import Sitting

pytestmark = pytest.mark.usefixtures("kernel")
PAGES = [(box, page.number) for box in ("planet-nine", "deep-sea") for page in crew.missions(box)]


@pytest.fixture(autouse=True)
def quick_partners(monkeypatch):
    monkeypatch.setattr("crew.solver.advice.trial.LEAST_GAMES", 1)
    monkeypatch.setattr("crew.solver.advice.trial.CARDS", 1)
    monkeypatch.setattr("crew.cli.app.api.help.SAMPLES", 1)
    monkeypatch.setattr(seat, "PARTNER", crew.Bot(samples=1))


def ask(name, game):
    reply = json.loads(answer(json.dumps({"ask": name, "game": game})))
    assert "error" not in reply, (reply, game)
    return reply["answer"]


def turns(box, mission, players, seed):
    """The game and the seat's state before each move, and at the end."""
    terms = {"box": box, "mission": mission, "players": players, "challenge": False, "seed": seed}
    game, rng = terms | {"aim": "seat", "me": 0, "choices": []}, random.Random(seed)
    while True:
        yield game, (state := ask("seat", game))
        if state["ending"]:
            return
        if state["own"]:
            menus = (option for menu in state["menus"] for option in menu["options"])
            made = rng.choice([*menus, *state["signs"], *state["cards"]])["act"][1]
        else:
            made = ask("partner", game)
        game = game | {"choices": [*game["choices"], *made]}


@pytest.mark.parametrize(("box", "mission"), PAGES)
@pytest.mark.long(after=2)
def test_every_mission_is_played_to_an_end_that_the_referee_accepts(box, mission):
    players, hinted = 2 + mission % 4, set()
    for game, state in turns(box, mission, players, seed=mission):
        stage = seat._sat(game)[0].turn and seat._sat(game)[0].turn.stage
        if state["own"] and stage not in hinted:
            hinted.add(stage)
            assert ask("seat-hint", game)["headline"]
        (frame,) = state["line"]["frames"]
        # Later, the suits that a player is out of may give many cards away.
        others = frame["hands"][1:players] if frame["fallen"] < 2 and not state["ending"] else []
        assert all(len(set(hand) - {"?"}) <= 5 for hand in others)
    ruling = crew.check(crew.parse(crew.to_text(deal_of(state["game"]))))
    assert (ruling.status, ruling.warnings) == (
        {"good": "won", "bad": "lost"}[state["ending"]["tone"]],
        (),
    )


@pytest.mark.parametrize(("box", "mission", "players"), [("planet-nine", 9, 2), ("deep-sea", 9, 4)])
@pytest.mark.long(after=1)
def test_a_partners_card_is_the_same_in_any_deal_that_looks_the_same_to_it(box, mission, players):
    compared = 0
    for game, _ in turns(box, mission, players, seed=5):
        sitting = seat._sat(game)[0]
        if not (turn := sitting.turn) or turn.stage != "play" or len(turn.choices) == 1:
            continue
        fits = knowledge_of(view_of(sitting.now(), turn.seat))
        other = Sitting(fits.deal(next(fits.sample(1, 3))), 5, talk=False)
        other.terrain = sitting.terrain
        if not other.turn:  # another's secret prediction has failed there
            continue
        assert seat.PARTNER.choice(other, 5) == seat.PARTNER.choice(sitting, 5)
        compared += replace(other.deal, played=()).hands != sitting.deal.hands
    assert compared > 1


@pytest.mark.long
def test_a_finished_trick_stays_until_the_next_card_with_all_that_was_shown_since():
    seen = 0
    for game, state in chain(*(turns("planet-nine", 2, 4, seed) for seed in range(12))):
        since = [*takewhile(lambda made: made[0] == "show", reversed(game["choices"]))]
        (frame,) = state["line"]["frames"]
        if frame["fallen"] and (shown := [card for _, card in since if card]):
            seen += 1
            assert None not in frame["table"]
            assert all(["card", card] in frame["text"] for card in shown)
    assert seen

import random
from dataclasses import replace

import pytest

import crew
from crew.model.language.message import say
from crew.model.referee.setup import with_setup
from crew.solver.analysis import moves
from crew.solver.engines.choice import Attempt, Engines
from support import brute
from support.command import FRIDAY, ROOT
from support.dealing import random_signal
from support.games import FAMILIES, position_after, random_game
from support.refusals import assert_says, refusal
from support.setups import has_draw


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.long(after=2)
def test_agrees_with_brute_force(family):
    asked = 0
    for seed in range(25):
        deal = random_game(family, seed)
        status = crew.check(deal).status
        if status != "open":
            verdict = "winnable" if status == "won" else "unwinnable"
            assert crew.moves(deal) == crew.Moves(verdict=verdict, seat=None)
            continue
        draw_open = has_draw(deal) and not deal.draws
        if draw_open and len(deal.played) == deal.seats:
            assert_says(refusal(crew.moves, deal), "open-choice.draws")
            continue
        found, position = crew.moves(deal), position_after(deal)
        winning = {
            card
            for card in position.legal_moves()
            if brute.winnable(replace(deal, played=(*deal.played, card)))
        }
        assert set(found.winning) == winning, deal
        assert sorted(found.winning + found.losing) == sorted(position.legal_moves())
        assert (found.seat, found.unknown, found.depends_on_draw) == (position.seat, (), draw_open)
        assert (found.verdict == "winnable") == brute.winnable(deal)
        asked += 1
    assert asked


def test_an_open_set_up_says_what_to_state():
    error = refusal(crew.moves, crew.load(FRIDAY))
    assert_says(error, say("open-choice.owners", tasks=["P8", "B3"]))


def test_a_limit_never_makes_a_card_losing(monkeypatch):
    deal = crew.load(ROOT / "fixtures" / "lost-game-rewound.crew")
    known = crew.moves(deal)
    monkeypatch.setattr(Engines, "attempt", lambda *_: Attempt(None, "search"))
    found = crew.moves(deal)
    assert (found.verdict, found.winning) == ("unknown", ())
    assert set(known.winning) <= set(found.unknown)


@pytest.mark.parametrize("game", ["planet-nine", "deep-sea"])
@pytest.mark.long
def test_a_card_that_takes_the_place_of_a_winning_one_really_wins(game, monkeypatch):
    def replayed(start, win, card, other):
        if exchanged := exchangeable(start, win, card, other):
            trial, swap = start.copy(), {card: other, other: card}
            trial.play_all(swap.get(each, each) for each in win.played[len(start.played) :])
            assert trial.status == "won", (start.deal, card, other)
        answers.append(exchanged)
        return exchanged

    answers, exchangeable, rng = [], moves._exchangeable, random.Random(game)
    monkeypatch.setattr(moves, "_exchangeable", replayed)
    for seed in range(150):
        players, mission = rng.choice((2, 2, 3, 4, 5)), rng.randint(1, 24)
        deal = crew.random_deal(game=game, players=players, mission=mission, seed=seed, owners=True)
        deal = replace(deal, distress=random_signal(rng, deal) if seed % 2 else False)
        if win := (result := crew.solve(deal, time_limit=0.05)).line:
            played = sum(win, ())[: rng.randrange(len(win) * deal.seats)]
            crew.moves(replace(with_setup(deal, result.setup), played=played), time_limit=0.1)
    assert 30 < sum(answers) < len(answers) - 30

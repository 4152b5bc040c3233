import random
from dataclasses import replace
from itertools import product
from statistics import mean

import pytest

import crew
from crew.model.dealing import Dice, random_setup
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from crew.model.language.message import Seat, Verbatim, say, within
from support import brute
from support.forgetting import enumerated, forgotten, small_game
from support.words import keys, messages

pytestmark = pytest.mark.usefixtures("kernel")


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr("crew.solver.advice.trial.LEAST_GAMES", 1)


def deal_of(*lines):
    return crew.parse("\n".join(["deck: partial", *lines]))


def test_one_core_gives_the_answer_of_several_and_another_seed_does_not():
    deal = crew.random_deal(players=4, tasks=5, owners=True, seed=2)
    one, three = (crew.advise(deal, samples=20, threads=threads) for threads in (1, 3))
    assert one == three != crew.advise(deal, samples=20, seed=1)


@pytest.mark.parametrize("features", ["", "jarvis", "signal", "draw", "unmarked"])
@pytest.mark.long
def test_where_all_completions_are_tried_the_shares_are_those_of_brute_force(features):
    compared = 0
    for seed in range(40):
        deal = small_game(random.Random(seed), features)
        if len(deal.played) < deal.seats:  # nobody knows yet what will be drawn
            deal = replace(deal, draws=())
        if (game := crew.Game(deal)).status != "open" or not game.legal_moves():
            continue
        fitting = knowledge_of(view_of(deal, game.seat))
        if fitting.count > 40 or deal.draw_open:
            continue
        advice = crew.advise(deal)
        deals = [fitting.deal(each) for each in fitting.sample(40, 0)]
        assert (advice.exact, advice.samples, advice.undecided) == (True, len(deals), 0)
        assert {each.choice for each in advice.cards} == set(game.legal_moves())
        for each in advice.cards:
            after = (replace(full, played=(*full.played, each.choice)) for full in deals)
            assert each.share == sum(map(brute.winnable, after)) / len(deals)
            assert each.share or not each.chance
            compared += 1
    assert compared


def test_it_plays_the_one_card_that_wins():
    deal = deal_of("A: P9 B1 R4", "B: P1 P2 B2", "C: P3 B3 B4", "task: P1 C", "played: P9")
    advice = crew.advise(deal)
    assert (advice.seat, advice.play, advice.show, advice.take) == (1, "P2", None, None)
    assert [each.share > 0 for each in advice.cards] == [True, False]


def test_it_reads_a_card_that_is_shown():
    deal = deal_of("A: P9 B1 R4", "B: P1 B2 B5", "C: P3 P4 B4", "task: P1 A")
    told = replace(deal, communications=(crew.Communication(1, "P1", "only"),))
    assert crew.advise(told).samples < crew.advise(deal).samples
    assert {each.choice: each.chance for each in crew.advise(told).cards}["P9"] == 1


def test_a_game_is_advised_like_its_deal():
    game = crew.Game(crew.random_deal(players=3, tasks=2, owners=True, seed=4))
    game.play(game.legal_moves()[0])
    assert crew.advise(game, samples=4) == crew.advise(game.to_deal(), samples=4)


def test_at_the_time_limit_it_gives_its_best_so_far():
    deal = crew.random_deal(players=4, tasks=3, owners=True, seed=4)
    advice = crew.advise(replace(deal, played=deal.hands[deal.commander][:1]), time_limit=0)
    assert advice.play
    assert 0 < advice.samples < 200


def test_a_finished_game_gets_no_card():
    advice = crew.advise(crew.load("fixtures/lost-game.crew"))
    assert (advice.play, advice.cards, advice.ruling.status) == (None, (), "lost")


def test_after_the_last_trick_a_secret_prediction_counts():
    hands = ["game: deep-sea", "A: R4 P1", "B: P2 P3", "C: B1 B2", "task: predict-secret B [2]"]
    over = deal_of(*hands, "played: R4 P2 B1", "played: P1 P3 B2")
    assert [crew.advise(over, seat=seat).ruling.status for seat in "ABC"] == ["lost"] * 3
    doubt = say("advice.unknown-prediction", owner=over.player(1))
    said = [messages(crew.advise(deal_of(*hands), seat=seat).why) for seat in "AB"]
    assert [doubt in each for each in said] == [True, False]


def test_a_finished_game_that_hangs_on_a_pile_gets_no_card():
    hands = "deck: P1 B2 G3 Y4 Y5 R4\nA: R4 ?\nB: ?\nC: ?\nobjective: a 2 wins a trick\n"
    deal = crew.parse(f"{hands}trick 1: R4 P1 Y5\ntrick 2: Y4 B2 G3 won by A, in any order")
    advice = crew.advise(deal)
    assert (advice.play, advice.ruling.status) == (None, "open")
    assert say("advice.over", status="open") in messages(advice.why[0])


def test_the_play_is_advised_as_if_no_signal_were_given():
    deal = crew.random_deal(players=4, tasks=2, owners=True, seed=4)
    advice = crew.advise(replace(deal, distress=True), samples=4)
    assert advice.signals
    assert advice.cards == crew.advise(deal, samples=4).cards


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.long(after=1)
def test_a_certain_win_is_taken_at_once_and_needs_no_sign(seed):
    hands = "Me: P2 P6 B1 B5 B9 G3 G6 Y1 Y5 R4\nBen: ?\nCy: ?\nDi: ?\n"
    for rest, card in [("task: G3 Di\ncommunication: Di G9 only", "G3"), ("task: B9 Me", "B9")]:
        advice = crew.advise(crew.parse(hands + rest), samples=48, seed=seed)
        assert (advice.play, advice.show) == (card, None)


@pytest.mark.long
def test_no_alternative_has_a_better_figure_than_the_advised_one():
    for seed in range(20):
        kind = {"game": "deep-sea", "difficulty": 9} if seed % 2 else {"tasks": 4}
        deal = crew.random_deal(players=4, owners=seed % 4 < 2, seed=seed, **kind)
        advice = crew.advise(replace(deal, distress=True), samples=8)
        for found in (advice.tasks, advice.predictions, advice.signals, advice.shows, advice.cards):
            chances = [each.chance for each in found]
            assert chances == sorted(chances, reverse=True)
            assert [each.behind for each in found] == [round(chances[0] - c, 2) for c in chances]


@pytest.mark.parametrize(
    ("arguments", "key", "named"),
    [
        ({"seat": "Joon"}, "advice.needs-hand", Seat(1, "Joon")),
        ({"seat": "Mirra"}, "advice.bad-name", Verbatim("Mira")),
        ({"seat": 4}, "advice.bad-seat", 3),
        ({"terrain": 5}, "advice.no-terrain", say("advice.no-terrain")),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(arguments, key, named):
    with pytest.raises(crew.DealError) as caught:
        crew.advise(crew.load("fixtures/one-hand.crew"), **arguments)
    assert caught.value.code == key
    assert any(named in within(each) for each in messages(caught.value))


def sea(mission, players=4):
    deal = crew.random_deal(game="deep-sea", mission=mission, players=players, seed=6)
    return random_setup(deal, Dice(0))


def nine(mission, players=4):
    return random_setup(crew.random_deal(mission=mission, players=players, seed=6), Dice(0))


def marks(deal, seat, **options):
    shows = crew.advise(deal, seat=seat, samples=1, **options).shows
    return {each.choice.mark is not None for each in shows if each.choice}


def after_showing(deal, *seats, marked=True):
    game = crew.Game(deal)
    for seat in seats:
        hand = game.position.hand(seat)
        mark = "only" if hand[0][0] != hand[1][0] else "lowest"
        game.communicate(seat, hand[0], mark if marked else None)
    return game.to_deal()


def test_it_keeps_to_each_limit_on_communication():
    silent, marked, unmarked = set(), {True}, {False}
    assert marks(nine(1), 0) == marked
    assert marks(after_showing(nine(1), 0), 0) == silent
    assert marks(nine(6), 0) == marks(sea(9), 0) == unmarked
    assert marks(nine(18), 0) == marks(sea(16), 0) == marks(nine(1, 2), 2) == silent
    assert marks(nine(11), nine(11).roles[0]) == silent
    assert marks(after_showing(sea(11), 0), 0) == marked
    assert marks(after_showing(sea(11), 0, 1), 2) == silent
    assert marks(sea(20), 0, terrain=5) == unmarked
    assert marks(after_showing(sea(20), 0, marked=False), 1) == unmarked
    assert marks(after_showing(sea(20), 0, 1), 2, terrain=2) == marked
    assert marks(after_showing(sea(20), 0, 1), 2) == silent


def test_it_says_what_it_cannot_know_about_the_limit():
    for marked, seats, fitting in [(False, [0], [5]), (True, [0], [2, 8]), (True, [0, 1, 2], [2])]:
        deal = after_showing(sea(20), *seats, marked=marked)
        why = {n: messages(crew.advise(deal, terrain=n, samples=1).why) for n in (2, 5, 8)}
        assert [n for n in why if say("advice.odd-terrain", terrain=n) not in why[n]] == fitting
    stated = nine(11)
    for deal, doubt in [(stated, False), (replace(stated, roles=()), True)]:
        showing = [a for a in (crew.advise(deal, seat=s, samples=4) for s in range(4)) if a.show]
        told = {"advice.if-silent" in keys(a.why[0]) for a in showing if a.seat != deal.commander}
        assert told == {doubt}


def test_it_predicts_and_then_plays_for_that_number():
    hands = ["game: deep-sea", "A: R4 R3 R2", "B: P1 P2 B2", "C: P3 B3 B4"]
    advice = crew.advise(deal_of(*hands, "task: predict-open A"))
    assert advice.predict == 3
    assert {each.choice: each.share for each in advice.predictions} == {0: 0, 1: 0, 2: 0, 3: 1}
    assert advice.cards[0].chance == 1


def test_it_does_not_read_a_secret_prediction():
    deal = replace(sea(1), mission=None, tasks=(crew.Task(id="predict-secret", owner=1),))
    stated = (replace(deal, tasks=(replace(deal.tasks[0], prediction=n),)) for n in (0, 4))
    first, second = (crew.advise(each, seat=0, samples=4) for each in stated)
    assert first == second


@pytest.mark.long
def test_a_search_that_is_cut_short_is_in_no_share(monkeypatch):
    deal = crew.random_deal(players=4, tasks=8, owners=True, seed=3)
    monkeypatch.setattr("crew.solver.advice.adviser.SHARE_NODES", 1e12)
    full = crew.advise(deal, samples=20)
    monkeypatch.setattr("crew.solver.advice.shares.FIRST_NODES", 1)
    assert crew.advise(deal, samples=20) == full
    monkeypatch.setattr("crew.solver.advice.adviser.settle", lambda *_: None)
    cut = crew.advise(deal, samples=20)
    assert (full.undecided, cut.undecided > 20, cut.exact) == (0, True, False)
    assert [each.chance for each in cut.cards] == [each.chance for each in full.cards]


@pytest.mark.long
def test_in_mission_12_each_sampled_deal_has_one_draw():
    deals = (small_game(random.Random(seed), "draw") for seed in range(999))
    compared = 0
    for deal in (d for d in deals if len(d.played) == d.seats and not d.communications):
        hidden, shares = forgotten(random.Random(0), replace(deal, draws=()), most=3), []
        for full in enumerated(hidden):
            left = [[card for card in hand if card not in full.played] for hand in full.hands]
            shares.append(mean(brute.winnable(replace(full, draws=d)) for d in product(*left)))
        if len(shares) > 1 and 0 < mean(shares) < max(map(bool, shares)) - 0.2:
            odds = crew.solve(hidden, samples=400).odds
            assert (odds.drawn, odds.exact) == (True, False)
            assert odds.share == pytest.approx(mean(shares), abs=0.07)
            compared += 1
    assert compared

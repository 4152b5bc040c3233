"""Many questions to one search: what it keeps must save work and never change a verdict."""

import random
from dataclasses import replace

import pytest

import crew
from crew.solver.clock import Clock
from crew.solver.engines.search import Search
from crew.solver.problem import Question, compile_deal, stated_question, with_signal
from support import brute, setups
from support.small_deals import FAMILIES, small_deal
from support.table import as_dealt, random_game

pytestmark = pytest.mark.usefixtures("kernel")

DECK = [f"{suit}{rank}" for suit in "PBGYR" for rank in range(1, 10)][:40]


def numbers(cards):
    return tuple(map(DECK.index, cards))


def answer(search, question, nodes=None):
    search.ask(question)
    return search.run(Clock(None), nodes)


def random_play(rng, deal, tricks):
    game = random_game(rng, as_dealt(deal), tricks)
    cards = [card for trick in game for card in trick.cards]
    return tuple(cards[: rng.randint(0, len(cards))])


def mixed_question(rng, deal, problem):
    """Any of the fields may differ from the stated question's."""
    question = stated_question(deal)._replace(played=())
    if question.drawable and rng.random() < 0.7:
        pools = setups.drawable(as_dealt(deal))
        drawn = (set(numbers(rng.choices(pool, k=2))) for pool in pools)
        question = question._replace(drawable=tuple(sum(1 << c for c in cs) for cs in drawn))
    if rng.random() < 0.4:
        masks = [31, 31, 31, *range(1 << len(deal.hands))]
        owners = (rng.choice(masks) if rng.random() < 0.5 else 31 for _ in problem.duties)
        question = question._replace(owners=tuple(owners))
    if rng.random() < 0.2:
        signal = with_signal(problem, question)
        passable = tuple(
            cards & (rng.getrandbits(40) | cards & -cards) for cards in signal.passable
        )
        return signal._replace(steps=rng.choice([(1,), (-1,), (1, -1)]), passable=passable)
    if question.steps:
        return question
    tricks = 1 if question.drawable else rng.choice((1, 2, problem.tricks))
    return question._replace(played=numbers(random_play(rng, deal, tricks)))


def compare_with_fresh_searches(deal, rng, questions, nodes=None):
    """The verdicts. Some questions are dropped half-way, which must do no harm either."""
    problem, verdicts = compile_deal(deal), []
    kept = Search(problem, first=rng.choice(("dive", "easier-games", "learner")))
    for _ in range(questions):
        question = mixed_question(rng, deal, problem)
        ours = answer(kept, question, 100 if rng.random() < 0.1 else nodes)
        fresh = answer(Search(problem), question, nodes)
        if ours is not None and fresh is not None:
            assert bool(ours) == bool(fresh), (deal.id, question)
            verdicts.append(bool(ours))
    return verdicts


def both_came_up(verdicts, times):
    return min(verdicts.count(True), verdicts.count(False)) >= times


@pytest.mark.long
def test_mixed_questions_get_the_verdicts_of_fresh_searches():
    rng, verdicts = random.Random(1), []
    for family in FAMILIES:
        for seed in range(3):
            deal = small_deal(family, seed, tricks=3 + seed)
            verdicts += compare_with_fresh_searches(deal, rng, 25, 100_000)
    assert both_came_up(verdicts, 500)


def test_mixed_questions_about_full_deals_get_the_verdicts_of_fresh_searches():
    rng, verdicts = random.Random(2), []
    for number, mission in enumerate((12, 12, 12, 23, 29, 33, 40, 41, 47, 48, 49, 50)):
        deal = crew.random_deal(players=2 + number % 4, seed=4, number=number, mission=mission)
        verdicts += compare_with_fresh_searches(deal, rng, 25, 50_000)
    assert both_came_up(verdicts, 30)


@pytest.mark.parametrize("family", ["played", "played-specials", "sea-played"])
@pytest.mark.long(after=2)
def test_questions_about_the_play_agree_with_brute_force(family):
    rng, verdicts = random.Random(family), []
    for seed in range(12):
        deal = replace(small_deal(family, seed), distress=False, played=())
        problem = compile_deal(deal)
        search = Search(problem)
        # The start comes last, when the table holds all that was lost after it.
        for played in [*(random_play(rng, deal, problem.tricks - 1) for _ in range(8)), ()]:
            win = answer(search, Question(numbers(played)))
            verdicts.append(bool(win))
            assert bool(win) == brute.winnable(replace(deal, played=played)), (seed, played)
            if win:
                line = tuple(DECK[card] for card in win.cards)
                assert line[: len(played)] == played[: len(line)]
                assert brute.winnable(replace(deal, played=line)), (seed, played)
    assert both_came_up(verdicts, 10)


@pytest.mark.parametrize("family", ["draft", "sea-draft"])
@pytest.mark.long(after=1)
def test_questions_about_owners_agree_with_brute_force(family):
    verdicts = []
    for seed in range(12):
        deal = small_deal(family, seed)
        search, seats = Search(compile_deal(deal)), range(len(deal.hands))
        for owners in random.Random(seed).choices(setups.owner_choices(deal), k=4):
            win = answer(search, Question(owners=tuple(1 << seat for seat in owners)))
            tasks = tuple(replace(t, owner=s) for t, s in zip(deal.tasks, owners, strict=True))
            verdicts.append(bool(win))
            assert bool(win) == brute.winnable(replace(deal, tasks=tasks)), (seed, owners)
            assert not win or tuple(win.owners) == tuple(owners)
        assert answer(search, Question(owners=(0,) * len(deal.tasks))) is False
        anybody = sum(1 << seat for seat in seats)
        win = answer(search, Question(owners=(anybody,) * len(deal.tasks)))
        assert bool(win) == brute.winnable(deal), seed
    assert both_came_up(verdicts, 8)


def test_questions_about_the_draw_agree_with_brute_force():
    """Each question has one set-up, so its number says nothing of which it is."""
    rng, verdicts = random.Random(3), []
    for seed in range(15):
        deal = replace(small_deal("stated-draw", seed), draws=())
        search = Search(compile_deal(deal))
        for _ in range(6):
            draws = tuple(map(rng.choice, setups.drawable(as_dealt(deal))))
            win = answer(search, Question(drawable=tuple(1 << card for card in numbers(draws))))
            verdicts.append(bool(win))
            assert bool(win) == brute.winnable(replace(deal, draws=draws)), (seed, draws)
    assert both_came_up(verdicts, 10)


def hard_loss():
    """A search that has refuted a deal, and the nodes that it took."""
    for number in range(100):
        deal = crew.random_deal(players=3, seed=5, number=number, tasks=10, owners=True)
        search = Search(problem := compile_deal(deal))
        if answer(search, Question(), 500_000) is False and search.nodes > 20_000:
            return problem, search, search.nodes
    raise AssertionError("no such deal")


def test_a_refutation_is_remembered_through_other_set_ups():
    problem, search, nodes = hard_loss()
    signal = with_signal(problem, Question())
    for seat, hand in enumerate(signal.passable):
        for card in (1 << c for c in range(40) if hand >> c & 1):
            passable = (card if s == seat else cs & -cs for s, cs in enumerate(signal.passable))
            answer(search, signal._replace(passable=tuple(passable)), 1000)
    assert answer(search, Question()) is False
    assert search.nodes < nodes / 10


@pytest.mark.long
def test_the_memory_of_set_ups_is_bounded():
    """It is emptied when it is full, so the refutation has to be found again."""
    problem, search, nodes = hard_loss()
    rng = random.Random(4)
    hands = [[1 << card for card in range(40) if hand >> card & 1] for hand in problem.held]
    for _ in range(70_000):
        passable, drawable = (tuple(map(rng.choice, hands)) for _ in range(2))
        # The draw takes a card that was passed on, or kept.
        drawable = tuple(d | passable[s - 1] for s, d in enumerate(drawable))
        answer(search, Question((), (1,), passable, drawable), 22)
    assert answer(search, Question()) is False
    assert search.nodes > nodes / 2

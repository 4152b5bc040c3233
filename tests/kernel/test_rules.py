"""Each pruning rule alone against the search with none, and that against brute force."""

import random
from dataclasses import replace
from functools import cache

import pytest

import crew
from crew.solver.clock import Clock
from crew.solver.engines.search import Search
from crew.solver.problem import compile_deal, stated_question, with_signal
from support import brute
from support.dealing import dealt
from support.planted import KINDS, planted
from support.small_deals import FAMILIES, small_deal

pytestmark = pytest.mark.usefixtures("kernel")

# Each rule, with those that it does nothing without.
RULES = {
    "table": (),
    "ghosts": (),
    "dominated-winners": ("ghosts",),
    "credits": (),
    "open-owners": (),
    "shares": ("open-owners",),
    "suit-lengths": (),
    "one-suit": (),
    "rough-game": ("table", "ghosts"),
    "loose-game": ("table",),
    "packing": (),
    "split-ways": ("credits",),
    "learner": (),
    "cards-left": (),
    "counts": (),
    "trick-counts": ("counts",),
    "winner-orders": ("counts",),
    "card-counts": ("counts",),
    "rockets": ("counts",),
    "leads": ("counts",),
    "rank-sums": ("counts",),
    "any-signal": ("counts", "rockets"),
}
# These also do a second job when another is on.
PAIRS = [
    ("suit-lengths", ("counts",)),
    ("table", ("ghosts", "credits")),
    ("loose-game", ("table", "ghosts", "credits", "rough-game")),
    ("leads", ("counts", "trick-counts")),
    ("any-signal", ("counts", "card-counts", "trick-counts")),
]


@cache
def small_deals():
    deals = (small_deal(family, seed) for family in FAMILIES for seed in range(5000, 5006))
    return [deal for deal in deals if not deal.collector_open]  # which takes several problems


def packed_deals():
    """Nearly every card is a task."""
    for seed in range(150):
        base = small_deal("tasks", seed, tricks=2 + seed % 2)
        colours = [card for hand in base.hands for card in hand if card[0] != "R"]
        if 3 < len(colours) <= 9:
            yield replace(base, tasks=tuple(map(crew.Task, colours[seed % 4 :])))


def crowded_signal_deals():
    """Two tasks of one owner lie in one hand, so they share a trick only if one is passed."""
    for seed in range(40):
        rng = random.Random(seed)
        deal = dealt(rng, rng.sample([f"P{rank}" for rank in range(1, 10)], 6), 3, False, False)
        tasks = [crew.Task(card, 0) for card in deal.hands[1]] + [crew.Task(deal.hands[2][0], 1)]
        yield replace(deal, id=f"crowded-signal-{seed}", tasks=tuple(tasks), distress=True)


def rank_sum_deals():
    tasks = [card.id for card in crew.task_cards() if "sum" in card.id]
    for seed in range(40):
        base = small_deal("sea-trick-count", seed)
        yield replace(base, tasks=(crew.Task(id=tasks[seed % len(tasks)], owner=0),))


def loose_deals():
    """Long, with few cards that matter."""
    for seed in range(300):
        deal = small_deal("tasks", seed, tricks=4 + seed % 2)
        yield replace(deal, tasks=deal.tasks[:2])


def sea_deals(words, family, count, tricks=(3, 4)):
    """With one or two of the tasks that have any of these `words` in their names."""
    names = [card.id for card in crew.task_cards() if any(word in card.id for word in words)]
    for seed in range(count):
        rng, base = random.Random(seed), small_deal(family, seed, tricks=tricks[seed % 2])
        chosen = rng.sample(names, min(len(names), rng.randint(1, 2)))
        seats = [(base.leader + turn) % base.seats for turn in range(len(chosen))]
        tasks = [crew.Task(id=name, owner=seat) for name, seat in zip(chosen, seats, strict=True)]
        yield replace(base, tasks=tuple(tasks), mission=None)


def whole_colour_deals():
    """Two whole colours, so that the task has two ways which the deck can meet."""
    for seed in range(40):
        rng = random.Random(seed)
        deal = dealt(rng, [f"{c}{rank}" for c in "PB" for rank in range(1, 10)], 3, False, False)
        task = crew.Task(id="whole-colour", owner=seed % 3)
        yield replace(deal, id=f"whole-colour-{seed}", game="deep-sea", tasks=(task,))


def decide(case, rules, budget=100_000):
    """Whether it is won, or None if the budget ran out; and the nodes spent."""
    deal, problem, question = case
    search = Search(problem, first="easier-games", without=RULES.keys() - set(rules))
    search.ask(question)
    outcome, nodes = search.run(Clock(None), budget), search.nodes
    if outcome is False and deal.distress is True:
        search.ask(with_signal(problem, question))
        outcome = search.run(Clock(None), budget)
        nodes += search.nodes
    return None if outcome is None else bool(outcome), nodes


def compiled(deal):
    return deal, compile_deal(deal), stated_question(deal)


@cache
def cases():
    """Deals that the search decides with no rule at all."""
    longer = [small_deal(f, seed, tricks=4 + seed % 2) for f in FAMILIES for seed in range(8)]
    special = [
        *packed_deals(),
        *crowded_signal_deals(),
        *rank_sum_deals(),
        *loose_deals(),
        *sea_deals(["whole-colour"], "sea-card-count", 40),
        *sea_deals(["never-lead"], "sea-never-lead", 20),
        *sea_deals(["sub"], "sea-distress", 50, (2, 3)),
        *sea_deals(["exactly", "more-yellow", "pink-equals-y"], "sea-distress", 50, (2, 3)),
    ]
    every = map(compiled, [*small_deals(), *longer, *special])
    return [case for case in every if decide(case, ())[0] is not None]


@cache
def results(*rules):
    return [decide(case, rules) for case in cases()]


def assert_decided(verdicts):
    assert min(verdicts.count(True), verdicts.count(False)) > 300
    assert verdicts.count(None) < len(verdicts) / 50


def test_every_rule_is_tested():
    with pytest.raises(ValueError, match=f"the rules are {', '.join(RULES)}, not 'luck'"):
        Search(compile_deal(small_deal("tasks", 0)), without=["luck"])


@pytest.mark.long
def test_the_search_with_no_rule_and_with_all_agrees_with_brute_force():
    verdicts = []
    for deal in small_deals():
        verdicts.append(won := brute.winnable(deal))
        assert decide(compiled(deal), (), None)[0] is won, deal.id
        assert decide(compiled(deal), RULES)[0] is won, deal.id
        assert (crew.solve(deal, engine="search").verdict == "winnable") is won, deal.id
    assert len(verdicts) / 4 < sum(verdicts) < len(verdicts) * 3 / 4


@pytest.mark.parametrize(("rule", "others"), [*RULES.items(), *PAIRS], ids=str)
@pytest.mark.long
def test_a_rule_saves_work_and_changes_no_verdict(rule, others):
    verdicts, fired = [], 0
    for case, (truth, _), (_, before), (won, after) in zip(
        cases(), results(), results(*others), results(rule, *others), strict=True
    ):
        assert won in (truth, None), case[0].id
        verdicts.append(won)
        # Only in a lost deal can the saving not be luck in the move order.
        fired += won is False and after < 0.9 * before
    assert fired >= 3
    assert_decided(verdicts)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.long
def test_the_other_rules_are_sound_without_one(rule):
    verdicts = [won for won, _ in results(*(RULES.keys() - {rule}))]
    for case, won, (truth, _) in zip(cases(), verdicts, results(), strict=True):
        assert won in (truth, None), case[0].id
    assert_decided(verdicts)


def test_split_ways_loses_no_way():
    """The search with no rule cannot refute two whole colours, so the learner is the judge."""
    verdicts = []
    for case in map(compiled, whole_colour_deals()):
        deal, problem, question = case
        judge = Search(problem, first="learner", without=["counts", "split-ways"])
        judge.ask(question)
        verdicts.append(bool(judge.run(Clock(None))))
        assert decide(case, RULES.keys() - {"learner"}, None)[0] is verdicts[-1], deal.id
    assert min(verdicts.count(True), verdicts.count(False)) >= 3


@cache
def planted_wins():
    games = ["planet-nine", "deep-sea", "deep-sea"] * 20
    return [
        compiled(planted(game, 2 + seed % 4, KINDS[seed % 5], seed, crowded=True))
        for seed, game in enumerate(games)
    ]


@pytest.mark.parametrize(
    "rules",
    [*((rule, *others) for rule, others in [*RULES.items(), *PAIRS]), tuple(RULES)],
    ids=lambda rules: "+".join(rules) if len(rules) < len(RULES) else "all",
)
@pytest.mark.long
def test_a_rule_denies_no_planted_win(rules):
    wins = 0
    for deal, problem, question in planted_wins():
        search = Search(problem, first="easier-games", without=RULES.keys() - set(rules))
        search.ask(with_signal(problem, question) if deal.distress is True else question)
        # An unsound bound shows soon or not at all, so the search need not end.
        outcome = search.run(Clock(None), 10_000)
        assert outcome is not False, crew.to_text(deal)
        wins += bool(outcome)
    assert wins >= 3

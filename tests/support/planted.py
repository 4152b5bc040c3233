"""Whole deals that ask for what happened in a random game, and so can be won."""

import random
from dataclasses import replace

import crew
from support import deep_sea, setups
from support.dealing import random_signal
from support.sea_deals import predicted, tricks_won
from support.table import as_dealt, pass_round, random_game

KINDS = ("stated", "open", "begun", "signal", "house")


def planted(game_name, players, kind, seed, *, crowded=False):
    """A `crowded` deal of Deep Sea has many tasks, which leave the bounds no slack."""
    rng = random.Random(f"{game_name}/{players}/{kind}/{seed}")
    deal = crew.random_deal(game=game_name, players=players, seed=rng.randrange(10**9), tasks=0)
    table = as_dealt(deal)
    if signal := kind in ("signal", "begun") and seed % 3 != 1 and random_signal(rng, deal):
        table = pass_round(table, signal.cards, signal.step)
    game = random_game(rng, table, deal.tricks)
    sea = crowded_sea_tasks if crowded else sea_tasks
    tasks = (sea if game_name == "deep-sea" else card_tasks)(rng, deal, game)
    if kind == "open":
        tasks = opened(rng, deal, tasks)
    if kind == "begun":
        tasks = [predicted(task, tricks_won(game, task.owner)) for task in tasks]
    cards = [card for trick in game for card in trick.cards]
    return replace(
        deal,
        tasks=tasks,
        distress=(kind == "signal") or signal or False,
        played=cards[: rng.randrange(1, len(cards) // 2)] if kind == "begun" else (),
        objectives=house_rules(rng, deal, game) if kind == "house" else (),
    )


def card_tasks(rng, deal, game):
    fell = [(card, trick.winner) for trick in game for card in trick.cards if card[0] != "R"]
    chosen = sorted(rng.sample(fell, rng.randint(3, 9)), key=fell.index)
    tokens = rng.choice(
        ([], ["1", "2"], [">", ">>", ">>>"], [None] * (len(chosen) - 1) + ["omega"])
    )
    return [crew.Task(*task, *tokens[place : place + 1]) for place, task in enumerate(chosen)]


def sea_tasks(rng, deal, game):
    tasks = []
    for name in rng.sample(list(deep_sea.TASKS), 30):
        seat = rng.randrange(deal.seats)
        allowed = seat != deal.leader or name not in deep_sea.NOT_FOR_THE_CAPTAIN
        if allowed and deep_sea.task_met(name, game, seat, deal.leader):
            tasks.append(crew.Task(id=name, owner=seat))
    return tasks[:4]


def crowded_sea_tasks(rng, deal, game):
    tasks = []
    for name in rng.sample(list(deep_sea.TASKS), len(deep_sea.TASKS)):
        barred = deal.leader if name in deep_sea.NOT_FOR_THE_CAPTAIN else None
        seats = [seat for seat in range(deal.seats) if seat != barred]
        if able := [seat for seat in seats if deep_sea.task_met(name, game, seat, deal.leader)]:
            tasks.append(crew.Task(id=name, owner=rng.choice(able)))
    return tasks[: rng.choice((3, 6, 12, 40))]


def opened(rng, deal, tasks):
    """The most of these tasks that a draft could give their winners, with no owner stated."""
    while tasks:
        owners = tuple(task.owner for task in tasks)
        bare = [replace(task, owner=None, token=None) for task in tasks]
        if len(tasks) <= 5 and draftable(deal, bare, owners):
            return bare
        tasks = rng.sample(tasks, len(tasks) - 1)
    return []


def draftable(deal, tasks, owners):
    try:
        return owners in setups.owner_choices(replace(deal, tasks=tasks))
    except crew.DealError:  # the captain would have to take a task that bars the captain
        return False


def house_rules(rng, deal, game):
    won = [tricks_won(game, seat) for seat in range(deal.seats)]
    fewer, more = sorted(rng.sample(range(deal.seats), 2), key=won.__getitem__)
    led = tuple({"P1", "P5", "P9", "B3", "B7", "R2"}.difference(t.cards[0] for t in game)) or (
        "G1",
    )
    return (
        crew.HouseRule("tricks", seat=more, than=fewer, at_least=won[more] - won[fewer]),
        crew.HouseRule("leads", cards=led, at_most=sum(t.cards[0] in led for t in game)),
    )

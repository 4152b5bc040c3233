"""Whole games through `Game`, from the deal on, and the same with cards and choices forgotten."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import crew
from crew.model.referee.communication import showable
from support import setups
from support.forgetting import enumerated, forgotten

MOST_TASKS = 7  # a larger draft takes too long to list
PAGES = [
    {"game": page.game, "mission": page.number, "timed": timed}
    for game in ("planet-nine", "deep-sea")
    for page in crew.missions(game)
    for timed in {False, bool(page.clock)}
]


def opening(rng, page, players):
    """Before any choice. The crew may give the distress signal."""
    deal = crew.random_deal(players=players, seed=rng.randrange(10**9), **page)
    return crew.Game(replace(deal, distress=True))


def moves_to_the_end(rng, game, skill=0.9, talk=0.3):
    """Makes each move, and then yields it. A card keeps the win with a chance of `skill`."""
    while game.status == "open" and (move := _next_move(rng, game, skill, talk)):
        game.play(move)
        yield move


def deals_to_the_end(rng, game, skill=0.9):
    """The deal after each move. The cards of a signal, or of the draw, all move at once."""
    moved = 0
    for move in moves_to_the_end(rng, game, skill):
        moved += isinstance(move, crew.Passed | crew.Drawn)
        if moved % game.deal.seats == 0:
            yield game.to_deal()


def _next_move(rng, game, skill, talk):
    choices, cards = game.setup_moves(), game.legal_moves()
    predictions = [move for move in choices if isinstance(move, crew.Predicted)]
    if choices and (predictions or not cards or rng.random() < 0.5):
        kind = rng.choice(sorted({type(move).__name__ for move in predictions or choices}))
        return rng.choice([move for move in choices if type(move).__name__ == kind])
    if not cards:
        return None
    if rng.random() < talk:
        _talk(rng, game)
    if rng.random() < skill:
        cards = crew.moves(game).winning or cards
    return rng.choice(cards)


def _talk(rng, game):
    seat = rng.randrange(game.deal.seats)
    if marks := showable(game.position.hand(seat)):
        card = rng.choice(sorted(marks))
        with suppress(crew.IllegalPlay):
            game.communicate(seat, card, rng.choice((marks[card], marks[card], None)))


def half_remembered(rng, deal):
    """A few cards are forgotten, and some orders of tricks and choices that are past."""
    vague = forgotten(rng, deal, most=rng.randint(0, 3), piles=0.15, moves=0.15)
    if not deal.played:
        return vague
    most = len(deal.tasks) * (len(deal.tasks) <= MOST_TASKS)
    blank = rng.sample(range(len(deal.tasks)), min(most, rng.choice((0, 0, 1, 2))))
    tasks = [
        replace(task, owner=None if n in blank else task.owner, prediction=None)
        if n in blank or rng.random() < 0.5
        else task
        for n, task in enumerate(deal.tasks)
    ]
    return replace(vague, tasks=tasks, handover=False if blank else deal.handover)


def all_that_fit(deal):
    """By plain enumeration."""
    if not deal.played:
        return enumerated(deal)
    guesses = [
        range(deal.tricks + 1)
        if (task.id or "").startswith("predict") and task.prediction is None
        else [task.prediction]
        for task in deal.tasks
    ]
    fillings = [
        [replace(t, owner=o, prediction=p) for t, o, p in zip(deal.tasks, *choice, strict=True)]
        for choice in product(setups.owner_choices(deal), product(*guesses))
    ]
    return [replace(full, tasks=tasks) for full in enumerated(deal) for tasks in fillings]

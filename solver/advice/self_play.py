"""A whole game in which every seat follows the adviser."""

from dataclasses import replace

from crew.model.cards import DECK
from crew.model.deal import Deal
from crew.model.dealing import Dice, random_draws, random_setup
from crew.model.game import Game
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import next_picker, open_duties, passed_before, stated_owners
from crew.solver.advice.adviser import Adviser
from crew.solver.advice.playouts import NOTHING
from crew.solver.advice.talk import TERRAINS
from crew.solver.advice.trial import Work
from crew.solver.clock import Clock

# A survey plays thousands of games, and a few undecided deals seldom change a choice.
NODES = 12_000


def self_play(deal: Deal, samples: int, seed: int) -> Game:
    """From the set-up that `deal` leaves open, until the referee calls the game won or lost."""
    dice = Dice("self-play", seed, *deal.held)
    work, terrain = Work(samples, seed, Clock(None), most_nodes=NODES), dice.pick(TERRAINS)
    if deal.special.silent and not deal.roles:
        deal = replace(deal, roles=random_setup(deal, dice).roles)
    game = Game(_with_predictions(_shared_out(deal, work, terrain), work, terrain))
    while game.status == "open":
        if game.draw_open and game.position.taken:
            first = game.to_deal()
            game = Game(replace(first, draws=next(random_draws(first, None, first.played, dice))))
        for turn in range(0 if game.position.trick else deal.seats):
            adviser = Adviser(game.to_deal(), (game.seat + turn) % deal.seats, work, terrain)
            weighed = adviser.shows(odd=False)
            if weighed and (shown := adviser.communication(weighed[0].move)):
                game.communicate(shown.seat, shown.card, shown.mark)
        cards = game.legal_moves()
        if len(cards) > 1:
            cards = [DECK[Adviser(game.to_deal(), game.seat, work, terrain).cards()[0].move]]
        game.play(cards[0])
    return game


def _shared_out(deal: Deal, work: Work, terrain: int) -> Deal:
    owners, seat = stated_owners(deal), next_picker(deal) if open_duties(deal) else 0
    passed: set[int] = set()
    while open_duties(deal) and None in owners:
        adviser = Adviser(deal, seat, work, terrain)
        weighed = [] if seat in passed else adviser.picks(owners, passed_before(deal, owners, seat))
        if not weighed or weighed[0].move == NOTHING:
            passed.add(seat)
            assert len(passed) < deal.seats
        else:
            owners[weighed[0].move] = seat
            tasks = (replace(t, owner=o) for t, o in zip(deal.tasks, owners, strict=False))
            deal = replace(deal, tasks=tuple(tasks))
        seat = (seat + 1) % deal.seats
    roles = tuple(owner or 0 for owner in owners)
    return deal if deal.tasks else replace(deal, roles=roles)


def _with_predictions(deal: Deal, work: Work, terrain: int) -> Deal:
    for number, task in enumerate(deal.tasks):
        if lacks_prediction(task):
            tricks = Adviser(deal, task.owner or 0, work, terrain).predictions()[0].move
            tasks = list(deal.tasks)
            tasks[number] = replace(task, prediction=tricks)
            deal = replace(deal, tasks=tuple(tasks))
    return deal

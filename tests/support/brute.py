"""Tries every set-up and every line. Slow, plain, and independent of the model's logic.

The mission itself is in `planet_nine` or `deep_sea`, as a test on a finished game.
"""

from itertools import chain, product

from support import deep_sea, planet_nine, setups
from support.table import after, following, in_turn, judged, pass_round


def winnable(deal):
    return _can_win(deal, deal.played)


def winning_moves(deal):
    """The cards that may come next, after `played`, in some winning game."""
    return {card for card in chain(*deal.hands) if _can_win(deal, (*deal.played, card))}


def fewest_tricks(deal):
    """For a deal with nothing but tasks and tokens: its shortest win, or None."""
    tricks = range(1, min(map(len, deal.hands)) + 1)
    return next((count for count in tricks if _Search(deal, deal.played, count).wins()), None)


def next_tricks(deal, table, number, played=()):
    """Each legal trick `number` (from 0) that agrees with `played`, and each table it leaves."""
    seats = len(table.hands)
    forced = played[number * seats : (number + 1) * seats]
    drawing = setups.has_draw(deal) and number == 0
    if drawing:
        shown = [shown.card for shown in deal.communications if shown.trick == 1]
        pools = setups.drawable(table, shown)
        if deal.draws:
            pools = [[c for c in pool if c == deal.draws[s]] for s, pool in enumerate(pools)]
    leads, *others = in_turn(table)
    for lead in leads:
        options = [[lead], *(following(hand, lead) for hand in others)]
        for turn, card in enumerate(forced):
            options[turn] = [card] if card in options[turn] else []
        for cards in product(*options):
            trick = judged(table, cards)
            if drawing:
                for draws in product(*([c for c in pool if c not in cards] for pool in pools)):
                    yield trick, pass_round(after(table, trick), draws, 1)
            else:
                yield trick, after(table, trick)


def endings(deal, table, game=(), played=()):
    """Every game that goes on from `game`, which left `table`, to the last trick."""
    if len(game) == min(map(len, deal.hands)):
        yield game
        return
    for trick, rest in next_tricks(deal, table, len(game), played):
        yield from endings(deal, rest, (*game, trick), played)


def _can_win(deal, played):
    if deal.game != "deep-sea":
        return _Search(deal, played).wins()
    owners, tables = setups.owner_choices(deal), setups.starting_tables(deal)
    games = (game for table in tables for game in endings(deal, table, (), played))
    return any(deep_sea.accomplished(deal, game, owners) for game in games)


class _Search:
    """Planet Nine reads few of the cards, so games that look alike to it are tried once."""

    def __init__(self, deal, played, tricks=None):
        self.deal, self.played = deal, played
        self.tricks = tricks or min(map(len, deal.hands))
        self.task_on = {task.card: number for number, task in enumerate(deal.tasks)}
        self.watched = planet_nine.watched_cards(deal)
        self.layouts, self.roles = setups.token_choices(deal), setups.role_choices(deal)
        self.leads = any(rule.count == "leads" for rule in deal.objectives)
        self.seen = set()

    def wins(self):
        owners = setups.owner_choices(self.deal)
        for table in setups.starting_tables(self.deal):
            if self.deal.mission == 46:
                self.roles = [planet_nine.collector(self.deal, table)]
            if self._wins(table, (), (tuple(self.roles),), owners):
                return True
        return False

    def _wins(self, table, game, story, owners):
        """`owners` lists the allocations under which no task card has gone astray so far."""
        if (table, story) in self.seen:
            return False
        self.seen.add((table, story))
        if len(game) == self.tricks:
            choices = product(owners, self.layouts, self.roles)
            return any(planet_nine.accomplished(self.deal, game, *choice) for choice in choices)
        for trick, rest in next_tricks(self.deal, table, len(game), self.played):
            fitting, notable = owners, self.watched.intersection(trick.cards)
            for card in notable:
                if card in self.task_on:
                    fitting = [o for o in fitting if o[self.task_on[card]] == trick.winner]
            longer = (*game, trick)
            if fitting and not planet_nine.hopeless(self.deal, longer):
                best, led = trick.best in notable and trick.best, self.leads and trick.cards[0]
                told = (*story, (trick.winner, notable, best, led))
                if self._wins(rest, longer, told, fitting):
                    return True
        return False

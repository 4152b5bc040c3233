"""Why a goal is lost, in the table's words."""

from crew.model.cards import ALL_CARDS, cards_in
from crew.model.missions.objectives import (
    Between,
    Captured,
    Compare,
    Goal,
    Objective,
    Order,
    Place,
    Tricks,
)
from crew.model.referee.standing import Scoresheet
from crew.model.setup import Setup
from crew.model.words import demand_words, listing


def loss_reason(sheet: Scoresheet, setup: Setup, goal: Goal, broken: Objective) -> str:
    deal = sheet.position.deal
    demand = demand_words(deal, goal.demand, setup)
    if not sheet.latest:
        return f"{demand}, which this deal does not allow"
    return f"{demand}, but {_event(sheet, broken)}"


def _event(sheet: Scoresheet, broken: Objective) -> str:
    trick = sheet.position.tricks[-1]
    winner = sheet.position.deal.name(trick.winner)
    if isinstance(broken, Order):
        early = listing(cards_in(broken.then & sheet.latest))
        if waiting := broken.first & sheet.unplayed:
            return f"{early} fell before {listing(cards_in(waiting))}"
        return f"{early} fell in one trick with {listing(cards_in(broken.first & sheet.latest))}"
    if isinstance(broken, Place):
        fallen = (broken.among & ~sheet.unplayed).bit_count()
        if broken.card & sheet.unplayed:
            return f"it is still open with {fallen} done"
        return f"it fell with only {fallen - 1} other done"
    if isinstance(broken, Between) and isinstance(broken.what, Captured):
        cards = broken.what.cards
        short = not sheet.left and sheet.tally(broken.what)[0] < broken.low
        lost_now = trick.winner != broken.what.seat and cards & sheet.latest
        if short and not lost_now and cards & sheet.unplayed:
            return f"{listing(cards_in(cards & sheet.unplayed))} is left over"
        if cards & sheet.latest:
            return f"{winner} won {listing(cards_in(cards & sheet.latest))}"
    what = broken.what if isinstance(broken, Between) else broken.more
    if isinstance(what, Tricks) and what.led != ALL_CARDS:
        return f"{sheet.position.deal.name(trick.leader)} led {trick.cards[0]}"
    if isinstance(broken, Compare) and (broken.always or not sheet.left):
        return f"the count stands at {sheet.tally(what)[0]} to {sheet.tally(broken.less)[0]}"
    took = f"{winner} won {' '.join(trick.cards)} with {trick.winning_card}"
    return took if sheet.left else f"{took}, the last trick"

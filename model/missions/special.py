"""The special rules of the logbook, and house rules, as objectives."""

from __future__ import annotations

from itertools import pairwise, permutations
from typing import TYPE_CHECKING

from crew.model.cards import ALL_CARDS, BIT, RANK, ROCKETS, SUIT, CardSet, card_set, indices
from crew.model.missions.objectives import (
    ANY_SEAT,
    ANY_TRICK,
    NO_LIMIT,
    Between,
    Captured,
    Compare,
    Objective,
    Order,
    Tricks,
    to_the_end,
    trick_set,
    wins_all,
    wins_none,
)
from crew.model.setup import OMEGA, HouseRule

if TYPE_CHECKING:
    from crew.model.deal import Deal


def collector(deal: Deal) -> int:
    """Mission 46: the seat left of the one that was dealt P9."""
    return (deal.holder("P9") + 1) % deal.seats


def role_objectives(deal: Deal, role: int, seat: int) -> tuple[Objective, ...]:
    """What the mission asks of `seat` if it is chosen for role number `role`."""
    first, last = 1, 1 << deal.tricks - 1
    no_rocket = Between(Tricks(1 << seat, winning=ROCKETS), high=0)
    match deal.brief.special:
        case "no-tricks":
            return (wins_none(seat),)
        case "exactly-one-trick":
            return Between(Tricks(1 << seat), 1, 1), no_rocket
        case "first-and-last-only":
            ends = first | last
            return wins_all(seat, ends), wins_none(seat, ANY_TRICK & ~ends), no_rocket
        case "first-four-middle-last":
            opening = trick_set((1, 2, 3, 4), deal.tricks)
            middle = 0 if "share-middle-tricks" in deal.rules else (last - 1) & ~opening
            own, others = (last, opening) if role else (opening, last)
            return wins_all(seat, own), wins_none(seat, middle | others)
    return ()


def _balanced(deal: Deal) -> list[Objective]:
    """Counts stay within one exactly if nobody wins twice in a round of one trick a seat."""
    objectives = [to_the_end(deal.tricks)]
    for start in range(0, deal.tricks, deal.seats):
        size = min(deal.seats, deal.tricks - start)
        among, whole = ((1 << size) - 1) << start, int(size == deal.seats)
        objectives += [Between(Tricks(1 << seat, among), whole, 1) for seat in range(deal.seats)]
    return objectives


def _crew_objectives(deal: Deal) -> list[Objective]:
    """What the special rule asks, apart from the roles."""
    last = 1 << deal.tricks - 1
    match deal.brief.special:
        case "colour-one-wins":
            return [Between(Tricks(winning=RANK[1]), 1)]
        case "two-colour-ones-win":
            return [Between(Tricks(winning=RANK[1]), 2)]
        case "no-nine-wins":
            early = deal.tasks and "stop-at-tasks" in deal.rules
            until = card_set(task.card for task in deal.tasks) if early else ALL_CARDS
            return [Between(Tricks(winning=RANK[9], until=until), high=0)]
        case "each-rocket-wins" | "rockets-win-in-order" as special:
            rockets = [1 << index for index in indices(deal.deck & ROCKETS)]
            objectives: list[Objective] = [Between(Tricks(winning=r), 1) for r in rockets]
            if special == "rockets-win-in-order":
                objectives += [Order(low, high, strict=True) for low, high in pairwise(rockets)]
            return objectives
        case "balanced-tricks":
            return _balanced(deal)
        case "balanced-commander-first-last":
            return [*_balanced(deal), wins_all(deal.commander, 1 | last)]
        case "collect-all-pink":
            pink, seat = deal.deck & SUIT["P"], collector(deal)
            if "pink-left-over-wins" in deal.rules:
                return [Between(Captured(s, pink), high=0) for s in range(deal.seats) if s != seat]
            return [Between(Captured(seat, pink), pink.bit_count())]
        case "omega-in-last-trick":
            omega = next(BIT[task.card] for task in deal.tasks if task.token == OMEGA)
            return [Between(Tricks(among=last, contains=(omega,)), 1)]
        case "balanced-nines" | "balanced-ones" as special:
            cards = deal.deck & RANK[9 if special == "balanced-nines" else 1]
            pairs = permutations([Captured(seat, cards) for seat in range(deal.seats)], 2)
            return [Compare(one, other, -1, always=True) for one, other in pairs]
        case "no-pink-or-submarine-leads":
            return [Between(Tricks(led=SUIT["P"] | ROCKETS), high=0)]
        case "yellow-5-last":
            return [Between(Tricks(among=last, closing=BIT["Y5"]), 1)]
    return []


def crew_ways(deal: Deal) -> list[tuple[Objective, ...]]:
    """The special rule is met when all the objectives of any one way are."""
    if deal.brief.special != "first-winner-stays-ahead":
        objectives = _crew_objectives(deal)
        return [tuple(objectives)] if objectives else []
    counts = [Tricks(1 << seat) for seat in range(deal.seats)]
    return [
        (
            wins_all(seat, 1),
            *(Compare(own, other, 1, always=True) for other in counts if other != own),
        )
        for seat, own in enumerate(counts)
    ]


def house_objective(rule: HouseRule, tricks: int, deck: CardSet) -> Objective:
    low = min(rule.at_least, NO_LIMIT)
    high = NO_LIMIT if rule.at_most is None else min(rule.at_most, NO_LIMIT)
    cards = card_set(rule.cards) or ALL_CARDS
    if rule.count == "cards":
        assert rule.seat is not None
        return Between(Captured(rule.seat, cards & deck), low, high)
    winners = ANY_SEAT if rule.seat is None else 1 << rule.seat
    among = trick_set(rule.tricks, tricks) if rule.tricks else ANY_TRICK
    return Between(Tricks(winners, among, winning=cards), low, high)

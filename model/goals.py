"""What a deal asks, as goals. The referee and every engine work from these."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache

from crew.model.cards import ALL_CARDS, BIT, Card, card_set, indices
from crew.model.deal import Deal
from crew.model.missions.objectives import (
    ANY_SEAT,
    ANY_TRICK,
    NO_LIMIT,
    NOBODY,
    SPECIAL,
    Between,
    Captured,
    Compare,
    Count,
    Demand,
    Goal,
    Objective,
    Table,
    Tricks,
    Way,
    Ways,
    plain_goal,
    trick_set,
)
from crew.model.missions.special_rules import crew_ways, role_objectives
from crew.model.missions.task_cards import bars_captain, cards_by_id, task_ways
from crew.model.missions.tokens import Tokens, token_goals
from crew.model.setup import HouseRule, Setup, Task


def demands_of(deal: Deal) -> list[Demand]:
    """Everything that could be waived, in the order in which a player would list it."""
    found = [Demand("task", number) for number in range(len(deal.tasks))]
    found += [Demand("token", number) for number, task in enumerate(deal.tasks) if task.token]
    if _special_ways(deal) or (deal.special.roles and not deal.tasks):
        found.append(SPECIAL)
    return found + [Demand("objective", number) for number in range(len(deal.objectives))]


def goals_of(deal: Deal, setup: Setup, waived: Collection[Demand] = ()) -> list[Goal]:
    """All that the crew must meet once the set-up is fixed."""
    seats = [task.owner or 0 for task in setup.tasks] or setup.roles
    tokens = tuple([task.token for task in setup.tasks])
    goals = [*duties(deal, setup.tasks, [1 << seat for seat in seats]), *crew_goals(deal)]
    if waived:
        goals = [goal for goal in goals if goal.demand not in waived]
    return [*goals, *order_goals(deal, tokens, waived)]


def duties(deal: Deal, tasks: Sequence[Task], owners: Sequence[int]) -> list[Goal]:
    """The goals with an owner: the tasks, or else the roles. Each has a set of `owners`."""
    if not tasks:
        return [_role_duty(deal, role, seats) for role, seats in enumerate(owners)]
    if deal.edition.task_cards:
        table = deal.table
        # A task that the captain may take does not depend on who that is, so more deals share it.
        anywhere = Table(table.seats, table.tricks, NOBODY, table.deck)
        return [
            _card_duty(i, t.id, t.prediction, owners[i], table if bars_captain(t) else anywhere)
            for i, t in enumerate(tasks)
        ]
    return [_capture_duty(i, task.card, owners[i]) for i, task in enumerate(tasks)]


@cache
def _capture_duty(number: int, card: Card, seats: int) -> Goal:
    ways = [_capture_way(card, seat) for seat in indices(seats)]
    return Goal(tuple(ways), Demand("task", number))


@cache
def _capture_way(card: Card, seat: int) -> Way:
    return Way(seat, (Between(Captured(seat, BIT[card]), 1),))


def _card_duty(number: int, name: str, prediction: int | None, seats: int, table: Table) -> Goal:
    return Goal(_card_ways(name, seats, table, prediction), Demand("task", number))


@lru_cache(maxsize=4096)
def _card_ways(name: str, seats: int, table: Table, prediction: int | None) -> tuple[Way, ...]:
    if seats.bit_count() != 1:
        return sum((_card_ways(name, 1 << s, table, prediction) for s in indices(seats)), ())
    card, seat = cards_by_id()[name], seats.bit_length() - 1
    return tuple([Way(seat, way) for way in task_ways(card, seat, table, prediction)])


def _role_duty(deal: Deal, role: int, seats: int) -> Goal:
    rule, table = deal.special, deal.table
    ways = (Way(s, role_objectives(rule, table, deal.rules, role, s)) for s in indices(seats))
    return Goal(tuple(ways), SPECIAL)


def crew_goals(deal: Deal) -> list[Goal]:
    """The goals that nobody owns: the house rules and the special rule."""
    goals = [
        plain_goal(Demand("objective", number), *_house_objectives(rule, deal.table))
        for number, rule in enumerate(deal.objectives)
    ]
    if ways := _special_ways(deal):
        goals.append(Goal(tuple(Way(NOBODY, way) for way in ways), SPECIAL))
    return goals


def _special_ways(deal: Deal) -> Ways:
    if not deal.special:
        return []
    return crew_ways(deal.special, deal.table, deal.rules, deal.tasks, deal.collector)


def _house_objectives(rule: HouseRule, table: Table) -> list[Objective]:
    low = min(rule.at_least, NO_LIMIT)
    high = NO_LIMIT if rule.at_most is None else min(rule.at_most, NO_LIMIT)
    own = _house_count(rule, rule.seat, table)
    if rule.than is None:
        return [Between(own, low, high)]
    other = _house_count(rule, rule.than, table)
    return [Compare(own, other, low), *[Compare(other, own, -high)] * (high < NO_LIMIT)]


def _house_count(rule: HouseRule, seat: int | None, table: Table) -> Count:
    cards = card_set(rule.cards) or ALL_CARDS
    if rule.count == "cards":
        assert seat is not None
        return Captured(seat, cards & table.deck)
    seats = ANY_SEAT if seat is None else 1 << seat
    among = trick_set(rule.tricks, table.tricks) if rule.tricks else ANY_TRICK
    if rule.count == "leads":
        return Tricks(among=among, leaders=seats, led=cards)
    return Tricks(seats, among, winning=cards)


def order_goals(deal: Deal, tokens: Tokens, waived: Collection[Demand] = ()) -> tuple[Goal, ...]:
    """What the tokens ask when they lie as `tokens`, less the `waived` demands."""
    if not any(tokens):
        return ()
    cards = tuple([BIT[task.card] for task in deal.tasks])
    kept = sum(cards) - sum([cards[demand.number] for demand in waived if demand.kind == "task"])
    # A token keeps its name when mission 23 or 40 moves it: that of the task it started on.
    dropped = [deal.tasks[demand.number].token for demand in waived if demand.kind == "token"]
    return token_goals(cards, tokens, deal.rules, kept, tuple(dropped))

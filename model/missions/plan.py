"""A deal compiled for the engines: goals to meet and choices to make, with no mission numbers."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from crew.model.cards import BIT, Card, CardSet, indices
from crew.model.missions.allocation import Share, splits
from crew.model.missions.objectives import (
    NOBODY,
    SPECIAL,
    Between,
    Captured,
    Demand,
    Goal,
    Way,
    plain_goal,
)
from crew.model.missions.special import crew_ways, house_objective, role_objectives
from crew.model.missions.task_cards import Table, cards_by_id, task_ways
from crew.model.missions.tokens import Tokens, token_goals, token_layouts
from crew.model.setup import Handover, Setup, Task

if TYPE_CHECKING:
    from crew.model.deal import Deal


class Option(NamedTuple):
    """One family of set-ups. The kernel reads the first three fields by position."""

    owners: tuple[int, ...]  # for each duty, the seats that may take it
    shares: tuple[Share, ...]  # how many duties each seat may end with; empty: any
    goals: tuple[Goal, ...]  # what this layout of the tokens asks
    tokens: Tokens
    handover: Handover | None


class Plan(NamedTuple):
    """The mission is won by meeting every duty and goal under any one option."""

    deal: Deal
    duties: tuple[Goal, ...]  # goals with an owner: the tasks, or else the roles
    goals: tuple[Goal, ...]
    options: tuple[Option, ...]


@cache
def _task_duty(number: int, card: Card, seats: int) -> Goal:
    ways = (Way(seat, (Between(Captured(seat, BIT[card]), 1),)) for seat in indices(seats))
    return Goal(tuple(ways), Demand("task", number))


@lru_cache(maxsize=4096)
def _card_ways(name: str, seat: int, table: Table, prediction: int | None) -> list[Way]:
    return [Way(seat, way) for way in task_ways(cards_by_id()[name], seat, table, prediction)]


def _duties(deal: Deal, tasks: Sequence[Task], owners: Sequence[int]) -> list[Goal]:
    if deal.game == "deep-sea":
        table = Table(deal.seats, deal.tricks, deal.commander, deal.deck)
        return [
            Goal(
                tuple(
                    w for s in indices(owners[i]) for w in _card_ways(t.id, s, table, t.prediction)
                ),
                Demand("task", i),
            )
            for i, t in enumerate(tasks)
        ]
    if tasks:
        return [_task_duty(i, task.card, owners[i]) for i, task in enumerate(tasks)]
    return [
        Goal(tuple(Way(s, role_objectives(deal, role, s)) for s in indices(seats)), SPECIAL)
        for role, seats in enumerate(owners)
    ]


def _crew_goals(deal: Deal) -> list[Goal]:
    goals = [
        plain_goal(Demand("objective", number), house_objective(rule, deal.tricks, deal.deck))
        for number, rule in enumerate(deal.objectives)
    ]
    if deal.brief.special and (ways := crew_ways(deal)):
        goals.append(Goal(tuple(Way(NOBODY, way) for way in ways), SPECIAL))
    return goals


def _token_goals(deal: Deal, tokens: Tokens, waived: Collection[Demand] = ()) -> tuple[Goal, ...]:
    if not any(tokens):
        return ()
    cards: list[CardSet] = [BIT[task.card] for task in deal.tasks]
    kept = sum(cards) - sum(cards[demand.number] for demand in waived if demand.kind == "task")
    # A token keeps its name when mission 23 or 40 moves it: that of the task it started on.
    dropped = [deal.tasks[demand.number].token for demand in waived if demand.kind == "token"]
    return tuple(token_goals(cards, tokens, deal.rules, kept, dropped))


def layouts(deal: Deal) -> list[Tokens]:
    """How the tokens may lie. They change before the draft, so only while no owner is stated."""
    tokens = tuple([task.token for task in deal.tasks])
    if deal.brief.special and all(task.owner is None for task in deal.tasks):
        return token_layouts(tokens, deal.brief.special)
    return [tokens]


def make_plan(deal: Deal, waived: Collection[Demand] = ()) -> Plan:
    """Compile `deal`, less the `waived` demands. A waived task still needs an owner."""
    families = splits(deal)
    owners = families[0].owners
    for family in families[1:]:
        owners = tuple(a | b for a, b in zip(owners, family.owners, strict=True))
    duties, goals = _duties(deal, deal.tasks, owners), _crew_goals(deal)
    if waived:
        goals = [goal for goal in goals if goal.demand not in waived]
        duties = [
            Goal(tuple(dict.fromkeys(Way(way.seat, ()) for way in duty.ways)), duty.demand)
            if duty.demand in waived
            else duty
            for duty in duties
        ]
    orders = [(tokens, _token_goals(deal, tokens, waived)) for tokens in layouts(deal)]
    options = [
        Option(family.owners, family.shares, order, tokens, family.handover)
        for family in families
        for tokens, order in orders
    ]
    return Plan(deal, tuple(duties), tuple(goals), tuple(options))


def goals_of(deal: Deal, setup: Setup, waived: Collection[Demand] = ()) -> list[Goal]:
    """All that the crew must meet once the set-up is fixed."""
    seats = [task.owner or 0 for task in setup.tasks] or setup.roles
    tokens = tuple([task.token for task in setup.tasks])
    goals = [*_duties(deal, setup.tasks, [1 << seat for seat in seats]), *_crew_goals(deal)]
    if waived:
        goals = [goal for goal in goals if goal.demand not in waived]
    return [*goals, *_token_goals(deal, tokens, waived)]


def demands_of(deal: Deal) -> list[Demand]:
    """Everything that could be waived, in the order in which a player would list it."""
    found = [Demand("task", number) for number in range(len(deal.tasks))]
    found += [Demand("token", number) for number, task in enumerate(deal.tasks) if task.token]
    if crew_ways(deal) or (deal.brief.roles and not deal.tasks):
        found.append(SPECIAL)
    return found + [Demand("objective", number) for number in range(len(deal.objectives))]

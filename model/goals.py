"""What a deal asks, as goals. The referee and every engine work from these."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product

from crew.model.cards import ALL_CARDS, BIT, Card, CardSet, card_set, indices
from crew.model.deal import Deal
from crew.model.missions.allocation import any_split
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
    Table,
    Tricks,
    Way,
    plain_goal,
    to_the_end,
    trick_set,
)
from crew.model.missions.special_rules import crew_ways, role_objectives, task_cards_named
from crew.model.missions.task_cards import bars_captain, cards_by_id, task_ways
from crew.model.missions.tokens import Tokens, token_goals
from crew.model.setup import HouseRule, Player, Setup, Signal, Task


def demands_of(deal: Deal) -> list[Demand]:
    """Everything that could be waived, in the order in which a player would list it."""
    found = [Demand("task", number) for number in range(len(deal.tasks))]
    found += [Demand("token", number) for number, task in enumerate(deal.tasks) if task.token]
    if _special_goal(deal, None) or (deal.special.roles and not deal.tasks):
        found.append(SPECIAL)
    return found + [Demand("objective", number) for number in range(len(deal.objectives))]


def goals_of(deal: Deal, setup: Setup, waived: Collection[Demand] = ()) -> list[Goal]:
    """All that the crew must meet once the set-up is past.

    A task that lacks its owner or its prediction is met if it is for any. It also keeps play
    going, since it may not be for the true one.
    """
    tasks = setup.tasks
    owners = possible_owners(deal, tasks) or [1 << seat for seat in setup.roles]
    goals = duties(deal, tasks, owners) + crew_goals(deal, setup.distress)
    for number, task in enumerate(tasks):
        if task.owner is None:
            goals.append(plain_goal(Demand("task", number), to_the_end(deal.tricks)))
    if waived:
        goals = [goal for goal in goals if goal.demand not in waived]
    return [*goals, *order_goals(deal, tuple([task.token for task in tasks]), waived)]


def possible_owners(deal: Deal, tasks: Sequence[Task]) -> list[int]:
    """For each of `tasks`, its owner, or else the seats to which the deal may give it."""
    return [
        any_split(deal.splits)[number] if task.owner is None else 1 << task.owner
        for number, task in enumerate(tasks)
    ]


def duties(deal: Deal, tasks: Sequence[Task], owners: Sequence[int]) -> list[Goal]:
    """The goals with an owner: the tasks, or else the roles. Each has a set of `owners`."""
    if not tasks:
        return [
            _role_duty(deal.special.name, deal.table, deal.rules, role, seats)
            for role, seats in enumerate(owners)
        ]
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


@lru_cache(maxsize=8192)
def _card_duty(number: int, name: str, prediction: int | None, seats: int, table: Table) -> Goal:
    return Goal(_card_ways(name, seats, table, prediction), Demand("task", number))


@lru_cache(maxsize=4096)
def _card_ways(name: str, seats: int, table: Table, prediction: int | None) -> tuple[Way, ...]:
    if seats.bit_count() != 1:
        return sum((_card_ways(name, 1 << s, table, prediction) for s in indices(seats)), ())
    card, seat = cards_by_id()[name], seats.bit_length() - 1
    return tuple([Way(seat, way) for way in task_ways(card, seat, table, prediction)])


@lru_cache(maxsize=1024)
def _role_duty(rule: str, table: Table, readings: tuple[str, ...], role: int, seats: int) -> Goal:
    ways = (Way(s, role_objectives(rule, table, readings, role, s)) for s in indices(seats))
    return Goal(tuple(ways), SPECIAL)


def crew_goals(deal: Deal, signal: Signal | None) -> list[Goal]:
    """The goals that nobody owns: the house rules and the special rule."""
    goals = []
    for number, rule in enumerate(deal.objectives):
        cases = (_house_way(case, deal.table) for case in house_cases(rule, deal.seats))
        goals.append(Goal(tuple(cases), Demand("objective", number)))
    if special := _special_goal(deal, signal):
        goals.append(special)
    return goals


def _special_goal(deal: Deal, signal: Signal | None) -> Goal | None:
    if not (rule := deal.special.name):
        return None
    cards = task_cards_named(rule, deal.rules, deal.tasks)
    return _rule_goal(rule, deal.table, deal.rules, cards, deal.collector(signal))


@lru_cache(maxsize=1024)
def _rule_goal(
    rule: str, table: Table, readings: tuple[str, ...], cards: CardSet, collector: int
) -> Goal | None:
    ways = crew_ways(rule, table, readings, cards, collector)
    return Goal(tuple(Way(NOBODY, way) for way in ways), SPECIAL) if ways else None


def house_cases(rule: HouseRule, seats: int) -> list[HouseRule]:
    """The rule for each player that "somebody" may be."""

    def players(player: Player | None) -> Sequence[int | None]:
        return range(seats) if isinstance(player, str) else [player]

    pairs = product(players(rule.seat), players(rule.than))
    return [replace(rule, seat=s, than=r) for s, r in pairs if r is None or r != s]


def _house_way(rule: HouseRule, table: Table) -> Way:
    low = min(rule.at_least, NO_LIMIT)
    high = NO_LIMIT if rule.at_most is None else min(rule.at_most, NO_LIMIT)
    own = _house_count(rule, rule.seat, table)
    if rule.than is None:
        return Way(NOBODY, (Between(own, low, high),))
    other = _house_count(rule, rule.than, table)
    within = [Compare(other, own, -high)] * (high < NO_LIMIT)
    return Way(NOBODY, (Compare(own, other, low), *within))


def _house_count(rule: HouseRule, seat: Player | None, table: Table) -> Count:
    assert not isinstance(seat, str)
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
    if not waived:
        return token_goals(cards, tokens, deal.rules, sum(cards), ())
    kept = sum(cards) - sum([cards[demand.number] for demand in waived if demand.kind == "task"])
    # A token keeps its name when mission 23 or 40 moves it: that of the task it started on.
    dropped = [deal.tasks[demand.number].token for demand in waived if demand.kind == "token"]
    return token_goals(cards, tokens, deal.rules, kept, tuple(dropped))

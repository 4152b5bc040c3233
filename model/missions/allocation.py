"""Who may own what: the draft, the commander's two methods, the hand-over and the roles."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, permutations
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from crew.model.missions.logbooks import Allocation
from crew.model.missions.task_cards import cards_by_id
from crew.model.setup import Handover

if TYPE_CHECKING:
    from crew.model.deal import Deal

Share: TypeAlias = tuple[int, ...]  # how many tasks each seat ends with


class Split(NamedTuple):
    """A family of allocations: duty i goes to a seat in `owners[i]`, with one of `shares`."""

    owners: tuple[int, ...]
    shares: tuple[Share, ...] = ()  # empty: any
    handover: Handover | None = None


@cache
def shares_of(allocation: Allocation, tasks: int, seats: int, commander: int) -> tuple[Share, ...]:
    table = range(seats)
    each, extra = divmod(tasks, seats)
    match allocation:
        case "draft":
            return (tuple(each + ((seat - commander) % seats < extra) for seat in table),)
        case "decision":
            return tuple(tuple(tasks * (s == t) for s in table) for t in table if t != commander)
        case "distribution":
            return tuple(
                tuple(each + (s in lucky) for s in table) for lucky in combinations(table, extra)
            )
        case "draft-with-passing" | "hardest-first":
            # With fewer tasks than seats, passing lets any seats be the ones that take one.
            return shares_of("draft" if each else "distribution", tasks, seats, commander)
        case "without-captain":
            others = shares_of("draft-with-passing", tasks, seats - 1, commander % (seats - 1))
            return tuple((*share[:commander], 0, *share[commander:]) for share in others)
        case "one-seat":
            return tuple(tuple(tasks * (s == t) for s in table) for t in table)
        case "two-seats":
            return tuple(
                tuple(some * (s == a) + (tasks - some) * (s == b) for s in table)
                for a, b in combinations(table, 2)
                for some in range(1, tasks)
            )
        case "free":
            return ()


def _moved(shares: Iterable[Share], giver: int, taker: int) -> tuple[Share, ...]:
    return tuple(
        tuple(count - (seat == giver) + (seat == taker) for seat, count in enumerate(share))
        for share in shares
        if share[giver]
    )


@cache
def _after_handover(shares: tuple[Share, ...]) -> tuple[Share, ...]:
    """The shares that only a hand-over reaches."""
    moves = permutations(range(len(shares[0])), 2)
    return tuple(sorted({s for move in moves for s in _moved(shares, *move)} - set(shares)))


def _base_shares(deal: Deal) -> tuple[Share, ...]:
    return shares_of(deal.brief.allocation, len(deal.tasks), deal.seats, deal.commander)


def _fitting(shares: Iterable[Share], owners: Sequence[int]) -> tuple[Share, ...]:
    """The shares that give each seat the duties that only it can take, and no more than it can."""
    return tuple(
        share
        for share in shares
        if all(
            owners.count(1 << seat) <= count <= sum(seats >> seat & 1 for seats in owners)
            for seat, count in enumerate(share)
        )
    )


def _role_split(deal: Deal) -> Split:
    anybody = (1 << deal.seats) - 1
    if deal.roles:
        return Split(tuple(1 << seat for seat in deal.roles))
    if deal.brief.roles == 1:
        return Split((anybody & ~(1 << deal.commander),))
    return Split((anybody, anybody), shares_of("distribution", 2, deal.seats, 0))


def _handovers(deal: Deal, drafted: Split) -> Iterable[Split]:
    for task, owners in enumerate(drafted.owners):
        for giver, taker in permutations(range(deal.seats), 2):
            if owners >> giver & 1:
                final = (*drafted.owners[:task], 1 << taker, *drafted.owners[task + 1 :])
                shares = _fitting(_moved(drafted.shares, giver, taker), final)
                if shares or not drafted.shares:
                    yield Split(final, shares, Handover(task, giver))


def _deep_sea_splits(deal: Deal, stated: Sequence[int]) -> list[Split]:
    captain = 1 << deal.commander
    cards = [cards_by_id()[task.id] for task in deal.tasks]
    owners = tuple(s & ~captain if c.not_captain else s for s, c in zip(stated, cards, strict=True))
    if deal.brief.allocation == "free":
        return [Split(owners)]
    families = [owners]
    takeable = {
        i: card.difficulty[deal.seats] for i, card in enumerate(cards) if not card.not_captain
    }
    if deal.brief.allocation == "hardest-first" and takeable:
        families = [
            (*owners[:task], captain, *owners[task + 1 :])
            for task, difficulty in takeable.items()
            if difficulty == max(takeable.values()) and owners[task] & captain
        ]
    fitted = (Split(family, _fitting(_base_shares(deal), family)) for family in families)
    return [split for split in fitted if split.shares]


def splits(deal: Deal) -> list[Split]:
    """Every allocation that agrees with the deal, plainest first; empty if there is none.

    The duties are the tasks, or the roles in a mission without tasks.
    """
    if deal.brief.roles and not deal.tasks:
        return [_role_split(deal)]
    anybody = (1 << deal.seats) - 1
    owners = tuple([anybody if task.owner is None else 1 << task.owner for task in deal.tasks])
    if anybody not in owners:
        drafted = Split(owners)
        return [drafted, *_handovers(deal, drafted)] if deal.handover else [drafted]

    if deal.game == "deep-sea":
        return _deep_sea_splits(deal, owners)
    base = _base_shares(deal)
    drafted = Split(owners, _fitting(base, owners))
    found = [drafted] if drafted.shares else []
    if deal.handover and any(seats != anybody for seats in owners):
        return [*found, *_handovers(deal, drafted)] if found else []
    if deal.handover or (deal.seats == 5 and deal.brief.handover):
        shares = _fitting(_after_handover(base), owners)
        if shares:
            found.append(Split(owners, shares))
    return found


def implied_handover(deal: Deal, owners: Sequence[int]) -> Handover | None:
    """The hand-over behind these final owners, if the allocation alone cannot reach them."""
    if deal.game == "deep-sea" or all(task.owner is not None for task in deal.tasks):
        return None
    share, base = tuple(map(owners.count, range(deal.seats))), _base_shares(deal)
    if share in base:
        return None
    # A task that the input left open is the more natural one to have changed hands.
    for task in sorted(range(len(owners)), key=lambda i: deal.tasks[i].owner is not None):
        for giver in range(deal.seats):
            if _moved([share], owners[task], giver)[0] in base:
                return Handover(task, giver)
    return None

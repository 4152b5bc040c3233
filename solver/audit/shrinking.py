"""Makes a deal smaller for as long as it still shows something."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import permutations, product
from math import prod
from typing import Any, TypeAlias, TypeVar

from crew.model.cards import Card
from crew.model.check import check
from crew.model.deal import Deal
from crew.model.dealing import Dice
from crew.model.errors import DealError
from crew.model.missions.task_cards import lacks_prediction
from crew.model.setup import Signal
from crew.solver.clock import Clock

T = TypeVar("T")
Change: TypeAlias = dict[str, Any]  # fields of a deal, with their new values

MOST_CUTS = 256  # ways to take a card from every hand; a full deal has 10,000 or more


def shrink(deal: Deal, shows: Callable[[Deal], bool], clock: Clock) -> Deal:
    """A deal that `shows`, and of which no one step that was tried does. The clock may end it."""
    while True:
        for change in _changes(deal):
            if not clock.left:
                return deal
            with suppress(DealError):  # many steps make no deal, or an illegal game
                if shows(smaller := replace(deal, **change)):
                    deal = smaller
                    break
        else:
            return deal


def _changes(deal: Deal) -> Iterator[Change]:
    """Each step removes something or settles a choice, so shrinking ends."""
    yield from _fewer_rules(deal)
    yield from _fewer_cards(deal)
    yield from _fewer_choices(deal)


def _each_left_out(items: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    return (items[:index] + items[index + 1 :] for index in range(len(items)))


def _fewer_rules(deal: Deal) -> Iterator[Change]:
    for field in ("communications", "played", "draws", "covers", "names"):
        if getattr(deal, field):
            yield {field: {} if field == "covers" else ()}
    for field in ("distress", "handover"):
        if getattr(deal, field):
            yield {field: False}
    if deal.played:
        yield {"played": deal.played[:-1]}
    if deal.mission:
        yield {"mission": None, "roles": (), "draws": (), "tokens": None, "timed": False}
    # A mission that names its tasks would only put them back.
    for field in ("tasks", "objectives", "rules")[bool(deal.logbook_page.task_ids) :]:
        yield from ({field: rest} for rest in _each_left_out(getattr(deal, field)))
    # A mission would only put its tokens back.
    for index, task in enumerate(() if deal.mission else deal.tasks):
        if task.token:
            yield _with_task(deal, index, token=None)


def _with_task(deal: Deal, index: int, **fields: Any) -> Change:
    tasks = list(deal.tasks)
    tasks[index] = replace(tasks[index], **fields)
    return {"tasks": tuple(tasks)}


def _without(deal: Deal, cards: Collection[Card]) -> Change:
    return {
        "hands": tuple(tuple(card for card in hand if card not in cards) for hand in deal.hands),
        "covers": {a: b for a, b in deal.covers.items() if a not in cards and b not in cards},
        "tasks": tuple(task for task in deal.tasks if task.card not in cards),
        "played": tuple(card for card in deal.played if card not in cards),
    }


def _without_seat(deal: Deal, gone: int) -> Change:
    def moved(seat: int | None) -> int | None:
        return None if seat is None else (seat - (seat > gone)) % (deal.seats - 1)

    change = _without(deal, deal.hands[gone])
    return change | {
        "hands": deal.hands[:gone] + deal.hands[gone + 1 :],
        "names": deal.names[:gone] + deal.names[gone + 1 :],
        "leader": moved(deal.commander),
        "roles": tuple(map(moved, deal.roles)),
        "draws": deal.draws[:gone] + deal.draws[gone + 1 :],
        "tasks": tuple(replace(task, owner=moved(task.owner)) for task in change["tasks"]),
        "objectives": tuple(
            replace(rule, seat=moved(rule.seat)) if isinstance(rule.seat, int) else rule
            for rule in deal.objectives
        ),
    }


def _fewer_cards(deal: Deal) -> Iterator[Change]:
    if deal.seats > 3:
        yield from (_without_seat(deal, seat) for seat in range(deal.seats))
    for first in check(deal).tricks[:1] if deal.played else ():
        yield _without(deal, first.cards) | {"leader": first.winner}
    for hand in deal.hands:
        if len(hand) > deal.tricks:
            yield from (_without(deal, [card]) for card in hand)
    if deal.tricks == 1:
        return
    needed = {*deal.draws, *(task.card for task in deal.tasks if deal.mission)}
    if isinstance(deal.distress, Signal):
        needed.update(deal.distress.cards)
    spare = [[card for card in hand if card not in needed] for hand in deal.hands]
    if prod(map(len, spare)) <= MOST_CUTS:
        # A trick may be needed only to pass the lead on, so try the other leaders too.
        for turn, cut in product(range(deal.seats), product(*spare)):
            yield _without(deal, cut) | {"leader": (deal.commander + turn) % deal.seats}
    else:
        dice = Dice("shrink", *deal.held)
        yield from (_without(deal, [dice.pick(hand) for hand in spare]) for _ in range(MOST_CUTS))


def _fewer_choices(deal: Deal) -> Iterator[Change]:
    for index, task in enumerate(deal.tasks):
        if task.owner is None:
            yield from (_with_task(deal, index, owner=seat) for seat in range(deal.seats))
        if lacks_prediction(task):
            yield from (_with_task(deal, index, prediction=n) for n in range(deal.tricks + 1))
    if deal.special.roles and not deal.roles:
        yield from ({"roles": r} for r in permutations(range(deal.seats), deal.special.roles))

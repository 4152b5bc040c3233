"""The nearest changes that make a lost deal winnable. The referee has seen each one's line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

from crew.model.answers import Line
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.missions.objectives import SPECIAL, Demand
from crew.model.setup import Setup
from crew.model.words import count_of, listing
from crew.solver.verdict import decide
from crew.solver.why.relaxer import Demands, OutOfTime, Relaxer


@dataclass(frozen=True, slots=True, kw_only=True)
class Repair:
    """One change, with the set-up and line that win after it.

    `tasks` are the indices of the tasks that it is about: those that can be done ("most-tasks"),
    the one that goes to `owner` ("give-task"), the one that loses its token ("drop-token"), or
    the one that gets another number ("other-prediction").
    """

    kind: Literal[
        "most-tasks", "give-task", "drop-token", "other-prediction", "other-roles", "distress"
    ]
    text: str
    tasks: tuple[int, ...] = ()
    owner: int | None = None
    setup: Setup
    line: Line


def find_repairs(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    """Only a change to a member of the core can help, so no other is tried."""
    yield from _other_owners(relaxer, core)
    yield from _dropped_tokens(relaxer, core)
    yield from _other_predictions(relaxer, core)
    deal = relaxer.deal
    # Once play has begun, it is too late to choose a player or to pass cards.
    if not deal.played and not deal.communications:
        if SPECIAL in core and deal.roles and (win := _win(relaxer, replace(deal, roles=()))):
            text = f"Choose {listing(deal.name(seat) for seat in win[0].roles)} instead."
            yield Repair(kind="other-roles", text=text, setup=win[0], line=win[1])
        if not deal.distress:
            yield from _signal(relaxer)
    yield from _most_tasks(relaxer, core)


def _win(relaxer: Relaxer, deal: Deal) -> tuple[Setup, Line] | None:
    decision = decide(deal, relaxer.clock)
    if decision.verdict == "unknown":
        raise OutOfTime
    return None if decision.setup is None else (decision.setup, decision.line or ())


def _other_owners(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    deal = relaxer.deal
    for number, task in enumerate(deal.tasks):
        if Demand("task", number) not in core or task.owner is None:
            continue
        for seat in range(deal.seats):
            tasks = (*deal.tasks[:number], replace(task, owner=seat), *deal.tasks[number + 1 :])
            try:
                win = seat != task.owner and _win(relaxer, replace(deal, tasks=tasks))
            except DealError:
                continue  # the rest of the draft could not follow
            if win:
                text = f"Give {task.name} to {deal.name(seat)}."
                yield Repair(
                    kind="give-task",
                    text=text,
                    tasks=(number,),
                    owner=seat,
                    setup=win[0],
                    line=win[1],
                )


def _dropped_tokens(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    for demand in relaxer.demands:
        if demand.kind == "token" and demand in core:
            task = relaxer.deal.tasks[demand.number]
            if win := relaxer.win(frozenset(relaxer.demands) - {demand}):
                text = f"Take token {task.token} off {task.card}."
                tasks = (demand.number,)
                yield Repair(kind="drop-token", text=text, tasks=tasks, setup=win[0], line=win[1])


def _other_predictions(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    deal = relaxer.deal
    for number, task in enumerate(deal.tasks):
        if Demand("task", number) not in core or task.prediction is None:
            continue
        tasks = (*deal.tasks[:number], replace(task, prediction=None), *deal.tasks[number + 1 :])
        if win := _win(relaxer, replace(deal, tasks=tasks)):
            tricks = count_of(win[0].tasks[number].prediction or 0, "trick")
            text = f"Predict {tricks} for {task.id}."
            yield Repair(
                kind="other-prediction", text=text, tasks=(number,), setup=win[0], line=win[1]
            )


def _signal(relaxer: Relaxer) -> Iterator[Repair]:
    deal = relaxer.deal
    win = _win(relaxer, replace(deal, distress=True))
    if win and (signal := win[0].distress):
        passes = listing(f"{deal.name(seat)} {card}" for seat, card in enumerate(signal.cards))
        text = f"Give a distress signal, passing {signal.direction}: {passes}."
        yield Repair(kind="distress", text=text, setup=win[0], line=win[1])


def _most_tasks(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    """Leaves out the fewest tasks that break every known clash, until no clash is left."""
    deal, clashes = relaxer.deal, [core]
    tasks = [demand for demand in relaxer.demands if demand.kind == "task"]
    for size in range(1, len(tasks)):
        for left_out in combinations(tasks, size):
            if not relaxer.clock.left:
                raise OutOfTime
            if any(clash.isdisjoint(left_out) for clash in clashes):
                continue
            kept = frozenset(relaxer.demands) - set(left_out)
            if win := relaxer.win(kept):
                missed = listing(deal.tasks[demand.number].name for demand in left_out)
                text = (
                    f"{len(tasks) - size} of the {len(tasks)} tasks can be done: all but {missed}."
                )
                done = tuple(demand.number for demand in tasks if demand in kept)
                yield Repair(kind="most-tasks", text=text, tasks=done, setup=win[0], line=win[1])
                return
            clash = relaxer.clash(kept) or frozenset()
            clashes.append([clash, *relaxer.shrink(clash)][-1])
        if any(clash.isdisjoint(tasks) for clash in clashes):
            return

"""The nearest changes that make a lost deal winnable. The referee has seen each one's line."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from crew.model.deal import Deal
from crew.model.english import count_of, listing
from crew.model.errors import DealError
from crew.model.game import Game
from crew.model.missions.objectives import SPECIAL, Demand
from crew.model.premises import condition_words
from crew.model.referee.setup import owners_warning
from crew.solver.analysis.answers import Repair, RepairKind
from crew.solver.analysis.why.cores import Demands, OutOfTime, Relaxer
from crew.solver.solver import Solver


def find_repairs(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    """Only a change to a member of the core can help, so no other is tried."""
    deal = relaxer.deal
    for repair in _repairs(relaxer, core):
        kept = [n for n in deal.unstated if n in repair.tasks or repair.kind != "most-tasks"]
        ifs = [condition_words(deal, deal.tasks[n], [repair.setup.tasks[n]]) for n in kept]
        yield replace(repair, text=f"If {listing(ifs)}: {repair.text}") if ifs else repair


def _repairs(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    yield from _other_owners(relaxer, core)
    yield from _dropped_tokens(relaxer, core)
    yield from _other_predictions(relaxer, core)
    deal = relaxer.deal
    # Once play has begun, it is too late to choose a player or to pass cards.
    if not deal.begun:
        if SPECIAL in core and deal.roles and (win := _win(relaxer, replace(deal, roles=()))):
            text = f"Choose {listing(deal.name(seat) for seat in win.setup.roles)} instead."
            yield _repair("other-roles", text, win)
        if not deal.distress:
            yield from _signal(relaxer)
    yield from _most_tasks(relaxer, core)


def _repair(
    kind: RepairKind, text: str, win: Game, tasks: tuple[int, ...] = (), owner: int | None = None
) -> Repair:
    return Repair(kind=kind, text=text, tasks=tasks, owner=owner, setup=win.setup, line=win.line)


def _win(relaxer: Relaxer, deal: Deal) -> Game | None:
    decision = Solver(deal, relaxer.clock).decide()
    if decision.verdict == "unknown" and not decision.win:
        raise OutOfTime
    return decision.win


def _other_owners(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    deal = relaxer.deal
    for number, task in enumerate(deal.tasks):
        if Demand("task", number) not in core or task.owner is None:
            continue
        for seat in range(deal.seats):
            tasks = (*deal.tasks[:number], replace(task, owner=seat), *deal.tasks[number + 1 :])
            try:
                other = replace(deal, tasks=tasks, handover=deal.draft.handover_open)
                # After the one hand-over, only another in its place can give other owners.
                second = deal.draft.handed_over and owners_warning(other)
                win = seat != task.owner and not second and _win(relaxer, other)
            except DealError:
                continue  # the rest of the draft could not follow
            if win:
                text = f"Give {task.name} to {deal.name(seat)}."
                yield _repair("give-task", text, win, (number,), seat)


def _dropped_tokens(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    for demand in relaxer.demands:
        if demand.kind == "token" and demand in core:
            task = relaxer.deal.tasks[demand.number]
            if win := relaxer.win(relaxer.everything - {demand}):
                text = f"Take token {task.token} off {task.card}."
                tasks = (demand.number,)
                yield _repair("drop-token", text, win, tasks)


def _other_predictions(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    deal = relaxer.deal
    for number, task in enumerate(deal.tasks):
        if Demand("task", number) not in core or task.prediction is None:
            continue
        tasks = (*deal.tasks[:number], replace(task, prediction=None), *deal.tasks[number + 1 :])
        if win := _win(relaxer, replace(deal, tasks=tasks)):
            tricks = count_of(win.setup.tasks[number].prediction or 0, "trick")
            text = f"Predict {tricks} for {task.id}."
            yield _repair("other-prediction", text, win, (number,))


def _signal(relaxer: Relaxer) -> Iterator[Repair]:
    deal = relaxer.deal
    win = _win(relaxer, replace(deal, distress=True))
    if win and (signal := win.setup.distress):
        passes = listing(f"{deal.name(seat)} {card}" for seat, card in enumerate(signal.cards))
        text = f"Give a distress signal, passing {signal.direction}: {passes}."
        yield _repair("distress", text, win)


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
            kept = relaxer.everything - set(left_out)
            if win := relaxer.win(kept):
                missed = listing(deal.tasks[demand.number].name for demand in left_out)
                text = (
                    f"{len(tasks) - size} of the {len(tasks)} tasks can be done: all but {missed}."
                )
                done = tuple(demand.number for demand in tasks if demand in kept)
                yield _repair("most-tasks", text, win, done)
                return
            clashes.append(relaxer.shrink(relaxer.clash(kept) or frozenset()))
        if any(clash.isdisjoint(tasks) for clash in clashes):
            return

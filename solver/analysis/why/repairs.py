"""The nearest changes that make a lost deal winnable. The referee has seen each one's line."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from crew.model import terms
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.game import Game
from crew.model.language.message import Message, say, together
from crew.model.language.render import Sentence
from crew.model.missions.objectives import SPECIAL, Demand
from crew.model.missions.task_cards import task_name
from crew.model.premises import condition_words
from crew.model.referee.setup import owners_warning
from crew.solver.analysis.answers import Repair, RepairKind
from crew.solver.analysis.why.cores import Demands, OutOfTime, Relaxer
from crew.solver.solver import Solver


def find_repairs(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    """Only a change to a member of the core can help, so no other is tried."""
    for repair in _repairs(relaxer, core):
        yield replace(
            repair, text=Sentence(together(_supposing(relaxer.deal, repair), repair.text))
        )


def rescues(deal: Deal, repairs: Iterable[Repair]) -> list[Message]:
    """A message for each repair, but only one for all that give the same task to somebody."""
    groups: dict[object, list[Repair]] = {}
    for repair in repairs:
        alike = None
        if repair.kind == "give-task" and repair.owner is not None:
            alike = (
                repair.tasks,
                _supposing(deal, repair),
                _what_if(deal, repair.tasks[0], repair.owner),
            )
        groups.setdefault(alike or len(groups), []).append(repair)
    found = []
    for first, *others in groups.values():
        seats = [each.owner for each in (first, *others) if each.owner is not None]
        if others:
            found.append(together(_supposing(deal, first), _give(deal, first.tasks[0], seats)))
        else:
            found.append(first.text.message)
    return found


def _supposing(deal: Deal, repair: Repair) -> Message | None:
    """The owners and predictions that the deal does not state, and that the repair takes."""
    kept = [n for n in deal.unstated if n in repair.tasks or repair.kind != "most-tasks"]
    ifs = [condition_words(deal, deal.tasks[n], [repair.setup.tasks[n]]) for n in kept]
    return say("repair.supposing", conditions=ifs) if ifs else None


def _give(deal: Deal, number: int, seats: Sequence[int]) -> Message:
    task = task_name(deal.tasks[number])
    give = say("repair.give-task", task=task, owners=map(deal.player, seats))
    return together(give, say("repair.what-if") if _what_if(deal, number, seats[0]) else None)


def _given(deal: Deal, number: int, seat: int) -> Deal:
    tasks = (
        *deal.tasks[:number],
        replace(deal.tasks[number], owner=seat),
        *deal.tasks[number + 1 :],
    )
    return replace(deal, tasks=tasks, handover=deal.draft.handover_open)


def _what_if(deal: Deal, number: int, seat: int) -> bool:
    """Whether the mission's way of sharing out the tasks cannot end like that."""
    return bool(owners_warning(_given(deal, number, seat)))


def _repairs(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    yield from _other_owners(relaxer, core)
    yield from _dropped_tokens(relaxer, core)
    yield from _other_predictions(relaxer, core)
    deal = relaxer.deal
    # Once play has begun, it is too late to choose a player or to pass cards.
    if not deal.begun:
        if SPECIAL in core and deal.roles and (win := _win(relaxer, replace(deal, roles=()))):
            text = say("repair.other-roles", players=map(deal.player, win.setup.roles))
            yield _repair("other-roles", text, win)
        if not deal.distress:
            yield from _signal(relaxer)
    yield from _most_tasks(relaxer, core)


def _repair(
    kind: RepairKind,
    text: Message,
    win: Game,
    tasks: tuple[int, ...] = (),
    owner: int | None = None,
) -> Repair:
    said = Sentence(text)
    return Repair(kind=kind, text=said, tasks=tasks, owner=owner, setup=win.setup, line=win.line)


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
            try:
                other = _given(deal, number, seat)
                # After the one hand-over, only another in its place can give other owners.
                second = deal.draft.handed_over and owners_warning(other)
                win = seat != task.owner and not second and _win(relaxer, other)
            except DealError:
                continue  # the rest of the draft could not follow
            if win:
                yield _repair("give-task", _give(deal, number, [seat]), win, (number,), seat)


def _dropped_tokens(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    for demand in relaxer.demands:
        if demand.kind == "token" and demand in core:
            task = relaxer.deal.tasks[demand.number]
            if win := relaxer.win(relaxer.everything - {demand}):
                text = say("repair.drop-token", token=terms.token(task.token or ""), card=task.card)
                yield _repair("drop-token", text, win, (demand.number,))


def _other_predictions(relaxer: Relaxer, core: Demands) -> Iterator[Repair]:
    deal = relaxer.deal
    for number, task in enumerate(deal.tasks):
        if Demand("task", number) not in core or task.prediction is None:
            continue
        tasks = (*deal.tasks[:number], replace(task, prediction=None), *deal.tasks[number + 1 :])
        if win := _win(relaxer, replace(deal, tasks=tasks)):
            tricks = terms.tricks(win.setup.tasks[number].prediction or 0)
            text = say("repair.other-prediction", tricks=tricks, task=task_name(task))
            yield _repair("other-prediction", text, win, (number,))


def _signal(relaxer: Relaxer) -> Iterator[Repair]:
    deal = relaxer.deal
    win = _win(relaxer, replace(deal, distress=True))
    if win and (signal := win.setup.distress):
        passes = [
            say("repair.passes", player=deal.player(seat), card=card)
            for seat, card in enumerate(signal.cards)
        ]
        text = say("repair.distress", direction=signal.direction, passes=passes)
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
                missed = [task_name(deal.tasks[demand.number]) for demand in left_out]
                done = tuple(demand.number for demand in tasks if demand in kept)
                text = say("repair.most-tasks", done=len(done), all=len(tasks), missed=missed)
                yield _repair("most-tasks", text, win, done)
                return
            clashes.append(relaxer.shrink(relaxer.clash(kept) or frozenset()))
        if any(clash.isdisjoint(tasks) for clash in clashes):
            return

"""A set-up, step by step in the order in which the table would do it."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType

from crew.cli.views.page import grid, name, plain, prose, section
from crew.cli.views.parts.hands import sentence_about, task_words
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.parts import Setup
from crew.model.words import special_words

_ALLOCATIONS = {
    "draft": "Draft the tasks:",
    "decision": "The commander gives all the tasks to one player:",
    "distribution": "The commander shares the tasks out:",
}


def setup_view(deal: Deal, setup: Setup, title: str = "Set-up") -> RenderableType:
    steps = [[plain(f"{n}.", "dim"), step] for n, step in enumerate(_steps(deal, setup), 1)]
    return section(title, grid(steps)) if steps else Group()


def _steps(deal: Deal, setup: Setup) -> Iterator[RenderableType]:
    yield from _token_change(deal, setup)
    if setup.roles:
        chosen = [deal.name(seat) for seat in setup.roles]
        yield sentence_about(deal, special_words(deal.brief.special or "", chosen))
    if setup.tasks:
        yield _allocation(deal, setup)
    if setup.handover:
        task = setup.tasks[setup.handover.task]
        giver, taker = deal.name(setup.handover.giver), deal.name(task.owner or 0)
        yield prose(f"{giver} hands {task_words(task)} over to {taker}.")
    if signal := setup.distress:
        title = f"Distress signal, to the {signal.direction}:"
        yield _passes(deal, title, signal.cards, signal.step)
    if setup.draws:
        needed = "the draw" if deal.draws else "this line needs the draw"
        yield _passes(deal, f"After trick 1, {needed}:", setup.draws, 1)


def _token_change(deal: Deal, setup: Setup) -> Iterator[RenderableType]:
    changed = [a for a, b in zip(deal.tasks, setup.tasks, strict=True) if a.token != b.token]
    if changed:
        source, target = sorted(changed, key=lambda task: task.token is None)
        if target.token:
            yield prose(f"Swap the tokens of {task_words(source)} and {task_words(target)}.")
        else:
            yield prose(f"Move token {source.token} from {source.card} to {target.card}.")


def _allocation(deal: Deal, setup: Setup) -> RenderableType:
    owners = [task.owner for task in setup.tasks]
    if setup.handover:
        owners[setup.handover.task] = setup.handover.giver
    rows = []
    for turn in range(deal.seats):
        seat = (deal.commander + turn) % deal.seats
        taken = [task_words(t) for t, o in zip(setup.tasks, owners, strict=True) if o == seat]
        if taken:
            rows.append([name(deal, seat), prose(", ".join(taken))])
    stated = all(task.owner is not None for task in deal.tasks)
    title = "The tasks, as stated:" if stated else _ALLOCATIONS[deal.brief.allocation]
    return Group(plain(title), grid(rows))


def _passes(deal: Deal, title: str, passed: Sequence[Card], step: int) -> RenderableType:
    rows = (
        [name(deal, seat), prose(f"{card} to {deal.name((seat + step) % deal.seats)}")]
        for seat, card in enumerate(passed)
    )
    return Group(plain(title), grid(rows))

"""A set-up, step by step in the order in which the table would do it."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType

from crew.cli.views.page import described, grid, name, plain, prose, section
from crew.cli.views.parts.hands import sentence_about
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.sentences import after_draft, drafted, task_text, task_words, token_change
from crew.model.setup import Setup
from crew.model.words import special_words

_ALLOCATIONS = {
    "draft": "Draft the tasks:",
    "decision": "The commander gives all the tasks to one player:",
    "distribution": "The commander shares the tasks out:",
    "draft-with-passing": "Draft the tasks:",
    "hardest-first": "Draft the tasks; the captain begins with a hardest one:",
    "without-captain": "Draft the tasks, without the captain:",
    "one-seat": "One player takes all the tasks:",
    "two-seats": "Two players share the tasks:",
    "free": "Share the tasks out:",
}


def setup_view(deal: Deal, setup: Setup, title: str = "Set-up") -> RenderableType:
    steps = [[plain(f"{n}.", "dim"), step] for n, step in enumerate(_steps(deal, setup), 1)]
    return section(title, grid(steps)) if steps else Group()


def _steps(deal: Deal, setup: Setup) -> Iterator[RenderableType]:
    yield from map(prose, token_change(deal, setup))
    if setup.roles:
        chosen = [deal.name(seat) for seat in setup.roles]
        yield sentence_about(deal, special_words(deal.brief.special or "", chosen))
    if setup.tasks:
        yield _allocation(deal, setup)
    yield from map(prose, after_draft(deal, setup))
    if signal := setup.distress:
        title = f"Distress signal, to the {signal.direction}:"
        yield _passes(deal, title, signal.cards, signal.step)
    if setup.draws:
        needed = "the draw" if deal.draws else "this line needs the draw"
        yield _passes(deal, f"After trick 1, {needed}:", setup.draws, 1)


def _allocation(deal: Deal, setup: Setup) -> RenderableType:
    shares = drafted(deal, setup)
    if deal.game == "deep-sea":
        table = described(
            ([name(deal, seat), plain(task.id)], prose(task_text(task)))
            for seat, taken in shares
            for task in taken
        )
    else:
        table = grid(
            [name(deal, seat), prose(", ".join(map(task_words, taken)))] for seat, taken in shares
        )
    stated = all(task.owner is not None for task in deal.tasks)
    title = "The tasks, as stated:" if stated else _ALLOCATIONS[deal.brief.allocation]
    return Group(plain(title), table)


def _passes(deal: Deal, title: str, passed: Sequence[Card], step: int) -> RenderableType:
    rows = (
        [name(deal, seat), prose(f"{card} to {deal.name((seat + step) % deal.seats)}")]
        for seat, card in enumerate(passed)
    )
    return Group(plain(title), grid(rows))

"""The page's sentences on the deal and its set-up."""

from collections.abc import Iterator, Sequence

from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.goals.plan import demands_of
from crew.model.parts import READINGS, Setup
from crew.model.words import count_of, demand_words, listing, sentence, special_words


def as_sentence(deal: Deal, clause: str) -> str:
    """A name at the start keeps its spelling."""
    return f"{clause}." if clause.startswith(deal.names) else sentence(clause)


def deal_words(deal: Deal) -> str:
    mission = f"mission {deal.mission}" if deal.mission else count_of(len(deal.tasks), "task")
    players = "2 players and JARVIS" if deal.covers else f"{deal.seats} players"
    return sentence(f"{mission}, {players}, commander {deal.name(deal.commander)}")


def passes_words(deal: Deal, cards: Sequence[Card], step: int) -> str:
    return listing(
        f"{card} goes from {deal.name(seat)} to {deal.name((seat + step) % deal.seats)}"
        if seat == 0
        else f"{card} from {deal.name(seat)} to {deal.name((seat + step) % deal.seats)}"
        for seat, card in enumerate(cards)
    )


def rule_sentences(deal: Deal) -> list[str]:
    special = [special_words(deal.brief.special)] if deal.brief.special else []
    house = [demand_words(deal, d) for d in demands_of(deal) if d.kind == "objective"]
    readings = [READINGS[rule] for rule in deal.rules]
    return [as_sentence(deal, clause) for clause in (*special, *house, *readings)]


def setup_sentences(deal: Deal, setup: Setup) -> Iterator[str]:
    """In the order in which the table would do it."""
    changed = [a for a, b in zip(deal.tasks, setup.tasks, strict=True) if a.token != b.token]
    if changed:
        source, target = sorted(changed, key=lambda task: task.token is None)
        if target.token:
            yield f"Swap the tokens of {source.card} and {target.card}."
        else:
            yield f"Move token {source.token} from {source.card} to {target.card}."
    if setup.roles:
        chosen = [deal.name(seat) for seat in setup.roles]
        yield as_sentence(deal, special_words(deal.brief.special or "", chosen))
    owners = [task.owner for task in setup.tasks]
    if setup.handover:
        owners[setup.handover.task] = setup.handover.giver
    for turn in range(deal.seats):
        seat = (deal.commander + turn) % deal.seats
        if taken := [t.card for t, owner in zip(setup.tasks, owners, strict=True) if owner == seat]:
            yield f"{deal.name(seat)} takes {listing(taken)}."
    if setup.handover:
        task, giver = setup.tasks[setup.handover.task], deal.name(setup.handover.giver)
        yield f"{giver} hands {task.card} over to {deal.name(task.owner or 0)}."
    if signal := setup.distress:
        passes = passes_words(deal, signal.cards, signal.step)
        yield f"Distress signal, to the {signal.direction}: {passes}."
    if setup.draws:
        needed = "the draw" if setup.draws == deal.draws else "this line needs the draw"
        yield f"After trick 1, {needed}: {passes_words(deal, setup.draws, 1)}."

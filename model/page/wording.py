"""The page's sentences on the deal and its set-up."""

from collections.abc import Iterator, Sequence

from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.missions.plan import demands_of
from crew.model.sentences import after_draft, as_sentence, drafted, task_text, token_change
from crew.model.setup import READINGS, Setup
from crew.model.words import demand_words, listing, special_words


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
    yield from token_change(deal, setup)
    if setup.roles:
        chosen = [deal.name(seat) for seat in setup.roles]
        yield as_sentence(deal, special_words(deal.brief.special or "", chosen))
    for seat, taken in drafted(deal, setup):
        named = (f"{task.id} ({task_text(task)})" if task.id else task.card for task in taken)
        yield f"{deal.name(seat)} takes {listing(named)}."
    yield from after_draft(deal, setup)
    if signal := setup.distress:
        passes = passes_words(deal, signal.cards, signal.step)
        yield f"Distress signal, to the {signal.direction}: {passes}."
    if setup.draws:
        needed = "the draw" if setup.draws == deal.draws else "this line needs the draw"
        yield f"After trick 1, {needed}: {passes_words(deal, setup.draws, 1)}."

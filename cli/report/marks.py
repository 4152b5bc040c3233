"""How narrow the path is: the signs beside the cards of a line, and their legend."""

from __future__ import annotations

from typing import TYPE_CHECKING

from crew.cli.report.records import Mark, Marks
from crew.model.answers import Result
from crew.model.deal import Deal
from crew.model.language.message import Message, say, together

if TYPE_CHECKING:
    from crew.solver.analysis.answers import Choice, Review


def only_way(result: Result) -> Marks:
    sign, words = say("mark.only-way.sign"), say("mark.only-way")
    cards = [Mark(card, sign, words, tight=True) for card in result.only_way]
    return Marks(cards, say("mark.only-way.legend", sign=sign) if cards else None)


def decisions(deal: Deal, found: Review) -> Marks:
    """Once the game is lost every count is 0, so the legend says that once."""
    alive = [choice for choice in found.decisions if choice.winning]
    if not alive:
        return Marks()
    sample = next((choice for choice in alive if choice.winning < choice.legal), alive[0])
    legend = [
        say("mark.choices.legend", sign=_sign(sample), winning=sample.winning, legal=sample.legal)
    ]
    if found.blunder:
        legend.append(say("mark.none-after", card=found.blunder.card))
    elif found.outcome == "draw":
        legend.append(say("mark.none-after-draw"))
    counted = {choice.index for choice in found.decisions}
    due = found.blunder.index + 1 if found.blunder else len(found.ruling.cards)
    if found.outcome != "draw" and not counted.issuperset(range(due)):
        legend.append(say("mark.uncounted"))
    lost = found.blunder and found.blunder.index
    cards = [
        Mark(deal.played[c.index], _sign(c), _words(c), "bad" if c.index == lost else "plain")
        for c in alive
    ]
    return Marks(cards, together(*legend))


def _sign(choice: Choice) -> Message:
    return say("mark.choices.sign", winning=choice.winning, legal=choice.legal)


def _words(choice: Choice) -> Message:
    if choice.winning == choice.legal:
        return say("mark.any-choice", legal=choice.legal)
    return say("mark.choices", winning=choice.winning, legal=choice.legal)

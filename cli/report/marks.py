"""How narrow the path is: the signs beside the cards of a line, and their legend."""

from crew.cli.report.records import Mark, Marks
from crew.model.answers import Result
from crew.model.deal import Deal
from crew.solver.analysis.answers import Choice, Review


def only_way(result: Result) -> Marks:
    cards = [Mark(card, "!", "It is the only way.") for card in result.only_way]
    return Marks(cards, "! marks the only way: any other card there loses." if cards else "")


def decisions(deal: Deal, found: Review) -> Marks:
    """Once the game is lost every count is 0, so the legend says that once."""
    alive = [choice for choice in found.decisions if choice.winning]
    if not alive:
        return Marks()
    sample = next((choice for choice in alive if choice.winning < choice.legal), alive[0])
    legend = f"{_fraction(sample)} means that {_count_words(sample)}."
    if found.blunder:
        legend += f" After {found.blunder.card}, no card did."
    elif found.outcome == "draw":
        legend += " After the draw, no card did."
    counted = {choice.index for choice in found.decisions}
    due = found.blunder.index + 1 if found.blunder else len(found.ruling.cards)
    if found.outcome != "draw" and not counted.issuperset(range(due)):
        legend += " Some cards took too long to count."
    cards = [
        Mark(deal.played[choice.index], _fraction(choice), f"{_count_words(choice).capitalize()}.")
        for choice in alive
    ]
    return Marks(cards, legend)


def _fraction(choice: Choice) -> str:
    return f"{choice.winning}/{choice.legal}"


def _count_words(choice: Choice) -> str:
    if choice.legal == 1:
        return "the only legal card kept it winnable"
    return f"{choice.winning} of the {choice.legal} legal cards kept it winnable"

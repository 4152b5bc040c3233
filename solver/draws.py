"""Mission 12's draw as a matter of luck, for a share of sampled deals.

The luck is an order of each hand, and the draw takes the first card that trick 1 has left there.
So a card is never barred from that trick because it would otherwise be drawn.
"""

from collections.abc import Iterator

from crew.model.cards import BIT, DECK, INDEX, Card
from crew.model.deal import Deal
from crew.model.dealing import Dice
from crew.model.position import Position
from crew.model.referee.setup import drawable
from crew.solver.problem import Question


class Luck:
    """One sampled draw for a deal whose cards are all known."""

    def __init__(self, deal: Deal, *seed: object) -> None:
        self._start, dice = Position(deal), Dice("luck", *seed)
        self._orders = [dice.shuffled(drawable(self._start, seat)) for seat in range(deal.seats)]

    def questions(self, question: Question) -> Iterator[Question]:
        """`question` is won with this draw if any of these is. Most are settled by the first."""
        played = tuple([DECK[card] for card in question.played])
        if not (due := self._drawn(played)):
            return
        yield question._replace(drawable=tuple([BIT[card] for card in due]))
        position = self._start.copy()
        position.play_all(played)
        for trick in _first_tricks(position):
            if (drawn := self._drawn(trick)) and drawn != due:
                cards = tuple([INDEX[card] for card in trick])
                yield question._replace(played=cards, drawable=tuple([BIT[c] for c in drawn]))

    def _drawn(self, played: tuple[Card, ...]) -> list[Card] | None:
        cards = [next((c for c in order if c not in played), "") for order in self._orders]
        return cards if all(cards) else None


def _first_tricks(position: Position) -> Iterator[tuple[Card, ...]]:
    if position.taken:
        yield position.played
        return
    for card in position.legal_moves():
        position.play(card)
        yield from _first_tricks(position)
        position.take_back()

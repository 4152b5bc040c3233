"""What the cards that win now have in common, which is a hint that names none of them."""

from collections.abc import Callable, Iterator, Sequence

from crew.model.cards import INDEX, Card
from crew.model.language.message import Message, say
from crew.model.position import Position, winning_turn


def idea(table: Position, winning: Sequence[Card], losing: Sequence[Card]) -> Message:
    """The first that is true of every card that wins, and not of every one that loses."""
    for name, test in _tests(table, losing):
        if all(map(test, winning)) and not all(map(test, losing)):
            return say(f"idea.{name}", rocket=table.deal.edition.suit("R"))
    return say("idea.suit" if losing else "idea.any")


def _tests(table: Position, losing: Sequence[Card]) -> Iterator[tuple[str, Callable[[Card], bool]]]:
    hand, trick = table.legal_moves(), table.trick
    tasks = {task.card for task in table.deal.tasks}
    seats = (seat for seat in range(table.deal.seats) if seat != table.seat)
    others = [[c for c in table.hand(seat) if c not in table.face_down] for seat in seats]

    def alike(card: Card, cards: Sequence[Card]) -> list[int]:
        return [INDEX[other] - INDEX[card] for other in cards if other[0] == card[0]]

    def takes(card: Card) -> bool:
        return winning_turn([*trick, card]) == len(trick)

    def loser_is(card: Card, side: int) -> bool:
        gaps = alike(card, losing)
        return card not in losing and bool(gaps) and all(gap * side > 0 for gap in gaps)

    yield "task", tasks.__contains__
    if not trick or hand[0][0] != trick[0][0]:
        yield "trump" if trick else "rocket", lambda card: card[0] == "R"
        yield "void", lambda card: len(alike(card, hand)) == 1
    if trick:
        yield "take", takes
        yield "duck", lambda card: not takes(card)
    else:
        yield "force", lambda card: any(len(alike(card, cards)) == 1 for cards in others)
        yield "discard", lambda card: any(not alike(card, cards) for cards in others)
        yield "top", lambda card: all(gap < 0 for cards in others for gap in alike(card, cards))
    yield "high", lambda card: loser_is(card, -1)
    yield "low", lambda card: loser_is(card, 1)
    yield "keep-task", lambda card: card not in tasks

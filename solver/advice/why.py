"""Why a choice is advised: facts that the player can see, and counts from the playouts.

Each fact is a record with its own check against the table, and is told from that record alone.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from crew.model.cards import BIT, DECK, SUIT, Card, CardSet, cards_in
from crew.model.deal import Deal
from crew.model.errors import InternalFault
from crew.model.language.message import Argument, Message, say, together
from crew.model.missions.task_cards import task_name
from crew.model.position import Position
from crew.model.setup import Communication, Task
from crew.solver.advice.adviser import Weighed

# Shares and chances that are closer than this are not worth a word.
_GAP = 0.03


class Ground(Protocol):
    def holds(self, table: Position) -> bool: ...
    def told(self, deal: Deal) -> Message: ...


def _of_suit(table: Position, seat: int, suit: str) -> tuple[Card, ...]:
    return tuple(
        [card for card in table.hand(seat) if card[0] == suit and card not in table.face_down]
    )


def _to_be_won(table: Position, owner: int, card: Card) -> bool:
    tasks = [(task.owner, task.card) for task in table.deal.tasks]
    return (owner, card) in tasks and card not in table.played


@dataclass(frozen=True)
class SuitHeld:
    """These `cards` are all that `seat` has of `suit`, face up."""

    seat: int
    suit: str
    cards: tuple[Card, ...]

    def holds(self, table: Position) -> bool:
        return _of_suit(table, self.seat, self.suit) == self.cards

    def told(self, deal: Deal) -> Message:
        suit = deal.edition.suit(self.suit)
        if self.seat == deal.jarvis:
            return say(
                "advice.dummy-holds", dummy=deal.player(self.seat), suit=suit, cards=self.cards
            )
        return say("advice.you-hold", suit=suit, cards=self.cards)


@dataclass(frozen=True)
class Last:
    """`card` is the only one of its suit that `seat` still holds."""

    seat: int
    card: Card

    def holds(self, table: Position) -> bool:
        return _of_suit(table, self.seat, self.card[0]) == (self.card,)

    def told(self, deal: Deal) -> Message:
        return say("advice.last", card=self.card, suit=deal.edition.suit(self.card[0]))


@dataclass(frozen=True)
class Needed:
    """`owner` has yet to win `card`, as `seat` is told."""

    seat: int
    owner: int
    card: Card

    def holds(self, table: Position) -> bool:
        return _to_be_won(table, self.owner, self.card)

    def told(self, deal: Deal) -> Message:
        if self.owner == self.seat != deal.jarvis:
            return say("advice.you-need", card=self.card)
        return say("advice.needs", owner=deal.player(self.owner), card=self.card)


def checked(facts: Iterable[Ground], table: Position) -> Iterator[Message]:
    """`table` is any deal that fits, since all agree on what the player can see."""
    for fact in facts:
        if not fact.holds(table):
            raise InternalFault(f"a reason for the advice is false: {fact}")
        yield fact.told(table.deal)


def on_task(task: Task, seat: int, hand: CardSet) -> Iterator[Ground]:
    """What the hand has for a task that is a card."""
    if task.card:
        yield SuitHeld(seat, task.card[0], tuple(cards_in(hand & SUIT[task.card[0]])))
        if not hand & SUIT[task.card[0]]:
            yield SuitHeld(seat, "R", tuple(cards_in(hand & SUIT["R"])))


def on_showing(deal: Deal, shown: Communication) -> list[Ground]:
    """The task whose card is shown, or else those of its colour."""
    needs = [each for each in _needs(deal, shown.seat) if each.card[0] == shown.card[0]]
    return [each for each in needs if each.card == shown.card] or [*needs]


def on_card(deal: Deal, seat: int, hand: CardSet, card: Card) -> Iterator[Ground]:
    yield from (each for each in _needs(deal, seat) if each.card == card)
    if hand & SUIT[card[0]] == BIT[card] and hand != BIT[card] and seat != deal.jarvis:
        yield Last(seat, card)


def _needs(deal: Deal, seat: int) -> list[Needed]:
    waiting = (task for task in deal.tasks if task.card and task.card not in deal.played)
    return [Needed(seat, task.owner, task.card) for task in waiting if task.owner is not None]


def next_trick(deal: Deal, seat: int, best: Weighed) -> Iterator[Message]:
    tricks, done = best.outlook.next_trick, best.outlook.next_task
    winner = max(range(deal.seats), key=tricks.__getitem__)
    if not (part := float(tricks[winner])):
        return
    card, always = DECK[best.move], part == 1
    if winner == seat != deal.jarvis:
        yield say("advice.you-win", card=card, part=part, always=always)
    else:
        yield say("advice.wins", card=card, player=deal.player(winner), part=part, always=always)
    if done >= 0.25 and deal.tasks:
        # A house rule can need a card too.
        task = not (deal.edition.task_cards or deal.objectives)
        yield say("advice.does-task", part=float(done), always=done == 1, task=task)


def against_the_rest(weighed: Sequence[Weighed], name: Callable[[int], Argument]) -> Message:
    """The advised alternative against the one with the best chance among the rest."""
    best = weighed[0]
    if len(weighed) == 1:
        return say("advice.forced")
    if all(each.share == 0 for each in weighed):
        return say("advice.hopeless")
    rival = max(weighed[1:], key=lambda each: each.outlook.chance)
    ours, theirs = float(best.outlook.chance), float(rival.outlook.chance)
    names = {"best": name(best.move), "rival": name(rival.move)}
    if ours - theirs >= _GAP:
        return say("advice.practice", ours=ours, theirs=theirs, gap="", **names)
    gap, open_hands = "close" if ours - theirs > -_GAP else "behind", None
    if best.share is not None and rival.share is not None and best.share - rival.share >= _GAP:
        gap = "close" if gap == "close" else ""
        open_hands = say("advice.open-hands", ours=best.share, theirs=rival.share, **names)
    return together(say("advice.practice", ours=ours, theirs=theirs, gap=gap, **names), open_hands)


def duty_name(deal: Deal, duty: int) -> Message:
    if deal.tasks:
        return task_name(deal.tasks[duty])
    return say("advice.role", role=("first", "last")[duty] if deal.special.roles > 1 else "")

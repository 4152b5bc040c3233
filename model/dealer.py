"""Random deals that depend on nothing but their seed, in every release and Python version."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import shake_256
from typing import TypeVar

from crew.model.cards import CHALLENGE_DECK, DECK, Card
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.goals.allocation import shares_of
from crew.model.goals.missions import missions
from crew.model.parts import Task

T = TypeVar("T")


class Dice:
    """Numbers read off SHAKE-256 of the coordinates. `random` promises no such stability."""

    def __init__(self, *coordinates: object) -> None:
        self._label = "/".join(map(str, coordinates))
        self._refills = self._pool = self._range = 0

    def below(self, limit: int) -> int:
        # With 64 bits to spare, the bias of a remainder is too small to measure.
        if self._range >> 64 < limit:
            block = shake_256(f"{self._label}#{self._refills}".encode()).digest(64)
            self._pool, self._range = int.from_bytes(block, "big"), 1 << 512
            self._refills += 1
        self._pool, number = divmod(self._pool, limit)
        self._range //= limit
        return number

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        rest = list(items)
        return [rest.pop(self.below(len(rest))) for _ in range(count)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))


def deal_hands(
    dice: Dice, deck: Sequence[Card], players: int
) -> tuple[tuple[tuple[Card, ...], ...], dict[Card, Card]]:
    """The hands and JARVIS's columns."""
    if players > 2:
        cards = dice.shuffled(deck)
        # Any seat may be the one with a card more.
        return tuple(tuple(cards[s::players]) for s in dice.shuffled(range(players))), {}
    jarvis = dice.sample([card for card in deck if card != "R4"], -(-len(deck) // 3))
    cards = dice.shuffled([card for card in deck if card not in jarvis])
    covers = dict(zip(jarvis[::2], jarvis[1::2], strict=True))
    return (tuple(cards[::2]), tuple(cards[1::2]), tuple(jarvis)), covers


def random_deal(
    *,
    players: int,
    seed: int,
    number: int = 0,
    mission: int | None = None,
    tasks: int | None = None,
    tokens: Sequence[str] = (),
    challenge: bool = False,
    owners: bool = False,
) -> Deal:
    """Deal `number` of the series that `seed` names, for a `mission` or for a count of `tasks`.

    `tokens` go on the first tasks. `challenge` uses the 30 cards of Challenge for Three.
    `owners` gives the tasks random owners by the mission's allocation; otherwise they are open.
    Raises `DealError` for a request that makes no deal.
    """
    if not 2 <= players <= 5:
        raise DealError(f"the game is for 2 to 5 players, not {players}")
    if challenge and players > 3:
        raise DealError("Challenge for Three is for three players, or two and JARVIS")
    if (mission is None) == (tasks is None):
        raise DealError("give either a mission or a number of tasks")
    deck = CHALLENGE_DECK if challenge else DECK
    colours = [card for card in deck if card[0] != "R"]
    brief = None
    if mission is not None:
        if not 1 <= mission <= len(missions()):
            raise DealError(f"there is no mission {mission}; they run from 1 to {len(missions())}")
        if tokens:
            raise DealError(f"mission {mission} brings its own tokens")
        brief = missions()[mission - 1]
    count = brief.tasks if brief else tasks or 0
    if not 0 <= count <= len(colours):
        raise DealError(f"there are {len(colours)} task cards, so {count} cannot be drawn")
    if len(tokens) > count:
        raise DealError(f"{len(tokens)} tokens need as many tasks, not {count}")

    dice = Dice("deal", seed, number, players, mission, tasks, len(deck))
    hands, covers = deal_hands(dice, deck, players)
    cards = dice.sample(colours, count)
    marks = [*tokens, *[None] * (count - len(tokens))]
    drawn = tuple(Task(card, token=mark) for card, mark in zip(cards, marks, strict=True))
    deal = Deal(hands, drawn, mission=mission, covers=covers, id=f"{seed}-{number}")
    return replace(deal, tasks=_owned_tasks(deal, dice)) if owners else deal


def _owned_tasks(deal: Deal, dice: Dice) -> tuple[Task, ...]:
    share = dice.pick(shares_of(deal.brief.allocation, len(deal.tasks), deal.seats, deal.commander))
    seats = dice.shuffled([seat for seat, size in enumerate(share) for _ in range(size)])
    return tuple(replace(task, owner=seat) for task, seat in zip(deal.tasks, seats, strict=True))


def random_setup(deal: Deal, dice: Dice) -> Deal:
    """`deal` with its owners and chosen players left to chance, and no optional change made."""
    seats = [s for s in range(deal.seats) if s != deal.commander or deal.brief.roles > 1]
    roles = tuple(dice.sample(seats, deal.brief.roles))
    return replace(deal, tasks=_owned_tasks(deal, dice), roles=roles)

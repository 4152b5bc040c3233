"""Random deals that depend on nothing but their seed, in every release and Python version."""

from collections.abc import Sequence, Sized
from dataclasses import replace
from hashlib import shake_256
from itertools import zip_longest
from typing import TypeVar

from crew.model.cards import CHALLENGE_DECK, DECK, Card
from crew.model.deal import Deal
from crew.model.dealing.drawing import MOST_DIFFICULTY, draw_to_difficulty, replace_misfits
from crew.model.errors import DealError
from crew.model.missions.allocation import shares_of, splits
from crew.model.missions.logbooks import HOME_MADE, Game, Mission, missions
from crew.model.missions.task_cards import cards_by_id
from crew.model.setup import Task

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
    game: Game = "planet-nine",
    mission: int | None = None,
    tasks: int | None = None,
    difficulty: int | None = None,
    tokens: Sequence[str] = (),
    challenge: bool = False,
    owners: bool = False,
) -> Deal:
    """Deal `number` of the series that `seed` names.

    Give a `mission`, a count of `tasks` or, for Mission Deep Sea, their total `difficulty`.
    `tokens` go on the first tasks. `challenge` uses the 30 cards of Challenge for Three.
    `owners` gives the tasks random owners by the mission's allocation; otherwise they are open.
    Raises `DealError` for a request that makes no deal.
    """
    logbook, deep_sea = missions(game), game == "deep-sea"
    if not 2 <= players <= 5:
        raise DealError(f"the game is for 2 to 5 players, not {players}")
    if challenge and players > 3:
        raise DealError("Challenge for Three is for three players, or two and JARVIS")
    if deep_sea and (tokens or challenge):
        raise DealError("Mission Deep Sea has no tokens and no Challenge for Three")
    if difficulty is not None and not deep_sea:
        raise DealError("a difficulty needs the game deep-sea")
    if [mission, tasks, difficulty].count(None) != 2:
        raise DealError(
            "give either a mission or a number of tasks" + " or a difficulty" * deep_sea
        )
    if mission is not None and not 1 <= mission <= len(logbook):
        raise DealError(f"there is no mission {mission}; they run from 1 to {len(logbook)}")
    if mission and tokens:
        raise DealError(f"mission {mission} brings its own tokens")
    brief = logbook[mission - 1] if mission else HOME_MADE[game]

    deck = CHALLENGE_DECK if challenge else DECK
    series = (game, difficulty) if deep_sea else ("deal",)
    dice = Dice(*series, seed, number, players, mission, tasks, len(deck))
    hands, covers = deal_hands(dice, deck, players)
    if deep_sea:
        drawn = _task_cards(dice, brief, len(hands), tasks, difficulty)
    else:
        drawn = _tasks(dice, deck, tasks or brief.tasks, tokens)
    deal = Deal(hands, drawn, game=game, mission=mission, covers=covers, id=f"{seed}-{number}")
    return replace(deal, tasks=_owned_tasks(deal, dice)) if owners else deal


def _check_count(count: int, pile: Sized) -> None:
    if not 0 <= count <= len(pile):
        raise DealError(f"there are {len(pile)} task cards, so {count} cannot be drawn")


def _tasks(dice: Dice, deck: Sequence[Card], count: int, tokens: Sequence[str]) -> tuple[Task, ...]:
    colours = [card for card in deck if card[0] != "R"]
    _check_count(count, colours)
    if len(tokens) > count:
        raise DealError(f"{len(tokens)} tokens need as many tasks, not {count}")
    marked = zip_longest(dice.sample(colours, count), tokens)
    return tuple(Task(card, token=token) for card, token in marked)


def _task_cards(
    dice: Dice, brief: Mission, seats: int, count: int | None, difficulty: int | None
) -> tuple[Task, ...]:
    pile = dice.shuffled(list(cards_by_id().values()))
    if difficulty is not None and not 1 <= difficulty <= MOST_DIFFICULTY:
        raise DealError(f"a difficulty is 1 to {MOST_DIFFICULTY}, not {difficulty}")
    _check_count(count or 0, pile)
    total = difficulty or brief.difficulty
    drawn = draw_to_difficulty(pile, total, seats) if count is None else pile[:count]
    return tuple(Task(id=c.id) for c in replace_misfits(drawn, pile, brief.allocation, seats))


def _owned_tasks(deal: Deal, dice: Dice) -> tuple[Task, ...]:
    if not deal.tasks:
        return ()
    shares = shares_of(deal.brief.allocation, len(deal.tasks), deal.seats, deal.commander)
    families = splits(deal)
    while True:  # Mission Deep Sea bars some owners, so a try can fail
        if shares:
            seats = dice.shuffled(
                [s for s, size in enumerate(dice.pick(shares)) for _ in range(size)]
            )
        else:
            seats = [dice.below(deal.seats) for _ in deal.tasks]
        if any(all(o >> s & 1 for o, s in zip(f.owners, seats, strict=True)) for f in families):
            return tuple(replace(t, owner=seat) for t, seat in zip(deal.tasks, seats, strict=True))


def random_setup(deal: Deal, dice: Dice) -> Deal:
    """`deal` with its owners and chosen players left to chance, and no optional change made."""
    seats = [s for s in range(deal.seats) if s != deal.commander or deal.brief.roles > 1]
    roles = tuple(dice.sample(seats, deal.brief.roles))
    return replace(deal, tasks=_owned_tasks(deal, dice), roles=roles)

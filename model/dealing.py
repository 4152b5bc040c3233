"""Random deals that depend on nothing but their seed, in every release and Python version."""

from collections.abc import Collection, Iterator, Sequence, Sized
from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar

from crew.model import terms
from crew.model.cards import CHALLENGE_DECK, DECK, Card
from crew.model.deal import Deal
from crew.model.errors import DealError, quoted
from crew.model.language.message import Message, say
from crew.model.missions.allocation import Allocation, shares_of
from crew.model.missions.editions import GameName, edition_of
from crew.model.missions.logbooks import MOST_DIFFICULTY, Mission, logbook_page
from crew.model.missions.task_cards import (
    TaskCard,
    allows_redeal,
    cards_by_id,
    claims,
    printed_cards,
)
from crew.model.position import Position
from crew.model.referee.setup import drawable, silent_player
from crew.model.setup import Setup, Task

try:  # as `random` does, since hashlib loads all of OpenSSL
    from _sha3 import shake_256  # type: ignore[import-not-found]
except ImportError:
    from hashlib import shake_256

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

    def order(self, size: int) -> Iterator[int]:
        """The numbers below `size`, shuffled as they are asked for."""
        moved: dict[int, int] = {}  # Fisher and Yates, on a list that is never written out
        for left in range(size, 0, -1):
            place = self.below(left)
            yield moved.get(place, place)
            moved[place] = moved.get(left - 1, left - 1)


def _deal_hands(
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
    game: GameName = "planet-nine",
    mission: int | None = None,
    tasks: int | None = None,
    difficulty: int | None = None,
    tokens: Sequence[str] = (),
    challenge: bool = False,
    owners: bool = False,
    timed: bool = False,
) -> Deal:
    """Deal `number` of the series that `seed` names.

    Give a `mission`, a count of `tasks` or, for Mission Deep Sea, their total `difficulty`.
    `tokens` go on the first tasks. `challenge` uses the 30 cards of Challenge for Three.
    `owners` gives the tasks random owners by the mission's allocation; otherwise they are open.
    `timed` plays a Deep Sea mission against the clock.
    Raises `DealError` for a request that makes no deal.
    """
    edition = edition_of(game)
    if not 2 <= players <= 5:
        raise DealError(say("dealing.players", players=quoted(players)))
    if challenge and players > 3:
        raise DealError(say("dealing.challenge-players"))
    if (tokens and edition.task_cards) or (challenge and not edition.challenge):
        raise DealError(say("dealing.not-in-deep-sea"))
    if difficulty is not None and not edition.task_cards:
        raise DealError(say("dealing.difficulty-game"))
    if [mission, tasks, difficulty].count(None) != 2:
        raise DealError(say("dealing.one-of", deep_sea=edition.task_cards))
    page = logbook_page(game, mission, timed)
    if mission and tokens:
        raise DealError(say("dealing.own-tokens", mission=mission))

    deck = CHALLENGE_DECK if challenge else DECK
    series = (game, difficulty) if edition.task_cards else ("deal",)
    dice = Dice(*series, seed, number, players, mission, tasks, len(deck))
    hands, covers = _deal_hands(dice, deck, players)
    if edition.task_cards:
        drawn = _task_cards(dice, page, len(hands), tasks, difficulty)
    else:
        drawn = _tasks(dice, deck, tasks or page.tasks, tokens)
    name = f"{seed}-{number}"
    deal = Deal(hands, drawn, game=game, mission=mission, timed=timed, covers=covers, id=name)
    return replace(deal, tasks=_owned_tasks(deal, dice)) if owners else deal


def _check_count(count: int, pile: Sized) -> None:
    if not 0 <= count <= len(pile):
        raise DealError(say("dealing.task-count", most=len(pile), count=count))


def _tasks(dice: Dice, deck: Sequence[Card], count: int, tokens: Sequence[str]) -> tuple[Task, ...]:
    colours = [card for card in deck if card[0] != "R"]
    _check_count(count, colours)
    if len(tokens) > count:
        raise DealError(say("dealing.token-count", wanted=terms.tasks(len(tokens)), count=count))
    marked = zip_longest(dice.sample(colours, count), tokens)
    return tuple(Task(card, token=token) for card, token in marked)


def _task_cards(
    dice: Dice, page: Mission, seats: int, count: int | None, difficulty: int | None
) -> tuple[Task, ...]:
    pile = dice.shuffled(printed_cards())
    if difficulty is not None and not 1 <= difficulty <= MOST_DIFFICULTY:
        raise DealError(say("dealing.difficulty", most=MOST_DIFFICULTY, difficulty=difficulty))
    _check_count(count or 0, pile)
    total = difficulty or page.difficulty
    drawn = _draw_to_difficulty(pile, total, seats) if count is None else pile[:count]
    return tuple(Task(id=c.id) for c in _replace_misfits(drawn, pile, page.allocation, seats))


def _owned_tasks(deal: Deal, dice: Dice) -> tuple[Task, ...]:
    if not deal.tasks:
        return ()
    shares, families = deal.draft.shares, deal.draft.splits()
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
    seats = [s for s in range(deal.seats) if s != deal.commander or deal.special.roles > 1]
    roles = tuple(dice.sample(seats, deal.special.roles))
    if deal.special.silent and deal.jarvis in roles:
        roles = silent_player(deal, ())
    return replace(deal, tasks=_owned_tasks(deal, dice), roles=roles)


def _draw_to_difficulty(pile: Sequence[TaskCard], total: int, seats: int) -> list[TaskCard]:
    """Cards from the top of `pile`, skipping any that would overshoot."""
    drawn = []
    for card in pile:
        if card.difficulty[seats] <= total:
            drawn.append(card)
            total -= card.difficulty[seats]
    if total:
        raise DealError(say("dealing.ran-out"))
    return drawn


def _replace_misfits(
    drawn: Sequence[TaskCard], pile: Sequence[TaskCard], allocation: Allocation, seats: int
) -> list[TaskCard]:
    """Swaps a card that plainly cannot go with the earlier ones for one of equal difficulty."""
    shares = shares_of(allocation, len(drawn), seats, 0)
    one_each = bool(shares) and max(map(max, shares)) <= 1
    room = len(drawn) - min((share[0] for share in shares), default=0)  # beside the captain
    kept: list[TaskCard] = []

    def fits(card: TaskCard) -> bool:
        crowded = card.not_captain and sum(other.not_captain for other in kept) >= room
        return not crowded and not any(_clash(card, other, one_each) for other in kept)

    for card in drawn:
        spares = (
            spare
            for spare in pile
            if spare.difficulty[seats] == card.difficulty[seats] and spare not in (*drawn, *kept)
        )
        kept.append(card if fits(card) else next(filter(fits, spares), card))
    return kept


def _clash(a: TaskCard, b: TaskCard, one_each: bool) -> bool:
    """They need the same card or trick, so the same owner, and one seat cannot have both."""
    (a_cards, a_tricks, a_only), (b_cards, b_tricks, b_only) = claims(a), claims(b)
    if not (a_cards & b_cards or a_tricks & b_tricks):
        return False
    return one_each or (a_only and b_tricks > a_tricks) or (b_only and a_tricks > b_tricks)


def redeal_tasks(deal: Deal) -> tuple[int, ...]:
    """The tasks for which one hand holds cards that let the table deal again."""
    if not deal.edition.task_cards:
        return ()
    cards, held = cards_by_id(), deal.held
    return tuple([i for i, task in enumerate(deal.tasks) if allows_redeal(cards[task.id], held)])


def difficulty_warning(deal: Deal) -> Message | None:
    """Not an error, since printings differ on a few difficulties; but a task may be missing."""
    if not deal.logbook_page.difficulty:
        return None
    total = sum(cards_by_id()[task.id].difficulty[deal.seats] for task in deal.tasks)
    if total == (page := deal.logbook_page).difficulty:
        return None
    timed = total == page.timed_difficulty
    return say(
        "caution.difficulty-if-timed" if timed else "caution.difficulty",
        mission=page.number,
        wanted=page.difficulty,
        total=total,
    )


def random_draws(
    deal: Deal, setup: Setup | None, played: Collection[Card], dice: Dice
) -> Iterator[tuple[Card, ...]]:
    """Mission 12's draw, again and again, from the cards that are not `played` in trick 1."""
    start = Position(deal, setup)
    choices = [[c for c in drawable(start, seat) if c not in played] for seat in range(deal.seats)]
    while True:
        yield tuple(map(dice.pick, choices))


def blind_draw(deal: Deal, dice: Dice) -> Deal:
    """`deal` with a random draw stated, made before any card is played."""
    return replace(deal, draws=next(random_draws(deal, None, (), dice)))

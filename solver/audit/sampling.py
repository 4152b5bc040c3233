"""Seeded deals that reach the corners of the rules."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from crew.model.cards import COLOURS, DECK, Card
from crew.model.deal import Deal
from crew.model.dealing import Dice, random_deal
from crew.model.errors import DealError
from crew.model.missions.editions import EDITIONS, GameName
from crew.model.missions.logbooks import Mission, missions
from crew.model.missions.task_cards import cards_by_id, printed_cards
from crew.model.setup import READINGS, Task

# The cards without which a special rule would ask nothing, or too much.
_SUBJECTS = {
    "colour-one-wins": ("P1", "B1"),
    "two-colour-ones-win": ("P1", "B1"),
    "no-nine-wins": ("P9", "B9"),
    "each-rocket-wins": ("R1", "R2"),
    "rockets-win-in-order": ("R1", "R2"),
    "collect-all-pink": ("P9",),
    "balanced-nines": ("P9", "B9", "G9"),
    "balanced-ones": ("P1", "B1", "G1"),
    "yellow-5-last": ("Y5",),
}


def _deck(dice: Dice, size: int, page: Mission) -> list[Card]:
    """Few suits, so that following suit bites."""
    suits = COLOURS[: max(2 + dice.below(2), -(-size // 9))]
    rockets = dice.sample(DECK[-4:], dice.below(3))
    colours = dice.shuffled([card for card in DECK if card[0] in suits])
    return list(dict.fromkeys([*_SUBJECTS.get(page.special or "", ()), *rockets, *colours]))[:size]


def _tasks(dice: Dice, page: Mission, cards: list[Card], seats: int) -> tuple[Task, ...]:
    owned = dice.below(2)

    def owner() -> int | None:
        return dice.below(seats) if owned else None

    if not EDITIONS[page.game].task_cards:
        drawn = dice.sample([card for card in cards if card[0] != "R"], page.tasks)
        return tuple(Task(card, owner()) for card in drawn)
    # A mission's full difficulty would leave nearly every small deal lost.
    count = min(page.difficulty, 1 + (page.allocation == "two-seats") + dice.below(2))
    tasks = []
    for name in page.task_ids or dice.sample([card.id for card in printed_cards()], count):
        stated = cards_by_id()[name].predicts and dice.below(2)
        tasks.append(Task(id=name, owner=owner(), prediction=dice.below(3) if stated else None))
    return tuple(tasks)


def small_deal(
    dice: Dice, *, mission: int, players: int, tricks: int, game: GameName = "planet-nine"
) -> Deal:
    """A deal from part of the deck, with more tricks if the mission's tasks need them."""
    page, seats = missions(game)[mission - 1], max(players, 3)
    tricks = max(tricks, -(-(page.tasks + 2) // seats))
    while True:
        cards = dice.shuffled(_deck(dice, seats * tricks + dice.below(2), page))
        hands = tuple(tuple(cards[seat::seats]) for seat in dice.shuffled(range(seats)))
        covers = dict(zip(hands[2][::2], hands[2][1::2], strict=False)) if players == 2 else {}
        tasks = _tasks(dice, page, cards, seats)
        leader = None if "R4" in cards else dice.below(players)
        with suppress(DealError):  # such as R4 among JARVIS's cards
            return Deal(hands, tasks, game=game, mission=mission, leader=leader, covers=covers)


def varied_deals(count: int, seed: int, players: int | None = None) -> Iterator[Deal]:
    """Every mission of both games in turn. One deal in four has the whole deck."""
    order = Dice("crosscheck", seed).shuffled(
        [page for game in EDITIONS for page in missions(game)]
    )
    for number in range(count):
        dice, page = Dice("crosscheck", seed, number), order[number % len(order)]
        game, mission = page.game, page.number
        crew = players or 2 + dice.below(4)
        if dice.below(4):
            deal = small_deal(
                dice, game=game, mission=mission, players=crew, tricks=2 + dice.below(5)
            )
        else:
            owners = bool(dice.below(2))
            deal = random_deal(
                players=crew, seed=seed, number=number, game=game, mission=mission, owners=owners
            )
        yield replace(
            deal,
            distress=not dice.below(4),
            handover=deal.draft.may_hand_over and not dice.below(4),
            rules=tuple(rule for rule in READINGS if not dice.below(4)),
            id=f"{seed}-{number}",
        )

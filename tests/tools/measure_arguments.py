"""Measures the arguments on seeded deals.

python tests/tools/measure_arguments.py lost|winnable SEED COUNT

`lost` asks `crew.why` about COUNT lost deals of each family. `winnable` lets the arguer loose on
COUNT winnable deals, with no check behind it, and fails if it ever reaches a contradiction.
"""

import random
import statistics
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, cycle, islice

import crew
from crew.solver.analysis.argument.arguer import propose
from crew.solver.clock import Clock

FAMILIES = ("no tokens", "tokens", "JARVIS", "Deep Sea", "special rules", "mid-game")
TOKENS = (3, 6, 7, 8, 14, 15, 22, 28, 30, 31, 35, 36, 39, 45, 49)
JARVIS = (2, 3, 6, 8, 15, 17, 22, 31, 42, 47)
SPECIAL = (9, 16, 17, 26, 29, 33, 34, 41, 44, 46, 48, 50)


def dealt(family: str, rng: random.Random, *, small: bool) -> crew.Deal:
    """The arguer gets furthest with few tasks, so a `small` deal is its sharpest test."""
    seed, players = rng.getrandbits(32), rng.choice([3, 4, 5])
    if family == "Deep Sea":
        level = rng.randint(1, 5) if small else rng.randint(3, 16)
        return crew.random_deal(
            players=players, seed=seed, game="deep-sea", difficulty=level, owners=True
        )
    if family in ("no tokens", "mid-game"):
        tasks = rng.randint(1, 3) if small else rng.randint(2, 6 if family == "mid-game" else 10)
        return crew.random_deal(players=players, seed=seed, tasks=tasks, owners=True)
    missions = {"tokens": TOKENS, "JARVIS": JARVIS, "special rules": SPECIAL}[family]
    mission = rng.choice(missions[:4] if small and family != "special rules" else missions)
    owners = family != "special rules" or mission in (17, 48)
    players = 2 if family == "JARVIS" else players
    return crew.random_deal(players=players, seed=seed, mission=mission, owners=owners)


def lopsided(deal: crew.Deal, rng: random.Random) -> crew.Deal:
    """A fair deal hardly ever breaks a special rule, so the cards are sorted by rank or suit."""
    suits, by_rank = [*rng.sample("PBGY", 4), "R"], rng.random() < 0.5

    def weight(card: str) -> float:
        if by_rank:
            return (
                int(card[1])
                + {"R1": 7, "R": 12}.get(card if card == "R1" else card[0], 0)
                + rng.gauss(0, 1)
            )
        return suits.index(card[0]) + rng.gauss(0, 0.3)

    cards = iter(sorted((card for hand in deal.hands for card in hand), key=weight, reverse=True))
    hands = [tuple(islice(cards, size)) for size in sorted(map(len, deal.hands), reverse=True)]
    rng.shuffle(hands)
    first = next(seat for seat, hand in enumerate(hands) if "R4" in hand)
    tasks = [replace(t, owner=(first + i) % len(hands)) for i, t in enumerate(deal.tasks)]
    return crew.Deal(hands=tuple(hands), tasks=tuple(tasks), mission=deal.mission)


def verdict(deal: crew.Deal | crew.Game) -> str:
    return crew.solve(deal, time_limit=1).verdict


def lost_deals(family: str, rng: random.Random) -> Iterator[crew.Deal]:
    """In mid-game, cards are played at random until one loses, before the referee can tell."""
    for _ in count():
        deal = dealt(family, rng, small=False)
        if family == "special rules":
            deal = lopsided(deal, rng)
        if family == "mid-game":
            game = crew.Game(deal)
            while game.status == "open" and verdict(game) == "winnable":
                game.play(rng.choice(game.legal_moves()))
            if game.status != "open" or not game.played:
                continue
            deal = game.to_deal()
        if verdict(deal) == "unwinnable":
            yield deal


def winnable_deals(rng: random.Random) -> Iterator[crew.Deal]:
    """Of every family in turn; half of them from a place in the second half of a winning line."""
    for family in cycle(FAMILIES[:-1]):
        result = crew.solve(deal := dealt(family, rng, small=True), time_limit=1)
        if result.setup and result.line:
            line = [card for trick in result.line for card in trick]
            if rng.random() < 0.5:
                played = tuple(line[: rng.randrange(len(line) // 2, len(line))])
                deal = replace(
                    deal, tasks=result.setup.tasks, roles=result.setup.roles, played=played
                )
            yield deal


def measure_lost(rng: random.Random, deals: int) -> None:
    print("| Family | Small conflicts | Argued |\n|---|--:|--:|")
    for family in FAMILIES:
        argued = []
        for deal in islice(lost_deals(family, rng), deals):
            why = crew.why(deal)
            if why.core and len(why.core.tasks) + why.core.special <= 3:
                argued.append(bool(why.argument))
        print(f"| {family} | {len(argued)} | {statistics.mean(argued):.0%} |", flush=True)


def measure_winnable(rng: random.Random, deals: int) -> None:
    for number, deal in enumerate(islice(winnable_deals(rng), deals), 1):
        if propose(deal, Clock(None)):
            sys.exit(f"a contradiction on a winnable deal:\n{crew.to_text(deal)}")
        if number % 500 == 0 or number == deals:
            print(f"{number} winnable deals, no contradiction", flush=True)


if __name__ == "__main__":
    kind, seed, number = sys.argv[1:]
    {"lost": measure_lost, "winnable": measure_winnable}[kind](
        random.Random(int(seed)), int(number)
    )

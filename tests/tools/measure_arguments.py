"""Measures the arguments on seeded deals.

python tests/tools/measure_arguments.py lost|winnable SEED COUNT [PART]

`lost` asks `crew.why` about COUNT lost deals of each family, or of every second one from PART on.
`winnable` lets the arguer loose on COUNT winnable deals of real missions, with no check behind it,
and fails if it ever reaches a contradiction.
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, cycle, islice

import crew
from crew.model.referee.setup import with_setup
from crew.solver.analysis.argument.arguer import propose
from crew.solver.clock import Clock

TABLES = (
    *(
        f"{game}, {how}"
        for game in ("Planet Nine", "Deep Sea")
        for how in ("owners open", "owners stated", "after a blunder")
    ),
    "Planet Nine, special rules",
    "mission 46",
)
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


def blundered(deal: crew.Deal, rng: random.Random, care: float) -> crew.Deal | None:
    """Played until a card loses before the referee can tell. With that `care`, a card is safe."""
    game = crew.Game(deal)
    while game.status == "open" and verdict(game) == "winnable":
        safe = crew.moves(game, time_limit=1).winning if rng.random() < care else ()
        game.play(rng.choice(safe or game.legal_moves()))
    return game.to_deal() if game.status == "open" and game.played else None


def at_a_table(family: str, rng: random.Random) -> crew.Deal:
    """Mission 46 is lost so often that it would crowd the other rules out."""
    game = "deep-sea" if family.startswith("Deep Sea") else "planet-nine"
    missions = crew.missions(game)
    if family == "mission 46":
        missions = [each for each in missions if each.number == 46]
    elif game == "planet-nine" and "blunder" not in family:
        ruled = family.endswith("rules")
        missions = [each for each in missions if bool(each.tasks) != ruled and each.number != 46]
    mission, players, seed = rng.choice(missions).number, rng.randint(2, 5), rng.getrandbits(32)
    owners = family.endswith(("stated", "blunder"))
    return crew.random_deal(game=game, mission=mission, players=players, seed=seed, owners=owners)


def lost_deals(family: str, rng: random.Random) -> Iterator[crew.Deal]:
    for _ in count():
        deal = at_a_table(family, rng) if family in TABLES else dealt(family, rng, small=False)
        if family == "special rules":
            deal = lopsided(deal, rng)
        if family == "mid-game" or family.endswith("blunder"):
            if deal.draw_open or not (setup := crew.solve(deal, time_limit=1).setup):
                continue
            start = replace(deal, tasks=setup.tasks, roles=setup.roles)
            if not (played := blundered(start, rng, 0 if family == "mid-game" else 0.65)):
                continue
            deal = played
        if verdict(deal) == "unwinnable":
            yield deal


def winnable_deals(rng: random.Random) -> Iterator[crew.Deal]:
    """Of every kind in turn; half of them from a place in a winning line."""
    for family in cycle(TABLES):
        result = crew.solve(deal := at_a_table(family, rng), time_limit=1)
        if result.setup and result.line:
            line, setup = [card for trick in result.line for card in trick], result.setup
            if rng.random() < 0.5:
                played = tuple(line[: rng.randrange(1, len(line))])
                draws = setup.draws if len(played) >= deal.seats else ()
                deal = replace(with_setup(deal, setup), played=played, draws=draws)
            yield deal


def measure_lost(seed: int, deals: int, part: int | None) -> None:
    print("| Family | Small conflicts | Argued | By eye | Larger | Argued | Median | Over 2 s |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for family in (*TABLES, *FAMILIES)[part or 0 :: 1 if part is None else 2]:
        small, large, plain, seconds = [], [], 0, []
        for deal in islice(lost_deals(family, random.Random(f"{seed} {family}")), deals):
            begun, why = time.process_time(), crew.why(deal)
            seconds.append(time.process_time() - begun)
            few = why.core and len(why.core.tasks) + why.core.special <= 3
            (small if few else large).append(bool(why.argument))
            searched = any("A search of" in step for step in why.argument)
            plain += bool(few and why.argument and not searched)
        shares = f"{statistics.mean(small):.0%} | {plain / len(small):.0%}"
        times = f"{statistics.median(seconds):.2f} s | {sum(each > 2 for each in seconds)}"
        print(
            f"| {family} | {len(small)} | {shares} | {len(large)} | {sum(large)} | {times} |",
            flush=True,
        )


def measure_winnable(seed: int, deals: int, part: int | None) -> None:
    rng = random.Random(f"{seed} {part}")
    for number, deal in enumerate(islice(winnable_deals(rng), deals), 1):
        if propose(deal, Clock(None), quickly=number % 10 > 0):
            sys.exit(f"a contradiction on a winnable deal:\n{crew.to_text(deal)}")
        if number % 500 == 0 or number == deals:
            print(f"{number} winnable deals, no contradiction", flush=True)


if __name__ == "__main__":
    kind, seed, number, *part = sys.argv[1:]
    measure = {"lost": measure_lost, "winnable": measure_winnable}[kind]
    measure(int(seed), int(number), int(part[0]) if part else None)

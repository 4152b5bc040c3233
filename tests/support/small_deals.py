"""Seeded deals that are small enough for brute force, by named family.

Random tasks on a small deal are nearly always lost. So each deal is built around a random game:
most tasks and tokens fit that game, and the rest are left to chance.
"""

import random
from dataclasses import dataclass, replace

import crew
from support import planet_nine, setups
from support.dealing import dealt, random_signal
from support.sea_deals import SEA_FAMILIES, sea_deal
from support.table import as_dealt, pass_round, random_game

SHAPES = ((3, 2), (3, 3), (3, 3), (3, 4), (3, 4), (4, 2), (4, 3), (4, 3), (5, 2), (5, 3))
TINY = ((3, 2), (3, 3), (3, 3), (4, 2))
LONG = ((3, 3), (3, 4), (3, 4), (4, 3))
THREE = ((3, 3), (3, 4))
FIVE = ((5, 2), (5, 3))
NUMBERS = ("1", "1 2", "1 2", "1 2 3", "1 2 3 4", "1 2 3 4 5")
ARROWS = ("> >>", "> >>", "> >> >>>", "> >> >>> >>>>", "> >>>", ">> >>>>")
GAPS = ("2", "3", "1 3", "2 3", "2 4", "1 2 4", "5", "2 omega", "3 omega")
MIXED = ("1 omega", "1 2 omega", "1 > >>", "> >> omega", "2 > >>", "1 3 > >> omega")
ANY_TOKENS = ("", "", "", "", "omega", "omega", *NUMBERS[:4], *ARROWS[:3], *GAPS[:3], *MIXED[:3])
SPECIALS = (5, 9, 13, 16, 17, 26, 29, 33, 34, 41, 44, 46, 48)
READINGS = ("strict-numbers", "strict-omega", "stop-at-tasks", "pink-left-over-wins")


@dataclass(frozen=True, kw_only=True)
class Family:
    """A tuple lists alternatives, and a float is a probability."""

    missions: tuple = (None,)
    shapes: tuple = SHAPES  # (seats, tricks)
    tokens: tuple = ("",)  # without a mission
    owners: tuple = ("stated",)  # "stated", "open" or "some"; roles too
    rules: tuple = ()
    extra: float = 0.35  # a left-over card
    jarvis: float = 0.0
    distress: float = 0.0  # the crew may give the signal
    signal: float = 0.0  # it was given
    handover: float = 0.0
    draws: float = 0.0  # mission 12's draw is stated
    shown: float = 0.0  # a card is shown before trick 1
    house: float = 0.0
    rivals: bool = False  # house rules count leads, or compare two players
    somebody: bool = False  # house rules leave a player to the crew
    played: float = 0.0
    lopsided: float = 0.0  # one hand has most of the high cards
    fit: float = 0.8  # a task fits the random game
    lucky: float = 0.0  # deal again until the random game wins


ANY = ("stated", "open", "some")
OPEN = ("open", "open", "some")
FAMILIES = {
    "tasks": Family(fit=0.1, lopsided=0.6),
    "long": Family(shapes=((3, 5),), tokens=ANY_TOKENS, fit=0.4, lopsided=0.5),
    "left-over": Family(extra=1, tokens=ANY_TOKENS),
    "numbers": Family(tokens=NUMBERS, fit=0.9),
    "arrows": Family(tokens=ARROWS, fit=0.75),
    "omega": Family(tokens=("omega",), fit=0.4),
    "gaps": Family(tokens=GAPS, fit=0.95),
    "mixed-tokens": Family(tokens=MIXED, fit=0.75),
    "draft": Family(owners=OPEN, tokens=ANY_TOKENS, shapes=LONG),
    "decision": Family(missions=(20, 27, 37), owners=OPEN, fit=0.6),
    "distribution": Family(missions=(24, 32, 36), owners=OPEN, shapes=THREE, fit=1),
    "distribution-of-four": Family(missions=(24,), owners=OPEN, shapes=((4, 4),), fit=1, lucky=0.4),
    "implied-handover": Family(missions=(27, 37, 48), owners=OPEN, shapes=FIVE, fit=0.6),
    "open-handover": Family(
        missions=(None, 27, 48), owners=ANY, shapes=FIVE, handover=1, fit=0.1, lopsided=0.5
    ),
    "swap-tokens": Family(missions=(23,), owners=("open",) * 5 + ANY, shapes=THREE, fit=1),
    "move-token": Family(missions=(40,), owners=("open",) * 5 + ANY, shapes=((3, 4),), fit=1),
    "no-tricks": Family(
        missions=(5,),
        owners=("stated",) * 4 + ANY,
        shapes=((3, 2), *THREE),
        lopsided=0.9,
        extra=0.15,
    ),
    "colour-one-wins": Family(missions=(9,)),
    "silent-player": Family(missions=(11,), owners=ANY, shapes=THREE, fit=0.9),
    "open-draw": Family(missions=(12,), owners=ANY, shapes=TINY, lucky=0.4),
    "stated-draw": Family(missions=(12,), owners=ANY, shapes=LONG, draws=1, fit=0.95),
    "shown-before-draw": Family(missions=(12,), shapes=((3, 3),), shown=1, played=0.5, lucky=0.5),
    "each-rocket-wins": Family(missions=(13,)),
    "no-nine-wins": Family(missions=(16,)),
    "no-nine-with-tasks": Family(missions=(17,), owners=ANY, lucky=0.3),
    "two-colour-ones-win": Family(missions=(26,), lucky=0.4),
    "balanced-tricks": Family(missions=(29,), lopsided=0.7),
    "exactly-one-trick": Family(missions=(33,), owners=ANY),
    "balanced-commander": Family(missions=(34,), shapes=((3, 4),) * 5 + ((3, 5),), lopsided=0.3),
    "first-and-last-only": Family(missions=(41,), owners=ANY, lucky=0.3),
    "rockets-in-order": Family(missions=(44,)),
    "collect-all-pink": Family(missions=(46,), lucky=0.3),
    "omega-in-last-trick": Family(missions=(48,), owners=ANY, fit=0.9, lucky=0.2),
    "first-four-middle-last": Family(missions=(50,), owners=ANY, shapes=((3, 5), (3, 6))),
    "strict-numbers": Family(tokens=NUMBERS[:4] + GAPS[:4], rules=READINGS[:1], fit=1, lucky=0.2),
    "strict-omega": Family(tokens=("omega", "1 omega"), rules=READINGS[1:2], fit=0.95),
    "stop-at-tasks": Family(missions=(17,), owners=ANY, rules=READINGS[2:3], lucky=0.3),
    "pink-left-over-wins": Family(missions=(46,), rules=READINGS[3:], extra=1, lucky=0.2),
    "share-middle-tricks": Family(
        missions=(50,), owners=ANY, shapes=((3, 6),), rules=("share-middle-tricks",), lopsided=0.5
    ),
    "commander-may-be-chosen": Family(
        missions=(5, 11, 33, 41),
        owners=OPEN,
        shapes=((3, 2), *THREE),
        rules=("commander-may-be-chosen",),
        lopsided=0.9,
    ),
    "collector-after-signal": Family(
        missions=(46,), rules=("collector-after-signal",), distress=0.6, signal=1, shapes=TINY
    ),
    "somebody": Family(house=1, rivals=True, somebody=True, owners=ANY, fit=0.9, lopsided=0.5),
    "house-rules": Family(house=1, owners=ANY, fit=0.9),
    "house-rules-on-leads-and-rivals": Family(house=1, rivals=True, jarvis=0.3, fit=1, lucky=0.2),
    "house-rules-on-missions": Family(missions=SPECIALS, house=1, owners=ANY, lucky=0.4),
    "house-rules-on-draw": Family(missions=(12,), shapes=((3, 3),), house=1, played=0.7, lucky=0.5),
    "distress": Family(distress=1, shapes=TINY, tokens=ANY_TOKENS, owners=ANY, fit=0.3),
    "distress-specials": Family(
        lopsided=0.5, missions=SPECIALS, distress=1, shapes=TINY, owners=ANY
    ),
    "signal-given": Family(missions=(None, 46, 33), signal=1, tokens=ANY_TOKENS, owners=ANY),
    "jarvis": Family(jarvis=1, shapes=THREE, tokens=ANY_TOKENS, owners=ANY),
    "jarvis-specials": Family(missions=SPECIALS, jarvis=1, shapes=THREE, owners=ANY, lucky=0.2),
    "jarvis-distress": Family(
        missions=(None,) * 6 + SPECIALS,
        lopsided=0.5,
        fit=0.3,
        jarvis=1,
        distress=1,
        shapes=((3, 3),),
        owners=ANY,
    ),
    "jarvis-draw": Family(missions=(12,), jarvis=1, draws=0.5, shapes=THREE, owners=ANY),
    "jarvis-distress-draw": Family(
        missions=(12,),
        jarvis=0.8,
        distress=0.7,
        signal=1,
        draws=0.5,
        shapes=TINY[:2],
        owners=ANY,
        lucky=0.2,
    ),
    "played": Family(played=1, tokens=ANY_TOKENS, jarvis=0.3, signal=0.2, fit=0.9),
    "played-specials": Family(missions=SPECIALS, played=1, jarvis=0.3, signal=0.2, lucky=0.4),
    "played-draw": Family(
        missions=(12,), played=1, draws=0.6, jarvis=0.3, signal=0.2, shapes=THREE, lucky=0.3
    ),
    **SEA_FAMILIES,
}


def small_deal(family, seed, *, tricks=None):
    """Deal `seed` of a family. `tricks` (2 to 13) sets another size, for use without brute force.

    A size that is too small for the mission's tasks, or too large for the deck, is adjusted.
    """
    rng, kind = random.Random(f"{family}/{seed}"), FAMILIES[family]
    mission = rng.choice(kind.missions)
    fitting = [shape for shape in kind.shapes if shape[0] * (tricks or 0) <= 40]
    seats, usual = rng.choice(fitting or kind.shapes)
    sea = family in SEA_FAMILIES
    needed = crew.missions()[mission - 1].tasks if mission and not sea else 0
    size = max(min(tricks or usual, 40 // seats), -(-needed // seats))
    for _ in range(150 if rng.random() < kind.lucky else 1):
        deal, won = (sea_deal if sea else _attempt)(rng, kind, mission, seats, size)
        if won:
            break
    return replace(deal, id=f"{family}-{seed}")


def _attempt(rng, kind, mission, seats, tricks):
    """A deal, and whether the game that it was built around wins it."""

    def chance(probability):
        return rng.random() < probability

    page = crew.missions()[mission - 1] if mission else crew.Mission(number=0)
    tokens = page.tokens if mission else tuple(rng.choice(kind.tokens).split())
    count = page.tasks if mission else len(tokens) + rng.randint(0 if kind.house else 1, 3)
    if not mission:
        count = min(count, seats * tricks, max(5, tricks)) - (len(tokens) > 1 and chance(0.3))
    jarvis = seats == 3 and chance(kind.jarvis)
    extra = seats * tricks < 40 and (chance(kind.extra) or (jarvis and tricks == 13))
    deck = _deck(rng, seats * tricks + extra, count, page.special)
    bare = dealt(rng, deck, seats, jarvis, chance(kind.lopsided))

    may_signal, playing, showing = chance(kind.distress), chance(kind.played), chance(kind.shown)
    signal = random_signal(rng, bare) if may_signal or chance(kind.signal) else None
    table = as_dealt(bare)
    if signal:
        table = pass_round(table, signal.cards, 1 if signal.direction == "left" else -1)
    wanted = _drafted(rng, page.allocation, count, seats, bare.leader)
    game, draws = _game(rng, table, tricks, mission == 12, wanted)

    how = "stated" if playing or showing else rng.choice(kind.owners)
    if how == "stated" and not mission:
        wanted = [rng.choice(game).winner if chance(kind.fit) else seat for seat in wanted]
    tasks = _tasks(rng, kind.fit, deck, game, wanted, tokens)
    roles = _roles(rng, page.roles, bare, game)
    stated_draws = draws if chance(kind.draws) else ()
    cards = [card for trick in game for card in trick.cards]
    longest = seats if draws and not stated_draws else len(cards)
    stop = min(rng.randint(1, longest), rng.randint(1, 2 * longest))
    hidden = [how == "open" or (how == "some" and chance(0.6)) for _ in tasks]
    deal = replace(
        bare,
        tasks=tuple(replace(t, owner=None) if h else t for t, h in zip(tasks, hidden, strict=True)),
        mission=mission,
        roles=roles if how != "open" else (),
        distress=may_signal or signal or False,
        handover=chance(kind.handover),
        draws=stated_draws,
        played=tuple(cards[:stop]) if playing else (),
        communications=_shown(rng, table) if showing else (),
        objectives=_house_rules(rng, deck, seats, tricks, kind) if chance(kind.house) else (),
        rules=kind.rules,
    )
    owners, marks = [task.owner for task in tasks], tuple(task.token for task in tasks)
    roles = planet_nine.collector(deal, table) if mission == 46 else roles
    return deal, planet_nine.accomplished(deal, game, owners, marks, roles)


def _deck(rng, size, tasks, special):
    """Few suits, so that following suit bites, with the cards that the mission is about."""
    subject = sorted(planet_nine.SUBJECTS.get(special, ()))
    rockets = rng.choice((0, 0, 1, 1, 2, 3, 4) if size > 8 else (0, 0, 1, 2))
    needed = []
    if special in ("each-rocket-wins", "rockets-win-in-order"):
        rockets = rng.randint(2, 3 if size < 12 else 4)
    elif special == "collect-all-pink":
        needed = ["P9", *rng.sample(subject[:-1], rng.randint(1, min(8, size // 3)))]
    elif special in ("colour-one-wins", "two-colour-ones-win", "no-nine-wins"):
        needed = rng.sample(subject, rng.randint(2 if "two" in special else 1, 4))
    rockets = max(size - 36, min(rockets, size - max(tasks, len(needed))))
    cards = [*needed, *rng.sample(["R1", "R2", "R3", "R4"], rockets)]
    colours = sorted(rng.sample("PBGY", 4), key=lambda c: all(card[0] != c for card in needed))
    suits = max(rng.choice((2, 2, 3, 3, 4)), -(-(size - rockets) // 9))
    pool = [f"{colour}{rank}" for colour in colours[:suits] for rank in range(1, 10)]
    return cards + rng.sample([card for card in pool if card not in cards], size - len(cards))


def _drafted(rng, method, tasks, seats, commander):
    order = [(commander + turn) % seats for turn in range(seats)]
    if method == "decision":
        return [rng.choice(order[1:])] * tasks
    if method == "distribution":
        rng.shuffle(order)
    return [order[task % seats] for task in range(tasks)]


def _game(rng, table, tricks, drawing, owners):
    """A random game in which, if one turns up soon, each of the owners wins a trick."""
    tries = 0
    while True:
        draws = tuple(map(rng.choice, setups.drawable(table))) if drawing else ()
        game = random_game(rng, table, tricks, draws)
        tries += 1
        if game and (tries > 5 or set(owners) <= {trick.winner for trick in game}):
            return game, draws


def _tasks(rng, fit, deck, game, owners, tokens):
    time = {card: number for number, trick in enumerate(game) for card in trick.cards}
    free, chosen = [card for card in deck if card[0] != "R"], []
    for owner in owners:
        won = [card for card in free if card in time and game[time[card]].winner == owner]
        card = rng.choice(won if won and rng.random() < fit else free)
        free.remove(card)
        chosen.append((card, owner))
    if rng.random() < 0.55:
        chosen.sort(key=lambda task: time.get(task[0], 0))
    else:
        rng.shuffle(chosen)

    marks = [None] * len(chosen)
    for token in tokens:
        place = len(marks) - 1 if token == "omega" else int(token) - 1 if token.isdigit() else -1
        if 0 <= place < len(marks) and not marks[place]:
            marks[place] = token
    rest = [token for token in tokens if token not in marks]
    empty = [place for place, mark in enumerate(marks) if not mark]
    for place in sorted(rng.sample(empty, min(len(empty), len(rest)))):
        marks[place] = rest.pop(0)
    tasks = [crew.Task(*task, mark) for task, mark in zip(chosen, marks, strict=True)]
    return rng.sample(tasks, len(tasks))


def _roles(rng, count, deal, game):
    seats = range(len(deal.hands))
    if count == 2:
        return game[0].winner, rng.choice([seat for seat in seats if seat != game[0].winner])
    return tuple(rng.sample([seat for seat in seats if seat != deal.leader], count))


def _shown(rng, table):
    shown = []
    for seat, hand in enumerate(table.hands):
        suit = rng.choice(sorted(hand))[0]
        cards = sorted(card for card in hand if card[0] == suit)
        if suit != "R":
            marks = [(cards[0], "lowest"), (cards[-1], "highest")]
            card, mark = rng.choice(marks) if len(cards) > 1 else (cards[0], "only")
            shown.append(crew.Communication(seat, card, mark))
    return tuple(shown)


def _house_rules(rng, deck, seats, tricks, kind):
    rules = []
    for _ in range(rng.choice((1, 1, 2))):
        low, high = rng.choice(((1, None), (1, None), (2, None), (0, 0), (0, 1), (1, 1), (1, 2)))
        cards = tuple(rng.sample(deck, rng.randint(1, len(deck) // 2)))
        if rng.random() < 0.4:
            fields = {"count": "cards", "seat": rng.randrange(seats), "cards": cards}
        else:
            numbers = [*range(1, tricks + 1), -1, -2]
            fields = {
                "count": "tricks",
                "seat": rng.choice((None, *range(seats))),
                "cards": rng.choice(((), cards)),
                "tricks": tuple(rng.sample(numbers, rng.choice((0, 0, 1, 2)))),
            }
        if kind.rivals and fields["count"] == "tricks" and rng.random() < 0.6:
            fields["count"] = "leads"
        if kind.rivals and fields["seat"] is not None and rng.random() < 0.6:
            fields["than"] = (fields["seat"] + rng.randrange(1, seats)) % seats
        if kind.somebody:
            fields[rng.choice(("seat", "than")) if "than" in fields else "seat"] = "somebody"
        rules.append(crew.HouseRule(**fields, at_least=low, at_most=high))
    return tuple(rules)

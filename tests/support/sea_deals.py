"""The small deals of Mission Deep Sea. `small_deals` lists these families with its own."""

from dataclasses import dataclass, replace

import crew
from support import deep_sea
from support.dealing import dealt, random_signal
from support.deep_sea import COLOURS, KINDS, NOT_FOR_THE_CAPTAIN, TASKS, matching
from support.table import as_dealt, pass_round, random_game

SHAPES = ((3, 2), (3, 3), (3, 3), (3, 3), (3, 4), (4, 2), (4, 3), (5, 2))
LONG = ((3, 3), (3, 3), (3, 4), (3, 4), (4, 3))
ANY = ("stated", "open", "some")
OPEN = ("open", "open", "some")
SPECIALS = (8, 12, 21, 23, 27)


@dataclass(frozen=True, kw_only=True)
class SeaFamily:
    """As `small_deals.Family`. The tasks need not add up to the mission's difficulty."""

    missions: tuple = (None,)
    shapes: tuple = SHAPES
    pool: tuple = tuple(TASKS)
    tasks: tuple = (1, 2, 2, 3)
    owners: tuple = ("stated",)
    rules: tuple = ()
    jarvis: float = 0.0
    distress: float = 0.0
    signal: float = 0.0
    played: float = 0.0
    fit: float = 0.5
    lucky: float = 0.0


def _kind(name, **fields):
    return SeaFamily(pool=tuple(KINDS[name]), owners=("stated", *ANY), **fields)


SEA_FAMILIES = {
    "sea-card-count": _kind("card-count"),
    "sea-card-compare": _kind("card-compare", lucky=0.3),
    "sea-trick-count": _kind("trick-count", shapes=LONG),
    "sea-trick-at": _kind("trick-at", shapes=LONG),
    "sea-trick-run": _kind("trick-run", shapes=LONG, tasks=(1, 2)),
    "sea-won-trick": _kind("won-trick", tasks=(1, 1, 2), lucky=0.2),
    "sea-never-lead": _kind("never-lead", tasks=(2,), fit=0, shapes=LONG),
    "sea-mixed": SeaFamily(tasks=(2, 3, 4, 5), fit=0.85),
    "sea-draft": SeaFamily(owners=OPEN, tasks=(1, 2, 3, 4)),
    "sea-one-seat": SeaFamily(missions=(6, 13), owners=OPEN, tasks=(2, 3)),
    "sea-free": SeaFamily(missions=(17,), owners=OPEN, tasks=(2, 3, 4)),
    "sea-hardest-first": SeaFamily(missions=(19,), owners=OPEN, tasks=(2, 3, 4), fit=0.9),
    "sea-without-captain": SeaFamily(missions=(25,), owners=OPEN),
    "sea-two-seats": SeaFamily(missions=(26,), owners=OPEN, tasks=(2, 3)),
    "sea-balanced": SeaFamily(missions=(8, 21), tasks=(0, 0, 1), fit=0.5),
    "sea-forbidden-leads": SeaFamily(missions=(12,), tasks=(0, 0, 1), lucky=0.4),
    "sea-stay-ahead": SeaFamily(missions=(23,), tasks=(0, 0, 1), fit=0.3),
    "sea-yellow-5-last": SeaFamily(missions=(27,), tasks=(0, 0, 1)),
    "sea-jarvis": SeaFamily(
        missions=(None,) * 8 + SPECIALS, jarvis=1, shapes=((3, 3), (3, 4)), owners=ANY
    ),
    "sea-distress": SeaFamily(
        missions=(None,) * 8 + SPECIALS, distress=1, jarvis=0.3, shapes=((3, 2),), owners=ANY
    ),
    "sea-played": SeaFamily(
        missions=(None,) * 8 + SPECIALS, played=1, jarvis=0.3, signal=0.2, shapes=LONG, fit=0.85
    ),
}


def sea_deal(rng, kind, mission, seats, tricks):
    """A deal, and whether the game that it was built around wins it."""

    def chance(probability):
        return rng.random() < probability

    pile, count = rng.sample(kind.pool, len(kind.pool)), rng.choice(kind.tasks)
    jarvis = seats == 3 and chance(kind.jarvis)
    extra = seats * tricks < 40 and (chance(0.35) or (jarvis and tricks == 13))
    subjects = [deep_sea.SUBJECTS.get(mission, ""), *(TASKS[name][0] for name in pile[:count])]
    deck = deck_about(rng, seats * tricks + extra, subjects)
    bare = dealt(rng, deck, seats, jarvis, chance(0.2))

    may_signal, playing = chance(kind.distress), chance(kind.played)
    signal = random_signal(rng, bare) if may_signal or chance(kind.signal) else None
    table = as_dealt(bare)
    if signal:
        table = pass_round(table, signal.cards, 1 if signal.direction == "left" else -1)
    game = random_game(rng, table, tricks)

    tasks = []
    for seat in rng.choice(deep_sea.allocations(mission, ("win-p3",) * count, seats, bare.leader)):
        tasks.append(_task(rng, pile, deck, game, seat, bare.leader, chance(kind.fit)))
        if playing:
            tasks[-1] = predicted(tasks[-1], tricks_won(game, seat))
        pile.remove(tasks[-1].id)
    owners = tuple(task.owner for task in tasks)
    how = "stated" if playing else rng.choice(kind.owners)
    legal = deep_sea.allocations(mission, tuple(task.id for task in tasks), seats, bare.leader)
    owners = owners if owners in legal else rng.choice(legal)
    hidden = [how == "open" or (how == "some" and chance(0.6)) for _ in tasks]
    stated = zip(tasks, owners, hidden, strict=True)
    cards = [card for trick in game for card in trick.cards]
    deal = replace(
        bare,
        game="deep-sea",
        mission=mission,
        tasks=tuple(replace(task, owner=None if hide else seat) for task, seat, hide in stated),
        distress=may_signal or signal or False,
        played=tuple(cards[: rng.randint(1, len(cards) - seats)]) if playing else (),
    )
    return deal, deep_sea.accomplished(deal, game, [owners])


def deck_about(rng, size, subjects):
    """Cards that `subjects` name, and others from few suits, so that following suit bites."""
    cards = []
    for words in subjects:
        named = sorted(matching(words))
        most = len(named) if len(named) < 4 else rng.randint(2, min(len(named), size * 3 // 4))
        cards += rng.sample(named, most)
    cards += rng.sample(sorted(matching("R")), rng.choice((0, 0, 1, 1, 2)))
    suits = rng.sample(COLOURS, 4)
    for words in (" ".join(suits[:2]), suits[2], suits[3], "R"):
        cards += rng.sample(sorted(matching(words)), len(matching(words)))
    return list(dict.fromkeys(cards))[:size]


def tricks_won(game, seat):
    return sum(trick.winner == seat for trick in game)


def predicted(task, tricks):
    """`task` with this prediction, if it needs one and has none."""
    lacking = (task.id or "").startswith("predict") and task.prediction is None
    return replace(task, prediction=tricks) if lacking else task


def _task(rng, pile, deck, game, seat, captain, fitting):
    """The top card that `seat` may take; if `fitting`, the first that it meets in `game`."""
    allowed = [name for name in pile if seat != captain or name not in NOT_FOR_THE_CAPTAIN]
    apt = (n for n in allowed if not TASKS[n][0] or matching(TASKS[n][0]).intersection(deck))
    met = (name for name in apt if deep_sea.task_met(name, game, seat, captain))
    name = next(met, allowed[0]) if fitting else allowed[0]
    won = tricks_won(game, seat)
    guess = rng.choice((None, won, won if fitting else rng.randint(0, len(game))))
    return crew.Task(id=name, owner=seat, prediction=guess if name.startswith("predict") else None)

"""Random games under each task card, special rule, token and house rule. Most are lost."""

import random
from contextlib import suppress
from dataclasses import replace

import crew
from crew.model.cards import DECK
from support import deep_sea
from support.dealing import dealt
from support.forgetting import forgotten
from support.sea_deals import deck_about
from support.table import as_dealt, random_game

NAMES = ("Ada", "Ben", "Cy", "Di", "Eva")
PAGES = [
    page
    for game in ("planet-nine", "deep-sea")
    for page in crew.missions(game)
    if page.special and (not page.tasks or page.number in (17, 48))
]
ABOUT = {9: "1", 26: "1", 16: "9", 17: "9", 13: "R", 44: "R", 46: "P9", 8: "9", 21: "1", 27: "Y5"}
TOKENS = ("", "1 2", "2", "3 1", "4 omega", "omega", "> >>", "1 omega")
READINGS = ("strict-numbers", "strict-omega", "pink-left-over-wins", "share-middle-tricks")


def _table(rng, subject, least=1):
    """A third have the whole deck. The others are short, since few long games last to the end."""
    seats = rng.choice((3, 3, 4, 5))
    size = seats * rng.randint(least, 6) + rng.randrange(2)
    deck = list(DECK) if rng.random() < 0.3 else deck_about(rng, size, [subject] * rng.randrange(3))
    return replace(dealt(rng, deck, seats, False, rng.random() < 0.3), names=NAMES[:seats])


def _cards(deal):
    return [card for hand in deal.hands for card in hand]


def _tasks(rng, deal, game, count, tokens):
    """Most are won by their owners, so that a token or a rule may fail first."""
    winners = {card: trick.winner for trick in game for card in trick.cards if rng.random() < 0.95}
    cards = rng.sample([card for card in _cards(deal) if card[0] != "R"], count)
    tokens = [*tokens, *[None] * count]
    return [crew.Task(c, winners.get(c, 0), t) for c, t in zip(cards, tokens, strict=False)]


def task_card(rng, name):
    deal = _table(rng, deep_sea.TASKS[name][0])
    game = random_game(rng, as_dealt(deal), deal.tricks)
    guess = rng.randint(0, min(4, deal.tricks)) if name.startswith("predict") else None
    owner = None if rng.random() < 0.1 else rng.randrange(deal.seats)
    task = crew.Task(id=name, owner=owner, prediction=guess)
    return deal, game, {"game": "deep-sea", "tasks": [task]}


def special_rule(rng, page):
    deal = _table(rng, ABOUT.get(page.number, ""), least=4 if page.tasks else 1)
    game = random_game(rng, as_dealt(deal), deal.tricks)
    roles = rng.sample(range(deal.seats), page.roles)
    if roles and rng.random() < 0.6:
        roles[0] = game[0].winner
    tasks = _tasks(rng, deal, game, page.tasks, page.tokens)
    return deal, game, {"game": page.game, "mission": page.number, "roles": roles, "tasks": tasks}


def tokens(rng, words):
    deal = _table(rng, "", least=3)
    game = random_game(rng, as_dealt(deal), deal.tricks)
    tasks = _tasks(rng, deal, game, 4, words.split())
    return deal, game, {"tasks": tasks}


def house_rule(rng, count):
    subject = rng.choice(("P", "R", "9", "P1 B2 G3", "B7", "P B"))
    deal = _table(rng, subject)
    players = [*range(deal.seats), "somebody"]
    low, plain = rng.choice((0, 1, 1, 2, 3)), count != "cards"
    tricks = rng.sample(range(1, deal.tricks + 1), rng.randint(1, min(4, deal.tricks)))
    rule = crew.HouseRule(
        count,
        seat=rng.choice(players + [None] * plain),
        cards=() if plain and rng.random() < 0.4 else tuple(sorted(deep_sea.matching(subject))),
        tricks=tuple(tricks) if plain and rng.random() < 0.4 else (),
        at_least=low,
        at_most=rng.choice((None, low, low + 1)),
        than=rng.choice(players) if rng.random() < 0.25 else None,
    )
    return deal, random_game(rng, as_dealt(deal), deal.tricks), {"objectives": [rule]}


SUBJECTS = {
    **{name: (task_card, name) for name in deep_sea.TASKS},
    **{page.special + f"-{page.number}": (special_rule, page) for page in PAGES},
    **{f"tokens {words}": (tokens, words) for words in TOKENS},
    **{f"house rule on {count}": (house_rule, count) for count in ("tricks", "leads", "cards")},
}


def lost_games(subject, tries):
    """The deal with every card, its tricks, and a ruling that it is lost.

    For some of the rulings, cards or the order within tricks were forgotten.
    """
    make, argument = SUBJECTS[subject]
    rng = random.Random(subject)
    for _ in range(tries):
        with suppress(crew.DealError):  # the mission or the rule does not fit that table
            bare, game, fields = make(rng, argument)
            rules = [rule for rule in READINGS if rng.random() < 0.3]
            played = [card for trick in game for card in trick.cards]
            deal = replace(bare, played=played, rules=rules, **fields)
            known = deal
            if rng.random() < (0.25 if len(played) < 20 else 0.05):
                known = forgotten(rng, deal, most=rng.choice((4, 40)), piles=rng.choice((0, 0.4)))
            if (ruling := crew.check(known)).status == "lost":
                yield deal, game, ruling

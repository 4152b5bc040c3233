"""Did a game that was played to its last trick win a Deep Sea mission? Written from the rules.

Of the model's task cards, this uses only the printed difficulty, for mission 19's draft.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import crew

NOT_FOR_THE_CAPTAIN = ("more-than-captain", "fewer-than-captain", "same-as-captain")
COLOURS = "PBGY"


class Haul(NamedTuple):
    """A finished game as one seat sees it."""

    game: tuple
    seat: int
    captain: int
    prediction: int | None

    def won(self):
        return [trick for trick in self.game if trick.winner == self.seat]

    def count(self, words):
        return sum(_count(trick.cards, words) for trick in self.won())

    def pattern(self):
        """A letter for each trick: W if it was won."""
        return "".join("W" if trick.winner == self.seat else "-" for trick in self.game)

    def lead_over(self, rival):
        return len(self.won()) - sum(trick.winner == rival for trick in self.game)

    def margins(self):
        return [self.lead_over(s) for s in range(len(self.game[0].cards)) if s != self.seat]

    def suits_led(self):
        leaders = [self.captain, *(trick.winner for trick in self.game)]
        return {t.cards[0][0] for t, s in zip(self.game, leaders, strict=False) if s == self.seat}


@cache
def matching(words):
    """A word is a card, a suit or a value. A submarine has no value."""
    deck = [f"{suit}{value}" for suit in COLOURS for value in range(1, 10)]
    colours = [card for card in deck if {card, *card} & set(words.split())]
    submarines = [card for card in ("R1", "R2", "R3", "R4") if {card, "R"} & set(words.split())]
    return frozenset(colours + submarines)


def _count(cards, words):
    return len(matching(words).intersection(cards))


def _all(words):
    return words, lambda haul: haul.count(words) == len(matching(words))


def _at_least(count, words):
    return words, lambda haul: haul.count(words) >= count


def _exactly(count, words):
    return words, lambda haul: haul.count(words) == count


def _a_trick(words, test):
    return words, lambda haul: any(map(test, haul.won()))


def _win_with(own, other=None):
    def test(trick):
        rest = [card for card in trick.cards if card != trick.best]
        return trick.best in matching(own) and (not other or _count(rest, other))

    return _a_trick(f"{own} {other or ''}", test)


def _made_of(words):
    return _a_trick(words, lambda trick: matching(words).issuperset(trick.cards))


def _total(words, test):
    def fits(trick):
        total = sum(int(card[1]) for card in trick.cards)
        return not _count(trick.cards, "R") and test(total, len(trick.cards))

    return _a_trick(words, fits)


def _level(a, b):
    return _a_trick(f"{a} {b}", lambda trick: _count(trick.cards, a) == _count(trick.cards, b) > 0)


def _never_lead(words):
    return words, lambda haul: haul.suits_led().isdisjoint(words.split())


def _pattern(test):
    return "", lambda haul: test(haul.pattern())


def _as_predicted(haul):
    return haul.prediction in (None, len(haul.won()))


_NAMED = (
    "p3 y1 b4 g6 r3 p1-g7 b6-y7 p5-y6 g5-b8 b5-p8 p9-y8 y9-b7 b1-b2-b3 g3-y4-y5"  # win them all
)

# By kind and id: the cards that the task is about, and its test.
KINDS = {
    "card-count": {
        **{f"win-{cards}": _all(cards.upper().replace("-", " ")) for cards in _NAMED.split()},
        "all-3s": _all("3"),
        "all-9s": _all("9"),
        "at-least-2-7s": _at_least(2, "7"),
        "at-least-3-5s": _at_least(3, "5"),
        "at-least-3-9s": _at_least(3, "9"),
        "exactly-2-9s": _exactly(2, "9"),
        "exactly-3-6s": _exactly(3, "6"),
        "at-least-5-pink": _at_least(5, "P"),
        "at-least-7-yellow": _at_least(7, "Y"),
        "exactly-1-pink": _exactly(1, "P"),
        "exactly-2-green": _exactly(2, "G"),
        "exactly-2-blue": _exactly(2, "B"),
        "exactly-1-pink-1-green": ("P G", lambda haul: haul.count("P") == haul.count("G") == 1),
        "every-colour": ("P B G Y", lambda haul: all(map(haul.count, COLOURS))),
        "whole-colour": ("B", lambda haul: 9 in map(haul.count, COLOURS)),
        "exactly-1-sub": _exactly(1, "R"),
        "exactly-2-subs": _exactly(2, "R"),
        "exactly-3-subs": _exactly(3, "R"),
        "only-sub-r1": ("R", lambda haul: haul.count("R1") == haul.count("R") == 1),
        "only-sub-r2": ("R", lambda haul: haul.count("R2") == haul.count("R") == 1),
        "no-subs": _exactly(0, "R"),
        "no-pink": _exactly(0, "P"),
        "no-green": _exactly(0, "G"),
        "no-yellow": _exactly(0, "Y"),
        "no-pink-blue": _exactly(0, "P B"),
        "no-yellow-green": _exactly(0, "Y G"),
        "no-1s": _exactly(0, "1"),
        "no-5s": _exactly(0, "5"),
        "no-9s": _exactly(0, "9"),
        "no-8s-9s": _exactly(0, "8 9"),
        "no-1s-2s-3s": _exactly(0, "1 2 3"),
    },
    "card-compare": {
        "more-yellow-than-blue": ("Y B", lambda haul: haul.count("Y") > haul.count("B")),
        "more-pink-than-green": ("P G", lambda haul: haul.count("P") > haul.count("G")),
        "pink-equals-yellow": ("P Y", lambda haul: haul.count("P") == haul.count("Y") > 0),
    },
    "trick-count": {
        "no-tricks": _pattern(lambda won: "W" not in won),
        "exactly-1-trick": _pattern(lambda won: won.count("W") == 1),
        "exactly-2-tricks": _pattern(lambda won: won.count("W") == 2),
        "exactly-4-tricks": _pattern(lambda won: won.count("W") == 4),
        "predict-open": ("", _as_predicted),
        "predict-secret": ("", _as_predicted),
        "more-than-captain": ("", lambda haul: haul.lead_over(haul.captain) > 0),
        "fewer-than-captain": ("", lambda haul: haul.lead_over(haul.captain) < 0),
        "same-as-captain": ("", lambda haul: haul.lead_over(haul.captain) == 0),
        "most-tricks": ("", lambda haul: min(haul.margins()) > 0),
        "fewest-tricks": ("", lambda haul: max(haul.margins()) < 0),
        "majority-of-tricks": _pattern(lambda won: won.count("W") > won.count("-")),
    },
    "trick-at": {
        "first-trick": _pattern(lambda won: won.startswith("W")),
        "first-2-tricks": _pattern(lambda won: won.startswith("WW")),
        "first-3-tricks": _pattern(lambda won: won.startswith("WWW")),
        "last-trick": _pattern(lambda won: won.endswith("W")),
        "first-and-last-trick": _pattern(lambda won: won[0] == won[-1] == "W"),
        "only-first-trick": _pattern(lambda won: won.rstrip("-") == "W"),
        "only-last-trick": _pattern(lambda won: won.lstrip("-") == "W"),
        "none-of-first-3": _pattern(lambda won: "W" not in won[:3]),
        "none-of-first-4": _pattern(lambda won: "W" not in won[:4]),
        "none-of-first-5": _pattern(lambda won: "W" not in won[:5]),
    },
    "trick-run": {
        "run-of-2": _pattern(lambda won: "WW" in won),
        "run-of-3": _pattern(lambda won: "WWW" in won),
        "only-run-of-2": _pattern(lambda won: won.strip("-") == "WW"),
        "only-run-of-3": _pattern(lambda won: won.strip("-") == "WWW"),
        "never-run-of-2": _pattern(lambda won: "WW" not in won),
    },
    "won-trick": {
        **{f"win-with-{value}": _win_with(value) for value in "2356"},
        "win-5-with-7": _win_with("7", "5"),
        "win-8-with-4": _win_with("4", "8"),
        "win-6-with-6": _win_with("6", "6"),
        "win-p7-with-sub": _win_with("R", "P7"),
        "win-g9-with-sub": _win_with("R", "G9"),
        "win-g2-in-last-trick": (
            "G2",
            lambda haul: haul.game[-1].winner == haul.seat and "G2" in haul.game[-1].cards,
        ),
        "trick-all-below-7": _made_of("1 2 3 4 5 6"),
        "trick-all-above-5": _made_of("6 7 8 9"),
        "trick-all-even": _made_of("2 4 6 8"),
        "trick-all-odd": _made_of("1 3 5 7 9"),
        "trick-sum-high": _total("7 8 9", lambda total, seats: total > (23, 28, 31)[seats - 3]),
        "trick-sum-low": _total("1 2 3", lambda total, seats: total < (8, 12, 16)[seats - 3]),
        "trick-sum-22-23": _total("5 6 7 8", lambda total, seats: total in (22, 23)),
        "trick-green-equals-yellow": _level("G", "Y"),
        "trick-pink-equals-blue": _level("P", "B"),
    },
    "never-lead": {
        "never-lead-pink-green": _never_lead("P G"),
        "never-lead-pink-yellow-blue": _never_lead("P Y B"),
    },
}
TASKS = {name: entry for kind in KINDS.values() for name, entry in kind.items()}
SUBJECTS = {8: "9", 21: "1", 12: "P R", 27: "Y5"}  # by mission


def task_met(name, game, seat, captain, prediction=None):
    return TASKS[name][1](Haul(game, seat, captain, prediction))


def special_met(mission, game):
    seats = range(len(game[0].cards))
    stages = (game[:length] for length in range(1, len(game) + 1))
    match mission:
        case 8 | 21:
            value = "9" if mission == 8 else "1"
            hauls = ([Haul(part, s, 0, None).count(value) for s in seats] for part in stages)
            return all(max(counts) - min(counts) < 2 for counts in hauls)
        case 12:
            return all(trick.cards[0][0] not in "PR" for trick in game)
        case 23:
            return all(min(Haul(part, game[0].winner, 0, None).margins()) > 0 for part in stages)
        case 27:
            return game[-1].cards[-1] == "Y5"
    return True


def accomplished(deal, game, choices):
    """Whether `game` wins under any of `choices`, each of which lists the owners by task."""
    for number, task in enumerate(deal.tasks):
        seats = {owners[number] for owners in choices}
        able = {s for s in seats if task_met(task.id, game, s, deal.leader, task.prediction)}
        choices = [owners for owners in choices if owners[number] in able]
    return bool(choices) and special_met(deal.mission, game)


@cache
def _pickers(order, tasks):
    """Each sequence of seats that may pick, one task a turn."""
    if tasks >= len(order):
        return [[order[turn % len(order)] for turn in range(tasks)]]
    rounds = (taking for taking in product((0, 1), repeat=len(order)) if sum(taking) == tasks)
    return [[seat for seat, takes in zip(order, r, strict=True) if takes] for r in rounds]


def may_own(mission, names, seats, captain, owners):
    """Whether the tasks called `names` can end up with these owners."""
    takeable = [name for name in names if name not in NOT_FOR_THE_CAPTAIN]
    captains = {name for name, seat in zip(names, owners, strict=True) if seat == captain}
    if not captains.issubset(takeable):
        return False
    if mission in (6, 10, 13, 14, 15, 16):
        return len(set(owners)) <= 1
    if mission in (17, 28, 29, 30, 31):
        return True
    if mission == 26:
        return len(set(owners)) == 2
    if mission == 19 and takeable:
        points = {name: _printed()[name][seats] for name in takeable}
        if max(points.values()) not in map(points.get, captains):
            return False
    order = tuple((captain + turn) % seats for turn in range(mission == 25, seats))
    return sorted(owners) in map(sorted, _pickers(order, len(names)))


@cache
def allocations(mission, names, seats, captain):
    """The owners, by task, of each allocation."""
    everything = product(range(seats), repeat=len(names))
    return [owners for owners in everything if may_own(mission, names, seats, captain, owners)]


@cache
def _printed():
    return {card.id: card.difficulty for card in crew.task_cards()}

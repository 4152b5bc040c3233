"""Every sentence on how a mission was lost, held against the tricks by code of its own."""

import re

import pytest

import crew
from crew.model.language.message import Message, Seat, say
from crew.model.language.render import ENGLISH
from support.deep_sea import TASKS, matching
from support.lost_games import NAMES, SUBJECTS, lost_games
from support.words import KOREAN, english_left, keys

SUIT = {"pink": "P", "blue": "B", "green": "G", "yellow": "Y", "rocket": "R", "submarine": "R"}
ONES, ROCKETS = matching("1"), matching("R")


class Table:
    """The game after `number` tricks."""

    def __init__(self, deal, game, number):
        self.deal, self.number, self.left = deal, number, len(game) - number
        self.tricks = dict(enumerate(game[:number], 1))
        self.leaders = dict(enumerate([deal.leader, *(trick.winner for trick in game)], 1))
        self.last = self.tricks.get(number)
        self.deck = {card for hand in deal.hands for card in hand}
        self.unplayed = self.deck.difference(*(trick.cards for trick in self.tricks.values()))
        self.rule = deal.objectives[0] if deal.objectives else None
        self.those = set(self.rule.cards) if self.rule else set()
        self.task = deal.tasks[0] if deal.tasks else None
        self.task_cards = {task.card for task in deal.tasks}

    def won(self, seat):
        return [number for number, trick in self.tricks.items() if trick.winner == seat]

    def hauls(self, seat):
        return [set(self.tricks[number].cards) for number in self.won(seat)]

    def haul(self, seat):
        return set().union(*self.hauls(seat))

    def has(self, seat, *amounts):
        return all(len(self.haul(seat) & cards) == count for count, cards in amounts)

    def took(self, seat, number, cards=()):
        trick = self.tricks[number]
        return trick.winner == seat and (not cards or trick.best in cards)

    def fell(self, cards, number):
        return bool(cards) and set(cards) <= set(self.tricks[number].cards)

    def wins_with(self, cards):
        return sum(trick.best in cards for trick in self.tricks.values())

    def sums(self, seat):
        plain = [cards for cards in self.hauls(seat) if not cards & ROCKETS]
        return sorted(sum(int(card[1]) for card in cards) for cards in plain)

    def spoilt(self, seat, cards, words):
        pairs = zip(cards, self.hauls(seat), strict=True)
        return all(card in haul and card in matching(words) for card, haul in pairs)

    def wanted(self):
        """The number of tricks that the task or the house rule asks for: the least and the most."""
        if self.rule:
            return self.rule.at_least, self.rule.at_most
        count = int(re.search(r"\d", self.task.id)[0])
        return count, count

    def counting(self):
        """The numbers of the tricks that the house rule counts."""
        return self.rule.tricks or range(1, self.deal.tricks + 1)

    def score(self, seat):
        rule, cards = self.rule, self.those or self.deck
        if rule.count == "cards":
            return len(self.haul(seat) & cards)
        turns = {
            number: (self.leaders[number], t.cards[0])
            if rule.count == "leads"
            else (t.winner, t.best)
            for number, t in self.tricks.items()
            if number in self.counting()
        }
        return sum(seat in (None, player) and card in cards for player, card in turns.values())

    def to_come(self):
        return sum(number > self.number for number in self.counting())

    def room(self, seat):
        """A bound on what `seat` may add to its score, whoever holds the cards."""
        cards = len(self.unplayed & (self.those or self.deck))
        return cards if self.rule.count == "cards" else min(cards, self.to_come())

    def holds(self, seat):
        return self.unplayed & set(self.deal.hands[seat])


def plain(value, table):
    """A seat or a number of tricks as a number, a kind as its cards, and an amount as both."""
    if isinstance(value, Seat):
        return value.number
    if not isinstance(value, Message):
        return [plain(each, table) for each in value] if type(value) is tuple else value
    given = {name: plain(each, table) for name, each in value.arguments}
    match value.key.split("."):
        case ["suit", name]:
            return matching(SUIT[name])
        case ["kind", "rank"]:
            return matching(str(given["rank"]))
        case ["kind", "colour" | "rocket"]:
            return given["suit"]
        case ["count", "kind"] | ["lost", "those-cards"]:
            return given["count"], given.get("kind", table.those)
        case ["count", "tricks"]:
            return given["count"]
        case ["name", "crew"]:
            return None
    raise AssertionError(value)


def _ahead(counts, winner, most, behind, fewest):
    return counts[winner] == most >= fewest + 2 and {counts[seat] for seat in behind} == {fewest}


def _seats(t):
    return range(t.deal.seats)


def _any_player(t):
    return _seats(t) if t.rule.seat == "somebody" else [t.rule.seat]


# Each takes the table, and the arguments of its sentence.
CLAIMS = {
    "won-cards": lambda t, winner, cards, trick: t.took(winner, trick) and t.fell(cards, trick),
    "won-with": lambda t, winner, trick, cards: cards and t.took(winner, trick, cards),
    "won-first": lambda t, winner, cards: cards and t.took(winner, 1, cards),
    "won-last": lambda t, winner, cards: cards and t.took(winner, t.deal.tricks, cards),
    "led": lambda t, leader, cards, trick: (
        t.leaders[trick] == leader and t.tricks[trick].cards[0] in cards
    ),
    "played": lambda t, cards, trick: t.fell(cards, trick),
    "last-played": lambda t, kind, cards, trick: (
        set(cards) == kind & set(t.tricks[trick].cards) != set() and not kind & t.unplayed
    ),
    "left-over": lambda t, card: not t.left and t.unplayed == {card},
    "too-early": lambda t, card, trick, left: (
        t.fell([card], trick) and 0 < left == t.deal.tricks - trick
    ),
    "no-trick": lambda t, owner: not t.left and not t.won(owner),
    "second-trick": lambda t, winner, first, trick: t.won(winner) == [first, trick],
    "not-the-last": lambda t, winner, trick: t.took(winner, trick) and trick < t.deal.tricks,
    "any-owner": lambda t, owner: t.task.owner is None and owner in _seats(t),
    "deal.lacks": lambda t, cards: cards and not t.deck & set(cards),
    "deal.few-cards": lambda t, count, have: count == have[0] == len(t.deck & have[1]),
    "deal.few-tricks": lambda t, tricks: tricks == t.left,
    "deal.no-whole-colour": lambda t: all(matching(suit) - t.deck for suit in "PBGY"),
    "token.early": lambda t, cards, trick, open: (
        t.fell(cards, trick) and open and set(open) <= t.unplayed & t.task_cards
    ),
    "token.too-soon": lambda t, card, trick, others: (
        t.fell([card], trick) and {card, *others} == t.task_cards - t.unplayed
    ),
    "token.too-late": lambda t, card, others: (
        card in t.unplayed and set(others) == t.task_cards - t.unplayed
    ),
    "token.same-trick": lambda t, cards, trick: len(cards) > 1 and t.fell(cards, trick),
    "token.both-last": lambda t: (
        {"omega", str(len(t.deal.tasks))} <= {x.token for x in t.deal.tasks}
    ),
    "nine-won": lambda t, cards, trick, winner: (
        cards and set(cards) <= matching("9") and t.took(winner, trick, cards)
    ),
    "ones.short": lambda t, won, cards: (
        won == t.wins_with(ONES) and set(cards) == t.unplayed & ONES and won + len(cards) < 2
    ),
    "ones.one-trick-left": lambda t: (t.wins_with(ONES), t.left) == (0, 1),
    "ones.ended": lambda t, won: not t.left and won == t.wins_with(ONES) < 2,
    "rocket.beaten": lambda t, card, higher, trick: (
        t.fell([card], trick) and "R" < card < higher == t.tricks[trick].best
    ),
    "rocket.early": lambda t, card, trick, lower: (
        "R" < lower < card == t.tricks[trick].best and not t.wins_with([lower])
    ),
    "two-ahead": lambda t, **said: _ahead([len(t.won(seat)) for seat in _seats(t)], **said),
    "two-cards-ahead": lambda t, most, **said: (
        said["fewest"] < 2
        and _ahead([len(t.haul(seat) & most[1]) for seat in _seats(t)], most=most[0], **said)
    ),
    "not-commander": lambda t, commander, winner, first: (
        winner != commander == t.deal.leader and t.took(winner, 1 if first else t.deal.tricks)
    ),
    "with-rocket": lambda t, winner, trick, card: card in ROCKETS and t.took(winner, trick, [card]),
    "one-of-first-four": lambda t, winner, trick: (
        t.took(winner, trick) and trick <= 4 and winner != t.deal.roles[0]
    ),
    "trick-between": lambda t, winner, trick: (
        t.took(winner, trick) and 4 < trick < t.deal.tricks and winner in t.deal.roles
    ),
    "drawn-level": lambda t, first, winner, tricks: (
        t.took(first, 1) and first != winner and len(t.won(first)) == len(t.won(winner)) == tricks
    ),
    "not-last-card": lambda t, player: (
        not t.left
        and "Y5" in t.last.cards[:-1]
        and (player + 1) % t.deal.seats == t.leaders[t.number]
    ),
    "cards.too-many": lambda t, owner, have, cards: (
        t.has(owner, have) and set(cards) == t.haul(owner) & have[1]
    ),
    "cards.short": lambda t, owner, have, cards: (
        t.has(owner, have) and set(cards) == t.unplayed & have[1]
    ),
    "cards.ended-short": lambda t, owner, have: not t.left and t.has(owner, have),
    "colour.none-whole": lambda t, owner: all(
        matching(suit) - t.haul(owner) - (t.unplayed if t.left else set()) for suit in "PBGY"
    ),
    "colour.taken": lambda t, cards: (
        set(cards) <= t.deck - t.unplayed
        and (t.task.owner is None or not set(cards) & t.haul(t.task.owner))
    ),
    "sides.won": lambda t, owner, have: t.has(owner, *have),
    "sides.rest": lambda t, kind, cards: set(cards) == t.unplayed & kind,
    "sides.ended": lambda t, owner, have: not t.left and t.has(owner, *have),
    "tricks.too-many": lambda t, owner, tricks: tricks == len(t.won(owner)) == t.wanted()[1] + 1,
    "tricks.short": lambda t, owner, tricks, left: (
        (tricks, left) == (len(t.won(owner)), t.left) and tricks + left < t.wanted()[0]
    ),
    "tricks.ended-short": lambda t, owner, tricks: (
        not t.left and tricks == len(t.won(owner)) == t.wanted()[0] - 1
    ),
    "prediction.over": lambda t, owner, tricks: (
        tricks == len(t.won(owner)) == t.task.prediction + 1
    ),
    "prediction.short": lambda t, owner, tricks, left: (
        (tricks, left) == (len(t.won(owner)), t.left) and tricks + left < t.task.prediction
    ),
    "prediction.ended-short": lambda t, owner, tricks: (
        not t.left and tricks == len(t.won(owner)) == t.task.prediction - 1
    ),
    "majority": lambda t, owner, count, total: (
        count == t.number - len(t.won(owner)) and 2 * count >= total == t.deal.tricks
    ),
    "race.captain": lambda t, player: player == t.deal.leader,
    "race.score": lambda t, player, tricks, rival, others: (
        (tricks, others) == (len(t.won(player)), len(t.won(rival)))
    ),
    "race.final-score": lambda t, **said: not t.left and CLAIMS["race.score"](t, **said),
    "race.tie": lambda t, players, tricks: (
        not t.left and [len(t.won(seat)) for seat in set(players)] == [tricks] * 2
    ),
    "race.cannot-pass": lambda t, player, rival, left: (
        left == t.left and len(t.won(player)) + left <= len(t.won(rival))
    ),
    "race.cannot-draw": lambda t, player, rival, left: (
        left == t.left and len(t.won(player)) + left < len(t.won(rival))
    ),
    "race.fewest": lambda t, owner, count, total: (
        (count, total) == (len(t.won(owner)), t.deal.tricks)
        and total - count < (count + 1) * (t.deal.seats - 1)
    ),
    "run.won": lambda t, owner, tricks: tricks == t.won(owner),
    "run.too-late": lambda t, winner, trick, left: (
        t.took(winner, trick) and left == t.left < t.wanted()[0] and winner != t.task.owner
    ),
    "run.broken": lambda t, winner, trick: (
        t.took(winner, trick) and t.task.owner in (None, t.tricks[trick - 1].winner)
    ),
    "run.too-many": lambda t, owner, tricks: (
        tricks == t.won(owner) and len(tricks) == t.wanted()[1] + 1
    ),
    "run.made": lambda t, owner, tricks: tricks == [t.number - 1, t.number] == t.won(owner)[-2:],
    "win-with.has-none": lambda t, owner, kind: not kind & set(t.deal.hands[owner]),
    "win-with.spent": lambda t, owner, kind, card, trick: (
        t.fell([card], trick)
        and card in kind & set(t.deal.hands[owner])
        and not kind & t.holds(owner)
    ),
    "win-with.other-winner": lambda t, winner: t.last.winner == winner != t.task.owner,
    "win-with.other-card": lambda t, owner, kind, cards: (
        cards and t.took(owner, t.number, cards) and not kind & set(cards)
    ),
    "win-with.no-prey": lambda t, owner, prey: (
        t.took(owner, t.number) and not prey & set(t.last.cards)
    ),
    "win-with.not-in-it": lambda t, owner, card: (
        t.took(owner, t.number) and card not in t.last.cards
    ),
    "win-with.no-twin": lambda t, owner, kind: (
        t.took(owner, t.number) and len(kind & set(t.last.cards)) == 1
    ),
    "win-with.never": lambda t, owner, kind: (
        not t.left and not any(t.took(owner, number, kind) for number in t.tricks)
    ),
    "win-with.never-twin": lambda t, owner, kind: (
        not t.left
        and all(len(kind & set(x.cards)) < 2 for n, x in t.tricks.items() if t.took(owner, n, kind))
    ),
    "won-in-last": lambda t, card, winner: (
        t.fell([card], t.deal.tricks) and t.last.winner == winner != t.task.owner
    ),
    "unbalanced": lambda t, owner, one, other: (
        not any(0 < len(cards & one) == len(cards & other) for cards in t.hauls(owner))
    ),
    "spoilt.trick-all-below-7": lambda t, owner, cards: t.spoilt(owner, cards, "R 7 8 9"),
    "spoilt.trick-all-above-5": lambda t, owner, cards: t.spoilt(owner, cards, "R 1 2 3 4 5"),
    "spoilt.trick-all-even": lambda t, owner, cards: t.spoilt(owner, cards, "R 1 3 5 7 9"),
    "spoilt.trick-all-odd": lambda t, owner, cards: t.spoilt(owner, cards, "R 2 4 6 8"),
    "sum.submarines": lambda t, owner, count: 0 < count == len(t.won(owner)) and not t.sums(owner),
    "sum.too-low": lambda t, owner, total, limit: (
        t.sums(owner)[-1] == total <= limit == (23, 28, 31)[t.deal.seats - 3]
    ),
    "sum.too-high": lambda t, owner, total, limit: (
        t.sums(owner)[0] == total >= limit == (8, 12, 16)[t.deal.seats - 3]
    ),
    "sum.missed": lambda t, owner, totals: totals == t.sums(owner) != [],
    "rule.everybody": lambda t: "somebody" in (t.rule.seat, t.rule.than),
    "rule.too-many": lambda t, count: (
        count == t.rule.at_most + 1 and count in map(t.score, _any_player(t))
    ),
    "rule.short": lambda t, who, count, needed: (
        who in _any_player(t) and t.score(who) == count < needed == t.rule.at_least
    ),
    "rule.tricks-left": lambda t, count: count == t.to_come(),
    "rule.cards-left": lambda t, cards: set(cards) == t.unplayed & t.those,
    "rule.cards-held": lambda t, who, cards: set(cards) == t.holds(who) & t.those,
    "rule.few-tricks": lambda t, count: count == len(t.rule.tricks),
    "rule.score": lambda t, player, count, rival, other: (
        (count, other) == (t.score(player), t.score(rival))
    ),
    "rule.final-score": lambda t, **said: not t.left and CLAIMS["rule.score"](t, **said),
    "rule.gain": lambda t, player, count: (
        count == t.room(player)
        or (t.rule.count != "cards" and count == len(t.holds(player) & t.those))
    ),
}


def sentences(message):
    if message.key != "sentences":
        return [message]
    return [each for part in message.argument("all") for each in sentences(part)]


def true(message, deal, game, number):
    table = Table(deal, game, number)
    if message.key == "ruling.piles.failed-either":
        ways = [sentences(way.argument("told")) for way in message.argument("ways")]
        ends = range(1, number + 1)
        return any(all(true(m, deal, game, end) for m in way) for way in ways for end in ends)
    if not message.key.startswith("lost."):
        return True
    given = {name: plain(value, table) for name, value in message.arguments}
    if table.task and "owner" in given and table.task.owner not in (None, given["owner"]):
        return False
    try:
        return CLAIMS[message.key.removeprefix("lost.")](table, **given)
    except LookupError:  # a trick that has not been played
        return False


@pytest.mark.long
def test_each_task_and_rule_is_lost_and_every_sentence_on_it_is_true():
    seen = set()
    for subject in SUBJECTS:
        games = list(lost_games(subject, 25 if subject in TASKS else 150))
        assert games, subject
        for deal, game, ruling in games:
            said = sentences(ruling.reason.message)
            false = [each for each in said if not true(each, deal, game, ruling.trick)]
            assert not false, (ruling.reason, crew.to_text(deal))
            assert any(each.key.startswith(("lost.", "ruling.piles.")) for each in said)
            if not keys(ruling.reason) <= seen:
                assert not english_left(KOREAN.text(ruling.reason), *NAMES)
                seen |= keys(ruling.reason)
    assert [key for key in ENGLISH.entries if key.startswith("lost.") and key not in seen] == []


def test_a_planted_slip_is_caught():
    deal, game, ruling = next(lost_games("no-tricks", 25))
    said = sentences(ruling.reason.message)[-1]
    given = dict(said.arguments)
    other = deal.player((given["winner"].number + 1) % deal.seats)
    slips = {"winner": other}, {"trick": ruling.trick + 1}, {"cards": ()}
    assert true(said, deal, game, ruling.trick)
    assert not any(true(say(said.key, **given | slip), deal, game, ruling.trick) for slip in slips)


HANDS = "deck: partial\nAda: P9 P6 B9 R4\nBen: P1 P7 B1 R1\nCy: P2 B2 G6 G7\n"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "mission: 29\nplayed: P9 P1 P2 B9 B1 B2",
            "Nobody may ever be two tricks ahead of another player. "
            "Ada has won 2 tricks, and Ben and Cy none.",
        ),
        (
            "game: deep-sea\ntask: win-p7-with-sub Ben\nplayed: P9 P7 P2",
            "Ben must win the pink 7 with a submarine. "
            "P7 was played in trick 1. Ada won that trick.",
        ),
        (
            "game: deep-sea\ntask: exactly-2-blue Cy\nplayed: B9 B1 B2",
            "Cy must win exactly two blue cards. Ada won B1, B2 and B9 in trick 1. "
            "Cy has won no blue cards, and none is left to play.",
        ),
    ],
)
def test_what_was_asked_and_then_what_happened(text, reason):
    assert crew.check(crew.parse(HANDS + text)).reason == reason

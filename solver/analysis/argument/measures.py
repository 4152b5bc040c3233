"""The counts that demands may compete for, such as a seat's discards before some card is played."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, ROCKETS, Card, CardSet
from crew.model.missions.objectives import Tricks
from crew.model.position import Position
from crew.model.referee.scoresheet import passes
from crew.solver.analysis.argument.clauses.pinch import Contested
from crew.solver.analysis.argument.facts import while_held
from crew.solver.analysis.argument.view import SUITS, View, singles, suit_of

COLOURS = ALL_CARDS & ~ROCKETS


class Measure(NamedTuple):
    """The tricks ahead that pass `test`, before the card `before` if there is one."""

    test: Tricks
    words: Contested
    before: CardSet = 0
    repeats: bool = False  # more than one trick can pass

    def counted(self, view: View) -> Tricks:
        test = self.test._replace(among=self.test.among & view.ahead)
        return while_held(test, self.before, after=True) if self.before else test


def measures(view: View, keys: Sequence[CardSet], *, to_the_end: bool) -> list[Measure]:
    """The most telling first. Only a game that goes `to_the_end` is measured as a whole."""
    ends = [*keys, *[0] * to_the_end]
    found = [Measure(*each, end, True) for each in _often(view) for end in ends]
    for key in keys:
        found += [Measure(*each) for each in _of_key(view, key)]
    cards = singles(view.unplayed & ~view.table)
    for card in sorted(cards, key=lambda card: card not in keys):
        found += [Measure(*_played(card), key) for key in keys if key != card]
    for trick in dict.fromkeys([*singles(view.ahead)[:3], *singles(view.ahead)[-1:] * to_the_end]):
        found += [Measure(*each) for each in _of_trick(view, trick)]
    for card in cards if to_the_end else ():
        found.append(Measure(Tricks(winning=card), Contested("card-wins", cards=card)))
    return found + [Measure(Tricks(), Contested("any"), key, True) for key in keys]


def further_measures(view: View, keys: Sequence[CardSet]) -> list[Measure]:
    """Up to the trick of a card that no demand names."""
    cards = singles(view.unplayed & ~view.table)
    others = [card for card in cards if card not in keys]
    found = [Measure(*each, card, True) for each in _often(view) for card in others]
    found += [Measure(*each) for card in others for each in _of_key(view, card)]
    return found + [Measure(*_played(card), end) for card in cards for end in others if end != card]


def _played(card: CardSet) -> tuple[Tricks, Contested]:
    return Tricks(contains=(card,)), Contested("played", cards=card)


def _often(view: View) -> Iterator[tuple[Tricks, Contested]]:
    """What can happen in many tricks."""
    hands = [(1 << seat, view.held(1 << seat)) for seat in view.seats]
    for suit in SUITS:
        yield Tricks(led=suit), Contested("led", suit=suit)
    for who, hand in hands:
        for suit in SUITS:
            if hand & suit:
                test = Tricks(led=ALL_CARDS & ~suit, contains=(hand & suit,))
                yield test, Contested("trumps" if suit == ROCKETS else "discards", who, suit)
    for who, hand in hands:
        for suit in SUITS:
            if hand & ~suit:
                yield Tricks(led=suit, contains=(hand & ~suit,)), Contested("out-of", who, suit)
    for who, _ in hands:
        yield Tricks(who), Contested("wins", who)
        yield Tricks(leaders=who), Contested("leads", who)
    for who, hand in hands:
        for suit in SUITS:
            if hand & suit:
                yield Tricks(contains=(hand & suit,)), Contested("plays", who, suit)
                yield Tricks(leaders=who, led=suit), Contested("leads-suit", who, suit)
                yield Tricks(who, winning=suit), Contested("wins-with", who, suit)


def _of_key(view: View, key: CardSet) -> Iterator[tuple[Tricks, Contested]]:
    """How the trick of a card goes."""
    for suit in sorted(SUITS, key=lambda suit: suit != suit_of(key)):
        yield Tricks(led=suit, contains=(key,)), Contested("falls-on", suit=suit, cards=key)
    if key & COLOURS:
        test = Tricks(winning=ROCKETS, contains=(key,))
        yield test, Contested("trumped", suit=ROCKETS, cards=key)
    for who in singles(view.everybody):
        yield Tricks(who, contains=(key,)), Contested("takes", who, cards=key)
        yield Tricks(leaders=who, contains=(key,)), Contested("leads-to", who, cards=key)


def _of_trick(view: View, trick: int) -> Iterator[tuple[Tricks, Contested]]:
    """How a trick of some number goes."""
    for who in singles(view.everybody):
        yield Tricks(who, trick), Contested("trick", who, tricks=trick)
    for suit in SUITS:
        yield Tricks(among=trick, led=suit), Contested("opens", suit=suit, tricks=trick)
    for card in singles(view.unplayed & ~view.table):
        yield Tricks(among=trick, contains=(card,)), Contested("in", cards=card, tricks=trick)


def readings(view: View, line: Sequence[Card], measured: Sequence[Measure]) -> list[int]:
    """What each comes to in a game that starts with `line`."""
    position = Position(view.deal)
    position.play_all(line)
    while legal := position.legal_moves():
        position.play(legal[0])
    tricks = list(enumerate(position.taken))[view.sheet.number :]
    earlier = {card: (1 << n) - 1 for n, taken in tricks for card in singles(taken[3])}
    passing = {
        test: test.among & sum([passes(test, taken, ALL_CARDS) << n for n, taken in tricks])
        for test in {each.test for each in measured}
    }
    return [(passing[each.test] & earlier.get(each.before, -1)).bit_count() for each in measured]

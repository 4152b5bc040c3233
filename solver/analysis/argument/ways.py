"""One way in which a trick could go: the suit led and the card that wins. What rules it out?"""

from collections.abc import Iterator
from typing import NamedTuple

from crew.model.cards import CardSet
from crew.model.missions.objectives import Tricks
from crew.solver.analysis.argument.clauses.supposed import Mistimed, Unusable, WouldFall, WouldWait
from crew.solver.analysis.argument.clauses.table import Excused
from crew.solver.analysis.argument.facts import Fact, Marked, Reason, Why, cost, other_cards
from crew.solver.analysis.argument.findings import Findings, Schedule, anchor_of
from crew.solver.analysis.argument.phrases import note, recall
from crew.solver.analysis.argument.view import beating, lowest, singles


class Occasion(NamedTuple):
    """A trick that passes `test`, and what is known of it whichever way it goes."""

    known: Findings
    test: Tricks
    tricks: int  # its possible numbers: that of the trick on the table, or only later ones
    timing: Schedule
    supposed: CardSet  # the card whose timing is the very thing in question
    idle: dict[int, Why]  # the seats that lead neither it nor an earlier trick
    lapsed: dict[int, tuple[int, Why]]  # by seat, tricks that it cannot win before this one
    first: bool  # its winner takes the lead for the first time, or the first time again

    @property
    def on_table(self) -> bool:
        view = self.known.view
        return bool(view.table) and self.tricks == view.now


class Manner(NamedTuple):
    suit: CardSet
    winning: CardSet
    loser: CardSet = 0  # a further card that the test asks for


UNWORDED = Reason(())
WORDING = 3  # what a trial costs with its words, in trials without


class Scrutiny:
    """What the facts say about one way: its number, and which cards can be in it."""

    def __init__(self, moment: Occasion, way: Manner, *, worded: bool) -> None:
        self.moment, self.way, self.known, self.worded = moment, way, moment.known, worded
        self.view = moment.known.view
        self.view.spend(WORDING if worded else 1)
        self.winner, self.timing = self.view.holder[way.winning], moment.timing
        for card in filter(None, (way.winning, way.loser)):
            self.timing = self.timing.joined(self.known.timing(card))
        self.higher = beating(way.winning)
        self.tricks = moment.tricks
        self.why_tricks: Why = ()
        self.banned = Marked(other_cards(moment.test.only))  # from this trick
        self.inside = self.timing.upto.cards & self.timing.since.cards  # must be in the trick
        self.barred = self.banned  # cannot be, for any reason
        self.bad_leads: list[tuple[Tricks, Fact]] = []
        self._bans: list[tuple[Tricks, Fact]] = []  # that bear on this way

    def why_inside(self, cards: CardSet) -> Why:
        return self.timing.upto.why(cards) + self.timing.since.why(cards)

    def apply_bans(self) -> Iterator[Reason]:
        view, way, every, inside = self.view, self.way, self.moment.tricks, self.inside
        narrowing = []
        for test, fact in self.known.bans:
            if not (test.winners >> self.winner & 1 and test.winning & way.winning):
                continue
            if not (test.among & every and test.led & way.suit):
                continue
            card = lowest(test.contains[0] & inside) if test.contains else 0
            if view.everybody & ~test.leaders or way.suit & ~test.led:
                if (card or not test.contains) and not every & ~test.among:
                    self.bad_leads.append((test, fact))
            elif test.contains and not card:
                self._bans.append((test, fact))
            elif every & ~test.among:
                narrowing.append((test, fact, card))
            elif not self.worded:
                yield UNWORDED
            else:
                why = (fact, *self.why_inside(card))
                yield self._recalled(test, fact, card, why)
        recalled = []
        for test, fact, card in sorted(narrowing, key=lambda entry: entry[1].length):
            if self.tricks & test.among:
                self.tricks &= ~test.among
                self.why_tricks += (fact, *self.why_inside(card))
                recalled.append((test, fact, card))
        if not self.tricks:
            clauses = dict.fromkeys(recall(view, *each) for each in recalled if self.worded)
            yield Reason(tuple(clauses), self.why_tricks, kind="recalled")
            self.tricks, self.why_tricks = every, ()
        for test, fact in self._bans:
            if not self.tricks & ~test.among:
                late = self.why_tricks if every & ~test.among else ()
                self.banned |= Marked(test.contains[0], (fact, *late))

    def _recalled(self, test: Tricks, fact: Fact, card: CardSet, why: Why) -> Reason:
        view = self.view
        if not card or card == anchor_of(self.moment.test):
            return Reason((recall(view, test, fact, card),), why, kind="recalled")
        noted = (note(view, test, card),)
        if card == self.way.winning:
            return Reason((Unusable(1 << self.winner, noted),), why)
        return Reason((WouldFall(noted),), why)

    def apply_numbers(self) -> None:
        """Cards that are tied to the numbers of tricks."""
        view, first = self.view, lowest(self.tricks)
        before, upto, since, after = self.timing
        for card, tricks, fact in self.known.due:
            if tricks < first << 1:
                late = self.why_tricks * (tricks >= lowest(self.moment.tricks))
                marked = self.known.timing(card).upto.given((fact, *late) * self.worded)
                upto |= marked
                before |= marked if tricks < first else Marked()
        earlier = view.before(self.tricks)
        for cards, tricks, fact in self.known.withheld:
            if earlier and not earlier & ~tricks:
                since |= Marked(cards, (fact, *self.why_tricks))
        if self.tricks == view.now:
            since |= Marked(view.unplayed, self.why_tricks)
            after |= Marked(view.face_down, self.why_tricks)
            upto |= Marked(view.table)
        self.timing = Schedule(before, upto, since, after)
        self.inside, self.barred = upto.cards & since.cards, self.banned | before | after

    def clash(self) -> Reason | None:
        """A card that would have to fall at two times, or in a trick that it is barred from."""
        before, upto, since, after = self.timing
        early, late = before.cards & since.cards, upto.cards & after.cards
        if not (early or late or self.inside & self.banned.cards):
            return None
        if not self.worded:
            return UNWORDED
        own = (self.way.winning | self.way.loser) & ~anchor_of(self.moment.test)
        clashing = early or late or self.inside & self.banned.cards
        card = lowest(clashing & own or clashing & ~anchor_of(self.moment.test) or clashing)
        one, other = (before, since) if early else (after, upto) if late else (self.banned, upto)
        why = one.why(card) + other.why(card)
        if not (early or late):
            return Reason((WouldFall(self.excuses(card)),), why + since.why(card))
        waited = self.known.timing(self.way.winning).upto.cards & ~self.way.winning
        if card & waited and self.way.winning & ~self.moment.timing.upto.cards:
            return Reason((WouldWait(self.way.winning, card),), why)
        when = "both" if not card & own else "earlier" if early else "later"
        if self.tricks == self.view.now and (early or card & self.view.face_down):
            when = "too-late" if early else "face-down"
        return Reason((Mistimed(card, when),), why)

    def excuses(self, cards: CardSet) -> tuple[Excused, ...]:
        """Barred cards, grouped by why they are."""
        groups: dict[Excused, Excused] = {}
        for excuse in map(self._excuse, singles(cards)):
            groups[excuse.stem] = groups.get(excuse.stem, excuse).joined(excuse)
        return tuple(sorted(groups.values(), key=lambda group: not group.note))

    def _excuse(self, card: CardSet) -> Excused:
        timing, why = self.timing, self.barred.why(card)
        for test, fact in self._bans:
            if why[:1] == (fact,):
                return note(self.view, test, card)
        if card & timing.before.cards:
            return Excused(card, "earlier")
        if card & self.moment.supposed:
            return Excused(card, "")
        if card & self.view.face_down and self.tricks == self.view.now:
            return Excused(card, "face-down")
        later = timing.after.cards | self.moment.test.until * (
            self.moment.test.until.bit_count() == 1
        )
        return Excused(card, "later" if card & later else "unfit")


def cheapest(marked: Marked, cards: CardSet) -> CardSet:
    return min(singles(cards), key=lambda card: cost(marked.why(card)))

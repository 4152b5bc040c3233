"""The facts so far, filed by what they can be used for."""

from __future__ import annotations

from collections import deque
from copy import copy
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, BIT, CardSet
from crew.model.missions.objectives import (
    ANY_TRICK,
    SPECIAL,
    Between,
    Captured,
    Compare,
    Count,
    Demand,
    Objective,
    Order,
    Tricks,
    Ways,
)
from crew.model.setup import NUMBERS
from crew.solver.analysis.argument.clauses.claims import (
    Apart,
    Before,
    Counted,
    MustWinOne,
    MustWinTricks,
    WinsAll,
)
from crew.solver.analysis.argument.clauses.rules import Demanded, TokenFirst, TokenLast
from crew.solver.analysis.argument.clauses.table import FaceDown, HasCaptured, HasTaken, Said
from crew.solver.analysis.argument.facts import (
    Fact,
    Marked,
    Why,
    ban,
    cost,
    falls_first,
    other_cards,
    some,
    spelled_out,
    trick_of,
)
from crew.solver.analysis.argument.view import View, singles

_ANY = Tricks()


class Schedule(NamedTuple):
    """When cards fall, seen from one trick. `upto` and `since` take in that trick's own."""

    before: Marked = Marked()
    upto: Marked = Marked()
    since: Marked = Marked()
    after: Marked = Marked()

    def joined(self, other: Schedule) -> Schedule:
        return Schedule(
            self[0] | other[0], self[1] | other[1], self[2] | other[2], self[3] | other[3]
        )


class Link(NamedTuple):
    first: CardSet
    then: CardSet
    strict: bool
    why: Why


@lru_cache(maxsize=4096)
def anchor_of(test: Tricks) -> CardSet:
    """A card that every trick which passes `test` has, if there is one."""
    return next(
        (s for s in (*test.contains, test.beaten, test.closing, test.winning) if _one(s)), 0
    )


def _one(cards: int) -> bool:
    return cards.bit_count() == 1


@lru_cache(maxsize=4096)
def limits(test: Tricks) -> frozenset[str]:
    """The fields in which `test` asks anything."""
    fields = zip(test._fields, test, _ANY, strict=True)
    return frozenset(name for name, own, free in fields if own != free)


def seat_of(view: View, what: Count) -> int | None:
    if isinstance(what, Captured):
        return what.seat
    seats = what.winners & view.everybody
    return seats.bit_length() - 1 if seats.bit_count() == 1 else None


def is_plain(what: Count) -> bool:
    return isinstance(what, Tricks) and limits(what) <= {"winners", "among"}


def so_far(view: View, what: Count) -> tuple[Said, ...]:
    """What the tricks played have added to a count."""
    done, seat = view.sheet.tally(what)[0], seat_of(view, what)
    if not done:
        return ()
    if isinstance(what, Captured):
        return (HasCaptured(1 << what.seat, what.cards & view.sheet.captured[what.seat]),)
    if seat is None or not is_plain(what):
        return (Counted(done),)
    return (
        HasTaken(1 << seat, done, 0 if what.among == ANY_TRICK else what.among & view.won[seat]),
    )


def demand_of(fact: Fact) -> Demand | None:
    """The one that `fact` puts in other terms, if there is one."""
    clause = next(iter(fact.source.reasons), None)
    return clause.demand if isinstance(clause, Demanded) else None


class Findings:
    def __init__(self, view: View) -> None:
        self.view = view
        self.bans: list[tuple[Tricks, Fact]] = []  # on winners, leads, numbers and one set of cards
        self.needs: list[tuple[Tricks, Fact]] = []  # some trick ahead passes
        self.counts: list[tuple[Between | Compare, Fact]] = []  # over the tricks ahead
        self.choices: list[Fact] = []  # with several ways
        self.missed: list[Fact] = []  # that the tricks played have broken
        self.links: list[Link] = []
        self.due: list[tuple[CardSet, int, Fact]] = []  # a card falls in one of these tricks
        self.withheld: list[tuple[CardSet, int, Fact]] = []  # cards fall in none of these
        self.idle: list[tuple[Tricks, Fact]] = []  # wins that are banned before the card `until`
        self.told: frozenset[Fact] = frozenset()  # steps that other cases need anyway
        self._said: set[Objective] = set()
        self._timings: dict[CardSet, Schedule] = {}
        self._may_win: dict[int, int] = {}
        self._apart: dict[CardSet, Why | None] = {}
        for under, top in view.covers.items():
            if top & ~view.table and view.settled & top:
                says = falls_first(top, trick_of(under), strictly=True)
                self.learn(Fact([(says,)], reasons=(FaceDown(under, top),)))

    def branch(self, supposed: Fact) -> Findings:
        twin = copy(self)
        for name, value in vars(self).items():
            setattr(twin, name, value if name == "view" else value.copy())
        twin.learn(supposed)
        return twin

    def knows(self, objective: Objective) -> bool:
        return objective in self._said

    def learn(self, fact: Fact) -> None:
        if len(fact.says) > 1:
            self.choices.append(fact)
            return
        self._timings, self._may_win = {}, {}
        for objective in fact.says[0]:
            if objective in self._said:
                continue
            self._said.add(objective)
            if isinstance(objective, Order):
                self._file_order(objective, fact)
            elif isinstance(objective, Compare):
                self.counts.append((objective, fact))
            elif isinstance(objective, Between):
                self._file(objective, fact)

    def _file(self, objective: Between, fact: Fact) -> None:
        what, low, high, _ = objective
        done = self.view.sheet.tally(what)[0]
        # Where every card is needed, it does not matter which are won already.
        if done and not (isinstance(what, Captured) and low == what.cards.bit_count()):
            fact = Fact([(objective,)], (fact,), reasons=so_far(self.view, what), given=True)
        if done > high or (done < low and self._spent(what)):
            self.missed.append(fact)
            return
        low, high = low - done, high - done
        if isinstance(what, Captured):
            self._file_cards(what.seat, what.cards & self.view.unplayed, low, high, fact)
        elif high == 0:
            self._file_ban(what, fact)
        else:
            self._file_tricks(what, low, high, fact)

    def _spent(self, what: Count) -> bool:
        view = self.view
        return not (
            what.cards & view.unplayed if isinstance(what, Captured) else what.among & view.ahead
        )

    def _file_order(self, order: Order, fact: Fact) -> None:
        view, demand = self.view, demand_of(fact)
        for first, then in product(singles(order.first), singles(order.then)):
            if (first | then) & ~view.unplayed:
                continue
            says: Ways = [(falls_first(first, trick_of(then), strictly=order.strict),)]
            if not demand or demand.kind != "token":
                self.learn(Fact(says, (fact,), Before(first, then)))
                continue
            task = view.deal.tasks[demand.number]
            card, token = BIT[task.card], task.token or ""
            kind = TokenFirst if token in NUMBERS else TokenLast
            reason = kind(card, token, (first | then) & ~card, order.strict)
            self.learn(Fact(says, (fact,), reasons=(reason,)))

    def _file_cards(self, seat: int, cards: CardSet, low: int, high: int, fact: Fact) -> None:
        if cards and high == 0:
            self._imply(ban(Tricks(1 << seat, contains=(cards,))), fact)
        elif low == cards.bit_count():
            for card in singles(cards):
                self._imply(some(Tricks(1 << seat, contains=(card,))), fact)
        else:
            self.counts.append((Between(Captured(seat, cards), low, high), fact))

    def _file_tricks(self, test: Tricks, low: int, high: int, fact: Fact) -> None:
        view, card = self.view, anchor_of(test)
        tricks = test.among & view.ahead
        if low > tricks.bit_count() and test.among != ANY_TRICK and view.sheet.number:
            self.missed.append(fact)
        if limits(test) <= {"winners", "among"} and low == tricks.bit_count() > 0:
            if others := view.everybody & ~test.winners:
                says, seats = ban(Tricks(others, tricks)), view.everybody - others
                if tricks == view.ahead:
                    self.learn(spelled_out(says, (fact,), WinsAll(seats, view.now > 1)))
                elif demand_of(fact) == SPECIAL:
                    self.learn(spelled_out(says, (fact,), MustWinTricks(seats, tricks)))
                else:
                    self.learn(Fact([(says,)], (fact,)))
            return
        if low > 0 and limits(test) == {"winners", "among"} and test.winners.bit_count() == 1:
            # A rule of balance does not say in so many words what it asks of one seat.
            says, claim = some(test._replace(among=tricks)), MustWinOne(test.winners, tricks)
            self.needs.append((test, spelled_out(says, (fact,), claim)))
        elif low > 0:
            # The tricks played may have passed the test too, and are not in question.
            played = view.sheet.number and not card
            self.needs.append((test._replace(among=tricks) if played else test, fact))
        if low > 0 and card:
            # The card falls once, so its trick is the one that passes.
            self.due.append((card, tricks, fact))
            own = trick_of(card)
            for name in sorted(limits(test) & {"winners", "among", "winning", "led"}):
                rest = getattr(_ANY, name) & ~getattr(test, name)
                self._imply(ban(own._replace(**{name: rest})), fact)
        elif low > 1 or high < tricks.bit_count():
            self.counts.append((Between(test, low, high), fact))

    def _file_ban(self, test: Tricks, fact: Fact) -> None:
        asked, card = limits(test), test.until
        if "until" not in asked:
            plain = asked <= {"winners", "among", "leaders", "winning", "led", "contains"}
            if plain and len(test.contains) < 2:
                self.bans.append((test, fact))
            if asked - {"among"} == {"contains"} and len(test.contains) == 1:
                self.withheld.append((test.contains[0] & self.view.unplayed, test.among, fact))
        elif test.only in (ALL_CARDS, other_cards(card)):
            strict, asked = test.only == ALL_CARDS, asked - {"until", "only"}
            if asked == {"contains"} and len(test.contains) == 1:
                self._link(card, test.contains[0], strict, fact)
            elif asked == {"among"} and _one(test.among):
                last = test.among if strict else test.among << 1
                self.due += [(each, (last - 1) & self.view.ahead, fact) for each in singles(card)]
            elif asked <= {"winners", "among"} and not strict:
                self.idle.append((test, fact))

    def _imply(self, objective: Objective, fact: Fact) -> None:
        # A step is checked against no more than it uses, or an impossible task would prove it.
        self.learn(Fact([(objective,)], (fact,)))

    def _link(self, firsts: CardSet, thens: CardSet, strict: bool, fact: Fact) -> None:
        for first in singles(firsts & self.view.unplayed):
            for then in singles(thens & self.view.unplayed):
                self.links.append(Link(first, then, strict, (fact,)))

    def timing_of(self, trick: int) -> Schedule:
        """The cards that are due before a numbered trick, and by it."""
        before, upto = Marked(), Marked()
        for card, tricks, fact in self.due:
            before |= Marked(card * (tricks < trick), (fact,))
            upto |= Marked(card * (tricks < trick << 1), (fact,))
        return Schedule(before, upto)

    def falls(self, card: CardSet) -> Why | None:
        """Why `card` cannot be the one that is left over, if it cannot."""
        view = self.view
        spare = [seat for seat in view.seats if view.has_spare(seat)]
        settled = card & view.settled
        if card & view.table or not spare or (settled and view.holder[card] not in spare):
            return ()
        if due := [fact for each, _, fact in self.due if each == card]:
            return (Fact([(some(trick_of(card)),)], (due[0],)),)
        if card in view.covers.values() and settled:
            return ()  # the card under it would be left over too
        for cards, tricks, fact in self.withheld:
            if cards & ~card and not view.ahead & ~tricks:
                return (fact,)
        return None

    def takers(self, card: CardSet) -> tuple[int, Why]:
        """The seats that may capture `card`, going by what needs no step."""
        seats, why = self.view.everybody, []
        for test, fact in self.bans:
            about = not test.contains or test.contains[0] & card
            plain = limits(test) <= {"winners", "contains", "among"} and not fact.size
            if about and plain and not self.view.ahead & ~test.among and seats & test.winners:
                seats &= ~test.winners
                why.append(fact)
        return seats, tuple(why)

    def _wins_banned(self, seat: int) -> list[tuple[int, Fact]]:
        bans = [(test, fact) for test, fact in self.bans if test.winners >> seat & 1]
        return [(test.among, fact) for test, fact in bans if limits(test) <= {"winners", "among"}]

    def may_win(self, seat: int) -> int:
        """The tricks that `seat` is not barred from winning."""
        if seat not in self._may_win:
            self._may_win[seat] = self.view.ahead
            for tricks, _ in self._wins_banned(seat):
                self._may_win[seat] &= ~tricks
        return self._may_win[seat]

    def why_loses(self, seat: int, tricks: int) -> Why:
        """The shortest reasons that `seat` wins none of those of `tricks` that it may not."""
        bans, tricks = self._wins_banned(seat), tricks & self.view.ahead & ~self.may_win(seat)
        pieces = Marked()
        for among, fact in bans:
            pieces |= Marked(among, (fact,))
        whole = [(fact,) for among, fact in bans if tricks and not tricks & ~among]
        return min([*whole, pieces.why(tricks)], key=cost)

    def apart(self, one: CardSet, other: CardSet) -> Why | None:
        """Why two cards never meet in a trick, if they do not."""
        pair = one | other
        if self._apart.get(pair) is None:  # one step serves for good
            self._apart[pair] = self._why_apart(one, other)
        return self._apart[pair]

    def _why_apart(self, one: CardSet, other: CardSet) -> Why | None:
        view = self.view
        if not (one | other) & ~view.settled and view.holder[one] == view.holder[other]:
            return ()
        (these, why), (those, also) = self.takers(one), self.takers(other)
        if these & those:
            return None
        return (Fact([(ban(Tricks(contains=(one, other))),)], why + also, Apart(one | other)),)

    def timing(self, card: CardSet) -> Schedule:
        """What the links say about the trick of `card`."""
        if card not in self._timings:
            before, upto = self._reach(card, back=True)
            after, since = self._reach(card, back=False)
            self._timings[card] = Schedule(before, upto, since, after)
        return self._timings[card]

    def _reach(self, card: CardSet, *, back: bool) -> tuple[Marked, Marked]:
        strictly, loosely = Marked(), Marked(card)
        queue: deque[tuple[CardSet, bool, Why]] = deque([(card, False, ())])
        while queue:
            here, strict, path = queue.popleft()
            for link in self.links:
                start, end = (link.then, link.first) if back else (link.first, link.then)
                if start != here or end & strictly.cards:
                    continue
                why = path + link.why
                if not end & loosely.cards:
                    loosely |= Marked(end, why)
                    queue.append((end, False, why))
                apart = () if strict or link.strict else self.apart(start, end)
                if apart is not None:
                    strictly |= Marked(end, why + apart)
                    queue.append((end, True, why + apart))
        return strictly, loosely

"""Puts a chain of facts in order, with all that they lean on, and tells it in steps."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import pairwise
from typing import TypeAlias

from crew.model.cards import CardSet
from crew.solver.analysis.argument.clauses.base import OWNER, Clause
from crew.solver.analysis.argument.clauses.claims import (
    Bounded,
    CannotWin,
    CannotWinTrick,
    Circle,
    Claim,
    Denied,
    Impossible,
    LookAt,
    LostIn,
    MayNotWin,
    Missed,
    NoCaseLeft,
    Recall,
    Remains,
    RuledOut,
    So,
    Suppose,
    Takes,
    TooFew,
    TrickOf,
)
from crew.solver.analysis.argument.clauses.pinch import Side
from crew.solver.analysis.argument.clauses.rules import Demanded, TokenOrder
from crew.solver.analysis.argument.clauses.supposed import (
    CouldWin,
    FollowsAsLong,
    Keeps,
    LacksLead,
    LeadsThen,
    OnlyLeaders,
    WouldFall,
)
from crew.solver.analysis.argument.clauses.table import Excused, HasLead, Lasting, OwnCard, Said
from crew.solver.analysis.argument.facts import MOST_STEPS, ROOM, Fact, Why
from crew.solver.analysis.argument.prover import FalseStep
from crew.solver.analysis.argument.steps import Line, Told, laid_out, told
from crew.solver.analysis.argument.view import View

_Group: TypeAlias = list[tuple[Fact, Fact]]  # cases, each with where it ends
SQUEEZE = 15  # more room in a step, rather than no argument
ONCE = Lasting, OnlyLeaders, Keeps, FollowsAsLong  # where room is short


def tell(view: View, end: Fact) -> list[Told]:
    """Raises `FalseStep` if a clause fails its check."""
    steps = _steps(end)
    # Of cases that go alike, only one has lines.
    reasons = [clause for fact in end.steps for clause in fact.reasons]
    for clause in (*(line.clause for step in steps for line in step), *reasons):
        if not clause.checked(view):
            raise FalseStep(clause)
    return [told(view, step) for step in steps]


def fits(end: Fact) -> bool:
    return end.may_fit and bool(_steps(end))


def _steps(end: Fact) -> list[list[Line]]:
    """What a step has said is said again where it is needed, unless there is no room for that."""
    for terse, squeeze in ((False, 0), (True, 0), (True, SQUEEZE)):
        teller = _Teller(end, terse=terse, pointing=not squeeze)
        teller.tell(end)
        if steps := laid_out(teller.lines, MOST_STEPS, ROOM + squeeze):
            return steps
    return []


def _earlier(fact: Fact) -> Why:
    return (*fact.premises, *(end for _, end in fact.cases))


def _noted(clauses: Iterable[Clause[View]]) -> CardSet:
    """The cards that are said, in brackets, to be somebody's task."""
    cards = 0
    for clause in clauses:
        if isinstance(clause, Excused) and clause.note == "task":
            cards |= clause.cards
        cards |= _noted(clause.parts)
    return cards


class _Teller:
    def __init__(self, end: Fact, *, terse: bool, pointing: bool) -> None:
        self.lines: list[Line] = []
        self._terse, self._pointing = terse, pointing
        self._told: set[Fact] = set()
        self._said: set[object] = set()
        self._rests: dict[Fact, frozenset[Fact]] = {}
        self._supposed = self._rests_on(end)  # the cases that are being told
        self._case: tuple[int, ...] = ()  # and their numbers
        self._owners = 0  # of cases that are being told as one
        self._topic: list[Fact] = []  # what the lines just before are about

    def tell(self, fact: Fact) -> None:
        """All that has yet to be said for `fact`, but for what rests on a case still to come."""
        if fact in self._told:
            return
        for each in self._beforehand(fact):
            self.tell(each)
        if not self._applies(fact):
            return
        self._told.add(fact)
        if fact.cases:
            self._cases(fact)
        elif fact.size or not fact.says:
            self._reason(fact)

    def _beforehand(self, fact: Fact) -> list[Fact]:
        """An owner who needs a case has all the steps of their own within it."""
        kept = {end for group in self._alike(fact) for _, end in group}
        for case, end in fact.cases:
            own = (each for each in self._untold(end) if case in self._rests_on(each))
            if isinstance(case.claim, Takes) and (end.cases or not _is_bare(own, case)):
                kept.add(end)
        uses = Counter(step for end in kept for step in dict.fromkeys(self._untold(end)))
        shared = [step for step, count in uses.items() if count > 1]
        return [*(each for each in _earlier(fact) if each not in kept), *shared]

    def _applies(self, fact: Fact) -> bool:
        return self._rests_on(fact) <= self._supposed

    def _rests_on(self, fact: Fact) -> frozenset[Fact]:
        if fact not in self._rests:
            found = {fact} if fact.origin == "supposed" else set()
            found.update(*map(self._rests_on, _earlier(fact)))
            self._rests[fact] = frozenset(found.difference(case for case, _ in fact.cases))
        return self._rests[fact]

    def _givens(self, facts: Why) -> Iterator[Fact]:
        """Those with words that `facts` come down to, each after the ones that it follows from."""
        for fact in facts:
            if not fact.size:
                yield from self._givens(fact.premises or fact.about)
            worded = fact.claim or (fact.given and fact.reasons)
            if worded and fact.origin != "supposed" and self._applies(fact):
                yield fact

    def _heard(self, clause: Said) -> bool:
        cases = [self._case[:depth] for depth in range(len(self._case) + 1)]
        return any(
            line.case in cases and clause in (line.clause, *line.clause.parts)
            for line in self.lines
        )

    def _leaned_on(self, about: Why, premises: Why, own: list[Said]) -> list[Said]:
        """What a step is about, and the demands that it uses and that nothing has named."""
        topic = list(dict.fromkeys(self._givens(about)))
        again = topic != self._topic and not self._terse
        self._topic = topic
        clauses: list[Said] = []
        named = _noted([*own, *(line.clause for line in self.lines if not line.case)])
        for fact in dict.fromkeys([*topic, *self._givens(premises)]):
            first = fact.claim or fact.reasons[0]
            if fact in topic:
                just_said = self.lines and first in self.lines[-1].clause.parts
                just_said = just_said or Line(first, self._case, True) in self.lines[-2:]
                needless = just_said or (self._heard(first) and not again)
            else:
                noted = isinstance(first, Demanded) and first.card & named
                needless = bool(fact.size or noted or first in own or self._heard(first))
            if needless:
                continue
            if not fact.claim:
                clauses += fact.reasons
            elif fact.given and clauses and _just_said(fact, clauses):
                clauses.append(So(fact.claim))
            else:
                clauses.append(Recall(fact.claim))
        return list(dict.fromkeys(clauses))

    def _reason(self, fact: Fact) -> None:
        if fact.origin == "searched":
            starts = [at for at, clause in enumerate(fact.reasons) if isinstance(clause, Side)]
            for start, stop in pairwise([0, *starts, None]):
                self._add(list(fact.reasons[start:stop]))
            return
        # Each case may have found the same reason for itself.
        words = self._case, fact.claim, fact.reasons
        if fact.claim and fact.reasons and words in self._said:
            return
        self._said.add(words)
        own = [each for each in fact.reasons if not self._stands(each)]
        if any(isinstance(clause, TokenOrder) for clause in fact.reasons):
            self._add_order(fact.reasons[0])
            return
        same = list(dict.fromkeys(self._givens(fact.about))) == self._topic
        clauses = self._leaned_on(fact.about, fact.premises, own)
        own = [each for each in own if each not in clauses]
        if self._pointing:
            clauses += _pointer(fact)
        clauses += [*own, So(fact.claim)] if fact.claim else own
        # A step that is about a demand, and ends in its denial, needs no more.
        last = [each.claim for each in fact.premises[-1:] if each.about == fact.about]
        denied = same and not clauses and any(last) and not isinstance(last[0], MayNotWin)
        if not (fact.says or denied):
            clauses += _closing(fact)
        self._add(clauses)

    def _stands(self, clause: Said) -> bool:
        """Whether it can go unsaid."""
        if self._terse and isinstance(clause, CouldWin):
            return True
        return isinstance(clause, ONCE if self._terse else OwnCard) and self._heard(clause)

    def _add(self, clauses: list[Said]) -> None:
        last = self.lines[-1] if self.lines else None
        if last and last.case == self._case and isinstance(last.clause, So):
            clauses = clauses[1:] if clauses[:1] == [Recall(last.clause.claim)] else clauses
        self.lines += [
            Line(clause, self._case, not at, owners=self._owners)
            for at, clause in enumerate(clauses)
        ]

    def _add_order(self, order: Said) -> None:
        """All that one token asks is said in one sentence."""
        for at, line in enumerate(self.lines):
            if line.clause.stem == order.stem and line.case == self._case:
                self.lines[at] = line._replace(clause=line.clause.joined(order))
                return
        self._topic = []
        self._add([order])

    def _untold(self, fact: Fact) -> Iterator[Fact]:
        if fact not in self._told:
            yield fact
            for each in _earlier(fact):
                yield from self._untold(each)

    def _alike(self, fact: Fact) -> list[_Group]:
        """Owners who fail in the same words, but for their own names."""
        words = {
            (case, end): frozenset(
                clause
                for each in self._untold(end)
                for clause in (*each.reasons, *filter(None, [each.claim]))
                if each.size
            )
            for case, end in fact.cases
            if isinstance(case.claim, Takes) and not (end.cases or self._owners)
        }
        groups: dict[object, _Group] = {}
        for (case, end), own in words.items():
            # Words that are the same for two of them are not about the owner.
            if own and list(words.values()).count(own) == 1:
                seat = getattr(case.claim, "who", 0)
                groups.setdefault(frozenset(c.recast(seat, OWNER) for c in own), []).append(
                    (case, end)
                )
        return [group for group in groups.values() if len(group) > 1]

    def _cases(self, fact: Fact) -> None:
        """Cases that go alike are told together. So are those that the steps so far rule out."""
        either, claims = fact.premises[0], [case.claim for case, _ in fact.cases]
        owners = all(isinstance(claim, Takes) for claim in claims)
        demanded = either.origin != "derived" or owners
        alike = [
            g for g in self._alike(fact) if not all(_is_bare(self._untold(e), c) for c, e in g)
        ]
        groups: dict[object, _Group] = dict(enumerate(alike))
        settled, missed = [], False
        for case, end in fact.cases:
            if any((case, end) in group for group in alike):
                continue
            new = [each for each in self._untold(end) if each is not case]
            if demanded and not end.cases and _is_bare(new, case):
                settled.append((case, end))
                missed |= end.reasons == (Missed(),)
            else:
                words = frozenset((each.claim, each.reasons) for each in new)
                groups.setdefault(words if owners else case, []).append((case, end))
        shared = self._shared([group[0][1] for group in groups.values()]) if self._terse else ()
        intro = self._leaned_on((either,), (*(end for _, end in settled), *shared), [])
        alone = len(groups) == 1 and (owners or missed or not settled)
        if alone and settled:
            played = all(end.reasons == (Missed(),) for _, end in settled)
            intro.append(Remains(_either(*groups.values()), played and not owners))
        elif owners and settled and groups:
            intro.append(RuledOut(sum(getattr(case.claim, "who", 0) for case, _ in settled)))
        self._add(intro)
        for number, group in enumerate(groups.values(), 1):
            self._in_case(group, None if alone else number, alike=group in alike)
        if not alone or alike:
            ways = "unbroken" if missed else "ways"
            role = "last" if getattr(claims[0], "what", "") == "last" else "owners"
            ending = NoCaseLeft(role if owners else ways if demanded else "cases")
            self.lines.append(Line(ending, self._case, bool(groups)))

    def _shared(self, ends: list[Fact]) -> Why:
        """The demands that several cases lean on."""
        uses = Counter(
            given
            for end in ends
            for given in dict.fromkeys(self._givens(tuple(self._untold(end))))
            if not given.size
        )
        return tuple(given for given, count in uses.items() if count > 1)

    def _in_case(self, group: _Group, number: int | None, *, alike: bool) -> None:
        (case, end), outside = group[0], (self._supposed, self._case, self._topic, self._owners)
        self._supposed |= {case}
        if number:
            self._case += (number,)
            self.lines.append(Line(Suppose(_either(group)), self._case, opens=True, heads=True))
        if alike:
            self._owners = getattr(_either(group), "who", 0)
        self.tell(end)
        self._supposed, self._case, self._topic, self._owners = outside


def _is_bare(facts: Iterable[Fact], case: Fact) -> bool:
    return all(_evident(fact, case) for fact in facts if fact.size)


def _either(group: _Group) -> Claim:
    return reduce(Claim.joined, [case.claim for case, _ in group if case.claim])


def _evident(fact: Fact, case: Fact) -> bool:
    """The tricks played have broken the case, or it gives one player both roles."""
    twice = isinstance(case.claim, Takes) and case.claim.what in ("first", "last")
    twice = twice and isinstance(fact.claim, LostIn) and not fact.reasons
    return twice or fact.reasons == (Missed(),)


def _pointer(fact: Fact) -> list[Said]:
    """Names the trick that "the trick" and "then" refer to, where nothing else has."""
    claim = fact.claim
    if not isinstance(claim, CannotWin | CannotWinTrick):
        return []
    named = any(getattr(each, "card", 0) for why in fact.about for each in why.source.reasons)
    vague = any(isinstance(c, CouldWin | LeadsThen | LacksLead | WouldFall) for c in fact.reasons)
    vague |= not claim.cards and len(fact.reasons) > 3 and not isinstance(fact.reasons[0], HasLead)
    if named or not vague or claim.cards in (getattr(c, "card", None) for c in fact.reasons[:1]):
        return []
    trick = TrickOf(claim.cards, 0 if claim.cards else claim.tricks)
    return [LookAt(trick)] * ((trick.cards | trick.number).bit_count() == 1)


def _closing(end: Fact) -> list[Said]:
    """Says that this is a contradiction, where its own words do not."""
    if isinstance(end.claim, Bounded):
        return [TooFew()]
    if isinstance(end.claim, Circle) or not end.steps:
        return [Impossible()]
    return [] if end.size else [Denied()]


def _just_said(fact: Fact, clauses: list[Said]) -> bool:
    """Whether `clauses` have the demand that `fact` spells out."""
    root = fact.premises[0].source
    return any(reason in clauses for reason in root.reasons)

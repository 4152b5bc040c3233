"""What an argument is made of. A fact says something in objectives, so that an engine can check it.

Most facts are bans: no trick passes some test. Even "G2 falls before G8" is one, since it bans a
trick that has G8 while G2 is unplayed.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from crew.model.cards import ALL_CARDS, CardSet
from crew.model.missions.objectives import Between, Objective, Tricks, Ways
from crew.solver.analysis.argument.clauses.claims import Claim
from crew.solver.analysis.argument.clauses.table import Said

MOST_STEPS = 8
ROOM = 200  # in a step, in the costs of clauses
STEP = 80  # what one more conclusion costs a reader

Why: TypeAlias = tuple["Fact", ...]


class Lemma(NamedTuple):
    """Something that a reason asserts on the way, with all that it rests on."""

    says: Objective
    premises: Why = ()


@dataclass(eq=False, slots=True)
class Fact:
    """One of the ways in `says` holds. With none, the fact is a contradiction.

    It is told as what it is `about`, its `reasons` and then its `claim`. With neither of those two,
    it goes without saying. One that is `given` takes no reasoning, and is told where a step leans
    on it. One with `cases` has a contradiction for each way of its first premise.

    One that is "shared" has the ways that the allocation leaves to its premises together. One that
    is "searched" is derived too, but its reasons only state its premises and its result.
    """

    says: Ways
    premises: Why = ()
    claim: Claim | None = None
    reasons: tuple[Said, ...] = ()
    about: Why = ()
    given: bool = False
    lemmas: tuple[Lemma, ...] = ()
    origin: Literal["demanded", "shared", "supposed", "derived", "searched"] = "derived"
    cases: tuple[tuple[Fact, Fact], ...] = ()  # a supposition, and where it ends
    size: int = field(init=False)  # the cost of its own reasoning
    steps: frozenset[Fact] = field(init=False)  # all that must be reasoned to establish it

    def __post_init__(self) -> None:
        own = () if self.given else (*self.reasons, *filter(None, [self.claim]))
        self.size = sum([clause.cost for clause in own])
        earlier = steps_of([*self.premises, *(end for _, end in self.cases)])
        self.steps = earlier | {self} if own else earlier

    @property
    def length(self) -> int:
        return length_of(self.steps)

    @property
    def may_fit(self) -> bool:
        """Only telling it shows whether it does."""
        return sum([step.size for step in self.steps]) <= (MOST_STEPS + 2) * ROOM

    @property
    def source(self) -> Fact:
        """The fact whose words cover this one."""
        own = self.claim or self.origin != "derived" or not self.premises
        return self if own else self.premises[0].source


def supposed(says: Ways, claim: Claim | None = None, about: Why = ()) -> Fact:
    return Fact(says, claim=claim, about=about, given=True, origin="supposed")


def spelled_out(says: Objective, why: Why, claim: Claim) -> Fact:
    """What the demands in `why` come to."""
    return Fact([(says,)], why, claim, given=True)


class Reason(NamedTuple):
    """Why some ways of a trick cannot be. Those with the same stems are told as one."""

    clauses: tuple[Said, ...]
    premises: Why = ()
    lemmas: tuple[Lemma, ...] = ()
    kind: Literal["recalled", "holding", "other"] = "other"
    # Within one, the reason against a winning card is one against the lower cards too.
    family: Hashable = None


def steps_of(facts: Iterable[Fact]) -> frozenset[Fact]:
    return frozenset[Fact]().union(*[fact.steps for fact in facts])


def length_of(steps: Iterable[Fact]) -> int:
    """What a reader must get through."""
    return sum([STEP + step.size for step in steps])


@lru_cache(maxsize=2048)
def cost(why: Why) -> tuple[int, int]:
    return length_of(steps_of(why)), len(why)


def distinct(*groups: Iterable[Fact]) -> Why:
    return tuple(dict.fromkeys(fact for group in groups for fact in group))


def ban(test: Tricks) -> Between:
    return Between(test, high=0)


def some(test: Tricks) -> Between:
    return Between(test, 1)


def while_held(test: Tricks, card: CardSet, *, after: bool = False) -> Tricks:
    """The trick comes while `card` is unplayed. With `after`, that card is not in it either."""
    return test._replace(until=card, only=test.only & ~card if after else test.only)


def falls_first(cards: CardSet, test: Tricks, *, strictly: bool) -> Between:
    """The `cards` fall before any trick that passes `test`; or, one card, at the latest in it."""
    return ban(while_held(test, cards, after=not strictly))


def trick_of(card: CardSet) -> Tricks:
    return Tricks(contains=(card,))


def other_cards(cards: CardSet) -> CardSet:
    return ALL_CARDS & ~cards


class Marked:
    """Cards of which one thing is known, each for its own reason."""

    __slots__ = ("cards", "sources")

    def __init__(self, cards: CardSet = 0, why: Why = ()) -> None:
        self.cards = cards
        self.sources: tuple[tuple[CardSet, Why], ...] = ((cards, why),) if cards else ()

    def __or__(self, other: Marked) -> Marked:
        if not (self.cards and other.cards):
            return self if self.cards else other
        both = Marked()
        both.cards, both.sources = self.cards | other.cards, self.sources + other.sources
        return both

    def given(self, why: Why) -> Marked:
        """The same cards, with `why` as a further reason for each."""
        if not (why and self.cards):
            return self
        twin = Marked()
        twin.cards = self.cards
        twin.sources = tuple((cards, known + why) for cards, known in self.sources)
        return twin

    def why(self, cards: CardSet) -> Why:
        """The shortest reasons for those of `cards` that are marked."""
        found: list[Fact] = []
        sources = [source for source in self.sources if source[0] & cards]
        for marked, why in sorted(sources, key=lambda source: cost(source[1])):
            if marked & cards:
                found += why
                cards &= ~marked
        return tuple(found)

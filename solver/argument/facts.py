"""What an argument is made of. A fact says something in objectives, so that an engine can check it.

Most facts are bans: no trick passes some test. Even "G2 falls before G8" is one, since it bans a
trick that has G8 while G2 is unplayed.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from crew.model.cards import ALL_CARDS, CardSet
from crew.model.missions.objectives import Between, Objective, Tricks, Ways

MOST_STEPS = 8
# In characters: a sentence is split from SENTENCE on, and is of no use beyond LONGEST.
SENTENCE, LONGEST = 240, 420
STEP = 80  # what one more sentence costs a reader

Why: TypeAlias = tuple["Fact", ...]


class Claim(NamedTuple):
    """Something that a sentence asserts on the way, with all that it rests on."""

    says: Objective
    premises: Why = ()


class Prose(NamedTuple):
    """A conclusion and why it holds, as clauses."""

    claim: str = ""
    parts: tuple[str, ...] = ()
    denial: str = ""  # what the parts show if the claim is false: "Ada cannot win B9"
    forward: bool = False  # the parts are so plain that they can come first

    def sentences(self) -> list[str]:
        """One, unless it would be too long."""
        if not self.parts:
            return [self.claim] if self.claim else []
        if self.forward and len(whole := f"{_series(self.parts)}, so {self.claim}") <= SENTENCE:
            return [whole]
        lead = f"{self.claim}, or else {self.denial}" if self.denial else self.claim
        packs = [[self.parts[0]]]
        for part in self.parts[1:]:
            before = len(_series(packs[-1]))
            size = before + len(part) + len(lead) * (len(packs) == 1)
            # A short clause makes a poor sentence of its own. A list of reasons ends one.
            room = LONGEST - STEP if min(before, len(part)) < STEP else SENTENCE
            if ":" in packs[-1][-1] or size > room or (":" in part and len(packs) == 1):
                packs.append([part])
            else:
                packs[-1].append(part)
        first, *others = map(_series, packs)
        if not others:
            return [f"{lead}{', for ' if ':' in first else ': '}{first}"]
        *middle, last = others
        return [
            f"{lead}; for one thing, {first}",
            *(f"also, {each}" for each in middle),
            f"{'finally' if middle else 'for another'}, {last}",
        ]


def _series(parts: Sequence[str]) -> str:
    *others, last = parts
    if not others:
        return last
    if any("," in part or ":" in part for part in parts):
        return "; ".join(parts)
    return f"{', '.join(others)}, and {last}"


@dataclass(eq=False, slots=True)
class Fact:
    """One of the ways in `says` holds. With none, the fact is a contradiction.

    A fact without prose goes without saying. One with `cases` has a contradiction for each way of
    its first premise.
    """

    says: Ways
    premises: Why = ()
    prose: Prose = field(default_factory=Prose)
    words: str = ""  # the demand that it stems from, or what a case supposes
    cards: CardSet = 0  # those that it speaks of without naming them
    claims: tuple[Claim, ...] = ()
    origin: Literal["demanded", "supposed", "derived"] = "derived"
    cases: tuple[tuple[Fact, Fact], ...] = ()  # a supposition, and where it ends
    sentences: list[str] = field(init=False)
    steps: frozenset[Fact] = field(init=False)  # all that must be said to establish it

    def __post_init__(self) -> None:
        self.sentences = self.prose.sentences()
        own = [self] if self.sentences else []
        self.steps = steps_of([*self.premises, *(end for _, end in self.cases)]).union(own)

    @property
    def length(self) -> int:
        return length_of(self.steps)

    @property
    def fits(self) -> bool:
        told = [sentence for step in self.steps for sentence in step.sentences]
        return len(told) <= MOST_STEPS and all(len(each) <= LONGEST for each in told)


class Reason(NamedTuple):
    """A clause. Those that differ only in `item` are said as one: "no pink or blue"."""

    head: str
    premises: Why = ()
    cards: CardSet = 0
    claims: tuple[Claim, ...] = ()
    item: str = ""
    tail: str = ""
    kind: Literal["recalled", "holding", "lead", "last", "other"] = "other"


def steps_of(facts: Iterable[Fact]) -> frozenset[Fact]:
    return frozenset[Fact]().union(*[fact.steps for fact in facts])


def length_of(steps: Iterable[Fact]) -> int:
    """Roughly the characters that a reader must get through."""
    return sum([STEP + len(sentence) for step in steps for sentence in step.sentences])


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

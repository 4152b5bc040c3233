"""The few kinds of objective that every mission is written in.

A set of seats or tricks is an integer: bit 0 is seat 0, or the first trick. Each objective ends
in a `kind`, so that two kinds with equal numbers never compare equal.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias, assert_never

from crew.model.cards import ALL_CARDS, CardSet

ANY_SEAT = 0b11111
ANY_TRICK = (1 << 13) - 1
NO_LIMIT = 99


class Table(NamedTuple):
    """What the meaning of a task or a rule depends on."""

    seats: int
    tricks: int
    commander: int
    deck: CardSet


class Captured(NamedTuple):
    """Counts the `cards` in the tricks that `seat` wins."""

    seat: int
    cards: CardSet


class Tricks(NamedTuple):
    """Counts the tricks that pass every test."""

    winners: int = ANY_SEAT
    among: int = ANY_TRICK
    leaders: int = ANY_SEAT
    winning: CardSet = ALL_CARDS  # the card that wins is one of these
    led: CardSet = ALL_CARDS
    closing: CardSet = ALL_CARDS  # the card that is played last
    beaten: CardSet = ALL_CARDS  # some card that does not win
    only: CardSet = ALL_CARDS  # every card
    contains: tuple[CardSet, ...] = ()  # a card of each set
    level: tuple[CardSet, ...] = ()  # equally many cards of each set
    least_sum: int = 0
    most_sum: int = NO_LIMIT
    until: CardSet = ALL_CARDS  # one of these was still unplayed when the trick began


Count: TypeAlias = Captured | Tricks


class Between(NamedTuple):
    """A count ends at `low` or more and `high` or less."""

    what: Count
    low: int = 0
    high: int = NO_LIMIT
    kind: Literal["between"] = "between"


class Compare(NamedTuple):
    """`more` minus `less` is at least `margin`: at the end, or `always`, after every trick."""

    more: Count
    less: Count
    margin: int
    always: bool = False
    kind: Literal["compare"] = "compare"


class Order(NamedTuple):
    """No card of `then` falls before all of `first` have; if `strict`, nor in their trick."""

    first: CardSet
    then: CardSet
    strict: bool = False
    kind: Literal["order"] = "order"


class Place(NamedTuple):
    """`card` can be counted as number `place` of `among` to fall; a shared trick is a tie."""

    card: CardSet
    among: CardSet
    place: int
    kind: Literal["place"] = "place"


Objective: TypeAlias = Between | Compare | Order | Place
Ways: TypeAlias = list[tuple[Objective, ...]]  # met when all the objectives of any one are


class Demand(NamedTuple):
    """Something that a player would name: a task, its token, the special rule or a house rule."""

    kind: Literal["task", "token", "special", "objective"]
    number: int = 0  # an index into the deal's tasks or objectives


SPECIAL = Demand("special")
NOBODY = -1


class Way(NamedTuple):
    """Objectives that together meet a goal, with the seat that owns the goal that way.

    `Order` and `Place` stand only in goals with a single way.
    """

    seat: int
    objectives: tuple[Objective, ...]


class Goal(NamedTuple):
    """Met when any one of its ways is. An open owner is a way for each seat."""

    ways: tuple[Way, ...]
    demand: Demand


def plain_goal(demand: Demand, *objectives: Objective) -> Goal:
    """A goal that nobody owns and that has one way."""
    return Goal((Way(NOBODY, objectives),), demand)


def wins_all(seat: int, among: int) -> Between:
    return Between(Tricks(1 << seat, among), among.bit_count())


def wins_none(seat: int, among: int = ANY_TRICK) -> Between:
    return Between(Tricks(1 << seat, among), high=0)


def to_the_end(tricks: int) -> Objective:
    """Keeps play going, for rules that the logbook settles only after the last trick."""
    return Between(Tricks(), tricks)


def trick_set(numbers: Iterable[int], tricks: int) -> int:
    """Trick numbers count from 1, or back from -1. Those beyond a short deal are left out."""
    places = (number - 1 if number > 0 else tricks + number for number in numbers)
    return sum({1 << place for place in places if 0 <= place < tricks})


@lru_cache(maxsize=1024)
def supplies(test: Tricks) -> list[tuple[CardSet, int]]:
    """Each trick that passes `test` uses up a card of every one of these sets, from those seats."""
    needed = [(cards, ANY_SEAT) for cards in (test.closing, test.beaten, *test.contains)]
    needed += [(test.winning, test.winners), (test.led, test.leaders)]
    return [(cards, seats) for cards, seats in needed if cards != ALL_CARDS]


def goal_sets(goal: Goal) -> list[CardSet]:
    return [cards for way in goal.ways for each in way.objectives for cards in named_sets(each)]


def named_sets(objective: Objective) -> list[CardSet]:
    """Sets such that two cards which no set tells apart are alike to `objective`."""
    match objective:
        case Between():
            return _counted_sets(objective.what)
        case Compare():
            return _counted_sets(objective.more) + _counted_sets(objective.less)
        case Order():
            return [objective.first, objective.then]
        case Place():
            return [objective.card, objective.among]
    assert_never(objective)


def _counted_sets(count: Count) -> list[CardSet]:
    if isinstance(count, Captured):
        return [count.cards]
    if count.least_sum or count.most_sum < NO_LIMIT:
        return [1 << index for index in range(ALL_CARDS.bit_length())]
    sets = [count.winning, count.led, count.closing, count.beaten, count.only, count.until]
    return [*sets, *count.contains, *count.level]

"""The order in which the cards are put on routes, and the options at each step.

Cards with one route are *fixed* at once. The *head* then places the piles, and the cards whose
place is known or that tell a pass from a stay. The *tail* places all others, suit by suit, as if
none of them had been passed.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, Card, CardSet, card_set, indices
from crew.model.hidden.room import guards, left_of
from crew.model.hidden.routes import WIDTH, Pairs, Routes
from crew.model.hidden.statements import Case


class Placing(NamedTuple):
    uses: int  # of the room
    pairs: Pairs
    bans: Pairs = 0
    needs: tuple[Pairs, ...] = ()


class Stage(NamedTuple):
    options: list[Placing]
    cards: CardSet = 0  # those that it places


class NoWay(Exception):
    """The statements fail before any step is taken."""


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def narrowed(allowed: Pairs, choices: Sequence[Sequence[Case]]) -> Pairs:
    """Less what the statements with a single case ban."""
    return allowed & ~union(c.bans | c.voids for c, *others in filter(None, choices) if not others)


class Steps:
    """For giving each card one of its `allowed` routes, in one case of each of `choices`.

    Above the routes, a set of pairs has a bit for each of `orders`. Raises `NoWay`.
    """

    def __init__(self, routes: Routes, allowed: Pairs, choices: Sequence[Sequence[Case]]) -> None:
        self._routes, self._allowed = routes, narrowed(allowed, choices)
        self.order_bit = WIDTH * len(routes.all)
        self.orders: list[tuple[Card, ...]] = []
        self.fixed: Pairs = 0
        self.room = routes.room
        self.needs: list[Pairs] = []
        self._waiting: list[tuple[list[Placing], CardSet]] = []
        cards = self._fix_cards(routes.cards_of(allowed))
        self.passes = [each for each in routes.passes if left_of(self.room, each.ticket)]
        self.head: list[Stage] = []
        for options, pile in self._open_choices(choices):
            self.head += [*self._due(pile), *self._pile_steps(options, cards & pile)]
            cards &= ~pile
        self.plain = sum([1 << c for c in indices(cards) if self._is_plain(c)])
        self.head += self._card_steps(cards ^ self.plain)
        self._allowed &= ~(ALL_CARDS * routes.passing)
        self.tail = self._card_steps(self.plain)
        self.tail += [Stage(options) for options, _ in self._waiting]

    def _fix_cards(self, cards: CardSet) -> CardSet:
        """Places the cards that have one route, and closes the routes that this fills.

        Returns the other cards.
        """
        routes, guard = self._routes, guards(self._routes.limits)
        while True:
            once = twice = 0
            for number in range(len(routes.all)):
                takers = self._allowed >> WIDTH * number & cards
                once, twice = once | takers, twice | once & takers
            if once != cards:
                raise NoWay
            if once == twice:
                return cards
            placed, cards = self._allowed & (once ^ twice) * routes.every, twice
            self.fixed |= placed
            for number, uses in enumerate(routes.uses):
                self.room -= uses * (placed >> WIDTH * number & ALL_CARDS).bit_count()
            if self.room & guard != guard:
                raise NoWay
            for number, uses in enumerate(routes.uses):
                if self.room - uses & guard != guard:
                    self._allowed &= ~(cards << WIDTH * number)

    def _open_choices(
        self, choices: Sequence[Sequence[Case]]
    ) -> list[tuple[list[Placing], CardSet]]:
        """The orders and the cards of each pile. Another choice waits for a card that it names."""
        piles = []
        for cases in choices:
            if len(cases) == 1 and not cases[0].needs and not cases[0].order:
                continue
            options = [each for case in cases if (each := self._option(case))]
            if not options:
                raise NoWay
            if len(cases) == 1:
                self.fixed |= options[0].pairs
                self.needs += options[0].needs
            elif cases[0].order:
                piles.append((options, card_set(cases[0].order)))
            else:
                named = union(union([each.bans, *each.needs]) for each in options)
                self._waiting.append((options, self._routes.cards_of(named)))
        return piles

    def _option(self, case: Case) -> Placing | None:
        """`case` for the cards that are not fixed, unless those rule it out."""
        bans, pairs = (case.bans | case.voids) & self._allowed, 0
        needs = tuple([need & self._allowed for need in case.needs if not need & self.fixed])
        if bans & self.fixed or not all(needs):
            return None
        if case.order:
            pairs = 1 << self.order_bit + len(self.orders)
            self.orders.append(case.order)
        return Placing(0, pairs, bans, needs)

    def _is_plain(self, card: int) -> bool:
        """Whether it has several places, and may have been passed wherever it may have stayed."""
        routes, own = self._routes, self._allowed >> card & self._routes.every
        passed = union(each.passed(own) for each in self.passes)
        return own & routes.passing == passed and not any(own & ~to == 0 for to in routes.ends)

    def _due(self, cards: CardSet) -> list[Stage]:
        """As late as can be, since each choice multiplies the states until its cards are placed."""
        due = [Stage(options) for options, named in self._waiting if named & cards]
        self._waiting = [each for each in self._waiting if not each[1] & cards]
        return due

    def _card_steps(self, cards: CardSet) -> list[Stage]:
        return [
            step
            for card in indices(cards)
            for step in (*self._due(1 << card), Stage(self._moves(card), 1 << card))
        ]

    def _moves(self, card: int, bans: Pairs = 0) -> list[Placing]:
        free, uses = self._allowed & ~bans, self._routes.uses
        pairs = (1 << WIDTH * number + card for number in range(len(uses)))
        return [Placing(u, pair) for u, pair in zip(uses, pairs, strict=True) if pair & free]

    def _pile_steps(self, orders: list[Placing], cards: CardSet) -> list[Stage]:
        """One step if the order settles the routes, as it does without a signal or a draw."""
        moves = [[self._moves(card, order.bans) for card in indices(cards)] for order in orders]
        if any(len(each) > 1 for row in moves for each in row):
            return [Stage(orders), *self._card_steps(cards)]
        whole = [
            order._replace(
                uses=sum(m.uses for m in each), pairs=order.pairs + sum(m.pairs for m in each)
            )
            for order, row in zip(orders, moves, strict=True)
            for each in product(*row)
        ]
        return [Stage(whole, cards)]

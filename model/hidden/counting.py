"""Counts the ways to put every card on a route, and finds the way with a given number.

Cards are placed one by one. All that the rest need to know of those before is the room left, the
pairs that are banned, and the needs that are not yet met, so equal states are counted once. Cards
about which nothing is left to say are *loose*: they wait to the end, and a formula counts them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import factorial, prod
from typing import NamedTuple, TypeAlias

from crew.model.cards import ALL_CARDS, INDEX, Card, CardSet, indices
from crew.model.errors import DealError
from crew.model.hidden.routes import WIDTH, Pairs, Routes, RouteSet
from crew.model.hidden.statements import Case

MOST_STATES = 400_000
# The room has a byte for each limit. Its top bit stays set unless the limit is overdrawn.
_BYTE, _GUARD = 8, 128


class _Option(NamedTuple):
    uses: int  # of the room
    pairs: Pairs
    bans: Pairs = 0
    needs: tuple[Pairs, ...] = ()


class _Step(NamedTuple):
    options: list[_Option]
    cards: CardSet  # those that it places
    may_wait: bool = False  # its card is loose, unless a ban or a need names it


class _Loose(NamedTuple):
    """The ways to share out the loose cards. Routes are given by their lowest bit."""

    ways: int
    picks: list[tuple[int, int, _Loose]]  # while a ticket is left: ways, a route with it, the rest
    shares: list[tuple[int, int]]  # after that: a route, and how many take it
    routes: RouteSet  # all that any of them takes


# The number of ways, the pairs that they share, and how they go on.
_Branch: TypeAlias = tuple[int, Pairs, "list[_Branch] | _Loose"]
_DEAD_END: _Branch = (0, 0, [])


def plain_clash(routes: Routes, allowed: Pairs, choices: Sequence[Sequence[Case]]) -> bool:
    """Whether the statements fail even if a hand may have any number of cards."""
    cards = routes.cards_of(allowed)
    allowed = _narrowed(allowed, choices)
    return not all(any(_viable(routes, allowed, cards, c) for c in cases) for cases in choices)


def _narrowed(allowed: Pairs, choices: Sequence[Sequence[Case]]) -> Pairs:
    for cases in choices:
        if len(cases) == 1:
            allowed &= ~(cases[0].bans | cases[0].voids)
    return allowed


def _viable(routes: Routes, allowed: Pairs, cards: CardSet, case: Case) -> bool:
    left = allowed & ~(case.bans | case.voids)
    return routes.cards_of(left) == cards and all(need & left for need in case.needs)


class Placings:
    """The ways to give each card one of its `allowed` routes, in one case of each of `choices`.

    With `any_one`, it stops at the first way, so `count` only says whether there is one.
    """

    def __init__(
        self,
        routes: Routes,
        allowed: Pairs,
        choices: Sequence[Sequence[Case]],
        *,
        any_one: bool = False,
    ) -> None:
        self._routes, self._any_one = routes, any_one
        limits = [*routes.places, *[1] * routes.tickets]
        self._guards = sum([_GUARD << _BYTE * limit for limit in range(len(limits))])
        self._room = self._guards + sum([size << _BYTE * at for at, size in enumerate(limits)])
        self._uses = [sum([1 << _BYTE * limit for limit in each]) for each in routes.uses]
        # Above the routes come the loose cards, and then a bit for each order of each pile.
        self._loose_bit = WIDTH * len(routes.all)
        self._orders: list[tuple[Card, ...]] = []
        self._steps: list[_Step] = []
        self._loose_routes: RouteSet = 0
        self._endings: dict[int, _Loose] = {}
        self._root = self._solve(allowed, choices)
        self.count = self._root[0]

    def _solve(self, allowed: Pairs, choices: Sequence[Sequence[Case]]) -> _Branch:
        routes = self._routes
        cards, self._allowed = routes.cards_of(allowed), _narrowed(allowed, choices)
        if routes.cards_of(self._allowed) != cards:
            return _DEAD_END
        fixed, room = self._fix_cards(cards)
        if room & self._guards != self._guards:
            return _DEAD_END
        cards &= ~routes.cards_of(fixed)
        needs: list[Pairs] = []
        open_choices = []
        for cases in choices:
            if len(cases) == 1 and not cases[0].needs and not cases[0].order:
                continue
            options = [each for case in cases if (each := self._option(case, fixed))]
            if not options:
                return _DEAD_END
            if len(cases) == 1:
                fixed |= options[0].pairs
                needs += options[0].needs
            else:
                open_choices.append((options, cases[0].order))
        fixed |= self._plan(cards, open_choices, needs) << self._loose_bit
        # After each step, the pairs of the cards that later steps place.
        self._ahead = [0] * len(self._steps)
        for number in range(len(self._steps) - 1, 0, -1):
            self._ahead[number - 1] = self._ahead[number] | self._steps[number].cards * routes.every
        self._seen: list[dict[object, _Branch]] = [{} for _ in self._steps]
        self._states = 0
        ways, pairs, rest = self._branch(0, room, 0, tuple(needs))
        del self._seen
        return ways, pairs | fixed, rest

    def _fix_cards(self, cards: CardSet) -> tuple[Pairs, int]:
        """Places the cards that have one route, and closes the routes that this fills."""
        fixed, room, guards = 0, self._room, self._guards
        while True:
            once = twice = 0
            for number in range(len(self._uses)):
                takers = self._allowed >> WIDTH * number & cards
                once, twice = once | takers, twice | once & takers
            if once != cards:
                return 0, 0
            if once == twice:
                return fixed, room
            placed, cards = self._allowed & (once ^ twice) * self._routes.every, twice
            fixed |= placed
            for number, uses in enumerate(self._uses):
                room -= uses * (placed >> WIDTH * number & ALL_CARDS).bit_count()
            for number, uses in enumerate(self._uses):
                if room - uses & guards != guards:
                    self._allowed &= ~(cards << WIDTH * number)

    def _option(self, case: Case, fixed: Pairs) -> _Option | None:
        """`case` for the cards that are not `fixed`, unless those rule it out."""
        bans, pairs = (case.bans | case.voids) & self._allowed, 0
        needs = tuple([need & self._allowed for need in case.needs if not need & fixed])
        if bans & fixed or not all(needs):
            return None
        if case.order:
            pairs = 1 << self._loose_bit + WIDTH + len(self._orders)
            self._orders.append(case.order)
        return _Option(0, pairs, bans, needs)

    def _plan(
        self,
        cards: CardSet,
        choices: list[tuple[list[_Option], tuple[Card, ...]]],
        needs: list[Pairs],
    ) -> CardSet:
        """Lays out the steps. Returns the cards that are loose from the start."""
        routes, steps = self._routes, self._steps
        waiting = [(options, self._named(options)) for options, pile in choices if not pile]
        named = routes.cards_of(_union(needs))
        for options, _ in choices:
            named |= self._named(options)

        def open_choices_on(due: CardSet) -> None:
            # As late as can be, since each choice multiplies the states until its cards are placed.
            steps.extend(_Step(options, 0) for options, subject in waiting if subject & due)
            waiting[:] = [each for each in waiting if not each[1] & due]

        for options, pile in choices:
            if pile:
                due = cards & sum([1 << INDEX[card] for card in pile])
                open_choices_on(due)
                steps += self._pile_steps(options, indices(due))
                cards ^= due
        choice = {card: self._allowed >> card & routes.every for card in indices(cards)}
        usual, _ = max(Counter(choice.values()).items(), key=_worth, default=(0, 0))
        self._loose_routes = usual
        loose = sum([1 << card for card, own in choice.items() if own == usual]) & ~named
        # Cards with few routes go first, which keeps the states few for longest.
        for card in sorted(indices(cards ^ loose), key=lambda card: choice[card].bit_count()):
            open_choices_on(1 << card)
            steps.append(_Step(self._moves(card), 1 << card, choice[card] == usual))
        steps.extend(_Step(options, 0) for options, _ in waiting)
        return loose

    def _named(self, options: Sequence[_Option]) -> CardSet:
        return self._routes.cards_of(_union([_union([o.bans, *o.needs]) for o in options]))

    def _moves(self, card: int, bans: Pairs = 0) -> list[_Option]:
        free = self._allowed & ~bans
        pairs = (1 << WIDTH * number + card for number in range(len(self._uses)))
        return [_Option(u, pair) for u, pair in zip(self._uses, pairs, strict=True) if pair & free]

    def _pile_steps(self, orders: list[_Option], cards: list[int]) -> list[_Step]:
        """One step if the order settles the routes, as it does without a signal or a draw."""
        moves = [[self._moves(card, order.bans) for card in cards] for order in orders]
        if any(len(each) > 1 for row in moves for each in row):
            return [_Step(orders, 0), *(_Step(self._moves(card), 1 << card) for card in cards)]
        whole = [
            _Option(sum(m.uses for m in each), order.pairs + sum(m.pairs for m in each), order.bans)
            for order, row in zip(orders, moves, strict=True)
            for each in product(*row)
        ]
        return [_Step(whole, sum([1 << card for card in cards]))]

    def _branch(self, number: int, room: int, banned: Pairs, needs: tuple[Pairs, ...]) -> _Branch:
        if number == len(self._steps):
            ending = self._ending(room)
            return ending.ways, 0, ending
        seen, state = self._seen[number], (room, banned, needs)
        if known := seen.get(state):
            return known
        self._states += 1
        if self._states > MOST_STATES:
            raise DealError(
                "too much is unknown to count the deals that fit; list more cards, "
                "or give more tricks in the order played"
            )
        options, cards, may_wait = self._steps[number]
        ahead, guards = self._ahead[number], self._guards
        if may_wait and not cards * self._routes.every & _union([banned, *needs]):
            options = [_Option(0, cards << self._loose_bit)]
        total, branches = 0, []
        for uses, pairs, bans, more in options:
            if pairs & banned or room - uses & guards != guards:
                continue
            bans, unmet = (banned | bans) & ahead, needs + more
            if unmet:
                unmet = tuple([need & ahead & ~bans for need in unmet if not need & pairs])
                if not all(unmet):
                    continue
            ways, shared, rest = self._branch(number + 1, room - uses, bans, unmet)
            if ways:
                total += ways
                branches.append((ways, pairs | shared, rest))
                if self._any_one:
                    break
        found = (total, 0, branches) if len(branches) > 1 else branches[0] if total else _DEAD_END
        seen[state] = found
        return found

    def _ending(self, room: int) -> _Loose:
        if known := self._endings.get(room):
            return known
        guards, spots = self._guards, len(self._routes.places)
        left = (room ^ guards).to_bytes(spots + self._routes.tickets, "little")
        cards, ticket = sum(left[:spots]), left.find(1, spots)
        picks, shares, routes = [], [], 0
        for number, limits in enumerate(self._routes.uses):
            bit, after = WIDTH * number, room - self._uses[number]
            if not self._loose_routes >> bit & 1 or after & guards != guards:
                continue
            if ticket < 0:
                shares.append((bit, left[limits[0]]))
                routes |= 1 << bit
            elif ticket in limits and (rest := self._ending(after)).ways:
                picks.append((cards * rest.ways, bit, rest))
                routes |= 1 << bit | rest.routes
        ways = sum([pick[0] for pick in picks])
        if ticket < 0 and sum([size for _, size in shares]) == cards:
            ways = factorial(cards) // prod([factorial(size) for _, size in shares])
        self._endings[room] = ending = _Loose(ways, picks, shares, routes)
        return ending

    def pairs(self, index: int) -> Pairs:
        """Way number `index`, which is less than `count`."""
        _, found, rest = self._root
        while isinstance(rest, list):
            for ways, pairs, after in rest:
                if index < ways:
                    found |= pairs
                    rest = after
                    break
                index -= ways
        loose = indices(found >> self._loose_bit & ALL_CARDS)
        while rest.picks:
            for ways, bit, ending in rest.picks:
                if index < ways:
                    index, which = divmod(index, len(loose))
                    found |= 1 << bit + loose.pop(which)
                    rest = ending
                    break
                index -= ways
        ways, shares = rest.ways, [list(share) for share in rest.shares]
        for left in range(len(loose), 0, -1):
            for share in shares:
                part = ways * share[1] // left
                if index < part:
                    found |= 1 << share[0] + loose[left - 1]
                    ways = part
                    share[1] -= 1
                    break
                index -= part
        return found

    def possible(self) -> Pairs:
        """All that is in any of the ways."""
        found, ends = 0, dict[int, RouteSet]()

        def visit(branch: _Branch) -> RouteSet:
            nonlocal found
            _, pairs, rest = branch
            if not isinstance(rest, list):
                routes = rest.routes
            elif id(rest) in ends:
                routes = ends[id(rest)]
            else:
                routes = ends[id(rest)] = _union([visit(each) for each in rest])
            found |= pairs | (pairs >> self._loose_bit & ALL_CARDS) * routes
            return routes

        visit(self._root)
        return found

    def orders(self, pairs: Pairs) -> list[tuple[Card, ...]]:
        """The orders of piles that `pairs` has, the earliest trick first."""
        return [self._orders[at] for at in indices(pairs >> self._loose_bit + WIDTH)]


def _worth(group: tuple[RouteSet, int]) -> int:
    """How much it saves to leave loose these cards, which have the same routes."""
    routes, cards = group
    return int(routes.bit_count() ** cards)


def _union(sets: Sequence[int]) -> int:
    found = 0
    for each in sets:
        found |= each
    return found

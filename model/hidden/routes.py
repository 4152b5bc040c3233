"""The routes that a card can take: where it is dealt, and whether it is passed or drawn.

A completion puts each card on one route. A set of (route, card) pairs is an integer that holds a
set of cards for each route, so `cards * routes` pairs all of `cards` with all of `routes`.

    bit   0 .. 39    40 .. 79   ...
          route 0    route 1    ...
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from crew.model.cards import ALL_CARDS, DECK, INDEX, UNKNOWN, Card, CardSet
from crew.model.deal import Deal
from crew.model.hidden.room import Room, left_of, room_of, unit

RouteSet: TypeAlias = int
Pairs: TypeAlias = int
WIDTH = len(DECK)


class Spot(NamedTuple):
    """A hand, or the face-down place in the column on which JARVIS was dealt `under`."""

    seat: int
    under: Card = ""


class Route(NamedTuple):
    dealt: Spot
    first: Spot  # in trick 1, so after any distress signal
    later: Spot  # after any draw

    @property
    def passed(self) -> bool:
        return self.dealt != self.first

    @property
    def drawn(self) -> bool:
        return self.first != self.later


class Pass(NamedTuple):
    """A pass whose card is not known. It may be any card that the taker then holds."""

    ticket: int
    stays: RouteSet  # those of the cards that the taker was dealt and kept
    twins: tuple[tuple[int, int], ...]  # the lowest bit of each, and of the same for a card passed
    limits: tuple[int, ...]  # the taker's place, then any draw from it and to it

    def passed(self, pairs: Pairs) -> Pairs:
        """Those of `pairs` that stay with the taker, had they been passed to it instead."""
        return sum([(pairs >> stay & ALL_CARDS) << moved for stay, moved in self.twins])

    def among(self, room: Room) -> int:
        """How many of the cards that fill `room` the taker holds in trick 1."""
        signs = zip(self.limits, (1, 1, -1), strict=False)
        return max(0, sum([sign * left_of(room, limit) for limit, sign in signs]))


class Routes:
    """All routes of a deal, and the limits on how many cards take them.

    A card uses up one of the places at the spot where it ends, and a *ticket* for each move: there
    is one for each seat's pass and each seat's draw. A completion uses up everything.
    """

    def __init__(self, deal: Deal) -> None:
        self.all = list(_routes(deal))
        self.every = self.where(lambda _: True)
        self.passing = self.where(lambda route: route.passed)
        places = {Spot(seat): len(hand) for seat, hand in enumerate(deal.hands)}
        if (jarvis := deal.jarvis) is not None:
            places[Spot(jarvis)] -= len(deal.covers)
            places |= {Spot(jarvis, top): 1 for top in sorted(deal.covers)}
        wanted = [list(_tickets(route)) for route in self.all]
        tickets = sorted({ticket for each in wanted for ticket in each})
        limits: list[object] = [*places, *tickets]
        self.limits, self.room = len(limits), room_of([*places.values(), *[1] * len(tickets)])
        self.ends = list(map(self.grouped(lambda route: route.later).__getitem__, places))
        self.uses = [
            sum([unit(limits.index(limit)) for limit in (route.later, *each)])
            for route, each in zip(self.all, wanted, strict=True)
        ]
        passed = deal.signal.cards if deal.signal else ()
        self.passes = [self._pass(deal, s, limits) for s, c in enumerate(passed) if c == UNKNOWN]
        # The draw refills the column that it took from, so it bans those routes of the others.
        columns = self.grouped(lambda r: (r.first.under or r.later.under) if r.drawn else "")
        del columns[""]
        self.drawn_columns = [ALL_CARDS * (sum(columns.values()) - c) for c in columns.values()]

    def _pass(self, deal: Deal, giver: int, limits: list[object]) -> Pass:
        moved = [route for route in self.all if route.passed and route.dealt.seat == giver]
        stays, taker = [route._replace(dealt=route.first) for route in moved], moved[0].first
        twins = zip(map(self.all.index, stays), map(self.all.index, moved), strict=True)
        draws = [("draw", taker.seat), ("draw", (taker.seat - 1) % deal.seats)] * bool(deal.draws)
        return Pass(
            limits.index(("pass", giver)),
            self.where(stays.__contains__),
            tuple([(WIDTH * stay, WIDTH * twin) for stay, twin in twins]),
            tuple(map(limits.index, (taker, *draws))),
        )

    def where(self, test: Callable[[Route], object]) -> RouteSet:
        return sum([1 << WIDTH * number for number, route in enumerate(self.all) if test(route)])

    def grouped(self, key: Callable[[Route], object]) -> defaultdict[object, RouteSet]:
        groups = defaultdict[object, RouteSet](int)
        for number, route in enumerate(self.all):
            groups[key(route)] |= 1 << WIDTH * number
        return groups

    def cards_of(self, pairs: Pairs) -> CardSet:
        cards = 0
        for number in range(len(self.all)):
            cards |= pairs >> WIDTH * number
        return cards & ALL_CARDS


def _routes(deal: Deal) -> Iterator[Route]:
    seats, jarvis, signal = deal.seats, deal.jarvis, deal.signal
    tops = sorted(deal.covers, key=INDEX.__getitem__)
    # The draw takes from, and gives to, a person's hand but JARVIS's face-down cards.
    blind = [[Spot(s, top) for top in tops] if s == jarvis else [Spot(s)] for s in range(seats)]
    for seat in range(seats):
        starts = [(spot, spot) for spot in dict.fromkeys([Spot(seat), *blind[seat]])]
        if signal:
            starts.append((Spot(seat), Spot((seat + signal.step) % seats)))
        for dealt, first in starts:
            yield Route(dealt, first, first)
            if deal.draws and first in blind[first.seat]:
                yield from (Route(dealt, first, end) for end in blind[(first.seat + 1) % seats])


def _tickets(route: Route) -> Iterator[tuple[str, int]]:
    if route.passed:
        yield "pass", route.dealt.seat
    if route.drawn:
        yield "draw", route.first.seat

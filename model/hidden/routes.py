"""The routes that a card can take: where it is dealt, and whether it is passed or drawn.

A completion puts each card on one route. A set of (route, card) pairs is an integer that holds a
set of cards for each route, so `cards * routes` pairs all of `cards` with all of `routes`.

    bit   0 .. 39    40 .. 79   ...
          route 0    route 1    ...
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from crew.model.cards import ALL_CARDS, DECK, INDEX, Card, CardSet
from crew.model.deal import Deal
from crew.model.setup import Signal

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


class Routes:
    """All routes of a deal, and the limits on how many cards take them.

    A card uses up one of the places at the spot where it ends, and a *ticket* for each move: there
    is one for each seat's pass and each seat's draw. A completion uses up everything.
    """

    def __init__(self, deal: Deal) -> None:
        self.all = list(_routes(deal))
        self.every = self.where(lambda _: True)
        places = {Spot(seat): len(hand) for seat, hand in enumerate(deal.hands)}
        if (jarvis := deal.jarvis) is not None:
            places[Spot(jarvis)] -= len(deal.covers)
            places |= {Spot(jarvis, top): 1 for top in sorted(deal.covers)}
        wanted = [list(_tickets(deal, route)) for route in self.all]
        tickets = sorted({ticket for each in wanted for ticket in each})
        self.places = list(places.values())
        self.tickets = len(tickets)
        limits = [*places, *tickets]
        # For each route, the numbers of its place and tickets.
        self.uses = [
            [limits.index(limit) for limit in (route.later, *each)]
            for route, each in zip(self.all, wanted, strict=True)
        ]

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
    seats, jarvis, signal = deal.seats, deal.jarvis, deal.distress
    tops = sorted(deal.covers, key=INDEX.__getitem__)
    # The draw takes from, and gives to, a person's hand but JARVIS's face-down cards.
    blind = [[Spot(s, top) for top in tops] if s == jarvis else [Spot(s)] for s in range(seats)]
    for seat in range(seats):
        starts = [(spot, spot) for spot in dict.fromkeys([Spot(seat), *blind[seat]])]
        if isinstance(signal, Signal):
            starts.append((Spot(seat), Spot((seat + signal.step) % seats)))
        for dealt, first in starts:
            yield Route(dealt, first, first)
            if deal.draws and first in blind[first.seat]:
                yield from (Route(dealt, first, end) for end in blind[(first.seat + 1) % seats])


def _tickets(deal: Deal, route: Route) -> Iterator[tuple[str, int]]:
    if route.passed:
        yield "pass", route.dealt.seat
    if route.drawn:
        yield "draw", route.first.seat
    if deal.draws and route.dealt.under:
        # One card is dealt to each column, so the draw refills the column that it took from.
        yield "column", INDEX[route.dealt.under]

"""What is known of a game: the full deals that fit it, counted, numbered and drawn exactly."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from crew.model.cards import (
    ALL_CARDS,
    DECK,
    INDEX,
    SUIT,
    Card,
    CardSet,
    card_set,
    cards_in,
)
from crew.model.deal import Deal, expect_any_deal
from crew.model.dealing import Dice
from crew.model.errors import DealError
from crew.model.faults.choices import check_dummy_passes
from crew.model.game import Game
from crew.model.hidden.blanks import Blanks
from crew.model.hidden.clash import Clash, find_clash
from crew.model.hidden.counting import Placings
from crew.model.hidden.routes import WIDTH, Pairs, Route, Routes, RouteSet
from crew.model.hidden.standings import courses
from crew.model.hidden.statements import Timetable, statements_of, unstated_bans
from crew.model.language.message import say
from crew.model.record import blank_tasks
from crew.model.referee.judge import Course
from crew.model.setup import Signal, Task

_FEW = 500  # completions, which are quickly played through one by one


class Completion(NamedTuple):
    held: tuple[CardSet, ...]  # as dealt
    covers: tuple[tuple[int, int], ...]  # as dealt: the indices of each top and the card under it
    passed: tuple[Card, ...]
    draws: tuple[Card, ...]
    played: tuple[Card, ...]  # in the order played
    tasks: tuple[Task, ...]


class NothingFits(DealError):
    """No full deal fits. `clash` says why."""

    clash: Clash


class Knowledge:
    """The *completions*: the full deals in which all of `deal` is true, and its play legal.

    Raises `DealError` if there is none. As in a `Game`, a card that cannot have been played or
    shown is forgiven once the mission is decided: `known` is then the deal without it, and
    `stray` says what was wrong.
    """

    def __init__(self, deal: Deal) -> None:
        self.known = self._stated = expect_any_deal(deal)
        check_dummy_passes(deal)
        self.stray: Clash | None = None
        self._routes = routes = Routes(deal)
        allowed = deal.deck * routes.every & ~unstated_bans(deal, routes)
        while True:
            self.times = Timetable(self.known, routes)
            statements = statements_of(self.times)
            self._placings = Placings(routes, allowed, [each.cases for each in statements])
            if self._placings.count:
                break
            self._forgive(find_clash(deal, routes, allowed, statements))
        self._blanks = Blanks(deal, deal.unstated)

    @property
    def count(self) -> int:
        return self._placings.count * self._blanks.count

    @property
    def predictions(self) -> list[int]:
        """The tasks whose prediction differs from one completion to another."""
        return self._blanks.predictions

    @cached_property
    def whole(self) -> Deal | None:
        """The deal with every card filled in, if there is only one way. Its blanks stay."""
        if self._placings.count > 1 or self.known.face_down:
            return None
        return self.deal(self[0]._replace(tasks=self.known.tasks))

    def once_predicted(self) -> Knowledge:
        """As it will be at the first card, when a prediction that is not stated is unknown."""
        twin = copy(self)
        twin._blanks = Blanks(self.known, blank_tasks(self.known.tasks))
        return twin

    def _forgive(self, clash: Clash) -> None:
        deal = self.known
        if clash.foul == "set-up" or not knowledge_of(before(deal, clash))._decided():
            error = NothingFits(
                say("nothing-fits", foul=clash.foul), clash.place, notes=(clash.said,)
            )
            error.clash = clash
            raise error
        if clash.foul != "communication":
            self.known, self.stray = before(deal, clash), clash
        else:
            shown = tuple(
                each for at, each in enumerate(deal.communications) if at != clash.place[1]
            )
            self.known = replace(deal, communications=shown)

    def _decided(self) -> bool:
        ends = [Game(self.whole).standing] if self.whole else [c[-1] for c in self.courses()]
        return all(end.status in ("lost", "lost" if self.known.unstated else "won") for end in ends)

    def __getitem__(self, index: int) -> Completion:
        if not 0 <= index < self.count:
            raise IndexError(f"there is no completion {index}")
        blanks, index = divmod(index, self._placings.count)
        deal, pairs = self.known, self._placings.pairs(index)
        held, covers = [0] * deal.seats, []
        passed = [""] * deal.seats if deal.signal else []
        draws = list(deal.draws)
        for number, (dealt, first, later) in enumerate(self._routes.all):
            if cards := pairs >> WIDTH * number & ALL_CARDS:
                held[dealt.seat] |= cards
                if dealt.under:
                    covers.append((INDEX[dealt.under], cards.bit_length() - 1))
                if dealt != first:
                    passed[dealt.seat] = DECK[cards.bit_length() - 1]
                if first != later:
                    draws[first.seat] = DECK[cards.bit_length() - 1]
        played = deal.played if self._stated.hidden else self._stated.played
        if deal.piles:
            cards_played = list(played)
            for pile, order in zip(deal.piles, self._placings.orders(pairs), strict=True):
                cards_played[(pile.trick - 1) * deal.seats : pile.trick * deal.seats] = order
            played = tuple(cards_played)
        tasks = self._blanks[blanks]
        return Completion(tuple(held), tuple(covers), tuple(passed), tuple(draws), played, tasks)

    def sample(self, size: int, seed: int) -> Iterator[Completion]:
        """`size` different ones, or all if there are no more. Any first part is a fair sample."""
        return map(self.__getitem__, islice(Dice("completions", seed).order(self.count), size))

    def deal(self, completion: Completion) -> Deal:
        if not self._stated.hidden:
            same = completion.tasks == self._stated.tasks
            return self._stated if same else replace(self._stated, tasks=completion.tasks)
        signal = self.known.signal
        return replace(
            self.known,
            hands=tuple([tuple(cards_in(cards)) for cards in completion.held]),
            covers={DECK[top]: DECK[under] for top, under in completion.covers},
            distress=Signal(signal.direction, completion.passed) if signal else self.known.distress,
            draws=completion.draws,
            played=completion.played,
            tasks=completion.tasks,
            piles=(),
            lacks=(),
        )

    def maybe_held(self, seat: int) -> CardSet:
        """The cards that `seat` holds now, face up, in some completion."""
        return self._taking(self.times.face_up(seat, len(self.times.tricks)))

    def surely_held(self, seat: int) -> CardSet:
        """The cards that `seat` holds now, face up, in every completion."""
        return self._confined_to(self.times.face_up(seat, len(self.times.tricks)))

    def knows_hand(self, seat: int) -> bool:
        return self.surely_held(seat) == self.maybe_held(seat)

    def out_of(self, seat: int) -> list[str]:
        """The suits that a hand which is not known surely lacks, while another may have them."""
        if self.knows_hand(seat) or seat == self.known.jarvis:
            return []
        unplayed, maybe = self.known.deck & ~card_set(self.known.played), self.maybe_held(seat)
        return [suit for suit, cards in SUIT.items() if cards & unplayed and not cards & maybe]

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return (self.times.leaders[-1] + len(self.times.tricks[-1])) % self.known.seats

    def surely_legal(self) -> CardSet:
        """The cards that may be played now in every completion."""
        deal, trick, on_table = self.known, len(self.times.tricks), self.times.tricks[-1]
        if trick > (1 if deal.draw_open else deal.tricks):
            return 0
        cards = self._confined_to(self.times.playable(self.seat, trick))
        led = SUIT[on_table[0][0]] if on_table else 0
        return cards & led if self.maybe_held(self.seat) & led else cards

    def orders(self) -> list[list[tuple[Card, ...]]]:
        """For each finished trick, the orders in which some completion has it played."""
        found = self._placings.orders(self._possible)
        return [
            [order for order in found if cards[0] in order]
            if trick in self.times.piles
            else [cards]
            for trick, cards in enumerate(self.times.tricks[:-1], 1)
        ]

    def courses(self) -> list[Course]:
        """How the mission may have gone. With many completions, some courses may be of none."""
        if not self.known.piles or self._placings.count > _FEW:
            return courses(self.times, self.orders())
        seats, found = self.known.seats, []
        for played in dict.fromkeys(self[index].played for index in range(self._placings.count)):
            starts = range(0, seats * len(self.times.tricks[1:]), seats)
            found += courses(self.times, [[played[at : at + seats]] for at in starts])
        return found

    def whereabouts(
        self, stage: Callable[[Route], Hashable]
    ) -> dict[Hashable, tuple[CardSet, CardSet]]:
        """For each value of `stage`, the cards that have it in every completion, and in some."""
        routes, found = self._routes, {}
        for key, group in routes.grouped(stage).items():
            maybe = routes.cards_of(self._possible & ALL_CARDS * group)
            found[key] = (
                maybe & ~routes.cards_of(self._possible & ALL_CARDS * (routes.every ^ group)),
                maybe,
            )
        return found

    @cached_property
    def _possible(self) -> Pairs:
        return self._placings.possible()

    def _taking(self, routes: RouteSet) -> CardSet:
        """The unplayed cards that take one of these routes in some completion."""
        unplayed = self.times.unplayed[-1] & ~card_set(self.times.tricks[-1])
        return self._routes.cards_of(self._possible & unplayed * routes)

    def _confined_to(self, routes: RouteSet) -> CardSet:
        return self._taking(routes) & ~self._taking(self._routes.every & ~routes)


def knowledge_of(deal: Deal) -> Knowledge:
    """Counted once for all the questions and screens on a deal. Raises `NothingFits`."""
    return _counted(deal, expect_any_deal(deal).order_assumed)


@lru_cache(maxsize=8)
def _counted(deal: Deal, _order_assumed: bool) -> Knowledge:
    return Knowledge(deal)


def before(deal: Deal, clash: Clash) -> Deal:
    """`deal` up to the card that is played or shown in the `clash`."""
    finished = clash.after // deal.seats
    listed_before = (
        int(clash.place[1]) if clash.foul == "communication" else len(deal.communications)
    )
    shown = [
        each
        for number, each in enumerate(deal.communications)
        if each.trick <= finished + (number < listed_before)
    ]
    return replace(
        deal,
        played=deal.played[: clash.after],
        piles=tuple(pile for pile in deal.piles if pile.trick <= finished),
        communications=tuple(shown),
        lacks=tuple(lack for lack in deal.lacks if (lack.after or 0) <= clash.after),
    )

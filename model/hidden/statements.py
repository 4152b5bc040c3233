"""All that a deal says about where its cards are, as limits on their routes."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from crew.model import terms
from crew.model.cards import (
    ALL_CARDS,
    BIT,
    ROCKETS,
    SUIT,
    UNKNOWN,
    Card,
    CardSet,
    card_set,
    cards_in,
)
from crew.model.deal import Deal
from crew.model.errors import Foul, Place
from crew.model.hidden.routes import Pairs, Routes, RouteSet, Spot
from crew.model.language.message import Message, say
from crew.model.position import winning_turn
from crew.model.record import Record
from crew.model.referee.communication import objection_to_showing
from crew.model.setup import Communication


class Case(NamedTuple):
    """One way in which a statement can be true."""

    bans: Pairs
    voids: Pairs = 0  # bans too: those that come from a failure to follow suit
    needs: tuple[Pairs, ...] = ()  # at least one pair of each
    order: tuple[Card, ...] = ()  # of a pile


class Statement(NamedTuple):
    """No completion is in two of its `cases`."""

    said: Message
    cases: Sequence[Case]
    place: Place
    foul: Foul = "set-up"  # what it is called if the statement is false
    after: int = 0  # the number of cards played before it
    fault: Message | None = None  # why it has no case, whatever the hands
    void: Message | None = None  # in place of `said`, where the failure to follow suit matters


class Timetable:
    """Who leads each trick, and which routes have a card in whose hand by then."""

    def __init__(self, deal: Deal, routes: Routes) -> None:
        self.deal, self.routes = deal, routes
        seats = deal.seats
        self.tricks = [deal.played[at : at + seats] for at in range(0, len(deal.played) + 1, seats)]
        self.piles = {pile.trick: pile.winner for pile in deal.piles}
        self.leaders, self.unplayed = [deal.commander], [deal.deck]  # before each trick
        for number, cards in enumerate(self.tricks[:-1], 1):
            winner = (self.leaders[-1] + winning_turn(cards)) % seats
            self.leaders.append(self.piles.get(number, winner))
            self.unplayed.append(self.unplayed[-1] & ~card_set(cards))
        self._first = routes.grouped(lambda route: route.first.seat)
        self._later = routes.grouped(lambda route: route.later.seat)
        self._drawn = routes.where(lambda route: route.drawn)
        self._face_up = [self._turned_up(trick) for trick in range(1, len(self.tricks) + 1)]

    def holding(self, seat: int, trick: int) -> RouteSet:
        """The routes on which `seat` holds a card during `trick`, if it is unplayed."""
        return (self._later if trick > 1 else self._first)[seat]

    def face_up(self, seat: int, trick: int) -> RouteSet:
        return self.holding(seat, trick) & self._face_up[trick - 1]

    def playable(self, seat: int, trick: int) -> RouteSet:
        return self.face_up(seat, trick) & ~(self._drawn if trick == 1 else 0)

    def _turned_up(self, trick: int) -> RouteSet:
        if not self.deal.covers:
            return self.routes.every
        covered = covered_columns(self.deal, self.unplayed[trick - 1])
        return self.routes.where(lambda r: (r.later if trick > 1 else r.first).under not in covered)


def covered_columns(deal: Record, unplayed: CardSet) -> set[Card]:
    """The columns whose upper card is `unplayed`, each by the card that was dealt there."""
    signal, jarvis = deal.signal, deal.jarvis
    swap = {}
    if signal and jarvis is not None:
        swap[signal.cards[jarvis]] = signal.cards[(jarvis - signal.step) % deal.seats]
    return {top for top in deal.covers if BIT[swap.get(top, top)] & unplayed}


def statements_of(times: Timetable) -> list[Statement]:
    """In the order in which they came about."""
    deal = times.deal
    found = [*_dealt(deal, times.routes), *_lacking(times, None), *_moved(deal, times.routes)]
    earlier: list[Communication] = []
    for trick, cards in enumerate(times.tricks, 1):
        for number, shown in enumerate(deal.communications):
            if shown.trick == trick:
                found.append(_shown(times, number, earlier))
                earlier.append(shown)
        if trick in times.piles:
            found.append(_pile(times, trick))
        else:
            found += [_played(times, trick, turn) for turn in range(len(cards))]
    return [*found, *_lacking(times, len(deal.played))]


def unstated_bans(deal: Deal, routes: Routes) -> Pairs:
    """What the rules forbid in any deal."""
    bans = ROCKETS * routes.where(lambda route: route.passed)
    if (jarvis := deal.jarvis) is not None:
        bans |= BIT["R4"] * routes.where(lambda route: route.dealt.seat == jarvis)
    return bans


def _only(card: Card, wanted: RouteSet, routes: Routes) -> Pairs:
    return BIT[card] * (routes.every & ~wanted)


def _dealt(deal: Deal, routes: Routes) -> Iterator[Statement]:
    refilled = deal.refilled
    tops = {under: top for top, under in deal.covers.items() if top != refilled}
    starts = routes.grouped(lambda route: route.dealt)
    for seat, held in enumerate(deal.held):
        player = deal.player(seat)
        for card in cards_in(held):
            if top := tops.get(card, ""):
                said = say("known.dealt-under", player=player, card=card, top=top)
            else:
                said = say("known.dealt", player=player, cards=(card,))
            cases = [Case(_only(card, starts[Spot(seat, top)], routes))]
            yield Statement(said, cases, ("hands", seat))


def _lacking(times: Timetable, by: int | None) -> Iterator[Statement]:
    """What the players lack as dealt, or else at some time `by` which so many cards have fallen.

    The second kind is told last, so a clash blames it rather than a card.
    """
    deal, routes = times.deal, times.routes
    for number, lack in enumerate(deal.lacks):
        seat, cards, after = lack.seat, card_set(lack.cards), lack.after
        if (after is None) != (by is None):
            continue
        player, kinds = deal.player(seat), terms.kinds(deal, cards)
        if after is None:
            said = say("known.dealt-none", player=player, kinds=kinds)
            hand = routes.grouped(lambda route: route.dealt.seat)[seat]
        else:
            said = say("known.held-none", player=player, kinds=kinds, after=after)
            hand = times.holding(seat, after // deal.seats + 1)
            cards &= ~card_set(deal.played[:after])
        yield Statement(said, [Case(cards * hand)], ("lacks", number))


def _moved(deal: Deal, routes: Routes) -> Iterator[Statement]:
    def alone(card: Card, wanted: RouteSet) -> list[Case]:
        return [Case(_only(card, wanted, routes) | (ALL_CARDS ^ BIT[card]) * wanted)]

    passes = routes.grouped(lambda route: route.dealt.seat if route.passed else None)
    for seat, card in enumerate(deal.signal.cards if deal.signal else ()):
        if card != UNKNOWN:
            said = say("known.passed", player=deal.player(seat), card=card)
            yield Statement(said, alone(card, passes[seat]), ("distress",))
    draws = routes.grouped(lambda route: route.first.seat if route.drawn else None)
    for seat, card in enumerate(deal.draws):
        if card != UNKNOWN:
            said = say("known.drawn", player=deal.player(seat), card=card)
            yield Statement(said, alone(card, draws[seat]), ("draws",))
    if top := deal.refilled:
        card, column = deal.covers[top], Spot(deal.holder(top), top)
        cases = alone(card, routes.where(lambda route: route.later == column))
        said = say("known.drawn-under", player=deal.player(column.seat), card=card, top=top)
        yield Statement(said, cases, ("covers",))


def _turn(times: Timetable, trick: int, seat: int, card: Card, led: Card) -> Case:
    bans = _only(card, times.playable(seat, trick), times.routes)
    if card[0] == led[0]:
        return Case(bans)
    return Case(bans, (SUIT[led[0]] & times.unplayed[trick - 1]) * times.face_up(seat, trick))


def _unplayable(times: Timetable, trick: int, turn: int) -> Message | None:
    """Why no hand can have that card of the trick."""
    cards = times.tricks[trick - 1]
    card = cards[turn]
    if trick > times.deal.tricks:
        return say("foul.after-last-trick", card=card)
    if not BIT[card] & times.deal.deck:
        return say("foul.not-dealt", card=card)
    if not BIT[card] & times.unplayed[trick - 1] or card in cards[:turn]:
        return say("foul.played", card=card)
    return None


def _played(times: Timetable, trick: int, turn: int) -> Statement:
    deal, cards = times.deal, times.tricks[trick - 1]
    seat, card = (times.leaders[trick - 1] + turn) % deal.seats, cards[turn]
    index, fault = (trick - 1) * deal.seats + turn, _unplayable(times, trick, turn)
    foul: Foul = "not-held"
    if not fault and trick == 1 and card in deal.draws[seat : seat + 1]:
        foul = "draw"
    if not fault and card in deal.covers.values() and seat == deal.jarvis:
        covered = covered_columns(deal, times.unplayed[trick - 1])
        if any(deal.covers[top] == card for top in covered):
            foul = "face-down"
    cases = [] if fault else [_turn(times, trick, seat, card, cards[0])]
    player, void = deal.player(seat), None
    if card[0] != cards[0][0]:
        suit = deal.edition.suit(cards[0][0])
        void = say("known.did-not-follow", player=player, card=card, trick=trick, suit=suit)
    said = say("known.played", player=player, card=card, trick=trick)
    return Statement(said, cases, ("played", index), foul, index, fault, void)


def _pile(times: Timetable, trick: int) -> Statement:
    seats, cards = times.deal.seats, times.tricks[trick - 1]
    leader, winner = times.leaders[trick - 1], times.piles[trick]
    fault = next(filter(None, (_unplayable(times, trick, turn) for turn in range(seats))), None)
    cases = []
    for order in () if fault else permutations(cards):
        if (leader + winning_turn(order)) % seats == winner:
            bans = voids = 0
            for turn, card in enumerate(order):
                case = _turn(times, trick, (leader + turn) % seats, card, order[0])
                bans, voids = bans | case.bans, voids | case.voids
            cases.append(Case(bans, voids, order=order))
    if not cases and not fault:
        fault = say("known.leader-wins", leader=times.deal.player(leader))
    index = (trick - 1) * seats
    said = say("known.pile", player=times.deal.player(winner), cards=cards, trick=trick)
    return Statement(said, cases, ("played", index), "not-held", index, fault)


def _shown(times: Timetable, number: int, earlier: Sequence[Communication]) -> Statement:
    deal, shown = times.deal, times.deal.communications[number]
    seat, card, trick = shown.seat, shown.card, shown.trick
    bit, unplayed = BIT[card], times.unplayed[trick - 1]
    fault = objection_to_showing(deal, None, deal.setup, shown, earlier)
    if not fault and not bit & unplayed:
        fault = say("foul.played" if bit & deal.deck else "foul.not-dealt", card=card)
    hand, suit = times.face_up(seat, trick), SUIT[card[0]] & unplayed
    lower, higher = (suit & bit - 1) * hand, (suit & -2 * bit) * hand
    # A card that lies on the table is safe from mission 12's draw.
    held = _only(card, times.playable(seat, trick), times.routes)
    cases = {
        "only": [Case(held | lower | higher)],
        "highest": [Case(held | higher, needs=(lower,))],
        "lowest": [Case(held | lower, needs=(higher,))],
        None: [Case(held | higher), Case(held | lower, needs=(higher,))],
    }[shown.mark]
    player, colour, mark = deal.player(seat), deal.edition.suit(card[0]), shown.mark or "none"
    return Statement(
        say("known.shown", player=player, card=card, trick=trick, mark=mark, suit=colour),
        [] if fault else cases,
        ("communications", number),
        "communication",
        (trick - 1) * deal.seats,
        fault,
    )

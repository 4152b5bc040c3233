"""Lists the ways in which a trick could go, in the groups in which a player thinks of them."""

from typing import NamedTuple, TypeAlias

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet
from crew.solver.analysis.argument.clauses.supposed import (
    CouldDiscard,
    CouldTrump,
    CouldWin,
    WouldBeat,
)
from crew.solver.analysis.argument.clauses.table import (
    Beaten,
    Gap,
    HasLead,
    HoldsNone,
    HoldsOnly,
    MustPlayNow,
    NoSecondCard,
    OnlySuits,
    OnTable,
    OwnCard,
    Said,
    TooLow,
    Unbeatable,
    without,
)
from crew.solver.analysis.argument.findings import anchor_of
from crew.solver.analysis.argument.view import SUITS, beating, highest, singles, suit_of
from crew.solver.analysis.argument.ways import Manner, Occasion

FEW = 4  # a set of up to so many cards is gone through card by card


class Approach(NamedTuple):
    """Such as all the ways that trump a card."""

    ways: list[Manner]
    question: Said | None = None  # "Does it work if Ada trumps?"


# What the cards show of the ways that there are not, and the routes of those that there are.
Routes: TypeAlias = tuple[list[Said], list[Approach]]


def routes(moment: Occasion) -> Routes:
    """That a route has no ways says nothing of a hand, so each remark is read from the cards."""
    card, ways = anchor_of(moment.test), ways_of(moment)
    kind = _on_table if moment.on_table else _by_card if card else _by_winner
    remarks, found = kind(moment, ways)
    return remarks, [route for route in found if route.ways]


def _leads(moment: Occasion) -> list[CardSet]:
    """The suits worth a thought. In the coming trick, those that the leader holds."""
    view = moment.known.view
    if moment.on_table:
        return [view.led]
    cards = view.hands[view.leader] if _is_coming(moment) else view.unplayed
    return [suit for suit in SUITS if suit & cards]


def _is_coming(moment: Occasion) -> bool:
    view = moment.known.view
    return moment.tricks == view.now and not anchor_of(moment.test) and view.all_settled


def ways_of(moment: Occasion) -> list[Manner]:
    view, test, card = moment.known.view, moment.test, anchor_of(moment.test)
    cards = view.held(test.winners) & test.winning & (test.only | moment.supposed)
    if moment.on_table:
        waiting = sum(view.hands[seat] for seat in view.seats if not view.played[seat])
        cards &= view.top | waiting & beating(view.top)
    else:
        cards &= ~view.table
    if card:
        cards &= ~view.held(1 << view.holder[card]) | (0 if test.beaten == card else card)
    leader = view.hands[view.leader] * (moment.tricks == view.now and not view.table)
    leader &= view.settled
    ways, few = [], 1 < test.beaten.bit_count() <= FEW
    for suit in _leads(moment):
        rivals = beating(card) | card if card & (suit | ROCKETS) else ALL_CARDS
        for winning in reversed(singles(cards & rivals & (suit | ROCKETS) * bool(suit & test.led))):
            if leader & winning & ~suit:
                continue  # its card is the one that is led
            losers = singles(test.beaten & view.unplayed & ~winning) if few else (0,)
            ways += [Manner(suit, winning, loser) for loser in losers]
    return ways


def _winning(ways: list[Manner]) -> Approach:
    return Approach(ways, CouldWin(sum({way.winning for way in ways})))


def _trumping(moment: Occasion, ways: list[Manner]) -> Approach:
    holder = moment.known.view.holder
    return Approach(ways, CouldTrump(sum({1 << holder[way.winning] for way in ways})))


def _no_suits(moment: Occasion, seats: int, suits: list[CardSet]) -> list[Said]:
    """Names the colours among `suits` that might win, and that none of `seats` holds."""
    hand, test = moment.known.view.hand(seats), moment.test
    useful = test.winning & test.only & ~ROCKETS
    gaps = tuple(Gap(suit) for suit in suits if suit & useful and not suit & hand)
    return [HoldsNone(seats, gaps)] if gaps else []


def _by_card(moment: Occasion, ways: list[Manner]) -> Routes:
    """A card wins its trick, or falls to a higher one, to a rocket, or as a discard."""
    view, test, card = moment.known.view, moment.test, anchor_of(moment.test)
    suit, giver = suit_of(card), 1 << view.holder[card]
    takers = test.winners & view.everybody & ~giver
    if test.winning == card:
        return [], [Approach(ways)]
    if not takers:
        wins = test.winning & card and test.beaten != card
        return [OwnCard(giver, card) if wins else NoSecondCard(giver, card)], [Approach(ways)]
    own, others = [w for w in ways if w.winning == card], [w for w in ways if w.winning != card]
    if suit == ROCKETS:
        best = highest(view.hand(takers) & ROCKETS)
        if card == highest(view.unplayed & ROCKETS) and takers.bit_count() > 1:
            return [Unbeatable(giver, card)], [Approach(own)]
        # Said of their best rocket, it serves for every card above that.
        return without(view, takers, suit, min(card, best)), [_winning(own), _winning(others)]
    remarks = without(view, takers, suit, card) if test.winning & suit & ~card else []
    remarks += without(view, takers, ROCKETS) if test.winning & ROCKETS else []
    discards = [way for way in others if way.suit != suit]
    unused = [s for s in _leads(moment) if s != suit and all(way.suit != s for way in discards)]
    return remarks + _no_suits(moment, takers, unused), [
        _winning([way for way in ways if way.suit == suit and way.winning & suit]),
        _trumping(moment, [way for way in ways if way.suit == suit and way.winning & ROCKETS]),
        Approach(discards, CouldDiscard(takers, card)),
    ]


def _by_winner(moment: Occasion, ways: list[Manner]) -> Routes:
    view, test = moment.known.view, moment.test
    winners, suits = test.winners & view.everybody, _leads(moment)
    remarks: list[Said] = []
    if _is_coming(moment) and view.unplayed & ~sum(suits):
        remarks += [HasLead(1 << view.leader), OnlySuits(1 << view.leader, sum(suits))]
    told = remarks and winners == 1 << view.leader
    if test.winning.bit_count() <= FEW:
        remarks.append(HoldsOnly(winners, test.winning, view.hand(winners) & test.winning))
    elif winners != view.everybody and not told:
        remarks += _no_suits(moment, winners, suits)
        remarks += without(view, winners, ROCKETS) if test.winning & test.only & ROCKETS else []
    return remarks, [
        Approach([way for way in ways if way.suit & way.winning]),
        _trumping(moment, [way for way in ways if not way.suit & way.winning]),
    ]


def _on_table(moment: Occasion, ways: list[Manner]) -> Routes:
    view, test, card = moment.known.view, moment.test, anchor_of(moment.test)
    winners, top = test.winners & view.everybody, view.top
    giver = 1 << view.holder[card] if card else 0
    remarks: list[Said] = []
    if card & view.table:
        remarks.append(OnTable(card))
    elif card and card == view.legal(view.holder[card]):
        remarks.append(MustPlayNow(giver, card))
    if winners == view.everybody and test.winning == ALL_CARDS:
        return remarks, [Approach(ways)]
    played = view.held(winners) & view.table
    if (lost := played & ~top) and winners != view.everybody:
        remarks.append(Beaten(sum(1 << view.holder[each] for each in singles(lost)), lost, top))
        remarks = remarks[bool(card & lost) :]
    best = card if card & beating(top) else top  # of the cards that are sure to be in the trick
    if best != top and played & top:
        remarks.append(WouldBeat(card, top))
    if best == top and card & view.hand(winners):
        remarks.append(TooLow(card, top))
    waiting = sum(1 << seat for seat in view.seats if not view.played[seat]) & winners & ~giver
    if best & view.led & ~ROCKETS and test.winning & view.led & ~best:
        remarks += without(view, waiting, view.led, best)
    if test.winning & ROCKETS & ~best:
        remarks += without(view, waiting, ROCKETS, best & ROCKETS)
    trumps = [way for way in ways if not way.winning & (view.led | best)]
    return remarks, [
        _winning([way for way in ways if way not in trumps]),
        _trumping(moment, trumps),
    ]

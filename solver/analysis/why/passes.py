"""Which pass of a winning distress signal matters?"""

from dataclasses import replace
from typing import NamedTuple

from crew.model.cards import ROCKETS, Card, card_set, cards_in
from crew.model.deal import Deal
from crew.model.dealing import Dice
from crew.model.game import Game
from crew.model.setup import Signal
from crew.solver.analysis.why.cores import GLANCE
from crew.solver.clock import Clock
from crew.solver.solver import Decision, Solver

SIGNALS = 3  # that are looked through


class KeyPass(NamedTuple):
    """All that `seat` could pass, with the other passes as they are."""

    seat: int
    winning: list[Card]
    losing: list[Card]


def key_pass(deal: Deal, win: Game, clock: Clock) -> tuple[Game, KeyPass | None]:
    """A win with a signal, and the pass in it that leaves the least choice, if one is found."""
    dice = Dice("passes", *deal.held)
    for _ in range(SIGNALS):
        if key := _tightest(deal, win, clock):
            return win, key
        # Two passes may each be enough, which shows only once the other is changed.
        for seat in range(deal.seats):
            win = _passing(deal, win, seat, dice.pick(_passable(deal, seat)), clock).win or win
    return win, None


def _passable(deal: Deal, seat: int) -> list[Card]:
    return list(cards_in(deal.held[seat] & ~ROCKETS & ~card_set(deal.covers.values())))


def _passing(deal: Deal, win: Game, seat: int, card: Card, clock: Clock) -> Decision:
    assert win.setup.distress
    direction, cards = win.setup.distress.direction, win.setup.distress.cards
    signal = Signal(direction, (*cards[:seat], card, *cards[seat + 1 :]))
    return Solver(replace(deal, distress=signal), clock).decide(effort=GLANCE)


def _tightest(deal: Deal, win: Game, clock: Clock) -> KeyPass | None:
    best: KeyPass | None = None
    for seat in range(deal.seats):
        key = KeyPass(seat, [], [])
        for card in _passable(deal, seat):
            verdict = _passing(deal, win, seat, card, clock).verdict
            (key.winning if verdict == "winnable" else key.losing).append(card)
            if verdict == "unknown" or (best and len(key.winning) >= len(best.winning)):
                break
        else:
            best = key if key.losing else best
    return best

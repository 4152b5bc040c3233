"""Which pass of a winning distress signal matters?"""

from dataclasses import replace
from typing import NamedTuple

from crew.model.cards import BIT, Card, cards_in
from crew.model.dealing import Dice
from crew.model.game import Game
from crew.model.setup import Signal
from crew.solver.analysis.why.cores import GLANCE
from crew.solver.problem import Outcome, stated_question, with_signal
from crew.solver.solver import Solver

SIGNALS = 3  # that are looked through


class KeyPass(NamedTuple):
    """All that `seat` could pass, with the other passes as they are."""

    seat: int
    winning: list[Card]
    losing: list[Card]


def key_pass(solver: Solver, win: Game) -> tuple[Game, KeyPass | None]:
    """A win with a signal, and the pass in it that leaves the least choice, if one is found."""
    signal, dice = win.setup.distress, Dice("passes", *solver.deal.held)
    if not signal or solver.deal.collector_open:  # the goals would differ from pass to pass
        return win, None
    passable = with_signal(solver.problem, stated_question(solver.deal)).passable
    choices = [list(cards_in(cards)) for cards in passable]
    for _ in range(SIGNALS):
        if key := _tightest(solver, signal, choices):
            changed = signal != win.setup.distress and _tried(solver, signal)
            return (solver.referee(changed, None) if changed else win), key
        # Two passes may each be enough, which shows only once the other is changed.
        for seat, cards in enumerate(choices):
            other = _passing(signal, seat, dice.pick(cards))
            signal = other if _tried(solver, other) else signal
    return win, None


def _passing(signal: Signal, seat: int, card: Card) -> Signal:
    return replace(signal, cards=(*signal.cards[:seat], card, *signal.cards[seat + 1 :]))


def _tried(solver: Solver, signal: Signal) -> Outcome:
    passed = tuple(BIT[card] for card in signal.cards)
    question = stated_question(solver.deal)._replace(steps=(signal.step,), passable=passed)
    return solver.claim(question, GLANCE)


def _tightest(solver: Solver, signal: Signal, choices: list[list[Card]]) -> KeyPass | None:
    best: KeyPass | None = None
    for seat, cards in enumerate(choices):
        key = KeyPass(seat, [], [])
        for card in cards:
            outcome = _tried(solver, _passing(signal, seat, card))
            (key.winning if outcome else key.losing).append(card)
            if outcome is None or (best and len(key.winning) >= len(best.winning)):
                break
        else:
            best = key if key.losing else best
    return best

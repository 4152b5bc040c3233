"""What an engine is given, and what it gives back."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from crew.model.cards import ALL_CARDS, BIT, INDEX, ROCKETS, CardSet, card_set
from crew.model.deal import Deal
from crew.model.missions.objectives import Demand, Goal
from crew.model.missions.plan import Option, make_plan
from crew.model.setup import Signal


class Wide(NamedTuple):
    """A deal in numbers; a card is its index in the deck. The kernel reads this by position."""

    held: tuple[CardSet, ...]
    leader: int
    tricks: int
    covers: tuple[tuple[int, int], ...]  # JARVIS's columns: face-up card, card under it
    played: tuple[int, ...]
    steps: tuple[int, ...]  # the ways a distress signal may go, 1 for left; empty: no signal
    passable: tuple[CardSet, ...]  # by seat, the cards that it may pass
    drawable: tuple[CardSet, ...]  # by seat, the cards that it may lose to the draw, if it has them
    duties: tuple[Goal, ...]
    goals: tuple[Goal, ...]
    options: tuple[Option, ...]


class Win(NamedTuple):
    """An engine's claim, which the referee has yet to see."""

    option: int
    owners: list[int]  # by duty
    step: int
    passed: list[int]
    drawn: list[int]
    cards: list[int]


# A win, False for a proof that there is none, or None when a limit came first.
Outcome: TypeAlias = Win | Literal[False] | None


def make_problem(deal: Deal, waived: Collection[Demand] = ()) -> Wide:
    """The deal as stated. A signal that is merely allowed is not given; see `with_signal`."""
    plan = make_plan(deal, waived)
    steps: tuple[int, ...] = ()
    passable: tuple[CardSet, ...] = ()
    if isinstance(deal.distress, Signal):
        steps, passable = (deal.distress.step,), tuple(BIT[c] for c in deal.distress.cards)
    return Wide(
        deal.held,
        deal.commander,
        deal.tricks,
        tuple([(INDEX[top], INDEX[under]) for top, under in deal.covers.items()]),
        tuple([INDEX[card] for card in deal.played]),
        steps,
        passable,
        _drawable(deal) if deal.brief.special == "random-pass" else (),
        plan.duties,
        plan.goals,
        plan.options,
    )


def wide_signal(problem: Wide) -> Wide:
    """The same problem, in which the crew must give a distress signal of its choice."""
    face_down = sum(1 << under for _, under in problem.covers)
    passable = tuple(hand & ~ROCKETS & ~face_down for hand in problem.held)
    return problem._replace(steps=(1, -1), passable=passable)


def _drawable(deal: Deal) -> tuple[CardSet, ...]:
    if deal.draws:
        return tuple(BIT[card] for card in deal.draws)
    shown = card_set(c.card for c in deal.communications if c.trick == 1)
    return tuple(
        card_set(deal.covers.values()) if seat == deal.jarvis else ALL_CARDS & ~shown
        for seat in range(deal.seats)
    )


class Problem(NamedTuple):
    """What every question about a deal shares. A card is its index in the deck."""

    held: tuple[CardSet, ...]
    leader: int
    tricks: int
    covers: tuple[tuple[int, int], ...]
    duties: tuple[Goal, ...]
    goals: tuple[Goal, ...]
    options: tuple[Option, ...]


class Question(NamedTuple):
    played: tuple[int, ...] = ()
    steps: tuple[int, ...] = ()
    passable: tuple[CardSet, ...] = ()
    drawable: tuple[CardSet, ...] = ()
    owners: tuple[int, ...] = ()


def compile_deal(deal: Deal, waived: Collection[Demand] = ()) -> Problem:
    wide = make_problem(deal, waived)
    return Problem(*wide[:4], *wide[8:])


def stated_question(deal: Deal) -> Question:
    return Question(*make_problem(deal)[4:8])


def with_signal(problem: Problem, question: Question) -> Question:
    face_down = sum(1 << under for _, under in problem.covers)
    passable = tuple(hand & ~ROCKETS & ~face_down for hand in problem.held)
    return question._replace(steps=(1, -1), passable=passable)

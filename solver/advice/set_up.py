"""The choices of the set-up that are the whole crew's or the commander's, from one seat."""

from dataclasses import replace
from functools import partial
from typing import get_args

from crew.model.cards import BIT, DECK
from crew.model.missions.tokens import Tokens, token_layouts
from crew.model.picks import candidates, stated_owners, taking
from crew.model.setup import Direction, Signal
from crew.solver.advice.adviser import Adviser, Weighed
from crew.solver.advice.answers import Handing, Passing
from crew.solver.advice.playouts import Moment
from crew.solver.advice.talk import talk_of
from crew.solver.advice.trial import Sequel, Tasks
from crew.solver.problem import Question

# The habits make no changes. These stand in for their leanings, beside 1 for no change, since the
# best of many alternatives looks better than it is.
CHANGE, SIGNAL = (0.05, 0.05), 0.3
PART = 1 / 3  # of the time that is left


def _owning(now: Moment, owners: tuple[int, ...]) -> Moment:
    return now._replace(question=Question(owners=owners))


def token_changes(adviser: Adviser) -> list[Weighed[Tokens | None]]:
    def laid(tokens: Tokens, tasks: Tasks) -> Tasks:
        return tuple([replace(t, token=token) for t, token in zip(tasks, tokens, strict=True)])

    deal, now = adviser.view, adviser.now
    _, *changes = token_layouts(tuple([t.token for t in deal.tasks]), deal.special.token_change)
    steps: dict[Tokens | None, Sequel] = {None: Sequel(now)}
    steps |= {tokens: Sequel(now, partial(laid, tokens), CHANGE) for tokens in changes}
    return adviser.weigh(now, steps, PART)


def players(adviser: Adviser) -> list[Weighed[int]]:
    """For the commander, who names the chosen player or the next task's owner."""
    deal, now = adviser.view, adviser.now

    def naming(seat: int) -> Moment:
        if deal.special.silent:
            talkers = talk_of(replace(deal, roles=(seat,)), adviser.seat).seats
            return now._replace(talk=now.talk._replace(seats=talkers))
        return _owning(now, taking(now.question.owners, stated_owners(deal).index(None), seat))

    return adviser.weigh(now, {seat: Sequel(naming(seat)) for seat in candidates(deal)}, PART)


def answers(adviser: Adviser) -> list[Weighed[bool]]:
    """To "can you?". After a no, it goes to another who would take it."""
    deal, seat, now = adviser.view, adviser.seat, adviser.now
    owners, duty, able = now.question.owners, stated_owners(deal).index(None), candidates(deal)
    now, steps = now._replace(picker=(seat + 1) % deal.seats), {}
    if seat in able:
        steps[True] = Sequel(_owning(now, taking(owners, duty, seat)))
    if others := sum([1 << other for other in able if other != seat]):
        steps[False] = Sequel(_owning(now, (*owners[:duty], others, *owners[duty + 1 :])))
    return adviser.weigh(now, steps, PART)


def handovers(adviser: Adviser) -> list[Weighed[Handing | None]]:
    deal, now = adviser.view, adviser.now
    owners = now.question.owners
    steps: dict[Handing | None, Sequel] = {None: Sequel(now)}
    for number, task in enumerate(deal.tasks):
        for seat in (seat for seat in range(deal.seats) if seat != task.owner):
            moment = _owning(now, (*owners[:number], 1 << seat, *owners[number + 1 :]))
            steps[Handing(task=number, to=seat)] = Sequel(moment, leanings=CHANGE)
    return adviser.weigh(now, steps, PART)


def signals(adviser: Adviser, direction: Direction | None = None) -> list[Weighed[Passing | None]]:
    """With a `direction`, the signal is given, and only the card is open."""
    seat, now = adviser.seat, adviser.now
    steps: dict[Passing | None, Sequel] = {} if direction else {None: Sequel(now)}
    for way in [direction] if direction else get_args(Direction):
        none = (0,) * adviser.view.seats
        question = now.question._replace(steps=(Signal(way, ()).step,), passable=none)
        habits = adviser.leanings(now._replace(question=question, picker=seat))
        top = [max(each) / SIGNAL for each in zip(*habits.values(), strict=True)]
        for card, (expert, helper) in habits.items():
            passable = (*none[:seat], BIT[DECK[card]], *none[seat + 1 :])
            moment = now._replace(question=question._replace(passable=passable))
            leanings = expert / top[0], helper / top[1]
            steps[Passing(direction=way, card=DECK[card])] = Sequel(moment, leanings=leanings)
    return adviser.weigh(now, steps, PART)

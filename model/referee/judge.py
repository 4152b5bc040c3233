"""Where the mission stands after each trick."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from crew.model.cards import ALL_CARDS, Card, CardSet
from crew.model.errors import Failure
from crew.model.missions.objectives import (
    Between,
    Captured,
    Goal,
    Objective,
    Order,
    Place,
    Tricks,
    Ways,
)
from crew.model.position import Taken
from crew.model.referee.scoresheet import Scoresheet, forbids_lead

# A goal, what each of its surviving ways still waits for, and the cards that can settle it.
OpenGoal: TypeAlias = tuple[Goal, Ways, CardSet]


class Loss(NamedTuple):
    """`goal` can no longer be met, since its last way failed on `broken`."""

    goal: Goal
    broken: Objective
    sheet: Scoresheet
    lead: tuple[int, Card] | None = None  # a forbidden lead after that sheet, and who made it

    def code(self) -> Failure:
        kind, broken, sheet = self.goal.demand.kind, self.broken, self.sheet
        if kind == "token" or self.out_of_order():
            return "out-of-order"
        if kind != "task":
            return "special-rule" if kind == "special" else "house-rule"
        if isinstance(broken, Between) and isinstance(broken.what, Captured):
            seat, cards = broken.what
            if len(self.goal.ways) == 1 and broken.low == cards.bit_count() and sheet.number:
                astray = cards & ~sheet.unplayed & ~sheet.captured[seat]
                return "wrong-winner" if astray else "left-over"
        return "task-failed"

    def out_of_order(self) -> CardSet:
        """The cards of the latest trick that fell before their time."""
        broken, sheet = self.broken, self.sheet
        if isinstance(broken, Order):
            return broken.then & sheet.latest
        if isinstance(broken, Place):
            return broken.card & sheet.latest or broken.among & sheet.latest
        timed = self.goal.demand.kind in ("token", "special") and isinstance(broken, Between)
        if timed and isinstance(what := broken[0], Tricks) and what.contains:
            return what.contains[0] & sheet.latest
        return 0


@dataclass(slots=True)
class Standing:
    """The mission after the tricks of `sheet`. `met` and `losses` came with the latest."""

    status: Literal["open", "won", "lost"]
    sheet: Scoresheet
    open: list[OpenGoal]
    met: list[Goal]
    losses: list[Loss]


# Before the first trick and after each one, up to that which decides the mission.
Course: TypeAlias = list[Standing]


def opening(goals: Iterable[Goal], sheet: Scoresheet) -> Standing:
    return judge([(g, [way.objectives for way in g.ways], ALL_CARDS) for g in goals], sheet)


def judge(goals: list[OpenGoal], sheet: Scoresheet) -> Standing:
    """Looks again at the `goals` that the latest trick can affect."""
    cards = sheet.latest if sheet.number and sheet.left else ALL_CARDS
    still_open, met, losses = [], [], []
    for entry in goals:
        if not entry[2] & cards:
            still_open.append(entry)
            continue
        goal, surviving = entry[0], []
        for objectives in entry[1]:
            waiting = []
            for objective in objectives:
                standing = sheet.standing(objective)
                if standing is False:
                    break
                if standing is None:
                    waiting.append(objective)
            else:
                surviving.append(tuple(waiting))
        if not surviving:
            losses.append(Loss(goal, objective, sheet))
        elif not all(surviving):
            met.append(goal)
        elif sheet.number and surviving == entry[1]:
            still_open.append(entry)
        else:
            still_open.append((goal, surviving, _watched(surviving)))
    return Standing(
        "lost" if losses else "open" if still_open else "won", sheet, still_open, met, losses
    )


def winning_trick(goals: Sequence[Goal], start: Scoresheet, tricks: Sequence[Taken]) -> int | None:
    """The number of the trick that won the mission, if one has. It spares a win its `Course`."""
    number = len(tricks)
    before = start.after(*tricks[:-1])
    if not _all_met(goals, before.after(*tricks[-1:])):
        return None
    while number and _all_met(goals, before):
        number -= 1
        before = start.after(*tricks[: number - 1])
    return number


def _all_met(goals: Sequence[Goal], sheet: Scoresheet) -> bool:
    standing = sheet.standing
    for ways, _ in goals:
        for _, objectives in ways:
            for objective in objectives:
                if not standing(objective):
                    break
            else:
                break
        else:
            return False
    return True


def judge_lead(standing: Standing, leader: int, card: Card) -> list[Loss]:
    """A forbidden lead loses at once, without waiting for the end of the trick."""
    return [
        Loss(goal, ways[-1][0], standing.sheet, (leader, card))
        for goal, ways, watched in standing.open
        if watched == ALL_CARDS
        and all(any(forbids_lead(each, leader, card) for each in way) for way in ways)
    ]


def _watched(ways: Ways) -> CardSet:
    """Before the last trick, only one with some of these cards can settle the goal."""
    cards = 0
    for way in ways:
        for objective in way:
            if isinstance(objective, Between) and isinstance(objective.what, Captured):
                cards |= objective.what.cards
            elif isinstance(objective, Order):
                cards |= objective.first | objective.then
            else:
                return ALL_CARDS
    return cards

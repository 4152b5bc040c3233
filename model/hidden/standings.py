"""Where the mission stands by the cards played alone, with no look at any hand."""

from collections.abc import Iterator, Sequence

from crew.model.cards import Card, card_set
from crew.model.goals import goals_of
from crew.model.hidden.statements import Timetable
from crew.model.missions.objectives import Between, Compare
from crew.model.referee.judge import Course, judge, opening
from crew.model.referee.scoresheet import Scoresheet


def courses(times: Timetable, orders: Sequence[Sequence[tuple[Card, ...]]]) -> list[Course]:
    """A course for each way in which the `orders` of the finished tricks affect the mission.

    Each trick's orders are combined with all of the others', so there may be a course that no
    completion takes. What holds in all courses is sure.
    """
    deal = times.deal
    start = opening(goals_of(deal, deal.setup), Scoresheet(deal.table, None))
    ended, going = ([], [[start]]) if start.status == "open" else ([[start]], [])
    for number, choices in enumerate(orders):
        leader, winner = times.leaders[number : number + 2]
        distinct: dict[object, Course] = {}
        for course in going:
            for order in choices:
                sheet = course[-1].sheet.after((leader, order, winner, card_set(order)))
                longer = [*course, judge(course[-1].open, sheet)]
                if longer[-1].status == "open":
                    distinct.setdefault(tuple(_bearing(longer)), longer)
                else:
                    ended.append(longer)
        going = list(distinct.values())
    return ended + going


def _bearing(course: Course) -> Iterator[object]:
    """All that a ruling says of an open course, and all that later tricks are judged by."""
    yield from (tuple(goal.demand for goal in standing.met) for standing in course)
    sheet = course[-1].sheet
    for goal, ways, _ in course[-1].open:
        yield goal.demand, tuple(ways)
        for objective in (each for way in ways for each in way):
            if isinstance(objective, Between):
                yield sheet.tally(objective.what)
            elif isinstance(objective, Compare):
                yield sheet.tally(objective.more), sheet.tally(objective.less)

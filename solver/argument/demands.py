"""The demands of a deal as facts, with the cases of those that can be met in several ways."""

from collections.abc import Collection, Sequence

from crew.model.goals import demands_of, house_cases
from crew.model.language.message import say
from crew.model.missions.objectives import (
    NO_LIMIT,
    NOBODY,
    Between,
    Captured,
    Demand,
    Goal,
    Tricks,
    Way,
)
from crew.model.wording import demand_words, house_rule_words, kind_words
from crew.solver.argument.facts import Fact
from crew.solver.argument.findings import Findings, limits
from crew.solver.argument.view import View
from crew.solver.problem import Problem, firm_goals


def learn_demands(
    known: Findings, problem: Problem, waived: Collection[Demand]
) -> dict[Fact, list[Fact]]:
    view = known.view
    cases: dict[Fact, list[Fact]] = {}
    kept = [demand for demand in demands_of(view.deal) if demand not in waived]
    for number, goal in enumerate(firm_goals(problem)):
        if not all(way.objectives for way in goal.ways):
            continue  # it asks nothing
        words = demand_words(view.deal, goal.demand, among=kept)
        if goal.demand.kind == "task" and (name := view.deal.tasks[goal.demand.number].id):
            words = words.removesuffix(f" ({name})")
        owners = list(dict.fromkeys(way.seat for way in goal.ways))
        if goal.demand.kind == "special" and len(owners) > 1 and view.deal.commander not in owners:
            words = str(view.deal.special.said(say("chosen.not-commander"))).removesuffix(".")
        fact = Fact([way.objectives for way in goal.ways], words=words, origin="demanded")
        known.learn(fact)
        for seat in owners:
            ways, own = [way for way in goal.ways if way.seat == seat], fact
            if len(owners) > 1:
                words = _owner_words(view, goal, number, seat)
                own = Fact([way.objectives for way in ways], words=words, origin="supposed")
                cases.setdefault(fact, []).append(own)
            if len(ways) > 1:
                cases[own] = [
                    Fact([way.objectives], words=case, origin="supposed")
                    for way, case in zip(ways, _case_words(view, goal, ways), strict=True)
                ]
        if len(owners) == 1 < len(goal.ways) and owners != [NOBODY]:
            _learn_total(known, goal, fact)
    return cases


def _owner_words(view: View, goal: Goal, number: int, seat: int) -> str:
    if goal.demand.kind == "task":
        return f"{view.name(seat)} is given {view.deal.tasks[goal.demand.number].name}"
    if view.deal.special.roles == 1:
        return f"{view.name(seat)} is chosen"
    return f"{view.name(seat)} is chosen for the {'last trick' if number else 'first four'}"


def _case_words(view: View, goal: Goal, ways: Sequence[Way]) -> list[str]:
    if goal.demand.kind != "objective":
        return [_way_words(view, way) for way in ways]
    cases = house_cases(view.deal.objectives[goal.demand.number], view.deal.seats)
    return [house_rule_words(view.deal, case) for case in cases]


def _way_words(view: View, way: Way) -> str:
    """The ways of one owner differ in their first objective: which tricks, or which cards."""
    first = way.objectives[0]
    assert isinstance(first, Between)
    if isinstance(first.what, Captured):
        kind = kind_words(view.deal, first.what.cards, 2)
        return f"{view.name(first.what.seat)} goes for the {kind}"
    tricks = view.trick_words(first.what.among, "and", past=True)
    return f"{view.names(first.what.winners)} is to win {tricks}"


def _learn_total(known: Findings, goal: Goal, fact: Fact) -> None:
    """How many tricks the owner wins whichever way it goes, as for "three tricks in a row"."""
    view, own = known.view, Tricks(1 << goal.ways[0].seat)
    lows, highs, every = [], [], (1 << view.deal.tricks) - 1
    for way in goal.ways:
        counts = [
            (each.what.among & every, each.low, each.high)
            for each in way.objectives
            if isinstance(each, Between) and isinstance(each.what, Tricks)
            if each.what.winners == own.winners and limits(each.what) <= {"winners", "among"}
        ]
        lows.append(max((low for _, low, _ in counts), default=0))
        highs.append(
            min(((every - among).bit_count() + high for among, _, high in counts), default=NO_LIMIT)
        )
    total = Between(own, min(lows), min(NO_LIMIT, max(highs)))
    known.learn(Fact([(total,)], (fact,), words=fact.words))

"""Has an engine prove each step of an argument. It knows nothing of how the steps were found."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import TypeAlias

from crew.model.deal import Deal
from crew.model.missions.objectives import (
    NO_LIMIT,
    NOBODY,
    SPECIAL,
    Between,
    Compare,
    Goal,
    Objective,
    Way,
    Ways,
)
from crew.solver.analysis.argument.facts import Fact, Why
from crew.solver.analysis.argument.sharing import allowed_owners, joint_ways, narrowed
from crew.solver.clock import Clock
from crew.solver.engines.choice import Effort, Engines
from crew.solver.problem import Option, Problem, firm_goals, idle, stated_question, with_signal

EFFORT = Effort(5_000_000)
SEARCHED = Effort(2_000_000)  # for a step that the search itself has found
MOST_WAYS = 64  # of one goal, for the kernel

_Denial: TypeAlias = tuple[
    tuple[tuple[Objective, ...], ...], ...
]  # the ways of goals that no game meets together


class FalseStep(Exception):
    """A step does not follow from its premises."""


def prove(deal: Deal, problem: Problem, end: Fact, clock: Clock) -> bool:
    """Whether `end` shows that no game meets the goals of `problem`; False if a limit came first.

    Raises `FalseStep`.
    """
    if end.says or _suppositions(end, narrowed(problem)):
        raise FalseStep("the argument does not end in a contradiction of its own")
    checks = dict(check for fact in _chain(end, {}) for check in _checks(fact))
    goals = tuple(dict.fromkeys(goal_of(ways) for denial in checks for ways in denial))
    bare = problem._replace(duties=(), goals=goals, options=(Option((), (), (), (), None),))
    questions = [stated_question(deal)]
    if deal.distress is True:
        questions.append(with_signal(bare, questions[0]))
    engines, shared = Engines(bare, "auto"), narrowed(problem)
    for denial, fact in checks.items():
        asked, effort = bare._replace(goals=tuple(map(goal_of, denial))), EFFORT
        if fact.origin == "searched":
            asked, effort = asking(shared, denial), SEARCHED
        for question in questions:
            outcome = engines.attempt(asked, question, clock, effort).outcome
            if outcome:
                raise FalseStep(fact.claim, fact.reasons, fact.says)
            if outcome is None:
                return False
    return True


def asking(problem: Problem, demands: Iterable[Sequence[tuple[Objective, ...]]]) -> Problem:
    """Nothing but the `demands`. Those that are duties of `problem` keep to its allocation."""
    goals = dict.fromkeys(tuple(ways) for ways in demands)
    duties = []
    for duty in problem.duties:
        says = tuple(way.objectives for way in duty.ways)
        duties.append(duty if says in goals else idle(duty))
        goals.pop(says, None)
    options = tuple(dict.fromkeys(option._replace(goals=()) for option in problem.options))
    return problem._replace(duties=tuple(duties), goals=tuple(map(goal_of, goals)), options=options)


def _chain(fact: Fact, seen: dict[Fact, None]) -> dict[Fact, None]:
    if fact not in seen:
        for earlier in (*fact.premises, *(end for _, end in fact.cases)):
            _chain(earlier, seen)
        seen[fact] = None
    return seen


def _suppositions(fact: Fact, problem: Problem) -> set[Fact]:
    """Those that `fact` still rests on. Checks on the way what needs no engine."""
    if fact.origin == "supposed":
        return {fact}
    if fact.origin == "demanded":
        asked = [[way.objectives for way in goal.ways] for goal in firm_goals(problem)]
        if fact.says not in asked:
            raise FalseStep(f"the deal does not ask for {fact.says}")
    if fact.origin == "shared":
        _check_sharing(fact, problem)
    found = {each for premise in fact.premises for each in _suppositions(premise, problem)}
    if fact.cases and [way for case, _ in fact.cases for way in case.says] != fact.premises[0].says:
        raise FalseStep("a case is missing")
    for case, end in fact.cases:
        if end.says:
            raise FalseStep("a case does not end in a contradiction")
        found |= _suppositions(end, problem) - {case}
    return found


def _check_sharing(fact: Fact, problem: Problem) -> None:
    asked = [([way.objectives for way in duty.ways], duty) for duty in problem.duties]
    duties = [next((d for says, d in asked if says == p.says), None) for p in fact.premises]
    known = [duty for duty in dict.fromkeys(duties) if duty]
    ways = (way for owners in allowed_owners(problem, known) for way in joint_ways(known, owners))
    if len(known) < len(duties) or not set(ways) <= set(fact.says):
        raise FalseStep("the allocation allows other owners")


def _checks(fact: Fact) -> Iterator[tuple[_Denial, Fact]]:
    if fact.origin in ("derived", "searched") and not fact.cases:
        for lemma in fact.lemmas:
            yield from ((each, fact) for each in _denials(lemma.premises, [(lemma.says,)]))
        yield from ((each, fact) for each in _denials(fact.premises, fact.says))


def _denials(premises: Why, says: Ways) -> Iterator[_Denial]:
    """The premises hold, and every way of the conclusion fails in some objective."""
    failures: list[Ways] = [
        [(other,) for each in way for other in _opposites(each)] for way in says
    ]
    goals = (*(fact.says for fact in premises), *failures)
    return product(*map(_in_lots, goals))


def _in_lots(ways: Ways) -> list[tuple[tuple[Objective, ...], ...]]:
    return [tuple(ways[at : at + MOST_WAYS]) for at in range(0, len(ways) or 1, MOST_WAYS)]


def goal_of(ways: Iterable[tuple[Objective, ...]]) -> Goal:
    return Goal(tuple(Way(NOBODY, way) for way in ways), SPECIAL)


def _opposites(objective: Objective) -> list[Objective]:
    if isinstance(objective, Between):
        what, low, high, _ = objective
        fewer, more = Between(what, 0, low - 1), Between(what, high + 1)
        return [*[fewer] * (low > 0), *[more] * (high < NO_LIMIT)]
    if isinstance(objective, Compare) and not objective.always:
        return [Compare(objective.less, objective.more, 1 - objective.margin)]
    raise FalseStep(f"a step cannot conclude {objective}")

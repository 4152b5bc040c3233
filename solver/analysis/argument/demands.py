"""The demands of a deal as facts, with the cases of those that can be met in several ways."""

from collections.abc import Collection, Mapping, Sequence

from crew.model.cards import BIT
from crew.model.goals import demands_of, house_cases
from crew.model.missions.catalogue import Owners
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
from crew.model.missions.task_cards import bars_captain
from crew.model.setup import OMEGA, Player
from crew.solver.analysis.argument.clauses.claims import (
    Claim,
    GoesFor,
    RuleIsAbout,
    Takes,
    WinsTricks,
)
from crew.solver.analysis.argument.clauses.owners import SharedOut
from crew.solver.analysis.argument.clauses.rules import (
    Demanded,
    IsCaptain,
    OmegaLast,
    OnlyTakers,
    anybody_but_the_commander,
)
from crew.solver.analysis.argument.clauses.table import Said
from crew.solver.analysis.argument.facts import Fact, Why, supposed
from crew.solver.analysis.argument.findings import Findings, limits
from crew.solver.analysis.argument.sharing import allowed_owners, joint_ways, seats_of
from crew.solver.analysis.argument.view import View
from crew.solver.problem import Problem, firm_goals

MOST_SHARED = 3


def asked_of(view: View, problem: Problem, waived: Collection[Demand]) -> dict[Goal, Fact]:
    kept, found = frozenset(demands_of(view.deal)).difference(waived), {}
    for goal in firm_goals(problem):
        if all(way.objectives for way in goal.ways):  # or else it asks nothing
            owners = sum(1 << seat for seat in seats_of(goal) if seat != NOBODY)
            says, reasons = (
                [way.objectives for way in goal.ways],
                _asked(view, goal.demand, kept, owners),
            )
            found[goal] = Fact(says, reasons=reasons, given=True, origin="demanded")
    return found


def shared_out(duties: Sequence[Goal], facts: Why, allowed: Sequence[Owners]) -> Fact | None:
    """The duties as one demand, if all `allowed` owners are one player, or all different ones."""
    counts = {len(set(owners)) for owners in allowed}
    if counts not in ({1}, {len(duties)}):
        return None
    says = [way for owners in allowed for way in joint_ways(duties, owners)]
    reasons = (SharedOut(len(duties), counts == {1}),)
    return Fact(says, facts, reasons=reasons, given=True, origin="shared")


def learn_demands(
    known: Findings, problem: Problem, asked: Mapping[Goal, Fact]
) -> dict[Fact, list[Fact]]:
    view, cases = known.view, _one_owner(known, problem, asked)
    for goal, fact in asked.items():
        known.learn(fact)
        owners = seats_of(goal)
        for seat in owners:
            ways, own = [way for way in goal.ways if way.seat == seat], fact
            if len(owners) > 1:
                claim = Takes(
                    1 << seat, duty_name(view, goal.demand, firm_goals(problem).index(goal))
                )
                own = supposed([way.objectives for way in ways], claim, (fact,))
                cases.setdefault(fact, []).append(own)
            if len(ways) > 1:
                cases[own] = [
                    supposed([way.objectives], case, (fact,))
                    for way, case in zip(ways, _cases(view, goal, ways), strict=True)
                ]
        if len(owners) == 1 < len(goal.ways) and owners != [NOBODY]:
            _learn_total(known, goal, fact)
    return cases


def _one_owner(
    known: Findings, problem: Problem, asked: Mapping[Goal, Fact]
) -> dict[Fact, list[Fact]]:
    """Tasks that one player must take are split into cases only once."""
    duties = [d for d in problem.duties if d in asked and 1 < len(seats_of(d)) == len(d.ways)]
    if len(duties) < 2 or known.view.deal.logbook_page.allocation not in ("one-seat", "decision"):
        return {}
    allowed = allowed_owners(problem, duties) if len(duties) <= MOST_SHARED else []
    if len(allowed) > len(problem.held) or not (
        joint := shared_out(duties, tuple(asked[duty] for duty in duties), allowed)
    ):
        return {}
    known.learn(joint)
    return {joint: owner_cases(duties, joint, allowed)}


def owner_cases(duties: Sequence[Goal], joint: Fact, allowed: Sequence[Owners]) -> list[Fact]:
    """One for each player who may take all the duties."""
    return [
        supposed(joint_ways(duties, owners), Takes(1 << owners[0], "all"), (joint,))
        for owners in allowed
    ]


def _asked(view: View, demand: Demand, kept: frozenset[Demand], owners: int) -> tuple[Said, ...]:
    """The demand, and who may have it if that is open but not to all."""
    deal = view.deal
    if demand.kind == "special" and deal.special.name == "omega-in-last-trick":
        return tuple(OmegaLast(BIT[task.card]) for task in deal.tasks if task.token == OMEGA)
    if demand.kind == "task":
        task = deal.tasks[demand.number]
        asked = Demanded(demand, kept, owners, BIT.get(task.card, 0), task.id or "")
        said = task.owner is not None and owners.bit_count() == 1
    else:
        asked = Demanded(demand, kept, owners, name=deal.special.name * (demand.kind == "special"))
        said = bool(deal.roles) or anybody_but_the_commander(deal, owners)
    clauses: list[Said] = [asked]
    if demand.kind == "task" and bars_captain(deal.tasks[demand.number]):
        clauses.append(IsCaptain(1 << deal.commander))  # such a task is about the captain's tricks
    if not said and owners not in (0, view.everybody):
        clauses.append(OnlyTakers(owners, "task" if demand.kind == "task" else "role"))
    return tuple(clauses)


def duty_name(view: View, demand: Demand, number: int) -> str:
    if demand.kind == "task":
        return "task"
    return "role" if view.deal.special.roles == 1 else "last" if number else "first"


def _cases(view: View, goal: Goal, ways: Sequence[Way]) -> list[Claim]:
    if goal.demand.kind != "objective":
        return [_way(way) for way in ways]
    cases = house_cases(view.deal.objectives[goal.demand.number], view.deal.seats)
    return [RuleIsAbout(_seats(case.seat), _seats(case.than)) for case in cases]


def _seats(player: Player | None) -> int:
    return 1 << player if isinstance(player, int) else 0


def _way(way: Way) -> Claim:
    """The ways of one owner differ in their first objective: which tricks, or which cards."""
    first = way.objectives[0]
    assert isinstance(first, Between)
    if isinstance(first.what, Captured):
        return GoesFor(1 << first.what.seat, first.what.cards)
    return WinsTricks(first.what.winners, first.what.among)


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
    known.learn(Fact([(total,)], (fact,)))

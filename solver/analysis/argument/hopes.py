"""What a search leaves of the cards that could count, and of the players who could take a duty."""

from collections.abc import Mapping

from crew.model.missions.objectives import Between, Captured, Goal, Tricks
from crew.solver.analysis.argument.bounds import counting_card, items
from crew.solver.analysis.argument.clauses.claims import CannotWin, CannotWinTrick
from crew.solver.analysis.argument.clauses.pinch import (
    LeftOnly,
    Never,
    NotShared,
    OnlyAble,
)
from crew.solver.analysis.argument.clauses.table import Said
from crew.solver.analysis.argument.demands import duty_name
from crew.solver.analysis.argument.facts import Fact, ban, some
from crew.solver.analysis.argument.findings import so_far
from crew.solver.analysis.argument.parts import Part
from crew.solver.analysis.argument.searches import PROOF, Searches
from crew.solver.analysis.argument.sharing import allowed_owners, joint_ways, seats_of
from crew.solver.analysis.argument.view import View, singles
from crew.solver.clock import Clock
from crew.solver.problem import Problem

MOST_ITEMS = 9  # a whole suit
MOST_DUTIES = 3


def few_possible(
    view: View, problem: Problem, asked: Mapping[Goal, Fact], clock: Clock
) -> Fact | None:
    """One demand for some cards, of which too many can never count. Raises `Exhausted`."""
    if (
        not view.all_settled
        or len(asked) != 1
        or len((fact := next(iter(asked.values()))).says) != 1
    ):
        return None
    searches = Searches(view, problem, clock)
    for each in fact.says[0]:
        if (
            not isinstance(each, Between)
            or (needed := each.low - view.sheet.tally(each.what)[0]) < 1
        ):
            continue
        what, left, lost = each.what, items(view, each.what), 0
        if isinstance(what, Tricks) and what != Tricks(what.winners, winning=what.winning):
            continue
        for card in singles(left) if left.bit_count() <= MOST_ITEMS else ():
            lost |= card * (
                searches.line([], some(counting_card(view, what, card)), nodes=PROOF) is False
            )
        # That none can count only says again that the demand cannot be met.
        if 0 < (left - lost).bit_count() < needed and lost:
            bans = tuple(ban(counting_card(view, what, card)) for card in singles(lost))
            claim = (
                CannotWin(1 << what.seat, lost)
                if isinstance(what, Captured)
                else CannotWinTrick(lost)
            )
            words = (*fact.reasons, *so_far(view, what), Never(claim))
            never = Fact([bans], reasons=words, origin="searched")
            return Fact([], (fact, never), reasons=(LeftOnly(left - lost),))
    return None


def few_takers(
    view: View, problem: Problem, asked: Mapping[Goal, Fact], clock: Clock
) -> Fact | None:
    """Duties that no allocation gives to players who could each do theirs. Raises `Exhausted`."""
    duties = [duty for duty in problem.duties if duty in asked]
    if not (view.all_settled and 1 < len(duties) <= MOST_DUTIES):
        return None
    searches, allowed = Searches(view, problem, clock), allowed_owners(problem, duties)
    steps: list[Fact] = []
    told: list[Said] = []
    for number, duty in enumerate(duties):
        ways = {seat: joint_ways([duty], (seat,)) for seat in seats_of(duty)}
        if len(ways) == 1:
            continue
        able = [s for s in ways if searches.line([Part(Fact(ways[s]))], nodes=PROOF) is not False]
        if (left := [owners for owners in allowed if owners[number] in able]) == allowed:
            continue
        claim = OnlyAble(sum(1 << seat for seat in able), duty_name(view, duty.demand, number))
        words = [clause for clause in asked[duty].reasons if clause not in told]
        says = [way for seat in able for way in ways[seat]]
        step = Fact(says, (asked[duty],), reasons=(*words, Never(claim)), origin="searched")
        if not able:
            return step
        steps, told, allowed = [*steps, step], told + words, left
    if allowed:
        return None
    rest = [clause for duty in duties for clause in asked[duty].reasons if clause not in told]
    premises = (*steps, *(asked[duty] for duty in duties))
    return Fact([], premises, reasons=(*rest, NotShared()), origin="searched")

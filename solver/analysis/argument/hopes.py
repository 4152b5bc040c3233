"""What a search leaves of the cards that could count, and of the players who could take a duty."""

from collections.abc import Mapping

from crew.model.missions.objectives import Between, Captured, Goal
from crew.solver.analysis.argument.bounds import counting_card, items
from crew.solver.analysis.argument.clauses.claims import CannotWin, CannotWinTrick, Claim
from crew.solver.analysis.argument.clauses.pinch import LeftOnly, Never, NotShared, OnlyAble
from crew.solver.analysis.argument.demands import duty_name
from crew.solver.analysis.argument.facts import Fact, ban, some
from crew.solver.analysis.argument.findings import limits, so_far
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
    facts = list(asked.values())
    if not (view.all_settled and len(facts) == 1 == len(facts[0].says)):
        return None
    searches, [fact] = Searches(view, problem, clock), facts
    for what, low, _, _ in (each for each in fact.says[0] if isinstance(each, Between)):
        needed, cards = low - view.sheet.tally(what)[0], singles(items(view, what))
        by_card = isinstance(what, Captured) or limits(what) <= {"winners", "winning"}
        # That none can count would only say again that the demand cannot be met.
        if not by_card or needed < 2 or len(cards) > MOST_ITEMS:
            continue
        tests = {card: counting_card(view, what, card) for card in cards}
        lost = [c for c in cards if searches.line([], some(tests[c]), nodes=PROOF) is False]
        if lost and 0 < len(cards) - len(lost) < needed:
            claim: Claim = CannotWinTrick(sum(lost))
            if isinstance(what, Captured):
                claim = CannotWin(1 << what.seat, sum(lost))
            words = (*fact.reasons, *so_far(view, what), Never(claim))
            never = Fact([tuple(ban(tests[c]) for c in lost)], reasons=words, origin="searched")
            return Fact([], (fact, never), reasons=(LeftOnly(sum(cards) - sum(lost)),))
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
    # The two roles of a mission are one demand.
    untold = {duty.demand: asked[duty].reasons for duty in duties}
    for number, duty in enumerate(duties):
        ways = {seat: joint_ways([duty], (seat,)) for seat in seats_of(duty)}
        if len(ways) == 1:
            continue
        able = [s for s in ways if searches.line([Part(Fact(ways[s]))], nodes=PROOF) is not False]
        if (left := [owners for owners in allowed if owners[number] in able]) == allowed:
            continue
        claim = OnlyAble(sum(1 << seat for seat in able), duty_name(view, duty.demand, number))
        words = untold.pop(duty.demand, ())
        says = [way for seat in able for way in ways[seat]]
        step = Fact(says, (asked[duty],), reasons=(*words, Never(claim)), origin="searched")
        if not able:
            return step
        steps, allowed = [*steps, step], left
    if allowed:
        return None
    rest = [clause for reasons in untold.values() for clause in reasons]
    premises = (*steps, *(asked[duty] for duty in duties))
    return Fact([], premises, reasons=(*rest, NotShared()), origin="searched")

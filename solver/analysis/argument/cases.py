"""Draws inferences until they clash, and splits into cases where they do not."""

from collections.abc import Iterator

from crew.solver.analysis.argument import inferences, shortages
from crew.solver.analysis.argument.counting import counts
from crew.solver.analysis.argument.endings import endings
from crew.solver.analysis.argument.facts import Fact, length_of, steps_of
from crew.solver.analysis.argument.findings import Findings
from crew.solver.analysis.argument.splits import Fork, splits
from crew.solver.analysis.argument.telling import fits

ROUNDS = 4
SHORT = 600  # in the costs of clauses
PLAIN = 350
RULES = (
    shortages.no_room,
    shortages.few_leads,
    inferences.left_over,
    inferences.next_winners,
    inferences.lost_leads,
    inferences.kept_leads,
    inferences.orders,
    shortages.few_winners,
)


def direct(known: Findings, rounds: int = ROUNDS) -> Fact | None:
    """The shortest of the first contradictions. What is inferred on the way stays in `known`."""
    if known.missed:
        return endings(known)[0]  # what has happened is the reason, however short another is
    best: Fact | None = None
    for number in range(rounds + 1):
        # A long contradiction may have a shorter one a round behind it, so it waits for one round.
        waited, found = best is not None, [*endings(known), *counts(known)]
        best = _shortest(best, found)
        if number == rounds or waited or (best and best.length < SHORT):
            break
        # These are learnt first, so that nothing weaker is said of the same seats.
        idle = list(inferences.idle_seats(known))
        learnt = _learn(known, [fact for fact in idle if fact.size < PLAIN])
        found += [*idle, *(fact for rule in RULES for fact in rule(known))]
        best = _shortest(best, found)
        if not (_learn(known, found) or learnt):
            break
    return best


def _shortest(best: Fact | None, found: list[Fact]) -> Fact | None:
    ends = [fact for fact in (*found, best) if fact and not fact.says and fact.may_fit]
    ends.sort(key=lambda end: end.length)
    return next((end for end in ends if end is best or fits(end)), None)


def _learn(known: Findings, found: list[Fact]) -> bool:
    """Whether any of the facts was new."""
    new = [f for f in found if f.says and f.may_fit and not all(map(known.knows, f.says[0]))]
    for fact in sorted(new, key=lambda fact: fact.length):
        known.learn(fact)
    return bool(new)


def by_cases(known: Findings, demands: dict[Fact, list[Fact]], depth: int = 2) -> Iterator[Fact]:
    """Contradictions in every case of a split. `demands` has the cases of those with several."""
    demanded = [Fork(fact, demands[fact]) for fact in known.choices if fact in demands]
    for either, cases in [*demanded, *splits(known)]:
        ends: list[tuple[Fact, Fact]] = []
        branches = []
        for case in cases:
            branches.append(branch := known.branch(case))
            branch.choices = [fact for fact in branch.choices if not _same_duty(fact, either)]
            end = direct(branch, ROUNDS - 1)
            if not end and depth > 1 and either in demands:
                end = next(by_cases(branch, demands, depth - 1), None)
            if not end:
                break
            ends.append((case, end))
        else:
            if fits(whole := Fact([], (either,), cases=_shared(ends, branches))):
                yield whole


def _same_duty(one: Fact, other: Fact) -> bool:
    """Tasks that are split together are not split again one by one, nor the other way round."""
    return (
        one is other
        or (len(one.premises) > 1 and other in one.premises)
        or (len(other.premises) > 1 and one in other.premises)
    )


def _shared(
    ends: list[tuple[Fact, Fact]], branches: list[Findings]
) -> tuple[tuple[Fact, Fact], ...]:
    """A step that one case needs costs the others nothing, and may end them sooner."""
    for number, branch in enumerate(branches):
        case, end = ends[number]
        if branch.missed:
            continue
        branch.told = steps_of(other for _, other in ends if other is not end)
        found = [fact for fact in (*endings(branch), *counts(branch)) if not fact.says]
        lengths = {fact: length_of(fact.steps - branch.told) for fact in (end, *found)}
        ends[number] = case, min(lengths, key=lengths.__getitem__)
    return tuple(ends)

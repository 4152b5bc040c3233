"""Two tasks that clash whatever the cards: for one owner, and for any two."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from typing import NamedTuple

from crew.model.cards import ALL_CARDS
from crew.model.deal import Deal
from crew.model.missions.objectives import (
    NO_LIMIT,
    Between,
    Captured,
    Compare,
    Count,
    Goal,
    Objective,
    Tricks,
    Way,
)
from crew.solver.analysis.argument.clauses.owners import (
    BothNeed,
    NeverBoth,
    NotBoth,
    NotTwo,
    Portion,
    TakesBoth,
)
from crew.solver.analysis.argument.clauses.table import Said
from crew.solver.analysis.argument.demands import owner_cases, shared_out
from crew.solver.analysis.argument.facts import Fact, Lemma, supposed
from crew.solver.analysis.argument.findings import is_plain
from crew.solver.analysis.argument.sharing import allowed_owners, joint_ways, seats_of
from crew.solver.analysis.argument.splits import Fork
from crew.solver.problem import Problem


class _Clash(NamedTuple):
    clause: Said
    lemmas: tuple[Lemma, ...] = ()


def clashes(deal: Deal, problem: Problem, asked: Mapping[Goal, Fact]) -> Iterator[Fork]:
    """`asked` has the fact of each goal. One with no cases is a contradiction.

    If no two players can do a pair of tasks, its cases are the players who may take both.
    """
    tasks = [duty for duty in problem.duties if duty in asked and deal.edition.task_cards]
    for pair in combinations(tasks, 2):
        by_owners = {
            owners: _clash(deal, *(_ways(*each) for each in zip(pair, owners, strict=True)))
            for owners in product(*map(seats_of, pair))
        }
        if not any(by_owners.values()):
            continue
        facts = tuple(asked[duty] for duty in pair)
        # The allocation is worth a word only if it is needed.
        allowed = [] if all(by_owners.values()) else allowed_owners(problem, pair)
        if joint := shared_out(pair, facts, allowed):
            by_owners, facts = {owners: by_owners[owners] for owners in allowed}, (joint,)
        found = [clash for clash in by_owners.values() if clash]
        clauses = tuple(sorted({clash.clause for clash in found}, key=_by_two))
        lemmas = tuple(lemma for clash in found for lemma in clash.lemmas)
        left = [owners for owners, clash in by_owners.items() if not clash]
        if not found or len(clauses) > len(set(map(_by_two, clauses))):
            continue
        if not left:
            yield Fork(Fact([], facts, reasons=clauses, about=facts, lemmas=lemmas), [])
        elif all(map(_by_two, clauses)) and all(one == other for one, other in left):
            says = [way for owners in left for way in joint_ways(pair, owners)]
            either = Fact(says, facts, TakesBoth(), clauses, facts, lemmas=lemmas)
            if len(says) == len(left):
                yield Fork(either, owner_cases(pair, either, left))


def _by_two(clause: Said) -> bool:
    return isinstance(clause, NotTwo | BothNeed)


def _ways(duty: Goal, seat: int) -> list[Way]:
    return [way for way in duty.ways if way.seat == seat]


def _clash(deal: Deal, these: list[Way], those: list[Way]) -> _Clash | None:
    alone = these[0].seat == those[0].seat
    found = []
    for one, other in product(these, those):
        reasons = _for_one(deal, one, other) if alone else _for_two(deal, one, other)
        if not (best := min(reasons, key=lambda clash: not clash.lemmas, default=None)):
            return None
        found.append(best)
    if len({clash.clause for clash in found}) == 1:
        return _Clash(found[0].clause, tuple(lemma for each in found for lemma in each.lemmas))
    return _Clash(NeverBoth()) if alone else None


def _for_one(deal: Deal, one: Way, other: Way) -> Iterator[_Clash]:
    for needy, strict in ((one, other), (other, one)):
        for limit in _limits(deal, strict):
            needs = _need_of(limit, _needs(deal, needy))
            if needs.count > limit.count:
                lemmas = _lemma(needy, needs, least=True), _lemma(strict, limit, needs, least=False)
                yield _Clash(NotBoth(needs, limit.count), lemmas)
    # A race is lost if the one count may not get as far as the other must.
    both = Way(one.seat, one.objectives + other.objectives)
    for race in both.objectives:
        if isinstance(race, Compare):
            more, less = (_portion(deal, both.seat, what, 0) for what in (race.more, race.less))
            least = (_need_of(less, _needs(deal, both)).count if less else 0) + race.margin
            limits = _limits(deal, both) if more else ()
            if any(more and each.stem == more.stem and each.count < least for each in limits):
                yield _Clash(NeverBoth())


def _for_two(deal: Deal, one: Way, other: Way) -> Iterator[_Clash]:
    ours, theirs = _needs(deal, one), _needs(deal, other)
    for a, b in product(ours, theirs):
        if a.cards & b.cards or a.tricks & b.tricks:
            for shared in (Portion(0, a.cards & b.cards, a.tricks & b.tricks), a, b):
                first, second = (
                    Portion(_need_of(shared, needs).count, shared.cards, shared.tricks)
                    for needs in (ours, theirs)
                )
                if first.count + second.count > (supply := shared.supply):
                    lemmas = _lemma(one, first, least=True), _lemma(other, second, least=True)
                    whole = first.count == second.count == supply
                    yield _Clash(
                        BothNeed(first) if whole else NotTwo(first, second, supply), lemmas
                    )


def _portion(deal: Deal, seat: int, what: Count, count: int) -> Portion | None:
    """Unless `what` counts more than the cards or the tricks that `seat` wins."""
    if isinstance(what, Captured):
        return Portion(count, what.cards & deal.deck) if what.seat == seat else None
    own = is_plain(what) and what.winners == 1 << seat
    return Portion(count, 0, what.among & (1 << deal.tricks) - 1) if own else None


def _counts(objectives: Iterable[Objective]) -> list[Between]:
    return [each for each in objectives if isinstance(each, Between)]


def _limits(deal: Deal, way: Way) -> list[Portion]:
    counts = (each for each in _counts(way.objectives) if each.high < NO_LIMIT)
    return list(filter(None, (_portion(deal, way.seat, each.what, each.high) for each in counts)))


def _needs(deal: Deal, way: Way) -> list[Portion]:
    """What the owner must win at least. A card takes a trick, and a trick of a kind its cards."""
    every, found = (1 << deal.tricks) - 1, []
    for what, low, _, _ in _counts(way.objectives):
        if not 0 < low < NO_LIMIT:
            continue
        if isinstance(what, Captured):
            found += [
                Portion(low, what.cards & deal.deck),
                Portion(-(-low // deal.seats), 0, every),
            ]
        elif what.winners == 1 << way.seat:
            found.append(Portion(low, 0, what.among & every))
            sets = [(low, cards) for cards in (what.winning, what.beaten, *what.contains)]
            sets += [(2 * low, what.winning | what.beaten), (deal.seats * low, what.only)]
            found += [
                Portion(count, cards & deal.deck) for count, cards in sets if cards != ALL_CARDS
            ]
    return [portion for portion in found if portion.supply]


def _need_of(among: Portion, needs: list[Portion]) -> Portion:
    """How many of the things of `among` the `needs` take. Those of separate things add up."""

    def within(need: Portion) -> Portion:
        shared = Portion(0, need.cards & among.cards, need.tricks & among.tricks)
        return Portion(need.count - need.supply + shared.supply, shared.cards, shared.tricks)

    count = cards = tricks = 0
    for need in sorted(map(within, needs), key=lambda need: (-need.count, need.supply)):
        if need.count > 0 and not (need.cards & cards or need.tricks & tricks):
            count, cards, tricks = count + need.count, cards | need.cards, tricks | need.tricks
    return Portion(count, cards, tricks)


def _lemma(way: Way, portion: Portion, of: Portion | None = None, *, least: bool) -> Lemma:
    """The count of `portion`, as a bound on the things of `of`, or else on its own."""
    things = of or portion
    what: Count = Tricks(1 << way.seat, things.tricks)
    if things.cards:
        what = Captured(way.seat, things.cards)
    says = Between(what, portion.count) if least else Between(what, high=portion.count)
    return Lemma(says, (supposed([way.objectives]),))

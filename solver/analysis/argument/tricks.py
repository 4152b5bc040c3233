"""Shows that no trick passes a test, by ruling out every way in which it could go."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet, cards_in
from crew.model.missions.objectives import ANY_SEAT, NO_LIMIT, Tricks
from crew.solver.analysis.argument.clauses.base import join_neighbours
from crew.solver.analysis.argument.clauses.supposed import LaterTricks, Opening, ThisTrick
from crew.solver.analysis.argument.clauses.table import Absent, HoldsOnly, Said, SumOfCards, holding
from crew.solver.analysis.argument.facts import (
    Fact,
    Lemma,
    Reason,
    Why,
    ban,
    cost,
    distinct,
    falls_first,
    length_of,
    steps_of,
    supposed,
)
from crew.solver.analysis.argument.findings import Findings, Schedule, anchor_of
from crew.solver.analysis.argument.obstacles import is_open, obstacles
from crew.solver.analysis.argument.routes import Approach, routes, ways_of
from crew.solver.analysis.argument.view import View
from crew.solver.analysis.argument.ways import Manner, Occasion


class Refutation(NamedTuple):
    clauses: tuple[Said, ...]
    premises: Why = ()
    lemmas: tuple[Lemma, ...] = ()
    kinds: frozenset[str] = frozenset({"other"})  # of its reasons


def can_be(known: Findings, test: Tricks, *, gone: CardSet = 0, idle: int = 0) -> bool:
    """Whether a trick ahead could pass `test`, for all that these rules can tell.

    The card `gone` is played before it, and the `idle` seats win no trick before it.
    """
    view = known.view
    if not view.all_settled and not view.settled & (anchor_of(test) or _only_rockets(test)):
        return True
    return not _lack(view, test) and any(map(_can_be, reversed(_moments(known, test, gone, idle))))


def refute(known: Findings, test: Tricks, *, gone: CardSet = 0, idle: int = 0) -> Refutation | None:
    """Why no such trick can be."""
    view = known.view
    if can_be(known, test, gone=gone, idle=idle):
        return None
    if lack := _lack(view, test):
        return Refutation((lack,))
    moments = _moments(known, test, gone, idle)
    early = supposed([(falls_first(gone, test, strictly=True),)])
    clauses: list[Said] = []
    used: list[Reason] = []
    lemmas: list[Lemma] = []
    for moment in moments:
        told, found = routes(moment)
        for route in found:
            chosen = _fewest(moment, route)
            used += chosen
            for reason, ways in chosen.items():
                lemmas += reason.lemmas
                # That the idle seats have won nothing so far holds only of the step as a whole.
                if not idle:
                    lemmas += _lemmas(moment, ways, reason.premises + (early,) * bool(gone))
            if route.question and any(reason.kind != "recalled" for reason in chosen):
                told.append(route.question)
            told += _clauses(list(chosen))
        if len(moments) > 1 and told:
            clauses.append(ThisTrick() if moment.on_table else LaterTricks())
        clauses += told
    return Refutation(
        tuple(join_neighbours(_once(clauses))),
        distinct(*[reason.premises for reason in used]),
        tuple(dict.fromkeys(lemmas)),
        frozenset(reason.kind for reason in used),
    )


def _once(clauses: list[Said]) -> Iterator[Said]:
    """Nothing is said twice, unless a question would go without its answer."""
    for place, clause in enumerate(clauses):
        asking = isinstance(clause, Opening) or isinstance(clauses[place - 1], Opening)
        if asking or clause not in clauses[:place]:
            yield clause


def open_ways(known: Findings, test: Tricks) -> list[Manner]:
    """The ways that nothing rules out."""
    if not known.view.all_settled:
        return []
    return [way for m in _moments(known, test, 0, 0) for way in ways_of(m) if is_open(m, way)]


def _can_be(moment: Occasion) -> bool:
    """A way that was open for much the same trick is likely to be again, so it is tried first."""
    test, ways = moment.test, ways_of(moment)
    tried = moment.known.view.open_before.setdefault(
        (test.winners, test.contains, moment.tricks), []
    )
    for way in dict.fromkeys([*(way for way in tried if way in ways), *ways]):
        if is_open(moment, way):
            tried[:] = [way, *(other for other in tried[:2] if other != way)]
            return True
    return False


def _only_rockets(test: Tricks) -> CardSet:
    return 0 if test.winning & ~ROCKETS else test.winning


def _lack(view: View, test: Tricks) -> Said | None:
    """What is missing at first sight."""
    winners, card = test.winners & view.everybody, anchor_of(test)
    if card and not card & view.unplayed:
        return Absent(card)
    if test.winning != ALL_CARDS and not view.held(winners) & test.winning:
        if test.winning == card:
            return holding(view, view.holder[card], card)
        return HoldsOnly(winners, test.winning)
    if not view.all_settled or test.until != ALL_CARDS or test.only == ALL_CARDS:
        return None
    ranks = [[int(c[1]) for c in cards_in(view.held(1 << s) & test.only)] for s in view.seats]
    for seat in view.seats:
        if not ranks[seat]:
            return HoldsOnly(1 << seat, test.only)
    if test.most_sum < NO_LIMIT and (total := sum(map(min, ranks))) > test.most_sum:
        return SumOfCards(total, lowest=True)
    if test.least_sum and (total := sum(map(max, ranks))) < test.least_sum:
        return SumOfCards(total, lowest=False)
    return None


def _moments(known: Findings, test: Tricks, gone: CardSet, first: int) -> list[Occasion]:
    view, card, tricks = known.view, anchor_of(test), test.among & known.view.ahead
    timing, asked = known.timing(card) if card else Schedule(), gone
    if test.until.bit_count() == 1:
        held, asked = (
            known.timing(test.until),
            test.until * (not first and test.leaders == ANY_SEAT),
        )
        later = held.after if test.only & test.until else held.since
        timing = timing.joined(Schedule(since=held.since, after=later))
    if gone:
        earlier = known.timing(gone).upto
        timing = timing.joined(Schedule(before=earlier, upto=earlier))
    idle: dict[int, Why] = {}
    lapsed: dict[int, tuple[int, Why]] = {}
    for seat in view.seats:
        reasons: list[Why] = [()] * (first >> seat & 1)
        if not known.may_win(seat) & view.before(tricks):
            reasons.append(known.why_loses(seat, view.before(tricks)))
        for wins, fact in known.idle:
            if wins.winners >> seat & 1 and wins.until & timing.since.cards:
                why = (fact, *timing.since.why(wins.until))
                if view.ahead & ~wins.among:
                    lapsed[seat] = wins.among, why
                else:
                    reasons.append(why)
        if reasons and (view.table or seat != view.leader):
            idle[seat] = min(reasons, key=cost)
    legal = view.legal(view.holder[card]) if card else view.unplayed
    windows = [] if view.table and card == legal else [tricks & view.later]
    if view.table and (card & legal or not card):
        windows.insert(0, tricks & view.now)
    regaining = bool(
        first or (test.leaders == view.everybody & ~test.winners and test.until != ALL_CARDS)
    )
    return [Occasion(known, test, w, timing, asked, idle, lapsed, regaining) for w in windows if w]


def _options(moment: Occasion, route: Approach) -> dict[Manner, list[Reason]]:
    """A seat that cannot play under a card cannot play under a lower one, which needs no word."""
    options: dict[Manner, list[Reason]] = {}
    higher: dict[Hashable, Reason] = {}
    for way in route.ways:
        options[way] = []
        for reason in obstacles(moment, way):
            stronger = reason
            if reason.family:
                stronger = higher.setdefault((way.suit, reason.family), reason)
            implied = set(reason.premises) <= set(stronger.premises)
            options[way].append(stronger if implied else reason)
    return options


def _stems(reason: Reason) -> tuple[Said, ...]:
    return tuple([clause.stem for clause in reason.clauses])


def _fewest(moment: Occasion, route: Approach) -> dict[Reason, list[Manner]]:
    """Few clauses that rule out every way between them, each with the ways that it is used for."""
    clauses: dict[tuple[tuple[Said, ...], frozenset[Fact]], dict[Manner, Reason]] = {}
    for way, reasons in _options(moment, route).items():
        for reason in reasons:
            key = _stems(reason), steps_of(reason.premises)
            clauses.setdefault(key, {}).setdefault(way, reason)
    picked: list[dict[Manner, Reason]] = []
    left, said = set(route.ways), moment.known.told
    while left:
        prices = []
        for (_, steps), covered in clauses.items():
            if new := [reason for way, reason in covered.items() if way in left]:
                words = sum([clause.cost for clause in _joined(new)]) + length_of(steps - said)
                prices.append((words / len(new), covered, steps))
        _, best, steps = min(prices, key=lambda price: price[0])
        picked.append(best)
        left, said = left - best.keys(), said | steps
    # An early pick may be covered by the later ones.
    for covered in list(picked):
        if all(any(way in other for other in picked if other is not covered) for way in covered):
            picked = [other for other in picked if other is not covered]
    chosen: dict[Reason, list[Manner]] = {}
    for way in route.ways:
        chosen.setdefault(next(each[way] for each in picked if way in each), []).append(way)
    return chosen


def _joined(reasons: list[Reason]) -> tuple[Said, ...]:
    """Those with the same stems, as one."""
    found = reasons[0].clauses
    for reason in reasons[1:]:
        if reason.clauses != found:
            found = tuple([a.joined(b) for a, b in zip(found, reason.clauses, strict=True)])
    return found


def _clauses(reasons: list[Reason]) -> list[Said]:
    groups: dict[tuple[Said, ...], list[Reason]] = {}
    for reason in reasons:
        groups.setdefault(_stems(reason), []).append(reason)
    return [clause for group in groups.values() for clause in _joined(group)]


def _lemmas(moment: Occasion, ways: list[Manner], why: Why) -> Iterator[Lemma]:
    """A reason must rule out its ways from its own premises."""
    groups: dict[tuple[CardSet, CardSet], CardSet] = {}
    for way in ways:
        groups[way.suit, way.loser] = groups.get((way.suit, way.loser), 0) | way.winning
    test = moment.test._replace(among=moment.tricks)
    for (suit, loser), winning in groups.items():
        way_test = test._replace(led=suit & test.led, winning=winning, beaten=loser or test.beaten)
        yield Lemma(ban(way_test), distinct(why))

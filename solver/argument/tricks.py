"""Shows that no trick passes a test, by ruling out every way in which it could go."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet, cards_in
from crew.model.english import listing
from crew.model.missions.objectives import ANY_SEAT, NO_LIMIT, Tricks
from crew.solver.argument.facts import (
    Claim,
    Fact,
    Reason,
    Why,
    ban,
    cost,
    distinct,
    falls_first,
    length_of,
    steps_of,
)
from crew.solver.argument.findings import Findings, Timing, anchor_of
from crew.solver.argument.obstacles import is_open, obstacles
from crew.solver.argument.phrases import none_of
from crew.solver.argument.routes import Route, routes, ways_of
from crew.solver.argument.view import View, named
from crew.solver.argument.ways import Moment, Way


class Refutation(NamedTuple):
    parts: tuple[str, ...]
    premises: Why = ()
    cards: CardSet = 0
    claims: tuple[Claim, ...] = ()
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
        return Refutation((lack,), cards=view.held(test.winners) * (test.winning != ALL_CARDS))
    moments = _moments(known, test, gone, idle)
    early = Fact([(falls_first(gone, test, strictly=True),)], origin="supposed")
    parts: list[str] = []
    opened: set[int] = set()
    used: list[Reason] = []
    claims: list[Claim] = []
    for route in chain(*map(routes, moments)):
        chosen = _fewest(route)
        used += chosen
        for reason, ways in chosen.items():
            claims += reason.claims
            # That the idle seats have won nothing so far holds only of the step as a whole.
            if not idle:
                claims += _claims(route.moment, ways, reason.premises + (early,) * bool(gone))
        told = _parts(route, list(chosen))
        if len(moments) > 1 and not anchor_of(test) and told and route.moment.tricks not in opened:
            opened.add(route.moment.tricks)
            told[0] = f"{'in this trick' if route.moment.on_table else 'later on'}, {told[0]}"
        parts += told
    cards = 0
    for reason in used:
        cards |= reason.cards
    return Refutation(
        tuple(dict.fromkeys(parts)),
        distinct(*[reason.premises for reason in used]),
        cards,
        tuple(dict.fromkeys(claims)),
        frozenset(reason.kind for reason in used),
    )


def open_ways(known: Findings, test: Tricks) -> list[Way]:
    """The ways that nothing rules out."""
    if not known.view.all_settled:
        return []
    return [way for m in _moments(known, test, 0, 0) for way in ways_of(m) if is_open(m, way)]


def _can_be(moment: Moment) -> bool:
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


def _lack(view: View, test: Tricks) -> str:
    """What is missing at first sight."""
    winners, card = test.winners & view.everybody, anchor_of(test)
    if card and not card & view.unplayed:
        return f"{named(card)} is in nobody's hand"
    if test.winning != ALL_CARDS and not view.held(winners) & test.winning:
        if test.winning == card:
            return f"{view.name(view.holder[card])} holds {named(card)}"
        who = view.names(winners) if winners.bit_count() == 1 else "the crew"
        none = none_of(view, test.winning)
        return f"{who} has {none} left" if view.sheet.number else f"{who} holds {none}"
    if not view.all_settled or test.until != ALL_CARDS:
        return ""
    if test.only == ALL_CARDS:
        return ""
    ranks = [[int(c[1]) for c in cards_in(view.held(1 << s) & test.only)] for s in view.seats]
    for seat in view.seats:
        if not ranks[seat]:
            return f"{view.name(seat)} has no card that fits"
    if test.most_sum < NO_LIMIT and (total := sum(map(min, ranks))) > test.most_sum:
        return f"even the lowest colour cards of the hands add up to {total}"
    if test.least_sum and (total := sum(map(max, ranks))) < test.least_sum:
        return f"even the highest colour cards of the hands add up to only {total}"
    return ""


def _moments(known: Findings, test: Tricks, gone: CardSet, first: int) -> list[Moment]:
    view, card, tricks = known.view, anchor_of(test), test.among & known.view.ahead
    timing, supposed = known.timing(card) if card else Timing(), gone
    if test.until.bit_count() == 1:
        held, supposed = (
            known.timing(test.until),
            test.until * (not first and test.leaders == ANY_SEAT),
        )
        later = held.after if test.only & test.until else held.since
        timing = timing.joined(Timing(since=held.since, after=later))
    if gone:
        earlier = known.timing(gone).upto
        timing = timing.joined(Timing(before=earlier, upto=earlier))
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
    return [Moment(known, test, w, timing, supposed, idle, lapsed, regaining) for w in windows if w]


def _options(route: Route) -> dict[Way, list[Reason]]:
    """A seat that cannot play under a card cannot play under a lower one, which needs no word."""
    options: dict[Way, list[Reason]] = {}
    higher: dict[tuple[CardSet, str, str], Reason] = {}
    for way in route.ways:
        options[way] = []
        for reason in obstacles(route.moment, way):
            stronger = reason
            if reason.head.endswith(" no "):
                rest = "lead" if reason.kind == "lead" else reason.tail
                stronger = higher.setdefault((way.suit, reason.head, rest), reason)
            implied = set(reason.premises) <= set(stronger.premises)
            options[way].append(stronger if implied else reason)
    return options


def _fewest(route: Route) -> dict[Reason, list[Way]]:
    """Few clauses that rule out every way between them, each with the ways that it is used for."""
    clauses: dict[tuple[str, str, frozenset[Fact]], dict[Way, Reason]] = {}
    for way, reasons in _options(route).items():
        for reason in reasons:
            key = reason.head, reason.tail, steps_of(reason.premises)
            clauses.setdefault(key, {}).setdefault(way, reason)
    picked: list[dict[Way, Reason]] = []
    left, said = set(route.ways), route.moment.known.told
    while left:
        prices = {}
        for (head, tail, steps), covered in clauses.items():
            if new := [reason.item for way, reason in covered.items() if way in left]:
                words = len(head + tail) + sum(map(len, set(new))) + length_of(steps - said)
                prices[head, tail, steps] = words / len(new)
        best = min(prices, key=prices.__getitem__)
        picked.append(clauses[best])
        left, said = left - clauses[best].keys(), said | best[2]
    # An early pick may be covered by the later ones.
    for covered in list(picked):
        if all(any(way in other for other in picked if other is not covered) for way in covered):
            picked = [other for other in picked if other is not covered]
    chosen: dict[Reason, list[Way]] = {}
    for way in route.ways:
        chosen.setdefault(next(each[way] for each in picked if way in each), []).append(way)
    return chosen


def _clauses(reasons: list[Reason]) -> list[str]:
    groups: dict[tuple[str, str, str], dict[str, None]] = {}
    for reason in sorted(
        reasons, key=lambda r: (r.kind == "last", r.kind == "lead" and r.tail != "")
    ):
        # An exception would blur a list, and the suits that a leader lacks make one list.
        alone = reason.item if " but " in reason.item else ""
        tail = reason.tail if alone or reason.kind != "lead" else ""
        groups.setdefault((reason.head, tail, alone), {})[reason.item] = None
    clauses = []
    for (head, tail, alone), items in groups.items():
        leads = [r.tail for r in reasons if r.kind == "lead" and r.head == head and r.item in items]
        joint = "and" if head.endswith("follow ") or not head else "or"
        clauses.append(head + listing(items, joint) + (tail if alone else max([tail, *leads])))
    return [c for c in clauses if not any(other.startswith(f"{c}, ") for other in clauses)]


def _parts(route: Route, reasons: list[Reason]) -> list[str]:
    clauses = _clauses(reasons)
    if all(reason.kind == "recalled" for reason in reasons):
        return clauses or [route.remark] * bool(route.remark)
    clauses += [route.remark] * bool(route.remark)
    if not route.denial:
        return clauses
    if len(clauses) == 1:
        return [f"{route.denial}, since {clauses[0]}"]
    return [f"{route.denial}: {'; '.join(clauses)}"]


def _claims(moment: Moment, ways: list[Way], why: Why) -> Iterator[Claim]:
    """A reason must rule out its ways from its own premises."""
    groups: dict[tuple[CardSet, CardSet], CardSet] = {}
    for way in ways:
        groups[way.suit, way.loser] = groups.get((way.suit, way.loser), 0) | way.winning
    test = moment.test._replace(among=moment.tricks)
    for (suit, loser), winning in groups.items():
        way_test = test._replace(led=suit & test.led, winning=winning, beaten=loser or test.beaten)
        yield Claim(ban(way_test), distinct(why))

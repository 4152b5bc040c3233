"""Holds the bounds on a count against what the demands ask of it."""

from collections.abc import Iterator

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet
from crew.model.missions.objectives import NO_LIMIT, Between, Captured, Compare, Count, Tricks
from crew.solver.analysis.argument.bounds import (
    Bound,
    at_most,
    counting_card,
    in_tricks,
    is_total,
    items,
    needed_cards,
    needed_tricks,
    stated,
    stated_least,
    sure_rockets,
)
from crew.solver.analysis.argument.clauses.claims import (
    Claim,
    Crowded,
    EachWins,
    FewCards,
    FewTricks,
    MayNotWin,
    MayWinOnlyWith,
    MustWin,
    MustWinTricks,
    NoOtherCard,
    OnlyCards,
    OnlyWith,
    Recall,
    TooFew,
    TooLate,
    TrickCount,
)
from crew.solver.analysis.argument.clauses.table import HasCaptured, HoldsOnly, OnlyLeft, Said
from crew.solver.analysis.argument.facts import Fact, ban, distinct, some, spelled_out, steps_of
from crew.solver.analysis.argument.findings import Findings, is_plain, limits, seat_of, so_far
from crew.solver.analysis.argument.phrases import denial
from crew.solver.analysis.argument.view import View, singles


def counts(known: Findings) -> Iterator[Fact]:
    """Contradictions, and what a count that only just fits leaves no choice about."""
    for objective, fact in (*known.counts, *_totals(known)):
        if isinstance(objective, Compare):
            yield from _race(known, objective, fact)
            continue
        what, low, high, _ = objective
        if low > 0:
            yield from _too_few(known, what, low, fact)
        if high < NO_LIMIT:
            yield from _too_many(known, what, high, fact)
    yield from _crowded(known)


def _totals(known: Findings) -> Iterator[tuple[Between, Fact]]:
    """What limits on separate tricks allow a seat in all, and bans on cards as counts."""
    view = known.view
    for seat in view.seats:
        tricks = known.may_win(seat)
        most, why = tricks.bit_count(), known.why_loses(seat, view.ahead)
        for objective, fact in known.counts:
            if isinstance(objective, Between) and isinstance(test := objective.what, Tricks):
                saved = (test.among & tricks).bit_count() - objective.high
                if is_plain(test) and seat_of(view, test) == seat and saved > 0:
                    tricks, most, why = tricks & ~test.among, most - saved, (*why, fact)
        if why and not steps_of(why):
            total = Between(Tricks(1 << seat, view.ahead), high=most)
            claim = TrickCount(1 << seat, "may", most, bool(view.won[seat]))
            outright = not most and len(why) == 1 and sum(map(len, why[0].source.says)) == 1
            yield total, why[0] if outright else spelled_out(total, distinct(why), claim)
    for test, fact in known.bans:
        if (seat_ := seat_of(view, test)) is not None and not fact.steps:
            if limits(test) == {"winners", "contains"} and test.contains[0] & ROCKETS:
                yield Between(Captured(seat_, test.contains[0] & view.unplayed), high=0), fact
            elif limits(test) == {"winners", "winning"}:
                yield Between(test, high=0), fact


def _kind(view: View, what: Captured, fact: Fact) -> CardSet:
    """The cards that `fact` counts, with those that have been won."""
    counts = (each.what for each in fact.says[0] if isinstance(each, Between))
    sets = (each.cards for each in counts if isinstance(each, Captured) and each.seat == what.seat)
    return next((cards for cards in sets if cards & view.unplayed == what.cards), what.cards)


def _left(view: View, what: Count, most: Bound) -> Claim:
    seat, again = seat_of(view, what), bool(view.sheet.tally(what)[0])
    if isinstance(what, Captured):
        if most.cards:
            return OnlyCards(1 << what.seat, what.cards, most.cards)
        return FewCards(1 << what.seat, most.number, what.cards)
    if most.cards:
        return OnlyWith(most.cards)
    if seat is not None and is_total(view, what):
        return TrickCount(1 << seat, "can", most.number, again)
    return FewTricks(most.number)


def _supply(view: View, what: Count, most: Bound) -> tuple[Said, ...]:
    """The cards that could count, if no step has ruled any out."""
    cards = items(view, what)
    if most.why or most.number != cards.bit_count() or not view.all_settled:
        return ()
    if isinstance(what, Captured):
        return (OnlyLeft(what.cards, cards),)
    if what.winning == ALL_CARDS:
        return ()
    return (HoldsOnly(what.winners & view.everybody, what.winning, cards),)


def _gone(view: View, what: Captured, low: int) -> Said | None:
    """Where every card is needed, one that another has won is the plainest reason."""
    needed = what.cards & ~view.sheet.captured[what.seat]
    for seat, won in enumerate(view.sheet.captured):
        if won & needed and low == needed.bit_count():
            return HasCaptured(1 << seat, won & needed)
    return None


def _too_few(known: Findings, what: Count, low: int, fact: Fact) -> Iterator[Fact]:
    view = known.view
    most = at_most(known, what, low - 1, fact := in_tricks(view, what, fact, "must", low))
    whole = what._replace(cards=_kind(view, what, fact)) if isinstance(what, Captured) else what
    why, supply = (fact, *most.why), _supply(view, whole, most)
    if isinstance(whole, Captured) and (gone := _gone(view, whole, low)):
        yield Fact([], (fact,), reasons=(gone, TooLate()), about=(fact,))
    elif most.number < low:
        evident = not most.number and (supply or (steps_of(most.why) and whole == what))
        left = (
            None if evident or (supply and isinstance(what, Captured)) else _left(view, whole, most)
        )
        yield Fact([], why, left, (*supply, *[TooFew()] * bool(supply and not left)), (fact,))
    elif most.number == low and most.cards:
        says = tuple(some(counting_card(view, what, card)) for card in singles(most.cards))
        claim: Claim = EachWins(most.cards)
        if isinstance(what, Captured):
            claim = MustWin(1 << what.seat, most.cards)
        yield Fact([says], why, claim, supply or (NoOtherCard(),), (fact,))


def _too_many(known: Findings, what: Count, high: int, fact: Fact) -> Iterator[Fact]:
    view, seat = known.view, seat_of(known.view, what)
    if seat is None:
        return
    for least in (
        sure_rockets(known, what),
        needed_tricks(known, what),
        needed_cards(known, what),
    ):
        if least.number > high:
            limit = in_tricks(view, what, fact, "may", high)
            yield Fact([], (limit, *least.why), about=(limit,))
    if isinstance(what, Captured):
        return
    least, who = sure_rockets(known, what), 1 << seat
    if least.number == high > 0 and what.winning & view.held(who) & ~least.cards:
        test = what._replace(winning=what.winning & ~least.cards, among=view.ahead)
        claim = MayWinOnlyWith(who, least.cards) if is_plain(what) else denial(view, test)
        limit = in_tricks(view, what, fact, "may", high)
        yield Fact([(ban(test),)], (limit, *least.why), claim, about=(limit,))
    rivals = [other for other in view.seats if other != seat]
    won = what.among & view.ahead
    for other in rivals:
        won &= ~known.may_win(other)
    rest = what.among & known.may_win(seat) & ~won
    if is_plain(what) and won.bit_count() == high > 0 and rest:
        why = distinct([fact], *[known.why_loses(other, won) for other in rivals])
        reasons = (Recall(MustWinTricks(who, won)),)
        yield Fact([(ban(Tricks(who, rest)),)], why, MayNotWin(who, rest), reasons, (fact,))


def _least(known: Findings, what: Count) -> Bound:
    bounds = [sure_rockets(known, what), needed_tricks(known, what), *stated_least(known, what)]
    return max(bounds, key=lambda bound: bound.number)


def _crowded(known: Findings) -> Iterator[Fact]:
    """The seats need more tricks between them than there are."""
    view = known.view
    bounds = [_least(known, Tricks(1 << seat, view.ahead)) for seat in view.seats]
    total, tricks = sum(bound.number for bound in bounds), view.ahead.bit_count()
    if total > tricks:
        why = distinct(*[bound.why for bound in bounds])
        yield Fact([], why, reasons=(Crowded(total, tricks),))


def _race(known: Findings, race: Compare, fact: Fact) -> Iterator[Fact]:
    """The one that must be ahead cannot get enough, or needs more than has been said."""
    view, more = known.view, race.more
    lead = view.sheet.tally(more)[0] - view.sheet.tally(race.less)[0] - race.margin
    least = _least(known, race.less)
    if (needed := least.number - lead) <= 0:
        return
    why, score = (fact, *least.why), so_far(view, more) + so_far(view, race.less)
    if (most := at_most(known, more, needed - 1, fact)).number < needed:
        reasons = score + _supply(view, more, most)
        yield Fact([], why + most.why, _left(view, more, most), reasons, (fact,))
    elif isinstance(more, Tricks) and is_total(view, more) and least.number > 0:
        again = bool(view.sheet.tally(more)[0])
        claim = TrickCount(more.winners & view.everybody, "must", needed, again)
        says = Between(more._replace(among=view.ahead), needed)
        yield (enough := Fact([(says,)], why, claim, score, (fact,)))
        for each, limit in stated(known, more):
            if each.high < needed:
                limit = in_tricks(view, more, limit, "may", each.high)
                yield Fact([], (enough, limit), about=(limit,))

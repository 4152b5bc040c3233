"""Holds the bounds on a count against what the demands ask of it."""

from collections.abc import Iterator

from crew.model.cards import ROCKETS
from crew.model.english import count_of, listing
from crew.model.missions.objectives import NO_LIMIT, Between, Captured, Compare, Count, Tricks
from crew.model.wording import kind_words
from crew.solver.argument.bounds import (
    Bound,
    at_most,
    counting_card,
    is_plain,
    is_total,
    needed_cards,
    needed_tricks,
    seat_of,
    stated,
    sure_rockets,
)
from crew.solver.argument.facts import Fact, Prose, ban, distinct, some, steps_of
from crew.solver.argument.findings import Findings, limits
from crew.solver.argument.phrases import ban_words, denial_words
from crew.solver.argument.view import View, named, singles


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
            more = "more " * bool(view.sheet.captured[seat])
            amount = f"{'at most ' * bool(most)}{count_of(most, f'{more}trick')}"
            words = f"{view.name(seat)} may win {amount}"
            if len(rules := {fact.words for fact in why}) == 1 and "supposed" not in why[0].origin:
                rule = rules.pop()
                words = rule if rule.startswith(view.name(seat)) else f"{words}, since {rule}"
            yield total, Fact([(total,)], distinct(why), words=words)
    for test, fact in known.bans:
        if (seat_ := seat_of(view, test)) is not None and not fact.steps:
            if limits(test) == {"winners", "contains"} and test.contains[0] & ROCKETS:
                yield Between(Captured(seat_, test.contains[0] & view.unplayed), high=0), fact
            elif limits(test) == {"winners", "winning"}:
                recalled = Fact(fact.says, (fact,), words=ban_words(view, test, fact))
                yield Between(test, high=0), recalled


def _left_words(view: View, what: Count, most: Bound) -> str:
    seat = seat_of(view, what)
    can = f"{'so ' * bool(steps_of(most.why))}{'the crew' if seat is None else view.name(seat)} can"
    noun = "trick" if is_plain(what) else "such trick"
    if isinstance(what, Captured):
        noun = kind_words(view.deal, what.cards)
        noun = "such card" if noun.startswith("of ") else noun
    noun = "more " * bool(view.sheet.tally(what)[0]) + noun
    if isinstance(what, Tricks) and not is_plain(what) and not most.why and not most.number:
        return f"{can} win no {noun}s, for want of a card to win one with"
    if most.cards and isinstance(what, Captured):
        return f"{can} win no {noun}s but {named(most.cards)}"
    if most.cards:
        return f"{can} win {noun}s only with {named(most.cards, 'or')}"
    amount = count_of(most.number, noun)
    among = ""
    if isinstance(what, Tricks) and view.ahead & ~what.among:
        among = f" among {view.trick_words(what.among, 'and')}"
    return f"{can} win {'at most ' * bool(most.number)}{amount}{among}"


def _too_few(known: Findings, what: Count, low: int, fact: Fact) -> Iterator[Fact]:
    view, most = known.view, at_most(known, what, low - 1)
    left = _left_words(view, what, most)
    if most.number < low:
        evident = not most.number and steps_of(most.why)
        yield Fact([], (fact, *most.why), Prose("" if evident else left), words=fact.words)
    elif most.number == low and most.cards:
        says = tuple(some(counting_card(view, what, card)) for card in singles(most.cards))
        if isinstance(what, Captured):
            claim = f"{view.name(what.seat)} must win {named(most.cards)}"
        else:
            claim = f"{named(most.cards)} must {'each ' * (low > 1)}win a trick"
        prose = Prose(claim, (fact.words, "no other card is left for that"))
        yield Fact([says], (fact, *most.why), prose, words=claim)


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
            words, name = fact.words, view.name(seat)
            if is_plain(what) and not words.startswith(name):
                more = "more " * bool(view.sheet.captured[seat])
                words = f"{name} may win only {count_of(high, f'{more}trick')}, since {words}"
            yield Fact([], (fact, *least.why), words=words)
    if isinstance(what, Captured):
        return
    least = sure_rockets(known, what)
    if least.number == high > 0 and what.winning & view.held(1 << seat) & ~least.cards:
        test = what._replace(winning=what.winning & ~least.cards, among=view.ahead)
        claim = f"{view.name(seat)} may win only with {named(least.cards, 'or')}"
        yield Fact([(ban(test),)], (fact, *least.why), Prose(claim, (fact.words,)))
    rivals = [other for other in view.seats if other != seat]
    won = what.among & view.ahead
    for other in rivals:
        won &= ~known.may_win(other)
    rest = what.among & known.may_win(seat) & ~won
    if is_plain(what) and won.bit_count() == high > 0 and rest:
        why = distinct([fact], *[known.why_loses(other, won) for other in rivals])
        test = Tricks(1 << seat, rest)
        parts = (f"{view.name(seat)} wins {view.trick_words(won, 'and')}", fact.words)
        yield Fact([(ban(test),)], why, Prose(denial_words(view, test, "may"), parts))


def _crowded(known: Findings) -> Iterator[Fact]:
    """The seats need more tricks between them than there are."""
    view, bounds = known.view, []
    for seat in view.seats:
        wins = Tricks(1 << seat, view.ahead)
        options = [sure_rockets(known, wins), needed_tricks(known, wins)]
        options += [Bound(each.low, (fact,)) for each, fact in stated(known, wins)]
        bounds.append(max(options, key=lambda bound: bound.number))
    total, tricks = sum(bound.number for bound in bounds), view.ahead.bit_count()
    if total > tricks:
        shares = listing(f"{b.number} for {view.name(s)}" for s, b in enumerate(bounds) if b.number)
        text = f"that makes {total} tricks ({shares}), but only {tricks} can still be played"
        yield Fact([], distinct(*[bound.why for bound in bounds]), Prose(text))


def _race(known: Findings, race: Compare, fact: Fact) -> Iterator[Fact]:
    """The one that must be ahead cannot get enough, or needs more than has been said."""
    view, more = known.view, race.more
    lead = view.sheet.tally(more)[0] - view.sheet.tally(race.less)[0] - race.margin
    bounds = [sure_rockets(known, race.less), needed_tricks(known, race.less)]
    bounds += [Bound(each.low, (why,)) for each, why in stated(known, race.less)]
    least = max(bounds, key=lambda bound: bound.number)
    if (needed := least.number - lead) <= 0:
        return
    if (most := at_most(known, more, needed - 1)).number < needed:
        left = _left_words(view, more, most)
        yield Fact([], (fact, *least.why, *most.why), Prose(left), words=fact.words)
    elif isinstance(more, Tricks) and is_total(view, more) and least.number > 0:
        amount = count_of(needed, "more trick" if view.sheet.tally(more)[0] else "trick")
        claim = f"{view.names(more.winners)} must win at least {amount}"
        parts = (*[each.words for each in least.why if not each.sentences], fact.words)
        says, why = Between(more._replace(among=view.ahead), needed), (fact, *least.why)
        enough = Fact([(says,)], why, Prose(claim, parts, forward=True), words=claim)
        yield enough
        for each, limit in stated(known, more):
            if each.high < needed:
                yield Fact([], (enough, limit), words=limit.words)

"""Bounds on what a count can come to, against what the demands ask of it."""

from collections.abc import Iterator
from typing import NamedTuple

from crew.model.cards import ROCKETS, CardSet
from crew.model.english import count_of, listing
from crew.model.missions.objectives import NO_LIMIT, Between, Captured, Compare, Count, Tricks
from crew.model.wording import kind_words
from crew.solver.argument.facts import Fact, Prose, Why, ban, distinct, some, steps_of
from crew.solver.argument.knowledge import Knowledge, anchor_of, limits
from crew.solver.argument.phrases import ban_words, denial_words
from crew.solver.argument.subjects import refuted
from crew.solver.argument.tricks import can_be, refute
from crew.solver.argument.view import View, beating, highest, lowest, named, singles


class Bound(NamedTuple):
    """A count over the tricks ahead comes to at least, or at most, `number`."""

    number: int
    why: Why = ()
    cards: CardSet = 0  # those that make up the number, if cards do


def counts(known: Knowledge) -> Iterator[Fact]:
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


def _seat_of(view: View, what: Count) -> int | None:
    if isinstance(what, Captured):
        return what.seat
    seats = what.winners & view.everybody
    return seats.bit_length() - 1 if seats.bit_count() == 1 else None


def _is_plain(what: Count) -> bool:
    return isinstance(what, Tricks) and limits(what) <= {"winners", "among"}


def _totals(known: Knowledge) -> Iterator[tuple[Between, Fact]]:
    """What limits on separate tricks allow a seat in all, and bans on cards as counts."""
    view = known.view
    for seat in view.seats:
        tricks = known.may_win(seat)
        most, why = tricks.bit_count(), known.why_loses(seat, view.ahead)
        for objective, fact in known.counts:
            if isinstance(objective, Between) and isinstance(test := objective.what, Tricks):
                saved = (test.among & tricks).bit_count() - objective.high
                if _is_plain(test) and _seat_of(view, test) == seat and saved > 0:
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
        if (seat_ := _seat_of(view, test)) is not None and not fact.steps:
            if limits(test) == {"winners", "contains"} and test.contains[0] & ROCKETS:
                yield Between(Captured(seat_, test.contains[0] & view.unplayed), high=0), fact
            elif limits(test) == {"winners", "winning"}:
                recalled = Fact(fact.says, (fact,), words=ban_words(view, test, fact))
                yield Between(test, high=0), recalled


def _item(view: View, what: Count, card: CardSet) -> Tricks:
    if isinstance(what, Captured):
        return Tricks(1 << what.seat, contains=(card,))
    return what._replace(winning=card, among=what.among & view.ahead)


def _items(view: View, what: Count) -> CardSet:
    """The cards that can add one each: by being captured, or by winning a trick."""
    if isinstance(what, Captured):
        return what.cards & view.unplayed
    return what.winning & (view.held(what.winners) | view.unplayed & ~view.settled)


def _most(known: Knowledge, what: Count, enough: int) -> Bound:
    """Rules cards out, the cheapest first, until only `enough` are left or no more can be."""
    view, seat = known.view, _seat_of(known.view, what)
    if isinstance(what, Tricks) and seat is not None:
        if (number := (known.may_win(seat) & what.among).bit_count()) <= enough:
            return Bound(number, known.why_loses(seat, what.among))
    cards, lost, open_ = _items(view, what), {}, 0
    for card in reversed(singles(cards)):
        open_ |= card * can_be(known, _item(view, what, card))
        if open_.bit_count() > enough + 1:
            return Bound(cards.bit_count(), (), cards)
    for card in singles(cards & ~open_):
        if cards.bit_count() > enough and (found := refute(known, test := _item(view, what, card))):
            lost[card] = refuted(test, found, Prose(denial_words(view, test)))
    needed = sorted(lost, key=lambda card: lost[card].length)[: max(0, cards.bit_count() - enough)]
    reasons = {lost[card].prose.parts for card in needed}
    told = {card: fact for card, fact in lost.items() if fact.prose.parts in reasons}
    cards -= sum(told)
    return Bound(cards.bit_count(), _merged(told), cards * (len(told) == len(lost)))


def _merged(lost: dict[CardSet, Fact]) -> Why:
    """Cards that are ruled out for one reason take one step."""
    groups: dict[tuple[str, ...], list[CardSet]] = {}
    for card, fact in lost.items():
        groups.setdefault(fact.prose.parts, []).append(card)
    merged = []
    for cards in groups.values():
        facts, first = [lost[card] for card in cards], named(cards[0])
        prose = facts[0].prose
        every = named(sum(cards), "and" if prose.claim.startswith(first) else "or")
        merged.append(
            Fact(
                [tuple(objective for fact in facts for objective in fact.says[0])],
                distinct(*[fact.premises for fact in facts]),
                prose._replace(claim=prose.claim.replace(first, every, 1)),
                cards=facts[0].cards,
                claims=tuple(claim for fact in facts for claim in fact.claims),
            )
        )
    return tuple(merged)


def _left_words(view: View, what: Count, most: Bound) -> str:
    seat = _seat_of(view, what)
    who = "the crew" if seat is None else view.name(seat)
    so = "so " * bool(steps_of(most.why))
    if not most.cards:
        noun = "trick" if _is_plain(what) else "such trick"
        if isinstance(what, Captured):
            noun = kind_words(view.deal, what.cards)
            noun = "such card" if noun.startswith("of ") else noun
        more = "more " * bool(view.sheet.tally(what)[0])
        among = ""
        if isinstance(what, Tricks) and view.ahead & ~what.among:
            among = f" among {view.trick_words(what.among, 'and')}"
        return f"{so}{who} can win {'at most ' * bool(most.number)}{count_of(most.number, more + noun)}{among}"
    if isinstance(what, Captured):
        kind = kind_words(view.deal, what.cards, 2)
        kind = "those cards" if kind.startswith("of ") else f"the {kind}"
        return f"{so}of {kind}, {who} can still win only {named(most.cards)}"
    return f"{so}{who} can win {'a trick' if _is_plain(what) else 'such a trick'} only with {named(most.cards, 'or')}"


def _too_few(known: Knowledge, what: Count, low: int, fact: Fact) -> Iterator[Fact]:
    view, most = known.view, _most(known, what, low - 1)
    left = _left_words(view, what, most)
    if most.number < low:
        evident = not most.number and steps_of(most.why)
        yield Fact([], (fact, *most.why), Prose("" if evident else left), words=fact.words)
    elif most.number == low and most.cards:
        says = tuple(some(_item(view, what, card)) for card in singles(most.cards))
        if isinstance(what, Captured):
            claim = f"{view.name(what.seat)} must win {named(most.cards)}"
        else:
            claim = f"{named(most.cards)} must {'each ' * (low > 1)}win a trick"
        prose = Prose(claim, (fact.words, "no other card is left for that"))
        yield Fact([says], (fact, *most.why), prose, words=claim)


def _too_many(known: Knowledge, what: Count, high: int, fact: Fact) -> Iterator[Fact]:
    view, seat = known.view, _seat_of(known.view, what)
    if seat is None:
        return
    for least in (
        _sure_rockets(known, what),
        _needed_tricks(known, what),
        _needed_cards(known, what),
    ):
        if least.number > high:
            yield Fact([], (fact, *least.why), words=fact.words)
    if isinstance(what, Captured):
        return
    least = _sure_rockets(known, what)
    if least.number == high > 0 and what.winning & view.held(1 << seat) & ~least.cards:
        test = what._replace(winning=what.winning & ~least.cards, among=view.ahead)
        claim = f"{view.name(seat)} may win only with {named(least.cards, 'or')}"
        yield Fact([(ban(test),)], (fact, *least.why), Prose(claim, (fact.words,)))
    rivals = [other for other in view.seats if other != seat]
    won = what.among & view.ahead
    for other in rivals:
        won &= ~known.may_win(other)
    rest = what.among & known.may_win(seat) & ~won
    if _is_plain(what) and won.bit_count() == high > 0 and rest:
        why = distinct([fact], *[known.why_loses(other, won) for other in rivals])
        test = Tricks(1 << seat, rest)
        parts = (f"{view.name(seat)} wins {view.trick_words(won, 'and')}", fact.words)
        yield Fact([(ban(test),)], why, Prose(denial_words(view, test, "may"), parts))


def _sure_rockets(known: Knowledge, what: Count) -> Bound:
    """A seat's rockets win tricks, but for one left over and one under each higher rocket."""
    view, seat = known.view, _seat_of(known.view, what)
    if seat is None or ROCKETS & view.unplayed & ~view.settled:
        return Bound(0)
    if isinstance(what, Tricks):
        if limits(what) - {"winners", "winning", "among"} or view.ahead & ~what.among:
            return Bound(0)
    own = view.held(1 << seat) & ROCKETS & _items(view, what)
    rivals, spent, sure = view.unplayed & ROCKETS & ~view.held(1 << seat), 0, 0
    for card in reversed(singles(own)):
        if free := rivals & beating(card) & ~spent:
            spent |= highest(free)
        else:
            sure |= card
    own &= -lowest(sure)  # lower ones, which can be beaten, add nothing
    falls = [known.falls(card) for card in singles(own)]
    if (number := sure.bit_count() - (None in falls)) <= 0:
        return Bound(0)
    name, rivals = view.name(seat), rivals & beating(lowest(sure))
    parts = [f"{name} holds {named(own)}", "no other hand has a higher card"]
    if rivals:
        parts[1] = f"{named(rivals)} can beat only one of them{' each' * (rivals.bit_count() > 1)}"
    parts += ["only one card is left over"] * (None in falls)
    amount = count_of(number, view.rocket if isinstance(what, Captured) else "trick")
    means = "" if isinstance(what, Captured) else f" with {view.rocket}s"
    counted = Captured(seat, own) if isinstance(what, Captured) else Tricks(1 << seat, winning=own)
    prose = Prose(f"{name} is bound to win at least {amount}{means}", tuple(parts))
    why = distinct(*[each or () for each in falls])
    return Bound(number, (Fact([(Between(counted, number),)], why, prose),), own)


def _needed_tricks(known: Knowledge, what: Count) -> Bound:
    """Cards that a seat must win take a trick each, if they cannot share one."""
    view, seat = known.view, _seat_of(known.view, what)
    if seat is None or not _is_total(view, what):
        return Bound(0)
    wanted = {card: fact for card, fact in _wanted(known, seat).items() if card & view.settled}
    best = Bound(0)
    for holder in view.seats:
        cards = sum(wanted) & view.held(1 << holder)
        why = [wanted[card] for card in singles(cards)]
        parts = [f"{view.name(holder)} can play only one of {named(cards)} to a trick"]
        for other in view.seats if cards else ():
            early = sum(wanted) & view.held(1 << other)
            for card in singles(cards):
                early &= known.timing(card).before.cards
            if early and len(parts) == 1:
                why += [wanted[card] for card in singles(early)]
                why += [f for card in singles(cards) for f in known.timing(card).before.why(early)]
                parts.append(f"{view.name(other)}'s {named(early)} must fall before any of them")
                cards |= early
        if (number := cards.bit_count()) > max(1, best.number):
            claim = f"{view.name(seat)} needs {number} tricks to win {named(cards)}"
            says = Between(Tricks(1 << seat, view.ahead), number)
            best = Bound(number, (Fact([(says,)], distinct(why), Prose(claim, tuple(parts))),))
    return best


def _needed_cards(known: Knowledge, what: Count) -> Bound:
    if not isinstance(what, Captured):
        return Bound(0)
    wanted = {card: fact for card, fact in _wanted(known, what.seat).items() if card & what.cards}
    says = Between(Captured(what.seat, sum(wanted)), len(wanted))
    prose = Prose(f"{known.view.name(what.seat)} must win {named(sum(wanted))}")
    return Bound(len(wanted), (Fact([(says,)], distinct(wanted.values()), prose),))


def _wanted(known: Knowledge, seat: int) -> dict[CardSet, Fact]:
    """The cards that `seat` must win."""
    needs = [
        (anchor_of(test), fact) for test, fact in known.needs if _seat_of(known.view, test) == seat
    ]
    return {card: fact for card, fact in needs if card & known.view.unplayed}


def _stated(known: Knowledge, what: Count) -> list[tuple[Between, Fact]]:
    """What the facts say outright of a seat's number of tricks."""
    view = known.view
    return [
        (objective, fact)
        for objective, fact in known.counts
        if isinstance(objective, Between) and _is_total(view, objective.what)
        if _is_total(view, what) and _seat_of(view, objective.what) == _seat_of(view, what)
    ]


def _is_total(view: View, what: Count) -> bool:
    return isinstance(what, Tricks) and _is_plain(what) and not view.ahead & ~what.among


def _crowded(known: Knowledge) -> Iterator[Fact]:
    """The seats need more tricks between them than there are."""
    view, bounds = known.view, []
    for seat in view.seats:
        wins = Tricks(1 << seat, view.ahead)
        options = [_sure_rockets(known, wins), _needed_tricks(known, wins)]
        for objective, fact in known.counts:
            if isinstance(objective, Between) and objective.low > 0 and _is_plain(objective.what):
                if _seat_of(view, objective.what) == seat:
                    options.append(Bound(objective.low, (fact,)))
        bounds.append(max(options, key=lambda bound: bound.number))
    total, tricks = sum(bound.number for bound in bounds), view.ahead.bit_count()
    if total > tricks:
        shares = listing(f"{b.number} for {view.name(s)}" for s, b in enumerate(bounds) if b.number)
        text = f"that makes {total} tricks, {shares}, but there are only {tricks}"
        yield Fact([], distinct(*[bound.why for bound in bounds]), Prose(text))


def _race(known: Knowledge, race: Compare, fact: Fact) -> Iterator[Fact]:
    """The one that must be ahead cannot get enough, or needs more than has been said."""
    view, more = known.view, race.more
    lead = view.sheet.tally(more)[0] - view.sheet.tally(race.less)[0] - race.margin
    bounds = [_sure_rockets(known, race.less), _needed_tricks(known, race.less)]
    bounds += [Bound(each.low, (why,)) for each, why in _stated(known, race.less)]
    least = max(bounds, key=lambda bound: bound.number)
    if (needed := least.number - lead) <= 0:
        return
    if (most := _most(known, more, needed - 1)).number < needed:
        left = _left_words(view, more, most)
        yield Fact([], (fact, *least.why, *most.why), Prose(left), words=fact.words)
    elif isinstance(more, Tricks) and _is_total(view, more) and least.number > 0:
        amount = count_of(needed, "more trick" if view.sheet.tally(more)[0] else "trick")
        claim = f"{view.names(more.winners)} must win at least {amount}"
        parts = (*[each.words for each in least.why if not each.sentences], fact.words)
        says, why = Between(more._replace(among=view.ahead), needed), (fact, *least.why)
        enough = Fact([(says,)], why, Prose(claim, parts, forward=True), words=claim)
        yield enough
        for each, limit in _stated(known, more):
            if each.high < needed:
                yield Fact([], (enough, limit), words=limit.words)

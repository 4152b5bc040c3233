"""The least and the most that a count over the tricks ahead can come to, and why."""

from typing import NamedTuple

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet
from crew.model.english import count_of
from crew.model.missions.objectives import Between, Captured, Count, Tricks
from crew.solver.argument.facts import Fact, Prose, Why, distinct
from crew.solver.argument.findings import Findings, anchor_of, limits
from crew.solver.argument.phrases import denial_words
from crew.solver.argument.subjects import refuted
from crew.solver.argument.tricks import can_be, refute
from crew.solver.argument.view import View, beating, highest, lowest, named, singles


class Bound(NamedTuple):
    """A count over the tricks ahead comes to at least, or at most, `number`."""

    number: int
    why: Why = ()
    cards: CardSet = 0  # those that make up the number, if cards do


def seat_of(view: View, what: Count) -> int | None:
    if isinstance(what, Captured):
        return what.seat
    seats = what.winners & view.everybody
    return seats.bit_length() - 1 if seats.bit_count() == 1 else None


def is_plain(what: Count) -> bool:
    return isinstance(what, Tricks) and limits(what) <= {"winners", "among"}


def counting_card(view: View, what: Count, card: CardSet) -> Tricks:
    if isinstance(what, Captured):
        return Tricks(1 << what.seat, contains=(card,))
    return what._replace(winning=card, among=what.among & view.ahead)


def _items(view: View, what: Count) -> CardSet:
    """The cards that can add one each: by being captured, or by winning a trick."""
    if isinstance(what, Captured):
        return what.cards & view.unplayed
    return what.winning & (view.held(what.winners) | view.unplayed & ~view.settled)


def at_most(known: Findings, what: Count, enough: int) -> Bound:
    """Rules cards out, the cheapest first, until only `enough` are left or no more can be."""
    view, seat = known.view, seat_of(known.view, what)
    if isinstance(what, Tricks) and seat is not None:
        number = (known.may_win(seat) & what.among).bit_count()
        if number <= enough:
            return Bound(number, known.why_loses(seat, what.among))
    cards, lost, open_ = _items(view, what), {}, 0
    for card in reversed(singles(cards)):
        open_ |= card * can_be(known, counting_card(view, what, card))
        if open_.bit_count() > enough + 1:
            return Bound(cards.bit_count(), (), cards)
    for card in singles(cards & ~open_):
        if cards.bit_count() > enough and (
            found := refute(known, test := counting_card(view, what, card))
        ):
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


def sure_rockets(known: Findings, what: Count) -> Bound:
    """A seat's rockets win tricks, but for one left over and one under each higher rocket."""
    view, seat = known.view, seat_of(known.view, what)
    if seat is None or ROCKETS & view.unplayed & ~view.settled:
        return Bound(0)
    if isinstance(what, Tricks) and not is_total(view, what._replace(winning=ALL_CARDS)):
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


def needed_tricks(known: Findings, what: Count) -> Bound:
    """Cards that a seat must win take a trick each, if they cannot share one."""
    view, seat = known.view, seat_of(known.view, what)
    if seat is None or not is_total(view, what):
        return Bound(0)
    wanted = {card: fact for card, fact in _wanted(known, seat).items() if card & view.settled}
    best = Bound(0)
    for holder in view.seats:
        cards = sum(wanted) & view.held(1 << holder)
        why = [wanted[card] for card in singles(cards)]
        parts, chained = _one_each(view, cards), False
        for other in view.seats if cards else ():
            early = sum(wanted) & view.held(1 << other)
            for card in singles(cards):
                early &= known.timing(card).before.cards
            if early and not chained:
                why += [wanted[card] for card in singles(early)]
                why += [f for card in singles(cards) for f in known.timing(card).before.why(early)]
                parts += [
                    *_one_each(view, early),
                    f"{named(early)} must fall before {named(cards)}",
                ]
                cards, chained = cards | early, True
        if (number := cards.bit_count()) > max(1, best.number):
            claim = f"{view.name(seat)} needs {number} tricks to win {named(cards)}"
            says = Between(Tricks(1 << seat, view.ahead), number)
            best = Bound(number, (Fact([(says,)], distinct(why), Prose(claim, tuple(parts))),))
    return best


def _one_each(view: View, cards: CardSet) -> list[str]:
    if cards.bit_count() < 2:
        return []
    return [f"{view.name(view.holder[lowest(cards)])} plays only one of {named(cards)} to a trick"]


def needed_cards(known: Findings, what: Count) -> Bound:
    if not isinstance(what, Captured):
        return Bound(0)
    wanted = {card: fact for card, fact in _wanted(known, what.seat).items() if card & what.cards}
    says = Between(Captured(what.seat, sum(wanted)), len(wanted))
    prose = Prose(f"{known.view.name(what.seat)} must win {named(sum(wanted))}")
    return Bound(len(wanted), (Fact([(says,)], distinct(wanted.values()), prose),))


def _wanted(known: Findings, seat: int) -> dict[CardSet, Fact]:
    """The cards that `seat` must win."""
    needs = [
        (anchor_of(test), fact) for test, fact in known.needs if seat_of(known.view, test) == seat
    ]
    return {card: fact for card, fact in needs if card & known.view.unplayed}


def stated(known: Findings, what: Count) -> list[tuple[Between, Fact]]:
    """What the facts say outright of a seat's number of tricks."""
    view = known.view
    return [
        (objective, fact)
        for objective, fact in known.counts
        if isinstance(objective, Between) and is_total(view, objective.what)
        if is_total(view, what) and seat_of(view, objective.what) == seat_of(view, what)
    ]


def is_total(view: View, what: Count) -> bool:
    return isinstance(what, Tricks) and is_plain(what) and not view.ahead & ~what.among

"""The least and the most that a count over the tricks ahead can come to, and why."""

from functools import reduce
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet
from crew.model.missions.objectives import Between, Captured, Count, Tricks
from crew.solver.analysis.argument.clauses.claims import (
    Before,
    Claim,
    MustWin,
    NeedsTricks,
    Recall,
    SureRockets,
    TrickCount,
)
from crew.solver.analysis.argument.clauses.table import (
    BeatOneEach,
    OneAtATime,
    OneLeftOver,
    Said,
    holding,
    without,
)
from crew.solver.analysis.argument.facts import Fact, Why, distinct, spelled_out
from crew.solver.analysis.argument.findings import Findings, anchor_of, is_plain, seat_of
from crew.solver.analysis.argument.phrases import denial
from crew.solver.analysis.argument.subjects import refuted
from crew.solver.analysis.argument.tricks import can_be, refute
from crew.solver.analysis.argument.view import View, beating, highest, lowest, singles


class Bound(NamedTuple):
    """A count over the tricks ahead comes to at least, or at most, `number`."""

    number: int
    why: Why = ()
    cards: CardSet = 0  # those that make up the number, if cards do


def counting_card(view: View, what: Count, card: CardSet) -> Tricks:
    if isinstance(what, Captured):
        return Tricks(1 << what.seat, contains=(card,))
    return what._replace(winning=card, among=what.among & view.ahead)


def items(view: View, what: Count) -> CardSet:
    """The cards that can add one each: by being captured, or by winning a trick."""
    if isinstance(what, Captured):
        return what.cards & view.unplayed
    return what.winning & (view.held(what.winners) | view.unplayed & ~view.settled)


def at_most(known: Findings, what: Count, enough: int, about: Fact) -> Bound:
    """Rules cards out, the cheapest first, until only `enough` are left or no more can be."""
    view, seat = known.view, seat_of(known.view, what)
    if isinstance(what, Tricks) and seat is not None:
        number = (known.may_win(seat) & what.among).bit_count()
        if number <= enough:
            return Bound(number, known.why_loses(seat, what.among))
    cards, lost, open_ = items(view, what), {}, 0
    for card in reversed(singles(cards)):
        open_ |= card * can_be(known, counting_card(view, what, card))
        if open_.bit_count() > enough + 1:
            return Bound(cards.bit_count(), (), cards)
    for card in singles(cards & ~open_):
        if cards.bit_count() > enough and (
            found := refute(known, test := counting_card(view, what, card))
        ):
            lost[card] = refuted(test, found, denial(view, test), about=(about,))
    needed = sorted(lost, key=lambda card: lost[card].length)[: max(0, cards.bit_count() - enough)]
    reasons = {lost[card].reasons for card in needed}
    told = {card: fact for card, fact in lost.items() if fact.reasons in reasons}
    cards -= sum(told)
    return Bound(cards.bit_count(), merged(told), cards * (len(told) == len(lost)))


def merged(lost: dict[CardSet, Fact]) -> Why:
    """Cards that are ruled out for one reason take one step."""
    groups: dict[tuple[Claim, tuple[Said, ...]], list[Fact]] = {}
    for fact in lost.values():
        assert fact.claim
        groups.setdefault((fact.claim.stem, fact.reasons), []).append(fact)
    return tuple(
        Fact(
            [tuple(objective for fact in facts for objective in fact.says[0])],
            distinct(*[fact.premises for fact in facts]),
            reduce(Claim.joined, [fact.claim for fact in facts if fact.claim]),
            reasons,
            facts[0].about,
            lemmas=tuple(lemma for fact in facts for lemma in fact.lemmas),
        )
        for (_, reasons), facts in groups.items()
    )


def sure_rockets(known: Findings, what: Count) -> Bound:
    """A seat's rockets win tricks, but for one left over and one under each higher rocket."""
    view, seat = known.view, seat_of(known.view, what)
    if seat is None or ROCKETS & view.unplayed & ~view.settled:
        return Bound(0)
    if isinstance(what, Tricks) and not is_total(view, what._replace(winning=ALL_CARDS)):
        return Bound(0)
    own = view.held(1 << seat) & ROCKETS & items(view, what)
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
    reasons: list[Said] = [holding(view, seat, own)]
    if rivals := rivals & beating(lowest(sure)):
        reasons.append(BeatOneEach(rivals, lowest(sure)))
    else:
        reasons += without(view, view.everybody - (1 << seat), ROCKETS, lowest(sure))
    reasons += [OneLeftOver()] * (None in falls)
    counted = Captured(seat, own) if isinstance(what, Captured) else Tricks(1 << seat, winning=own)
    why, claim = distinct(*[each or () for each in falls]), SureRockets(1 << seat, number, own)
    return Bound(number, (Fact([(Between(counted, number),)], why, claim, tuple(reasons)),), own)


def needed_tricks(known: Findings, what: Count) -> Bound:
    """Cards that a seat must win take a trick each, if they cannot share one."""
    view, seat = known.view, seat_of(known.view, what)
    if seat is None or not is_total(view, what):
        return Bound(0)
    wanted = {card: fact for card, fact in wanted_cards(known, seat).items() if card & view.settled}
    best = Bound(0)
    for holder in view.seats:
        cards = sum(wanted) & view.held(1 << holder)
        why = [wanted[card] for card in singles(cards)]
        reasons, chained = _one_each(view, cards), False
        for other in view.seats if cards else ():
            early = sum(wanted) & view.held(1 << other)
            for card in singles(cards):
                early &= known.timing(card).before.cards
            if early and not chained:
                why += [wanted[card] for card in singles(early)]
                why += [f for card in singles(cards) for f in known.timing(card).before.why(early)]
                reasons += [*_one_each(view, early), Recall(Before(early, cards))]
                cards, chained = cards | early, True
        if (number := cards.bit_count()) > max(1, best.number):
            claim = NeedsTricks(1 << seat, number, cards)
            says = Between(Tricks(1 << seat, view.ahead), number)
            best = Bound(number, (Fact([(says,)], distinct(why), claim, tuple(reasons)),))
    return best


def _one_each(view: View, cards: CardSet) -> list[Said]:
    return [OneAtATime(1 << view.holder[lowest(cards)], cards)] if cards.bit_count() > 1 else []


def needed_cards(known: Findings, what: Count) -> Bound:
    if not isinstance(what, Captured):
        return Bound(0)
    wanted = {
        card: fact for card, fact in wanted_cards(known, what.seat).items() if card & what.cards
    }
    says = Between(Captured(what.seat, sum(wanted)), len(wanted))
    claim = MustWin(1 << what.seat, sum(wanted))
    return Bound(len(wanted), (Fact([(says,)], distinct(wanted.values()), claim),))


def wanted_cards(known: Findings, seat: int) -> dict[CardSet, Fact]:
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


def in_tricks(view: View, what: Count, fact: Fact, mood: str, count: int) -> Fact:
    """`fact` as the tricks that a seat "must" or "may" win, unless it says that already."""
    source, seat = fact.source, seat_of(view, what)
    plain = isinstance(source.claim, TrickCount) or sum(map(len, source.says)) == 1
    if seat is None or plain or not is_total(view, what):
        return fact
    wins = Tricks(1 << seat, view.ahead)
    says = Between(wins, count) if mood == "must" else Between(wins, high=count)
    return spelled_out(says, (fact,), TrickCount(1 << seat, mood, count, bool(view.won[seat])))


def stated_least(known: Findings, what: Count) -> list[Bound]:
    view = known.view
    return [
        Bound(each.low, (in_tricks(view, what, fact, "must", each.low),))
        for each, fact in stated(known, what)
        if each.low > 0
    ]


def is_total(view: View, what: Count) -> bool:
    return isinstance(what, Tricks) and is_plain(what) and not view.ahead & ~what.among

"""What follows from the facts. Each rule supposes the opposite of a trick, and refutes that."""

from collections.abc import Iterator

from crew.model.cards import ROCKETS, CardSet
from crew.model.missions.objectives import Tricks
from crew.solver.analysis.argument.clauses.claims import (
    Claim,
    KeepsLead,
    KeepUntil,
    LeftOver,
    LosesLead,
    NotKeptUntil,
    NotPlayedBy,
    NotRidBefore,
    NoWinBefore,
    PlayBy,
    RidBefore,
    Suppose,
    WinsTheRest,
)
from crew.solver.analysis.argument.clauses.supposed import NextWin, Opening, TakeOver
from crew.solver.analysis.argument.clauses.table import HasLead, Said, Unbeatable
from crew.solver.analysis.argument.facts import Fact, ban, distinct, trick_of, while_held
from crew.solver.analysis.argument.findings import Findings, anchor_of
from crew.solver.analysis.argument.phrases import denial
from crew.solver.analysis.argument.subjects import (
    Subject,
    card_subject,
    key_cards,
    key_tricks,
    number_subject,
    refuted,
)
from crew.solver.analysis.argument.tricks import Refutation, can_be, open_ways, refute
from crew.solver.analysis.argument.view import View, highest, lowest, singles

MOST_SUBJECTS = 9  # a whole suit


def left_over(known: Findings) -> Iterator[Fact]:
    """A card that can never be played is the one left over, so all the others are played."""
    for card in key_cards(known):
        subject = card_subject(known, card)
        may_stay = known.falls(card) is None and subject.test.winners
        if may_stay and (found := refute(known, subject.test)):
            yield refuted(subject.whole, found, LeftOver(card), subject.why)


def orders(known: Findings) -> Iterator[Fact]:
    """Cards that must fall before a key trick, or by then, or no earlier."""
    view, keys = known.view, key_cards(known)[:MOST_SUBJECTS]
    subjects = [card_subject(known, card) for card in keys if not card & view.table]
    subjects += [number_subject(known, trick) for trick in key_tricks(known)]
    for subject in subjects:
        if not (ways := open_ways(known, subject.test)):
            continue
        # Beyond the keys, what matters is the suit of the trick and the cards that can win it.
        suits, winning = {way.suit for way in ways}, {way.winning for way in ways}
        near = sum(keys) | sum(view.covers.values()) * bool(subject.card)
        near |= sum(suits) * (len(suits) == 1) | sum(winning) * (len(winning) <= 2)
        near &= view.unplayed & ~subject.card & ~view.table
        yield from _earlier(known, subject, near)
        if subject.card:
            yield from _not_earlier(known, subject, near)


def _ordered(
    subject: Subject, test: Tricks, found: Refutation, claim: Claim, unless: Claim
) -> Fact:
    """A matter of holdings reads as it stands. Anything else needs what is supposed."""
    plain = found.kinds == {"holding"} and not any(isinstance(c, Opening) for c in found.clauses)
    return refuted(test, found, claim, subject.why, opening=[Suppose(unless)] * (not plain))


def _earlier(known: Findings, subject: Subject, cards: CardSet) -> Iterator[Fact]:
    view = known.view
    timing = known.timing(subject.card) if subject.card else known.timing_of(subject.test.among)
    groups: dict[tuple[int, tuple[Said, ...]], dict[CardSet, Refutation]] = {}
    for card in singles(cards & ~timing.before.cards):
        held_back = while_held(subject.test, card, after=True)
        if not card & timing.upto.cards and can_be(known, held_back):
            continue
        if found := refute(known, while_held(subject.test, card)):
            groups.setdefault((view.holder[card], found.clauses), {})[card] = found
        elif not card & timing.upto.cards and (late := refute(known, held_back)):
            of, test = (1 << view.holder[card], card, subject.trick), subject.whole
            claim = PlayBy(*of, now=test.among == view.now)
            yield _ordered(
                subject, while_held(test, card, after=True), late, claim, NotPlayedBy(*of)
            )
    for (seat, _), group in groups.items():
        early, found = sum(group), next(iter(group.values()))
        found = found._replace(
            premises=distinct(*[each.premises for each in group.values()]),
            lemmas=tuple(lemma for each in group.values() for lemma in each.lemmas),
        )
        of, test = (1 << seat, early, subject.trick), while_held(subject.whole, early)
        yield _ordered(subject, test, found, RidBefore(*of), NotRidBefore(*of))


def _not_earlier(known: Findings, subject: Subject, cards: CardSet) -> Iterator[Fact]:
    if (falls := known.falls(subject.card)) is None:
        return
    view, timing = known.view, known.timing(subject.card)
    for card in singles(cards & ~timing.since.cards & ~timing.before.cards):
        if found := refute(known, subject.test, gone=card):
            of = 1 << view.holder[card], card, subject.trick
            test = while_held(trick_of(card), subject.card, after=True)
            opening, why = [Suppose(NotKeptUntil(*of))], subject.why + falls
            yield refuted(test, found, KeepUntil(*of), why, about=subject.why, opening=opening)


def next_winners(known: Findings) -> Iterator[Fact]:
    """Who can win each of the next tricks, and so lead the one after it."""
    view = known.view
    for trick in dict.fromkeys([*singles(view.ahead)[: 1 + bool(view.table)], *key_tricks(known)]):
        seats = sum(1 << seat for seat in view.seats if known.may_win(seat) & trick)
        winners = {view.holder[way.winning] for way in open_ways(known, Tricks(seats, trick))}
        for test in (
            Tricks(group, trick) for group in _groups(seats & ~sum(1 << s for s in winners))
        ):
            if found := refute(known, test):
                yield refuted(test, found, denial(view, test))


def _groups(seats: int) -> list[int]:
    """One step for all of them saves steps, and one for each saves words."""
    return list(dict.fromkeys([seats, *singles(seats)])) if seats else []


def idle_seats(known: Findings) -> Iterator[Fact]:
    """Seats that win no trick at all, or none before a key card.

    If none of them can win a trick after only the others have, none can be the first to.
    """
    view = known.view
    never = 0
    for card in [0, *key_cards(known)[:3]] if view.all_settled else ():
        if card & view.table:
            continue
        wins = Tricks(among=view.ahead)
        wins = while_held(wins, card, after=True) if card else wins
        done = never | sum(1 << seat for seat in view.seats if not known.may_win(seat))
        for test, _ in known.idle:
            done |= test.winners * (test.until == card and test.among == view.ahead)
        idle = view.everybody if view.table else view.everybody - (1 << view.leader)
        while able := sum(
            seat
            for seat in singles(idle & ~done)
            if can_be(known, wins._replace(winners=seat), idle=idle)
        ):
            idle -= able
        never = never if card else idle
        for seats in _groups(idle & ~done) * (idle != view.everybody):
            test = wins._replace(winners=seats)
            if found := refute(known, test, idle=seats):
                yield _never_wins(view, test, card, found)


def _never_wins(view: View, test: Tricks, card: CardSet, found: Refutation) -> Fact:
    seats = test.winners
    claim = NoWinBefore(seats, card) if card else denial(view, Tricks(seats))
    if view.table:
        return refuted(test, found, claim, opening=[NextWin(seats, card)])
    return refuted(test, found, claim, opening=[HasLead(1 << view.leader), TakeOver(seats, card)])


def lost_leads(known: Findings) -> Iterator[Fact]:
    """A seat that loses a trick, and can win none that another leads, never has the lead again."""
    view, needs = known.view, {anchor_of(test): test.winners for test, _ in known.needs}
    for card, seats in list(needs.items())[:3] if view.all_settled else ():
        if not card & view.unplayed & ~view.table or seats.bit_count() != 1:
            continue
        seat = seats.bit_length() - 1
        lost = lowest(view.ahead & ~known.may_win(seat))
        later = view.ahead & -(lost << 1)
        test = while_held(Tricks(seats, later), card, after=True)
        if not later & known.may_win(seat) or known.knows(ban(test)):
            continue
        if found := refute(known, test._replace(leaders=view.everybody - seats)):
            claim, opening = NoWinBefore(seats, card, lost), [TakeOver(seats, card, lost)]
            yield refuted(test, found, claim, known.why_loses(seat, lost), opening=opening)


def kept_leads(known: Findings) -> Iterator[Fact]:
    """A seat that cannot lose the lead wins every trick after its first, and so the last."""
    view, last = known.view, singles(known.view.ahead)[-1]
    for seat in view.seats if view.all_settled else ():
        tricks = (known.may_win(seat) << 1) & view.later
        sure = view.held(1 << seat) & highest(view.unplayed & ROCKETS)
        if not (sure and tricks and known.may_win(seat) & last == 0):
            continue
        test = Tricks(view.everybody - (1 << seat), tricks, leaders=1 << seat)
        if (found := refute(known, test)) and (falls := known.falls(sure)) is not None:
            who = 1 << seat
            kept = refuted(test, found, KeepsLead(who), opening=[Suppose(LosesLead(who))])
            about = known.why_loses(seat, last)
            why = (kept, *falls, *known.why_loses(seat, view.ahead))
            yield Fact(
                [], distinct(why, about), WinsTheRest(who, sure), (Unbeatable(who, sure),), about
            )

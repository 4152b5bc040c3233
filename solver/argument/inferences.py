"""What follows from the facts. Each rule supposes the opposite of a trick, and refutes that."""

from collections.abc import Iterator

from crew.model.cards import ROCKETS, CardSet
from crew.model.missions.objectives import Tricks
from crew.solver.argument.facts import Fact, Prose, ban, distinct, trick_of, while_held
from crew.solver.argument.findings import Findings, anchor_of
from crew.solver.argument.phrases import denial_words
from crew.solver.argument.subjects import (
    Subject,
    card_subject,
    key_cards,
    key_tricks,
    number_subject,
    refuted,
)
from crew.solver.argument.tricks import Refutation, can_be, open_ways, refute
from crew.solver.argument.view import View, highest, lowest, named, singles

MOST_SUBJECTS = 9  # a whole suit


def left_over(known: Findings) -> Iterator[Fact]:
    """A card that can never be played is the one left over, so all the others are played."""
    for card in key_cards(known):
        subject = card_subject(known, card)
        may_stay = known.falls(card) is None and subject.test.winners
        if may_stay and (found := refute(known, subject.test)):
            claim = f"{named(card)} must be the card that is left over"
            prose = Prose(claim, denial=subject.denial(known.view))
            yield refuted(subject.whole, found, prose, subject.why)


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


def _prose(view: View, subject: Subject, claim: str, found: Refutation) -> Prose:
    """A matter of holdings reads as it stands. Anything else needs what is at stake."""
    if found.kinds == {"holding"} and len(found.parts) <= 2:
        return Prose(claim, forward=True)
    return Prose(claim, denial=subject.denial(view))


def _earlier(known: Findings, subject: Subject, cards: CardSet) -> Iterator[Fact]:
    view, when = known.view, subject.words(known.view)
    timing = known.timing(subject.card) if subject.card else known.timing_of(subject.test.among)
    groups: dict[tuple[int, tuple[str, ...]], dict[CardSet, Refutation]] = {}
    for card in singles(cards & ~timing.before.cards):
        held_back = while_held(subject.test, card, after=True)
        if not card & timing.upto.cards and can_be(known, held_back):
            continue
        if found := refute(known, while_held(subject.test, card)):
            groups.setdefault((view.holder[card], found.parts), {})[card] = found
        elif not card & timing.upto.cards and (late := refute(known, held_back)):
            name, where = view.name(view.holder[card]), "the trick of " * bool(subject.card)
            claim = f"{name} must play {named(card)} in {where}{when} or earlier"
            if subject.test.among == view.now:
                claim = f"{name} must play {named(card)} in {when}"
            prose = _prose(view, subject, claim, late)
            yield refuted(while_held(subject.whole, card, after=True), late, prose, subject.why)
    for (seat, _), group in groups.items():
        early, found = sum(group), next(iter(group.values()))
        found = found._replace(
            premises=distinct(*[each.premises for each in group.values()]),
            claims=tuple(claim for each in group.values() for claim in each.claims),
        )
        claim = f"{view.name(seat)} must be rid of {named(early)} before {when}"
        claim += " falls" * bool(subject.card)
        prose = _prose(view, subject, claim, found)
        yield refuted(while_held(subject.whole, early), found, prose, subject.why)


def _not_earlier(known: Findings, subject: Subject, cards: CardSet) -> Iterator[Fact]:
    if (falls := known.falls(subject.card)) is None:
        return
    view, timing = known.view, known.timing(subject.card)
    for card in singles(cards & ~timing.since.cards & ~timing.before.cards):
        if found := refute(known, subject.test, gone=card):
            name = view.name(view.holder[card])
            claim = f"{name} must keep {named(card)} until {named(subject.card)} falls"
            prose = Prose(claim, denial=subject.denial(view))
            test = while_held(trick_of(card), subject.card, after=True)
            yield refuted(test, found, prose, subject.why + falls)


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
                yield refuted(test, found, Prose(denial_words(view, test)))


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
    others, parts = view.everybody - test.winners, found.parts
    claim = denial_words(view, Tricks(test.winners))
    if card:
        claim = f"{claim.removesuffix(' that is left')} before {named(card)} falls"
    if others.bit_count() > 1 and not view.table:
        who, leaders = view.names(test.winners, "or"), view.names(others, "or")
        parts = (f"to get the lead, {who} must win a trick that {leaders} leads", *parts)
    elif not view.table:
        parts = (f"{view.names(others)} has the lead", *parts)
    return refuted(test, found._replace(parts=parts), Prose(claim))


def lost_leads(known: Findings) -> Iterator[Fact]:
    """A seat that loses a trick, and can win none that another leads, never has the lead again."""
    view, needs = known.view, {anchor_of(test): test.winners for test, _ in known.needs}
    for card, seats in list(needs.items())[:3] if view.all_settled else ():
        if not card & view.unplayed & ~view.table or seats.bit_count() != 1:
            continue
        seat, name = seats.bit_length() - 1, view.names(seats)
        lost = lowest(view.ahead & ~known.may_win(seat))
        later = view.ahead & -(lost << 1)
        test = while_held(Tricks(seats, later), card, after=True)
        if not later & known.may_win(seat) or known.knows(ban(test)):
            continue
        if found := refute(known, test._replace(leaders=view.everybody - seats)):
            after = f"after {view.trick_words(lost)}"
            parts = (f"to get the lead {after}, {name} must win a trick that another player leads",)
            prose = Prose(f"{after}, {name} cannot win a trick before {named(card)} falls")
            found = found._replace(parts=parts + found.parts)
            yield refuted(test, found, prose, known.why_loses(seat, lost))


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
            name = view.name(seat)
            kept = refuted(
                test, found, Prose(f"once {name} has won a trick, {name} cannot lose the lead")
            )
            why = (kept, *falls, *known.why_loses(seat, view.ahead))
            text = (
                f"{name} wins a trick with {named(sure)}, which nothing beats, and so all the rest"
            )
            yield Fact([], why, Prose(text), words=f"{name} may not win the last trick")

"""Contradictions: a trick that must take place and cannot, or a circle of orders."""

from collections.abc import Iterator

from crew.model.cards import ROCKETS
from crew.model.missions.objectives import Tricks
from crew.solver.analysis.argument.clauses.claims import Circle, Claim, LostIn, Missed
from crew.solver.analysis.argument.clauses.table import MustPlayNow, NotLeftOver
from crew.solver.analysis.argument.facts import Fact, Why, cost, distinct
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
from crew.solver.analysis.argument.tricks import Refutation, refute
from crew.solver.analysis.argument.view import singles


def endings(known: Findings) -> list[Fact]:
    view = known.view
    found = [Fact([], (fact,), reasons=(Missed(),), about=(fact,)) for fact in known.missed]
    found += _circles(known)
    for test, fact in known.needs:
        if refutation := refute(known, test):
            found.append(_ending(test, refutation, denial(view, test), (fact,)))
    needed = {anchor_of(test) for test, _ in known.needs}
    for card in dict.fromkeys([*key_cards(known), *singles(view.unplayed & ROCKETS)]):
        if card not in needed and (falls := known.falls(card)) is not None:
            found += _impossible(known, card_subject(known, card), falls)
    for trick in key_tricks(known):
        # What is wrong with a trick is said better of a card in it.
        if (subject := number_subject(known, trick)).why or not any(end.may_fit for end in found):
            found += _impossible(known, subject, ())
    return found


def _impossible(known: Findings, subject: Subject, falls: Why) -> Iterator[Fact]:
    view, need = known.view, subject.why + falls
    if not subject.test.winners:
        yield Fact([], need, LostIn(subject.trick), about=subject.why)
    elif found := refute(known, subject.test):
        card = subject.card & ~view.table
        forced = any(isinstance(clause, MustPlayNow) for clause in found.clauses)
        if card and not (falls or forced) and any(map(view.has_spare, view.seats)):
            found = found._replace(clauses=(NotLeftOver(card), *found.clauses))
        yield _ending(subject.test, found, subject.denial(view), need)


def _ending(test: Tricks, found: Refutation, claim: Claim, need: Why) -> Fact:
    # Where one earlier step has said it all, there is no need to say it again.
    first, *others = found.premises or [None]
    if found.kinds == {"recalled"} and first and first.size and not others:
        return Fact([], (*need, refuted(test, found._replace(clauses=()), None)), about=need)
    return Fact([], (*need, refuted(test, found, claim, about=need)), about=need)


def _circles(known: Findings) -> Iterator[Fact]:
    for card in key_cards(known):
        timing, falls = known.timing(card), known.falls(card)
        if falls is None or not (both := timing.before.cards & timing.since.cards & ~card):
            continue
        reasons = {each: timing.before.why(each) + timing.since.why(each) for each in singles(both)}
        keys = key_cards(known)
        other = min(reasons, key=lambda each: (cost(reasons[each])[0], each not in keys))
        later = set(timing.after.why(other)) <= set(reasons[other]) and other & timing.after.cards
        yield Fact([], distinct(reasons[other], falls), Circle(other, card, bool(later)))

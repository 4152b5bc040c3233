"""The ways in which an argument can be split into two or three cases."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, CardSet
from crew.model.missions.objectives import Objective, Tricks
from crew.solver.analysis.argument.clauses.claims import (
    Claim,
    FallsBefore,
    LedIn,
    Suppose,
    TheOneToWin,
    WonBy,
)
from crew.solver.analysis.argument.facts import (
    Fact,
    ban,
    falls_first,
    some,
    supposed,
    trick_of,
)
from crew.solver.analysis.argument.findings import Findings, anchor_of
from crew.solver.analysis.argument.routes import FEW
from crew.solver.analysis.argument.subjects import (
    Subject,
    card_subject,
    key_cards,
    key_tricks,
    number_subject,
    refuted,
)
from crew.solver.analysis.argument.tricks import open_ways, refute
from crew.solver.analysis.argument.view import singles


class Fork(NamedTuple):
    either: Fact
    cases: list[Fact]  # a supposition for each of its ways


def _split(cases: dict[Claim, Objective], *why: Fact) -> Fork:
    either = Fact([(says,) for says in cases.values()], why)
    return Fork(either, [supposed([(says,)], claim) for claim, says in cases.items()])


def splits(known: Findings) -> Iterator[Fork]:
    view = known.view
    if not view.all_settled:
        return
    for test, fact in known.needs:
        cards = singles(test.winning & view.held(test.winners))
        if not anchor_of(test) and 0 < len(cards) <= FEW:
            yield _split({TheOneToWin(c): some(test._replace(winning=c)) for c in cards}, fact)
    keys = [card for card in key_cards(known)[:3] if not card & view.table]
    subjects = [number_subject(known, trick) for trick in key_tricks(known)[:2]]
    for a, b in combinations(keys, 2):
        timing, apart, falls = known.timing(a), known.apart(a, b), known.falls(a)
        if b & (timing.upto.cards | timing.since.cards) or apart is None or falls is None:
            continue
        orders: dict[Claim, Objective] = {
            FallsBefore(x, y): falls_first(x, trick_of(y), strictly=True)
            for x, y in ((a, b), (b, a))
        }
        yield _split(orders, *apart, *falls)
    for subject in subjects + [card_subject(known, card) for card in keys]:
        yield from _by_way(known, subject)


def _by_way(known: Findings, subject: Subject) -> Iterator[Fork]:
    """By the suit led or the card that wins: each in turn, or one against the rest."""
    ways, whole, trick = open_ways(known, subject.test), subject.whole, subject.trick
    suits, cards = [way.suit for way in ways], [way.winning for way in ways]
    for field, kind, found in (("led", LedIn, suits), ("winning", WonBy, cards)):
        if not 1 < len(options := dict.fromkeys(found)) <= 3:
            continue
        cases: dict[Claim, Objective] = {
            kind(trick, option): ban(_narrowed(whole, field, ALL_CARDS - option))
            for option in options
        }
        others = ALL_CARDS - sum(options)
        rest = _narrowed(subject.test, field, others)
        if len(options) > 2 and field == "led" and (refutation := refute(known, rest)):
            claim, opening = LedIn(trick, sum(options)), Suppose(LedIn(trick, sum(options), False))
            banned = _narrowed(whole, field, others)
            yield _split(cases, refuted(banned, refutation, claim, subject.why, opening=[opening]))
        for (case, says), option in zip(cases.items(), options, strict=True):
            yield _split(
                {case: says, kind(trick, option, False): ban(_narrowed(whole, field, option))}
            )


def _narrowed(test: Tricks, field: str, cards: CardSet) -> Tricks:
    if field == "led":
        return test._replace(led=test.led & cards)
    return test._replace(winning=test.winning & cards)

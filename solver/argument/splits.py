"""The ways in which an argument can be split into two or three cases."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet
from crew.model.english import listing
from crew.model.missions.objectives import Objective, Tricks
from crew.solver.argument.facts import (
    Fact,
    Prose,
    ban,
    falls_first,
    some,
    trick_of,
)
from crew.solver.argument.findings import Findings, anchor_of
from crew.solver.argument.routes import FEW
from crew.solver.argument.subjects import (
    Subject,
    card_subject,
    key_cards,
    key_tricks,
    number_subject,
    refuted,
)
from crew.solver.argument.tricks import open_ways, refute
from crew.solver.argument.view import named, singles


class Split(NamedTuple):
    either: Fact
    cases: list[Fact]  # a supposition for each of its ways


def _split(cases: dict[str, Objective], *why: Fact) -> Split:
    supposed = [Fact([(says,)], words=words, origin="supposed") for words, says in cases.items()]
    return Split(Fact([(says,) for says in cases.values()], why), supposed)


def splits(known: Findings) -> Iterator[Split]:
    view = known.view
    if not view.all_settled:
        return
    for test, fact in known.needs:
        cards = singles(test.winning & view.held(test.winners))
        if not anchor_of(test) and 0 < len(cards) <= FEW:
            yield _split(
                {f"{named(c)} is the one to win": some(test._replace(winning=c)) for c in cards},
                fact,
            )
    keys = [card for card in key_cards(known)[:3] if not card & view.table]
    subjects = [number_subject(known, trick) for trick in key_tricks(known)[:2]]
    for a, b in combinations(keys, 2):
        timing, apart, falls = known.timing(a), known.apart(a, b), known.falls(a)
        if b & (timing.upto.cards | timing.since.cards) or apart is None or falls is None:
            continue
        orders = {
            f"{named(x)} falls before {named(y)}": falls_first(x, trick_of(y), strictly=True)
            for x, y in ((a, b), (b, a))
        }
        yield _split(dict(orders), *apart, *falls)
    for subject in subjects + [card_subject(known, card) for card in keys]:
        yield from _by_way(known, subject)


def _by_way(known: Findings, subject: Subject) -> Iterator[Split]:
    """By the suit led or the card that wins: each in turn, or one against the rest."""
    view, ways, whole = known.view, open_ways(known, subject.test), subject.whole
    where = f"the trick of {named(subject.card)}" if subject.card else subject.words(view)
    suits = {
        way.suit: f"a {view.rocket}" if way.suit == ROCKETS else view.colour(way.suit)
        for way in ways
    }
    cards = {way.winning: named(way.winning) for way in ways}
    for field, names, yes, no in (
        ("led", suits, "is led in", "is not led in"),
        ("winning", cards, "wins", "does not win"),
    ):
        if not 1 < len(names) <= 3:
            continue
        cases = {
            f"{name} {yes} {where}": ban(_narrowed(whole, field, ALL_CARDS - option))
            for option, name in names.items()
        }
        others = ALL_CARDS - sum(names)
        rest = _narrowed(subject.test, field, others)
        if len(names) > 2 and field == "led" and (found := refute(known, rest)):
            prose = Prose(f"{listing(names.values(), 'or')} {yes} {where}")
            yield _split(
                dict(cases), refuted(_narrowed(whole, field, others), found, prose, subject.why)
            )
        for (words, case), (option, name) in zip(cases.items(), names.items(), strict=True):
            yield _split(
                {words: case, f"{name} {no} {where}": ban(_narrowed(whole, field, option))}
            )


def _narrowed(test: Tricks, field: str, cards: CardSet) -> Tricks:
    if field == "led":
        return test._replace(led=test.led & cards)
    return test._replace(winning=test.winning & cards)

"""Draws inferences until they clash, and splits into cases where they do not."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet
from crew.model.english import listing
from crew.model.missions.objectives import Objective, Tricks
from crew.solver.argument import inferences
from crew.solver.argument.counting import counts
from crew.solver.argument.endings import endings
from crew.solver.argument.facts import (
    Fact,
    Prose,
    ban,
    falls_first,
    length_of,
    some,
    steps_of,
    trick_of,
)
from crew.solver.argument.knowledge import Knowledge, anchor_of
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

ROUNDS = 4
RULES = (
    inferences.left_over,
    inferences.idle_seats,
    inferences.next_winners,
    inferences.lost_leads,
    inferences.kept_leads,
    inferences.orders,
)


class Split(NamedTuple):
    either: Fact
    cases: list[Fact]  # a supposition for each of its ways


def direct(known: Knowledge, rounds: int = ROUNDS) -> Fact | None:
    """The shortest of the first contradictions. What is inferred on the way stays in `known`."""
    best: Fact | None = None
    for number in range(rounds + 1):
        found = [*endings(known), *counts(known)]
        ends = [fact for fact in found if not fact.says and fact.fits]
        # A long contradiction may have a shorter one a round behind it.
        patient, learnt = best is None, False
        best = min([*ends, *filter(None, [best])], key=lambda end: end.length, default=None)
        if number == rounds or (best and (best.length < SHORT or not patient)):
            break
        for rule in RULES:
            found += (drawn := list(rule(known)))
            if rule is inferences.idle_seats:  # so that nothing weaker is said of those seats
                for fact in sorted(drawn, key=lambda fact: fact.length):
                    if fact.fits and len(fact.sentences) == 1:
                        known.learn(fact)
                        learnt = True
        ends = [fact for fact in found if not fact.says and fact.fits]
        best = min([*ends, *filter(None, [best])], key=lambda end: end.length, default=None)
        new = [f for f in found if f.says and f.fits and not all(map(known.knows, f.says[0]))]
        if not (new or learnt):
            break
        for fact in sorted(new, key=lambda fact: fact.length):
            known.learn(fact)
    return best


SHORT = 500  # in characters


def by_cases(known: Knowledge, demands: dict[Fact, list[Fact]], depth: int = 2) -> Iterator[Fact]:
    """Contradictions in every case of a split. `demands` has the cases of those with several."""
    splits = [Split(fact, demands[fact]) for fact in known.choices if fact in demands]
    for either, cases in [*splits, *_splits(known)]:
        ends: list[tuple[Fact, Fact]] = []
        branches = []
        for case in cases:
            branches.append(branch := known.branch(case))
            branch.choices = [fact for fact in branch.choices if fact is not either]
            end = direct(branch, ROUNDS - 1)
            if not end and depth > 1 and either in demands:
                end = next(by_cases(branch, demands, depth - 1), None)
            if not end:
                break
            ends.append((case, end))
        else:
            if (whole := Fact([], (either,), cases=_shared(ends, branches))).fits:
                yield whole


def _shared(
    ends: list[tuple[Fact, Fact]], branches: list[Knowledge]
) -> tuple[tuple[Fact, Fact], ...]:
    """A step that one case needs costs the others nothing, and may end them sooner."""
    for number, branch in enumerate(branches):
        case, end = ends[number]
        branch.told = steps_of(other for _, other in ends if other is not end)
        found = [fact for fact in (*endings(branch), *counts(branch)) if not fact.says]
        lengths = {fact: length_of(fact.steps - branch.told) for fact in (end, *found)}
        ends[number] = case, min(lengths, key=lengths.__getitem__)
    return tuple(ends)


def _split(cases: dict[str, Objective], *why: Fact) -> Split:
    supposed = [Fact([(says,)], words=words, origin="supposed") for words, says in cases.items()]
    return Split(Fact([(says,) for says in cases.values()], why), supposed)


def _splits(known: Knowledge) -> Iterator[Split]:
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


def _by_way(known: Knowledge, subject: Subject) -> Iterator[Split]:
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

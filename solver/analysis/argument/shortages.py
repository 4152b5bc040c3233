"""Things that run out: cards to win with, suits to lead, and the room that a balance leaves."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet
from crew.model.missions.objectives import Between, Captured, Compare, Tricks
from crew.solver.analysis.argument.bounds import merged, wanted_cards
from crew.solver.analysis.argument.clauses.claims import (
    Claim,
    FewLeads,
    FewWinners,
    MayNotTake,
    MayNotWin,
    WinsOnlyWith,
)
from crew.solver.analysis.argument.clauses.supposed import MostRounds
from crew.solver.analysis.argument.clauses.table import HoldsOnly, OneAtATime, OnTable, Score
from crew.solver.analysis.argument.facts import Fact, Lemma, ban
from crew.solver.analysis.argument.findings import Findings, limits, seat_of
from crew.solver.analysis.argument.shedding import longest
from crew.solver.analysis.argument.subjects import refuted
from crew.solver.analysis.argument.tricks import open_ways, refute
from crew.solver.analysis.argument.view import SUITS, singles


def few_winners(known: Findings) -> Iterator[Fact]:
    """Cards of one hand take a trick each, and so a different card of their taker to win it."""
    view = known.view
    for seat in view.seats if view.all_settled else ():
        wanted = wanted_cards(known, seat)
        for holder in view.seats:
            cards = singles(sum(wanted) & view.held(1 << holder))
            if holder == seat or len(cards) < 2:
                continue
            tests = {card: Tricks(1 << seat, contains=(card,)) for card in cards}
            means = {c: sum({way.winning for way in open_ways(known, tests[c])}) for c in cards}
            for few in (each for size in (2, 3, 4) for each in combinations(cards, size)):
                winners = sum({card for each in few for card in singles(means[each])})
                if 0 < winners.bit_count() < len(few):
                    yield from _outnumbered(known, seat, {c: wanted[c] for c in few}, winners)
                    break


def _outnumbered(
    known: Findings, seat: int, wanted: dict[CardSet, Fact], winners: CardSet
) -> Iterator[Fact]:
    steps, who = {}, 1 << seat
    for card, need in wanted.items():
        test = Tricks(who, contains=(card,), winning=ALL_CARDS - winners)
        if not (found := refute(known, test)):
            return
        rockets = [HoldsOnly(who, ROCKETS, known.view.held(who) & ROCKETS)] * bool(card & ROCKETS)
        claim = WinsOnlyWith(who, card, winners)
        steps[card] = refuted(test, found, claim, about=(need,), opening=rockets)
    cards = sum(wanted)
    giver = 1 << known.view.holder[singles(cards)[0]]
    reasons = OneAtATime(giver, cards), FewWinners(who, cards.bit_count(), winners.bit_count())
    yield Fact([], (*wanted.values(), *merged(steps)), reasons=reasons)


def few_leads(known: Findings) -> Iterator[Fact]:
    """Every trick needs a lead, and a suit can be led only as often as its longest holding."""
    view, tricks = known.view, known.view.later.bit_count()
    for test, fact in known.bans if view.all_settled and not view.face_down else ():
        if limits(test) != {"led"}:
            continue
        rounds = {suit: longest(view, suit, view.everybody) for suit in SUITS if suit & ~test.led}
        if (total := sum(rounds.values())) < tricks:
            few = [
                MostRounds(s, n, bool(view.sheet.number or view.table)) for s, n in rounds.items()
            ]
            lemmas = [
                Lemma(Between(Tricks(among=view.later, led=s), high=n)) for s, n in rounds.items()
            ]
            reasons = (*few, FewLeads(total, tricks))
            yield Fact([], (fact,), reasons=reasons, about=(fact,), lemmas=tuple(lemmas))


def no_room(known: Findings) -> Iterator[Fact]:
    """A margin that must hold after every trick may have too little to spare for this one."""
    view = known.view
    stuck: dict[tuple[Fact, Score], int] = {}
    for race, fact in known.counts:
        if not (isinstance(race, Compare) and race.always):
            continue
        ahead, behind = (view.sheet.tally(what)[0] for what in (race.more, race.less))
        rival, seat = seat_of(view, race.more), seat_of(view, race.less)
        kinds = race.less.cards if isinstance(race.less, Captured) else 0
        fallen = (kinds & view.table).bit_count()
        if (
            0 <= ahead - behind - race.margin < max(1, fallen)
            and seat is not None
            and rival is not None
        ):
            key = fact, Score(0, behind, 1 << rival, ahead, kinds)
            stuck[key] = stuck.get(key, 0) | 1 << seat
    for (fact, score), who in stuck.items():
        score, fallen = replace(score, who=who), score.kinds & view.table
        test = Tricks(who, view.now)
        claim: Claim = MayNotWin(who, view.now)
        reasons = [score, *[OnTable(fallen)] * bool(fallen)]
        if score.kinds and not fallen:
            test, claim = (
                test._replace(contains=(score.kinds,)),
                MayNotTake(who, score.kinds, view.now),
            )
        yield Fact([(ban(test),)], (fact,), claim, tuple(reasons), (fact,))

"""What an argument says of the cards is so. CREW_POSITIONS sets the number of lost positions."""

import os
import time
from collections import Counter
from dataclasses import replace
from functools import lru_cache

import pytest

import crew
from crew.model.language.message import cards_named
from crew.solver.analysis.argument import routes
from crew.solver.analysis.argument.arguer import argue, propose
from crew.solver.analysis.argument.clauses.table import Gap, HoldsNone
from crew.solver.analysis.argument.prover import FalseStep
from crew.solver.analysis.argument.telling import tell
from crew.solver.analysis.argument.view import View
from crew.solver.analysis.blunder import explain_blunder
from crew.solver.clock import Clock
from support import hands
from support.lost import chain, lost_position
from support.words import messages

POSITIONS = int(os.environ.get("CREW_POSITIONS", 48))
LONGEST = 230  # letters in a step, with the names "Player 1" and so on


@lru_cache(maxsize=64)
def proposed(deal, *, quickly):
    return propose(deal, Clock(None), quickly=quickly)


def unproved(deal, *, quickly=True):
    """The prover would only hide some. A clause that fails the arguer's own check raises."""
    end = proposed(deal, quickly=quickly)
    return [step.text for step in tell(View(deal, Clock(None), 0), end)] if end else []


def said_of(number):
    """Steps, each with the position that it is about. Some come with cases, or from a review."""
    deal = lost_position(number)
    found = [(deal, step) for step in unproved(deal, quickly=number % 101 != 20)]
    if number % 103 == 22 and (review := crew.review(deal, time_limit=2)).blunder:
        before = review.start
        first, steps = explain_blunder(before, review.blunder, Clock(2))
        after = replace(before, played=(*before.played, review.blunder.card))
        found += [*((before, step) for step in first), *((after, step) for step in steps)]
    return found


@pytest.mark.long
def test_every_clause_about_a_hand_is_true():
    begun, kinds, false, lengths = time.monotonic(), Counter(), [], []
    for number in range(POSITIONS):
        if number and number % 1000 == 0:
            print(f"{number} positions, {kinds.total()} clauses, {len(false)} false", flush=True)
        try:
            said = said_of(number)
        except FalseStep as refused:
            false.append((number, refused))
            continue
        for deal, step in said:
            lengths.append(len(step))
            for clause, true in hands.judged(deal, step):
                kinds[clause.key] += 1
                false += [(number, clause)] * (not true)
    print(f"{POSITIONS} positions, {kinds.total()} clauses of {len(kinds)} kinds,", end=" ")
    print(f"{len(false)} false, {time.monotonic() - begun:.0f} s")
    print(f"{len(lengths)} steps, {sum(n > 200 for n in lengths)} over 200, longest {max(lengths)}")
    assert false == []
    assert kinds.total() > 2 * POSITIONS
    assert max(lengths) <= LONGEST


@pytest.fixture
def planted(monkeypatch):
    """Says "holds no yellow above Y1" without a look at the hand."""

    def without(view, seats, suit, above=0):
        return [HoldsNone(seats, (Gap(suit, above=above),))]

    monkeypatch.setattr(routes, "without", without)
    hands = "Ada: Y1 B1\nBen: Y4 B2\nCy: Y9 B3"
    return crew.parse(f"deck: partial\nleader: Ada\n{hands}\ntask: Y1 Ben\nplayed: Y1")


def test_an_argument_with_a_false_clause_is_not_shown(planted, monkeypatch):
    assert argue(planted, Clock(None)) == []
    monkeypatch.undo()
    assert argue(planted, Clock(None))


def test_a_false_clause_that_gets_past_its_own_check_is_caught(planted, monkeypatch):
    monkeypatch.setattr(HoldsNone, "holds", lambda *_: True)
    judged = hands.judged(planted, [step.text for step in argue(planted, Clock(None))])
    assert [(c.key, cards_named(c)) for c, true in judged if not true] == [
        ("clause.holds-none", ("Y1",))
    ]


@pytest.mark.long
def test_an_argument_tells_each_task_and_token_that_it_leans_on():
    kinds = Counter()
    for deal in map(lost_position, range(48)):
        if not (end := proposed(deal, quickly=True)):
            continue
        said = messages(unproved(deal))
        tokens = [m.argument("card")[0] for m in said if m.key.startswith("clause.token-")]
        notes = [m for m in said if m.key == "clause.excused" and m.argument("note") == "task"]
        named = {"token": tokens, "task": [card for note in notes for card in cards_named(note)]}
        for fact in chain(end, set()):
            if fact.origin == "demanded" and fact.reasons[0].said(deal) not in said:
                demand = fact.reasons[0].demand
                assert deal.tasks[demand.number].card in named[demand.kind], deal.id
                kinds[demand.kind] += 1
    assert len(kinds) == 2


def test_only_one_player_is_said_to_have_the_lead():
    deal = crew.parse(
        """game: deep-sea
        Ada: P128 B149 G1258 Y79 R3
        Ben: P9 B2567 G469 Y45 R124
        Tonoja: Y8/Y6 Y3/P6 Y1/B3 P7/Y2 P4/P3 B8/G3 P5/G7
        task: only-last-trick Tonoja
        task: no-1s Ada
        task: all-3s Ben
        task: win-y1 Ben
        played: G4 Y1 G1 B7 B3 B1 G6 Y3 G5 P9 P4 P1 G9 P3 G8 B5 B8 B9
        played: R3 R1 P5 B4 B6 P6 Y4 Y8 Y9 G2 R4 G7 Y5 Y6 Y7"""
    )
    judged = list(hands.judged(deal, unproved(deal)))
    assert judged
    assert all(true for _, true in judged)


def test_the_names_do_not_change_an_argument():
    def outline(deal):
        return [[(m.key, cards_named(m)) for m in messages(step)] for step in unproved(deal)]

    argued = 0
    for deal in map(lost_position, range(10)):
        names = [f"{'미라' * 5} Vandenberg {letter}" for letter in "ABCDE"[: deal.seats]]
        argued += bool(found := outline(deal))
        assert outline(replace(deal, names=tuple(names))) == found
    assert argued > 5

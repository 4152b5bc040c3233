"""One argument of each kind, clause by clause."""

import json

import pytest

import crew
from crew.model.language.message import say
from crew.solver.analysis.argument.arguer import argue
from crew.solver.clock import Clock
from support.argued import DEALS, deal_of
from support.command import ROOT
from support.words import messages

LEAD = "has-lead take-over holds-none gap outranks so wins-all"
CLAUSES = {
    "too few discards": "own-card holds-none gap would-shed kept-rounds kept few-discards"
    " so cannot-win",
    "the owner lacks the card": "holds-only so wins-nothing",
    "a card that nothing can beat": "unbeatable so bound-to-take",
    "two cards of one hand": "no-second-card so cannot-win",
    "the lead cannot be lost": f"{LEAD} denied",
    "a card under another": "face-down token-first so circle impossible",
    "the trick on the table": "on-table holds-none gap could-trump follows-now so cannot-win",
    "open owners": f"{LEAD} no-case-left",
}


def clauses(steps):
    return [message for message in messages(steps) if message.key.startswith("clause.")]


@pytest.mark.parametrize("name", DEALS)
def test_an_argument(name):
    said = clauses(crew.why(deal_of(name)).argument)
    assert [clause.key.removeprefix("clause.") for clause in said] == CLAUSES[name].split()


def test_a_step_lists_the_cards_that_it_speaks_of():
    explanation = crew.why(crew.load(ROOT / "fixtures" / "short-blue.crew"))
    assert explanation.argument_cards == (("B1", "B3", "B5", "B8"), ("B1",))


def test_a_name_keeps_its_spelling_and_is_no_card():
    deal = crew.to_json(deal_of("too few discards"))
    deal = crew.parse(json.dumps(deal | {"names": ["agent B9", "Ben", "de {Vries}"]}))
    explanation = crew.why(deal)
    assert explanation.argument[0].startswith("de {Vries} ")
    assert "agent B9" in explanation.argument[0]
    assert "B9" not in explanation.argument_cards[0]


def test_a_task_against_the_captain_names_the_captain():
    hands = "Ada: R4 P9\nBen: P1 P2\nCy: P3 P4"
    deal = crew.parse(f"game: deep-sea\ndeck: partial\n{hands}\ntask: more-than-captain Ben")
    assert say("clause.is-captain", who=[deal.player(0)]) in clauses(crew.why(deal).argument)


def test_the_review_follows_a_blunder_to_its_reason():
    deal = crew.load(ROOT / "fixtures" / "lost-game.crew")
    first, *_, last = clauses(crew.review(deal).blunder.why)
    assert (first.key, first.argument("card")) == ("clause.one-side-left", ("Y1",))
    assert (last.key, last.argument("cards")) == ("clause.cannot-win", ("G8",))


def test_no_time_means_no_argument():
    assert argue(deal_of("open owners"), Clock(0)) == []

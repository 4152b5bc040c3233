"""One argument of each kind, word for word."""

import json

import pytest

import crew
from crew.solver.argument.arguer import argue
from crew.solver.clock import Clock
from support.command import ROOT, run

DEALS = {
    "too few discards": """Ada: P7 B7 B1; Ben: P9 P3 B8; Cy: P2 B9 B3
        task: P7 Ada; task: P2 Cy""",
    "the owner lacks the card": """game: deep-sea; Ada: P6 B1; Ben: P2 B2; Cy: P3 B3
        task: win-with-6 Ben""",
    "a card that nothing can beat": """game: deep-sea; Ada: R4 B1; Ben: R1 B2; Cy: P3 B3
        task: no-subs Ada""",
    "two cards of one hand": """game: deep-sea; Ada: R1 P7; Ben: P2 B2; Cy: P3 B3
        task: win-p7-with-sub Ada""",
    "the lead cannot be lost": """Ada: P9 P8 B9; Ben: P2 P4 B2; Cy: P3 B3 B4
        objective: Cy wins at least 1 trick""",
    "a card under another": """Ada: P9 B9; Ben: P2 B2; JARVIS: P5/B5
        task: B5 Ada [1]; task: P5 Ada [2]""",
    "the trick on the table": """Ada: P5 B1; Ben: P2 B2; Cy: P3 R1
        task: P5 Cy; played: P5""",
    "open owners": """mission: 33; Ada: P9 P8 B9; Ben: P2 P4 B2; Cy: P3 B3 B4""",
}
ARGUMENTS = {
    "too few discards": [
        "Cy cannot win P2: P2 is Cy's own card and must win its trick; Ada has no pink below P2, "
        "and cannot be rid of P7 in time (pink cannot be led while Cy keeps P2; Ada has to follow"
        " any other suit).",
        "But Cy must win P2.",
    ],
    "the owner lacks the card": [
        "Ben cannot win a trick with a 6: Ben holds no 6.",
        "But Ben must win a trick with a 6.",
    ],
    "a card that nothing can beat": [
        "Ada holds R4 and is bound to win it: nothing beats R4.",
        "But Ada must win no submarines.",
    ],
    "two cards of one hand": [
        "Ada cannot win P7 with a submarine: Ada holds P7, and cannot play a second card to its "
        "trick.",
        "But Ada must win the pink 7 with a submarine.",
    ],
    "the lead cannot be lost": [
        "Ada wins every trick: Ada has the lead, Ada has no pink or blue that anybody else could "
        "beat, and nobody else has a rocket.",
        "But Cy must win at least 1 trick.",
    ],
    "a card under another": [
        "B5 lies face down under P5, so must fall after it.",
        "By the tokens, B5 must fall no later than P5.",
        "That is a circle: P5 before B5, and B5 before P5.",
    ],
    "the trick on the table": [
        "Cy cannot win P5: Cy has no pink above P5; Cy cannot trump, since Cy must follow pink.",
        "But Cy must win P5.",
    ],
    "open owners": [
        "Ada wins every trick: Ada has the lead, Ada has no pink or blue that anybody else could "
        "beat, and nobody else has a rocket.",
        "It cannot be that Ben or Cy is chosen, as a player other than the commander must win "
        "exactly one trick, and not with a rocket.",
    ],
}


def deal_of(name):
    lines = DEALS[name].replace(";", "\n")
    return crew.parse(f"deck: partial\nleader: Ada\n{lines}")


@pytest.mark.parametrize("name", DEALS)
def test_an_argument(name):
    assert list(crew.why(deal_of(name)).argument) == ARGUMENTS[name]


def test_a_step_lists_the_cards_that_it_speaks_of():
    explanation = crew.why(crew.load(ROOT / "fixtures" / "short-blue.crew"))
    assert explanation.argument_cards == (("B1", "B3", "B5", "B8"), ("B1",))


def test_a_name_keeps_its_spelling_and_is_no_card():
    deal = crew.to_json(deal_of("too few discards"))
    deal = crew.parse(json.dumps(deal | {"names": ["agent B9", "Ben", "de {Vries}"]}))
    explanation = crew.why(deal)
    assert any(step.startswith("de {Vries} cannot") for step in explanation.argument)
    assert "agent B9" in explanation.argument[0]
    assert "B9" not in explanation.argument_cards[0]


def test_the_review_follows_a_blunder_to_its_reason():
    answer = json.loads(run("review", ROOT / "fixtures" / "lost-game.crew", "--json").stdout)
    first, *_, last = answer["blunder"]["why"]
    assert (first.startswith("Y1 left Mira"), last) == (True, "But Omar must win G8.")


def test_no_time_means_no_argument():
    assert argue(deal_of("open owners"), Clock(0)) == []

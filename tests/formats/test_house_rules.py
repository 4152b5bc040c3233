"""Objectives on leads, on two players and on everyone."""

import json
from dataclasses import replace

import pytest

import crew
from crew import HouseRule
from crew.cli.runs.survey.measure import Row
from crew.cli.runs.survey.plan import DealKey, Plan
from crew.model.cards import DECK
from crew.model.language.message import say
from support.refusals import assert_refused, refusal

HANDS = "deck: partial\nAda: P1 P3 B4\nBen: P5 B1 B2\nCy: P9 G1 R4\n"
PINK, ROCKETS = DECK[:9], DECK[36:]
NO_PINK_LEAD = HouseRule("leads", seat=0, cards=PINK, at_most=0)
AHEAD = HouseRule("tricks", seat=0, than=1, at_least=1)


def each(rule, seats=(0, 1, 2)):
    return [replace(rule, seat=seat) for seat in seats]


@pytest.mark.parametrize(
    ("sentence", "rules"),
    [
        ("Ada never leads pink", [NO_PINK_LEAD]),
        ("Ada leads no pink cards.", [NO_PINK_LEAD]),
        ("Ada must not lead a trick with a pink card", [NO_PINK_LEAD]),
        ("Ada doesn't lead with pink", [NO_PINK_LEAD]),
        ("Ada never opens a trick with pink", [NO_PINK_LEAD]),
        ("Ada wins no pink", [HouseRule("cards", seat=0, cards=PINK, at_most=0)]),
        ("Ada takes the most tricks", [AHEAD, replace(AHEAD, than=2)]),
        ("Ada never leads", [HouseRule("leads", seat=0, at_most=0)]),
        ("Ada leads a rocket", [HouseRule("leads", seat=0, cards=ROCKETS, at_least=1)]),
        ("Ada leads the last trick", [HouseRule("leads", seat=0, tricks=(-1,), at_least=1)]),
        ("Ada must not win a trick", [HouseRule("tricks", seat=0, at_most=0)]),
        ("Ada never captures pink", [HouseRule("cards", seat=0, cards=PINK, at_most=0)]),
        ("Ada wins more tricks than Ben.", [AHEAD]),
        ("Ben wins fewer tricks than Ada", [AHEAD]),
        ("Ada wins at least two more tricks than Ben", [replace(AHEAD, at_least=2)]),
        ("Ada wins as many tricks as Ben", [replace(AHEAD, at_least=0, at_most=0)]),
        ("Ada wins the same number of tricks as Ben", [replace(AHEAD, at_least=0, at_most=0)]),
        ("Ada wins at least as many tricks as Ben", [replace(AHEAD, at_least=0)]),
        ("Ben wins no more tricks than Ada", [replace(AHEAD, at_least=0)]),
        ("Ada captures more pink cards than Ben", [replace(AHEAD, count="cards", cards=PINK)]),
        ("Ada wins more cards than Ben", [replace(AHEAD, count="cards", cards=DECK)]),
        ("Ada leads more pink than Ben", [replace(AHEAD, count="leads", cards=PINK)]),
        ("Ada wins more tricks than anyone else", [AHEAD, replace(AHEAD, than=2)]),
        ("everyone wins more tricks than Ben", each(AHEAD, (0, 2))),
        (
            "nobody wins more tricks than Ada",
            [replace(AHEAD, at_least=0, than=seat) for seat in (1, 2)],
        ),
        ("everyone wins a trick", each(HouseRule("tricks", at_least=1))),
        ("each player captures at most 2 pink", each(HouseRule("cards", cards=PINK, at_most=2))),
        ("nobody leads pink", each(NO_PINK_LEAD)),
        ("no one wins more than 2 tricks", each(HouseRule("tricks", at_most=2))),
        ("everyone but Ben wins no trick", each(HouseRule("tricks", at_most=0), (0, 2))),
    ],
)
def test_sentences(sentence, rules):
    deal = crew.parse(f"{HANDS}objective: {sentence}")
    assert list(deal.objectives) == rules
    assert crew.parse(crew.to_text(deal)) == crew.parse(json.dumps(crew.to_json(deal))) == deal


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        (
            "Ada wins more tricks than Benn",
            ["text.no-such-player", say("error.did-you-mean", word="Ben")],
        ),
        ("Ada wins more tricks than Ada", "fault.house-rule-rival"),
        ("Ada wins 2 more tricks than Ben", "objective.bare-number"),
        ("Ada wins at most 2 more tricks than Ben", "objective.margin"),
        ("Ada never wins the first two tricks", "objective.negated-amount"),
        ("nobody wins exactly 2 tricks", "objective.negated-amount"),
        ("Ada never wins the most tricks", "objective.negated-comparison"),
        ("anyone else wins a trick", "objective.who-else"),
        ("the crew wins more tricks than Ada", "objective.unreadable"),
    ],
)
def test_refusals(sentence, cause):
    assert_refused(f"{HANDS}objective: {sentence}", 5, cause)


def test_everyone_in_json():
    def parse(*objectives):
        return crew.parse(json.dumps(crew.to_json(crew.parse(HANDS)) | {"objectives": objectives}))

    most = {"count": "tricks", "seat": 0, "than": "everyone", "at_least": 1}
    none = {"count": "leads", "seat": "everyone", "cards": PINK, "at_most": 0}
    assert parse(most, none).objectives == (AHEAD, replace(AHEAD, than=2), *each(NO_PINK_LEAD))
    assert parse(most | {"than": 1}).objectives == (AHEAD,)
    assert parse(most | {"than": None}).objectives == (replace(AHEAD, than=None),)
    error = refusal(parse, none, {"count": "tricks", "tricks": [9], "at_least": 1})
    assert (error.field, error.code) == ("objectives[1]", "fault.no-such-trick")


def test_a_survey_gives_everyone_a_rule_and_finds_the_commander():
    sentences = ("everyone wins a trick", "the commander wins more tricks than anyone else")
    deal = Plan((Row(tasks=0),), (4,), 1, objectives=sentences).deal(DealKey(Row(tasks=0), 4, 0))
    rivals = [seat for seat in range(4) if seat != deal.commander]
    assert list(deal.objectives) == [
        *each(HouseRule("tricks", at_least=1), range(4)),
        *(replace(AHEAD, seat=deal.commander, than=seat) for seat in rivals),
    ]

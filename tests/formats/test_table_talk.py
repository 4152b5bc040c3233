"""Statements on what happened at the table, and files as other systems save them."""

import json
from dataclasses import replace

import pytest

import crew
from crew.model.language.message import say
from crew.model.language.render import ENGLISH
from support.command import run
from support.refusals import assert_says, refusal

HANDS = """\
Ada: P1 P4 P7 B2 B5 B8 G3 G6 Y9 R1
Ben: P258 B369 G17 Y1 R2
Cy:  P369 B1 G28 Y234 R4
Di:  *
"""
HIDDEN = "Ada: P1 P4 P7 B2 B5 B8 G3 G6 Y9 R1\nBen: ?\n  Green: -\nCy: R4 ?\nDi: ?\ntask: B8 Cy\n"


def both_ways(deal):
    assert crew.parse(crew.to_text(deal)) == crew.parse(json.dumps(crew.to_json(deal))) == deal
    return deal


def test_an_empty_suit_in_an_unknown_hand_is_a_fact():
    deal = both_ways(crew.parse(HIDDEN))
    assert deal.lacks == (crew.Lack(1, tuple(f"G{rank}" for rank in range(1, 10))),)
    assert crew.check(replace(deal, played=("G1", "G2", "G3", "B1"))).status == "open"
    assert crew.check(replace(deal, played=("G1", "G2", "G3", "G4"))).status == "illegal"


def test_a_lack_that_is_noticed_in_play_leaves_the_cards_played_alone():
    text = (
        HIDDEN.replace("  Green: -\n", "") + "played: G1 G2 G3 G4\nlacks: Ben green after 4 cards"
    )
    deal = both_ways(crew.parse(text))
    assert crew.check(deal).status == "open"
    assert crew.check(replace(deal, played=(*deal.played, "G5"))).status == "illegal"


def test_a_trick_keeps_its_order_when_its_winner_follows():
    hidden = HIDDEN.replace("  Green: -\n", "")
    ordered = both_ways(crew.parse(f"{hidden}trick 1: B3 B9 B2 B1 won by Di"))
    assert (ordered.played, ordered.piles) == (("B3", "B9", "B2", "B1"), ())
    for pile in ("B1 B2 B3 B9 won by Di", "B3 B9 B2 B1 won by Di, in any order"):
        assert both_ways(crew.parse(f"{hidden}trick 1: {pile}")).piles == (crew.Pile(1, 3),)


def test_a_slip_that_turns_the_tricks_into_piles_is_named():
    hidden = HIDDEN.replace("  Green: -\n", "")
    done = run("check", "-", stdin=f"{hidden}trick 1: B3 B9 B2 B1 won by Ben")
    assert_says(done.said, say("caution.typed-winner", winner="Di", trick=1, stated="Ben"))


@pytest.mark.parametrize("hand", ["no green ?", "? (no green)", "?, no greens", "? green: none"])
def test_ways_to_write_a_void(hand):
    assert crew.parse(HIDDEN.replace("?\n  Green: -", hand)) == crew.parse(HIDDEN)


def test_a_hand_over_that_was_made():
    deal = crew.random_deal(players=5, mission=27, seed=1, owners=True)
    giver = deal.tasks[0].owner
    deal = replace(deal, tasks=(replace(deal.tasks[0], owner=deal.commander), *deal.tasks[1:]))
    text = f"{crew.to_text(deal)}handover: {deal.tasks[0].card} from {deal.name(giver)}"
    assert both_ways(crew.parse(text)).handover == crew.Handover(0, giver)
    assert crew.to_json(crew.parse(text))["handover"] == {"task": 0, "from": giver}


@pytest.mark.parametrize("statement", ["distress: yes", "handover: yes"])
def test_yes_may_mean_allowed_or_done(statement):
    text = crew.to_text(crew.random_deal(players=5, mission=27, seed=1, owners=True))
    assert refusal(crew.parse, text + statement).code == f"text.{statement.partition(':')[0]}"


def test_somebody_is_one_player():
    deal = both_ways(crew.parse(f"{HANDS}objective: somebody wins exactly 5 tricks"))
    winners = [trick.winner for trick in crew.solve(deal).ruling.tricks]
    assert 5 in map(winners.count, range(4))


@pytest.mark.parametrize(
    ("mission", "difficulty", "talk"),
    [(14, 6, None), (15, 6, None), (16, 6, None), (26, 10, "unfamiliar-terrain")],
)
def test_a_mission_against_the_clock(mission, difficulty, talk):
    done = run(
        "deal", "--game", "deep-sea", "--mission", mission, "--players", 4, "--seed", 1, "--timed"
    )
    deal = both_ways(crew.parse(done.stdout))
    points = {card.id: card.difficulty[4] for card in crew.task_cards()}
    assert (deal.timed, deal.logbook_page.talk_limit) == (True, talk)
    assert sum(points[task.id] for task in deal.tasks) == difficulty
    assert run("solve", "-", stdin=done.stdout).stderr == ""


def test_no_other_mission_has_a_clock():
    error = refusal(crew.random_deal, game="deep-sea", mission=13, players=4, seed=1, timed=True)
    assert_says(error, say("fault.no-clock", missions=(14, 15, 16, 26)))


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((["미라", "준호", "태희", "오마"], each) for each in ("cp949", "utf-8-sig", "utf-16")),
        (["김민준", "Ben", "Cy", "Di"], "cp949"),
        (["Zoë", "Jürgen", "Åsa", "René"], "cp1252"),
        (["Ada", "Ben", "Cy", "Jörg"], "cp1252"),
    ],
)
def test_names_as_windows_saves_them(names, encoding):
    deal = replace(crew.parse(f"{HANDS}task: B8 Cy"), names=names)
    assert crew.parse(crew.to_text(deal).replace("\n", "\r\n").encode(encoding)) == deal


@pytest.mark.parametrize(
    "command", ["solve", "check", "moves", "review", "why", "draft", "advise", "rules"]
)
@pytest.mark.long(after=6)
def test_an_answer_on_fewer_cards_than_the_deck_says_so_first(command):
    hands = crew.parse(HANDS).hands[:3]
    record = json.dumps({"hands": hands, "tasks": [{"card": "B8", "owner": 2}]})
    top = " ".join(run(command, "-", stdin=record).stdout.splitlines()[:3])
    assert ENGLISH.text(say("short-deck.size", count=30)) in top
    assert json.loads(run(command, "-", "--json", stdin=record).stdout)["deck_size"] == 30

"""The referee accepts the set-ups that the table can reach, and no others."""

from dataclasses import replace
from itertools import permutations, product

import pytest

import crew
from crew import Setup, Signal, Task
from crew.model.language.message import say
from support import setups
from support.refusals import assert_says, refusal
from support.small_deals import small_deal
from support.words import keys

HANDS = (("P1", "P2", "R4"), ("B1", "B2", "R1"), ("G1", "G2", "G3"))


def accepted(deal, setup):
    return crew.check(deal, setup, line=()).status != "illegal"


def reachable(deal, owners):
    tasks = tuple(replace(t, owner=owner) for t, owner in zip(deal.tasks, owners, strict=True))
    moves = product(range(len(tasks)), range(5)) if deal.seats == 5 else ()
    handovers = [None, *(crew.Handover(*move) for move in moves)]
    return any(accepted(deal, Setup(tasks, handover=handover)) for handover in handovers)


@pytest.mark.parametrize(
    "family", ["draft", "decision", "distribution", "implied-handover", "open-handover"]
)
@pytest.mark.long(after=1)
def test_owners(family):
    deals = (small_deal(family, seed) for seed in range(100))
    deals = [d for d in deals if d.seats ** len(d.tasks) <= (125 if d.seats == 5 else 729)][:8]
    assert len(deals) == 8
    for deal in deals:
        every = product(range(deal.seats), repeat=len(deal.tasks))
        found = [owners for owners in every if reachable(deal, owners)]
        assert found == sorted(setups.owner_choices(deal)), deal.id


@pytest.mark.parametrize(("mission", "layouts"), [(21, 1), (23, 11), (40, 16)])
def test_token_changes(mission, layouts):
    deal = crew.random_deal(players=4, seed=1, mission=mission)
    owners = setups.owner_choices(deal)[0]
    cards = [task.card for task in deal.tasks]

    def allowed(deal):
        every = set(permutations(task.token for task in deal.tasks))
        return {t for t in every if accepted(deal, Setup(tuple(map(Task, cards, owners, t))))}

    assert allowed(deal) == set(setups.token_choices(deal))
    assert len(allowed(deal)) == layouts
    drafting = replace(deal, tasks=(replace(deal.tasks[0], owner=owners[0]), *deal.tasks[1:]))
    assert allowed(drafting) == {tuple(task.token for task in deal.tasks)}


@pytest.mark.parametrize(
    ("mission", "stated"), [(5, (0,)), (33, ()), (41, (2,)), (50, ()), (50, (1, 0)), (16, ())]
)
def test_roles(mission, stated):
    deal = crew.Deal(HANDS, mission=mission, roles=stated)
    every = [roles for count in range(3) for roles in product(range(-1, 4), repeat=count)]
    assert [r for r in every if accepted(deal, Setup(roles=r))] == setups.role_choices(deal)


def test_a_signal_passes_a_colour_card_that_is_face_up():
    deal = crew.Deal(HANDS, mission=16, distress=True, covers={"G1": "G2"})
    every = product([card for hand in HANDS for card in hand], repeat=3)
    found = [cards for cards in every if accepted(deal, Setup(distress=Signal("left", cards)))]
    assert found == list(product(("P1", "P2"), ("B1", "B2"), ("G1", "G3")))
    assert accepted(deal, Setup())


def test_a_signal_is_the_one_that_the_deal_states():
    left, right = (Signal(way, ("P1", "B1", "G1")) for way in ("left", "right"))
    for stated, given in product((None, left, right), repeat=2):
        deal = crew.Deal(HANDS, mission=16, distress=stated or False)
        assert accepted(deal, Setup(distress=given)) == (stated == given)


def test_a_draw_takes_a_card_of_each_hand_and_from_jarvis_a_hidden_one():
    tasks = tuple(Task(card, 0) for card in ("P1", "P2", "B1", "B2"))
    deal = crew.Deal(HANDS, tasks, mission=12, covers={"G1": "G2"})
    every = product([card for hand in HANDS for card in hand], repeat=3)
    found = [draws for draws in every if accepted(deal, Setup(deal.tasks, draws=draws))]
    assert found == list(product(HANDS[0], HANDS[1], ("G2",)))
    assert not accepted(replace(deal, draws=found[0]), Setup(deal.tasks, draws=found[1]))
    assert not accepted(replace(deal, mission=None), Setup(deal.tasks, draws=found[0]))


def test_mission_12_cannot_go_past_trick_1_without_a_draw():
    hands = (("P9", "B9"), ("P1", "B1"), ("P2", "B2"))
    tasks = tuple(Task(card, 0) for card in ("B1", "B2", "P1", "P2"))
    deal = crew.Deal(hands, tasks, leader=0, mission=12)
    line = [("P9", "P1", "P2"), ("B9", "B1", "B2")]
    assert crew.check(deal, line=line[:1]).status == "open"
    ruling = crew.check(deal, line=line)
    assert (ruling.status, ruling.trick) == ("illegal", 2)
    assert "game.draw-first" in keys(ruling.reason)


@pytest.mark.parametrize("tasks", [(), (Task("P2", 0),), (Task("P1"),), (Task("P1", 0, "1"),)])
def test_the_tasks_are_the_deals_and_each_has_an_owner(tasks):
    assert not accepted(crew.Deal(HANDS, (Task("P1"),)), Setup(tasks))


def test_an_open_set_up_cannot_be_judged():
    error = refusal(crew.check, crew.Deal(HANDS, (Task("P1"),)))
    assert_says(error, ["set-up-open", say("open-choice.owners", tasks=["P1"])])


@pytest.mark.parametrize("bounds", [{"at_least": 1}, {"at_most": 0}])
def test_nothing_is_ruled_on_a_card_that_the_draw_may_still_move(bounds):
    hands = (("P9", "B9", "R4"), ("P1", "B1", "G1"), ("P2", "B2", "G2"))
    cards = ("B1", "B2", "P1", "P2")
    rule = crew.HouseRule("tricks", seat=1, cards=("R4",), **bounds)
    tasks = tuple(Task(card, 0) for card in cards)
    deal = crew.Deal(hands, tasks, mission=12, objectives=(rule,), played=("P9", "P1", "P2"))
    ruling = crew.check(deal)
    assert ruling.status == "open"
    assert_says(ruling.reason, say("rule.tricks", cards=["R4"]))


@pytest.mark.parametrize("mission", [5, 11, 33, 41])
def test_a_table_may_choose_the_commander_where_the_logbook_does_not_bar_it(mission):
    deal = crew.random_deal(players=4, mission=mission, seed=1, owners=True)
    chosen = Setup(deal.tasks, roles=(deal.commander,))
    assert accepted(deal, chosen) == (mission in (5, 11))
    assert accepted(replace(deal, rules=("commander-may-be-chosen",)), chosen)

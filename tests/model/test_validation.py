from dataclasses import replace

import pytest

import crew
from crew import Communication, HouseRule, Pile, Signal, Task
from crew.model.language.message import say
from support.refusals import assert_says, refusal

HANDS = (("P1", "P2", "R4"), ("B1", "B2", "R1"), ("G1", "G2", "G3"))
FIVE = (*HANDS, ("Y1", "Y2", "Y3"), ("Y4", "Y5", "Y6"))


def tasks(count, owner=0):
    return tuple(Task(card, owner) for card in ("P1", "P2", "B1", "B2", "G1")[:count])


DRAW = {"mission": 12, "tasks": tasks(4)}
FAULTS = [
    (
        {"hands": HANDS[:2]},
        ["fault.hand-count", say("hint.dummy-hand", dummy="name.jarvis")],
        ("hands",),
    ),
    (
        {"hands": (*HANDS[:2], ("G1", "G2", "R5"))},
        say("fault.no-such-card", given="R5"),
        ("hands", 2),
    ),
    (
        {"hands": (*HANDS[:2], ("G1", "G2", "P1"))},
        say("fault.dealt-twice", card="P1"),
        ("hands", 2),
    ),
    (
        {"hands": (*HANDS[:2], ("G1", "G2", "G2"))},
        say("fault.twice-in-hand", card="G2"),
        ("hands", 2),
    ),
    ({"hands": (*HANDS[:2], ("G1", "G2"))}, "fault.hands-uneven", ("hands", 2)),
    ({"hands": (*HANDS[:2], ())}, say("fault.hand-empty", player=2), ("hands", 2)),
    ({"hands": FIVE[1:]}, "fault.leader-missing", ("leader",)),
    ({"leader": 3}, say("fault.no-such-seat", last=2), ("leader",)),
    ({"names": ("Ada", "Ben")}, say("fault.name-count", hands=3, names=2), ("names",)),
    ({"names": ("Ada", "Ben", "Ada")}, say("fault.name-twice", name="Ada"), ("names", 2)),
    ({"tasks": (Task("R1"),)}, "fault.task-rocket", ("tasks", 0)),
    ({"tasks": (Task("Y9"),)}, say("fault.not-dealt", cards=("Y9",)), ("tasks", 0)),
    ({"tasks": (Task("P1"), Task("P1"))}, say("fault.task-twice", task="P1"), ("tasks", 1)),
    ({"tasks": (Task("P1", True),)}, say("fault.no-such-seat", last=2), ("tasks", 0)),
    ({"tasks": (Task("P1", 0, "6"),)}, "fault.no-such-token", ("tasks", 0)),
    (
        {"tasks": (Task("P1", 0, ">"), Task("P2", 0, ">"))},
        say("fault.token-twice", token=">"),
        ("tasks", 1),
    ),
    (
        {"tasks": (Task("P1", 2), Task("P2"))},
        ["fault.owners-unreachable", "sharing.gives"],
        ("tasks", 0),
    ),
    ({"mission": 51}, say("fault.no-such-mission", given="51"), ("mission",)),
    (
        {"mission": 8, "tasks": tasks(5)},
        say("fault.task-count", count=5, mission=8, wanted=3),
        ("tasks", 3),
    ),
    (
        {"mission": 8, "tasks": tasks(2)},
        say("fault.task-count", count=2, mission=8, wanted=3),
        ("mission",),
    ),
    (
        {"mission": 1, "tasks": (Task("P1", 0, "1"),)},
        say("fault.other-tokens", wanted=(), found=("1",)),
        ("tasks", 0),
    ),
    (
        {"mission": 20, "tasks": (Task("P1", 0), Task("P2"))},
        ["fault.owners-unreachable", "allocation.decision"],
        ("tasks", 0),
    ),
    ({"mission": 46}, say("fault.collector-absent", card="P9"), ("mission",)),
    ({"mission": 33, "roles": (0,)}, say("fault.role-commander", player=0), ("roles",)),
    ({"mission": 50, "roles": (1,)}, say("fault.role-count", count=1, wanted=2), ("roles",)),
    ({"roles": (1,)}, "fault.role-without-mission", ("roles",)),
    ({"covers": {"P1": "R4"}}, say("fault.columns-r4", dummy="name.jarvis"), ("covers",)),
    ({"covers": {"G1": "B1"}}, "fault.columns-in-two-hands", ("covers",)),
    ({"covers": {"G1": "G2", "G2": "G3"}}, "fault.column-card-twice", ("covers",)),
    ({"hands": FIVE, "covers": {"G1": "G2"}}, "fault.columns-hand-count", ("covers",)),
    ({"distress": Signal("up", ("P1", "B1", "G1"))}, "fault.signal-direction", ("distress",)),
    ({"distress": Signal("left", ("P1", "B1"))}, "fault.one-card-each", ("distress",)),
    (
        {"distress": Signal("left", ("P1", "B1", "G2")), "covers": {"G1": "G2"}},
        "fault.signal-face-down",
        ("distress",),
    ),
    ({"handover": True}, "fault.handover-players", ("handover",)),
    ({"hands": FIVE, "mission": 16, "handover": True}, "fault.handover-mission", ("handover",)),
    ({"draws": ("P1", "B1", "G1")}, "fault.no-draw", ("draws",)),
    (
        {**DRAW, "draws": ("B1", "P1", "G1")},
        say("fault.draw-not-held", card="B1", player=0),
        ("draws",),
    ),
    (
        {**DRAW, "draws": ("P1", "B1", "G1"), "covers": {"G1": "G2"}},
        "fault.draw-face-up",
        ("draws",),
    ),
    (
        {**DRAW, "played": ("P1", "B1", "G1", "P2")},
        ["fault.set-up-open", "open-choice.draws"],
        ("played",),
    ),
    ({"mission": 5, "played": ("P1",)}, ["fault.set-up-open", "open-choice.roles"], ("played",)),
    (
        {"distress": True, "played": ("P1",)},
        ["fault.set-up-open", "open-choice.signal"],
        ("played",),
    ),
    ({"played": ("P1", "X1")}, "fault.no-such-card", ("played", 1)),
    ({"communications": (Communication(0, "P1", "top"),)}, "fault.mark", ("communications", 0)),
    ({"objectives": (HouseRule("cards"),)}, "fault.house-rule-cards", ("objectives", 0)),
    (
        {"objectives": (HouseRule("tricks", tricks=(4,)),)},
        say("fault.no-such-trick", given="4"),
        ("objectives", 0),
    ),
    (
        {"objectives": (HouseRule("tricks", at_least=2, at_most=1),)},
        "fault.house-rule-bounds",
        ("objectives", 0),
    ),
    (
        {"rules": ("strict-omga",)},
        ["fault.no-such-rule", say("error.did-you-mean", word="strict-omega")],
        ("rules", 0),
    ),
]


@pytest.mark.parametrize(("fields", "cause", "place"), FAULTS)
def test_a_fault_is_named_with_its_place(fields, cause, place):
    error = refusal(crew.Deal, **{"hands": HANDS, **fields})
    assert error.place == place
    assert_says(error, cause)


def test_a_whole_deck_gives_jarvis_seven_columns_and_no_command():
    deal = crew.random_deal(players=2, seed=1, tasks=1)
    error = refusal(replace, deal, covers=dict(list(deal.covers.items())[1:]))
    assert_says(error, say("fault.column-count", wanted=7, columns=6))
    assert refusal(replace, deal, leader=deal.jarvis).code == "fault.leader-dummy"


def test_the_missions_tokens_go_on_the_first_tasks():
    deal = crew.Deal(HANDS, tasks(3), mission=6)
    assert [task.token for task in deal.tasks] == [">", ">>", None]


def test_the_order_of_a_hand_does_not_matter():
    shuffled = crew.Deal([list(reversed(hand)) for hand in HANDS], list(tasks(1)))
    assert {shuffled} == {crew.Deal(HANDS, tasks(1), leader=0)}


UNSEEN = ("B1", "B2", "R1", "G2", "G3")
HIDDEN = crew.Deal((HANDS[0], ("?",) * 3, ("?", "G1", "?")), unseen=UNSEEN)
NO_R4 = {"hands": (("P1", "P2", "?"), HANDS[1], ("G1", "?", "?")), "unseen": ("R4", "G2", "G3")}
COLUMN = {"covers": {"G1": "?", "G2": "?"}, "unseen": (*UNSEEN, "Y1")}
COLUMN["hands"] = (HANDS[0], ("?",) * 3, ("G1", "G2", "?", "?"))
TRICK = ("P1", "G1", "B1")


@pytest.mark.parametrize(
    ("changes", "cause", "place"),
    [
        ({"unseen": ()}, "fault.deck-unlisted", ("unseen",)),
        ({"unseen": UNSEEN[1:]}, say("fault.deck-size", count=9, deck=8), ("unseen",)),
        ({"unseen": ("?",)}, "fault.no-such-card", ("unseen",)),
        (
            {"hands": [["G1", *"?" * 9], *[["?"] * 10] * 2], "unseen": ()},
            say("fault.deck-not-challenge", cards=("G1",)),
            ("unseen",),
        ),
        ({"hands": [["?"] * 14] * 3, "unseen": ()}, "fault.too-many-cards", ("hands",)),
        ({"hands": (HANDS[0], ("?",), HANDS[2])}, "fault.hands-uneven", ("hands", 1)),
        (
            {"hands": (HANDS[0], ("?", "?", "P1"), HANDS[2])},
            say("fault.dealt-twice", card="P1"),
            ("hands", 1),
        ),
        (NO_R4 | {"leader": None}, "fault.leader-unknown", ("leader",)),
        (NO_R4 | {"leader": 1}, say("fault.leader-lacks-r4", player=1), ("leader",)),
        (
            {"mission": 46, "unseen": ("P9", *UNSEEN[1:])},
            say("fault.collector-unknown", card="P9"),
            ("mission",),
        ),
        ({"played": ("Y9",)}, say("fault.not-in-deck", card="Y9"), ("played", 0)),
        (
            {"distress": Signal("left", ("B1", "?", "?"))},
            say("fault.signal-not-held", card="B1"),
            ("distress",),
        ),
        (
            {"distress": Signal("left", ("?", "B1", "B1"))},
            say("fault.passed-twice", card="B1"),
            ("distress",),
        ),
        (DRAW | {"draws": ("B1", "?", "?")}, "fault.draw-not-held", ("draws",)),
        (DRAW | {"draws": ("?", "B1", "B1")}, "fault.drawn-twice", ("draws",)),
        (
            COLUMN | {"covers": {"G1": "?"}},
            say("fault.columns-unknown", columns=1, hand=2),
            ("covers",),
        ),
        (COLUMN | {"covers": {"?": "G1"}}, "fault.column-top-unknown", ("covers",)),
        (
            COLUMN | {"distress": Signal("left", ("P1", "B1", "?")), "played": ("R4",)},
            say("fault.signal-unknown", passes=True),
            ("distress",),
        ),
        (
            COLUMN | {"distress": Signal("left", ("P1", "?", "G1")), "played": ("R4",)},
            say("fault.signal-unknown", passes=False),
            ("distress",),
        ),
        ({"played": TRICK[:2], "piles": [Pile(1, 0)]}, "fault.pile-unplayed", ("piles", 0)),
        ({"played": TRICK, "piles": [Pile(1, 3)]}, say("fault.no-such-seat", last=2), ("piles", 0)),
        ({"played": TRICK, "piles": [Pile(1, 0), Pile(1, 1)]}, "fault.pile-twice", ("piles", 1)),
    ],
)
def test_a_fault_among_unknown_cards_has_its_place(changes, cause, place):
    error = refusal(replace, HIDDEN, **changes)
    assert error.place == place
    assert_says(error, cause)


def test_unknown_cards_come_last_and_have_no_holder():
    assert (HIDDEN.hidden, HIDDEN.hands[2]) == (True, ("G1", "?", "?"))
    for card in ("?", "G2"):
        with pytest.raises(ValueError, match="no hand lists"):
            HIDDEN.holder(card)


def test_filling_the_hands_in_gives_an_ordinary_deal():
    full = replace(HIDDEN, hands=HANDS)
    assert (full, full.hidden, full.deck) == (crew.Deal(HANDS), False, HIDDEN.deck)


def test_an_unlisted_r4_is_the_leaders():
    deal = crew.Deal(**NO_R4, leader=2)
    assert (deal.hands[2], deal.unseen) == (("G1", "R4", "?"), ("G2", "G3"))
    assert "R4" in crew.Deal(**NO_R4, leader=1, any_leader=True).unseen


def test_the_cards_that_are_named_may_make_up_the_deck():
    deal = crew.Deal([["?"]] * 3, played=TRICK, leader=0)
    assert deal.unseen == ("P1", "B1", "G1")


def test_a_pile_has_no_order():
    one, other = (crew.Deal(HANDS, played=c, piles=[Pile(1, 0)]) for c in (TRICK, TRICK[::-1]))
    assert one == other
    assert one.hidden

from dataclasses import replace

import pytest

import crew
from crew import Communication, HouseRule, Pile, Signal, Task

HANDS = (("P1", "P2", "R4"), ("B1", "B2", "R1"), ("G1", "G2", "G3"))
FIVE = (*HANDS, ("Y1", "Y2", "Y3"), ("Y4", "Y5", "Y6"))


def tasks(count, owner=0):
    return tuple(Task(card, owner) for card in ("P1", "P2", "B1", "B2", "G1")[:count])


DRAW = {"mission": 12, "tasks": tasks(4)}
FAULTS = [
    ({"hands": HANDS[:2]}, "third hand for JARVIS", ("hands",)),
    ({"hands": (*HANDS[:2], ("G1", "G2", "R5"))}, "'R5' is not a card", ("hands", 2)),
    ({"hands": (*HANDS[:2], ("G1", "G2", "P1"))}, "P1 is dealt twice", ("hands", 2)),
    ({"hands": (*HANDS[:2], ("G1", "G2", "G2"))}, "G2 is dealt twice", ("hands", 2)),
    ({"hands": (*HANDS[:2], ("G1", "G2"))}, "uneven", ("hands", 2)),
    ({"hands": (*HANDS[:2], ())}, "Player 3 has no cards", ("hands", 2)),
    ({"hands": FIVE[1:]}, "nobody holds R4", ("leader",)),
    ({"leader": 3}, "seats are 0 to 2", ("leader",)),
    ({"names": ("Ada", "Ben")}, "2 names for 3 hands", ("names",)),
    ({"names": ("Ada", "Ben", "Ada")}, "two players are called Ada", ("names", 2)),
    ({"tasks": (Task("R1"),)}, "never a task", ("tasks", 0)),
    ({"tasks": (Task("Y9"),)}, "Y9 is in nobody's hand", ("tasks", 0)),
    ({"tasks": (Task("P1"), Task("P1"))}, "P1 is a task twice", ("tasks", 1)),
    ({"tasks": (Task("P1", True),)}, "seats are 0 to 2", ("tasks", 0)),
    ({"tasks": (Task("P1", 0, "6"),)}, "not a token", ("tasks", 0)),
    ({"tasks": (Task("P1", 0, ">"), Task("P2", 0, ">"))}, "> is used twice", ("tasks", 1)),
    ({"tasks": (Task("P1", 2), Task("P2"))}, "the draft gives", ("tasks", 0)),
    ({"mission": 51}, "no mission 51", ("mission",)),
    ({"mission": 8, "tasks": tasks(5)}, "mission 8 has 3 tasks, not 5", ("tasks", 3)),
    ({"mission": 8, "tasks": tasks(2)}, "mission 8 has 3 tasks, not 2", ("mission",)),
    ({"mission": 1, "tasks": (Task("P1", 0, "1"),)}, "has no tokens", ("tasks", 0)),
    ({"mission": 20, "tasks": (Task("P1", 0), Task("P2"))}, "one other player", ("tasks", 0)),
    ({"mission": 46}, "needs P9", ("mission",)),
    ({"mission": 33, "roles": (0,)}, "Player 1 is the commander", ("roles",)),
    ({"mission": 50, "roles": (1,)}, "2 chosen players, not 1", ("roles",)),
    ({"roles": (1,)}, "no chosen players", ("roles",)),
    ({"covers": {"P1": "R4"}}, "R4 is among JARVIS's cards", ("covers",)),
    ({"covers": {"G1": "B1"}}, "in one hand", ("covers",)),
    ({"covers": {"G1": "G2", "G2": "G3"}}, "columns twice", ("covers",)),
    ({"hands": FIVE, "covers": {"G1": "G2"}}, "three hands", ("covers",)),
    ({"distress": Signal("up", ("P1", "B1", "G1"))}, "left or right", ("distress",)),
    ({"distress": Signal("left", ("P1", "B1"))}, "one card a seat", ("distress",)),
    (
        {"distress": Signal("left", ("P1", "B1", "G2")), "covers": {"G1": "G2"}},
        "face down",
        ("distress",),
    ),
    ({"handover": True}, "only five players", ("handover",)),
    ({"hands": FIVE, "mission": 16, "handover": True}, "no hand-over", ("handover",)),
    ({"draws": ("P1", "B1", "G1")}, "only mission 12", ("draws",)),
    ({**DRAW, "draws": ("B1", "P1", "G1")}, "B1 cannot be drawn from Player 1", ("draws",)),
    ({**DRAW, "draws": ("P1", "B1", "G1"), "covers": {"G1": "G2"}}, "face-down", ("draws",)),
    ({**DRAW, "played": ("P1", "B1", "G1", "P2")}, "cards drawn after trick 1", ("played",)),
    ({"mission": 5, "played": ("P1",)}, "the chosen player", ("played",)),
    ({"distress": True, "played": ("P1",)}, "distress signal", ("played",)),
    ({"played": ("P1", "X1")}, "not a card", ("played", 1)),
    ({"communications": (Communication(0, "P1", "top"),)}, "marked", ("communications", 0)),
    ({"objectives": (HouseRule("cards"),)}, "names a player", ("objectives", 0)),
    ({"objectives": (HouseRule("tricks", tricks=(4,)),)}, "no trick 4", ("objectives", 0)),
    ({"objectives": (HouseRule("tricks", at_least=2, at_most=1),)}, "lower", ("objectives", 0)),
    ({"rules": ("strict-omga",)}, "did you mean strict-omega", ("rules", 0)),
]


@pytest.mark.parametrize(("fields", "message", "place"), FAULTS, ids=[f[1] for f in FAULTS])
def test_a_fault_is_named_with_its_place(fields, message, place):
    with pytest.raises(crew.DealError, match=message) as caught:
        crew.Deal(**{"hands": HANDS, **fields})
    assert caught.value.place == place


def test_a_whole_deck_gives_jarvis_seven_columns_and_no_command():
    deal = crew.random_deal(players=2, seed=1, tasks=1)
    with pytest.raises(crew.DealError, match="7 columns of two cards, not 6"):
        replace(deal, covers=dict(list(deal.covers.items())[1:]))
    with pytest.raises(crew.DealError, match="JARVIS cannot be the commander"):
        replace(deal, leader=deal.jarvis)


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
        ({"unseen": ()}, "list the deck in play", ("unseen",)),
        ({"unseen": UNSEEN[1:]}, "9 cards, but the deck has 8", ("unseen",)),
        ({"unseen": ("?",)}, "not a card", ("unseen",)),
        ({"hands": [["G1", *"?" * 9], *[["?"] * 10] * 2], "unseen": ()}, "without G1", ("unseen",)),
        ({"hands": [["?"] * 14] * 3, "unseen": ()}, "only 40", ("hands",)),
        ({"hands": (HANDS[0], ("?",), HANDS[2])}, "uneven", ("hands", 1)),
        ({"hands": (HANDS[0], ("?", "?", "P1"), HANDS[2])}, "P1 is dealt twice", ("hands", 1)),
        (NO_R4 | {"leader": None}, "must name its leader", ("leader",)),
        (NO_R4 | {"leader": 1}, "Player 2 has no unknown card", ("leader",)),
        ({"mission": 46, "unseen": ("P9", *UNSEEN[1:])}, "list P9", ("mission",)),
        ({"played": ("Y9",)}, "Y9 is not in the deck", ("played", 0)),
        ({"distress": Signal("left", ("B1", "?", "?"))}, "cannot pass B1", ("distress",)),
        ({"distress": Signal("left", ("?", "B1", "B1"))}, "cannot pass B1", ("distress",)),
        (DRAW | {"draws": ("B1", "?", "?")}, "who lacks it", ("draws",)),
        (COLUMN | {"covers": {"G1": "?"}}, "1 unknown card, but its hand has 2", ("covers",)),
        (COLUMN | {"covers": {"?": "G1"}}, "lies face up", ("covers",)),
        (COLUMN | {"distress": Signal("left", ("P1", "B1", "?"))}, "passes", ("distress",)),
        (COLUMN | {"distress": Signal("left", ("P1", "?", "G1"))}, "gets", ("distress",)),
        ({"played": TRICK[:2], "piles": [Pile(1, 0)]}, "cannot be a pile", ("piles", 0)),
        ({"played": TRICK, "piles": [Pile(1, 3)]}, "seats are 0 to 2", ("piles", 0)),
        ({"played": TRICK, "piles": [Pile(1, 0), Pile(1, 1)]}, "a pile twice", ("piles", 1)),
    ],
)
def test_a_fault_among_unknown_cards_has_its_place(changes, cause, place):
    with pytest.raises(crew.DealError, match=cause) as caught:
        replace(HIDDEN, **changes)
    assert caught.value.place == place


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

"""What a ruling says beside its status: codes, causes, the legal cards and warnings."""

import random
from dataclasses import replace
from typing import get_args

import pytest

import crew
from crew.model.errors import Failure, Foul
from crew.model.language.message import say
from support.command import FRIDAY, ROOT, run
from support.refusals import assert_says, refusal
from support.sea_deals import predicted
from support.words import keys

HANDS = """deck: partial
Ada: P9 P6 B9 R4
Ben: P1 P7 B1 R1
Cy: P2 B2 G6 G7
"""
SEA = "game: deep-sea\n"
COLUMNS = "deck: partial\nAda: B9 R4\nBen: B2 P2\nJARVIS: B3/P7\n"
ADA_WON = say("lost.win-with.other-winner", winner="Ada")
CODES = {
    "not-held": HANDS + "task: P1 Ada\nplayed: P1",
    "must-follow": HANDS + "task: P1 Ada\nplayed: P9 B1",
    "face-down": COLUMNS + "task: P7 Ada\nplayed: R4 B2 P7",
    "draw": HANDS
    + "mission: 12\ntasks: P1 Ada, P2 Ada, B1 Ben, B2 Cy\ndraws: P9 B1 B2\nplayed: P9",
    "communication": HANDS + "task: P1 Ada\ncommunication: Ben P1 highest",
    "wrong-winner": HANDS + "task: P1 Ben\nplayed: P9 P1 P2",
    "out-of-order": HANDS + "task: P1 Ada\ntask: B1 Ada [1]\nplayed: P9 P1 P2",
    "left-over": "deck: partial\nAda: R4\nBen: P1 P2\nCy: B1\ntask: P2 Ada\nplayed: R4 P1 B1",
    "task-failed": SEA + HANDS + "task: no-pink Ada\nplayed: P9 P1 P2",
    "special-rule": HANDS + "mission: 16\nplayed: P9 P1 P2",
    "house-rule": HANDS + "objective: Ada wins no trick\nplayed: P9 P1 P2",
}


def ruling(text):
    return crew.check(crew.parse(text))


@pytest.mark.parametrize("code", CODES)
def test_codes(code):
    found = ruling(CODES[code])
    assert (found.code, found.status) == (code, "illegal" if code in get_args(Foul) else "lost")


def test_every_code_is_tested_and_documented():
    found = crew.check(crew.load(FRIDAY), crew.Setup())
    assert (found.code, found.trick, len(found.tasks)) == ("set-up", 0, 4)
    codes = {*get_args(Foul), *get_args(Failure)}
    assert codes == {*CODES, "set-up"}
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [code for code in codes if f"`{code}`" not in manual] == []


@pytest.mark.parametrize(
    ("played", "seat", "legal"),
    [("P9", 1, ("P1", "P7")), ("P9 B1", 1, ("P1", "P7")), ("P9 P1 P2 B9", None, ())],
)
def test_who_is_to_play_what(played, seat, legal):
    found = ruling(f"{HANDS}task: P1 Ada\nplayed: {played}")
    assert (found.seat, found.legal) == (seat, legal)


@pytest.mark.parametrize(
    ("task", "played", "cause"),
    [
        ("win-p7-with-sub Ben", "R4 R1 P2", [say("lost.last-played", cards=["R1", "R4"]), ADA_WON]),
        ("win-p7-with-sub Ben", "P9 P7 P2", [say("lost.played", cards=["P7"]), ADA_WON]),
        ("win-with-6 Ada", "P6 P7 P2", say("lost.win-with.spent", owner="Ada", card="P6")),
        ("win-with-6 Ben", "B9 B1 B2", say("lost.win-with.has-none", owner="Ben", kind=6)),
        ("exactly-2-blue Cy", "B9 B1 B2", say("lost.cards.short", owner="Cy", cards=[])),
        ("exactly-1-pink Ada", "P9 P1 P2", say("lost.cards.too-many", cards=["P1", "P2", "P9"])),
        ("exactly-4-tricks Ada", "P6 P7 P2", say("lost.tricks.short", tricks=0, left=3)),
        ("exactly-1-trick Ada", "P9 P1 P2 B9 B1 B2", say("lost.tricks.too-many", tricks=2)),
        ("more-than-captain Ben", "P9 P1 P2 B9 B1 B2", say("lost.race.score", tricks=0, others=2)),
        (
            "more-pink-than-green Cy",
            "P9 P1 P2 P6 P7 B2",
            say("lost.sides.rest", cards=[], kind="suit.pink"),
        ),
        ("first-trick Ada", "P6 P7 P2", say("lost.won-first", winner="Ben", cards=["P7"])),
        (
            "trick-all-odd Cy",
            "P9 P1 P2 B9 B1 B2 R4 R1 G6 P6 P7 G7",
            say("lost.no-trick", owner="Cy"),
        ),
    ],
)
def test_a_deep_sea_loss_names_its_cause(task, played, cause):
    found = ruling(f"{SEA}{HANDS}task: {task}\nplayed: {played}")
    assert found.status == "lost"
    assert_says(found.reason, cause)


def test_deep_sea_has_its_own_words():
    said = []
    for seed in range(40):
        rng = random.Random(seed)
        deal = crew.random_deal(game="deep-sea", players=2, seed=seed, difficulty=6, owners=True)
        rule = crew.HouseRule("cards", seat=2, cards=("R1", "R2", "R3", "R4"), at_most=1)
        tasks = [predicted(task, 2) for task in deal.tasks]
        game = crew.Game(replace(deal, tasks=tasks, objectives=(rule,)))
        while game.status == "open":
            game.play(rng.choice(game.legal_moves()))
        if seed < 4:
            said.append(run("check", "-", stdin=crew.to_text(game.to_deal())).said)
        said.append(game.ruling().reason)
    top, under = next(iter(deal.covers.items()))
    for fault in ({"leader": 2}, {"covers": {top: top}}, {"covers": {top: under}}):
        with pytest.raises(crew.DealError) as error:
            replace(deal, **fault)
        said.append(error.value)
    terms = ("name.tonoja", "suit.submarine", "name.jarvis", "suit.rocket")
    assert [key in keys(said) for key in terms] == [1, 1, 0, 0]


def test_a_card_after_the_end_that_could_not_be_played():
    won = f"{HANDS}task: P1 Ada\nplayed: P9 P1 P2\n"
    assert ruling(won + "played: B9 B1 B2").warnings == ()
    found = ruling(won + "played: B9 P7")
    assert (found.status, found.trick) == ("won", 1)
    (warning,) = found.warnings
    assert_says(warning, [say("ruling.stray", trick=2), say("foul.follow", card="P7")])


@pytest.mark.parametrize(
    ("mission", "owners", "warned"),
    [
        (2, "01", False),
        (2, "00", True),
        (2, "12", True),
        (None, "00", False),
        (20, "33", False),
        (20, "00", True),
        (27, "112", False),  # five players may hand one task over
        (27, "123", True),
    ],
)
def test_owners_that_the_mission_could_not_give(mission, owners, warned):
    deal = crew.random_deal(players=5, seed=1, mission=mission, tasks=None if mission else 2)
    seats = [(deal.commander + int(turn)) % 5 for turn in owners]
    tasks = [replace(task, owner=seat) for task, seat in zip(deal.tasks, seats, strict=True)]
    found = crew.check(replace(deal, tasks=tasks))
    assert (found.status, bool(found.warnings)) == ("open", warned)


def test_jarvis_is_never_the_silent_player():
    deal = crew.random_deal(players=2, seed=1, mission=11, owners=True)
    assert refusal(replace, deal, roles=(deal.jarvis,)).code == "fault.role-dummy"
    assert crew.check(deal, crew.Setup(deal.tasks, roles=(deal.jarvis,))).code == "set-up"
    assert crew.solve(deal).setup.roles == (1 - deal.commander,)
    shown = [crew.Communication(seat, deal.hands[seat][0], "lowest") for seat in (0, 1)]
    assert crew.check(replace(deal, communications=shown[:1])).status == "open"
    assert crew.check(replace(deal, communications=shown)).code == "communication"


LOW, HIGH, BARE, CY = (
    (1, "P1", "lowest"),
    (1, "P7", "highest"),
    (1, "P1", None),
    (2, "G6", "lowest"),
)


@pytest.mark.parametrize(
    ("mission", "shown", "outcome"),
    [
        (1, [LOW, CY], "fine"),
        (1, [BARE], "illegal"),
        (1, [LOW, HIGH], "illegal"),
        (9, [BARE], "fine"),
        (9, [LOW], "illegal"),
        (9, [(1, "P1", "highest")], "illegal"),
        (11, [LOW, HIGH], "fine"),
        (11, [LOW, HIGH, CY], "illegal"),
        (16, [LOW], "illegal"),
        (22, [LOW, HIGH], "fine"),
        (22, [BARE, (2, "G6", None)], "fine"),
        (22, [BARE, CY], "illegal"),
        (22, [LOW, HIGH, CY], "illegal"),
        (23, [LOW], "illegal"),
        (10, [LOW], "fine"),
        (10, ["trick", LOW], "illegal"),
    ],
)
def test_deep_seas_limits_on_communication(mission, shown, outcome):
    text = f"{SEA}mission: {mission}\n{HANDS}Di: Y1 Y2 Y3 Y4\ntask: last-trick Ben"
    game = crew.Game(crew.parse(text))
    try:
        for each in shown:
            if each == "trick":
                game.play_all(["B9", "B1", "B2", "Y1"])
            else:
                game.communicate(*each)
    except crew.IllegalPlay:
        assert outcome == "illegal"
    else:
        assert outcome == "fine"
        assert crew.check(game.to_deal()) == game.ruling()


def test_the_epilogue():
    deal = crew.random_deal(game="deep-sea", players=4, seed=1, mission=35)
    cards = {card.id: card for card in crew.task_cards()}
    assert sum(cards[task.id].difficulty[4] for task in deal.tasks) == 20
    assert deal.draft.allocation == "free"
    assert (
        say("logbook.epilogue", number=33, total=18) in run("missions", "--game", "deep-sea").said
    )
    for game, number in (("deep-sea", 66), ("planet-nine", 51)):
        error = refusal(crew.random_deal, game=game, players=4, seed=1, mission=number)
        assert error.code == "fault.no-such-mission"

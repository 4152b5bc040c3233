"""The text format: what people type is read rightly, or refused with its line and cause."""

import random
import re
import time
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

import crew
from crew import DealError, HouseRule, Task
from crew.model.cards import DECK
from crew.model.language.message import say
from support.refusals import assert_refused

FRIDAY = """\
# Friday
mission: 11
Ada: P2 P6 P8 G2 G5 Y1 Y2 Y3 Y6 R2
Ben: P19 B1256 G178 Y9
Cy:  pink 3 5 7, blue 4 8, yellow 4 5 7 8, rocket 4
Di:  *
task: B7 Cy [1]
task: G5 Di
task: P1 ?
task: Y7 Ben
"""
OPEN = "\n".join(FRIDAY.splitlines()[2:6]) + "\n"
DI = "P4 B3 B7 B9 G3 G4 G6 G9 R1 R3"
CY = "pink 3 5 7, blue 4 8, yellow 4 5 7 8, rocket 4"


def test_the_plain_deal():
    deal = crew.parse(FRIDAY)
    assert deal.names == ("Ada", "Ben", "Cy", "Di")
    assert deal.hands[3] == tuple(DI.split())
    assert deal.tasks == (Task("B7", 2, "1"), Task("G5", 3), Task("P1"), Task("Y7", 1))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Friday", "Friday, second try"),
        ("# Friday", "Game night\n=====\n"),
        ("# Friday", "[Friday] mission 11"),
        ("mission: 11", "MISSION 11\ngame: Planet Nine"),
        (CY, "3p 5P 7p; 4b\t8b 4578y r4 # a comment"),
        (CY, "Red 3, 5, 7, BLUE 4, 8, green -, yellow 4578 black 4"),
        (CY, "3 5 7 magenta 4 8 blue 4 5 7 8 yellow 4 trump"),
        (CY, "P3 5 7, B4 8, Y4 5 7 8, submarine 4"),
        (CY, "\n  Pink: 3 5 7\n  Blue: B4 B8\n  Green: -\n  Y: 4 5 7 8\n  rockets 4"),
        (CY, "Pink: 3 5 7 Blue: 4 8\n  Y4578 R4"),
        ("B7 Cy [1]", "blue 7 cy 1st"),
        ("B7 Cy [1]", "7b, first, \u201cCy\u201d"),
        ("B7 Cy [1]", "7 blue -> CY (1)"),
        ("B7 Cy [1]", "B7 Cy"),
        ("\ntask: G5 Di", ", green 5 Di"),
        ("task: B7 Cy [1]\ntask: G5", "Tasks:\n- B7 Cy 1\n- G5"),
        ("P1 ?", "P1"),
        (" ", "\u00a0"),
        ("\n", "\r\n\r\n"),
        ("\n", "\r"),
    ],
)
def test_other_spellings_give_the_same_deal(old, new):
    assert crew.parse(FRIDAY.replace(old, new)) == crew.parse(FRIDAY)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    text = FRIDAY.replace("Cy:", "Zoë O\u2019Neil:").replace("Cy", "zoë o'neil")
    assert crew.parse(text.encode(encoding)).names[2] == "Zoë O\u2019Neil"


@pytest.mark.parametrize("name", ["Zoë", "김 민준", "Mary Ann", "Tash", "Blue", "B", "Player #2"])
def test_names_match_in_either_normal_form(name):
    text = FRIDAY.replace("Ben:", unicodedata.normalize("NFD", name) + ":").replace("Ben", name)
    deal = crew.parse(text)
    assert (deal.names[1], deal.tasks[3].owner) == (name, 1)


def test_the_longest_name_comes_before_a_token():
    text = OPEN.replace("Ada", "Player 1").replace("Ben", "Player")
    tasks = crew.parse(text + "task: B7 Player 1\ntask: B8 Player 2\ntask: B9 Di Ω").tasks
    assert tasks == (Task("B7", 0), Task("B8", 1, "2"), Task("B9", 3, "omega"))


@pytest.mark.parametrize(
    ("typed", "cards"), [("7 blue 4 green", ("B7", "G4")), ("blue 7 green 4", ("B7", "G4"))]
)
def test_the_suit_may_come_first_or_last(typed, cards):
    assert crew.parse(OPEN + f"played: {typed}").played == cards


def test_a_star_takes_the_rest_of_the_challenge_deck():
    deal = crew.parse("deck: challenge\nA: P123456789 R2\nB: B123456789 R3\nC: *")
    assert deal.hands[2] == (*(f"Y{rank}" for rank in range(1, 10)), "R4")


ONES, NINES = ("P1", "B1", "G1", "Y1"), ("P9", "B9", "G9", "Y9")
PINK, ROCKETS = tuple(f"P{rank}" for rank in range(1, 10)), ("R1", "R2", "R3", "R4")


@pytest.mark.parametrize(
    ("sentence", "rule"),
    [
        ("Ben wins no trick", HouseRule("tricks", seat=1, at_most=0)),
        ("a 1 wins a trick", HouseRule("tricks", cards=ONES, at_least=1)),
        ("No 9 wins a trick.", HouseRule("tricks", cards=NINES, at_most=0)),
        (
            "Ada wins exactly 2 tricks with a rocket",
            HouseRule("tricks", seat=0, cards=ROCKETS, at_least=2, at_most=2),
        ),
        ("Ada wins the last trick", HouseRule("tricks", seat=0, tricks=(-1,), at_least=1)),
        (
            "Ada must win the first and last tricks",
            HouseRule("tricks", seat=0, tricks=(1, -1), at_least=2),
        ),
        ("Ada wins the first two tricks", HouseRule("tricks", seat=0, tricks=(1, 2), at_least=2)),
        ("Cy captures at least 3 pink", HouseRule("cards", seat=2, cards=PINK, at_least=3)),
        ("Cy captures all pink cards", HouseRule("cards", seat=2, cards=PINK, at_least=9)),
        ("Di captures no 9s", HouseRule("cards", seat=3, cards=NINES, at_most=0)),
    ],
)
def test_objectives(sentence, rule):
    assert crew.parse(f"{OPEN}objective: {sentence}").objectives == (rule,)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (
            "P19",
            "P12",
            4,
            [
                say("fault.dealt-twice", card="P2", first="Ada", second="Ben"),
                say("hint.earlier-line", line=3),
            ],
        ),
        ("*", DI.replace("G4 ", ""), 6, say("fault.not-dealt", cards=("G4",))),
        (
            "*",
            DI.replace("G4", "G5"),
            6,
            ["fault.dealt-twice", say("fault.not-dealt", cards=("G4",))],
        ),
        ("P19", "P1 X9", 4, say("fault.no-such-card", given="X9")),
        ("P19", "P10", 4, say("fault.no-such-card", given="P10")),
        ("R2", "R5", 3, say("input.no-such-trump", rank=5)),
        ("P19 ", "", 4, "hand.forgotten"),
        ("P19 B1256 G178 Y9", "*", 6, "hand.two-rests"),
        (CY, "blue 7 4 green", 5, "text.suit-unclear"),
        (CY, "7 blue 4", 5, "text.suit-unclear"),
        (CY, "P3 5 7 blue", 5, "text.suit-unclear"),
        ("task: G5", "task: R1", 8, "fault.task-rocket"),
        ("task: G5", "task: B7", 8, say("fault.task-twice", task="B7")),
        ("G5 Di", "G5 Di 1", 8, say("fault.token-twice", token="1")),
        ("G5 Di", "G5 Di [7]", 8, "fault.no-such-token"),
        ("G5 Di", "G5 Di #2", 8, "fault.no-such-token"),
        ("G5 Di", "G5 > Di", 8, "task-line.maybe-token"),
        ("G5 Di", "G5 G6 Di", 8, "task-line.owner-unclear"),
        ("Y7 Ben", "Y7 Benn", 10, ["text.no-such-player", say("error.did-you-mean", word="Ben")]),
        ("Y7 Ben", "Y7 \x1b[31m", 10, say("text.no-such-player", given="\\x1b")),
        ("task: G5 Di", "taks: G5 Di", 8, say("text.misspelt-keyword", keyword="tasks")),
        ("task: P1 ?", "taks: P1", 9, say("text.misspelt-keyword", keyword="tasks")),
        ("mission: 11", "misson: 11", 2, say("text.misspelt-keyword", keyword="mission")),
        (
            "# Friday\nmission: 11",
            "misson 11",
            1,
            ["text.unreadable", say("hint.keyword", keyword="mission")],
        ),
        (
            "# Friday\nmission: 11",
            "Friday, mission 11",
            1,
            say("title.unstated", topic="title-topic.mission"),
        ),
        ("# Friday", "skipper: Ada", 1, "text.unknown-label"),
        ("# Friday", "mission: 3", 2, say("input.given-twice", line=1)),
        ("mission: 11", "mission: 8", 10, say("fault.task-count", mission=8, wanted=3)),
        ("mission: 11", "mission: " + "9" * 5000, 2, "text.mission"),
        ("Ada:", "Ada", 3, ["text.unreadable", "hint.colon"]),
        ("Di:", "ada:", 6, "hand.twice"),
        ("Di:", "JARVIS:", 6, "hand.needs-columns"),
        (
            "# Friday",
            "game: chess",
            1,
            say("fault.no-such-game", games=("planet-nine", "deep-sea")),
        ),
        (
            "# Friday",
            "rules: strict-omga",
            1,
            ["fault.no-such-rule", say("error.did-you-mean", word="strict-omega")],
        ),
        ("# Friday", "objective: Ada is happy", 1, ["objective.unreadable", "objective.examples"]),
        ("# Friday", "objective: Ada wins 2 tricks", 1, "objective.bare-number"),
        ("# Friday", "objective: a pink or blue 9 wins a trick", 1, "objective.cards-unclear"),
        ("# Friday", "objective: Ada wins trick 11", 1, say("fault.no-such-trick", given="11")),
        ("# Friday", "played: B8 B7 Y6\nplayed: Y4", 1, say("played.unfinished", cards=3, hands=4)),
        ("# Friday", "played: B8\ncommunication: Ada P8 highest", 2, "played.shown-in-trick"),
        ("# Friday", 'id: "open', 1, "text.open-quote"),
    ],
)
def test_a_fault_names_its_line_and_cause(old, new, line, cause):
    assert_refused(FRIDAY.replace(old, new), line, cause)


@pytest.mark.long
def test_a_damaged_file_gives_a_deal_or_a_clean_message():
    rng, messages = random.Random(1), []
    extra = "objective: Ada wins at most 2 tricks with a rocket among trick 1\ndistress: open\n"
    pieces = re.findall(r"\w+|\W", FRIDAY + extra)
    noise = [*pieces, *'"\\/*?[]()>-.\x1b\u200b\u201c²٣', "played", "communication", "roles"]
    for _ in range(3000):
        damaged = list(pieces)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(damaged))
            damaged[at : at + rng.randint(0, 2)] = rng.choices(noise, k=rng.randint(0, 2))
        try:
            crew.parse("".join(damaged))
        except DealError as error:
            messages.append(str(error))
    assert len(messages) > 1000
    assert [m for m in messages if not (re.match(r"line \d+: ", m) and m.isprintable())] == []


def test_the_deals_in_the_manual_are_valid():
    manual = (Path(__file__).parents[2] / "docs/format.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(?:text|json)\n(.*?)```", manual, re.DOTALL)
    assert len([crew.parse(block) for block in blocks]) == 4


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Friday", "Players: 4"),
        ("# Friday", "players: Ada, Ben, Cy and Di"),
        ("*", "the rest"),
        ("*", "Rest"),
        ("*", "\n  the rest of the deck"),
        (CY, "M357 B48 Y4578 S4"),
        (CY, "Rosa 3 5 7, blau 4 8, gelbe 4 5 7 8, Rakete 4"),
        (CY, "3 5 7 rot, 4 8 Blau, 4 5 7 8 Gelb, 4 U-Boot"),
        (CY, "\n Rosa: 3 5 7\n Blau: 4 8\n Gru\u0308n: -\n Gelb: 4578\n Raketen: 4"),
        (CY, "분홍색 3 5 7, 파란색 4 8, 노랑4578, 잠수함 4"),
        ("G5 Di", "초록 5 Di"),
        ("G5 Di", "Di: grüne 5"),
        ("# Friday", "Friday, no distress signal"),
        ("# Friday", "The captain's Friday challenge"),
        ("# Friday", "Cy is commander"),
        ("# Friday", "Season S2, Rosa 3"),
    ],
)
def test_other_words_give_the_same_deal(old, new):
    assert crew.parse(FRIDAY.replace(old, new)) == crew.parse(FRIDAY)


@pytest.mark.parametrize(
    "name", ["Players", "Trick 1", "Trick", "Rosa", "S", "M", "Rest", "Everyone", "Tonoja", "파랑"]
)
@pytest.mark.parametrize("player", ["Ada", "Cy", "Di"])
def test_a_player_may_have_the_name_of_a_word(name, player):
    text = FRIDAY.replace("B7 Cy [1]", "B7 1 Cy").replace("pink", "rosa")
    text += "objective: Ada wins a trick\nobjective: Cy wins more tricks than Di"
    deal, renamed = crew.parse(text), crew.parse(text.replace(player, name))
    assert renamed == replace(deal, names=[each.replace(player, name) for each in deal.names])


@pytest.mark.parametrize(
    ("title", "cause"),
    [
        ("Friday, with the distress signal", say("title.unstated", example="distress: open")),
        ("Freitag mit Notsignal", say("title.unstated", example="distress: open")),
        ("Friday, hand-over allowed", say("title.unstated", example="handover: open")),
        ("Friday (strict omega)", say("title.unstated", example="rules: strict-omega")),
        ("Ben is commander tonight", say("title.unstated", example="leader: Ben")),
        ("Friday, Ada starts", say("title.unstated", example="leader: Ada")),
        ("Ben leads", ["text.unreadable", "hint.leader-or-rule"]),
        ("Challenge for Three", say("title.unstated", example="deck: challenge")),
        ("Ben is silent", say("title.unstated", example="roles: Ben")),
        ("No tricks for Ben", say("title.unstated", example="objective: Ben wins no trick")),
        ("Friday, mission no. 12", say("title.unstated", example="mission: 12")),
    ],
)
def test_a_title_may_not_state_a_rule(title, cause):
    assert_refused(FRIDAY.replace("# Friday", title), 1, cause)


def test_a_title_may_repeat_a_rule():
    assert crew.parse(f"With distress\n{OPEN}distress: open").distress is True


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{OPEN}Players: 5", 5, say("text.player-count", hands=4, players=5)),
        (f"{OPEN}Players: Ben, Ada, Cy, Di", 5, "text.player-order"),
        (
            OPEN.replace(" Y6", ""),
            1,
            [
                say("fault.hand-size", player="Ada", cards=9),
                say("hand.forgotten", least=10, player="Di", rest=11),
                say("hint.forgotten-among", cards=sorted([*DI.split(), "Y6"], key=DECK.index)),
            ],
        ),
        (
            OPEN.replace(" Y6", "") + "played: Y4 B3 Y6 Y9",
            1,
            ["hand.forgotten", say("hint.forgotten", cards=("Y6",))],
        ),
        (OPEN.replace("Ada", "A" * 201), 1, say("fault.name-too-long", most=200)),
    ],
)
def test_the_players_and_their_hands_must_agree(text, line, cause):
    assert_refused(text, line, cause)


@pytest.mark.parametrize(
    "text",
    [
        OPEN.replace("Ada", "A" + "\u0301\u0323" * 200_000),
        f"{OPEN}task: B7 A" + "\u0301\u0323" * 200_000,
        f'{OPEN}leader: x "A' + "\u0301\u0323" * 200_000 + '"',
        OPEN.replace("Ada", "- " * 99 + "x") + ("task: B7" + " -" * 990 + "\n") * 9,
        "".join(f"N{number}:\n" for number in range(4900)),
    ],
    ids=range(5),
)
@pytest.mark.long(after=3)
def test_long_input_is_refused_at_once(text):
    start = time.process_time()
    with pytest.raises(DealError):
        crew.parse(text)
    assert time.process_time() - start < 3

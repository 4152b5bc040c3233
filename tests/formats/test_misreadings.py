"""What is typed is read as meant, or refused. Beside each refusal stand its harmless neighbours."""

import pytest

import crew
from crew import Task
from crew.model.language.message import say
from support.command import ROOT
from support.refusals import assert_refused

FULL = """\
Ada: P1 P4 P7 B2 B5 B8 G3 G6 Y9 R1
Ben: P258 B369 G17 Y1 R2
Cy:  P369 B1 G28 Y234 R4
Di:  *
"""
SMALL = "deck: partial\nAda: P1 P3 B4\nBen: P5 B1 B2\nCy: P9 G1 R4\n"
NUMBERED = FULL.replace("Ada", "P1").replace("Ben", "P2").replace("Cy", "P3").replace("Di", "P4")
HIDDEN = "Ada: P1 P4 P7 B2 B5 B8 G3 G6 Y9 R1\nCy: R4 ?\nDi: ?\n"
NOW = """\
hands: now
Ada: P1 P4 P7 B2 B5 G3 G6 Y9 R1
Ben: P258 B69 G17 Y1 R2
Cy:  P369 G28 Y234 R4
Di:  *
played: Cy B1, Di B4, Ada B8, Ben B3
"""
SEA = "game: deep-sea\n"


@pytest.mark.parametrize(
    "trick",
    [
        "Ada leads P1, Ben P5, Cy P9",
        "Cy P9, Ada P1 led, Ben P5",
        "P1 led by Ada, P5 Ben, P9 Cy",
        "Cy P9, led Ada P1, Ben P5",
        "Ada leads P1, Ben P5, Cy P9, won by Cy",
    ],
)
def test_only_the_leader_leads(trick):
    assert_refused(
        f"{SMALL}played: {trick}", 5, say("played.not-led", leader="Cy", trick=1, card="P1")
    )
    assert crew.parse(f"{SMALL}leader: Ada\nplayed: {trick}").played == ("P1", "P5", "P9")


def test_a_later_trick_has_its_own_leader():
    text = f"{SMALL}played: P9 P1 P5\nplayed:\nAda B4\nBen leads B1\nCy G1"
    assert_refused(text, 8, say("played.not-led", leader="Cy", trick=2))


def test_beside_the_hands_still_held_a_leader_without_r4_is_unclear():
    assert_refused(f"{NOW}leader: Ada", 7, "played.leader-unclear")
    assert crew.parse(f"{NOW}commander: Ada").commander == 0
    assert crew.parse(f"{NOW}leader: Cy") == crew.parse(NOW)


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("Cy captures a pink and a blue", "objective.each-kind"),
        ("Cy captures a 9 and a 1", "objective.each-kind"),
        ("Cy captures a P1, B2", "objective.each-kind"),
        ("Cy captures at least 2 pink and blue", "objective.each-kind"),
        ("Cy captures at least 2 9s or a rocket", "objective.two-amounts"),
        ("Cy captures no 9s and a rocket", "objective.two-amounts"),
        ("Cy captures all 9s and a rocket", "objective.two-amounts"),
        ("Cy never captures a pink and a blue", "objective.each-kind"),
        ("Cy captures all pink or blue", "objective.all-or"),
        ("R1, R2, R3 win a trick", "objective.each-card"),
        ("the rockets win a trick", "objective.each-card"),
        ("Cy captures all four rockets", "objective.rank-or-count"),
        ("Cy captures all nine pink", "objective.rank-or-count"),
        ("Cy captures any three pink cards", "objective.rank-or-count"),
        ("Cy captures any 3 cards", "objective.rank-or-count"),
        ("Cy captures exactly two 9s and one rocket", "objective.rank-or-count"),
        ("Ada wins a trick with two pink cards", "objective.rank-or-count"),
        ("Ada wins a trick with the 2 rockets", "objective.rank-or-count"),
        ("2 rockets win a trick", "objective.rank-or-count"),
        ("Cy captures no 1 or 2 blue", "objective.rank-or-count"),
        ("Cy captures no blue 1, 2 or 3", "objective.cards-unclear"),
        ("Cy captures no R1 or 2", "objective.cards-unclear"),
        ("Cy captures a 9 pink or blue", "objective.rank-or-count"),
        ("Ada leads the 9 pink or blue", "objective.cards-unclear"),
        ("Ada wins the first 2 tricks or the last 2 tricks", "objective.tricks-unclear"),
        ("Ada wins the first 2 or 3 tricks", "objective.which-tricks"),
        ("Ada wins the two tricks", "objective.which-tricks"),
        ("Ada wins at least 2 tricks among 5 tricks", "objective.which-tricks"),
        ("Ada wins the last trick and 2 tricks", "objective.which-tricks"),
        ("Ada wins the second and third last trick", "objective.tricks-unclear"),
        ("Ada wins the first and last 2 tricks", "objective.tricks-unclear"),
        (
            "Ada wins exactly 1 trick among the first 2 or the last 2 tricks",
            "objective.tricks-unclear",
        ),
    ],
)
def test_an_objective_with_two_readings(sentence, cause):
    assert_refused(f"{FULL}objective: {sentence}", 5, cause)


@pytest.mark.parametrize(
    ("sentence", "plainly"),
    [
        ("Cy captures a pink or a blue", "Cy captures at least 1 pink or blue"),
        ("Cy captures all pink and blue", "Cy captures at least 18 pink or blue"),
        ("Cy captures no 8s and 9s", "Cy captures no 8s or 9s"),
        ("Cy never captures 8s and 9s", "Cy captures no 8s or 9s"),
        ("Cy captures at least 2 of P1, B2 and G3", "Cy captures at least 2 P1, B2 or G3"),
        ("Cy captures no 1, 2 or 3", "Cy captures no 1s, 2s or 3s"),
        ("Cy captures no blue 1 or 2s", "Cy captures no 2s or B1"),
        ("Ada wins a trick with the 7 blue", "Ada wins a trick with B7"),
        ("the rockets win no trick", "no rocket wins a trick"),
        ("R1, R2 or R3 wins a trick", "the crew wins a trick with R1, R2 or R3"),
        ("Ada wins tricks 1, 2 and 3", "Ada wins the first 3 tricks"),
        ("Ada wins the last and 2nd last trick", "Ada wins the last 2 tricks"),
        (
            "Ada wins the first or the last trick",
            "Ada wins a trick among trick 1 and the last trick",
        ),
    ],
)
def test_an_objective_with_one_reading(sentence, plainly):
    assert crew.parse(f"{FULL}objective: {sentence}") == crew.parse(f"{FULL}objective: {plainly}")


@pytest.mark.parametrize(
    ("tasks", "cause"),
    [
        ("B8 Cy -> G6 Ada", "task-line.order-or-range"),
        ("B8 Cy \u2192", "task-line.order-or-range"),
        ("B8 Cy > G6 Ada", "task-line.order-or-range"),
        ("Cy: B1 to B3", "task-line.order-or-range"),
        ("Cy: B1 - B3", "task-line.order-or-range"),
        (f"win-p3 Ada -> win-b4 Ben\n{SEA}", "task-line.order-or-range"),
        ("B8 Cy, 1 G6 Ada", "task-line.stray"),
        ("B8 Cy, last: G6", "task-line.stray"),
        ("B8 Cy; [1] G6", "task-line.stray"),
        ("B8, Ada: G6", "task-line.stray"),
        ("Cy: blue 1, 2", "task-line.token-or-rank"),
        ("Cy: B1 4", "task-line.token-or-rank"),
        ("blue 1 2 Cy", "task-line.token-or-rank"),
        (
            f"win the pink 3, redeal if all subs Ada, win the blue 4 Ben\n{SEA}",
            "task-line.words-not-alone",
        ),
        (
            f"win exactly one submarine, redeal if all four are with Ada\n{SEA}",
            "fault.no-such-task",
        ),
        (f"win the pink 3 from Ada\n{SEA}", "fault.no-such-task"),
        (f"win more tricks than anyone but Ada\n{SEA}", "fault.no-such-task"),
    ],
)
def test_a_task_line_with_two_readings(tasks, cause):
    assert_refused(f"{FULL}task: {tasks}", 5, cause)


@pytest.mark.parametrize(
    ("line", "tasks"),
    [
        ("B8 -> Cy, G6 to Ada", [Task("B8", 2), Task("G6", 0)]),
        ("B8 Cy 1, G6 Ada 2", [Task("B8", 2, "1"), Task("G6", 0, "2")]),
        ("B8, Cy, 1; G6, Ada, 2", [Task("B8", 2, "1"), Task("G6", 0, "2")]),
        ("B8 Cy > G6 Ada >>", [Task("B8", 2, ">"), Task("G6", 0, ">>")]),
        ("Cy: B8 [1], G6", [Task("B8", 2, "1"), Task("G6", 2)]),
        ("B8 1", [Task("B8", None, "1")]),
        (
            f"win exactly one sub (redeal if one hand has all four) Ada\n{SEA}",
            [Task(id="exactly-1-sub", owner=0)],
        ),
    ],
)
def test_a_task_line_with_one_reading(line, tasks):
    assert list(crew.parse(f"{FULL}task: {line}").tasks) == tasks


@pytest.mark.parametrize(
    "line",
    [
        "task: P1: B7",
        "task: P1: P2",
        "task: P1 B7",
        "played: P3 B1, P4 B4",
        "played: B1 P3, B4 P4, B2 P1, B3 P2",
        "trick 1: P3 B1 P4 B4 P1 B2 P2 B3",
    ],
)
def test_a_player_who_is_called_like_a_card(line):
    assert_refused(NUMBERED + line, 5, "text.card-or-player")


def test_hands_may_be_labelled_like_cards():
    lines = 'task: B7 P1\ntask: P3 P2\ntask: "P4": B1\nplayed: P3 P4 P1 P2\nplayed: P6 P1'
    deal = crew.parse(NUMBERED + lines)
    assert deal.tasks == (Task("B7", 0), Task("P3", 1), Task("B1", 3))
    assert deal.played == ("P3", "P4", "P1", "P2", "P6", "P1")
    assert crew.parse(f'{NUMBERED}played: "P3" B1, "P4" B4').played == ("B1", "B4")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"Set 2, mission 5\n{FULL}", 1, say("title.unstated", example="mission: 5")),
        (
            f"{FULL}Note that Ben starts",
            5,
            ["text.unreadable", say("hint.keyword", keyword="note")],
        ),
        (f"{SMALL}Set: G2 G3 G4", 5, "text.ignored-hand"),
        (f"{FULL}tasks:\n#1 B8 Cy", 6, "text.numbered-comment"),
        (f"{FULL}played:\n#1 B1 B4 B2 B3", 6, "text.numbered-comment"),
        (f"{FULL}objectives:\n#1 Ben wins no trick", 6, "text.numbered-comment"),
        (f"{SMALL}Last trick: G2 G3 G4", 5, "hand.or-trick-label"),
        (f"{SMALL}Already played: G2 G3 G4", 5, "hand.or-trick-label"),
        (f"{SMALL}Open tasks: G2 G3 G4", 5, "hand.or-task"),
        (f"{SMALL}Trick 1: G2 G3 G4", 5, ["hand.or-trick", "hint.held"]),
        (
            f"{SEA}hands: now\n{SMALL.replace('Ben', 'Tonoja')}",
            5,
            say("hand.needs-columns", dummy="name.tonoja"),
        ),
        (f"{HIDDEN}Ben: ?\nnote: the first trick was\nB1 B3 B4", 6, "text.note-or-hand"),
        (f"{HIDDEN}Ben: 2 rockets ?", 4, "hand.rank-or-count"),
        (f"{HIDDEN}Ben: 3 blue, 2 pink, rest unknown", 4, "hand.rank-or-count"),
        (f"{HIDDEN}Ben: B1, 9 ?", 4, "hand.rank-or-unknown-count"),
        (f"{HIDDEN}Ben: blue 1 3, 8 ?", 4, "hand.rank-or-unknown-count"),
    ],
)
def test_no_line_vanishes_or_becomes_another(text, line, cause):
    assert_refused(text, line, cause)


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        (f"Set 2\n{FULL}set: B1\nexpected: unknown", FULL),
        (f"{FULL}tasks:\n#1 was hard\n# 2 G6\nnote: x\nB8 Cy", f"{FULL}task: B8 Cy"),
        (SMALL.replace("Cy: P9", "Cy:\nP9\nnote: then\n"), SMALL),
        (FULL.replace("Ben", "Hat trick"), FULL.replace("Ben", '"Hat trick"')),
        (f"{HIDDEN}Ben: 1 3 blue, 2 pink ?", f"{HIDDEN}Ben: B1 B3 P2 ?"),
        (f"{HIDDEN}Ben: blue 1, 3, 4 ?", f"{HIDDEN}Ben: B1 B3 B4 ?"),
        (f"{HIDDEN}Ben: blue 1 pink 2 3 ?", f"{HIDDEN}Ben: B1 P2 P3 ?"),
    ],
)
def test_a_line_with_one_reading(text, plainly):
    assert crew.parse(text) == crew.parse(plainly)


@pytest.mark.parametrize(
    ("title", "statements", "cause"),
    [
        ("Level 17", "", say("title.unstated", example="mission: 17")),
        ("M17", "", say("title.unstated", example="mission: 17")),
        ("Sunday, mission five", "", say("title.unstated", example="mission: 5")),
        ("Our 17th mission", "", say("title.unstated", topic="title-topic.mission")),
        ("Mission seventeen", "", "text.mission"),
        ("Nobody takes a 9", "", say("title.unstated", topic="title-topic.objective")),
        ("Never lead pink", "", say("title.unstated", topic="title-topic.objective")),
        ("Cards passed left", "", say("title.unstated", topic="title-topic.distress")),
        ("Hands listed counter-clockwise", "", "title.backwards"),
        ("Tokens changed", "", say("title.unstated", example="tokens: changed")),
        ("Against the clock", f"{SEA}mission: 14", say("title.unstated", example="timed: yes")),
        ("Not timed", f"{SEA}mission: 14\ntimed: yes", "title.opposite"),
        ("Ada starts", "leader: Ben", say("title.unstated", example="leader: Ada")),
        ("Ada is silent", "mission: 5\nroles: Ben", say("title.unstated", example="roles: Ada")),
        ("No distress signal", "distress: open", "title.opposite"),
        ("With distress", "distress: no", say("title.unstated", example="distress: open")),
        ("Planet Nine", SEA, say("title.unstated", example="game: planet-nine")),
    ],
)
def test_a_title_that_the_deal_does_not_bear_out(title, statements, cause):
    assert_refused(f"{title}\n{FULL}{statements}", 1, cause)


@pytest.mark.parametrize(
    ("title", "statements"),
    [
        ("Sunday, take 2", ""),
        ("Never give up", ""),
        ("Everyone gets pizza from Ada", ""),
        ("Everyone gets 9 cards", ""),
        ("Our first mission", ""),
        ("Well timed", ""),
        ("Our 2nd mission, level 16", "mission: 16"),
        ("Nobody takes a trick with a 9", "mission: 16"),
        ("Timed", f"{SEA}mission: 14\ntimed: yes"),
        ("Ben starts", "leader: Ben"),
    ],
)
def test_a_title_that_changes_nothing(title, statements):
    assert crew.parse(f"{title}\n{FULL}{statements}") == crew.parse(FULL + statements)


def test_cards_of_a_whole_trick_that_nobody_holds_may_be_a_trick_left_out():
    text = (ROOT / "fixtures" / "lost-game.crew").read_text()
    with pytest.raises(crew.DealError) as refused:
        crew.parse(text.replace("played: B7 B8 B2 B6\n", ""))
    assert refused.value.notes[0].key == "hint.trick-left-out"

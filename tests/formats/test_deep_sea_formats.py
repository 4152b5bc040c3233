import json
from dataclasses import replace

import pytest

import crew
from crew import Task
from crew.model.language.message import say
from support.refusals import assert_refused

HANDS = "Ada: P1 P3\nBen: B1 B2\nCy: G1 R4\ndeck: partial\n"
SEA = f"{HANDS}game: deep-sea\n"
RECORD = {"hands": [["P1", "P3"], ["B1", "B2"], ["G1", "R4"]]}


def assert_round_trip(deal):
    assert crew.parse(crew.to_text(deal)) == deal
    assert crew.parse(json.dumps(crew.to_json(deal))) == deal


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_mission_survives(players):
    for mission in range(1, 33):
        options = {"mission": mission, "owners": mission % 2}
        assert_round_trip(crew.random_deal(game="deep-sea", players=players, seed=1, **options))


@pytest.mark.parametrize("name", ["Ada", "3", "[3]", "Captain", "win-p3", "no-tricks", "Ann 1"])
def test_every_task_survives_with_any_owner(name):
    tasks = [
        Task(id=c.id, owner=0, prediction=0 if c.predicts else None) for c in crew.task_cards()
    ]
    assert_round_trip(replace(crew.parse(SEA), names=(name, "Ben", "Cy"), tasks=tasks))


@pytest.mark.parametrize(
    "game",
    ["game: deep-sea", "Game: Deep Sea", "game deep sea", "game: The Crew: Mission Deep Sea"],
)
@pytest.mark.parametrize(
    "tasks",
    [
        "task: win-p3 Ada\ntask: predict-open Ben [2]",
        "tasks: WIN-P3 ada, predict-open (2) Ben",
        "tasks:\n- win-p3 -> Ada\n- predict-open Ben 2",
    ],
)
def test_as_people_type_it(game, tasks):
    deal = crew.parse(f"{HANDS}{tasks}\ncaptain: Ben\n{game}")
    assert (deal.game, deal.leader) == ("deep-sea", 1)
    assert deal.tasks == (
        Task(id="win-p3", owner=0),
        Task(id="predict-open", owner=1, prediction=2),
    )


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{HANDS}task: win-p3 Ada", 5, "task-line.needs-deep-sea"),
        (
            f"{SEA}task: P3 Ada",
            6,
            ["task-line.bare-card", say("hint.near-tasks", ids=("win-p3", "win-r3"))],
        ),
        (
            f"{SEA}task: wim-p3 Ada",
            6,
            [
                say("fault.no-such-task", given="wim-p3"),
                say("hint.near-tasks", ids=("win-p3", "win-r3")),
            ],
        ),
        (
            f"{SEA}task: win a 7 with a 5 Ada",
            6,
            ["fault.no-such-task", say("hint.near-tasks", ids=("win-5-with-7", "win-with-5"))],
        ),
        (
            f"{SEA}task: win-p3 Adda",
            6,
            ["text.no-such-player", say("error.did-you-mean", word="Ada")],
        ),
        (f"{SEA}task: win-p3 Ada [1]", 6, "fault.no-prediction"),
        (f"{SEA}task: win-p3 Ada [omega]", 6, "task-line.not-a-prediction"),
        (f"{SEA}task: predict-open Ada [3]", 6, say("fault.prediction", most=2)),
        (f"{SEA}task: predict-open Ada [1] [2]", 6, "task-line.two-predictions"),
        (
            f"Deep Sea on Friday\n{HANDS}mission: 8",
            1,
            say("title.unstated", topic="title-topic.game"),
        ),
        (f"{HANDS}game: chess", 5, say("fault.no-such-game", games=("planet-nine", "deep-sea"))),
        (json.dumps(RECORD | {"tasks": [{"id": "win-p3"}]}), None, "json.task-needs-deep-sea"),
        (
            json.dumps(RECORD | {"tasks": [{"card": "P3"}], "game": "deep-sea"}),
            None,
            "json.task-needs-id",
        ),
        (
            json.dumps(RECORD | {"tasks": [{"id": "win-p"}], "game": "deep-sea"}),
            None,
            ["fault.no-such-task", say("hint.near-tasks", ids=("win-p3", "win-y1", "win-r3"))],
        ),
    ],
)
def test_a_fault_says_what_to_write(text, line, cause):
    assert_refused(text, line, cause)


def test_mission_12_has_no_draw_to_undo():
    now = "hands: now\ndeck: partial\nAda: P1\nBen: B2\nCy: R4\nplayed: G1 P3 B1\n"
    assert crew.parse(f"{now}game: deep-sea\nmission: 12").hands == crew.parse(SEA).hands


@pytest.mark.parametrize("label", ["JARVIS", "Tonoja"])
@pytest.mark.parametrize("owner", ["JARVIS", "Tonoja"])
def test_the_dummy_goes_by_either_name(label, owner):
    hands = f"deck: partial\nPlayer 1: P1 R4\nPlayer 2: P2 B2\n{label}: B3/P3\nplayers: 2\n"
    deal = crew.parse(f"{hands}game: deep-sea\ntask: win-p3 {owner}")
    assert (deal.names, deal.tasks[0].owner, deal.name(2)) == ((), 2, "Tonoja")
    assert crew.parse(f"{hands}task: P3 {owner}").tasks[0].owner == 2

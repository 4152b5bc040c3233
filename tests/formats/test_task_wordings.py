"""A Deep Sea task in the words of its card."""

import json
import re

import pytest

import crew
from crew import DealError, Task

SEA = "game: deep-sea\ndeck: partial\nAda: P1 P3\nBen: B1 B2\nCy: G1 R4\n"


def test_every_card_is_named_by_its_own_text():
    for card in crew.task_cards():
        assert crew.task_cards(card.text)[0] == crew.task_cards(card.id)[0] == card
        for line in (f"Ben: I will {card.text}.", f"{card.text} Ben"):
            assert crew.parse(f"{SEA}task: {line}").tasks == (Task(id=card.id, owner=1),)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Collect 5x pink or more", "at-least-5-pink"),
        ("take 2+ sevens", "at-least-2-7s"),
        ("get precisely three sixes", "exactly-3-6s"),
        ("no-pink blue", "no-pink-blue"),
        ("capture 5b and 8p", "win-b5-p8"),
        ("take the 3 of green, yellow 4 and 5", "win-g3-y4-y5"),
        ("don't take any reds or blues", "no-pink-blue"),
        ("never start a trick with a green or a pink card", "never-lead-pink-green"),
        ("take fewer green cards than pink cards", "more-pink-than-green"),
        ("take more tricks than everybody else", "most-tricks"),
        ("take more tricks than everybody else put together", "majority-of-tricks"),
        ("take an 8 by playing a 4", "win-8-with-4"),
        ("take exactly 2 tricks back to back", "only-run-of-2"),
        ("take tricks 1 to 3", "first-3-tricks"),
        ("take X tricks, in secret", "predict-secret"),
        ("take a trick that sums to over 23", "trick-sum-high"),
        ("take as many yellows as greens in one trick", "trick-green-equals-yellow"),
        ("take S2 and no other sub (redeal if one hand has S2 and S4)", "only-sub-r2"),
    ],
)
def test_other_wordings(words, name):
    assert crew.task_cards(words)[0].id == name
    assert crew.parse(f"{SEA}task: {words}").tasks == (Task(id=name),)
    record = crew.to_json(crew.parse(SEA)) | {"tasks": [{"id": words}]}
    assert crew.parse(json.dumps(record)).tasks == (Task(id=name),)


@pytest.mark.parametrize(
    "words",
    [
        "win a 7 with a 5",
        "win more blue than yellow",
        "win the pink 6 and the yellow 5",
        "win the pink 1 or the green 7",
        "do not win the pink 3",
        "win the pink 3 with a submarine",
        "win no pink and a blue",
        "win two tricks",
        "win at most two 7s",
        "win more than 5 tricks",
        "win an even number of tricks",
        "win the last card",
        "win tricks 1 and 3",
        "win a trick containing a 5",
        "win a trick with a total above 28",
        "the captain wins more tricks than I do",
        "win the pnik 3",
    ],
)
def test_a_near_match_is_never_taken(words):
    with pytest.raises(DealError, match=r"^line 6: there is no task .*`crew tasks`"):
        crew.parse(f"{SEA}task: Ben: {words}")


@pytest.mark.parametrize(
    "line",
    [
        "task: Ben: predict-open [2]",
        "task: Ben predict-open [2]",
        "task: Ben wins X tricks aloud [2]",
        "task: win X tricks aloud [2] Ben",
        "task: win X tricks (aloud) - Ben [2]",
        'task: "win X tricks aloud" (Ben) [2]',
        "tasks:\n- Ben: win X tricks aloud [2]",
    ],
)
def test_the_owner_stands_before_or_after(line):
    assert crew.parse(SEA + line).tasks == (Task(id="predict-open", owner=1, prediction=2),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{SEA}task: I will win X tricks Ben", "both predict-open .* and predict-secret"),
        (f"{SEA}task: more tricks than all others", "both most-tricks .* and majority-of-tricks"),
        (f"{SEA}task: Benn: I will win the pink 3", "did you mean Ben"),
        (f"{SEA}task: I will win the pink 3 Benn", "did you mean Ben"),
        (f"{SEA}task: win pink 3 Ben, win no 9s Ada", "a line of its own"),
        (f"{SEA}task: Ada: win-p3 Ben", "two owners"),
        (f"{SEA.replace('Ada', 'Will')}task: Will win the pink 3", "add a colon"),
        (f"{SEA.replace('game', 'note')}task: win no 9s Ada", re.escape("`game: deep-sea`")),
    ],
)
def test_refusals(text, message):
    with pytest.raises(DealError, match=f"^line 6: .*{message}"):
        crew.parse(text)


def test_a_search_forgives_words_that_no_card_has():
    assert crew.task_cards("try hard to win the green 2 in the last trick")[0].id.startswith(
        "win-g2"
    )
    assert [card.id for card in crew.task_cards("X tricks")] == ["predict-open", "predict-secret"]
    assert crew.task_cards("win the pink 4") == ()

"""A Deep Sea task in the words of its card."""

import json

import pytest

import crew
from crew import Task
from crew.model.language.message import say
from crew.model.missions.task_search import cards_saying
from support.refusals import assert_refused

SEA = "game: deep-sea\ndeck: partial\nAda: P1 P3\nBen: B1 B2\nCy: G1 R4\n"


def either(*names):
    return ["fault.task-ambiguous", *(say("fault.task-by-id", id=name) for name in names)]


@pytest.mark.long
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
        ("I will win exactly 3x 6", "exactly-3-6s"),
        ("exactly 3 x 6", "exactly-3-6s"),
        ("exactly 3\u00d76", "exactly-3-6s"),
        ("exactly 2x 9", "exactly-2-9s"),
        ("at least 3x 5", "at-least-3-5s"),
        ("at least 3x 9", "at-least-3-9s"),
        ("at least 2x seven", "at-least-2-7s"),
        ("4x 3", "all-3s"),
        ("exactly 1x pink and 1x green", "exactly-1-pink-1-green"),
        ("exactly 2x submarine", "exactly-2-subs"),
        ("I have to win the pink 3!", "win-p3"),
        ("win P1 & G7", "win-p1-g7"),
        ("win no pink/blue", "no-pink-blue"),
        ("finish with no pink", "no-pink"),
        ("never win any of the first 3 tricks", "none-of-first-3"),
        ("win the first trick but nothing else", "only-first-trick"),
        ("win the last trick with the green 2 in it", "win-g2-in-last-trick"),
        ("win a trick in which all cards have a value below 7", "trick-all-below-7"),
        ("win one card from each colour (excluding submarines)", "every-colour"),
        ("win more tricks than any of the other players", "most-tricks"),
        ("win the same number of pink and yellow cards", "pink-equals-yellow"),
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
    assert_refused(f"{SEA}task: Ben: {words}", 6, ["fault.no-such-task", "hint.near-tasks"])


@pytest.mark.parametrize(
    "words",
    [
        "win nothing but pink",
        "lead nothing but pink or green",
        "win none but the first 3 tricks",
        "win any card but the pink 3",
        "win no pink but blue",
        "tricks != 2",
        "tricks \u2260 2",
        "!P3",
        "\u00acP3",
        "\u274c P3",
        "~P3",
        "-P3",
        "win -P3",
        "first/last trick",
        "win P1/G7",
        "win P1|G7",
        "win P1 \u2192 G7",
        "win a trick with an odd card",
        "win a trick using an odd card",
        "win a trick with an odd card and no submarine",
        "win a trick with any even card",
        "win a trick with a card above 5",
        "win a trick with a card below 7",
        "win a trick with a card higher than 5",
        "win a trick with a card of value less than 7",
        "win a trick with a card that is odd",
        "win a trick with a 6 or lower",
        "win a trick with 6 or lower",
        "win a trick by playing a card above 5",
        "win a trick containing an even number",
        "win a trick in which your own card is odd",
        "win a trick where my card is above 5",
        "win an even card in a trick",
        "win a trick with a card valued 1 to 6",
        "tricks >5",
        "tricks <7",
        "win 6 or fewer tricks",
        "win tricks with a 6",
        "win every trick with even cards",
        "win only tricks of odd cards",
        "win a trick with fewer than 7 cards",
        "win any of the first 3 tricks",
        "win any of tricks 1 to 3",
        "win any of B1, B2, B3",
        "win any of the blue 1, 2 and 3",
        "win a card from B1, B2, B3",
        "win a card of P1, G7",
        "win a card in the first 3 tricks",
        "win any of the first and last trick",
        "win up to 2 tricks in a row",
        "win from the first to the last trick",
        "win the first to the last trick",
        "win from the first trick",
        "win P1 to G7",
        "win the last trick with the green 2",
        "win the green 2 and the last trick",
        "win the last trick and the green 2",
        "win the last trick by playing the green 2",
        "win the last trick playing G2",
        "win the pink 1 with the green 7",
        "win with P3",
        "win using the pink 3",
        "win with the 3 submarine",
        "win a trick with a 6 in it",
        "win a trick with 3 cards",
        "win by exactly 2 tricks",
        "win with exactly two submarines",
        "win with no 9s",
        "win with at least two 7s",
        "win 5 tricks with a 7",
        "win trick 5 with a 7",
        "win 8 cards with a 4",
        "win a 5 with a 7 in the trick",
        "end with a 6",
        "finish last",
        "win a trick with a value of 6",
        "win a trick with pink and blue of the same value",
        "win a trick with pink and blue of the same number",
        "win pink and yellow of equal rank",
        "win a higher pink card than green",
        "win higher pink cards than green",
        "win a pink card above a green card",
        "win a higher card than the captain",
        "win the same tricks as the captain",
        "win the 3 pink cards",
        "win the three pinks",
        "win the 4 blue cards",
        "win pink 3x",
        "win the 3x pink",
        "win 5x with a 7",
        "win two 7s or higher",
        "win a 7 or higher yellow",
        "win as many pink tricks as blue tricks",
        "win as many pink as blue in my tricks",
        "win more tricks than another player",
        "win fewer tricks than another player",
        "finish ahead of another player in tricks",
        "win more tricks than the other player",
        "win the 1 submarine and no other trick",
        "win the 1 submarine and no other cards",
        "win the 1 submarine and nothing else",
        "win the first trick and no other submarine",
        "win a trick of even cards and no other trick",
        "win the first trick and nothing before",
        "win the last trick and nothing after it",
        "win 2 tricks in a row and nothing after",
        "I do not have to win any tricks",
        "I do not need to win pink",
        "no need to win pink",
        "doesn't have to win a trick",
        "I may win the pink 3",
        "I will not win both 8s and 9s",
        "never lead both pink and green",
        "win no pink and win blue",
        "win no pink, win blue",
        "win no pink or no blue",
        "never lead pink and win green",
        "never win 5 cards",
        "never lead a trick containing pink or green",
        "win a card of each colour and no submarines",
        "win a trick of even cards and win no submarines",
        "win a 1 of each colour",
        "win the pink 3, redeal if all subs, win the blue 4",
        "win the pink 3 if you can, otherwise redeal",
        "win the first tricks",
        "win the last tricks",
        "tricks: 1",
        "win only a trick of even cards",
        "win more cards in a trick than the captain",
        "win with every colour",
    ],
)
def test_no_sign_or_small_word_is_lost(words):
    assert cards_saying(words) == []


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
    ("text", "cause"),
    [
        (f"{SEA}task: I will win X tricks Ben", either("predict-open", "predict-secret")),
        (f"{SEA}task: more tricks than all others", either("most-tricks", "majority-of-tricks")),
        (
            f"{SEA}task: Benn: I will win the pink 3",
            ["text.no-such-player", say("error.did-you-mean", word="Ben")],
        ),
        (
            f"{SEA}task: I will win the pink 3 Benn",
            ["text.no-such-player", say("error.did-you-mean", word="Ben")],
        ),
        (f"{SEA}task: win pink 3 Ben, win no 9s Ada", "task-line.words-not-alone"),
        (f"{SEA}task: Ada: win-p3 Ben", "task-line.two-owners"),
        (f"{SEA.replace('Ada', 'Will')}task: Will win the pink 3", "task-line.maybe-owner"),
        (f"{SEA.replace('game', 'note')}task: win no 9s Ada", "task-line.needs-deep-sea"),
    ],
)
def test_refusals(text, cause):
    assert_refused(text, 6, cause)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("2x 9", "exactly-2-9s"),
        ("3 x 6", "exactly-3-6s"),
        ("1x pink and 1x green", "exactly-1-pink-1-green"),
    ],
)
def test_a_count_without_its_bound_is_found_but_not_taken(words, name):
    assert crew.task_cards(words)[0].id == name
    assert cards_saying(words) == []


def test_a_search_forgives_words_that_no_card_has():
    assert crew.task_cards("try hard to win the green 2 in the last trick")[0].id.startswith(
        "win-g2"
    )
    assert [card.id for card in crew.task_cards("X tricks")] == ["predict-open", "predict-secret"]
    assert crew.task_cards("win the pink 4") == ()

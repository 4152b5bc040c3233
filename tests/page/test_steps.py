"""The steps that the page is given, and the --html option. No browser is needed."""

import json
import random
import re
import subprocess
import sys
from dataclasses import replace

import pytest

import crew
from crew.cli.report.answers import report_of
from crew.cli.report.story import task_labels
from crew.model.language.message import say
from support.command import FRIDAY, ROOT, run
from support.words import keys, told

HANDS = "deck: partial\nAda: P9 B1 R4\nBen: P1 P2 B2\nCy: P5 B7 B8\n"


def lines_of(deal, answer):
    report = report_of(deal, answer)
    return [line for line in (report.played, report.win) if line]


def assert_sound(deal, line):
    """A card leaves a hand only by being played, and moves only when a step says so."""
    assert line.frames[0].hands == [list(hand) for hand in deal.hands]
    assert not line.frames[-1].labels
    assert 0 <= line.start < len(line.frames)
    for before, step in zip(line.frames, line.frames[1:], strict=False):
        assert step.fallen == before.fallen + (step.seat is not None)
        for seat, (old, new) in enumerate(zip(before.hands, step.hands, strict=True)):
            if step.moved:
                assert set(old) - set(new) == {step.moved[seat]}
            else:
                assert set(old) ^ set(new) == ({step.table[seat]} if seat == step.seat else set())
        if deal.covers:
            assert {c for pair in step.columns for c in pair} - {None} == set(
                step.hands[deal.jarvis]
            )
            assert {b for a, b in step.columns if a and b} <= set(step.face_down)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.long
def test_every_mission(players):
    wins = 0
    for mission in range(1, 51):
        deal = crew.random_deal(players=players, mission=mission, seed=3)
        result = crew.solve(deal, time_limit=0.1)
        (line,) = lines_of(deal, result)
        assert_sound(deal, line)
        assert tuple(row.cards for row in line.tricks) == (result.line or ())
        if result.line:
            wins += 1
            final = [task._replace(former=None) for task in line.tasks]  # after any hand-over
            assert final == task_labels(result.setup.tasks)
            assert line.frames[-1].tasks == ["done"] * len(deal.tasks)
            assert line.frames[-1].tone == "good"
    assert wins


@pytest.mark.parametrize("players", [2, 4])
def test_the_signal_and_the_draw_are_steps(players):
    deal = crew.random_deal(players=players, mission=12, seed=2)
    passed = [next(c for c in hand if c not in deal.covers.values()) for hand in deal.hands]
    deal = replace(deal, distress=crew.Signal("right", tuple(passed)))
    result = crew.solve(deal)
    (line,) = lines_of(deal, result)
    assert_sound(deal, line)
    moves = [(n, step.label) for n, step in enumerate(line.frames) if step.moved]
    assert moves == [(2, say("stage.signal")), (3 + deal.seats, say("stage.draw"))]
    assert passed[1] in line.frames[2].hands[0]
    assert result.setup.draws[0] in line.frames[3 + deal.seats].hands[1]


def random_endgame(dice):
    seats, mission = dice.choice([3, 4, 5]), dice.choice([2, 4, 12])
    cards = dice.sample([f"{suit}{rank}" for suit in "PB" for rank in range(1, 10)], seats * 3 - 1)
    hands = tuple(tuple([*cards, "R4"][seat::seats]) for seat in range(seats))
    wanted = dice.sample(cards, crew.missions()[mission - 1].tasks)
    tasks = tuple(crew.Task(card, dice.randrange(seats)) for card in wanted)
    draws = tuple(map(dice.choice, hands)) if mission == 12 else ()
    deal = crew.Deal(hands, tasks, mission=mission, draws=draws)
    position, played = crew.Position(deal), []
    while position.legal_moves() and dice.random() < 0.9:
        played.append(dice.choice(position.legal_moves()))
        position.play(played[-1])
    return replace(deal, played=tuple(played))


@pytest.mark.long
def test_reviews_of_random_games():
    dice, outcomes = random.Random(1), set()
    for number in range(600):
        deal = random_endgame(dice)
        found = crew.review(deal, explain=number % 30 == 0)
        lines = lines_of(deal, found)
        outcomes.add(found.outcome)
        if found.result.line:
            assert lines[-1].frames[-1].tone == "good"
        for line in lines:
            assert_sound(deal, line)
        if blunder := found.blunder:
            lost, won = (line.frames[line.start] for line in lines)
            assert lost.table[blunder.seat] == lost.blunder == blunder.card
            assert won.table[blunder.seat] in blunder.instead
    assert outcomes == {"blunder", "won", "winnable", "draft", "deal", "draw"}


def test_an_answer_built_by_hand_gives_the_same_page():
    deal = crew.load(ROOT / "fixtures" / "lost-game.crew")
    for game in (deal, replace(deal, played=deal.played[:10])):
        result, found = crew.solve(game), crew.review(game)
        assert crew.to_html(game, replace(result, ruling=None)) == crew.to_html(game, result)
        bare = replace(found, start=None, result=replace(found.result, ruling=None))
        # Only the terminal marks the cards that had been played.
        pages = (re.sub(r'"past":\[.*?]', "", crew.to_html(game, each)) for each in (bare, found))
        assert next(pages) == next(pages)


@pytest.mark.long
def test_the_library_makes_a_page_without_the_command_line():
    code = (
        f"import sys, crew; deal = crew.load({FRIDAY!r}); crew.to_html(deal, crew.solve(deal));"
        "print(sorted({'typer', 'click', 'rich'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_an_answer_to_another_deal_is_refused():
    with pytest.raises(crew.IllegalPlay):
        crew.to_html(crew.load(FRIDAY), crew.why(crew.parse(HANDS + "task: P9 Ben")))
    result = crew.solve(crew.parse(HANDS + "task: P1 Ada"))
    with pytest.raises(
        crew.IllegalPlay,
    ) as caught:
        crew.to_html(crew.load(FRIDAY), result)
    assert "page.no-win" in keys(caught.value)


@pytest.mark.parametrize(
    ("command", "rest", "status", "title"),
    [
        ("solve", "task: P1 Ada", 0, "verdict.won"),
        ("solve", "task: P9 Ben", 1, "verdict.lost"),
        ("why", "task: P9 Ben", 1, "why.lost"),
        ("why", "task: P1 Ada", 0, "why.winnable"),
        ("review", "task: P1 Cy\nplayed: P9 P1 P5", 1, "review.blunder"),
        ("review", "task: P1 Ada\nplayed: P9 P1 P5", 0, "status.won"),
    ],
)
def test_the_option_writes_a_page_beside_the_answer(tmp_path, command, rest, status, title):
    done = run(command, "-", "--json", "--html", tmp_path / "page.html", stdin=HANDS + rest)
    assert (done.returncode, done.stderr) == (status, "")
    assert json.loads(done.stdout)
    headline = next(each for each in done.said if each.key == title)
    assert (
        f"<title>{told(title, **dict(headline.arguments))}" in (tmp_path / "page.html").read_text()
    )


@pytest.mark.parametrize("command", ["solve", "why", "review"])
@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("absent/page.html", "usage.page-has-no-folder"),
        (".", "usage.page-is-a-folder"),
        ("-", "usage.needs-a-file"),
        ("./deal.crew", "usage.overwrites"),
        ("x" * 300, "command.file-fault"),
    ],
    ids=range(5),
)
def test_a_bad_path(tmp_path, monkeypatch, command, path, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deal.crew").write_text(text := HANDS + "task: P1 Ada")
    done = run(command, "deal.crew", "--html", path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.keys
    assert [file.read_text() for file in tmp_path.iterdir()] == [text]

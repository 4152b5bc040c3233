"""`crew review --fair`: in the terminal, on the page and in a batch."""

import json
import re
from dataclasses import replace

import pytest

import crew
from crew.cli.report.answers import report_of
from support.command import ROOT, run
from support.games import random_game
from support.schemas import strict

LOST = crew.load(ROOT / "fixtures" / "lost-game.crew")
HALF = crew.load(ROOT / "fixtures" / "half-remembered.crew")
SIGNS = {"sound": "ok", "mistake": "mistake", "bad-luck": "unlucky"}


def review(deal, *options, **env):
    return run("review", "-", "--fair", "--samples", 4, *options, stdin=crew.to_text(deal), **env)


def report_with(deal, *fair):
    return report_of(deal, replace(crew.review(deal, samples=2, explain=False), fair=fair))


def judged(index, judgement, share, best_share):
    shares = {"share": share, "best_share": best_share, "mistake_share": judgement == "mistake"}
    return crew.FairCard(index=index, best="B6", judgement=judgement, **shares)


@pytest.mark.parametrize("deal", [LOST, HALF], ids=["full", "hidden"])
def test_the_screens_mark_the_cards_as_the_json_judges_them(deal, tmp_path):
    page = tmp_path / "page.html"
    done = review(deal, "--json", "--html", page)
    found = json.loads(done.stdout)
    strict("review").validate(found)
    signs = {deal.played[each["index"]]: SIGNS[each["judgement"]] for each in found["fair"]}
    assert (done.returncode, len(signs)) == ((3, 1) if deal.hidden else (1, 20))
    for columns in (50, 100):
        text = review(deal, COLUMNS=str(columns)).stdout
        assert dict(re.findall(r"(\w\d)\*?\s+(ok|mistake|unlucky)\b", text)) == signs
        assert max(map(len, text.splitlines())) <= columns
    play = json.loads(re.search(r'application/json">(.*)</script>', page.read_text())[1])["played"]
    assert {mark["card"]: mark["sign"].rstrip("?") for mark in play["marks"]["cards"]} == signs
    assert sum("could see" in frame["text"] for frame in play["frames"]) == len(signs)


def test_bad_luck_is_told_from_a_mistake():
    unlucky = report_with(LOST, judged(4, "mistake", 0.4, 1), judged(10, "bad-luck", 0.9, 0.9))
    assert unlucky.remarks[0] == (
        "That was bad luck. From what Mira could see, Y1 was sound: "
        "it kept 90% of the deals winnable, and no card kept more."
    )
    assert unlucky.remarks[-1].endswith("1 mistake, with 2 of 20 cards judged.")
    assert unlucky.notes[0].points[0] == (
        "Trick 2. From what Mira could see, Y7 was a mistake: "
        "it kept 40% of the deals winnable, against 100% for B6."
    )
    assert report_with(LOST, judged(10, "mistake", 0.5, 0.9)).remarks[0] == (
        "That was not just bad luck. From what Mira could see, Y1 was a mistake: "
        "it kept 50% of the deals winnable, against 90% for B6."
    )


def test_each_card_that_is_left_out_has_its_reason():
    (point,) = report_with(HALF, judged(10, "sound", 1, 1)).notes[0].points
    assert point.startswith("Not judged, since too little is known of what the player saw, or")
    assert sorted(re.findall(r"[A-Z]\d", point)) == sorted({*HALF.played} - {HALF.played[10]})
    assert "Y1 was a mistake or bad luck could not be judged" in report_with(LOST).remarks[0]


def test_without_time_or_cards():
    said = " ".join(review(LOST, "--time-limit", 0).stdout.split())
    assert "No card could be judged" in said
    assert f"the time limit came first: {' '.join(LOST.played)}." in said
    assert "There is no card to judge yet." in review(replace(LOST, played=())).stdout


def test_jarvis_is_judged_by_what_the_commander_could_see():
    deal = random_game("sea-jarvis", 0, finish=True)
    marks = report_of(deal, crew.review(deal, samples=2, fair=True)).played.marks.cards
    own = [mark for mark in marks if deal.holder(mark.card) == deal.jarvis]
    start = f"From what {deal.name(deal.commander)} could see, {deal.name(deal.jarvis)}'s "
    assert {mark.words.startswith(start + mark.card) for mark in own} == {True}


@pytest.mark.parametrize(("options", "asked"), [((), [0, 1, 0]), (("--fair",), [1, 1, 0])])
def test_a_batch_reviews_fairly_where_it_is_asked_to(options, asked):
    record = crew.to_json(replace(LOST, played=LOST.played[:2])) | {"samples": 2}
    lines = "\n".join(json.dumps(record | {"fair": fair}) for fair in (None, True, False))
    done = run("batch", "-", "--ask", "review", *options, stdin=lines)
    assert done.returncode == 0
    assert ["fair" in json.loads(line) for line in done.stdout.splitlines()] == asked

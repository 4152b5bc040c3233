"""`crew review --fair`: in the terminal, on the page and in a batch."""

import json
import re
from dataclasses import replace

import pytest

import crew
from crew.cli.report.answers import report_of
from crew.model.language.message import say, together
from support.command import ROOT, report_in, run
from support.games import random_game
from support.schemas import strict
from support.words import messages, text_of, told

LOST = crew.load(ROOT / "fixtures" / "lost-game.crew")
HALF = crew.load(ROOT / "fixtures" / "half-remembered.crew")
SIGNS = {j: told("fair.sign", judgement=j, mixed=False) for j in ("sound", "mistake", "bad-luck")}


def review(deal, *options, **env):
    return run("review", "-", "--fair", "--samples", 4, *options, stdin=crew.to_text(deal), **env)


def report_with(deal, *fair):
    return report_of(deal, replace(crew.review(deal, samples=2, explain=False), fair=fair))


def judged(index, judgement, share, best_share):
    shares = {"share": share, "best_share": best_share, "mistake_share": judgement == "mistake"}
    return crew.FairCard(index=index, best="B6", judgement=judgement, **shares)


@pytest.mark.parametrize("deal", [LOST, HALF], ids=["full", "hidden"])
@pytest.mark.long
def test_the_screens_mark_the_cards_as_the_json_judges_them(deal, tmp_path):
    page = tmp_path / "page.html"
    done = review(deal, "--json", "--html", page)
    found = json.loads(done.stdout)
    strict("review").validate(found)
    signs = {deal.played[each["index"]]: SIGNS[each["judgement"]] for each in found["fair"]}
    assert (done.returncode, len(signs)) == ((3, 1) if deal.hidden else (1, 20))
    for columns in (50, 100):
        text = review(deal, COLUMNS=str(columns)).stdout
        assert dict(re.findall(rf"(\w\d)\*?\s+({'|'.join(SIGNS.values())})\b", text)) == signs
        assert max(map(len, text.splitlines())) <= columns
    play = report_in(page.read_text())["played"]
    marks, texts = play["marks"]["cards"], [text_of(frame["text"]) for frame in play["frames"]]
    assert {mark["card"]: text_of(mark["sign"]).rstrip("?") for mark in marks} == signs
    assert {sum(text_of(mark["words"]) in text for text in texts) for mark in marks} == {1}


def test_bad_luck_is_told_from_a_mistake():
    unlucky = report_with(LOST, judged(4, "mistake", 0.4, 1), judged(10, "bad-luck", 0.9, 0.9))
    mira = LOST.player(0)

    def lost(mistake):
        return say("fair.lost", mistake=mistake, player=mira, card="Y1", trick=3)

    def words(card, judgement, part, most=None):
        return together(
            say("fair.judged", who=mira, card=card, judgement=judgement),
            say("fair.figure", part=part),
            say("fair.rival", card="B6", part=most) if most else say("fair.no-rival"),
        )

    assert unlucky.headline == (lost(mistake=False), "unsure")
    assert unlucky.remarks[0] == words("Y1", "bad-luck", 0.9)
    assert unlucky.remarks[-1] == say("fair.tally", mistakes=["Y7"], judged=2, cards=20, all=False)
    point = say("fair.point", trick=2, words=words("Y7", "mistake", 0.4, 1.0))
    assert unlucky.notes[0].points[0] == point
    careless = report_with(LOST, judged(10, "mistake", 0.5, 0.9))
    assert careless.headline == (lost(mistake=True), "bad")
    assert careless.remarks[0] == words("Y1", "mistake", 0.5, 0.9)


def test_a_mistake_after_the_loss_is_not_taken_for_its_cause():
    report = report_with(LOST, judged(4, "mistake", 0.4, 1), judged(16, "mistake", 0.3, 0.9))
    late = [say("fair.too-late") in messages(point) for point in report.notes[0].points[:2]]
    assert late == [False, True]


def test_each_card_that_is_left_out_has_its_reason():
    (point,) = report_with(HALF, judged(10, "sound", 1, 1)).notes[0].points
    assert (point.key, point.argument("hidden")) == ("fair.left-out", True)
    assert sorted(point.argument("cards")) == sorted({*HALF.played} - {HALF.played[10]})
    assert report_with(LOST).headline.said == say("fair.unjudged", card="Y1")


def test_without_time_or_cards():
    done = review(LOST, "--time-limit", 0)
    assert "fair.none-judged" in done.keys
    assert say("fair.left-out", cards=LOST.played, hidden=False) in done.said
    assert "fair.no-cards" in review(replace(LOST, played=())).keys


def test_jarvis_is_judged_by_what_the_commander_could_see():
    deal = random_game("sea-jarvis", 0, finish=True)
    marks = report_of(deal, crew.review(deal, samples=2, fair=True)).played.marks.cards
    own = messages([mark.words for mark in marks if deal.holder(mark.card) == deal.jarvis])
    seers = {each.argument("who") for each in own if each.key == "fair.judged"}
    assert seers == {deal.player(deal.commander)}


@pytest.mark.parametrize(("options", "asked"), [((), [0, 1, 0]), (("--fair",), [1, 1, 0])])
def test_a_batch_reviews_fairly_where_it_is_asked_to(options, asked):
    record = crew.to_json(replace(LOST, played=LOST.played[:2])) | {"samples": 2}
    lines = "\n".join(json.dumps(record | {"fair": fair}) for fair in (None, True, False))
    done = run("batch", "-", "--ask", "review", *options, stdin=lines)
    assert done.returncode == 0
    assert ["fair" in json.loads(line) for line in done.stdout.splitlines()] == asked


@pytest.mark.long
def test_every_mistake_says_why_whatever_the_other_hands_really_were(kernel):
    told = 0
    for seed in range(6):
        deal = random_game("tasks", seed, finish=True)
        found = crew.review(deal, samples=30, fair=True)
        for fair in found.fair:
            assert bool(fair.why) == (fair.mistake_share > 0)
            told += bool(fair.why)
            for before, winning in fair.losses:
                assert set(crew.moves(before).winning) == set(winning) - {deal.played[fair.index]}
        marks = report_of(deal, found).played.marks.cards if found.fair else ()
        reasons = [
            each for each in messages([m.words for m in marks]) if each.key == "mistake.lost"
        ]
        assert len(reasons) == sum(bool(fair.why) for fair in found.fair)
    assert told

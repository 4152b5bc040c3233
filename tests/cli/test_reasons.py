"""How the terminal shows reasons, rescues and counts. The answers are written out by hand."""

import re
from dataclasses import replace

import pytest

import crew
from crew.cli.output import worded
from crew.cli.report.answers import report_of
from crew.cli.terminal.layout import show
from crew.cli.terminal.report import report_view
from crew.model.language.message import say
from crew.solver.analysis.answers import Allocations
from support.command import FRIDAY, ROOT
from support.explained import HANDS, LOST, MISSED, STEPS, core, counted, explanation
from support.words import told


@pytest.fixture
def shown(capsys, monkeypatch):
    def shown(deal, answer, columns=200):
        monkeypatch.setenv("COLUMNS", str(columns))
        show(report_view(report_of(deal, answer)))
        return re.sub(" +", " ", capsys.readouterr().out)

    return shown


def test_the_nearest_miss_stands_in_for_a_missing_argument(shown):
    argued, bare = shown(LOST, explanation()), shown(LOST, explanation(argument=()))
    assert f"{told('title.why')}\n 1. {STEPS[0]}\n 2. {STEPS[1]}\n" in argued
    assert told("title.nearest-miss") not in argued
    assert " 1 >B1 B2 B7* Cy\n 2 P9* P1 >P5 Ada\n" in bare
    assert f"{MISSED}\n" in bare


def test_further_conflicts_come_before_the_rescues(shown):
    text = shown(LOST, explanation(other_cores=(core(0),)))
    both, clash = told("why.other-clashes", count=1), told("why.clash", count=1)
    assert f"{both}\n - {clash} {core(0).words[0]}\n\n{told('title.rescues')}" in text
    assert told("title.other-clashes", count=1) not in shown(LOST, explanation())


def test_rescues_that_differ_in_a_name_are_merged(shown):
    deal = crew.load(ROOT / "fixtures" / "short-blue.crew")
    found = crew.why(deal)
    assert [repair.owner for repair in found.repairs if repair.kind == "give-task"] == [0, 1]
    owners, task = map(deal.player, (0, 1)), say("name.task", card="B1")
    merged = told("repair.give-task", task=task, owners=owners)
    assert shown(deal, found).count(merged) == 1
    assert told("repair.give-task", task=task, owners=[deal.player(0)]) not in shown(deal, found)


def test_mid_game_shows_what_is_played_and_held(shown):
    deal = crew.parse(
        "deck: partial\nAda: B9 G1 R4\nJARVIS: B3/P7 G2\nBen: B2 P2 G3\n"
        "task: P2 Ben\nplayed: G1 G2 G3 B2 B9"
    )
    text = shown(deal, replace(crew.why(deal), ruling=crew.check(deal)))
    assert " 1 >G1 G2 G3* Ben\n" in text
    assert f"{told('title.on-the-table', trick=2)}\n Ben B2\n Ada B9\n" in text
    assert f"{told('title.held')}\n Ada R4\n JARVIS P7 B3\n Ben P2\n" in text
    assert f"\n {told('table.face-up')} B3 --\n {told('table.under')} P7 --\n" in text


def test_an_argument_starts_from_the_hands_after_a_stated_signal(shown):
    deal = replace(LOST, distress=crew.Signal("left", ("G1", "G2", "G3")))
    text = shown(deal, explanation(deal, nearest_miss=None))
    assert f" Ada {told('setup.pass', card='G1', taker=deal.player(1))}\n" in text
    assert f"{told('title.held')}\n Ada P9 B1 G3 R4\n" in text


@pytest.mark.parametrize("columns", [200, 30])
def test_solve_marks_the_only_way(shown, columns):
    deal = crew.load(FRIDAY)
    result = crew.solve(deal)
    only = (result.line[0][1], result.line[-1][0])
    text = shown(deal, replace(result, only_way=only), columns)
    assert tuple(re.findall(r"(\w\d)\*?!", text)) == only
    assert told("mark.only-way.legend", sign=say("mark.only-way.sign")) in " ".join(text.split())
    assert "!" not in shown(deal, result, columns)


def test_solve_gives_the_argument_or_points_to_why(shown):
    result = crew.solve(LOST)
    assert told("hint.why") in shown(LOST, result)
    text = shown(LOST, replace(result, argument=STEPS))
    assert STEPS[1] in text
    assert told("hint.why") not in text


def test_review_counts_up_to_the_blunder(shown):
    deal = crew.parse(HANDS + "task: P1 Cy\nplayed: G1 G2 G3 P5 P9 P1")
    found = crew.review(deal)
    assert found.blunder.card == "P1"
    text = shown(deal, counted(found, (2, 4), (1, 1), (1, 1), (2, 3), (1, 1), (1, 2), why=STEPS))
    rows = " 1 >G1 2/4 G2 1/1 G3* 1/1 Cy\n 2 P9* 1/1 P1 1/2 >P5 2/3 Ada\n"

    def sign(winning, legal):
        return say("mark.choices.sign", winning=int(winning), legal=int(legal))

    assert re.sub(r"(\d)/(\d)", lambda found: worded(sign(*found.groups())), rows) in text
    legend = told("mark.choices.legend", sign=sign(2, 4), winning=2, legal=4)
    assert f"{legend} {told('mark.none-after', card='P1')}\n" in text
    assert f"{told('title.why-card', card='P1')}\n 1. {STEPS[0]}" in text
    assert told("mark.uncounted") in shown(deal, counted(found, (2, 4)))


@pytest.mark.parametrize(
    ("won", "tried", "exact", "words"),
    [
        (7, 24, True, say("draft.some-win", won=7, count=24)),
        (1, 24, True, say("draft.some-win", won=1, count=24)),
        (24, 24, True, say("draft.all-win", count=24)),
        (50, 200, False, say("draft.sampled", won=50, tried=200)),
        (0, 200, False, say("draft.sampled", won=0, tried=200)),
    ],
)
def test_draft_says_how_many_allocations_win(shown, won, tried, exact, words):
    deal = crew.parse(HANDS + "task: P1 ?")
    tally = Allocations(won=won, tried=tried, exact=exact)
    assert worded(words) in shown(deal, replace(crew.draft(deal), allocations=tally))

"""The terminal, the page and the JSON tell of the same tasks, owners and tricks."""

import json
import re
from dataclasses import replace

import pytest

import crew
from crew.cli.output import worded
from crew.cli.report.story import showing, task_label
from crew.model.language.message import Verbatim, say
from crew.solver.analysis.argument import arguer
from support.command import report_in, run
from support.games import FAMILIES, random_game
from support.small_deals import small_deal
from support.words import text_of, told

NAMES = ("Ada", "Ben", "Cy", "Di", "Eve")
SEA = ("sea-won-trick", "sea-never-lead", "sea-jarvis", "sea-card-count", "sea-played")
PLAYED, WIN, MISS = (told(f"title.{each}") for each in ("played", "win", "nearest-miss"))
SIGN = "!|" + re.sub(r"\d", r"\\d+", told("mark.choices.sign", winning=1, legal=2))


def screens(command, deal, folder):
    deal = replace(deal, names=NAMES[: deal.seats])
    text, page = crew.to_text(deal), folder / "page.html"
    answer = json.loads(run(command, "-", "--json", "--html", page, stdin=text).stdout)
    terminal = run(command, "-", "--html", page, stdin=text, COLUMNS="400").stdout
    return deal, answer, terminal, report_in(page.read_text())


def label(task):
    return worded(task_label(task).name)


def listed(deal, tasks):
    def owned(task):
        name = task_label(task).name
        return name if task.card else say("label.owned", task=name, player=deal.player(task.owner))

    return told("label.tasks", labels=map(owned, tasks))


def section(terminal, title):
    found = re.search(rf"^{title}\n((?:  .*\n)+)", terminal, re.M)
    return found[1].splitlines() if found else []


def terminal_tricks(terminal, title, deal):
    """Each row's cards in the order played, its winner, and the tasks that it lists as done."""
    rows = []
    for marked in section(terminal, title):
        line = re.sub(rf"(?<=[PBGYR]\d)(\)?\*?) *(?:{SIGN})", r"\1", marked)
        if row := re.fullmatch(rf" +\d+((?: +>?\(?\w\d\)?\*?){{{deal.seats}}}) +(\w+) *(.*)", line):
            cells = row[1].split()
            leader = next(seat for seat, cell in enumerate(cells) if cell[0] == ">")
            cards = [cell.strip(">()*") for cell in cells[leader:] + cells[:leader]]
            rows.append((cards, deal.names.index(row[2]), row[3]))
    return rows


def signs(terminal, title):
    found = re.findall(rf"([PBGYR]\d)\)?\*? *({SIGN})", "\n".join(section(terminal, title)))
    return dict(found)


def page_signs(play):
    finished = {card for t in play["tricks"] if t["winner"] is not None for card in t["cards"]}
    return {m["card"]: text_of(m["sign"]) for m in play["marks"]["cards"] if m["card"] in finished}


def page_tricks(play, deal):
    names = [Verbatim(text_of(task["name"])) for task in play["tasks"]]
    for n, task in enumerate(play["tasks"]):
        if not task["card"]:
            names[n] = say("label.owned", task=names[n], player=deal.player(task["owner"] or 0))
    finished = (trick for trick in play["tricks"] if trick["winner"] is not None)
    return [
        (t["cards"], t["winner"], told("label.tasks", labels=[names[n] for n in t["done"]]))
        for t in finished
    ]


@pytest.mark.parametrize("family", [*FAMILIES, *SEA])
@pytest.mark.long
def test_a_game_as_played(family, tmp_path):
    tricks = 0
    for seed in range(3):
        deal, answer, terminal, report = screens(
            "review", random_game(family, seed, finish=True), tmp_path
        )
        states, play = answer["ruling"]["tasks"], report["played"]
        rows = terminal_tricks(terminal, PLAYED, deal)
        assert rows == page_tricks(play, deal)
        assert signs(terminal, PLAYED) == page_signs(play)
        assert {mark["card"]: text_of(mark["sign"]) for mark in play["marks"]["cards"]} == {
            deal.played[each["index"]]: told("mark.choices.sign", **each)
            for each in answer["decisions"]
            if each["winning"]
        }
        steps = report["argument"]["steps"] if answer["blunder"] else []
        assert [text_of(step["text"]) for step in steps] == (answer["blunder"] or {}).get("why", [])
        assert [card for row in rows for card in row[0]] == list(
            deal.played[: len(rows) * deal.seats]
        )
        for number, (_, _, done) in enumerate(rows, 1):
            wanted = {"state": "done", "trick": number}
            assert done == listed(
                deal, (t for t, state in zip(deal.tasks, states, strict=True) if state == wanted)
            )
        assert play["frames"][-1]["tasks"] == [state["state"] for state in states]
        assert [task["owner"] for task in play["tasks"]] == [task.owner for task in deal.tasks]
        lines = section(terminal, told("title.tasks"))
        for task, state, line in zip(deal.tasks, states, lines, strict=True):
            ended = [told(f"label.{state['state']}", **state)] if state["state"] != "open" else []
            assert set(re.split("  +", line.strip())) == {
                label(task),
                deal.name(task.owner),
                *ended,
            }
        tricks += len(rows)
    assert tricks


@pytest.mark.parametrize("family", [*FAMILIES, *SEA, "open-handover"])
@pytest.mark.long(after=3)
def test_a_win(family, tmp_path):
    deals = (small_deal(family, seed) for seed in range(50))
    won = next(deal for deal in deals if crew.solve(deal).line)
    deal, answer, terminal, report = screens("solve", won, tmp_path)
    rows, tasks = terminal_tricks(terminal, WIN, deal), answer["setup"]["tasks"]
    assert rows == page_tricks(report["win"], deal)
    assert signs(terminal, WIN) == page_signs(report["win"])
    assert list(page_signs(report["win"])) == answer.get("only_way", [])
    assert [row[0] for row in rows] == answer["line"]
    assert [task["owner"] for task in report["win"]["tasks"]] == [t["owner"] for t in tasks]
    assert report["win"]["frames"][-1]["tasks"] == ["done"] * len(tasks)
    handover, lines = answer["setup"].get("handover", {}), section(terminal, told("title.setup"))
    for number, task in enumerate(tasks):
        taker = handover["from"] if handover.get("task") == number else task["owner"]
        name = task.get("card") or re.escape(label(deal.tasks[number]))
        assert any(re.match(rf" +{deal.name(taker)} .*{name}", line) for line in lines)


@pytest.mark.parametrize("family", [*FAMILIES, *SEA, "distribution"])
@pytest.mark.long(after=1)
def test_a_loss(family, tmp_path, monkeypatch):
    # A long hunt for an argument would test nothing more of the screens.
    monkeypatch.setattr(arguer, "WORK", arguer.QUICK_WORK)
    deals = (small_deal(family, seed) for seed in range(50))
    lost = next(deal for deal in deals if crew.solve(deal).verdict == "unwinnable")
    deal, answer, terminal, report = screens("why", lost, tmp_path)
    steps, miss = (report["argument"] or {}).get("steps", []), report["miss"]
    assert [text_of(step["text"]) for step in steps] == answer["argument"]
    assert [step["cards"] for step in steps] == answer["argument_cards"]
    assert len(report["topics"]) == 1 + bool(answer["other_cores"])
    if miss:
        assert [row[0] for row in page_tricks(miss, deal)] == answer["nearest_miss"]["line"]
        assert text_of(miss["ending"]) == answer["nearest_miss"]["reason"]
    said = " ".join(terminal.split())
    points = map(text_of, (*report["clash"], *report["topics"][-1]["points"]))
    for text in (*answer["argument"], *points):
        assert text in said
    if not steps:
        assert terminal_tricks(terminal, MISS, deal) == page_tricks(miss, deal)
        assert text_of(miss["ending"]) in said


def test_cards_shown_and_warnings_reach_both_screens(tmp_path):
    deal = crew.parse(
        """game: deep-sea
        mission: 13
        deck: partial
        Ada: P9 B9 R4
        Ben: P1 P7 B1
        Cy: P2 B2 G6
        task: last-trick Ben
        task: first-trick Ada
        communication: Ben P1 lowest
        """
    )
    _, answer, terminal, report = screens("review", deal, tmp_path)
    (warning,) = answer["ruling"]["warnings"]
    shown = told("play.shown-before", trick=1, showing=showing(deal, deal.communications[0]))
    wanted = [told("remark.warning", warning=Verbatim(warning)), shown]
    assert [said for said in wanted if said in terminal] == wanted
    assert list(map(text_of, report["warnings"] + report["notes"][0]["points"])) == wanted

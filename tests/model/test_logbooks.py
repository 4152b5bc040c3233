"""The program's tables of missions and task cards against those in fixtures/."""

import csv

import pytest

import crew
from support.command import ROOT


def table(name):
    with (ROOT / "fixtures" / name).open(newline="") as file:
        return list(csv.DictReader(file))


def cell(value):
    return " ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)


@pytest.mark.parametrize(("game", "count"), [("planet-nine", 50), ("deep-sea", 32)])
def test_missions(game, count):
    rows = [row for row in table("missions.csv") if row["game"] == game]
    assert len(rows) == count
    for row, mission in zip(rows, crew.missions(game), strict=True):
        assert {name: cell(getattr(mission, name)) for name in row} == row


def test_task_cards():
    rows = [list(row.values()) for row in table("task-cards.csv")]
    cards = [
        [c.id, *map(str, c.difficulty.values()), str(c.not_captain)] for c in crew.task_cards()
    ]
    assert len(rows) == 96
    assert sorted(cards) == sorted(rows)

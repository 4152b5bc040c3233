import sys
from dataclasses import replace

from crew.cli.runs.survey.measure import Row
from crew.cli.runs.survey.plots import draw
from crew.cli.runs.survey.tally import Cell, Share

CELLS = [
    Cell(
        row=Row(tasks=tasks),
        players=players,
        deals=10,
        random=Share(won=10 - tasks, lost=tasks, undecided=0),
        best=Share(won=0, lost=0, undecided=10),
        distress=None,
    )
    for tasks in (1, 2)
    for players in (3, 4)
]


def test_both_pictures_are_drawn_even_with_nothing_decided(tmp_path):
    paths = draw(CELLS, tmp_path)
    assert [path.name for path in paths] == ["heat-map.png", "curves.png"]
    assert all(path.read_bytes().startswith(b"\x89PNG") for path in paths)


def test_without_matplotlib_there_are_no_pictures(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert draw(CELLS, tmp_path) == []


def test_hidden_hands_add_a_picture(tmp_path):
    cells = [replace(cell, hidden=Share(won=3, lost=7, undecided=0)) for cell in CELLS]
    assert [path.name for path in draw(cells, tmp_path)] == [
        "hidden.png",
        "heat-map.png",
        "curves.png",
    ]
    assert (tmp_path / "hidden.png").read_bytes().startswith(b"\x89PNG")

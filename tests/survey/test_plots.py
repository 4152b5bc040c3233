import sys
from dataclasses import replace

import pytest
from matplotlib.figure import Figure

from crew.cli.runs.survey.measure import Row
from crew.cli.runs.survey.plots import draw
from crew.cli.runs.survey.tally import Cell, Share

CELLS = [
    Cell(
        row=Row(tasks=tasks),
        players=players,
        deals=10,
        random=Share(won=10 - tasks * players, lost=tasks * players, undecided=0),
        best=Share(won=0, lost=0, undecided=10),
        distress=None,
    )
    for tasks in (1, 2)
    for players in (3, 4)
]


@pytest.fixture
def drawn(tmp_path, monkeypatch):
    """The panels of each picture, by its file's name."""
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure.axes))
    return lambda cells: dict(
        zip([path.name for path in draw(cells, tmp_path)], figures, strict=True)
    )


def texts(items):
    return [item.get_text() for item in items]


def test_the_heat_map_has_each_share_in_its_place(drawn):
    random, best = drawn(CELLS)["heat-map.png"]
    assert texts(random.get_xticklabels()) == ["1", "2"]
    assert texts(random.get_yticklabels()) == ["3 players", "4 players"]
    shown = {text.get_position(): text.get_text() for text in random.texts}
    assert shown == {(0, 0): "70", (1, 0): "40", (0, 1): "60", (1, 1): "20"}
    assert texts(best.texts) == ["?"] * 4


def test_100_means_that_no_deal_was_lost(drawn):
    nearly = replace(CELLS[0], random=Share(won=999, lost=1, undecided=0))
    assert texts(drawn([nearly])["heat-map.png"][0].texts) == ["99"]


def test_there_is_a_curve_for_each_crew(drawn):
    curves = {
        line.get_label(): list(line.get_ydata()) for line in drawn(CELLS)["curves.png"][0].lines
    }
    assert curves == {"3 players": [70, 40], "4 players": [60, 20]}


def test_hidden_hands_add_a_bar_for_each_row(drawn):
    cells = [replace(cell, hidden=cell.random) for cell in CELLS]
    heights = [[bar.get_height() for bar in axes.patches] for axes in drawn(cells)["hidden.png"]]
    assert heights == [[70, 40], [60, 20]]


@pytest.mark.long
def test_the_pictures_are_saved(tmp_path):
    assert [path.read_bytes()[:4] for path in draw(CELLS, tmp_path)] == [b"\x89PNG"] * 2


def test_without_matplotlib_there_are_no_pictures(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert draw(CELLS, tmp_path) == []

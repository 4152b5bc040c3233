import csv

import pytest

from crew import Cell, Row, Share
from crew.cli.runs.survey.tally import to_csv


@pytest.mark.parametrize(
    ("won", "deals", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
        (50, 100, 0.4038, 0.5962),
    ],
)
def test_wilson_interval(won, deals, low, high):
    assert Share(won=won, lost=deals - won, undecided=0).interval == pytest.approx(
        (low, high), abs=5e-5
    )
    assert Share(won=deals - won, lost=won, undecided=0).interval == pytest.approx(
        (1 - high, 1 - low), abs=5e-5
    )


def test_undecided_deals_count_on_neither_side():
    assert Share(won=3, lost=1, undecided=50).share == 0.75
    assert Share(won=3, lost=1, undecided=50).interval == Share(won=3, lost=1, undecided=0).interval
    assert (
        Share(won=0, lost=0, undecided=5).share,
        Share(won=0, lost=0, undecided=5).interval,
    ) == (None, (0, 1))


def test_the_csv_keeps_tokens_as_text_and_leaves_out_what_is_not_known():
    cell = Cell(
        row=Row(tasks=3, tokens=("1", "2")),
        players=4,
        deals=5,
        random=Share(won=0, lost=0, undecided=5),
        best=Share(won=3, lost=1, undecided=1),
        distress=None,
    )
    [line] = csv.DictReader(to_csv([cell]).splitlines())
    assert (line["tokens"], line["best_share"], line["best_undecided"]) == (
        "[1 2]",
        "0.750000",
        "1",
    )
    assert line["mission"] == line["random_share"] == line["distress_won"] == ""

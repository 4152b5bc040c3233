import csv

import pytest

from crew import Cell, Row, Share
from crew.solver.survey.table import to_csv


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
    assert Share(won, deals - won, 0).interval == pytest.approx((low, high), abs=5e-5)
    assert Share(deals - won, won, 0).interval == pytest.approx((1 - high, 1 - low), abs=5e-5)


def test_undecided_deals_count_on_neither_side():
    assert Share(3, 1, 50).share == 0.75
    assert Share(3, 1, 50).interval == Share(3, 1, 0).interval
    assert (Share(0, 0, 5).share, Share(0, 0, 5).interval) == (None, (0, 1))


def test_the_csv_keeps_tokens_as_text_and_leaves_out_what_is_not_known():
    cell = Cell(Row(tasks=3, tokens=("1", "2")), 4, 5, Share(0, 0, 5), Share(3, 1, 1), None)
    [line] = csv.DictReader(to_csv([cell]).splitlines())
    assert (line["tokens"], line["best_share"], line["best_undecided"]) == (
        "[1 2]",
        "0.750000",
        "1",
    )
    assert line["mission"] == line["random_share"] == line["distress_won"] == ""

"""Reads fixtures/edge-cases.json: 40 points of the rules, each with one game or more.

A game has a `reason`, a `deal`, perhaps a `setup` to judge, and what is expected of it:

    status, trick, says   the referee's ruling, and a key of its reason, perhaps with its card
    winners               who won each trick
    legal, holds          the cards that may come next, and the hands by then
    verdict               whether an open game can still be won
    refused               the error's code, if it is no deal at all
"""

import json
from pathlib import Path

import pytest

CASES = json.loads((Path(__file__).parents[2] / "fixtures" / "edge-cases.json").read_bytes())


def games(wanted):
    """The games that `wanted` accepts, as parameters of a test."""
    return [
        pytest.param(game, id=f"{case['case']}{chr(ord('a') + number)}")
        for case in CASES
        for number, game in enumerate(case["games"])
        if wanted(game)
    ]

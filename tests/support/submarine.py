"""SubMarine positions for tests."""

import json
from dataclasses import replace
from itertools import islice, product

from crew.model.dealing import Dice
from crew.model.submarine.position import OPTIONS, Player, Position, Rules
from crew.model.submarine.reader import read_position
from crew.model.submarine.turn import winners
from crew.solver.submarine.moves import moves
from crew.submarine import play
from support.command import ROOT

ENDGAME = ROOT / "fixtures" / "submarine" / "endgame.json"


def example_text(brown=None, white=None, **changes):
    """Brown can salvage two treasures from under two of white's submersibles."""
    pile = ["purple", "red", "green", "blue", "yellow", "purple", "green"]
    first = {"name": "brown", "subs": [[2, 3]], "hand": ["green", "blue", "red"], "pile": pile}
    second = {"name": "white", "subs": [[2, 1], [2, 2]], "hand": ["blue"] * 3, "pile": ["yellow"]}
    fresh = {"ship": 0, "tokens": []}
    record = {
        "columns": 6,
        "depths": 4,
        "types": list(range(1, 13)),
        "hand_size": 3,
        "to_move": "brown",
        "direction": "right",
        "turns_left": 10,
        "cells": [
            {"at": [2, 3], "tokens": ["green:5", "blue:8"]},
            {"at": [5, 1], "tokens": ["red:2"]},
        ],
        "players": [fresh | first | (brown or {}), fresh | second | (white or {})],
    }
    return json.dumps(record | changes, indent=1)


def example(*players, **changes):
    return read_position(example_text(*players, **changes))


def variants(position):
    """`position` under each of the 32 sets of options."""
    sets = (dict(zip(OPTIONS, values, strict=True)) for values in product(*OPTIONS.values()))
    return [replace(position, rules=replace(position.rules, **chosen)) for chosen in sets]


def random_move(position, seed):
    return Dice(seed, position.turns_left).pick(list(islice(moves(position), 60)))


def small_position(seed, *, owned=2, lying=5, subs=2):
    """An unfinished game on a small board. Any 32 seeds in a row cover all the options."""
    dice, colours = Dice("small", seed), ("red", "blue", "green")
    cells = list(product((1, 2), (1, 2)))
    while True:
        tokens = dice.shuffled([f"{colour}:{kind}" for colour in colours for kind in "1234J"])
        players = tuple(
            Player(
                name=name,
                ship=0,
                subs=tuple(sorted(dice.pick(cells) for _ in range(1 + dice.below(subs)))),
                hand=(dice.pick(colours),),
                pile=tuple(dice.pick(colours) for _ in range(dice.below(4))),
                tokens=tuple(sorted(tokens.pop() for _ in range(dice.below(owned + 1)))),
            )
            for name in "abc"[: 2 + (dice.below(4) == 0)]
        )
        position = Position(
            rules=Rules(columns=2, depths=2, types=(1, 2, 3, 4), hand_size=1 + dice.below(2)),
            board=tuple(sorted((dice.pick(cells), token) for token in tokens[:lying])),
            players=players,
            to_move=dice.below(len(players)),
            direction="right",
            turns_left=2 + dice.below(8),
        )
        position = variants(position)[seed % 32]
        for _ in range(dice.below(5)):
            if winners(position) is None:
                position = play(position, random_move(position, seed))
        if winners(position) is None:
            return position

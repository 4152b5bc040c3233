from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations, count, product
from math import inf

import pytest

from crew import IllegalPlay, InternalFault
from crew.model.submarine.position import OPTIONS
from crew.model.submarine.turn import advance, winners
from crew.solver.submarine import search
from crew.solver.submarine.moves import moves
from crew.submarine import Move, load, play, random_position, solve
from support.submarine import ENDGAME, example, small_position


def naive(position):
    """Every position that the referee lets follow."""
    mover, found = position.mover, set()
    lying = [token for _, token in position.board]

    def accepted(move):
        with suppress(IllegalPlay):
            found.add(play(position, move))
            return True

    def collect(move):
        if accepted(move):
            for swap in product((*mover.tokens, *lying), lying):
                collect(replace(move, swaps=(*move.swaps, swap)))

    for colour in ("red", "blue", "green"):
        accepted(Move(exchange=colour))
    for sail in (None, *range(4)):
        for size in range(4):
            for salvage in combinations(lying, size):
                collect(Move(sail=sail, salvage=salvage))
        for ends in product(product(range(1, 4), range(3)), repeat=len(mover.subs)):
            steps = tuple((a, b) for a, b in zip(mover.subs, ends, strict=True) if a != b)
            accepted(Move(sail=sail, subs=steps))
    return found


def unordered(position):
    players = tuple(replace(p, hand=tuple(sorted(p.hand))) for p in position.players)
    return replace(position, players=players)


@pytest.mark.long
def test_the_generator_reaches_what_the_referee_allows():
    kinds = Counter()
    for seed in range(512):
        position = small_position(seed, owned=4)
        listed = list(moves(position))
        assert {unordered(play(position, m)) for m in listed} == set(
            map(unordered, naive(position))
        )
        for m in listed:
            kinds.update(exchange=bool(m.exchange), swaps=len(m.swaps) > 1, subs=len(m.subs) > 1)
            kinds.update(mixed=bool(m.swaps and m.salvage))
    assert min(kinds.values()) >= 10


@cache
def minimax(position, seat, plies):
    if (won := winners(position)) is not None or not plies:
        return seat in (won or ())
    values = (minimax(advance(position, move), seat, plies - 1) for move in moves(position))
    return any(values) if position.to_move == seat else all(values)


@pytest.mark.parametrize("entries", [search.MOST_ENTRIES, 5])
@pytest.mark.long
def test_the_search_agrees_with_minimax(monkeypatch, entries):
    monkeypatch.setattr(search, "MOST_ENTRIES", entries)
    tally = Counter()
    for seed in range(640):
        position = small_position(seed)
        seats = len(position.players)
        turns = range(1, 4 if seats == 2 else 3)
        fewest = next((k for k in turns if minimax(position, position.to_move, k * seats)), None)
        answer = solve(position, turns=turns[-1])
        assert answer.verdict == ("win" if fewest else "no-win"), seed
        if fewest:
            assert answer.turns == fewest == -(-len(answer.line) // seats), seed
        tally.update((getattr(position.rules, name), answer.verdict) for name in OPTIONS)
    assert len(tally) == 20
    assert min(tally.values()) >= 80


def test_ranking_finds_a_best_move():
    def value(position, plies):
        if (won := winners(position)) is not None:
            return search.WIN if ranking.seat in won else -search.WIN
        if not plies:
            return ranking._estimate(position)
        values = [value(advance(position, move), plies - 1) for move in moves(position)]
        return max(values) if position.to_move == ranking.seat else min(values)

    for seed in range(32):
        root = small_position(seed)
        ranking = search.Minimax(root, inf)
        ranking.prove(2)
        for plies in (1, 2, 3):
            ranking.rank(plies)
            assert value(play(root, ranking.best_move), plies - 1) == value(root, plies), seed


@pytest.mark.long
def test_the_endgame_is_three_turns_deep_against_real_choices():
    position = load(ENDGAME)
    assert solve(position, turns=2).verdict == "no-win"
    answer = solve(position)
    assert (answer.verdict, answer.turns) == ("win", 3)
    assert len(list(moves(play(position, answer.best_move)))) >= 20


def test_the_clock_stops_a_search_among_millions_of_moves(monkeypatch):
    ticks = count()
    for module in ("search", "api"):
        monkeypatch.setattr(f"crew.solver.submarine.{module}.monotonic", lambda: next(ticks) / 100)
    full = random_position(players=5, seed=1)
    crowded = tuple(replace(p, subs=((1, 2),) * 6 + ((1, 3),) * 6) for p in full.players)
    position = replace(full, players=crowded, rules=replace(full.rules, move_rule="glide"))
    answer = solve(position, time_limit=10)
    assert (answer.verdict, answer.line) == ("unknown", ())
    assert answer.nodes <= 1000
    assert play(position, answer.best_move).players[0].score


@pytest.mark.parametrize("move", [Move(sail=3), Move(sail=7)])
def test_a_false_line_is_never_an_answer(monkeypatch, move):
    monkeypatch.setattr(search.Minimax, "prove", lambda *_: (search.WIN, (move,)))
    with pytest.raises(InternalFault):
        solve(example())

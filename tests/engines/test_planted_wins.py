"""Play a random legal game of a whole deal, and ask for what happened: nobody may call it lost."""

import pytest

import crew
from support.planted import KINDS, planted


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("game", ["planet-nine", "deep-sea"])
@pytest.mark.long(after=9)
def test_a_game_that_was_played_can_be_won(game, kind, engine):
    count = {"auto": 24, "search": 24, "sat": 4, "cpsat": 1}[engine]
    verdicts, tasks = [], 0
    for seed in range(count):
        deal = planted(game, 2 + seed % 4, kind, seed)
        # The search alone can take long to find a win; it must still not deny one.
        limit = 0.3 if engine == "search" else None
        verdicts.append(crew.solve(deal, engine=engine, time_limit=limit).verdict)
        assert verdicts[-1] != "unwinnable", crew.to_text(deal)
        tasks += len(deal.tasks)
    assert verdicts.count("winnable") > count / 2
    assert tasks >= count

"""The entrance of the PettingZoo environment, whose libraries are an extra."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from crew.model.deal import Deal
from crew.model.dealing import random_deal
from crew.model.errors import EngineUnavailable
from crew.model.language.message import say
from crew.model.missions.editions import GameName

if TYPE_CHECKING:
    from crew.solver.advice.pettingzoo_env import Environment


def environment(
    *,
    players: int = 4,
    game: GameName = "planet-nine",
    mission: int | None = None,
    tasks: int | None = None,
    difficulty: int | None = None,
    challenge: bool = False,
    timed: bool = False,
    distress: bool = False,
    talk: bool = True,
) -> Environment:
    """A PettingZoo AEC environment, whose deals are those of `random_deal`.

    With `distress`, the crew may give the signal. Unless they `talk`, the players show no card.
    Raises `DealError` for a request that makes no deal, and `EngineUnavailable` without the extra.
    """
    try:
        from crew.solver.advice.pettingzoo_env import Environment
    except ModuleNotFoundError as error:
        raise EngineUnavailable(say("engine.needs-rl")) from error

    def deal(seed: int, number: int) -> Deal:
        dealt = random_deal(
            players=players,
            seed=seed,
            number=number,
            game=game,
            mission=mission,
            tasks=tasks,
            difficulty=difficulty,
            challenge=challenge,
            timed=timed,
        )
        return replace(dealt, distress=True) if distress else dealt

    return Environment(deal, talk=talk)

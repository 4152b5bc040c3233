"""The game as a PettingZoo environment. docs/bots.md describes it."""

from collections.abc import Callable
from secrets import randbits
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from crew.model.deal import Deal
from crew.solver.advice import observation
from crew.solver.advice.bots import Bot
from crew.solver.advice.observation import Observation
from crew.solver.advice.sitting import Sitting

_EXPERT = Bot("expert")


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """`deals` makes deal number so-and-so of a seed. The commander acts for JARVIS."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "crew_v1",
        "render_modes": [],
        "is_parallelizable": False,
    }
    actions, parts = observation.ACTIONS, observation.PARTS

    def __init__(self, deals: Callable[[int, int], Deal], *, talk: bool) -> None:
        self._deals, self._talk, self._seed, self._number = deals, talk, randbits(32), 0
        first = self._sit(deals(0, 0))
        self.possible_agents = [f"player_{n}" for n in range(first.seats - bool(first.covers))]
        seen = spaces.Box(0, 255, (observation.SIZE,), np.uint8)
        mask = spaces.Box(0, 1, (len(self.actions),), np.int8)
        agents = self.possible_agents
        self.observation_spaces = {
            a: spaces.Dict(observation=seen, action_mask=mask) for a in agents
        }
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def deal(self) -> Deal:
        """The game so far with every hand, for the solver. No agent should see it."""
        return self._sitting.now()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The first deal of `seed`, or else the next deal."""
        self._seed, self._number = (self._seed, self._number + 1) if seed is None else (seed, 0)
        self._sit(self._deals(self._seed, self._number))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._go_on()

    def observe(self, agent: str) -> Observation:
        return observation.observe(self._sitting, self._people[self.possible_agents.index(agent)])

    def step(self, action: int | None) -> None:
        """Raises `ValueError` for an action that the mask rules out, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._sitting.choose(observation.choice_of(self._sitting, action))
        self._go_on()

    def baseline(self, bot: Bot = _EXPERT) -> int | None:
        """What `bot` would do for the agent whose turn it is. None once the game is over."""
        if not self._sitting.turn:
            return None
        return observation.action_of(
            self._sitting, bot.choice(self._sitting, self._seed + self._number)
        )

    def _sit(self, deal: Deal) -> Deal:
        self._sitting = Sitting(deal, self._seed, talk=self._talk)
        self._people = [seat for seat in range(deal.seats) if seat != deal.jarvis]
        return deal

    def _go_on(self) -> None:
        if turn := self._sitting.turn:
            seat = self._sitting.decider(turn.seat)
            self.agent_selection = self.possible_agents[self._people.index(seat)]
            return
        self.rewards = dict.fromkeys(self.agents, float(self._sitting.won))
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

"""One game between two agents, for PettingZoo."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.spaces import Space
from pettingzoo import AECEnv

from crib._agents import spaces
from crib._agents.games import Games
from crib._checks import check_target

AGENTS = ("player_0", "player_1")


class CribbageEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, target: int) -> None:
        super().__init__()
        self.metadata = {"name": "cribbage_v0", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents = list(AGENTS)
        self.observation_spaces = {agent: spaces.observation_space() for agent in AGENTS}
        self.action_spaces = {agent: spaces.action_space() for agent in AGENTS}
        self._target = check_target(target)
        self._seed: int | None = None

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._seed = spaces.seed_for_reset(seed, self._seed)
        self._games, self._is_over = Games(1, self._seed, target=self._target), False
        self.agents = list(AGENTS)
        self.agent_selection = AGENTS[self._games.turn[0]]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> dict[str, Any]:
        observation = self._games.observe(AGENTS.index(agent))[0]
        mask = self._games.legal[0].view(np.int8)
        if self._is_over:  # the games have moved on to the next
            observation[:] = 0
        if self._is_over or agent != self.agent_selection:
            mask[:] = 0
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        if self._is_over:
            self._was_dead_step(action)
        elif result := int(self._games.step([action])[0]):
            self._is_over = True
            self.rewards = {AGENTS[0]: float(result), AGENTS[1]: float(-result)}
            self.terminations = dict.fromkeys(AGENTS, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = AGENTS[self._games.turn[0]]

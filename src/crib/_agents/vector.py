"""Many games against a built-in player, for Gymnasium."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from crib._agents import spaces
from crib._agents.games import Games
from crib._errors import CribError, shown

_MODES = {AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP, "SameStep", "NextStep"}


class CribbageVectorEnv(VectorEnv[Any, Any, Any]):
    def __init__(self, size: int, opponent: str, target: int, autoreset_mode: object) -> None:
        if opponent is None:
            raise CribError("a vector environment needs an opponent; crib.Games plays itself")
        self._games = Games(size, opponent=opponent, target=target)
        self._opponent, self._target = opponent, target
        self._seed: int | None = None
        if not isinstance(autoreset_mode, str | AutoresetMode) or autoreset_mode not in _MODES:
            given = shown(autoreset_mode)
            raise CribError(f"autoreset_mode must be SameStep or NextStep, not {given}")
        self.metadata = {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self.num_envs = len(self._games)
        self._have_ended = np.zeros(self.num_envs, np.bool_)
        self.single_observation_space = spaces.observation_space()
        self.single_action_space = spaces.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise CribError("the games are reset all together, so reset_mask cannot be used")
        self._seed = spaces.seed_for_reset(seed, self._seed)
        super().reset(seed=self._seed)
        self._games = Games(self.num_envs, self._seed, opponent=self._opponent, target=self._target)
        self._have_ended = np.zeros(self.num_envs, np.bool_)
        return self._observe(), {}

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        results = self._games._step_some(actions, self._have_ended)
        ended, observed, info = results != 0, self._observe(), {}
        if self.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP:
            self._have_ended = ended.copy()  # their next games wait, unseen, for one step
            for rows in observed.values():
                rows[ended] = 0
        elif ended.any():
            final = np.full(self.num_envs, None)
            for game in np.flatnonzero(ended):
                final[game] = {name: np.zeros_like(rows[game]) for name, rows in observed.items()}
            info = {"final_obs": final, "final_info": {}}
            info |= {"_final_obs": ended.copy(), "_final_info": ended.copy()}
        return observed, results.astype(np.float32), ended, np.zeros_like(ended), info

    def _observe(self) -> dict[str, Any]:
        return {
            "observation": self._games.observe(),
            "action_mask": self._games.legal.view(np.int8),
        }

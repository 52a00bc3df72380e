"""One game against a built-in player, in the shape that most trainers take."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import Env
from numpy.typing import NDArray

from crib._agents import spaces
from crib._agents.games import Games
from crib._errors import CribError, IllegalMoveError


class CribbageSingleEnv(Env[Any, Any]):
    def __init__(self, opponent: str, target: int) -> None:
        if opponent is None:
            raise CribError("a single environment needs an opponent; crib.Games plays itself")
        self._games = Games(1, opponent=opponent, target=target)
        self._opponent, self._target = opponent, target
        self._seed: int | None = None
        self._is_over = False
        self.observation_space, self.action_space = spaces.row_space(), spaces.action_space()

    def action_masks(self) -> NDArray[np.bool_]:
        """(52,): the cards that may be thrown or laid."""
        legal: NDArray[np.bool_] = self._games.legal[0]
        return legal

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self._seed = spaces.seed_for_reset(seed, self._seed)
        super().reset(seed=seed if seed is None else self._seed)
        self._games = Games(1, self._seed, opponent=self._opponent, target=self._target)
        self._is_over = False
        return self._games.observe()[0], {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        reward, info = 0.0, {}
        try:
            if not self._is_over:
                reward = float(self._games.step([action])[0])
        except IllegalMoveError:  # trainers, and their checks, try cards without the mask
            reward, info = -1.0, {"illegal": True}
        self._is_over |= bool(reward)
        seen = self._games.observe()[0]
        return np.zeros_like(seen) if self._is_over else seen, reward, self._is_over, False, info

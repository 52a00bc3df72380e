"""Trains sb3-contrib's MaskablePPO to beat `random`: `python maskable_ppo.py [STEPS]`."""

import sys
from typing import Any

import gymnasium
import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from sb3_contrib import MaskablePPO  # type: ignore[import-not-found, unused-ignore]
from stable_baselines3.common import env_util  # type: ignore[import-not-found, unused-ignore]

import crib
import crib.envs

MY_SCORE, THEIR_SCORE = 273, 274  # places in an observation
# The count and the scores would drown the places that hold 0 or 1.
SCALE = np.array([1] * 156 + [4] * 104 + [1] * 8 + [16, 4, 1, 4, 1, 121, 121, 121], np.float32)


class Shaped(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Scales the observation, and rewards points, which come much sooner than the win."""

    def __init__(self) -> None:
        super().__init__(crib.envs.cribbage_single("random"))
        self.observation_space = gymnasium.spaces.Box(0, np.inf, SCALE.shape)
        self.lead = 0

    def reset(self, **options: Any) -> tuple[Any, dict[str, Any]]:
        seen, info = self.env.reset(**options)
        self.lead = 0
        return seen / SCALE, info

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        seen, result, is_over, is_cut, info = self.env.step(action)
        before, self.lead = self.lead, int(seen[MY_SCORE]) - int(seen[THEIR_SCORE])
        return seen / SCALE, result if is_over else (self.lead - before) / 4, is_over, is_cut, info


def win_rate(model: Any, size: int = 4000) -> float:
    """In the first game of each place."""
    games, results = crib.Games(size, seed=10**6, opponent="random"), np.zeros(size)
    while not results.all():
        seen = games.observe() / SCALE
        cards, _ = model.predict(seen, action_masks=games.legal, deterministic=True)
        results = np.where(results, results, games.step(cards))
    return float((results > 0).mean())


def train(steps: int) -> None:
    torch.set_num_threads(1)
    games = env_util.make_vec_env(Shaped, n_envs=64, seed=1)
    options = {"n_steps": 64, "batch_size": 512, "n_epochs": 4, "learning_rate": 2e-3, "gamma": 0.8}
    model = MaskablePPO("MlpPolicy", games, seed=1, **options)
    print(f"Untrained, it wins {win_rate(model):.1%} against random.", flush=True)
    model.learn(steps)
    print(f"After {model.num_timesteps:,} steps it wins {win_rate(model):.1%}.")


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else 300_000)

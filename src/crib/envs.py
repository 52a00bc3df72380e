"""Environments for reinforcement learning. They need the `rl` extra."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crib._agents.single import CribbageSingleEnv
    from crib._agents.turns import CribbageEnv
    from crib._agents.vector import CribbageVectorEnv

__all__ = ["cribbage", "cribbage_single", "cribbage_vector"]


def cribbage(*, target: int = 121) -> CribbageEnv:
    """A PettingZoo environment: one game between `player_0` and `player_1`, turn by turn."""
    _require("pettingzoo")
    from crib._agents.turns import CribbageEnv

    return CribbageEnv(target)


def cribbage_single(opponent: str = "medium", *, target: int = 121) -> CribbageSingleEnv:
    """A Gymnasium environment with `action_masks()`: one game against a built-in player."""
    _require("gymnasium")
    from crib._agents.single import CribbageSingleEnv

    return CribbageSingleEnv(opponent, target)


def cribbage_vector(
    size: int, *, opponent: str = "medium", target: int = 121, autoreset_mode: object = "SameStep"
) -> CribbageVectorEnv:
    """A Gymnasium vector environment: that many games against a built-in player."""
    _require("gymnasium")
    from crib._agents.vector import CribbageVectorEnv

    return CribbageVectorEnv(size, opponent, target, autoreset_mode)


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise ModuleNotFoundError(
            f"this needs {package}: pip install 'crib-engine[rl]'", name=package
        )


if find_spec("gymnasium"):
    from gymnasium import register

    register("crib/Cribbage-v0", "crib.envs:cribbage_single")

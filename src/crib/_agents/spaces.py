"""What the environments share: their spaces, and their seeds."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces

from crib import _core
from crib._agents.games import OBSERVATION_SIZE
from crib._cards import PACK
from crib._checks import TARGETS, check_seed


def action_space() -> spaces.Space[Any]:
    return spaces.Discrete(len(PACK))


def row_space() -> spaces.Space[Any]:
    return spaces.Box(0, max(TARGETS), (OBSERVATION_SIZE,), np.uint8)


def observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        observation=row_space(),
        action_mask=spaces.Box(0, 1, (len(PACK),), np.int8),
    )


def seed_for_reset(given: int | None, last: int | None) -> int:
    """A reset without a seed follows from the one before, so one seed fixes a whole run."""
    if given is not None or last is None:
        return check_seed(given)
    return _core.random_number(last, 2**63)  # far from the counters of the games' own streams

"""Training's luck, and the scores at which it deals."""

from __future__ import annotations

import numpy as np

from crib import _core
from crib._hard_model import sections
from workshop.compiled import kernels
from workshop.play import Array

# Training's seeds count down from here. Strength is measured on small seeds, which it never sees.
FIRST_SEED = 2**64 - 1
_NEEDS = np.arange(1, 122)
# The odds of a pair of scores, against 1 for an even game: the least, and a skunk in doubt.
_LEAST_ODDS, _SKUNK_ODDS = 0.02, 1 / 8
_THROWS_AT_THE_END, _LAYS_AT_THE_END = 120_000, 200_000  # how thickly deals gather there


def fractions(step: int, stream: int, size: int) -> Array:
    found = np.empty(size)
    kernels().random_fractions(_core.random_number(FIRST_SEED - step, stream), found)
    return found


def draw(odds: Array, lucks: Array) -> Array:
    """A place in the flattened odds for each fraction."""
    running = odds.cumsum()
    places: Array = running.searchsorted(lucks * running[-1])
    return places


def scores_at(odds: Array, lucks: Array) -> list[tuple[int, int]]:
    """Pone's needs and the dealer's, for each fraction."""
    return [(cell % len(odds) + 1, cell // len(odds) + 1) for cell in draw(odds, lucks).tolist()]


def odds_of_scores(model: _core.HardModel) -> Array:
    """[the dealer's needs, less one][pone's], for the throws and then for the lays.

    Deals go where a win or a skunk is in doubt, and most thickly near the end.
    """
    logits = np.frombuffer(sections(model)["logits"], np.float32)
    logits = logits.reshape(len(_NEEDS) + 1, len(_NEEDS) + 1, -1)[1:, 1:]
    bell = 1 / (1 + logits.astype(float) * logits / 8)
    doubt = bell * bell
    skunk = np.maximum(doubt[..., 1] * (_NEEDS > 30), doubt[..., 2] * (_NEEDS[:, None] > 30))
    near, far = np.minimum.outer(_NEEDS, _NEEDS), np.maximum.outer(_NEEDS, _NEEDS)
    odds, widely, at_the_end = (
        _LEAST_ODDS + doubt[..., 0] + _SKUNK_ODDS * skunk,
        1 + (near <= 35),
        1 / (far + 8) ** 3,
    )
    for_throws = odds * (widely + _THROWS_AT_THE_END * at_the_end)
    for_lays = odds * (widely + _LAYS_AT_THE_END * at_the_end) * (near <= kernels().FAR + 3)
    return np.array([for_throws, for_lays])

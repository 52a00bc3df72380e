"""Scores a NumPy array of hands."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crib import _core
from crib._arrays import integer_rows, refuse_cards
from crib._checks import check_flag

_SCORES_AT_ONCE = 1 << 22  # a fraction of a second's work, after which Python sees a Ctrl-C


def score_many(cards: ArrayLike, crib: bool = False) -> NDArray[np.uint8]:
    """Scores an (N, 5) array of card numbers, starter last."""
    rows = integer_rows(cards, 5)
    is_crib = check_flag("crib", crib)
    points = np.empty(len(rows), np.uint8)
    for first in range(0, len(rows), _SCORES_AT_ONCE):
        part = slice(first, first + _SCORES_AT_ONCE)
        bad_row = _core.score_rows(rows[part], is_crib, points[part])
        if bad_row >= 0:
            refuse_cards(rows, first + bad_row)
    return points

"""NumPy layouts of the core's structs in hard/model.pxd and hard/self_play.pxd."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crib import _core

Array = NDArray[Any]

FULL_GAME = 121
KEEPS = 1820
PAIRS = 91
PILES = 2 * 32 * 13 * 9
REST_SIZES = (1, 13, 91, 455)
RESTS = sum(REST_SIZES)
TICKS = 16
RACE = 16
RACE_DEALS = 32000
DEAL_POINTS = 96
# What a point of mine and a point of theirs are worth in each style of pegging, in ticks.
STYLES = ((TICKS, TICKS), (TICKS, 2), (2, TICKS))
THROWS_TO_WIN, SEARCHES, LAYS_TO_WIN = 1, 2, 4

_RACE = np.dtype([("pegged", "<u2", (RACE, RACE)), ("pone_out", "<u2", (RACE, RACE))])
_MEAN = np.dtype([("total", "i8"), ("times", "i8")])

LEARNT = np.dtype(
    [
        ("sharpness", "<f8"),
        ("skills", "<i4"),
        ("for_mine", "<i4"),
        ("for_theirs", "<i4"),
        ("flush_worth", "<i4"),
        ("keep_worth", "<i4", (2, KEEPS)),
        ("pair_worth", "<i4", (2, PAIRS)),
        ("keep_odds", "<f4", (2, KEEPS)),
        ("throw_odds", "<f4", (2, PAIRS)),
        ("flush_rate", "<f4", (2,)),
        ("dealer_wins", "<f4", (FULL_GAME, FULL_GAME)),
        ("optimism", "<f4", (2, FULL_GAME, FULL_GAME)),
        ("races", _RACE, (len(STYLES), 2, KEEPS)),
        ("lay_worth", "i1", (PILES, RESTS)),
        ("padding", "<i4"),  # as C rounds the size up
    ]
)
PRACTICE_TALLY = np.dtype(
    [
        ("lays", _MEAN, (PILES, RESTS)),
        ("cribs", _MEAN, (2, PAIRS)),
        ("throws", "i8", (2, PAIRS)),
        ("keeps", "i8", (2, KEEPS)),
        ("flushes", "i8", (2,)),
    ]
)
SCORE_TALLY = np.dtype(
    [("ends", "i4", (DEAL_POINTS, DEAL_POINTS)), ("reaches", "i4", (DEAL_POINTS, DEAL_POINTS))]
)


def unpack(learnt: bytes) -> Array:
    """A writable record of the tables."""
    return np.frombuffer(bytearray(learnt), LEARNT).reshape(())


def model_of(learnt: Array) -> _core.HardModel:
    return _core.HardModel(learnt.tobytes())


def pone_gets_there_first(scored: Array) -> Array:
    """[what pone needs][what the dealer needs]: the deals in which pone reaches that first."""
    first: Array = scored["reaches"].cumsum(axis=1) - scored["reaches"]
    return first

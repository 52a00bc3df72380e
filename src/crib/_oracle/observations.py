"""The chances of winning for a NumPy array of observations."""

from __future__ import annotations

from collections import deque
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crib import _core
from crib._arrays import integer_rows
from crib._cards import PACK
from crib._checks import check_choice, check_workers
from crib._errors import CribError
from crib._hard_model import hard_model
from crib._oracle.chances import poll
from crib._oracle.query import EFFORTS, MODELS, believed
from crib._threads import on_threads

# Each is some milliseconds' work, after which Python sees a Ctrl-C.
_CHECKS_AT_ONCE = 16_384
_ROWS_AT_ONCE = {"quick": 128, "normal": 4, "deep": 1}
_FAULTS = {
    "cards": "its cards are not those of one seat: six of its own, each in one place, and once two "
    "are thrown, a starter and the opponent's lays",
    "scores": "its target must be 61 or 121, and both scores must be below that",
    "order": "its lays must be numbered from 1 to at most 8, each number once",
    "play": "its cards could not have been laid in that order",
    "not to move": "its seat has nothing to decide: it is not its turn",
}


def advise_many(
    observations: ArrayLike,
    *,
    effort: str = "quick",
    opponent: str = "hard",
    workers: int | None = None,
) -> NDArray[np.float32]:
    """The chance of winning with each card, as (N, 52), for an (N, 276) array of observations.

    Each row must be that of a seat that is to move. A card that is not legal gets NaN. The first
    card of a throw gets the chance of the best throw with it.
    """
    rows = integer_rows(observations, _core.OBSERVATION_SIZE, "observations", CribError)
    effort = check_choice("effort", effort, EFFORTS)
    model = believed(check_choice("opponent", opponent, MODELS))
    threads = check_workers(workers)
    for first in range(0, len(rows), _CHECKS_AT_ONCE):
        _check(rows[first : first + _CHECKS_AT_ONCE], first)
    hard, wins = hard_model(), np.empty((len(rows), len(PACK)), np.float32)
    at_once = max(1, min(_ROWS_AT_ONCE[effort], len(rows) // threads))

    def work(first: int) -> None:
        part = slice(first, first + at_once)
        _core.observed_wins(hard, model, effort, _as_bytes(rows[part]), wins[part], poll)

    firsts = range(0, len(rows), at_once)
    deque(on_threads(work, firsts, min(threads, len(firsts))), maxlen=0)
    return wins


def _as_bytes(rows: NDArray[Any]) -> bytes:
    return rows.astype(np.uint8, copy=False).tobytes()


def _check(rows: NDArray[Any], first: int) -> None:
    if rows.min() < 0 or rows.max() > 255:
        row, place = np.argwhere((rows < 0) | (rows > 255))[0]
        cause = f"place {place} holds {rows[row, place]}, which is not from 0 to 255"
    elif found := _core.first_bad_observation(_as_bytes(rows)):
        row, fault = found
        if isinstance(fault, str):
            cause = _FAULTS[fault] if rows[row].any() else "it is all zeros, as when a game is over"
        else:
            place, right = fault
            cause = (
                f"place {place} holds {rows[row, place]}, "
                f"but with these cards a seat that is to move would have {right} there"
            )
    else:
        return
    raise CribError(f"observation {first + row}: {cause}")

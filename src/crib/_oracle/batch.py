"""Scores and advice for NumPy arrays of hands."""

from __future__ import annotations

from collections import deque
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crib import _core
from crib._cards import read_exact
from crib._checks import check_choice, check_flag, check_workers
from crib._errors import CardError
from crib._hard_model import name_or_model
from crib._oracle.query import MODELS
from crib._threads import on_threads

# Each is about a twentieth of a second's work or less, after which Python sees a Ctrl-C.
_SCORES_AT_ONCE = 1 << 22
_HANDS_AT_ONCE, _HANDS_AT_ONCE_AGAINST_UNKNOWN = 64, 512


def score_many(cards: ArrayLike, crib: bool = False) -> NDArray[np.uint8]:
    """Scores an (N, 5) array of card numbers, starter last."""
    rows = _integer_rows(cards, 5)
    is_crib = check_flag("crib", crib)
    points = np.empty(len(rows), np.uint8)
    for first in range(0, len(rows), _SCORES_AT_ONCE):
        part = slice(first, first + _SCORES_AT_ONCE)
        bad_row = _core.score_rows(rows[part], is_crib, points[part])
        if bad_row >= 0:
            _refuse_row(rows, first + bad_row)
    return points


def advise_discard_many(
    hands: ArrayLike, *, dealer: bool, opponent: str = "medium", workers: int | None = None
) -> NDArray[np.float64]:
    """Exact discard figures for an (N, 6) array of card numbers, as an (N, 15) array.

    Column k throws the kth pair of `itertools.combinations(range(6), 2)` from the row as given.
    """
    rows = _integer_rows(hands, 6)
    deals = check_flag("dealer", dealer)
    model = check_choice("opponent", opponent, MODELS)
    threads = check_workers(workers)
    ordered = np.sort(rows, axis=1)
    bad = (ordered[:, 0] < 0) | (ordered[:, 5] > 51) | (ordered[:, 1:] == ordered[:, :-1]).any(1)
    if bad.any():
        _refuse_row(rows, int(bad.argmax()))
    means = np.empty((len(rows), 15))
    who = name_or_model(model)
    at_once = _HANDS_AT_ONCE_AGAINST_UNKNOWN if model == "unknown" else _HANDS_AT_ONCE

    def work(first: int) -> None:
        part = slice(first, first + at_once)
        _core.throw_means(rows[part].astype(np.uint8, order="C"), deals, who, means[part])

    firsts = range(0, len(rows), at_once)
    deque(on_threads(work, firsts, min(threads, len(firsts))), maxlen=0)
    return means


def _integer_rows(cards: ArrayLike, width: int) -> NDArray[Any]:
    wanted = f"cards must be an (N, {width}) array of integers"
    if hasattr(cards, "mask") and np.ma.is_masked(cards):
        raise CardError(f"{wanted}, with none masked")
    # NumPy would spell a range out in full, however long, before its shape could be refused.
    parts = cards if isinstance(cards, list | tuple) else [cards]
    if any(type(part) is range and part[width:] for part in parts):
        raise CardError(f"{wanted}, not a range of more than {width}")
    try:
        rows = np.asarray(cards)
    except (ValueError, TypeError, OverflowError, MemoryError):
        raise CardError(f"{wanted}, with rows of one length") from None
    if rows.shape in ((0,), (0, width)):
        return np.empty((0, width), np.uint8)
    if rows.ndim != 2 or rows.shape[1] != width:
        raise CardError(f"{wanted}, not of shape {rows.shape}")
    if rows.dtype.kind not in "iu":
        raise CardError(f"{wanted}, not of {rows.dtype}")
    return rows if rows.dtype.isnative else rows.astype(rows.dtype.newbyteorder("="))


def _refuse_row(rows: NDArray[Any], row: int) -> NoReturn:
    try:
        read_exact(rows[row].tolist(), "the row")
    except CardError as error:
        raise CardError(f"row {row}: {error}") from None
    raise CardError(f"row {row} changed while it was being read")

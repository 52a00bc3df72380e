"""NumPy arrays of cards: checking them, and scoring them."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crib import _core
from crib._cards import read_exact
from crib._checks import check_flag
from crib._errors import CardError, CribError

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


def integer_rows(
    given: ArrayLike, width: int, name: str = "cards", error: type[CribError] = CardError
) -> NDArray[Any]:
    wanted = f"{name} must be an (N, {width}) array of integers"
    if hasattr(given, "mask") and np.ma.is_masked(given):
        raise error(f"{wanted}, with none masked")
    # NumPy would spell a range out in full, however long, before its shape could be refused.
    parts = given if isinstance(given, list | tuple) else [given]
    if any(type(part) is range and part[width:] for part in parts):
        raise error(f"{wanted}, not a range of more than {width}")
    try:
        rows = np.asarray(given)
        if rows.dtype == object:  # as from pandas' nullable integers
            rows = np.array(rows.tolist())
    except (ValueError, TypeError, OverflowError, MemoryError):
        raise error(f"{wanted}, with rows of one length") from None
    if rows.shape in ((0,), (0, width)):
        return np.empty((0, width), np.uint8)
    if rows.ndim != 2 or rows.shape[1] != width:
        raise error(f"{wanted}, not of shape {rows.shape}")
    if rows.dtype.kind not in "iu":
        raise error(f"{wanted}, not of {rows.dtype}")
    return rows if rows.dtype.isnative else rows.astype(rows.dtype.newbyteorder("="))


def refuse_cards(rows: NDArray[Any], row: int) -> NoReturn:
    try:
        read_exact(rows[row].tolist(), "the row")
    except CardError as error:
        raise CardError(f"row {row}: {error}") from None
    raise CardError(f"row {row} changed while it was being read")

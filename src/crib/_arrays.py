"""Checks for arguments that are NumPy arrays."""

from __future__ import annotations

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crib._cards import read_exact
from crib._errors import CardError, CribError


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

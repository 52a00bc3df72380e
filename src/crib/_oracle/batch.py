"""Advice for NumPy arrays of hands."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crib import _core
from crib._arrays import integer_rows, refuse_cards
from crib._cards import mask_of
from crib._checks import check_choice, check_flag, check_scores, check_target, check_workers
from crib._errors import CribError
from crib._hard_model import hard_model
from crib._oracle.chances import Value, poll
from crib._oracle.query import EFFORTS, MODELS, believed, thrower
from crib._threads import on_threads

# Each is a fraction of a second's work, after which Python sees a Ctrl-C.
_HANDS_AT_ONCE, _HANDS_AT_ONCE_AGAINST_UNKNOWN, _HANDS_AT_ONCE_WITH_SCORES = 256, 4096, 4


def advise_discard_many(
    hands: ArrayLike,
    *,
    dealer: ArrayLike,
    opponent: str = "medium",
    scores: ArrayLike | None = None,
    target: int = 121,
    workers: int | None = None,
    effort: str = "normal",
) -> NDArray[np.float64]:
    """Exact discard figures for an (N, 6) array of card numbers, as an (N, 15) array.

    Column k throws the kth pair of `itertools.combinations(range(6), 2)` from the row as given.
    The figures are mean points, or with `scores` the chances of winning. `dealer` and `scores`
    are given once for all the rows, or as (N,) and (N, 2) arrays. `effort` is for the chances.
    """
    rows = integer_rows(hands, 6)
    dealers = _by_row("dealer", dealer, (len(rows),), 1, partial(check_flag, "dealer"))
    model = check_choice("opponent", opponent, MODELS)
    effort = check_choice("effort", effort, EFFORTS)
    end = check_target(target)
    threads = check_workers(workers)
    ordered = np.sort(rows, axis=1)
    bad = (ordered[:, 0] < 0) | (ordered[:, 5] > 51) | (ordered[:, 1:] == ordered[:, :-1]).any(1)
    if bad.any():
        refuse_cards(rows, int(bad.argmax()))
    cards, figures = rows.astype(np.uint8), np.empty((len(rows), 15))
    order, at_once = np.arange(len(rows)), _HANDS_AT_ONCE
    pairs = None
    if scores is not None:
        pairs = _by_row("scores", scores, (len(rows), 2), end - 1, lambda s: check_scores(s, end))
        at_once = _HANDS_AT_ONCE_WITH_SCORES
    elif model == "unknown":
        at_once = _HANDS_AT_ONCE_AGAINST_UNKNOWN
    else:
        order = np.lexsort((*(ordered.astype(np.uint8) >> 2).T, dealers))  # like ranks share work
    who = thrower(model)

    def work(first: int) -> None:
        part = order[first : first + at_once]
        if pairs is None:
            found = np.empty((len(part), 15))
            _core.throw_means(cards[part].tobytes(), dealers[part].tobytes(), who, found)
            figures[part] = found
            return
        for row in part:
            standing = int(pairs[row, 0]), int(pairs[row, 1]), end
            figures[row] = _wins(model, effort, cards[row].tolist(), bool(dealers[row]), standing)

    firsts = range(0, len(rows), at_once)
    deque(on_threads(work, firsts, min(threads, len(firsts))), maxlen=0)
    return figures


def _wins(
    opponent: str, effort: str, hand: list[int], dealer: bool, standing: tuple[int, int, int]
) -> list[float]:
    asked = believed(opponent), effort, mask_of(hand), dealer, standing, poll
    found = _core.throw_values(hard_model(), *asked)
    values = dict(zip(combinations(sorted(hand), 2), found, strict=True))
    return [Value(values[min(pair), max(pair)]).win for pair in combinations(hand, 2)]


def _by_row(
    name: str, given: Any, shape: tuple[int, ...], most: int, check: Callable[[Any], Any]
) -> NDArray[np.uint8]:
    """Numbers from 0 to `most`, given for each row or once for all. `check` reads one row's."""
    inner = given
    for _ in shape:
        if not isinstance(inner, list | tuple) and not getattr(inner, "ndim", 0):
            return np.broadcast_to(np.array(check(given), np.uint8), shape)
        inner = next(iter(inner), ())
    if len(given) != shape[0]:
        raise CribError(f"there are {shape[0]:,} hands, but {name} has {len(given):,} rows")
    if not isinstance(given, list | tuple):
        array = np.asarray(given)
        is_sound = array.shape == shape and array.dtype.kind in ("biu" if most == 1 else "iu")
        if is_sound and not np.ma.is_masked(given) and ((array >= 0) & (array <= most)).all():
            return array.astype(np.uint8)
        given = given.tolist() if isinstance(given, np.ndarray) else array.tolist()
    checked = []
    for row, value in enumerate(given):
        try:
            checked.append(check(value))
        except CribError as error:
            raise CribError(f"row {row}: {error}") from None
    return np.array(checked, np.uint8).reshape(shape)

"""Shares self-play among threads."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from crib import _core
from crib._checks import check_workers
from crib._threads import on_threads
from crib._training.tables import Array

Result = TypeVar("Result")

# Training's seeds count down from here. Strength is measured on small seeds, which it never sees.
_FIRST_SEED = 2**64 - 1
_DEALS_AT_ONCE = 250_000


def key_for(step: int, part: int) -> int:
    return _core.random_number(_FIRST_SEED - step, part)


def each_of(parts: int, work: Callable[[int], Result]) -> list[Result]:
    return list(on_threads(work, range(parts), check_workers(None)))


def tally_deals(
    play: Callable[[int, int, object], None],
    layout: np.dtype[np.void],
    step: int,
    deals: int,
) -> Array:
    """Plays the deals into one tally for each thread, and adds those up."""
    parts = -(-deals // _DEALS_AT_ONCE)
    tallies = np.zeros(check_workers(None), layout)
    free = [tallies[n : n + 1] for n in range(len(tallies))]

    def work(part: int) -> None:
        tally = free.pop()
        play(key_for(step, part), deals // parts, tally.view(np.uint8))
        free.append(tally)

    each_of(parts, work)
    # A tally's fields are all of one integer type.
    field = layout[-1].base
    total: Array = tallies.view(field).reshape(len(tallies), -1).sum(axis=0, dtype=field)
    return total.view(layout).reshape(())

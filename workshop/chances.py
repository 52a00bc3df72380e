"""Works the chances before a deal back from the end, with deals that hard plays against itself.

The network's own guesses are rough from one score to the next, and the worth of a point lies there.
"""

from __future__ import annotations

from functools import partial
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from crib import _core
from crib._checks import check_workers
from crib._threads import on_threads
from workshop.compiled import kernels

# The needs within a band share their deals, which are played at its far edge.
EDGES = (*range(8), *range(8, 30, 2), *range(30, 60, 5), 60, 70, 80, 121)
BATCH = 40  # episodes, of 56 deals each
# Batches for a pair of bands: where the game is decided, and where it is even.
FEWEST, MOST = 4, 44

# Every band has the same cards, so their luck does not come between neighbouring scores.
_SEED = 2**64 - 1


def backward_induction(model: _core.HardModel) -> None:
    bands = [range(near + 1, far + 1) for near, far in pairwise(EDGES)]
    for place, farther in enumerate(bands):
        for nearer in bands[: place + 1]:
            # The deal alternates, so these two squares of the table depend on each other.
            squares = {(nearer, farther), (farther, nearer)}
            sheets = {square: _sheets(model, *square) for square in squares}
            cells = {needs: square for square in squares for needs in product(*square)}
            for needs in sorted(cells, key=sum):  # every deal scores, so the sum falls
                kernels().backward_induction(model, *needs, sheets[cells[needs]])


def _sheets(model: _core.HardModel, pone: range, dealer: range) -> NDArray[np.uint8]:
    wins = [model.chances(True, 121 - d, 121 - p, 121)[0] for p, d in product(pone, dealer)]
    batches = FEWEST + round((MOST - FEWEST) * max(4 * win * (1 - win) for win in wins))
    sheets = np.empty((batches, BATCH * kernels().SHEETS_SIZE), np.uint8)
    play = partial(_play, model, pone[-1], dealer[-1], sheets)
    for _ in on_threads(play, range(batches), check_workers(None)):
        pass
    return sheets


def _play(
    model: _core.HardModel, pone: int, dealer: int, sheets: NDArray[np.uint8], batch: int
) -> None:
    kernels().record_episodes(
        model, _core.random_number(_SEED, 100 + batch), pone, dealer, sheets[batch]
    )

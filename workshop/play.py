"""Solves the play for points: drives the passes on threads, and stops on exploitability."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from mmap import mmap
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crib import _core
from crib._checks import check_workers
from crib._threads import on_threads
from workshop.compiled import kernels

Array = NDArray[Any]

PONE, DEALER = SEATS = 0, 1
RANKS = range(13)
# Exploitability falls about as this power of the iterations, which tells when to look again.
_PACE = 2.2


def blank_model() -> _core.HardModel:
    # Mapped memory begins on a page, so the networks' rows begin on cache lines.
    return _core.HardModel(memoryview(mmap(-1, sum(_core.SECTIONS.values()))))


@cache
def _whole_tree() -> Any:
    """Every play for points can borrow this one's layout."""
    return kernels().Solver(blank_model(), (1, 1))


def run_pass(
    solver: Any,
    seat: int,
    strategies: tuple[str, str],
    quantal: float | Array = 0,
    iteration: int = 0,
    ranks: Iterable[int] = RANKS,
    workers: int = 1,
) -> Array:
    """The seat's strategy comes first; solving.pxi names them. The workers change no bit."""
    solver.open_pass(seat, *strategies, quantal, iteration, ranks)
    for _ in on_threads(solver.visit_lead, RANKS, workers):  # low leads have the largest trees
        pass
    sums: Array = solver.close_pass()
    return sums


def iterations_to_go(done: int, excess: float) -> int:
    """When exploitability is so many times what is wanted."""
    return min(1 + int(done * (excess ** (1 / _PACE) - 1)), 4 * done)


class Play:
    """The play by ranks, in which pone gets each seat's pegging times its stake, for or against.

    Each seat is taken to be the quantal player with the chance `quantal`.
    """

    def __init__(
        self,
        weights: ArrayLike,
        stakes: tuple[float, float] = (1, 1),
        quantal: float = 0,
        workers: int | None = None,
    ) -> None:
        self.solver = kernels().Solver(_whole_tree().hard, stakes, twin=_whole_tree())
        self.weigh(weights)
        self.iterations = 0
        self.quantal, self._workers = quantal, check_workers(workers)

    def weigh(self, weights: ArrayLike) -> None:
        self._weights = np.array(weights, np.float32)
        self.solver.weigh(self._weights)

    def iterate(self, times: int) -> None:
        for _ in range(times):
            self.iterations += 1
            for seat in SEATS:
                self._pass(seat, "learning", "learning", self.quantal)

    def solve(self, exploitability: float) -> tuple[float, float]:
        """Iterates until the bounds on the value are within twice that, and returns them."""
        if self.quantal or exploitability <= 0:
            raise ValueError("only a plain equilibrium nears an exploitability of zero")
        more = 12
        while True:
            self.iterate(more)
            least, most = self.bounds("average")
            excess = (most - least) / 2 / exploitability
            if excess < 1:
                return least, most
            more = iterations_to_go(self.iterations, excess)

    def bounds(self, strategy: str) -> tuple[float, float]:
        """What pone gets when the dealer responds best to the strategy, and when pone does."""
        return -self.value(DEALER, "best", strategy), self.value(PONE, "best", strategy)

    def value(self, seat: int, own: str, other: str) -> float:
        paid, deals = (self._pass(seat, own, other, 0) * self._weights[seat]).sum(axis=1)
        return float(paid / deals)

    def keep_values(self, seat: int) -> Array:
        paid, deals = self._pass(seat, "average", "average", 0)
        values: Array = paid / np.maximum(deals, 1e-30)
        return values

    def _pass(self, seat: int, own: str, other: str, quantal: float) -> Array:
        return run_pass(
            self.solver, seat, (own, other), quantal, self.iterations, workers=self._workers
        )

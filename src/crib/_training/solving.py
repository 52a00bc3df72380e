"""Solves the play: drives the core's passes on threads, and stops on measured exploitability."""

from __future__ import annotations

from collections.abc import Sequence

from crib import _core
from crib._checks import check_workers
from crib._threads import on_threads

PONE, DEALER = 0, 1
_LEADS = 13
# Exploitability falls about as this power of the iterations, which tells when to look again.
_PACE = 2.2


class Play:
    """The play by ranks, in which pone gets each seat's pegging times its stake, for or against.

    Each seat is taken to be the fallible player with the chance `fallible`. A strategy is named as
    in boundary/solver.pxi. No result depends on the workers.
    """

    def __init__(
        self,
        weights: Sequence[Sequence[float]],
        stakes: tuple[float, float] = (1, 1),
        fallible: float = 0,
        workers: int | None = None,
    ) -> None:
        self.solver = _core.Solver(*stakes)
        self.solver.weigh(*weights)
        self.iterations = 0
        self.fallible, self._workers = fallible, check_workers(workers)

    def iterate(self, times: int) -> None:
        for _ in range(times):
            self.iterations += 1
            for seat in (PONE, DEALER):
                self._pass(seat, "learning", "learning", self.fallible)

    def solve(self, exploitability: float) -> tuple[float, float]:
        """Iterates until the bounds on the value are within twice that, and returns them."""
        if self.fallible or exploitability <= 0:
            raise ValueError("only a plain equilibrium nears an exploitability of zero")
        more = 12
        while True:
            self.iterate(more)
            least, most = self.bounds("average")
            excess = (most - least) / 2 / exploitability
            if excess < 1:
                return least, most
            more = min(1 + int(self.iterations * (excess ** (1 / _PACE) - 1)), 4 * self.iterations)

    def bounds(self, strategy: str) -> tuple[float, float]:
        """What pone gets when the dealer responds best to the strategy, and when pone does."""
        return -self.value(DEALER, "best", strategy), self.value(PONE, "best", strategy)

    def value(self, seat: int, own: str, other: str) -> float:
        return self._pass(seat, own, other, 0)[0]

    def keep_values(self, seat: int) -> list[float]:
        return self._pass(seat, "average", "average", 0)[1]

    def _pass(self, seat: int, own: str, other: str, fallible: float) -> tuple[float, list[float]]:
        self.solver.open_pass(seat, own, other, fallible, self.iterations)
        # Low leads have the largest trees, so they go first.
        for _ in on_threads(self.solver.visit_lead, reversed(range(_LEADS)), self._workers):
            pass
        return self.solver.close_pass()

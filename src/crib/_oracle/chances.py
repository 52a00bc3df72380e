"""Asks the evaluator for the chances of winning, with as much effort as there is time for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic

from crib import _core
from crib._hard_model import hard_model
from crib._interrupts import stop_if_abandoned
from crib._oracle.query import EFFORTS, Query, believed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    _Found = TypeVar("_Found")

_DIGITS = 7


class Value:
    """The evaluator's sums for one move, over the whole belief or a part of that `weight`."""

    def __init__(self, sums: Sequence[float], *by_card: Sequence[float]) -> None:
        win, loss, skunk, skunked, i_peg_out, they_peg_out, self.exploitability, *_ = sums
        self.weight = win + loss
        whole = self.weight or 1
        self.win = _as_chance(win / whole) if win and loss else float(win > 0)
        self.skunk = min(round(skunk / whole, _DIGITS), self.win)
        self.skunked = round(min(skunked / whole, 1 - self.win), _DIGITS)
        # Mine, then theirs. A move that was not searched has none.
        self.pegs_out = (i_peg_out / whole, they_peg_out / whole) if i_peg_out >= 0 else None
        self._by_card = by_card

    @property
    def by_card(self) -> dict[int, Value]:
        """Where the opponent holds one card, the part for each rank that it may be."""
        return {rank: Value(sums) for rank, sums in enumerate(self._by_card) if any(sums[:2])}


def _as_chance(doubtful: float) -> float:
    """Rounding must not make a certainty."""
    return min(max(round(doubtful, _DIGITS), 10**-_DIGITS), 1 - 10**-_DIGITS)


def mean_of(rows: Sequence[Sequence[float]]) -> Sequence[float]:
    if len(rows) == 1:
        return rows[0]
    return [sum(column) / len(column) for column in zip(*rows, strict=True)]


def throw_values(query: Query, hand: int, dealer: bool) -> list[Value]:
    """In the core's order."""

    def evaluate(effort: str, check: Callable[[], None]) -> list[Value]:
        asked = believed(query.opponent), effort, hand, dealer, query.standing, check
        return [*map(Value, _core.throw_values(hard_model(), *asked))]

    return _deepened(query, evaluate)


def lay_values(query: Query, positions: list[_core.Position]) -> list[Value]:
    """Where a suit that was left out matters, each is the mean over the positions."""

    def evaluate(effort: str, check: Callable[[], None]) -> list[Value]:
        ask = partial(_core.lay_values, hard_model(), believed(query.opponent), effort)
        found = {one: ask(one, query.standing, check) for one in set(positions)}
        by_lay = zip(*map(found.__getitem__, positions), strict=True)
        return [Value(*map(mean_of, zip(*variants, strict=True))) for variants in by_lay]

    return _deepened(query, evaluate)


def _deepened(query: Query, evaluate: Callable[[str, Callable[[], None]], _Found]) -> _Found:
    """Under a deadline it works up from the least effort, and leaves the query at the last done."""
    if query.deadline is None:
        return evaluate(query.effort, poll)
    efforts = EFFORTS[1 : EFFORTS.index(query.effort) + 1]
    query.effort, found = EFFORTS[0], evaluate(EFFORTS[0], poll)
    for effort in efforts:
        try:
            poll(query.deadline)
            query.effort, found = effort, evaluate(effort, partial(poll, query.deadline))
        except _TimeIsUp:
            break
    return found


class _TimeIsUp(Exception):
    """Not TimeoutError, which a caller's own alarm may raise in the search."""


def poll(deadline: float = float("inf")) -> None:
    """The search calls this every few milliseconds."""
    stop_if_abandoned()
    if monotonic() >= deadline:
        raise _TimeIsUp

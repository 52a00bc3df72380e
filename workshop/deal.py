"""Solves a whole deal from given scores: a play for each starter, and the throws above them.

Values are equities: the chance of winning, with a little for skunks. See docs/dev/solver.md.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

import numpy as np

from crib import _core
from crib._checks import check_workers
from crib._hard_model import hard_model
from crib._threads import on_threads
from workshop.compiled import kernels
from workshop.hands import JACK, KEEPS, PAIRS, all_hands, copies_in, cribs, number_of, ways_to_deal
from workshop.play import DEALER, PONE, RANKS, SEATS, Array, iterations_to_go, run_pass
from workshop.ranges import SCALE, Ranges, ThrowRegrets, totals

_Found = TypeVar("_Found")

_CAN_FLUSH = copies_in(KEEPS).max(axis=1) == 1
_CRIB_STEP = 2  # points, either way, over which a crib's worth is measured
_PROBED_AT = 3  # the iteration after which the worth of a flush and of the crib is measured
_MOST_ITERATIONS = 100


class _Probe(NamedTuple):
    """For one seat, by keep."""

    flush: Array  # its chance at the time
    of_flush: Array
    of_crib: Array  # a point's worth, by starter


class Deal:
    """`needs` are pone's and the dealer's. A `plain` deal has no flush, and a crib at random."""

    def __init__(
        self,
        needs: tuple[int, int],
        plain: bool = False,
        workers: int | None = None,
        hard: Any = None,
    ) -> None:
        self.needs, self.plain, self.hard = needs, plain, hard or hard_model()
        self.iterations, self._workers = 0, check_workers(workers)
        self.hands = all_hands()
        self.plays: dict[int, Any] = {}  # by starter; none if his heels win
        for starter in RANKS:
            left = needs[PONE], needs[DEALER] - _core.heels(4 * starter)
            twin = self.plays.get(0) if left == needs else None
            if left[DEALER] > 0:
                self.plays[starter] = kernels().Solver(
                    self.hard, needs=left, starter_rank=starter, twin=twin
                )
        self.throws = ThrowRegrets()
        self._probes: dict[int, _Probe] = {}

    def solve(self, exploitability: float) -> tuple[float, float]:
        """Iterates until neither seat could gain that much. Returns pone's equity and the gain."""
        more = 10
        while True:
            self.iterate(more)
            value, gains = self.value_and_gains()
            if max(gains) < exploitability or self.iterations >= _MOST_ITERATIONS:
                return value, max(gains)
            more = iterations_to_go(self.iterations, max(gains) / exploitability)

    def iterate(self, times: int) -> None:
        for _ in range(times):
            self.iterations += 1
            for seat in SEATS:
                self._take(throws := self.throws.current())
                values = self._throw_values(seat, ("learning", "learning"))
                self.throws.learn(seat, throws, values, self.iterations)
            if self.iterations == _PROBED_AT:
                self._take(self.throws.average())
                for seat in SEATS:
                    self._probe(seat, "average")

    def throw_policy(self, seat: int) -> Array:
        policy: Array = self.throws.average()[seat]
        return policy

    def value_and_gains(self) -> tuple[float, list[float]]:
        """Of the average strategies: pone's equity, and what each seat could gain."""
        self._take(self.throws.average())
        values = [self.value(seat) for seat in SEATS]
        return values[PONE], [self.best_value(seat) - values[seat] for seat in SEATS]

    def value(self, seat: int) -> float:
        values = self._throw_values(seat, ("average", "average"))
        return float(self.hands.chances @ (self.throw_policy(seat) * values).sum(axis=1))

    def best_value(self, seat: int) -> float:
        values = self._throw_values(seat, ("best", "average"))
        return float(self.hands.chances @ values.max(axis=1))

    def take_hard(self) -> None:
        """Makes hard's strategy the average one, in both seats."""
        for seat in SEATS:
            self.throws.sums[seat] = kernels().throw_policies(
                self.hard, self.hands.cards, seat, self.needs
            )
        self._take(self.throws.sums)
        kept = (self._ranges.weights > 0).astype(np.uint8)
        bonuses = (4 * (self._ranges.flush > 0.5)).astype(np.uint8)
        self._by_starter(
            lambda _, play: [play.list_hard(seat, kept[seat], bonuses[seat]) for seat in SEATS]
        )

    def best_gain(self, seat: int) -> float:
        """What a best responder gains over the average strategy in that seat."""
        self._probe(seat, "best")
        return self.best_value(seat) - self.value(seat)

    def keep_values(self, seat: int, hand: list[int]) -> dict[tuple[int, ...], float]:
        """For six ranks, by the four kept: with the best lays against the average strategy, and
        with the opponent dealt from the other cards."""
        weights = {starter: self._weights_without([*hand, starter]) for starter in self.plays}

        def value_of(kept: tuple[int, ...]) -> float:
            thrown = [*(Counter(hand) - Counter(kept)).elements()]

            def evaluate(starter: int, play: Any) -> Array:
                play.weigh(weights[starter], (starter, *thrown))
                return run_pass(play, seat, ("best", "average"), ranks=kept)

            values = self._mean(seat, self._by_starter(evaluate), 4 - copies_in(np.array(thrown)))
            return float(values[number_of(np.array(kept))])

        return {kept: value_of(kept) for kept in {*combinations(sorted(hand), 4)}}

    def lead_values(self, hand: list[int], kept: list[int], starter: int) -> dict[int, float]:
        """The same for each of pone's leads."""
        play, thrown = self.plays[starter], (Counter(hand) - Counter(kept)).elements()
        play.weigh(self._weights_without([*hand, starter]), (starter, *thrown))
        run_pass(play, PONE, ("best", "average"), ranks=kept)
        return dict(play.lead_values(kept))

    def _weights_without(self, gone: list[int]) -> Array:
        """The keeps' weights when these ranks are not in the pack. A solve scales a keep by its own
        four cards alone, but this counts the two thrown as well."""
        hands, pack = self.hands, np.maximum(4 - copies_in(np.array(gone)), 0)
        chances = hands.chances_from(pack)[:, None]
        kept = [totals(hands.keeps, throws * chances, KEEPS) for throws in self.throws.average()]
        weights: Array = kept / np.maximum(ways_to_deal(KEEPS, pack), 1) * SCALE
        return weights.astype(np.float32)

    def _by_starter(self, work: Callable[[int, Any], _Found]) -> dict[int, _Found]:
        found = on_threads(lambda rank: work(rank, self.plays[rank]), [*self.plays], self._workers)
        return dict(zip(self.plays, found, strict=True))

    def _take(self, throws: Array) -> None:
        self._ranges = Ranges(throws, self.plain)

    def _sums(
        self, seat: int, strategies: tuple[str, str], flush: Array, more: int = 0
    ) -> dict[int, Array]:
        """A pass for each starter, with these chances of a flush and so much more in the crib."""

        def evaluate(starter: int, play: Any) -> Array:
            play.draw_lots(self._ranges.lotteries(starter, flush, more))
            play.weigh(self._ranges.weights, (starter,))
            return run_pass(play, seat, strategies, iteration=self.iterations)

        return self._by_starter(evaluate)

    def _mean(self, seat: int, sums: dict[int, Array], copies: Array | int = 4) -> Array:
        """Each keep's equity, over the starters. They are as likely as its own cards allow."""
        chances = np.maximum(copies - copies_in(KEEPS), 0)
        values = np.zeros(chances.shape)
        values[:, JACK] = (1 - 2 * seat) * kernels().if_lost(self.needs[PONE])
        for starter, (paid, deals) in sums.items():
            values[:, starter] = paid / np.maximum(deals, 1e-30)
        mean: Array = seat + (chances * values).sum(axis=1) / chances.sum(axis=1)
        return mean

    def _throw_values(self, seat: int, strategies: tuple[str, str]) -> Array:
        flush, extras = self._ranges.flush, np.zeros(())
        if probe := self._probes.get(seat):
            # Its own chances stay as probed. If they moved with its throws, it could never settle.
            flush = self._ranges.flush_with(seat, probe.flush)
            extras = self._value_of_extras(seat, probe)
        by_keep = self._mean(seat, self._sums(seat, strategies, flush))
        values: Array = by_keep[self.hands.keeps] + extras
        return values

    def _value_of_extras(self, seat: int, probe: _Probe) -> Array:
        """What each option's own flush and throw add to its keep's value, to the first order."""
        hands, (points, ways) = self.hands, cribs()
        weights = ways * self._ranges.pairs[1 - seat]
        means = (points * weights).sum(axis=2) / np.maximum(weights.sum(axis=2), 1e-30)
        means += np.outer(np.array(RANKS) != JACK, copies_in(PAIRS)[:, JACK] / 4)
        thrown = self._ranges.pairs[seat] * ways_to_deal(PAIRS)
        means -= (means @ thrown / thrown.sum())[:, None]
        values: Array = (probe.of_crib @ means)[hands.keeps, hands.pairs]
        values += probe.of_flush[hands.keeps] * (hands.flushes - probe.flush[hands.keeps])
        return values

    def _probe(self, seat: int, own: str) -> None:
        """Measures, by keep, the worth of a flush and that of a point in the crib by starter."""
        if self.plain:
            return
        strategies = own, "average"
        with_flush, without = (
            self._mean(seat, self._sums(seat, strategies, self._ranges.flush_with(seat, flush)))
            for flush in (_CAN_FLUSH, 0)
        )
        rich, poor = (
            self._sums(seat, strategies, self._ranges.flush, more)
            for more in (_CRIB_STEP, -_CRIB_STEP)
        )
        of_crib = np.zeros((len(KEEPS), len(RANKS)))
        for starter, (paid, deals) in rich.items():
            of_crib[:, starter] = (paid - poor[starter][0]) / np.maximum(deals, 1e-30)
        of_crib *= (4 - copies_in(KEEPS)) / 48 / (2 * _CRIB_STEP)
        self._probes[seat] = _Probe(self._ranges.flush[seat], with_flush - without, of_crib)

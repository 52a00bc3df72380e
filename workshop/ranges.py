"""The throws above a solved play: what the play knows of them, and how they are learnt."""

from __future__ import annotations

from math import sqrt

import numpy as np

from workshop.hands import JACK, KEEPS, PAIRS, TOTALS, all_hands, copies_in, cribs, ways_to_deal
from workshop.play import SEATS, Array

SCALE = 1e4  # of the weights, which would otherwise be tiny
_NOBS = copies_in(KEEPS)[:, JACK] / 4


class Ranges:
    """What both seats' discard policies give, by seat: the `weights` of the keeps, each keep's
    chance of a `flush`, and the weights of the `pairs` thrown."""

    def __init__(self, throws: Array, plain: bool = False) -> None:
        hands = all_hands()
        chances = throws * hands.chances[:, None]
        kept = np.array([totals(hands.keeps, one, KEEPS) for one in chances])
        flushes = np.array([totals(hands.keeps, one * hands.flushes, KEEPS) for one in chances])
        pairs = np.array([totals(hands.pairs, one, PAIRS) for one in chances])
        self.weights = (kept / ways_to_deal(KEEPS)).astype(np.float32) * SCALE
        self.flush = flushes / np.maximum(kept, 1e-30) * (not plain)
        self.pairs = np.ones_like(pairs) if plain else pairs / ways_to_deal(PAIRS)

    def flush_with(self, seat: int, own: Array | int) -> Array:
        """The chances of a flush, with others for that seat."""
        return np.where(np.equal(SEATS, seat)[:, None], own, self.flush)

    def lotteries(self, starter: int, flush: Array, more: int = 0) -> bytes:
        """With these chances of a flush, and so much more in the crib."""
        points, ways = (part[starter] for part in cribs())
        weights, jacks = ways * np.outer(*self.pairs), copies_in(PAIRS)[:, JACK]
        nobs = np.add.outer(jacks, jacks) / 4 * (starter != JACK)
        crib = sum(
            np.bincount(np.maximum(points + extra + more, 0).flat, (weights * chance).flat, TOTALS)
            for extra, chance in enumerate((1 - nobs, nobs))
        )
        parts = flush, [_NOBS * (starter != JACK)] * 2, crib / weights.sum()
        return np.concatenate(parts, axis=None).astype(np.float32).tobytes()


class ThrowRegrets:
    """Discounted regret minimisation, for the throws as for the lays: [seat][hand][option]."""

    def __init__(self) -> None:
        shape = (len(SEATS), *all_hands().keeps.shape)
        self.regrets, self.sums = np.zeros(shape, np.float32), np.zeros(shape, np.float32)

    def current(self) -> Array:
        return _regret_matching(self.regrets)

    def average(self) -> Array:
        return _regret_matching(self.sums)

    def learn(self, seat: int, throws: Array, values: Array, iteration: int) -> None:
        """From that seat's values, when both throw by `throws`."""
        keep_gains = 1 - 1 / (iteration * sqrt(iteration) + 1)
        regrets = self.regrets[seat] + gains_over(throws[seat], values)
        self.regrets[seat] = np.maximum(regrets * keep_gains, regrets / 2)
        self.sums[1 - seat] += iteration**3 * throws[1 - seat]


def gains_over(policy: Array, values: Array) -> Array:
    gains: Array = values - (policy * values).sum(axis=1)[:, None]
    return gains


def totals(numbers: Array, chances: Array, listed: Array) -> Array:
    return np.bincount(numbers.ravel(), chances.ravel(), len(listed))


def _regret_matching(weights: Array) -> Array:
    """Options with nothing to go on share alike."""
    weights = np.maximum(weights, 0) + np.float32(1e-30)
    policy: Array = weights / weights.sum(axis=-1, keepdims=True)
    return policy

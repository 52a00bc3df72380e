"""Inputs and clocks that the benchmarks share."""

import random
import time

import numpy as np


def best_time(work, rounds=5):
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def spell(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def random_hands(count, size):
    rng = random.Random(count)
    return [rng.sample(range(52), size) for _ in range(count)]


def random_rows(count, size, dtype):
    packs = np.tile(np.arange(52, dtype=np.uint8), (count, 1))
    return np.random.default_rng(count).permuted(packs, axis=1)[:, :size].astype(dtype, order="C")

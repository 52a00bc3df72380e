"""Learns to play to the score: trains the two networks by self-play, with Adam.

Only arithmetic and square roots are used, which give the same bits on any machine.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from crib import _core
from crib._checks import check_workers
from crib._hard_model import sections
from crib._threads import on_threads
from workshop.compiled import kernels
from workshop.play import Array
from workshop.sampling import FIRST_SEED, fractions, odds_of_scores, scores_at

STEPS = 46_000
EPISODES = 20  # for each network in a step
RATES = {"lay_network": 2e-3, "throw_network": 1.2e-3}
# The share of the lays' deals in which a given seat is the quantal player, blind to the scores.
QUANTAL = 0.3
# Playing a sample of throws costs far more than learning from it. So each is replayed this often,
# on average, while it is among those of the last so many steps.
REPLAYS, MEMORY = 8, 2000

_WARM_UP = 100
_WEIGHT_DECAY = 0.04
_STEPS_PER_TABLE = 8
_MEAN_RATE, _SQUARE_RATE = 0.1, 0.001  # one less each of Adam's betas
_EPSILON = 0.005  # large, to hold back a feature that is seldom seen


def new_networks(model: _core.HardModel) -> dict[str, Array]:
    """Gives each network its first weights, and returns all else that passes between steps."""
    stacks, first, second, outputs = kernels().LAYERS
    memory = {
        "samples": np.zeros((MEMORY * EPISODES * kernels().HANDS, kernels().SAMPLE_SIZE), np.uint8)
    }
    for number, name in enumerate(RATES):
        weights = weights_of(model, name)
        weights[:] = 0.2 * (fractions(0, number, len(weights)) - 0.5)
        uppers = weights.reshape(-1, second)[: stacks * (first + 1 + outputs)]
        for upper in np.split(uppers, stacks):
            upper[:first] *= 2
            upper[first] = 0
            upper[first + 1 :] *= 0.5
        memory[name] = np.zeros((2, len(weights)), np.float32)
        memory[f"{name} before"] = weights.copy()  # for fine_tuning.py
    return memory


def train(model: _core.HardModel, memory: dict[str, Array], steps: range) -> None:
    for step in steps:
        if step % _STEPS_PER_TABLE == 0 or step == steps.start:
            kernels().tabulate_chances(model)
            odds = odds_of_scores(model)
        take_step(model, memory, partial(_teach, model, memory, odds, step), RATES, step, STEPS)


def take_step(
    model: _core.HardModel,
    memory: dict[str, Array],
    teach: Callable[[str, Array], None],
    rates: dict[str, float],
    step: int,
    steps: int,
) -> None:
    """`teach` adds to the gradient of the network that is named. The rates fall to nothing."""
    pace = min((step + 1) / _WARM_UP, 1) * (1 - step / steps)

    def changed(name: str) -> Array:
        weights = weights_of(model, name)
        teach(name, gradient := _aligned_zeros(len(weights)))
        return _adam(weights, gradient, memory[name], step, pace * rates[name])

    # Both networks play in every deal, so neither changes until both have been taught.
    found = list(on_threads(changed, rates, min(len(rates), check_workers(None))))
    for name, weights in zip(rates, found, strict=True):
        weights_of(model, name)[:] = weights


def weights_of(model: _core.HardModel, section: str) -> Array:
    return np.frombuffer(sections(model)[section], np.float32)


def round_networks(model: _core.HardModel) -> None:
    """Keeps 16 bits of each weight, so that a wheel packs them small."""
    for name in RATES:
        bits = weights_of(model, name).view(np.uint32)
        bits[:] = (bits + 0x8000) & 0xFFFF0000


def _teach(
    model: _core.HardModel,
    memory: dict[str, Array],
    odds: Array,
    step: int,
    name: str,
    gradient: Array,
) -> None:
    is_lays = name == "lay_network"
    starts = scores_at(odds[int(is_lays)], fractions(step + 1, is_lays, EPISODES))
    key = _core.random_number(FIRST_SEED - step - 1, 2 + is_lays)
    if is_lays:
        kernels().teach_lays(model, key, starts, QUANTAL, gradient)
    else:
        samples, fresh = memory["samples"], EPISODES * kernels().HANDS
        kernels().add_samples(model, key, starts, samples[step % MEMORY * fresh :][:fresh])
        # Early samples were played badly, so the memory grows more slowly than the training.
        ages = fractions(step + 1, 4, REPLAYS * fresh) * fresh * min(MEMORY, 1 + step // 4)
        picks = ((step + 1) * fresh - 1 - ages.astype(int)) % len(samples)
        kernels().fit_samples(model, samples[picks], gradient)


def _adam(weights: Array, gradient: Array, moments: Array, step: int, rate: float) -> Array:
    mean, square = moments
    mean += (gradient - mean) * np.float32(_MEAN_RATE)
    gradient *= gradient
    square += (gradient - square) * np.float32(max(_SQUARE_RATE, 1 / (step + 1)))
    change: Array = np.sqrt(square, out=gradient)
    change += np.float32(_EPSILON)
    np.divide(mean, change, out=change)
    change *= np.float32(-rate)
    change += weights * np.float32(1 - rate * _WEIGHT_DECAY)
    if step % 64 == 0:
        moments[np.abs(moments) < 1e-20] = 0  # denormal numbers are slow
    return change


def _aligned_zeros(size: int) -> Array:
    floats = np.zeros(size + 16, np.float32)
    return floats[-floats.ctypes.data % 64 // 4 :][:size]

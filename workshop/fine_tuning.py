"""Fits both networks to the solver's labels, and distils their old selves at other scores."""

from __future__ import annotations

from functools import partial

from crib import _core
from workshop import networks
from workshop.compiled import kernels
from workshop.labels import REACH, Labels
from workshop.play import Array
from workshop.sampling import FIRST_SEED, fractions, odds_of_scores, scores_at

STEPS = 20_000
RATES = {"lay_network": 4e-3, "throw_network": 1.2e-3}
# In a step: so many rows of labels, and episodes to distil.
LINES, LAY_EPISODES = 2000, 14
THROWS, THROW_EPISODES = 1000, 60


def begin(model: _core.HardModel, memory: dict[str, Array]) -> None:
    for name in RATES:
        memory[name][:] = 0
        memory[f"{name} before"][:] = networks.weights_of(model, name)


def train(model: _core.HardModel, memory: dict[str, Array], labels: Labels, steps: range) -> None:
    for_throws, for_lays = odds_of_scores(model)
    for_lays[:REACH, :REACH] = 0

    def teach(step: int, name: str, gradient: Array) -> None:
        seed, before = networks.STEPS + step + 1, memory[f"{name} before"]
        key = _core.random_number(FIRST_SEED - seed, 0)

        def some_of(rows: Array, size: int) -> Array:
            some: Array = rows[(fractions(seed, 1, size) * len(rows)).astype(int)]
            return some

        if name == "lay_network":
            starts = scores_at(for_lays, fractions(seed, 2, LAY_EPISODES))
            kernels().distil_lays(model, key, starts, before, gradient)
            kernels().fit_lines(model, some_of(labels.lines, LINES), gradient)
        else:
            starts = scores_at(for_throws, fractions(seed, 3, THROW_EPISODES))
            kernels().distil_throws(model, key, starts, REACH, before, gradient)
            kernels().fit_throws(model, some_of(labels.throws, THROWS), gradient)

    for step in steps:
        networks.take_step(model, memory, partial(teach, step), RATES, step, STEPS)

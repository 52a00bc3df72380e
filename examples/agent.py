"""Learns to beat `random` from nothing, by policy gradient: `python agent.py [ROUNDS]`.

The policy is linear, and sees only ranks. It is rewarded for points, its own less the opponent's.
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import crib

Array = NDArray[Any]

GAMES, STEPS, DISCOUNT, RATE = 512, 18, 0.8, 0.15
# Places in an observation.
HAND, THEIR_LAYS = slice(0, 52), slice(208, 260)
COUNT, PILE, TO_THROW, MY_SCORE, THEIR_SCORE = 268, 269, 270, 273, 274
FEATURES = 13 + 13 + 32

rng = np.random.default_rng(1)


def features(seen: Array) -> Array:
    """At a throw, the ranks held. In the play, the opponent's last rank and the count."""
    laying = seen[:, [TO_THROW]] == 0
    held = seen[:, HAND].reshape(-1, 13, 4).sum(axis=2) * ~laying
    last_rank = seen[:, THEIR_LAYS].argmax(axis=1, keepdims=True) // 4
    last = (last_rank == np.arange(13)) * (seen[:, [PILE]] > 0)
    count = (seen[:, [COUNT]] == np.arange(32)) * laying
    return np.hstack([held, last, count], dtype=np.float32)


def choose(weights: Array, inputs: Array, legal: Array) -> tuple[Array, Array]:
    """A card for each game, and the slope of its log chance in the liking for each rank."""
    allowed = legal.reshape(-1, 13, 4)
    liking = np.where(allowed.any(axis=2), inputs @ weights, -np.inf)
    ranks = (liking + rng.gumbel(size=liking.shape)).argmax(axis=1)
    chances = np.exp(liking - liking.max(axis=1, keepdims=True))
    slopes = np.eye(13)[ranks] - chances / chances.sum(axis=1, keepdims=True)
    return 4 * ranks + allowed[np.arange(len(ranks)), ranks].argmax(axis=1), slopes


def lead(seen: Array) -> Array:
    return np.asarray(seen[:, MY_SCORE].astype(int) - seen[:, THEIR_SCORE])


def gradient(weights: Array, games: crib.Games) -> Array:
    steps, seen = [], games.observe()
    for _ in range(STEPS):
        inputs, before = features(seen), lead(seen)
        cards, slopes = choose(weights, inputs, games.legal)
        goes_on = games.step(cards) == 0
        seen = games.observe()
        steps.append((inputs, slopes, lead(seen) - before, goes_on))
    total, future = np.zeros_like(weights), np.zeros(len(games))
    for inputs, slopes, points, goes_on in reversed(steps):
        future = (points + DISCOUNT * future) * goes_on
        total += inputs.T @ (slopes * (future - future.mean())[:, None])
    return total


def win_rate(weights: Array, seed: int) -> float:
    """In the first game of each of 1,000 places."""
    games, results = crib.Games(1000, seed, opponent="random"), np.zeros(1000)
    while not results.all():
        cards, _ = choose(weights, features(games.observe()), games.legal)
        results = np.where(results, results, games.step(cards))
    return float((results > 0).mean())


def train(rounds: int) -> None:
    games = crib.Games(GAMES, seed=1, opponent="random")
    weights, squares = np.zeros((FEATURES, 13)), np.zeros((FEATURES, 13))
    print(f"Untrained, it wins {win_rate(weights, seed=2):.1%} against random.")
    for _ in range(rounds):
        slope = gradient(weights, games)
        squares = 0.9 * squares + 0.1 * slope**2  # RMSProp
        weights += RATE * slope / (np.sqrt(squares) + 1e-6)
    print(f"After {rounds} rounds it wins {win_rate(weights, seed=3):.1%}.")


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else 400)

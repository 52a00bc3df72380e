"""Elo ratings that best fit a round robin, with margins that allow for its shared deals."""

from collections.abc import Sequence
from itertools import combinations
from math import log

import numpy as np

from crib._match.statistics import STANDARD_ERRORS

_ELO = 400 / log(10)  # for each unit of log odds
_MOST_STEPS = 200


class Ratings:
    """Pairings are in the order of `itertools.combinations`."""

    def __init__(self, players: int) -> None:
        # Times the players' strengths, a row gives the log odds of its pairing's first player.
        self._leads = np.array([one - other for one, other in combinations(np.eye(players), 2)])
        self._pairs = 0
        self._wins = np.zeros(len(self._leads))
        self._products = np.zeros((len(self._leads),) * 2)

    def add(self, won: Sequence[bytearray]) -> None:
        """For each pairing, its first player's wins in each of the same pairs."""
        wins = np.array([np.frombuffer(one, np.uint8) for one in won], float)
        self._pairs += wins.shape[1]
        self._wins += wins.sum(axis=1)
        self._products += wins @ wins.T

    def fitted(self) -> list[tuple[float, float]]:
        """Each player's rating and margin, by Newton's method on the Bradley-Terry likelihood."""
        # Each pairing gets one drawn game more, so that an unbeaten player's rating is finite.
        games, wins = 2 * self._pairs + 1, self._wins + 0.5
        players = self._leads.shape[1]
        centring = np.eye(players) - 1 / players
        strengths = np.zeros(players)
        for _ in range(_MOST_STEPS):
            chances = 1 / (1 + np.exp(-self._leads @ strengths))
            information = self._leads.T * (games * chances * (1 - chances)) @ self._leads
            # Only differences are measured. The 1 fixes the mean, which centring then makes 0.
            effects = centring @ np.linalg.solve(information + 1, self._leads.T)
            step = effects @ (wins - games * chances)
            strengths += step / max(1, np.abs(step).max())
            if np.abs(step).max() < 1e-9:
                break
        # The wins' covariance is measured over the pairs, with two more lost and two more won.
        covariance = self._products - np.outer(self._wins, self._wins) / self._pairs
        covariance += 4 * np.eye(len(wins))
        margins = STANDARD_ERRORS * np.sqrt(np.diag(effects @ covariance @ effects.T))
        return [
            (round(_ELO * strength, 2) + 0.0, round(_ELO * margin, 2))
            for strength, margin in zip(strengths.tolist(), margins.tolist(), strict=True)
        ]

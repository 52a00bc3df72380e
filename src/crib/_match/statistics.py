"""Margins, and the two sequential tests. `pairs` counts the pairs lost, split and won."""

from collections.abc import Sequence
from math import exp, lgamma, log, sqrt

STANDARD_ERRORS = 1.96
# Each test's odds form a martingale. So by Ville's inequality a false verdict ever reaches these
# in at most 1 match of 100, however often we look.
_CLEAR_ODDS = 100
_BOLDEST_STAKE = 0.9


def margin_of(total: int, squares: int, size: int) -> float | None:
    """Of the mean of so many independent samples."""
    if size < 2:
        return None
    return _students_t(size - 1) * sqrt((size * squares - total**2) / (size * (size - 1)) / size)


def win_margin(pairs: Sequence[int]) -> float:
    """Reaches the farther end of Agresti and Coull's interval, which adds two lost and two won.

    A short or lopsided match may show no scatter of its own.
    """
    (lost, _, won), size = pairs, sum(pairs)
    if size < 2:
        return 1.0
    # Each pair counts -1, 0 or 1, which is twice its share of wins less one.
    padded = size + 4
    centre = (won - lost) / padded
    error = sqrt(((won + lost + 4) / padded - centre**2) / padded)
    return min(1.0, (abs((won - lost) / size - centre) + _students_t(size - 1) * error) / 2)


def _students_t(freedom: int) -> float:
    """The standard errors in a 95% margin: two exact values, and then Fisher's series."""
    series = STANDARD_ERRORS + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    return {1: 12.71, 2: 4.30}.get(freedom, round(series, 2))


def stronger(pairs: Sequence[int]) -> str | None:
    """Between equal players, a pair that is not split is a fair coin's toss.

    The odds are those of a coin of unknown bias against a fair one.
    """
    lost, _, won = pairs
    log_odds = (won + lost) * log(2) + lgamma(won + 1) + lgamma(lost + 1)
    if log_odds - lgamma(won + lost + 2) < log(_CLEAR_ODDS):
        return None
    return "first" if won > lost else "second"


def are_within(pairs: Sequence[int], gap: float) -> bool:
    """Whether each player clearly wins less than a half and `gap` of the games."""
    return _is_below(pairs, 2 * gap) and _is_below(pairs[::-1], 2 * gap)


def _is_below(pairs: Sequence[int], mean: float) -> bool:
    """The odds are a gambler's wealth, who bets on each pair that it counts less than `mean`.

    The best stake depends on how often pairs are split, so the wealth is shared among several.
    """
    stakes = [_BOLDEST_STAKE]
    while stakes[-1] > mean:
        stakes.append(stakes[-1] / 2)
    log_wealths = [
        sum(n * log(1 + stake * (mean - value)) for value, n in enumerate(pairs, -1))
        for stake in stakes
    ]
    needed = _CLEAR_ODDS * len(stakes)
    return sum(exp(min(one, log(needed) + 1)) for one in log_wealths) >= needed

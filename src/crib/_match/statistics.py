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
    return STANDARD_ERRORS * sqrt((size * squares - total**2) / (size * (size - 1)) / size)


def win_margin(pairs: Sequence[int]) -> float:
    lost, _, won = pairs
    if sum(pairs) in (1, lost, won):
        return min(1.0, 3 / sum(pairs))  # no variance to measure, so the rule of three
    # Each pair counts -1, 0 or 1, which is twice its share of wins less one.
    return (margin_of(won - lost, won + lost, sum(pairs)) or 0.0) / 2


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

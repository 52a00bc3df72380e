"""What every game of a match shares."""

from __future__ import annotations

from numbers import Real
from typing import NamedTuple

from crib._checks import check_scores, check_seed, check_target
from crib._errors import CribError, shown

_MOST_SECONDS = 10**6


class Terms(NamedTuple):
    seed: int
    target: int
    scores: tuple[int, int]  # the first dealer's and the first pone's


def check_terms(seed: object, target: object, scores: object) -> Terms:
    winning = check_target(target)
    return Terms(check_seed(seed), winning, check_scores(scores, winning))


def check_seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < value <= _MOST_SECONDS:  # type: ignore[operator]
        raise CribError(f"{name} must be above 0 and at most {_MOST_SECONDS:,}, not {shown(value)}")
    return float(value)
